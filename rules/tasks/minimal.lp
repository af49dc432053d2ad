% The separated questions of triples.lp in which no proper subset of the picked nodes separates too.
% Run with --heuristic=Domain --enum-mode=domRec, which gives the models that are minimal in the atoms below.

#include "separating.lp".

% A model for one pair must not rule out a model for another, so the pair is among the minimised atoms.
#heuristic c_source(Node) : endpoint(Node).  [3, false]
#heuristic c_target(Node) : endpoint(Node).  [2, false]
#heuristic pick(Node)     : candidate(Node). [1, false]

% domRec needs at least one such atom to be left after simplification.
{ spare }.
#heuristic spare. [1, false]

% Nothing is optimised: a model's costs are only the quickest way to read it. They spell the target's number,
% and then the picked nodes as bits, thirty to a word.
#minimize { Number@-1, Number : c_target(_node(Number));
            2**(Number\30)@Number/30, Number : pick(_node(Number)) }.
