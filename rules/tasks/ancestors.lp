% The ancestors of some nodes, by arrows that pass no avoided node. A node counts as its own ancestor.
%
% Reads    edge/2, start/1, avoided/1, latent/1

above(Node)   :- start(Node).
above(Parent) :- above(Child), edge(Parent, Child), not avoided(Parent).

ancestor(Node) :- above(Node), not latent(Node).

#show ancestor/1.
