% The open trails of a question, as routes through a plain directed graph of *points*, for a page that knows no criterion.
% A trail leaves a node at the point out(Node, Mark), and enters one at in(Node, Mark).

opens(out(Node, Out))                :- c_source(Node), c_end(Node, Out), not c_cannot_start(Node, Out).
hop(out(From, Out), in(To, In))      :- c_step(From, Out, In, To).
hop(in(Node, In), out(Node, Out))    :- c_passes(Node, In, Out).
closes(in(Node, In))                 :- c_target(Node), c_enters(Node, In), not c_cannot_end(Node, In).
