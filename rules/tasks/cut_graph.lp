% The graph less some arrows, for a copy of the criterion whose graph has the prefix cut_.
%
% Reads    the graph, and removed/2

cut_node(Node)     :- node(Node).
cut_edge(From, To) :- edge(From, To), not removed(From, To).

cut_link(From, tail, head, To; To, head, tail, From) :- cut_edge(From, To).
cut_link(One, head, head, Other)                     :- link(One, head, head, Other).

cut_attribute(On, Name)        :- attribute(On, Name).
cut_attribute(On, Name, Value) :- attribute(On, Name, Value).
