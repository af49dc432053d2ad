% Mu-separation in local independence graphs with hidden processes; not symmetric, and its sets may overlap.
%
% x _||_ y | z says that, given the past of z, the past of x tells nothing about the next step of y. A trail must
% start at a node that is not given, and end with an arrowhead. Unlike in delta.lp, the past of y is known only if y
% is given; x _||_ x asks whether a process depends on its own past.
% Mogensen and Hansen, Markov equivalence of marginalized local independence graphs, 2020.

#include "parts/ancestors.lp".
#include "parts/colliders.lp".
#include "parts/trails.lp".

step(From, Out, In, To) :- link(From, Out, In, To).

passes(Node, In, Out)   :- non_collider(Node, In, Out), not given(Node).
cannot_start(Node, Out) :- end(Node, Out), given(Node).
cannot_end(Node, tail)  :- end(Node, tail).

% A target is reached even if it is given.
connected(Node) :- enters(Node, head).

% A trail may have to pass through its target, and come back to it.
trails_revisit_nodes.
refuses_adjust("they speak of processes in time, where a path counts in one direction only").

accepts(cycles; bidirected; overlap).
