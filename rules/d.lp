% d-separation by active trails; m-separation where there are bidirected edges.
%
% X and Y are separated when every trail between them is blocked: at a non-collider that is given, or at a
% collider with no evidence on it or on any of its descendants.
% Pearl, Probabilistic Reasoning in Intelligent Systems, 1988; Richardson, Markov properties for acyclic
% directed mixed graphs, 2003.
%
% Reads    link/4, edge/2, and the question
% Defines  step/4 and passes/3, from which parts/trails.lp derives connected/1

#include "parts/ancestors.lp".
#include "parts/colliders.lp".
#include "parts/trails.lp".

% A trail may follow any edge, with its arrow or against it.
step(From, Out, In, To) :- link(From, Out, In, To).

% A serial or diverging connection lets a trail through unless it is given. Soft evidence does not block.
passes(Node, In, Out) :- non_collider(Node, In, Out), not given(Node).

accepts(bidirected; soft).
symmetric.
agrees_with_d_on_dags.
agrees_with_d_on_bidirected.
soft_ends_change_nothing.
relevant(Node) :- ancestor_of_question(Node).
