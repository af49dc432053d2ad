% The canonical adjustment set: every possible ancestor of the question's nodes that a set may hold. If any set is
% valid, this one is.
%
% van der Zander, Liśkiewicz and Textor, Separators and adjustment sets in causal graphs, 2019.
%
% Reads    link/4, named/1 (the exposures, the outcomes, and what is given or selected), excluded/1

above(Node)   :- named(Node).
above(Before) :- above(Node), link(Before, Mark, _, Node), Mark != head.

member(Node) :- above(Node), not named(Node), not excluded(Node).

#show member/1.
