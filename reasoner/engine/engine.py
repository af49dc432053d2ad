"""One graph under one criterion: single questions, and the choice between the solver and the compiled loop."""

import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

from reasoner.criteria.rules import Part, Rules
from reasoner.criteria.syntax import Signature
from reasoner.engine import policy
from reasoner.engine.asp.facts import question_facts
from reasoner.engine.asp.grounding import Relations, derive, showing
from reasoner.engine.asp.solver import Solver, ground_open_question
from reasoner.engine.policy import SHARED_LOOP_POLICY, LoopPolicy
from reasoner.engine.promises import Promises, check_class, no_answer_set
from reasoner.errors import LimitError, ReasonerError, Stopped
from reasoner.graph.graph import Graph, Nodes, Query

if TYPE_CHECKING:
    from reasoner.engine.circuit.compiler import Circuit
    from reasoner.engine.circuit.loop import Loop

T = TypeVar("T")


class Engine:
    def __init__(
        self, graph: Graph, rules: Rules, solver_only: bool = False, loop_policy: LoopPolicy = SHARED_LOOP_POLICY
    ) -> None:
        self.graph, self.rules, self.solver_only, self.loop_policy = graph, rules, solver_only, loop_policy
        self.loop: Loop | None = None
        self.lock = threading.RLock()
        self._solver: Solver | None = None
        self._promises: Promises | None = None
        self._circuit: Circuit | None = None
        self._compiled = False
        self._kept: dict[object, object] = {}
        self._reads_targets = rules.reads("target")
        self._grounds_each_question = rules.stratified and policy.elements(graph) > policy.GROUND_EACH_QUESTION_ELEMENTS
        self._loop_unavailable = False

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
            self._promises = check_class(self.graph, self.rules, "soft" if soft else None)
        return self._promises

    def require_dag(self, what: str) -> None:
        """For what is defined by d-separation in DAGs, and so has no meaning under other rules or graphs."""
        if not self.check().agrees_with_d_on_dags:
            mend = "Use --rules d. A rule file that agrees with d on DAGs can promise agrees_with_d_on_dags."
            raise ReasonerError(f"{what} has no meaning under the rules '{self.rules.name}'", mend)
        self.graph.require_dag(what)

    def require_plain_dag(self, what: str, mend: str) -> None:
        if not self.graph.is_plain_dag:
            self.check()
            raise ReasonerError(f"{what} is for DAGs without latent or selected nodes", mend)

    @property
    def _may_compile(self) -> bool:
        return not self.rules.has_externals

    @property
    def circuit(self) -> "Circuit | None":
        """None if the ground program is not stratified."""
        with self.lock:
            if not self._compiled and self._may_compile:
                from reasoner.engine.circuit.compiler import compile_circuit

                self.check()
                grounding = (
                    self._solver.grounding if self._solver else ground_open_question(self.graph, self.rules, False)
                )
                self._circuit = compile_circuit(grounding, len(self.graph.labels))
                self._compiled = True
            return self._circuit

    @property
    def determinate(self) -> bool:
        """Whether every question is known to have exactly one answer set."""
        return self.rules.stratified or self.circuit is not None

    def expect(self, questions: int) -> "Loop | None":
        """The compiled loop, if it is worth having for this many more questions."""
        if self.loop is not None or self.solver_only or self._loop_unavailable:
            return self.loop
        if self.loop_policy.wants_loop(self.graph, questions):
            with self.lock:
                if self.loop is None and (circuit := self._circuit_for_loop()):
                    from reasoner.engine.circuit.loop import Loop

                    self.loop, self._solver = Loop(self.graph, circuit), None
                    self.loop_policy.is_loaded = True
        return self.loop

    def _circuit_for_loop(self) -> "Circuit | None":
        import numba

        if numba.config.DISABLE_JIT:  # The loop works on raw memory, and cannot run uncompiled.
            self._loop_unavailable = True
            return None
        try:
            return self.circuit
        except LimitError as error:
            if isinstance(error, Stopped) or not self._grounds_each_question:
                raise
            self._loop_unavailable = True  # One question at a time may still fit, and users need never know.
            return None

    @contextmanager
    def _evaluator(self, query: Query) -> Iterator["Loop | Solver"]:
        self.check(query.soft)
        if loop := self.expect(1):
            yield loop
            return
        with self.lock:
            started = time.perf_counter()
            if self._grounds_each_question:
                yield Solver(self.graph, self.rules, query)
            else:
                self._solver = self._solver or Solver(self.graph, self.rules)
                yield self._solver
            if not self.solver_only:
                self.loop_policy.solver_seconds += time.perf_counter() - started

    def separated(self, query: Query) -> bool:
        if self.loop is not None and not query.soft:
            return self.loop.separated(query)
        with self._evaluator(query) as evaluator:
            return evaluator.separated(query)

    def reached(self, query: Query) -> list[int]:
        """Every node for which the rules derive `connected`."""
        if self.loop is not None and not query.soft:
            return self.loop.connected(query)
        with self._evaluator(query) as evaluator:
            return evaluator.connected(query)

    def connected(self, query: Query, others: Sequence[int] | None = None) -> list[int]:
        """The nodes that are connected when each in turn stands in for the query's empty side.

        They are among `others`; by default, among the observed nodes that the query does not name.
        """
        if not query.sources and self.check().symmetric:
            query = query._replace(sources=query.targets, targets=())
        sources, targets, given, soft = query
        if sources and not self._reads_targets:
            if others is not None:
                return sorted(set(self.reached(query)).intersection(others))
            return sorted(set(self.reached(query)).difference(sources, given, self.graph.hidden))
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

    def derive(
        self, query: Query, *wanted: Signature, task: Part | None = None, reading: Sequence[Signature] = ()
    ) -> Relations:
        """The atoms of the criterion's own predicates that hold in some answer set for one question.

        A `task` adds the atoms that it shows, and `reading` names the criterion's predicates that it needs.
        """
        self.check(query.soft)
        parts = [self.rules.program(*wanted, *reading), *([task] if task else [])]
        found = derive(self.graph, parts, question_facts(self.graph, query) + showing(*wanted), self.rules.stratified)
        if found is None:
            raise no_answer_set(self.rules)
        return Relations(list, {re.sub("^(-?)c_", r"\1", name): rows for name, rows in found.items()})

    def run(self, program: Part, facts: str = "", options: Sequence[str] = ()) -> Relations:
        """The shown atoms of the first answer set of a task that reads the graph alone."""
        return derive(self.graph, [program], facts, options=options) or Relations(list)
