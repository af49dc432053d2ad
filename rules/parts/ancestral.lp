% What makes a graph ancestral. Richardson and Spirtes, Ancestral graph Markov models, 2002.
%
% Reads    link/4, edge/2
% Defines  invalid/1, arrows_may_hide_causes/0

#include "simple.lp".

% An arrow says only that one node is an ancestor of the other, which matters to adjustment.
arrows_may_hide_causes.

spouse(Node)         :- link(Node, head, head, _).
above(Parent, Node)  :- spouse(Node), edge(Parent, Node).
above(Parent, Node)  :- above(Child, Node), edge(Parent, Child).

invalid(("the graph is not ancestral:", One, "<->", Other, "has an arrowhead at", One,
         "although it is an ancestor of", Other)) :- link(One, head, head, Other), above(One, Other).

has_arrowhead(Node) :- link(Node, head, _, _).
invalid(("the graph is not ancestral: an arrowhead points at", Node, "and so does its undirected edge with",
         Other)) :- link(Node, tail, tail, Other), has_arrowhead(Node).
