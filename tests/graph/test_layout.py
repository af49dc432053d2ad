from itertools import combinations, pairwise

import reasoner
from reasoner.graph.layout import layered
from tests.support import EXAMPLES


def side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def test_the_workbenchs_first_example_has_no_edges_that_cross():
    graph = reasoner.load(EXAMPLES / "adjustment.dsep")._graph
    centres, waypoints = layered(graph, [(1, 0.4)] * len(graph.labels))
    pieces = [
        piece for edge in graph.edges for piece in pairwise([centres[edge[0]], *waypoints[edge], centres[edge[2]]])
    ]
    for (a, b), (c, d) in combinations(pieces, 2):
        assert side(a, b, c) * side(a, b, d) >= 0 or side(c, d, a) * side(c, d, b) >= 0
