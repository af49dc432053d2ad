% Active trails: the open paths of the answers, though a trail may visit a node twice.
% All that matters about a trail so far is the node that it has reached and the mark by which it entered, so the
% grounding grows with the edges, not with the paths.
%
% Reads    step(From, Out, In, To)  a trail may leave From by the mark Out, and enter To by the mark In
%          passes(Node, In, Out)    a trail that entered Node by In may leave it by Out
%          cannot_start(Node, Out), cannot_end(Node, In)   optional
% Defines  junction/3, leaves/2, enters/2, connected/1
%
% A criterion may split a mark into kinds, such as tail(line); the outer name is the mark as drawn.

#defined link/4. #defined source/1. #defined given/1. #defined cannot_start/2. #defined cannot_end/2.

% The ways in which a trail could go through a node. It may turn back along the edge by which it came, which
% never helps it get anywhere new, so one edge is enough for a junction.
end(Node, Mark)         :- step(Node, Mark, _, _).
junction(Node, In, Out) :- end(Node, In), end(Node, Out).

% An active trail starts at a source, follows edges, and goes on wherever a node lets it pass.
leaves(Node, Out) :- source(Node), end(Node, Out), not cannot_start(Node, Out).
enters(Next, In)  :- leaves(Node, Out), step(Node, Out, In, Next).
leaves(Node, Out) :- enters(Node, In), passes(Node, In, Out).

% A node is connected to the sources when an active trail reaches it.
connected(Node) :- enters(Node, In), not given(Node), not cannot_end(Node, In).

#show connected/1.
