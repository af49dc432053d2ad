"""One graph under one criterion: single questions and tasks, and the choice of an evaluator for them."""

import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar, cast

from reasoner.criteria.rules import CONNECTED, Part, Rules
from reasoner.criteria.syntax import QUESTION_PARTS, Signature
from reasoner.engine import policy
from reasoner.engine.asp.facts import node_facts, node_term, question_facts, read_atom
from reasoner.engine.asp.grounding import Grounding, Relations, derive, relations, showing
from reasoner.engine.asp.solver import Solver, ground_open_question
from reasoner.engine.atoms import Atoms, SolvedAtoms
from reasoner.engine.local.atoms import LocalAtoms
from reasoner.engine.local.layout import Layout
from reasoner.engine.local.locality import LocalProgram, NotLocal, local_program
from reasoner.engine.loop import Loop
from reasoner.engine.policy import SHARED_LOOP_POLICY, LoopPolicy
from reasoner.engine.promises import Promises, check_class, no_answer_set, promises_of
from reasoner.errors import LimitError, ReasonerError, Stopped
from reasoner.graph.graph import Graph, Nodes, Query
from reasoner.system.garbage_collection import collection_paused

if TYPE_CHECKING:
    from reasoner.engine.circuit.compiler import Circuit

T = TypeVar("T")
_QUESTION = tuple(f"c_{part}" for part in QUESTION_PARTS)


@lru_cache(maxsize=64)
def _local_criterion(rules: Rules) -> LocalProgram | None:
    if not rules.stratified:
        return None
    return local_program(rules.slice(CONNECTED).text + showing(CONNECTED), _QUESTION, rules.is_shipped)


class Engine:
    _solver: Solver | None = None
    _promises: Promises | None = None
    _circuit: "Circuit | None" = None
    _compiled = False
    _circuit_is_too_large = False

    def __init__(
        self, graph: Graph, rules: Rules, solver_only: bool = False, loop_policy: LoopPolicy = SHARED_LOOP_POLICY
    ) -> None:
        self.graph, self.rules, self.solver_only, self.loop_policy = graph, rules, solver_only, loop_policy
        # A compiled loop, once there is one.
        self.loop: Loop | None = None
        self.lock = threading.RLock()
        self._kept: dict[object, object] = {}
        # None for a program whose pattern cannot serve this graph.
        self._layouts: dict[LocalProgram, Layout | None] = {}

    def __reduce__(self) -> tuple[Callable[..., "Engine"], tuple[Any, ...]]:
        return Engine, (self.graph, self.rules, self.solver_only)

    def asks_like(self, other: "Engine") -> bool:
        return (self.rules, self.solver_only) == (other.rules, other.solver_only) and self.graph.is_like(other.graph)

    def on_part(self, graph: Graph) -> "Engine":
        """The same rules on this graph less some edges, which need not be in their class by itself."""
        engine = Engine(graph, self.rules, self.solver_only, self.loop_policy)
        engine._promises = self.check()
        return engine

    def check(self, soft: Nodes = ()) -> Promises:
        """The rules' promises, once they are known to accept the graph, and soft evidence if there is any."""
        if self._promises is None or (soft and "soft" not in self._promises.accepts):
            if self.loop_policy.is_loaded and not self._layouts:
                self._criterion_layout(0)  # It finds cycles many times faster than Python would.
            self._promises = check_class(self.graph, self.rules, "soft" if soft else None)
        return self._promises

    @property
    def is_valid(self) -> bool:
        """Whether the rules accept the graph."""
        try:
            self.check()
        except LimitError:
            raise
        except ReasonerError:
            return False
        return True

    @property
    def is_d_separation(self) -> bool:
        """Whether the graph is acyclic, and the rules promise to answer on it as d does. Its theorems then apply."""
        graph, promises = self.graph, self.check()
        if graph.cycle or not graph.arrows_used <= {"->", "<->"}:
            return False
        return promises.agrees_with_d_on_dags if graph.is_dag else promises.agrees_with_d_on_bidirected

    def require_dag(self, what: str) -> None:
        """For what is defined by d-separation in DAGs, and so has no meaning under other rules or graphs."""
        if not self.check().agrees_with_d_on_dags:
            mend = "Use --rules d. A rule file that agrees with d on DAGs can promise agrees_with_d_on_dags."
            raise ReasonerError(f"{what} has no meaning under the rules '{self.rules.name}'", mend)
        self.graph.require_dag(what)

    def require_plain_dag(self, what: str, mend: str) -> None:
        self.check()
        if not self.graph.is_plain_dag:
            raise ReasonerError(f"{what} is for DAGs without latent or selected nodes", mend)

    @property
    def _may_compile(self) -> bool:
        return not self.rules.has_externals

    @property
    def circuit(self) -> "Circuit | None":
        """None if the ground program is not stratified."""
        with self.lock:
            if not self._compiled and self._may_compile:
                self._circuit, self._compiled = self._compile(), True
            return self._circuit

    @collection_paused()
    def _compile(self) -> "Circuit | None":
        from reasoner.engine.circuit.compiler import compile_grounding, compile_stratified
        from reasoner.engine.local.stamping import stamped

        layout = self._criterion_layout(1)
        self.check()
        if layout:
            return compile_stratified(*stamped(layout))
        grounding = self._solver.grounding if self._solver else ground_open_question(self.graph, self.rules, False)
        return compile_grounding(grounding, len(self.graph.labels))

    @property
    def determinate(self) -> bool:
        """Whether every question is known to have exactly one answer set."""
        return self.rules.stratified or self.circuit is not None

    @property
    def _grounds_each_question(self) -> bool:
        return self.rules.stratified and policy.elements(self.graph) > policy.GROUND_EACH_QUESTION_ELEMENTS

    def expect(self, questions: int) -> Loop | None:
        """The loop that suits this many more questions; None if the solver is to answer them."""
        if self.loop is not None or self.solver_only:
            return self.loop
        layout = self._criterion_layout(questions)
        if not layout:
            return self._circuit_loop(questions)
        self.check()
        if layout.is_compiled:
            self.loop = layout
        return layout

    @property
    def local_criterion(self) -> LocalProgram | None:
        """None unless the rules are local, and may be run without the solver."""
        return None if self.solver_only else _local_criterion(self.rules)

    def _criterion_layout(self, questions: int) -> Layout | None:
        program = self.local_criterion
        return program and self._layout(program, questions, self.graph.selected)

    def _layout(self, program: LocalProgram, questions: int, given: Nodes = ()) -> Layout | None:
        layout = self._layouts.get(program)
        if layout is None and program in self._layouts:
            return None
        passes = questions if layout else questions + policy.LAYOUT_PASSES
        wants_compiled = self.loop_policy.wants_compiled(self.graph, passes, policy.PYTHON_SECONDS_PER_ELEMENT)
        if layout is None or layout.is_compiled != wants_compiled:
            try:
                layout = Layout(self.graph, program, self.loop_policy, given)
            except NotLocal:
                layout = None
            self._layouts[program] = layout
        return layout

    def _circuit_loop(self, questions: int) -> Loop | None:
        if self._circuit_is_too_large or not self.loop_policy.wants_compiled(
            self.graph, questions - 1, policy.SOLVER_SECONDS_PER_ELEMENT
        ):
            return None
        with self.lock:
            try:
                circuit = self.circuit
            except LimitError as error:
                if isinstance(error, Stopped) or not self._grounds_each_question:
                    raise
                self._circuit_is_too_large = True  # One question at a time may still fit, and users need never know.
                return None
            if circuit and self.loop is None:
                from reasoner.engine.circuit.layout import circuit_loop

                self.loop, self._solver = circuit_loop(self.graph, circuit), None
        return self.loop

    @contextmanager
    def _solving(self, query: Query) -> Iterator[Solver]:
        with self.lock:
            started = time.perf_counter()
            if self._grounds_each_question:
                yield Solver(self.graph, self.rules, query)
            else:
                self._solver = self._solver or Solver(self.graph, self.rules)
                yield self._solver
            if not self.solver_only:
                self.loop_policy.spend(time.perf_counter() - started)

    def checked(self, query: Query) -> Query:
        """For a question about separation, whose sets may overlap if the rules accept that."""
        graph = self.graph
        if not (query.overlaps(graph.selected) and "overlap" in promises_of(self.rules, graph).accepts):
            return graph.checked(query)
        # Soft evidence must still be on other nodes.
        others = {*query.sources, *query.targets, *query.given}.difference(graph.selected)
        soft = graph.checked(Query((), (), tuple(others), query.soft)).soft
        given = tuple(node for node in query.given if node not in graph.selected)
        sources, targets, given = (tuple(dict.fromkeys(part)) for part in (query.sources, query.targets, given))
        return Query(sources, targets, given, soft)

    def _loop_for(self, query: Query) -> Loop | None:
        """The loops count on disjoint sets, so the solver answers a question whose sets overlap."""
        loop = self.expect(1)
        may_overlap = "overlap" in self.check(query.soft).accepts
        return None if may_overlap and query.overlaps(self.graph.selected) else loop

    def separated(self, query: Query) -> bool:
        loop = self._loop_for(query)
        if loop:
            return loop.separated(query)
        with self._solving(query) as solver:
            return solver.separated(query)

    def reached(self, query: Query) -> list[int]:
        """Every node for which the rules derive `connected`, in order."""
        loop = self._loop_for(query)
        if loop:
            return loop.connected(query)
        with self._solving(query) as solver:
            return sorted(solver.connected(query))

    def connected(self, query: Query, others: Sequence[int] | None = None) -> list[int]:
        """The nodes that are connected when each in turn stands in for the query's empty side.

        They are among `others`; by default, among the observed nodes that the query does not name.
        """
        if not query.sources and self.check().symmetric:
            query = query._replace(sources=query.targets, targets=())
        sources, targets, given, soft = query
        if sources and not self.rules.reads("target"):
            if others is not None:
                return sorted(set(self.reached(query)).intersection(others))
            left_out = self.graph.hidden.union(sources, given)
            return list(filterfalse(left_out.__contains__, self.reached(query)))
        others = self.graph.observed_outside(query) if others is None else others
        self.check(soft)
        self.expect(len(others))
        connected = []
        for node in others:
            other_soft = tuple(other for other in soft if other != node)
            if not self.separated(Query(sources or (node,), targets or (node,), given, other_soft)):
                connected.append(node)
        return connected

    def kept(self, make: Callable[["Engine"], T]) -> T:
        """What `make` builds from this engine, built once."""
        with self.lock:
            if make not in self._kept:
                self._kept[make] = make(self)
            return cast(T, self._kept[make])

    def derive(self, query: Query, *wanted: Signature) -> Relations:
        """The atoms of the criterion's own predicates that hold in some answer set for one question."""
        self.check(query.soft)
        facts = question_facts(self.graph, query) + showing(*wanted)
        found = derive(self.graph, [self.rules.program(*wanted)], facts, self.rules.stratified)
        if found is None:
            raise no_answer_set(self.rules)
        return Relations(list, {re.sub("^(-?)c_", r"\1", name): rows for name, rows in found.items()})

    def atoms_for(self, query: Query, task: Part, reading: Sequence[Signature] = ()) -> Atoms:
        """What a stratified task shows for one question. `reading` names the criterion's predicates that it needs."""
        parts = (query.sources, query.targets, query.given + self.graph.selected, query.soft)
        atoms = self.atoms([self.rules.slice(*reading), task], dict(zip(_QUESTION, parts, strict=True)))
        self.check(query.soft)
        return atoms

    def atoms(self, parts: Sequence[Part], inputs: Mapping[str, Nodes]) -> Atoms:
        """What a stratified program shows, with a fact for each node of each input."""
        text, is_shipped = "\n".join([part.text for part in parts]), self.rules.is_shipped
        program = None if self.solver_only else local_program(text, tuple(inputs), is_shipped)
        if program and (layout := self._layout(program, 1)):
            return LocalAtoms(layout, inputs.values())
        self.check()  # A graph outside the rules' class could make the grounding endless.
        return SolvedAtoms(derive(self.graph, parts, node_facts(node_term, **inputs)) or Relations(list))

    def run(self, program: Part, facts: str = "") -> Relations:
        """The shown atoms of the first answer set of any task that reads the graph alone."""
        return derive(self.graph, [program], facts) or Relations(list)

    def answer_sets(self, program: Part, facts: str, options: Sequence[str]) -> Iterator[Relations]:
        """The shown atoms of each answer set in turn, for a task that reads the graph alone."""
        grounding, read = Grounding(self.graph, [program], facts, ["--models=0", *options]), cache(read_atom)
        return (relations(list(map(read, model.symbols(shown=True)))) for model in grounding.models())
