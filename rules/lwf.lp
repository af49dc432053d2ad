% Chain graphs as Lauritzen, Wermuth and Frydenberg read them: lines join the variables themselves.
%
% A section is a stretch of lines, or one node. On an active trail, a section with arrowheads at both ends
% meets Z, and every other section avoids it. Studený, Bayesian networks from the point of view of chain
% graphs, 1998.

#include "parts/ancestors.lp".
#include "parts/anterior.lp".
#include "parts/chain_graph.lp".
#include "parts/trails.lp".

% A trail carries the state of its section along each line: begun without an arrowhead (plain), or with
% one, and then before or after it has met Z (seeking, met).
state(plain; seeking; met).
step(From, tail(State), tail(State), To)         :- line(From, To), state(State).
step(From, tail, head, To; To, head, tail, From) :- edge(From, To).

before(tail, plain; head, seeking).
before(tail(State), State) :- state(State).

after(Node, In, State) :- end(Node, In), before(In, State), not given(Node).
after(Node, In, met)   :- end(Node, In), before(In, State), State != plain, given(Node).

exit(plain, head; plain, tail; seeking, tail; met, head).
exit(State, tail(State)) :- state(State).

passes(Node, In, Out)   :- after(Node, In, State), exit(State, Out), end(Node, Out).
cannot_start(Node, Out) :- end(Node, Out), not exit(plain, Out).
cannot_end(Node, tail(met)) :- end(Node, tail(met)).

remark(Node, In, head, "its stretch of undirected edges lies between two arrowheads and holds a given node") :-
    after(Node, In, met), end(Node, head).
remark(Node, In, head, "its stretch of undirected edges lies between two arrowheads and holds no given node") :-
    after(Node, In, seeking), end(Node, head).
remark(Node, In, tail(met), "its stretch of undirected edges began with an arrowhead and holds a given node") :-
    after(Node, In, met), has_line(Node).
remark(Node, In, tail, "its stretch of undirected edges holds a given node and does not lie between two arrowheads") :-
    after(Node, In, met), end(Node, tail).
remark(Node, "the stretch of undirected edges that ends here holds a given node") :- has_line(Node).

% To meet Z, a trail may have to leave the path and come back.
trails_revisit_nodes.

refuses_adjust("the lines of a chain graph do not say what causes what").

accepts(undirected).
symmetric.
agrees_with_d_on_dags.
relevant(Node) :- anterior_of_question(Node).
