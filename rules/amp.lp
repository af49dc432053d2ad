% Chain graphs as Andersson, Madigan and Perlman read them: lines join the error terms.
%
% An arrowhead and a line meet as two arrowheads do. Levitz, Perlman and Madigan, Separation and
% completeness properties for AMP chain graph Markov models, 2001.

#include "parts/ancestors.lp".
#include "parts/anterior.lp".
#include "parts/chain_graph.lp".
#include "parts/colliders.lp".
#include "parts/trails.lp".

step(From, tail(line), tail(line), To)           :- line(From, To).
step(From, tail, head, To; To, head, tail, From) :- edge(From, To).

collider(Node, head, tail(line); Node, tail(line), head) :- junction(Node, head, tail(line)).

passes(Node, In, Out) :- non_collider(Node, In, Out), not given(Node).

% In a -- b -- c with b given, the only active trail may go from b to a parent and back.
trails_revisit_nodes.

refuses_adjust("the lines of a chain graph do not say what causes what").

accepts(undirected).
symmetric.
agrees_with_d_on_dags.
relevant(Node) :- anterior_of_question(Node).
