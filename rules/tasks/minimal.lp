% The separated questions of triples.lp in which no proper subset of the picked nodes separates too.
% Run with --heuristic=Domain --enum-mode=domRec, which gives the models that are minimal in the atoms below.

:- joined.

% The prefix base_ is a second copy of the criterion, which sees the question without the picked nodes.
% Otherwise each picked node would make itself relevant.
base_source(Node) :- c_source(Node).
base_target(Node) :- c_target(Node).
base_given(Node)  :- always(Node).
base_soft(Node)   :- soft(Node).

% Rules that call no node relevant have promised nothing.
promises_relevance :- base_relevant(_).
:- pick(Node), not base_relevant(Node), promises_relevance.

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
