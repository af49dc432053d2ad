% Adjustment by the complete criterion: a set is valid when no edge is doubtful, it holds no forbidden node,
% and it separates the exposures from the outcomes once the cut edges are gone. The model's own criterion
% judges the separation.
%
% Where data come from selected units only, the selected nodes count as part of the set. That gives the effect
% among the selected, if the exposures do not affect who is selected. It is also the effect in the whole population
% if, without the cut edges and with nothing given, the selected nodes are separated from the outcomes.
%
% Shpitser, VanderWeele and Robins, On the validity of covariate adjustment for estimating causal effects,
% 2010. For graphs that stand for a class: Perković, Textor, Kalisch and Maathuis, Complete graphical
% characterization and construction of adjustment sets in Markov equivalence classes of ancestral graphs,
% 2018. For selection: Correa, Tian and Bareinboim, Generalized adjustment under confounding and selection
% biases, 2018. For the direct effect, the single-door criterion: Pearl, Causality, 2009.
%
% Reads    edge/2, link/4, exposure/1, outcome/1, selected/1, direct/0

% In a DAG these are the edges. A circle may turn out to be a tail.
may_cause(From, To) :- link(From, Mark, _, To), Mark != head, not exposure(To).

% The nodes on a causal path from an exposure to an outcome that meets no second exposure.
after_exposure(Next)  :- exposure(Node), may_cause(Node, Next).
after_exposure(Next)  :- after_exposure(Node), may_cause(Node, Next).
before_outcome(Node)  :- outcome(Node).
before_outcome(Node)  :- before_outcome(Next), may_cause(Node, Next).
causal(Node)          :- after_exposure(Node), before_outcome(Node).

% The effect itself: every such path for the total effect, and single edges for the direct one.
carries(Node) :- causal(Node), not direct.
carries(Node) :- outcome(Node), exposure(Parent), edge(Parent, Node), direct.

cut(Node, Next) :- exposure(Node), may_cause(Node, Next), carries(Next).

forbidden(Node) :- carries(Node).
forbidden(Next) :- forbidden(Node), may_cause(Node, Next).

% For the answer, where each forbidden node lies.
below_outcome(Next) :- outcome(Node), carries(Node), may_cause(Node, Next).
below_outcome(Next) :- below_outcome(Node), may_cause(Node, Next).
forbidden(Node, mediator)       :- carries(Node).
forbidden(Node, below_outcome)  :- forbidden(Node), not carries(Node), below_outcome(Node).
forbidden(Node, below_mediator) :- forbidden(Node), not carries(Node), not below_outcome(Node).

% The effect must start along arrows.
doubtful(Node, Next) :- cut(Node, Next), not edge(Node, Next).

% Setting the exposure along its direct edges changes only the forbidden nodes, so it may affect selection otherwise.
affected_selection(Node) :- selected(Node), after_exposure(Node), not direct.

% The direct effect on one outcome needs the others that lie on its way held fixed, and theirs forbids that.
outcome_in_the_way(Node) :- direct, carries(Node), may_cause(Node, Next), causal(Next).

% A direct effect holds mediators fixed, so two more kinds of edge cannot tie the outcome to selection: those from
% an exposure or a selected mediator to a mediator, unless they lead on to selection; and those from a mediator
% that every set holds.
before_selection(Node)   :- direct, selected(Node).
before_selection(Parent) :- before_selection(Node), edge(Parent, Node).
fixed(Node)              :- direct, exposure(Node).
fixed(Node)              :- direct, selected(Node), causal(Node).
to_mediator(Node, Next)  :- fixed(Node), edge(Node, Next), causal(Next), not before_selection(Next).
from_mediator(Node, End) :- direct, causal(Node), not outcome(Node), edge(Node, End), outcome(End).

#show cut/2.
#show forbidden/2.
#show doubtful/2.
#show affected_selection/1.
#show outcome_in_the_way/1.
#show to_mediator/2.
#show from_mediator/2.
