% The trails of class_trails.lp, and the check that they rest on.
%
% Reads    step/4, undecided/1, adjacent/2
% Defines  invalid/1

#include "class_trails.lp".

% An arrowhead and an undecided mark need a shorter trail. Without one, the mark is no longer undecided.
invalid(("the graph is not fully oriented: the arrowhead from", From, "at", Node,
         "forces the edge", Node, "->", Other, "because", From, "and", Other, "are not adjacent")) :-
    undecided(Mark), step(Node, Mark, _, Other), step(Node, head, _, From), From != Other,
    not adjacent(From, Other).
