% The edges that rules 2 and 3 of do-calculus remove, from a graph in which the other interventions are made already.
% The rule applies if the outcome is then separated from the changed nodes; the model's own criterion judges that.
%
% Pearl, Causal diagrams for empirical research, 1995.
%
% Reads    edge/2, link/4, exchanged/1 or dropped/1, given/1

% Rule 2: seeing a node is as good as setting it, if only the arrows out of it tie it to the outcome.
removed(Node, tail, head, Child) :- exchanged(Node), edge(Node, Child).

% Rule 3: setting a node changes nothing, if nothing but its causes tie it to the outcome. Those still count for an
% ancestor of a given node, since setting it changes what that node tells about them.
above_given(Node)   :- given(Node).
above_given(Parent) :- above_given(Child), edge(Parent, Child).

removed(Node, head, Mark, Other) :- dropped(Node), not above_given(Node), link(Node, head, Mark, Other).

#show removed/4.
