"""The members of `Model` about the effect of one side on the other. Without `x` and `y`, those are the marked ones."""

from collections.abc import Hashable

from reasoner.api.answer import Answer
from reasoner.api.notes import warn
from reasoner.api.question_members import Labels, QuestionMembers
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Query
from reasoner.graph.labels import NOTHING
from reasoner.job import checked_count
from reasoner.questions.base import with_default_ends


class EffectMembers(QuestionMembers):
    def _effect(self, member: str, x: Labels | None, y: Labels | None, given: Labels = NOTHING) -> Query:
        query = self._query(x, y, given, sides=0 if x is None and y is None else 2)
        return with_default_ends(self._graph, query, f"{member}(x, y)")

    def adjustment_sets(
        self,
        x: Labels | None = None,
        y: Labels | None = None,
        direct: bool = False,
        *,
        among_selected: bool = False,
        limit: int | None = None,
    ) -> list[frozenset[Hashable]]:
        """The minimal sets to control for, in order to estimate the effect of `x` on `y`; smallest first.

        The effect is the total one, unless `direct`. Where nodes are selected it is the whole population's, unless
        `among_selected`. Without `x` and `y`, they are the marked exposure and outcome. `[]` means that no set will do,
        and `[frozenset()]` that no adjustment is needed (Shpitser, VanderWeele and Robins, 2010). `limit` is as for
        `separators`.

        >>> from reasoner import parse
        >>> parse("exercise -> heart; exercise <- age -> heart").adjustment_sets("exercise", "heart")
        [frozenset({'age'})]
        """
        from reasoner.questions.adjustment.problem import Effect, problem_of

        problem = problem_of(self._engine, self._effect("adjustment_sets", x, y), Effect(direct, among_selected))
        sets = () if any(problem.obstacles) else problem.minimal_sets().first(checked_count("limit", limit))
        return [self._graph.label_set(problem.whole_set(added)) for added in sets]

    def adjustment_set(
        self, x: Labels | None = None, y: Labels | None = None, kind: str = "smallest"
    ) -> frozenset[Hashable] | None:
        """One set to control for, in order to estimate the total effect of `x` on `y`; None if there is none.

        `kind` is "smallest"; "canonical", for every ancestor of the two that may be adjusted for; or "optimal", for
        the set that gives the least variance (Henckel, Perković and Maathuis, 2022). Hidden causes may leave no single
        best. The answer is then None, with a note that names a good set.

        >>> from reasoner import parse
        >>> parse("x -> y; x <- a -> b -> y").adjustment_set("x", "y", "optimal")
        frozenset({'b'})
        """
        from reasoner.questions.adjustment import one_set
        from reasoner.questions.adjustment.problem import Effect, problem_of

        if kind == "smallest":
            return next(iter(self.adjustment_sets(x, y, limit=1)), None)
        if kind not in ("optimal", "canonical"):
            raise ReasonerError(f"unknown kind of set {kind!r}", "Use 'smallest', 'optimal' or 'canonical'.")
        problem = problem_of(self._engine, self._effect("adjustment_set", x, y), Effect())
        found = one_set.optimal(problem) if kind == "optimal" else one_set.canonical(problem)
        if not found.is_best:
            warn([" ".join(map(str.strip, found.lines()))])
        return found.chosen

    def instruments(
        self, x: Hashable | None = None, y: Hashable | None = None
    ) -> list[tuple[Hashable, frozenset[Hashable]]]:
        """Every instrument for the effect of `x` on `y`, each with a smallest set that must be given for it to be one.

        An instrument is tied to `x`, and to `y` only through the effect. It gives the effect even where `x` and `y`
        have a hidden common cause, if the model is linear (Henckel, Buttenschoen and Maathuis, 2023).

        >>> from reasoner import parse
        >>> parse("z -> x -> y; x <-> y; z <- w -> y").instruments("x", "y")
        [('z', frozenset({'w'}))]
        """
        from reasoner.questions.effects.instruments import instruments, list_instruments

        problem = list_instruments(self._engine, self._effect("instruments", x, y)).problem
        return [(self.nodes[node], self._graph.label_set(given)) for node, given in instruments(problem)]

    def frontdoor_sets(
        self, x: Labels | None = None, y: Labels | None = None, limit: int | None = None
    ) -> list[frozenset[Hashable]]:
        """The minimal sets of mediators that meet the front-door criterion (Pearl, 1995); smallest first.

        Such a set gives the effect even where `x` and `y` have a hidden common cause. `limit` is as for `separators`.

        >>> from reasoner import parse
        >>> parse("smoking -> tar -> cancer; smoking <-> cancer").frontdoor_sets("smoking", "cancer")
        [frozenset({'tar'})]
        """
        from dataclasses import replace

        from reasoner.questions.effects.frontdoor import list_front_doors

        found = list_front_doors(self._engine, self._effect("frontdoor_sets", x, y))
        return list(replace(found, limit=checked_count("limit", limit)).items())

    def identify(self, x: Labels | None = None, y: Labels | None = None, given: Labels = NOTHING) -> Answer:
        """Whether the data can give the effect of `x` on `y`, within levels of `given`, and by what formula.

        The answer has `identifiable`, and the `formula` as text and as `latex`. No effect that can be identified is
        missed (Shpitser and Pearl, 2006), except under selection: there `identifiable` is None if it is not known.

        >>> from reasoner import parse
        >>> parse("x -> m -> y; x <-> y").identify("x", "y").formula
        "Σ_m P(m | x) Σ_x' P(y | x', m) P(x')"
        """
        from reasoner.questions.effects.identify import identify

        return Answer(identify(self._engine, self._effect("identify", x, y, given)))
