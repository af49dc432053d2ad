% Delta-separation in local independence graphs; not symmetric.
%
% x _||_ y says that the past of x tells nothing about the next step of y. A trail must end with an
% arrowhead at the target, and the target counts as given.
% Didelez, Graphical models for marked point processes based on local independence, 2008.

#include "parts/ancestors.lp".
#include "parts/colliders.lp".
#include "parts/trails.lp".

step(From, Out, In, To) :- link(From, Out, In, To).

passes(Node, In, Out)  :- non_collider(Node, In, Out), not given(Node), not target(Node).
cannot_end(Node, tail) :- end(Node, tail).

remark(Node, In, Out, "it is a target, which counts as given") :- non_collider(Node, In, Out), target(Node).
remark(Node, "a path must end with an arrowhead at the target") :- target(Node).

refuses_adjust("they speak of processes in time, where a path counts in one direction only").

accepts(cycles).
relevant(Node) :- ancestor_of_question(Node).
