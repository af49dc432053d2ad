% Sigma-separation, for cyclic graphs whose equations need not be linear.
%
% A given non-collider blocks only if one of its outgoing edges on the trail leaves its strongly connected
% component. Forré and Mooij, Markov properties for graphical models with cycles and latent variables, 2017.

#include "parts/ancestors.lp".
#include "parts/colliders.lp".
#include "parts/trails.lp".

% Only nodes below a cycle can be on one, which keeps the pairs of leads_to/2 few.
#defined node/1.
above_all_cycles(Node) :- node(Node), above_all_cycles(Parent) : edge(Parent, Node).
leads_to(From, To)     :- edge(From, To), not above_all_cycles(From).
leads_to(From, To)     :- leads_to(From, Via), edge(Via, To).

% An edge that stays within a component has a tail of its own kind.
inner(From, To) :- edge(From, To), leads_to(To, From).

step(From, tail(inner), head, To; To, head, tail(inner), From) :- inner(From, To).
step(From, tail, head, To; To, head, tail, From)               :- edge(From, To), not inner(From, To).
step(From, head, head, To)                                     :- link(From, head, head, To).

unblockable(Node, In, Out) :- non_collider(Node, In, Out), In != tail, Out != tail.

passes(Node, In, Out) :- non_collider(Node, In, Out), not given(Node).
passes(Node, In, Out) :- unblockable(Node, In, Out).

remark(Node, In, Out, "it is given, but the path's edges out of it stay within its cycles") :-
    unblockable(Node, In, Out), given(Node).

accepts(cycles; bidirected).
symmetric.
agrees_with_d_on_dags.
agrees_with_d_on_bidirected.
relevant(Node) :- ancestor_of_question(Node).
