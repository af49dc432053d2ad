% The latent projection: the edges that paths through latent nodes add between the other nodes.
%
% Verma and Pearl, Equivalence and synthesis of causal models, 1990.
%
% Reads    edge/2, link/4, latent/1

% Arrows lead from a latent node, through latent nodes alone, to one that is not latent.
below(Latent, Node) :- latent(Latent), edge(Latent, Node), not latent(Node).
below(Latent, Node) :- latent(Latent), edge(Latent, Next), below(Next, Node).

arrow(From, To) :- edge(From, Latent), not latent(From), below(Latent, To).

% Two nodes below the same latent one, or below the two ends of a bidirected edge, have a hidden common cause.
at_or_below(End, Node) :- link(End, head, head, _), below(End, Node).
at_or_below(End, End)  :- link(End, head, head, _), not latent(End).

confounded(One, Other) :- below(Latent, One), below(Latent, Other), One < Other.
confounded(One, Other) :- link(Near, head, head, Far), at_or_below(Near, One), at_or_below(Far, Other), One < Other.

#show arrow/2.
#show confounded/2.
