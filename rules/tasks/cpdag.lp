% The edges that point the same way in every DAG that is Markov equivalent to this one.
%
% Meek, Causal inference and causal explanation with background knowledge, 1995.
%
% Reads    edge/2

adjacent(One, Other; Other, One) :- edge(One, Other).
triangle(Top, Middle, Bottom)    :- edge(Top, Middle), edge(Top, Bottom), edge(Middle, Bottom).

% An edge is part of an unshielded collider if the child has another parent that is not adjacent to this one.
% Counting avoids grounding every pair of parents.
parents(Child, Count)    :- node(Child), Count = #count { Parent : edge(Parent, Child) }.
unshielded(Parent, Child) :- edge(Parent, Child), parents(Child, Count),
                            #count { Other : triangle(Parent, Other, Child);
                                     Other : triangle(Other, Parent, Child) } < Count - 1.
compelled(Parent, Child) :- unshielded(Parent, Child).

% Turning the edge would make a new unshielded collider.
compelled(Middle, Child) :- compelled(Parent, Middle), edge(Middle, Child), not adjacent(Parent, Child).

% Turning the edge would make a cycle.
compelled(Top, Bottom) :- triangle(Top, Middle, Bottom), compelled(Top, Middle), compelled(Middle, Bottom).

% Turning the edge would force one or the other, because its parent lies between the two of a collider.
compelled(Between, Child) :- triangle(Between, One, Child), unshielded(One, Child),
                             edge(Other, Child), adjacent(Between, Other), One != Other, not adjacent(One, Other).

% The other edges are the fewer in most graphs, and so the quicker to read.
reversible(Parent, Child) :- edge(Parent, Child), not compelled(Parent, Child).

#show reversible/2.
