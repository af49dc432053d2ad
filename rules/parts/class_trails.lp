% Trails in a graph that stands for a class of graphs, in which some marks are undecided.
%
% A trail passes a node that is not given if it has a tail there, or two undecided marks. An arrowhead and
% an undecided mark never pass: where such a trail is active in a member of the class, so is a shorter one.
%
% Reads    step/4, undecided/1
% Defines  passes/3, lines_are_undecided/0

#include "ancestors.lp".
#include "anterior.lp".
#include "colliders.lp".
#include "trails.lp".

lines_are_undecided :- undecided(tail(_)).

unsure(Node, head, Mark; Node, Mark, head) :- junction(Node, head, Mark), undecided(Mark).

passes(Node, In, Out) :- non_collider(Node, In, Out), not unsure(Node, In, Out), not given(Node).

remark(Node, In, Out, "the class leaves open whether it is a collider here, and a shorter path decides") :-
    unsure(Node, In, Out).
