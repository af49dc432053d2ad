% What the searches try to refute. statement(Name, X, Y, Z) says that Z separates X from Y; a counterexample
% makes the premises hold and the conclusion fail.
%
% Reads    conjecture/1

member(Part, Part) :- part(Part).
member(One, (One, Other); Other, (One, Other)) :- part(One), part(Other).

% Comparing two criteria: the premise is the first one's, and the conclusion the second one's.
% Any graph and question at all refute `nothing`, which shows that the class is not empty.
statement(premise, x, y, z; conclusion, x, y, z) :- conjecture(implies; agrees; nothing; soft_ends).

% The graphoid axioms. Pearl and Paz, Graphoids: a graph-based logic for reasoning about relevance
% relations, 1987. For a criterion that is not symmetric, these are the versions that act on the target.
statement(premise, x, y, z;      conclusion, y, x, z)      :- conjecture(symmetry).
statement(premise, x, (y, w), z; conclusion, x, y, z)      :- conjecture(decomposition).
statement(premise, x, (y, w), z; conclusion, x, y, (z, w)) :- conjecture(weak_union).
statement(premise, x, y, z;      second, x, w, (z, y))     :- conjecture(contraction).
statement(premise, x, y, (z, w); second, x, w, (z, y))     :- conjecture(intersection).
statement(premise, x, y, z;      second, x, w, z)          :- conjecture(composition).
statement(conclusion, x, (y, w), z) :- conjecture(contraction; intersection; composition).

% The promise of relevant/1. A minimal separator w that breaks it stops separating when cut down to
% its relevant nodes. The engine then checks that no other subset separates either.
statement(premise, x, y, (z, w); second, x, y, z; conclusion, x, y, z) :- conjecture(relevance).
conclusion_given(Node) :- conjecture(relevance), in(Node, w), second_relevant(Node).
:- conjecture(relevance), not second_relevant(_).

% The promise soft_ends_change_nothing. As for `agrees`, a difference either way refutes it.
conclusion_soft(Node) :- conjecture(soft_ends), in(Node, (x; y)).

part(x; y; z).
part(w)    :- conjecture(decomposition; weak_union; contraction; intersection; composition; relevance).
part(soft) :- feature(soft).
needed(x; y).
needed(w) :- part(w).

:- joined(premise), not conjecture(agrees), not conjecture(soft_ends), not conjecture(nothing).
:- joined(second), not conjecture(relevance).
:- not joined(conclusion), not joined(premise), not conjecture(nothing).
:- joined(conclusion), joined(premise), not conjecture(nothing).

#show joined/1.
