% A node's district, or c-component, in a part of the graph: the nodes of that part which hidden common causes join to
% it, directly or through each other. Latent nodes belong to every part.
%
% Tian and Pearl, A general identification condition for causal effects, 2002.
%
% Reads    edge/2, link/4, start/1, inside/1, latent/1

member(Node) :- start(Node).
member(Node) :- down(Node), inside(Node).

% From a member, up through latent nodes, across a bidirected edge or not, and down through latent nodes.
up(Node)    :- member(Node).
up(Parent)  :- up(Child), edge(Parent, Child), latent(Parent).
down(Other) :- up(Node), link(Node, head, head, Other).
down(Node)  :- up(Node), latent(Node).
down(Child) :- down(Parent), latent(Parent), edge(Parent, Child).

parent(Parent) :- up(Child), edge(Parent, Child), not latent(Parent).

#show member/1.
#show parent/1.
