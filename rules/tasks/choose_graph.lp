% Any graph of candidate edges on named nodes, as near as can be to a starting graph.
% Named nodes have no order that would do for every graph, so clingo's own check keeps cycles out.
%
% Reads    candidate/4, start/4, each as (One, Near, Far, Other); acyclic/0; edge_attribute/2 and /3

{ marked(One, Near, Far, Other) } :- candidate(One, Near, Far, Other).
edge(From, To) :- marked(From, tail, head, To).

#edge (From, To) : edge(From, To), acyclic.

% An attribute of an edge goes when the edge does.
attribute((One, Other), Name)        :- edge_attribute((One, Other), Name), kept(One, Other).
attribute((One, Other), Name, Value) :- edge_attribute((One, Other), Name, Value), kept(One, Other).
kept(One, Other) :- start(One, Near, Far, Other), marked(One, Near, Far, Other).
kept(Other, One) :- start(One, Mark, Mark, Other), marked(One, Mark, Mark, Other).

% The structural Hamming distance. To turn an edge round, or change its kind, is one change and not two.
differs(lost, One, Other, (Near, Far))   :- start(One, Near, Far, Other), not marked(One, Near, Far, Other).
differs(gained, One, Other, (Near, Far)) :- marked(One, Near, Far, Other), not start(One, Near, Far, Other).
between(Way, One, Other, (Near, Far))    :- differs(Way, One, Other, (Near, Far)), One <= Other.
between(Way, Other, One, (Far, Near))    :- differs(Way, One, Other, (Near, Far)), One > Other.
change(One, Other, 1)     :- between(_, One, Other, _).
change(One, Other, Count) :- between(Way, One, Other, _), Count = 2..most_edges,
                             Count <= #count { Marks : between(Way, One, Other, Marks) }.

#minimize { 1@1, One, Other, Count : change(One, Other, Count); 0@1 }.

% Where it costs no more, an edge of the wrong kind is directed, and not dropped.
#minimize { 1@0, One, Other : start(One, Near, Far, Other), (Near, Far) != (tail, head), not link(One, _, _, Other) }.

% What all the graphs may agree on, besides their edges.
joined(One, Other)    :- link(One, _, _, Other), One < Other.
arrowhead(One, Other) :- link(One, _, head, Other).

#show marked/4.
#project marked/4.
