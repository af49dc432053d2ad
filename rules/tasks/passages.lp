% What `why` and `paths` show: how each way through a node fares under the criterion, and for what reason.
% Nothing here opens or blocks anything. The reasons only name the textbook's case, where the criterion agrees with it.
% Task files know the criterion's predicates by the prefix c_.

collider(Node, In, Out)    :- c_collider(Node, In, Out).
collider(Node, head, head) :- c_junction(Node, head, head).

way(Node, In, Out, collider)     :- c_junction(Node, In, Out), collider(Node, In, Out).
way(Node, In, Out, non_collider) :- c_junction(Node, In, Out), not collider(Node, In, Out).

state(Node, given)          :- c_given(Node).
state(Node, soft)           :- c_soft(Node).
state(Node, above_evidence) :- c_ancestor_of_evidence(Node), not c_given(Node), not c_soft(Node).
state(Node, free)           :- c_end(Node, _), not c_ancestor_of_evidence(Node), not c_given(Node), not c_soft(Node).

textbook(collider, open, given, given; collider, open, soft, soft).
textbook(collider, open, above_evidence, descendant; collider, blocked, free, nothing_below).
textbook(non_collider, open, (free; above_evidence), not_given; non_collider, open, soft, only_soft).
textbook(non_collider, blocked, given, given).

reason(Role, Outcome, State, Reason) :- textbook(Role, Outcome, State, Reason).
reason(Role, Outcome, State, other)  :-
    Role = (collider; non_collider), Outcome = (open; blocked), State = (given; soft; above_evidence; free),
    not textbook(Role, Outcome, State, _).

passage(Node, In, Out, (Role, open, Reason)) :-
    way(Node, In, Out, Role), c_passes(Node, In, Out), state(Node, State), reason(Role, open, State, Reason).
passage(Node, In, Out, (Role, blocked, Reason)) :-
    way(Node, In, Out, Role), not c_passes(Node, In, Out), state(Node, State), reason(Role, blocked, State, Reason).

% The arrows along which evidence on a descendant reaches a collider.
toward_evidence(Parent, Child) :- c_ancestor_of_evidence(Child), c_step(Child, head, tail, Parent).
toward_evidence(Parent, Child) :- c_ancestor_of_evidence(Child), edge(Parent, Child).

#show passage/4.
#show toward_evidence/2.
