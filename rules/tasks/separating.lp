% The separated questions of triples.lp that pick only relevant nodes. Every minimal separator is among them.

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
