% What each node is to an effect. A node may fit several roles, and takes the first.
%
% The names follow Cinelli, Forney and Pearl, A crash course in good and bad controls, 2022.
%
% Reads    adjust.lp; and tied_to_exposure/1 and tied_to_outcome/1: the nodes that the criterion connects to that end,
%          with nothing given, once the effect's own first edges are gone

above_exposure(Parent) :- exposure(Node), edge(Parent, Node).
above_exposure(Parent) :- above_exposure(Node), edge(Parent, Node).

exposure_side(Node) :- exposure(Node).
exposure_side(Node) :- tied_to_exposure(Node).
exposure_side(Node) :- after_exposure(Node), not outcome(Node).
outcome_side(Node)  :- outcome(Node).
outcome_side(Node)  :- tied_to_outcome(Node).

% Two arrowheads meet here, one from each side.
collider(Node) :- link(Node, head, _, One), exposure_side(One), link(Node, head, _, Other), outcome_side(Other),
                  One != Other, not above_exposure(Node), not before_outcome(Node).
below_collider(Child) :- collider(Node), edge(Node, Child).
below_collider(Child) :- below_collider(Node), edge(Node, Child).

fits(Node, 1, exposure)        :- exposure(Node).
fits(Node, 2, outcome)         :- outcome(Node).
fits(Node, 3, mediator)        :- causal(Node).
fits(Node, 4, confounder)      :- above_exposure(Node), before_outcome(Node).
fits(Node, 5, back_door)       :- above_exposure(Node), tied_to_outcome(Node).
fits(Node, 5, back_door)       :- before_outcome(Node), tied_to_exposure(Node).
fits(Node, 6, collider)        :- collider(Node).
fits(Node, 7, below_outcome)   :- below_outcome(Node).
fits(Node, 8, below_mediator)  :- forbidden(Node).
fits(Node, 9, outcome_cause)   :- before_outcome(Node).
fits(Node, 10, below_collider) :- below_collider(Node).
fits(Node, 11, below_exposure) :- after_exposure(Node).
fits(Node, 12, instrument)     :- tied_to_exposure(Node), not tied_to_outcome(Node).
fits(Node, 13, proxy)          :- tied_to_exposure(Node), tied_to_outcome(Node).
fits(Node, 14, other)          :- node(Node).

outranked(Node, Rank) :- fits(Node, Rank, _), fits(Node, Earlier, _), Earlier < Rank.
role(Node, Role)      :- fits(Node, Rank, Role), not outranked(Node, Rank).

#show role/2.
