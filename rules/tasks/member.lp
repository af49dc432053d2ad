% The DAGs that a partly directed graph stands for, as one answer set each.
% Run with --heuristic=Domain, so that they come in the same order every time.
%
% Reads    edge/2, link/4, and rank(One, Other, Rank) for each line: the highest is directed first

#include "parts/meek.lp".

arrow(From, To) :- directed(From, To).
1 { arrow(One, Other); arrow(Other, One) } 1 :- undirected(One, Other), One < Other.

% No cycle, and no new unshielded collider.
#edge (From, To) : arrow(From, To).
:- undirected(One, Child), arrow(One, Child), arrow(Other, Child), One != Other, not adjacent(One, Other).

#heuristic arrow(One, Other) : rank(One, Other, Rank). [Rank, true]

turned(One, Other) :- rank(One, Other, _), arrow(Other, One).

#show turned/2.
