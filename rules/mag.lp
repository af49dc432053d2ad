% m-separation in ancestral graphs, where an undirected edge has two tails.
%
% Richardson and Spirtes, Ancestral graph Markov models, 2002.

#include "d.lp".
#include "parts/ancestral.lp".
#include "parts/anterior.lp".

accepts(bidirected; undirected).
symmetric.
agrees_with_d_on_dags.
agrees_with_d_on_bidirected.
soft_ends_change_nothing.
relevant(Node) :- anterior_of_question(Node).
