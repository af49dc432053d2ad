% What the searches try to refute. has(Statement, Role, Part) puts a part's nodes in a role of a statement.
% An axiom, or a user's conjecture, comes as facts; the engine's own conjectures are here.
%
% Reads    conjecture/1; or has/3, needed/1, single/1, to_join/1 and to_separate/1

% Comparing two criteria: the premise is the first one's, and the conclusion the second one's.
% Any graph and question at all refute `nothing`, which shows that the class is not empty.
has((premise; conclusion), source, x) :- conjecture(_).
has((premise; conclusion), target, y) :- conjecture(_).
has((premise; conclusion), given, z)  :- conjecture(_).
needed(x; y) :- conjecture(_).

to_separate(premise) :- conjecture(implies; relevance).
to_join(conclusion)  :- conjecture(implies; relevance).

% The promise of relevant/1. A minimal separator w that breaks it stops separating when cut down to
% its relevant nodes. The engine then checks that no other subset separates either.
has(premise, given, w; second, source, x; second, target, y; second, given, z) :- conjecture(relevance).
needed(w) :- conjecture(relevance).
conclusion_given(Node) :- conjecture(relevance), in(Node, w), second_relevant(Node).
:- conjecture(relevance), not second_relevant(_).

% The promise soft_ends_change_nothing. As for `agrees`, a difference either way refutes it.
conclusion_soft(Node) :- conjecture(soft_ends), in(Node, (x; y)).
:- conjecture(agrees; soft_ends), joined(premise), joined(conclusion).
:- conjecture(agrees; soft_ends), not joined(premise), not joined(conclusion).

part(Part) :- has(_, _, Part).
part(soft) :- feature(soft).

:- to_separate(Statement), joined(Statement).
:- to_join(Statement), not joined(Statement).

#show joined/1.
