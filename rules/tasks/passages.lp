% What `why` and `paths` say of each way through a node: whether it is a collider, and why it is open or blocked.
% Nothing here opens or blocks anything. The reasons only name the textbook's case, where the criterion agrees with it.
% Task files know the criterion's predicates by the prefix c_.

is_collider(Node, In, Out)    :- c_collider(Node, In, Out).
is_collider(Node, head, head) :- c_junction(Node, head, head).

% Any other node is in the state `free`.
state(Node, given)          :- c_given(Node).
state(Node, soft)           :- c_soft(Node).
state(Node, above_evidence) :- c_ancestor_of_evidence(Node), not c_given(Node), not c_soft(Node).

textbook(collider, open, given, given; collider, open, soft, soft).
textbook(collider, open, above_evidence, descendant; collider, blocked, free, nothing_below).
textbook(non_collider, open, (free; above_evidence), not_given; non_collider, open, soft, only_soft).
textbook(non_collider, blocked, given, given).

% One small table serves every node: a reason for each way through each node would slow `why` by a quarter.
reason(Role, Outcome, State, Reason) :- textbook(Role, Outcome, State, Reason).
reason(Role, Outcome, State, other)  :-
    Role = (collider; non_collider), Outcome = (open; blocked), State = (given; soft; above_evidence; free),
    not textbook(Role, Outcome, State, _).

% The arrows along which evidence on a descendant reaches a collider.
informs(Child, Parent) :- c_ancestor_of_evidence(Child), c_step(Child, head, tail, Parent).
informs(Child, Parent) :- c_ancestor_of_evidence(Child), edge(Parent, Child).

#show is_collider/3.
#show state/2.
#show reason/4.
#show informs/2.
#show c_connected/1.
#show c_step/4.
#show c_passes/3.
#show c_cannot_start/2.
#show c_cannot_end/2.
#show c_remark/2.
#show c_remark/4.
