% An ancestral graph is maximal when every two nodes without an edge can be separated. They cannot be if an
% inducing path joins them: a chain of bidirected edges, each of whose inner nodes is an ancestor of an end.
%
% Richardson and Spirtes, Ancestral graph Markov models, 2002.
%
% Reads    edge/2, link/4

#include "parts/ancestral.lp".

% Such a path starts toward an ancestor of its far end, which keeps the pairs to try few.
aims_at(Start, End)  :- link(Start, head, head, Next), above(Next, End).
suspects(One, Other) :- aims_at(One, Other), aims_at(Other, One), One < Other, not adjacent(One, Other).

inducing(One, Other, One)  :- suspects(One, Other).
inducing(One, Other, Next) :- inducing(One, Other, Node), link(Node, head, head, Next), above(Next, (One; Other)).

inseparable(One, Other) :- inducing(One, Other, Node), link(Node, head, head, Other).

#show inseparable/2.
