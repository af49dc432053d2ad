"""Grounds program parts against a graph, within the limit, and solves them in a way that Ctrl-C can stop."""

import re
from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any

import clingo

from reasoner import limits
from reasoner.criteria.rules import Part, task
from reasoner.engine import policy
from reasoner.engine.asp.facts import NODE, Compound, Term, graph_facts, read_atom, spell_term
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.graph import Graph
from reasoner.job import current_job
from reasoner.system.garbage_collection import collection_paused

WeightRule = tuple[int, int, Sequence[tuple[int, int]]]
Relations = defaultdict[str, list[tuple[Any, ...]]]

# Each model then holds all that is true in some answer set found so far.
BRAVE = ("--enum-mode=brave", "--models=0")
HIGHEST_RANK = 2**15 - 1  # clingo keeps a heuristic's level in 16 bits.
_WAIT_SECONDS = 0.05
_RULES_BETWEEN_CHECKS = 1000


class GroundProgram:
    """Counts the rules as clingo grounds them and, if asked, keeps them: integers for atoms, negative for `not`."""

    def __init__(self, limit: int, keep: bool) -> None:
        self.limit = self.allowance = limit
        self._next_check = max(limit - _RULES_BETWEEN_CHECKS, 0)
        self.keep = keep
        self.rules: list[tuple[int, Sequence[int]]] = []
        self.weight_rules: list[WeightRule] = []
        self.definite = True

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.allowance -= 1 + len(body) // 8
        if self.allowance < self._next_check:
            self._check()
        if choice or len(head) != 1:
            self.definite = False
            self.rules += [(atom, body) for atom in head if self.keep]
        elif self.keep:
            self.rules.append((head[0], body))

    def weight_rule(self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]) -> None:
        self.allowance -= 1 + len(body) // 8
        if self.allowance < self._next_check:
            self._check()
        self.definite &= not choice and len(head) == 1
        self.weight_rules += [(atom, lower_bound, body) for atom in head if self.keep]

    @property
    def atoms(self) -> int:
        """The largest atom in a kept rule."""
        plain = chain.from_iterable(map(itemgetter(1), self.rules))
        weighted = (literal for _, _, body in self.weight_rules for literal, _ in body)
        heads = map(itemgetter(0), chain(self.rules, self.weight_rules))
        return max(map(abs, chain(plain, weighted, heads)), default=0)

    def _check(self) -> None:
        current_job().check()
        self._next_check = max(self.allowance - _RULES_BETWEEN_CHECKS, 0)
        if self.allowance >= 0:
            return
        raise LimitError(
            f"grounding passed the limit of {self.limit:,} rules for this graph",
            "Look for a rule that never stops, such as a counter without a bound, or one that ranges over "
            "all pairs or triples of nodes.",
        )


@lru_cache(maxsize=2**16)
def _atom(predicate: str, node: int | None) -> clingo.Symbol:
    return clingo.Function(predicate, [] if node is None else [clingo.Function(NODE, [clingo.Number(node)])])


class Grounding:
    """One `clingo.Control`. Only one thread at a time may use it."""

    def __init__(
        self,
        graph: Graph,
        parts: Sequence[Part],
        facts: str = "",
        options: Sequence[str] = (),
        keep: bool = False,
        solvable: bool = True,
        limit: int | None = None,
    ) -> None:
        undefined = self._undefined = list[str]()

        def log(code: clingo.MessageCode, message: str) -> None:
            if code == clingo.MessageCode.OperationUndefined:
                undefined.append(message)

        self.control = clingo.Control(["--warn=no-atom-undefined", "--warn=no-global-variable", *options], log)
        self.control.enable_cleanup = False
        size = policy.elements(graph)
        self.program = GroundProgram(limit or limits.GROUND_RULES + limits.GROUND_RULES_PER_NODE_OR_EDGE * size, keep)
        small = (
            0 < size <= policy.UNCOUNTED_ELEMENTS
            and sum(part.most_ground_rules(len(graph.labels)) for part in parts) < self.program.limit
        )
        if keep or not small:
            self.control.register_observer(self.program, replace=not solvable)  # type: ignore[arg-type]
        reads = frozenset().union(*(part.reads for part in parts))
        if ("link", 4) in reads:
            parts, reads = [*parts, task("links")], reads | {("marked", 4)}
        self._steps = 0
        self.extend(parts, "\n".join([facts, *graph_facts(graph, reads)]))
        self._atoms = self.control.symbolic_atoms
        sample = next(self._atoms.by_signature("c_connected", 1), None)
        if sample and not isinstance(term := read_atom(sample.symbol).arguments[0], int):
            raise ReasonerError(
                f"the rules derive connected({spell_term(term, graph.spelled.__getitem__)}), which is not a node",
                "Check the argument in each rule for connected/1.",
            )

    def extend(self, parts: Sequence[Part], facts: str = "") -> None:
        """Ground more rules. They may read the earlier ones' atoms, and must not define them."""
        name = f"step{self._steps}"
        self._steps += 1
        self.control.add(name, [], "\n".join([*(part.text for part in parts), facts]))
        try:
            with collection_paused():
                self.control.ground([(name, [])])
        except LimitError as wrapper:
            raise wrapper.args[0] from None  # clingo wraps a callback's exception in another of its type.
        if self._undefined:
            raise _undefined_operation(self._undefined[0], parts)

    def atom(self, predicate: str, node: int | None) -> clingo.SymbolicAtom | None:
        return self._atoms[_atom(predicate, node)]

    def literal(self, predicate: str, node: int | None = None) -> int | bool:
        """The atom's literal, or its value if the grounder decided it."""
        atom = self.atom(predicate, node)
        if atom is None:
            return False
        return atom.is_fact or atom.literal or False

    def literals(self, predicate: str, nodes: int) -> list[int | bool]:
        if next(self._atoms.by_signature(predicate, 1), None) is None:
            return [False] * nodes
        return [self.literal(predicate, node) for node in range(nodes)]

    def assuming(self, *atoms: tuple[str, int | None, bool]) -> list[int] | None:
        """Assumptions for (predicate, node, value) triples; None if the grounder has ruled one out."""
        assumptions = []
        for predicate, node, value in atoms:
            literal = self.literal(predicate, node)
            if not isinstance(literal, bool):
                assumptions.append(literal if value else -literal)
            elif literal != value:
                return None
        return assumptions

    def configure(self, **settings: str) -> None:
        for name, value in settings.items():
            setattr(self.control.configuration.solve, name, value)

    def solve(
        self,
        assumptions: Sequence[int] | None = (),
        on_model: Callable[[clingo.Model], bool | None] | None = None,
        quick: bool = False,
    ) -> bool:
        """Whether there is an answer set. `quick` is for a solve that only propagates, and saves a thread."""
        if assumptions is None:
            return False
        if quick:
            return bool(self.control.solve(assumptions, on_model).satisfiable)
        return bool(self.search(assumptions, on_model).satisfiable)

    def search(
        self, assumptions: Sequence[int], on_model: Callable[[clingo.Model], bool | None] | None = None
    ) -> clingo.SolveResult:
        """Under a `solve_limit`, the result may be neither satisfiable nor unsatisfiable."""
        with self.control.solve(assumptions, on_model, async_=True) as handle:
            while not handle.wait(_WAIT_SECONDS):
                current_job().check()
            result: clingo.SolveResult = handle.get()
            return result

    def models(self, assumptions: Sequence[int] = ()) -> Generator[clingo.Model, None, None]:
        """Each answer set as it is found, valid until the next is asked for."""
        with self.control.solve(assumptions, yield_=True, async_=True) as handle:
            while True:
                handle.resume()
                while not handle.wait(_WAIT_SECONDS):
                    current_job().check()
                if (model := handle.model()) is None:
                    return
                yield model


def _undefined_operation(message: str, parts: Sequence[Part]) -> ReasonerError:
    line = int(match[1]) - 1 if (match := re.search(r":(\d+):", message)) else -1
    places = [place for part in parts for place in part.places or [None] * (part.text.count("\n") + 1)]
    return ReasonerError(
        f"undefined operation: {message.strip().splitlines()[-1].strip()}",
        "clingo would drop this rule. Nodes are opaque, and arithmetic needs numbers.",
        places[line] if 0 <= line < len(places) else None,
    )


@collection_paused()
def derive(
    graph: Graph, parts: Sequence[Part], facts: str = "", determinate: bool = True, options: Sequence[str] = ()
) -> Relations | None:
    """The shown atoms that hold in some answer set, by predicate; None if there is no answer set."""
    grounding = Grounding(graph, parts, facts, options if determinate else BRAVE)
    latest: list[Sequence[clingo.Symbol]] = [()]
    if not grounding.solve((), lambda model: latest.__setitem__(0, model.symbols(shown=True)), quick=determinate):
        return None
    return relations(list(map(read_atom, latest[0])))


def relations(atoms: Sequence[Compound]) -> Relations:
    found: defaultdict[str, list[tuple[Term, ...]]] = defaultdict(list)
    for name, arguments in atoms:
        found[name].append(arguments)
    return found


def showing(*signatures: tuple[str, int], prefix: str = "c_") -> str:
    signed = ((("-" + prefix + name[1:]) if name[0] == "-" else prefix + name, arity) for name, arity in signatures)
    return "#show.\n" + "\n".join(f"#show {name}/{arity}." for name, arity in signed) + "\n"
