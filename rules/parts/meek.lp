% Meek's rules: the lines that must point one way, because the other way would make a cycle or a new
% unshielded collider. Meek, Causal inference and causal explanation with background knowledge, 1995.
%
% Reads    link/4, edge/2
% Defines  line/2, forced/2, directed/2, undirected/2

#include "simple.lp".

line(One, Other) :- link(One, tail, tail, Other).

directed(From, To)     :- edge(From, To).
directed(From, To)     :- forced(From, To).
undirected(One, Other) :- line(One, Other), not forced(One, Other), not forced(Other, One).

% 1. Parent -> From -- To, where Parent and To are not adjacent.
forced(From, To) :- line(From, To), directed(Parent, From), Parent != To, not adjacent(Parent, To).

% 2. From -> Middle -> To.
forced(From, To) :- line(From, To), directed(From, Middle), directed(Middle, To).

% 3. From lies between the two parents of the unshielded collider One -> To <- Other.
forced(From, To) :- line(From, To), directed(One, To), line(From, One), directed(Other, To), adjacent(From, Other),
                    One != Other, not adjacent(One, Other).

% 4. From is adjacent to both ends and the middle of Top -> Middle -> To, where Top and To are not adjacent.
forced(From, To) :- line(From, To), directed(Middle, To), adjacent(From, Middle), directed(Top, Middle),
                    adjacent(From, Top), Top != To, not adjacent(Top, To).
