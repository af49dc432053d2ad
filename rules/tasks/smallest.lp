% The separators with the fewest nodes. Run with --opt-mode=optN, which gives them one by one. The engine then
% forbids their supersets and solves again, so each round's sets are the minimal ones of the next size.

#include "separating.lp".

#minimize { 1, Node : pick(Node) }.
