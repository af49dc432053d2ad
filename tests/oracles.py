"""Independent definitions, by brute force. Nothing here uses the product."""

from itertools import combinations, permutations, product

import networkx as nx

from tests.support import Sketch, subsets

TURN = {"->": "<-", "<->": "<->", "--": "--"}


def directed(sketch):
    graph = nx.DiGraph([(a, b) for a, arrow, b in sketch.edges if arrow == "->"])
    graph.add_nodes_from(sketch.nodes)
    return graph


def closure(graph, nodes):
    return set(nodes).union(*(nx.ancestors(graph, node) for node in nodes))


def paths(sketch, xs, ys):
    """Every simple path from X to Y that meets each only at an end, as (nodes, arrows)."""
    steps = [*sketch.edges, *((b, TURN[arrow], a) for a, arrow, b in sketch.edges)]
    pending = [((x,), ()) for x in xs]
    while pending:
        nodes, arrows = pending.pop()
        if nodes[-1] in ys:
            yield nodes, arrows
        else:
            pending += [
                ((*nodes, b), (*arrows, arrow)) for a, arrow, b in steps if a == nodes[-1] and b not in (*nodes, *xs)
            ]


def is_collider(before, after):
    return before.endswith(">") and after.startswith("<")


def blockers(sketch, path, given, soft=()):
    given = {*given, *sketch.selected}
    opened = closure(directed(sketch), {*given, *soft})
    nodes, arrows = path
    middles = zip(nodes[1:], arrows, arrows[1:], strict=False)
    return [
        node for node, before, after in middles if (node not in opened if is_collider(before, after) else node in given)
    ]


def by_paths(sketch, xs, ys, given, soft=()):
    return all(blockers(sketch, path, given, soft) for path in paths(sketch, xs, ys))


def by_networkx(sketch, xs, ys, given, soft=()):
    """A bidirected edge is a hidden parent, and soft evidence is an observed child."""
    graph = directed(sketch)
    graph.add_edges_from(((a, b), end) for a, arrow, b in sketch.edges if arrow == "<->" for end in (a, b))
    graph.add_edges_from((node, (node,)) for node in soft)
    return nx.is_d_separator(graph, set(xs), set(ys), {*given, *sketch.selected, *((node,) for node in soft)})


def independencies(sketch, separated, symmetric=True):
    pairs = (combinations if symmetric else permutations)(sketch.observed, 2)
    return [
        (x, y, z)
        for x, y in pairs
        for z in subsets([n for n in sketch.observed if n not in (x, y)])
        if separated([x], [y], z)
    ]


def minimal(statements):
    return [(x, y, z) for x, y, z in statements if not any((x, y) == (a, b) and c < z for a, b, c in statements)]


def minimal_sets(sets):
    return {members for members in sets if not any(other < members for other in sets)}


def sigma(sketch, xs, ys, given):
    """m-separation in the acyclification (Forré and Mooij)."""
    group = {node: members for members in nx.strongly_connected_components(directed(sketch)) for node in members}
    edges = {(a, "<->", b) for members in group.values() for a, b in combinations(sorted(members), 2)}
    for a, arrow, b in sketch.edges:
        if group[a] != group[b]:
            edges |= {(one, arrow, other) for one in (group[a] if arrow == "<->" else [a]) for other in group[b]}
    return by_networkx(Sketch(sketch.nodes, sorted(edges)), xs, ys, given)


def deterministic(sketch, functions, xs, ys, given):
    """d-separation given everything that Z determines."""
    graph, known = directed(sketch), set(given)
    for node in nx.topological_sort(graph):
        if node in functions and known.issuperset(graph.predecessors(node)):
            known.add(node)
    return by_paths(sketch, set(xs) - known, set(ys) - known, known)


def _cut_apart(graph, xs, ys, given):
    graph.remove_nodes_from(given)
    return not any(nx.has_path(graph, x, y) for x in xs for y in ys)


def _lines(sketch):
    graph = nx.Graph([(a, b) for a, arrow, b in sketch.edges if arrow == "--"])
    graph.add_nodes_from(sketch.nodes)
    return graph


def lwf(sketch, xs, ys, given):
    """Frydenberg's moral graph of the anterior set."""
    arrows, lines = directed(sketch), _lines(sketch)
    both = nx.compose(arrows, lines.to_directed())
    kept = closure(both, {*xs, *ys, *given})
    moral = both.subgraph(kept).to_undirected()
    for component in nx.connected_components(lines.subgraph(kept)):
        moral.add_edges_from(combinations({parent for node in component for parent in arrows.predecessors(node)}, 2))
    return _cut_apart(moral, xs, ys, given)


def amp(sketch, xs, ys, given):
    """Andersson, Madigan and Perlman's augmented graph of the extended subgraph."""
    arrows, lines = directed(sketch), _lines(sketch)
    ancestral = closure(arrows, {*xs, *ys, *given})
    coherent = set().union(*(nx.node_connected_component(lines, node) for node in ancestral))
    arrows, lines = arrows.subgraph(ancestral), lines.subgraph(coherent)
    augmented = nx.compose(arrows.to_undirected(), lines)
    for node in ancestral:
        parents = list(arrows.predecessors(node))
        augmented.add_edges_from(combinations(parents, 2))
        for neighbour in lines[node]:
            augmented.add_edges_from(
                product(parents, [neighbour, *(arrows.predecessors(neighbour) if neighbour in arrows else ())])
            )
    return _cut_apart(augmented, xs, ys, given)


def delta(sketch, xs, ys, given):
    """Didelez's moral graph, without the edges that start in the target."""
    graph = directed(sketch)
    graph.remove_edges_from([(a, b) for a, b in graph.edges if a in ys])
    return _cut_apart(nx.moral_graph(graph.subgraph(closure(graph, {*xs, *ys, *given}))), xs, ys, given)


def mu(sketch, xs, ys, given):
    """Mogensen and Hansen's history version: m-separation from a copy of each target that has only its arrowheads."""
    copies = [(a, arrow, ("next", b)) for a, arrow, b in sketch.edges if b in ys]
    copies += [(b, arrow, ("next", a)) for a, arrow, b in sketch.edges if a in ys and arrow == "<->"]
    graph = nx.DiGraph()
    graph.add_nodes_from([*sketch.nodes, *(("next", y) for y in ys)])
    for a, arrow, b in [*sketch.edges, *copies]:
        graph.add_edges_from([(a, b)] if arrow == "->" else [(("hidden", a, b), a), (("hidden", a, b), b)])
    sources, targets = set(xs) - set(given), {("next", y) for y in ys}
    moral = nx.moral_graph(graph.subgraph(closure(graph, {*sources, *targets, *given})))
    return _cut_apart(moral, sources, targets, given)


def unshielded_colliders(graph):
    return {
        (frozenset((a, b)), child)
        for child in graph
        for a, b in combinations(graph.predecessors(child), 2)
        if not graph.has_edge(a, b) and not graph.has_edge(b, a)
    }


def equivalent_dags(sketch):
    """Tries every way of directing the skeleton."""
    colliders = unshielded_colliders(directed(sketch))
    for edges in product(*([(a, "->", b), (b, "->", a)] for a, _, b in sketch.edges)):
        graph = directed(member := Sketch(sketch.nodes, list(edges)))
        if nx.is_directed_acyclic_graph(graph) and unshielded_colliders(graph) == colliders:
            yield member


def members(pdag):
    """The DAGs that keep a partly directed graph's arrows, and have no other unshielded colliders."""
    skeleton = nx.Graph([(a, b) for a, _, b in pdag.edges])

    def colliders(sketch):
        return {(pair, child) for pair, child in unshielded_colliders(directed(sketch)) if not skeleton.has_edge(*pair)}

    ways = ([(a, "->", b), (b, "->", a)] if arrow == "--" else [(a, arrow, b)] for a, arrow, b in pdag.edges)
    candidates = (pdag._replace(edges=list(edges)) for edges in product(*ways))
    return [
        dag for dag in candidates if nx.is_directed_acyclic_graph(directed(dag)) and colliders(dag) == colliders(pdag)
    ]


def cpdag(sketch):
    compelled = set(sketch.edges).intersection(*(member.edges for member in equivalent_dags(sketch)))
    return Sketch(sketch.nodes, [(a, "->" if (a, "->", b) in compelled else "--", b) for a, _, b in sketch.edges])


def mag(sketch):
    """The ancestral graph over the observed nodes."""
    graph, edges = directed(sketch), []
    for a, b in combinations(sketch.observed, 2):
        if not by_networkx(
            sketch, [a], [b], closure(graph, {a, b, *sketch.selected}).intersection(sketch.observed) - {a, b}
        ):
            tails = (a in closure(graph, {b, *sketch.selected}), b in closure(graph, {a, *sketch.selected}))
            edges.append(
                {(True, True): (a, "--", b), (True, False): (a, "->", b), (False, True): (b, "->", a)}.get(
                    tails, (a, "<->", b)
                )
            )
    return Sketch(sketch.observed, edges)


def pag(ancestral):
    """Tries every way of marking the skeleton of an ancestral graph without undirected edges."""

    def model(graph):
        return independencies(graph, lambda x, y, z: by_paths(graph, x, y, z))

    def is_ancestral(graph):
        arrows = directed(graph)
        spouses = [(a, b) for a, arrow, b in graph.edges if arrow == "<->"]
        return nx.is_directed_acyclic_graph(arrows) and not any(
            nx.has_path(arrows, a, b) or nx.has_path(arrows, b, a) for a, b in spouses
        )

    wanted = model(ancestral)
    options = ([(a, "->", b), (b, "->", a), (a, "<->", b)] for a, _, b in ancestral.edges)
    members = [
        graph
        for edges in product(*options)
        if is_ancestral(graph := Sketch(ancestral.nodes, list(edges))) and model(graph) == wanted
    ]
    edges = []
    for index, (a, _, b) in enumerate(ancestral.edges):
        near, far = ({graph.edges[index][:2] != (end, "->") for graph in members} for end in (a, b))
        left, right = (
            "@" if len(heads) == 2 else head if True in heads else "" for heads, head in ((near, "<"), (far, ">"))
        )
        edges.append((a, {"@-": "@--", "-@": "--@"}.get(f"{left}-{right}", f"{left}-{right}"), b))
    return Sketch(ancestral.nodes, edges)


def is_adjustment(sketch, xs, ys, given):
    """The adjustment criterion of Shpitser, VanderWeele and Robins over paths, and Correa's for selection."""
    graph = directed(sketch)
    graph.remove_edges_from([(a, b) for a, b in graph.edges if b in xs])
    every = [path for y in ys for path in paths(sketch, xs, [y])]
    causal = [nodes for nodes, arrows in every if set(arrows) == {"->"}]
    first_edges = {(nodes[0], "->", nodes[1]) for nodes in causal}
    back_door = Sketch(sketch.nodes, [edge for edge in sketch.edges if edge not in first_edges])
    return (
        closure(graph.reverse(), {node for nodes in causal for node in nodes[1:]}).isdisjoint(
            [*given, *sketch.selected]
        )
        and all(blockers(sketch, path, given) for path in every if set(path[1]) != {"->"})
        and by_paths(back_door, sketch.selected, ys, ())
    )
