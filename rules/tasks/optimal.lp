% The O-set. Without hidden causes it is the parents of the mediators and the outcome, and no valid set gives less
% variance. With them it also has the colliders that hidden causes tie to those nodes, and their parents; it is then the
% best wherever any set is the best for every choice of strengths.
%
% Henckel, Perković and Maathuis, Graphical criteria for efficient total effect estimation via adjustment in causal
% linear models, 2022. Runge, Necessary and sufficient graphical conditions for optimal adjustment sets in causal
% graphical models with hidden variables, 2021.
%
% Reads    the latent projection; affected/1 (the mediators and the outcome), forbidden/1, ancestor/1 (the canonical
%          set and what is given), and apart/1 (the other nodes that those separate from the exposure)

parent(Parent) :- affected(Node), edge(Parent, Node), not forbidden(Parent).

harmless(Node) :- ancestor(Node).
harmless(Node) :- apart(Node).

reached(Node)  :- affected(Node).
reached(Node)  :- collider(Node).
spouse(Other)  :- reached(Node), link(Node, head, head, Other), not forbidden(Other).
collider(Node) :- spouse(Node), harmless(Node).

member(Node)   :- parent(Node).
member(Node)   :- collider(Node).
member(Parent) :- collider(Node), edge(Parent, Node), not forbidden(Parent).

% For Runge's two conditions, under which some set is the best.
left_out(Node)                  :- spouse(Node), not member(Node).
beside_affected(Node)           :- link(Node, head, head, Other), affected(Other).
beside_collider(Node, Collider) :- link(Node, head, head, Collider), collider(Collider).

firm(Node)      :- affected(Node).
firm(Other)     :- firm(Node), link(Node, head, head, Other), collider(Other), ancestor(Other).
anchored(Other) :- firm(Node), link(Node, head, _, Other).

#show member/1.
#show left_out/1.
#show beside_affected/1.
#show beside_collider/2.
#show anchored/1.
