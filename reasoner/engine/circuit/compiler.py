"""A stratified ground program, rewritten as rules of the one form `head :- trigger, guard`.

The trigger is an atom and the guard is a literal. Every atom is false until a rule fires, so a question
touches only what it makes true. Atoms are settled level by level: first all that depends only on the
evidence, then on the targets, then on the sources. A negated guard always belongs to an earlier level, or
to the question. Nothing here knows what the atoms mean.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.engine import policy
from reasoner.engine.asp.grounding import Grounding, GroundProgram
from reasoner.graph.components import components

# Atom 0 is never true and atom 1 always is. A negative literal is a negated atom.
NEVER, TRUE, FALSE = 0, 1, -1

# The bodies of each atom's rules.
Bodies = list[list[Sequence[int]]]
# For each part of a question, and for `connected`: each node's atom, or its value where that is settled.
NamedAtoms = dict[str, list[int | bool]]

_FACT: Sequence[int] = []
_PHASE = 2**32
_FIRST_LEVEL = {"given": 0, "soft": 0, "target": _PHASE, "source": 2 * _PHASE}


@dataclass(frozen=True)
class Circuit:
    # For each atom, the rules that it triggers: head, guard, head, guard, ...
    watches: list[list[int]]
    levels: list[int]
    # The first level that depends on the sources or the targets.
    first_question_level: int
    # For each role, the atom of each node; NEVER where the rules do not read it.
    inputs: dict[str, list[int]]
    connected: list[int]
    # Whether each rule of the last level has at most one derived atom of that level in its body.
    linear: bool


class _Declined(Exception):
    """The program does not have exactly one answer set for each question, as far as can be seen here."""


def compile_grounding(grounding: Grounding, nodes: int) -> Circuit | None:
    if not grounding.program.definite:
        return None
    try:
        named = {name: grounding.literals(f"c_{name}", nodes) for name in (*QUESTION_PARTS, "connected")}
        atoms = max(grounding.program.atoms, *(max(literals, default=0) for literals in named.values()))
        return compile_stratified(_bodies(grounding.program, atoms), named)
    except _Declined:
        return None


def compile_stratified(bodies: Bodies, named: NamedAtoms) -> Circuit:
    return _Compiler(bodies).circuit(named)


def _bodies(program: GroundProgram, atoms: int) -> Bodies:
    """The bodies of each atom's rules. A weight rule becomes a counter."""
    bodies: Bodies = [[] for _ in range(atoms + 1)]
    for head, body in program.rules:
        bodies[head].append(body)
    for head, bound, weighted in program.weight_rules:
        if len(weighted) * bound > policy.LARGEST_WEIGHT_RULE or any(weight < 0 for _, weight in weighted):
            raise _Declined
        # For each total that the literals so far can reach, capped at the bound, a body that holds when they do.
        reached: dict[int, list[int]] = {0: []}
        for literal, weight in weighted:
            bodies_by_total: dict[int, list[Sequence[int]]] = {total: [body] for total, body in reached.items()}
            for total, earlier in reached.items():
                bodies_by_total.setdefault(min(total + weight, bound), []).append([*earlier, literal])
            reached = {total: [len(bodies) + offset] for offset, total in enumerate(bodies_by_total)}
            bodies += bodies_by_total.values()
        bodies[head] += [body for total, body in reached.items() if total >= bound]
    return bodies


class _Compiler:
    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.watches: list[list[int]] = [[], []]
        self.levels = [0, 0]
        # The circuit's literal for each of the program's atoms; 0 until it is compiled.
        self.literals = [0] * len(bodies)
        self.conjunctions: dict[tuple[int, ...], int] = {}
        self.relays: dict[tuple[int, int], int] = {}
        self.nonlinear_levels: set[int] = set()
        self.last_input = TRUE

    def circuit(self, named: NamedAtoms) -> Circuit:
        inputs = {role: self._inputs(named[role], role) for role in QUESTION_PARTS}
        self.last_input = len(self.levels) - 1
        literals, fact = self.literals, [_FACT]
        reads: list[Sequence[int]] = [()] * len(literals)
        derived = []
        for atom, bodies in enumerate(self.bodies):
            if bodies == fact or not bodies:
                literals[atom] = TRUE if bodies else literals[atom] or FALSE
            else:
                derived.append(atom)
        for atom in derived:
            reads[atom] = [read for body in self.bodies[atom] for read in map(abs, body) if not literals[read]]
        # An odd loop anywhere can leave a question without an answer set, so every atom is looked at.
        for members in components(reads, derived):
            atom = members[0]
            if len(members) > 1 or atom in reads[atom]:
                self._recursive(members)
            else:
                literals[atom] = self._any([self._translate(body) for body in self.bodies[atom]])
        connected = [self._output(literal) for literal in named["connected"]]
        ranks = {level: rank for rank, level in enumerate(sorted(set(self.levels)))}
        levels = [ranks[level] for level in self.levels]
        early = sum(level < _PHASE for level in ranks)
        return Circuit(self.watches, levels, early, inputs, connected, max(ranks) not in self.nonlinear_levels)

    def _inputs(self, literals: list[int | bool], role: str) -> list[int]:
        atoms = []
        for literal in literals:
            if isinstance(literal, bool):
                atoms.append(NEVER)
            else:
                self.literals[literal] = self._new(_FIRST_LEVEL[role])
                atoms.append(self.literals[literal])
        return atoms

    def _output(self, ground: int | bool) -> int:
        literal = (TRUE if ground else FALSE) if isinstance(ground, bool) else self.literals[ground]
        if literal >= FALSE:
            return max(literal, NEVER)
        return self._gate([(TRUE, literal)])

    def _new(self, level: int) -> int:
        self.watches.append([])
        self.levels.append(level)
        return len(self.levels) - 1

    def _translate(self, body: Sequence[int]) -> list[int]:
        literals = self.literals
        return [literals[literal] if literal > 0 else -literals[-literal] for literal in body]

    def _needs(self, literal: int) -> int:
        """The first level at which a rule may read the literal."""
        if literal > 0:
            return self.levels[literal]
        # An input is settled from the start. A derived atom is known to be false only once its level is done.
        is_derived = -literal > self.last_input
        return self.levels[-literal] + 1 if is_derived else self.levels[-literal]

    def _rule(self, head: int, trigger: int, guard: int, level: int) -> None:
        """Add `head :- trigger, guard`, to fire at `level`."""
        levels = self.levels
        guard_may_follow = guard > self.last_input and levels[guard] == level
        if guard_may_follow:
            self.watches[guard] += (head, trigger)
            if levels[trigger] < level or trigger <= self.last_input:
                return
            self.nonlinear_levels.add(level)
        elif levels[trigger] < level:
            trigger = self._relay(trigger, level)
        self.watches[trigger] += (head, guard)

    def _relay(self, atom: int, level: int) -> int:
        """A copy of the atom that triggers its rules at a later level."""
        if (atom, level) not in self.relays:
            self.relays[atom, level] = self._new(level)
            self.watches[atom] += (self.relays[atom, level], TRUE)
        return self.relays[atom, level]

    def _gate(self, rules: list[tuple[int, int]]) -> int:
        """A new atom that holds when any of these pairs of a trigger and a guard does."""
        fire_at = [max(self.levels[trigger], self._needs(guard)) for trigger, guard in rules]
        head = self._new(max(fire_at))
        for (trigger, guard), level in zip(rules, fire_at, strict=True):
            self._rule(head, trigger, guard, level)
        return head

    def _split(self, literals: list[int]) -> tuple[int, int]:
        """A body with a positive literal, as its latest atom and the rest."""
        if len(literals) == 1:
            return literals[0], TRUE
        *rest, trigger = sorted(literals, key=lambda literal: self.levels[literal] if literal > 0 else -1)
        return trigger, self._all(rest)

    def _all(self, literals: list[int]) -> int:
        """A literal for the conjunction. Equal conjunctions share one."""
        if len(literals) == 1:
            return literals[0]
        if FALSE in literals:
            return FALSE
        key = tuple(sorted(set(literals) - {TRUE}))
        if len(key) < 2:
            return key[0] if key else TRUE
        if key not in self.conjunctions:
            negated = [(-literal, TRUE) for literal in key if literal < 0]
            # De Morgan keeps every atom false by default.
            if not negated:
                result = TRUE
            elif len(negated) == 1:
                result = -negated[0][0]
            else:
                result = -self._gate(negated)
            for atom in sorted(key[len(negated) :], key=self.levels.__getitem__):
                result = atom if result == TRUE else self._gate([(atom, result)])
            self.conjunctions[key] = result
        return self.conjunctions[key]

    def _any(self, bodies: list[list[int]]) -> int:
        """A literal for the disjunction of these conjunctions."""
        if len(bodies) == 1:
            return self._all(bodies[0])
        live = [[literal for literal in body if literal != TRUE] for body in bodies if FALSE not in body]
        if not live or not all(live):
            return TRUE if live else FALSE
        if all(max(body) > 0 for body in live):  # Each has a positive literal to be its trigger.
            return self._gate([self._split(body) for body in live])
        return -self._all([-self._all(body) for body in live])

    def _recursive(self, members: list[int]) -> None:
        """Compile atoms that depend on each other. They share a level, after all that their rules read."""
        literals, rules, level = self.literals, [], 0
        for member in members:
            for body in self.bodies[member]:
                inner, settled = [], []
                for literal in body:
                    if known := literals[abs(literal)]:
                        settled.append(known if literal > 0 else -known)
                    elif literal > 0:
                        inner.append(literal)
                    else:
                        raise _Declined
                guard = self._all(settled) if settled else TRUE
                if self.levels[abs(guard)] >= level:
                    level = self._needs(guard)
                if guard != FALSE:
                    rules.append((member, inner, guard))
        for member in members:
            literals[member] = self._new(level)
        for member, inner, guard in rules:
            if not inner:
                trigger, guard = (guard, TRUE) if guard > 0 else (TRUE, guard)
                self._rule(literals[member], trigger, guard, max(self.levels[trigger], self._needs(guard)))
                continue
            for atom in inner[1:]:
                partial = self._new(level)
                self._rule(partial, literals[atom], guard, level)
                guard = partial
            self._rule(literals[member], literals[inner[0]], guard, level)
