% The graph once some nodes are set from outside. The engine gives each such graph a prefix of its own for after_.
%
% Reads    after_set/1, and the graph

after_node(Node)     :- node(Node).
after_edge(From, To) :- edge(From, To), not after_set(To).
after_cut(One, Near, head, Other; Other, head, Near, One) :- link(One, Near, head, Other), after_set(Other).
after_link(One, Near, Far, Other) :- link(One, Near, Far, Other), not after_cut(One, Near, Far, Other).
after_attribute(On, Name)        :- attribute(On, Name).
after_attribute(On, Name, Value) :- attribute(On, Name, Value).
