% The front-door criterion. A set meets it when
%   1. it lies on every causal path from the exposure to the outcome;
%   2. no back-door path from the exposure to it is open; and
%   3. the exposure blocks every back-door path from it to the outcome.
%
% Pearl, Causal diagrams for empirical research, 1995; for sets, Jeong, Tian and Bareinboim, Finding and listing
% front-door adjustment sets, 2022.
%
% Reads    exposure/1, outcome/1, and candidate/1: the nodes that meet condition 2, which is about each by itself

#include "cut_graph.lp".

{ pick(Node) } :- candidate(Node).

% 1.
unmet(Node) :- exposure(Node).
unmet(Next) :- unmet(Node), edge(Node, Next), not pick(Next).
:- outcome(Node), unmet(Node).

% 3. Without the arrows out of the set, only its back-door paths are left.
removed(Node, Child) :- pick(Node), edge(Node, Child).
c_source(Node) :- pick(Node).
c_target(Node) :- outcome(Node).
c_given(Node)  :- exposure(Node).
:- c_target(Node), c_connected(Node).

#minimize { 1, Node : pick(Node) }.

#show.
#show Node : pick(Node).
