% The marks of a maximal ancestral graph that every Markov equivalent one shares. The others become circles.
%
% These are Zhang's ten rules. Each is stated so that it only adds to what is known: where he asks for a circle, it is
% enough here that no arrowhead is known. The graph itself says which unshielded and discriminated nodes are colliders.
% Zhang, On the completeness of orientation rules for causal discovery in the presence of latent confounders and
% selection bias, 2008.
%
% Reads    link/4
% Defines  head(Node, Other) and tail(Node, Other): the mark at Node, on its edge with Other, is known

adjacent(One, Other) :- link(One, _, _, Other).
into(Node, From)     :- link(Node, head, _, From).
arrow(From, To)      :- tail(From, To), head(To, From).

% 0. Unshielded colliders.
head(Node, One) :- into(Node, One), into(Node, Other), One != Other, not adjacent(One, Other).

% 1. Any other unshielded path goes on from an arrowhead as an arrow.
onward(Node, Next) :- head(Node, Before), link(Node, tail, head, Next), not adjacent(Before, Next).
tail(Node, Next)   :- onward(Node, Next).
head(Next, Node)   :- onward(Node, Next).

% 2. No node is an ancestor of one that points at it.
head(End, Start) :- arrow(Start, Middle), head(End, Middle), adjacent(Start, End).
head(End, Start) :- head(Middle, Start), arrow(Middle, End), adjacent(Start, End).

% 3. A non-collider between the two parents of a collider is an ancestor of one, so the collider is none of its own.
head(Node, Between) :- into(Node, Between), link(Between, tail, _, One), head(Node, One), head(Node, Other),
                       adjacent(Between, Other), One != Other, not adjacent(One, Other).

% 4. A discriminating path: from a node that is not adjacent to End, through colliders that are all parents of End.
collider_path(Parent, End) :- arrow(Parent, End), head(Parent, Start), Start != End, not adjacent(Start, End).
collider_path(Parent, End) :- collider_path(Before, End), head(Before, Parent), head(Parent, Before),
                              arrow(Parent, End).
discriminated(Node, Parent, End) :- collider_path(Parent, End), head(Parent, Node), adjacent(Node, End).

head(End, Node)                    :- discriminated(Node, _, End).
tail(Node, End)                    :- discriminated(Node, _, End), not into(Node, End).
head(Node, End; Node, Parent)      :- discriminated(Node, Parent, End), into(Node, End).

% No later rule finds an arrowhead. A path is *uncovered* if no two nodes that are two steps apart on it are adjacent.
% If such a path starts with an arrow, it is directed all the way, unless it meets a known arrowhead.
step(From, To) :- adjacent(From, To), not head(From, To).

% 5. An arrowhead on an uncovered cycle would go round it, so all its edges are undirected.
line(One, Other)                 :- link(One, tail, tail, Other).
round(One, Other, One, Other)    :- line(One, Other), One < Other.
round(One, Other, Node, Next)    :- round(One, Other, Before, Node), line(Node, Next), Next != Before,
                                    not adjacent(Before, Next).
known_tail(One, Other; Other, One) :- round(One, Other, Before, One), Before != Other, not adjacent(Before, Other).

% 6. Nothing points at an undirected edge.
known_tail(Node, Next) :- known_tail(Node, Other), known_tail(Other, Node), adjacent(Node, Next).

% 7. After a tail, a node either has an arrowhead or an undirected edge, and so leaves by a tail either way.
known_tail(Node, Other) :- tail(Node, Other).
known_tail(Node, Next)  :- known_tail(Before, Node), step(Node, Next), Next != Before, not adjacent(Before, Next).

% The last three rules are about edges that have an arrowhead at one end, and so far no known mark at the other.
unsure(From, To)      :- head(To, From), link(From, tail, head, To), not tail(From, To).
known_arrow(From, To) :- known_tail(From, To), head(To, From).

% 8. An ancestor of an ancestor.
known_tail(From, To) :- unsure(From, To), known_tail(From, Middle), known_arrow(Middle, To).

% 9 and 10. A node has a tail toward one of any two neighbours that are not adjacent, unless it is a collider between
% them. If either tail would make it an ancestor of To, it is one.
would_cause(Node, To, To)   :- unsure(_, To), step(Node, To).
would_cause(Node, Next, To) :- unsure(_, To), known_arrow(Next, To), step(Node, Next).
would_cause(Node, Next, To) :- would_cause(Next, After, To), step(Node, Next), Node != After, not adjacent(Node, After).
known_tail(From, To) :- unsure(From, To), would_cause(From, One, To), would_cause(From, Other, To), One != Other,
                        not adjacent(One, Other).

circle(Node, Other) :- adjacent(Node, Other), not head(Node, Other), not known_tail(Node, Other).

#show circle/2.
