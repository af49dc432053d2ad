% Whether the DAGs that a partly directed graph stands for agree on how an effect starts. If they do, a set is
% valid in all of them or in none, so any one of them can judge it.
%
% Perković, Kalisch and Maathuis, Interpreting and using CPDAGs with background knowledge, 2017.
%
% Reads    edge/2, link/4, exposure/1, outcome/1, selected/1

#include "parts/meek.lp".

% A stretch of lines from Exposure through First, ending with Last -- Node, that some DAG directs away from the
% exposure. Beyond First it has no shortcut, and none of its nodes points back at the exposure.
stretch(Exposure, First, Exposure, First) :- exposure(Exposure), undirected(Exposure, First), not exposure(First).
stretch(Exposure, First, Node, Next) :-
    stretch(Exposure, First, Last, Node), undirected(Node, Next), Next != Last, not shortcut(Exposure, Last, Next),
    not exposure(Next), not directed(Next, Exposure).
shortcut(Exposure, Last, Next) :- exposure(Exposure), undirected(Last, _), adjacent(Last, Next), Last != Exposure.

% Once such a path has taken an arrow, arrows lead wherever it can go.
causes_outcome(Node)   :- outcome(Node).
causes_outcome(Parent) :- causes_outcome(Node), directed(Parent, Node), not exposure(Parent).

doubtful(Exposure, First) :- stretch(Exposure, First, _, Node), causes_outcome(Node).

maybe_affected(Node)  :- exposure(Node).
maybe_affected(Node)  :- stretch(_, _, _, Node).
maybe_affected(Child) :- maybe_affected(Node), directed(Node, Child).

affected_selection(Node) :- selected(Node), maybe_affected(Node).

#show doubtful/2.
#show affected_selection/1.
