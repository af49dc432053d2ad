% Every graph of a class, and every way of dealing its nodes into the parts of a question.
%
% Reads    node/1, feature/1, flag/1 (an attribute that nodes may have), part/1, needed/1, single/1

pair(One, Other) :- node(One), node(Other), One < Other.

% Nodes are opaque, so an acyclic graph may as well have them in causal order. A cyclic one has no such order.
{ edge(From, To) } :- pair(From, To).
{ edge(From, To) } :- node(From), node(To), feature(cycles).

{ marked(One, head, head, Other) }     :- pair(One, Other), feature(bidirected).
{ marked(One, tail, tail, Other) }     :- pair(One, Other), feature(undirected).
{ marked(One, circle, circle, Other) } :- pair(One, Other), feature(circles).
{ marked(One, circle, (head; tail), Other) } :- node(One), node(Other), One != Other, feature(circles).
marked(From, tail, head, To) :- edge(From, To).

{ attribute(Node, Name) } :- node(Node), flag(Name).

{ in(Node, Part) : part(Part) } 1 :- node(Node), not feature(overlap).
{ in(Node, Part) : part(Part) }   :- node(Node), feature(overlap).
:- in(Node, soft), in(Node, Part), Part != soft.
:- needed(Part), not in(_, Part).
:- single(Part), 2 { in(Node, Part) : node(Node) }.

% Of the many ways to number the same graph, only a few need be tried. Take the nodes in causal order, and always next
% the one whose parents, read as a binary number, are least. Among those with the same parents, go by their parts.
next(One, Other) :- pair(One, Other), not pair(Between, Other) : pair(One, Between).
same_parents_from(One, Other, One)    :- next(One, Other), not edge(One, Other), not feature(cycles).
same_parents_from(One, Other, Parent) :- same_parents_from(One, Other, Above), next(Parent, Above),
                                         edge(Parent, One), edge(Parent, Other).
same_parents_from(One, Other, Parent) :- same_parents_from(One, Other, Above), next(Parent, Above),
                                         not edge(Parent, One), not edge(Parent, Other).
:- same_parents_from(One, Other, Above), next(Parent, Above), edge(Parent, One), not edge(Parent, Other).

may_swap(One, Other) :- same_parents_from(One, Other, First), not next(_, First).
may_swap(One, Other) :- next(One, Other), feature(cycles).
:- may_swap(One, Other), in(Other, Part), not in(One, Earlier) : part(Earlier), Earlier <= Part.

#minimize { 1@2, One, Near, Far, Other : marked(One, Near, Far, Other);
            1@1, Node, Name : attribute(Node, Name);
            1@0, Node, Part : in(Node, Part) }.

#show marked/4.
#show attribute/2.
#show in/2.
