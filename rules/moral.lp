% Separation in the moral graph of the ancestral set.
%
% Lauritzen, Dawid, Larsen and Leimer, Independence properties of directed Markov fields, 1990.
%
% Reads    edge/2, and the question
% Defines  the five steps: kept/1, married/2, line/2, remaining/2, and crossed/2 with connected/1

#include "parts/ancestors.lp".

% 1. Keep the ancestors of X, Y and Z.
kept(Node) :- ancestor_of_question(Node).

% 2. Marry the parents of each kept node.
married(One, Other) :- kept(Child), edge(One, Child), edge(Other, Child), One < Other,
                       not edge(One, Other), not edge(Other, One).

% 3. Drop the arrows.
line(Parent, Child) :- kept(Child), edge(Parent, Child).
line(One, Other)    :- married(One, Other).

% 4. Delete the givens.
remaining(One, Other) :- line(One, Other), not given(One), not given(Other).

% 5. Look for a path. The lines join every two members of a family (a kept node and its parents), so the
% search goes family by family, and need not ground every pair of parents.
member(Child, Child)  :- edge(_, Child).
member(Parent, Child) :- edge(Parent, Child).

reached(Node)         :- source(Node).
reached_family(Child) :- reached(Node), member(Node, Child), kept(Child).
reached(Node)         :- reached_family(Child), member(Node, Child), not given(Node).

% The lines that the search crosses, to show one such path.
crossed(From, To) :- reached(From), remaining(From, To).
crossed(From, To) :- reached(From), remaining(To, From).

connected(Node) :- reached(Node), target(Node).

symmetric.
agrees_with_d_on_dags.
relevant(Node) :- kept(Node).

#show connected/1.
