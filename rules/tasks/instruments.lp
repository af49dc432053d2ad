% A node is an instrument given a set when neither holds a forbidden node, it is connected to the exposure, and it is
% separated from the outcome once the effect's own first edges are gone. The set may open a collider to connect the two,
% which makes the search for one NP-hard.
%
% Henckel, Buttenschoen and Maathuis, Graphical tools for selecting conditional instrumental sets, 2023.
%
% Reads    exposure/1, outcome/1, symmetric/0, always/1 (given in every question), and from adjust.lp:
%          candidate/1 (measured and not forbidden) and removed/2 (the first edges)
% The copy of the criterion with the prefix whole_ sees the graph; that with c_ sees it without those edges.

#include "cut_graph.lp".

1 { instrument(Node) : candidate(Node) } 1.
{ pick(Node) } :- candidate(Node).
:- instrument(Node), pick(Node).

whole_given(Node) :- pick(Node).
whole_given(Node) :- always(Node).
c_given(Node)     :- whole_given(Node).

% Where direction does not matter, trails start at the two fixed ends, so that one search serves every candidate.
whole_source(Node) :- exposure(Node), symmetric.
whole_target(Node) :- instrument(Node), symmetric.
c_source(Node)     :- outcome(Node), symmetric.
c_target(Node)     :- instrument(Node), symmetric.
whole_source(Node) :- instrument(Node), not symmetric.
whole_target(Node) :- exposure(Node), not symmetric.
c_source(Node)     :- instrument(Node), not symmetric.
c_target(Node)     :- outcome(Node), not symmetric.

relevant :- whole_target(Node), whole_connected(Node).
:- not relevant.
:- c_target(Node), c_connected(Node).

#minimize { 1, Node : pick(Node) }.

#show.
#show Node : pick(Node).
