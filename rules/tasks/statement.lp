% One statement of a conjecture, judged by its own copy of a criterion. The engine repeats this file for
% each statement, with its name for `this` and a prefix of its own for c_.
%
% Reads    has(Statement, Role, Part), in(Node, Part)

c_source(Node) :- has(this, source, Part), in(Node, Part).
c_target(Node) :- has(this, target, Part), in(Node, Part).
c_given(Node)  :- has(this, given, Part), in(Node, Part).
c_soft(Node)   :- has(this, soft, Part), in(Node, Part).
c_soft(Node)   :- in(Node, soft).

joined(this) :- c_target(Node), c_connected(Node).
:- c_invalid(_).

#show asks(this, source, Node) : c_source(Node).
#show asks(this, target, Node) : c_target(Node).
#show asks(this, given, Node)  : c_given(Node).
#show asks(this, soft, Node)   : c_soft(Node).
