% Can two nodes be separated although an edge joins them? If not, a search need never join a pair that is to be separated.
% Nodes are opaque, so any two will do. The graphs here need not be valid, which can only make the answer yes.
%
% Reads    node/1, first/1, second/1, kind/2 (the marks of an edge), may_have/1 and /2 (attributes), feature/1

{ marked(One, Near, Far, Other) } :- node(One), node(Other), kind(Near, Far), One != Other.
{ marked(One, tail, head, One) }  :- node(One), feature(loops).
edge(From, To) :- marked(From, tail, head, To).

owner(Node)         :- node(Node).
owner((One, Other)) :- node(One), node(Other).
{ attribute(On, Name) }        :- owner(On), may_have(Name).
{ attribute(On, Name, Value) } :- owner(On), may_have(Name, Value).

% The first node is in X and the second in Y. Only they are sure to have no other part in the question.
c_source(Node) :- first(Node).
c_target(Node) :- second(Node).
{ c_source(Node); c_target(Node); c_given(Node); c_soft(Node) } :- node(Node), not first(Node), not second(Node).

:- c_target(Node), c_connected(Node).

#show.
