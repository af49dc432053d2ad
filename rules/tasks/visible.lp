% In an ancestral graph, each arrow along which an effect starts must also be visible. That rules out a hidden common
% cause beside it: some node that is not adjacent to its child points at it, or at a chain of spouses that are all
% parents of that child.
%
% Zhang, Causal reasoning with ancestral graphs, 2008.
%
% Reads    edge/2, link/4, and cut/2 from adjust.lp

chain(Node, Child, Node)   :- cut(Node, Child).
chain(Node, Child, Spouse) :- chain(Node, Child, Last), link(Last, head, head, Spouse), edge(Spouse, Child).
visible(Node, Child)       :- chain(Node, Child, Last), link(Last, head, _, Other), Other != Child,
                              not link(Other, _, _, Child).

doubtful(Node, Next) :- cut(Node, Next), not visible(Node, Next).
