% Separation in every DAG that a partly directed graph stands for.
%
% Those DAGs keep the graph's arrows, and direct its lines without a cycle or a new unshielded collider. So the
% graph may be a Markov equivalence class, a class narrowed by background knowledge, or a pattern to be completed.
% Andersson, Madigan and Perlman, A characterization of Markov equivalence classes for acyclic digraphs, 1997;
% Meek, Causal inference and causal explanation with background knowledge, 1995.

#include "parts/class_trails.lp".
#include "parts/meek.lp".

% A line that may point either way has undecided ends, like circles. They are not tails.
undecided(tail(line)).
step(From, tail(line), tail(line), To)           :- undirected(From, To).
step(From, tail, head, To; To, head, tail, From) :- directed(From, To).

ancestor_of_evidence(Parent) :- ancestor_of_evidence(Child), forced(Parent, Child).

% Some DAG fits exactly if the nodes can be taken away one by one, each when it could come last: its children are
% gone, and each of its remaining lines ends at a node that is adjacent to all its other remaining neighbours.
% Dor and Tarsi, A simple algorithm to construct a consistent extension of a partially oriented graph, 1992.
has_line(Node)        :- line(Node, _).
gap(Node, One, Other) :- line(Node, One), adjacent(Node, Other), One != Other, not adjacent(One, Other).
closed(One, Other)    :- gap(_, One, Other), taken(One).
closed(One, Other)    :- gap(_, One, Other), taken(Other).
childless(Node)       :- adjacent(Node, _), taken(Child) : edge(Node, Child).
taken(Node)           :- childless(Node), closed(One, Other) : gap(Node, One, Other).

invalid(("no DAG fits this graph: however the lines around", Node, "are directed, they make a cycle or a collider",
         "that the graph does not show, as a cycle of lines without a chord does")) :-
    childless(Node), not taken(Node).

accepts(undirected).
symmetric.
agrees_with_d_on_dags.
relevant(Node) :- anterior_of_question(Node).
