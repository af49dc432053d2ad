"""Grounds a local program once, on a generic pair of nodes, and rewrites it as messages between neighbours.

The facts of the graph and the question are externals, so clingo keeps every rule that some graph could use. Atoms about
both nodes are then replaced by their definitions. That leaves rules within one node, and rules whose body has a part
about the neighbour. Such a part becomes a *message*: an atom of the node, true if some neighbour satisfies the part.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import clingo

from reasoner.criteria.rules import Part
from reasoner.criteria.syntax import GRAPH_INPUTS
from reasoner.engine import policy
from reasoner.engine.asp.facts import Compound, Term, graph_facts, node_term, read_atom
from reasoner.engine.asp.grounding import Grounding
from reasoner.engine.local.locality import LocalProgram, NotLocal
from reasoner.engine.local.pairs import Attribute, Kind
from reasoner.errors import ReasonerError, Stopped
from reasoner.graph.components import components
from reasoner.graph.graph import Attributes, Graph

SENDER, RECEIVER = 0, 1
_GENERIC_PAIR = Graph(("a", "b"), {})

# Atoms are positive numbers, and `not` is a minus. A condition holds if all the literals of one of its bodies do.
Body = frozenset[int]
Condition = frozenset[Body]
_ALWAYS: Condition = frozenset([frozenset()])
_NEVER: Condition = frozenset()


class PairAtom(NamedTuple):
    """A shown atom that starts with the sender and names the receiver, with one body that makes it true."""

    atom: Compound
    at_sender: Body
    at_receiver: Body


class Pattern(NamedTuple):
    """Every number here is an atom of one generic node.

    An *arc* is a pair taken in one direction. Kind k of pair has the kinds of arc 2k and, backwards, 2k + 1.
    """

    # These three settle every other atom of a node. An attribute that no rule reads is left out.
    inputs: Sequence[int]
    attributes: Mapping[Attribute, int]
    messages: Sequence[int]
    # The other atoms, in groups that depend on each other, each after the groups that it reads.
    definitions: Sequence[Mapping[int, Condition]]
    # For each kind of arc, the condition under which a node sends each message along it.
    sends: Sequence[Mapping[int, Condition]]
    # For each kind of arc, whether it follows an arrow.
    arrows: Sequence[bool]
    # The criterion's `connected`: an atom, or its value if the grounder decided it.
    connected: int | bool
    # The shown atoms: about no node; about one; and, for each kind of arc, about two.
    facts: Sequence[Compound]
    node_atoms: Sequence[tuple[Compound, Body]]
    pair_atoms: Sequence[Sequence[PairAtom]]


def ground_pattern(program: LocalProgram, kinds: Sequence[Kind], attributes: Sequence[Attribute]) -> Pattern:
    """For any graph whose pairs are of these kinds, and whose nodes have no other attributes than these."""
    arcs = [_edge_facts(kind, first) for kind in kinds for first in (SENDER, RECEIVER)]
    input_facts, attribute_facts = _node_facts(program.inputs, attributes, RECEIVER)
    externals = [*input_facts, *attribute_facts]
    externals += [fact for facts in (*_node_facts(program.inputs, attributes, SENDER), *arcs) for fact in facts]
    pair = _GroundPair(program.text, externals)

    definitions = pair.definitions(true_edges=())
    rules = {atom: set(definitions[atom]) for atom in pair.order if pair.nodes_of.get(atom) == {RECEIVER}}
    # A message for each head, and each part of a body that is about the receiver.
    messages: dict[tuple[int, Body], int] = {}
    sends, pair_atoms = [], []
    for facts in arcs:
        with_edges = pair.definitions(true_edges=set(map(pair.literal, facts)))
        sent = defaultdict(set)
        for head in rules:
            for body in sorted(with_edges[head] - definitions[head], key=sorted):
                at_sender, at_receiver = pair.split(body)
                message = messages.setdefault((head, at_receiver), pair.atom_count + len(messages))
                rules[head].add(at_receiver | {message})
                sent[message].add(at_sender)
        sends.append({message: frozenset(bodies) for message, bodies in sent.items()})
        pair_atoms.append(list(pair.shown_about_both(program, with_edges)))

    read = {abs(literal) for bodies in pair.bodies.values() for body in bodies for literal in body}
    literals = dict(zip(attributes, map(pair.literal, attribute_facts), strict=True))
    groups = ({atom: frozenset(rules[atom]) for atom in group if atom in rules} for group in pair.groups)
    shown = [(atom, body) for atom, body in pair.possible.items() if _is_shown(atom, program)]
    return Pattern(
        inputs=list(map(pair.literal, input_facts)),
        attributes={attribute: literal for attribute, literal in literals.items() if literal in read},
        messages=list(messages.values()),
        definitions=[group for group in groups if group],
        sends=sends,
        arrows=[f"edge({node_term(SENDER)},{node_term(RECEIVER)})" in facts for facts in arcs],
        connected=pair.grounding.literal("c_connected", RECEIVER),
        facts=[atom for atom, body in shown if not _nodes(atom) and not body],
        node_atoms=[(atom, body) for atom, body in shown if _nodes(atom) == {RECEIVER}],
        pair_atoms=pair_atoms,
    )


def _described(attributes: Iterable[Attribute]) -> Attributes:
    return {attribute[0]: attribute[1] if len(attribute) == 2 else None for attribute in attributes}


def _facts_beyond_nodes(graph: Graph, first: int) -> list[str]:
    """Without their full stops, and with the graph's node 0 as `first`."""
    facts = graph_facts(graph, GRAPH_INPUTS, lambda node: node_term(node ^ first))
    return [fact.removesuffix(".") for fact in facts if not fact.startswith("node(")]


def _edge_facts(kind: Kind, first: int) -> list[str]:
    edges = dict.fromkeys(edge for edge, _ in kind)
    return _facts_beyond_nodes(Graph(_GENERIC_PAIR.labels, edges, {e: _described(has) for e, has in kind}), first)


def _node_facts(inputs: Sequence[str], attributes: Sequence[Attribute], node: int) -> tuple[list[str], list[str]]:
    described = (Graph(_GENERIC_PAIR.labels, {}, {0: _described([attribute])}) for attribute in attributes)
    attribute_facts = [fact for graph in described for fact in _facts_beyond_nodes(graph, node)]
    return [f"{name}({node_term(node)})" for name in inputs], attribute_facts


def _nodes(term: Term) -> set[int]:
    if isinstance(term, Compound):
        return set().union(*map(_nodes, term.arguments))
    return {term} if isinstance(term, int) else set()


def _is_shown(atom: Compound, program: LocalProgram) -> bool:
    if (atom.name, len(atom.arguments)) not in program.shown:
        return False
    if _nodes(atom) and not isinstance(atom.arguments[0], int):
        raise NotLocal  # Shown atoms are looked up by the node that they start with.
    return True


class _GroundPair:
    """The ground rules of the generic pair."""

    def __init__(self, text: str, externals: Sequence[str]) -> None:
        declarations = "".join(f"#external {fact}." for fact in dict.fromkeys(externals))
        try:
            grounding = Grounding(
                _GENERIC_PAIR, [Part(text)], declarations, keep=True, solvable=False, limit=policy.PATTERN_RULES
            )
        except Stopped:
            raise
        except ReasonerError:
            raise NotLocal from None  # A real graph may not have this fault. If it has, it is reported there.
        self.grounding = grounding
        self.bodies: defaultdict[int, list[Sequence[int]]] = defaultdict(list)
        for head, body in grounding.program.rules:
            self.bodies[head].append(body)
        # Each atom that may hold, with a body that says when: empty for a fact, and otherwise its own number.
        self.possible: dict[Compound, Body] = {}
        self.named: dict[int, Compound] = {}
        for symbolic in grounding.control.symbolic_atoms:
            atom, literal = read_atom(symbolic.symbol), symbolic.literal
            if literal:
                self.named[literal] = atom
            if symbolic.is_fact or literal:
                self.possible[atom] = frozenset(() if symbolic.is_fact else [literal])
        self._numbers = {atom: literal for literal, atom in self.named.items()}
        # clingo's own auxiliary atoms have no name, and so no entry here.
        self.nodes_of = {literal: _nodes(atom) for literal, atom in self.named.items()}
        self.atom_count = max([grounding.program.atoms, *self.named]) + 1
        self.groups = self._strata()
        self.order = [atom for group in self.groups for atom in group if atom in self.bodies]

    def literal(self, fact: str) -> int:
        return self._numbers[read_atom(clingo.parse_term(fact))]

    def _strata(self) -> list[list[int]]:
        """A loop through `not` in any graph would show as one here, since the pair has every kind of edge both ways."""
        reads = [
            [abs(literal) for body in self.bodies.get(atom, ()) for literal in body] for atom in range(self.atom_count)
        ]
        groups = list(components(reads, sorted(self.bodies)))
        for group in map(set, groups):
            if any(-literal in group for atom in group for body in self.bodies.get(atom, ()) for literal in body):
                raise NotLocal
        return groups

    def _is_about_one_node(self, atom: int) -> bool:
        return len(self.nodes_of.get(atom, ())) == 1

    def definitions(self, true_edges: Collection[int]) -> defaultdict[int, Condition]:
        """Each atom's rules, in terms of atoms about one node, where just these facts about the pair hold."""
        found: defaultdict[int, Condition] = defaultdict(frozenset, dict.fromkeys(true_edges, _ALWAYS))

        def unfolded(literal: int) -> Condition:
            if self._is_about_one_node(abs(literal)):
                return frozenset([frozenset([literal])])
            return found[literal] if literal > 0 else _negation(found[-literal])

        for group in self.groups:
            is_changed = True
            while is_changed:
                is_changed = False
                for atom in group:
                    bodies = (_conjunction(map(unfolded, body)) for body in self.bodies.get(atom, ()))
                    condition = found[atom].union(*bodies)
                    is_changed |= len(group) > 1 and condition != found[atom] and not self._is_about_one_node(atom)
                    found[atom] = condition
        return found

    def split(self, body: Body) -> tuple[Body, Body]:
        """The literals about the sender, restated for the generic node, and those about the receiver."""
        at_receiver = frozenset(literal for literal in body if self.nodes_of[abs(literal)] == {RECEIVER})
        return frozenset(map(self._restated, body - at_receiver)), at_receiver

    def _restated(self, literal: int) -> int:
        name, arguments = self.named[abs(literal)]
        twin = Compound(name, tuple(RECEIVER if isinstance(term, int) else term for term in arguments))
        if twin not in self._numbers:
            raise NotLocal
        return self._numbers[twin] if literal > 0 else -self._numbers[twin]

    def shown_about_both(self, program: LocalProgram, definitions: Mapping[int, Condition]) -> Iterator[PairAtom]:
        for literal, atom in self.named.items():
            if len(self.nodes_of[literal]) == 2 and _is_shown(atom, program) and atom.arguments[0] == SENDER:
                yield from (PairAtom(atom, *self.split(body)) for body in definitions[literal])


def _conjunction(conditions: Iterable[Condition]) -> Condition:
    bodies = _ALWAYS
    for condition in conditions:
        if len(bodies) * len(condition) > policy.PATTERN_RULES:
            raise NotLocal
        bodies = frozenset(body | other for body in bodies for other in condition)
        if not bodies:
            return _NEVER
    return bodies


def _negation(condition: Condition) -> Condition:
    return _conjunction(frozenset(frozenset([-literal]) for literal in body) for body in condition)
