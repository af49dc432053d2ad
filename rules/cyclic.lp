% d-separation applied to cyclic graphs, as is right for linear equations with feedback.
%
% Spirtes, Directed cyclic graphical representations of feedback models, 1995.

#include "d.lp".

accepts(cycles; bidirected).
symmetric.
agrees_with_d_on_dags.
agrees_with_d_on_bidirected.
soft_ends_change_nothing.
relevant(Node) :- ancestor_of_question(Node).
