"""The members of `Model` that give another graph for the same independencies, as a model."""

from collections.abc import Iterator
from typing import Self

from reasoner.api.graph_members import GraphMembers
from reasoner.api.lazy_list import lazy_list
from reasoner.criteria.rules import Rules, load_rules
from reasoner.engine.engine import Engine
from reasoner.formats.loading import Origin
from reasoner.graph.graph import Graph
from reasoner.job import current_job


class ClassMembers(GraphMembers):
    _origin: Origin

    @classmethod
    def _of(cls, engine: Engine) -> Self:
        model = cls.__new__(cls)
        model._engine = engine
        return model

    def _with_graph(self, graph: Graph, rules: Rules) -> Self:
        model = self._of(Engine(graph, rules, self._engine.solver_only))
        model._origin = self._origin.of_derived_model()
        return model

    def cpdag(self) -> Self:
        """The Markov equivalence class: an edge keeps its arrow only if every DAG with these independencies has it.

        >>> from reasoner import parse
        >>> parse("a -> b -> c").cpdag().edges
        (('a', '--', 'b'), ('b', '--', 'c'))
        """
        from reasoner.questions.classes.cpdag import cpdag

        return self._with_graph(cpdag(self._engine), load_rules("cpdag"))

    def dags(self) -> Iterator[Self]:
        """The DAGs that imply the same independencies as this one, or that this class stands for; lazily.

        >>> from reasoner import parse
        >>> [dag.edges for dag in parse("a -> b").dags()]
        [(('a', '->', 'b'),), (('b', '->', 'a'),)]
        """
        from reasoner.formats.saving import on_one_line
        from reasoner.questions.classes.members import class_of, dags

        job, pattern, rules = current_job(), class_of(self._engine), load_rules("d")
        return lazy_list(
            lambda: (self._with_graph(graph, rules) for graph in job.lazily(dags(pattern))),
            lambda model: on_one_line(model._graph, rules),
        )

    def count_dags(self) -> int:
        """How many `dags` there are, exactly, without listing them (Wienöbst, Bannach and Liśkiewicz, 2021).

        >>> from reasoner import parse
        >>> parse("a -> b -> c <- a").count_dags()
        6
        """
        from reasoner.questions.classes.members import count_dags

        return count_dags(self._engine)

    def project(self) -> Self:
        """The latent projection: no latent nodes, and `<->` between two nodes that had a latent common cause.

        Selected nodes stay. Every independence among the other nodes, and every effect that can be identified, is kept.

        >>> from reasoner import parse
        >>> parse("x <- u -> y; x -> y; u [latent]").project().edges
        (('x', '->', 'y'), ('x', '<->', 'y'))
        """
        from reasoner.questions.classes.projection import projection

        return self._with_graph(projection(self._engine), load_rules("d"))

    def mag(self) -> Self:
        """The maximal ancestral graph: two observed nodes are joined if no observed set separates them.

        `a -> b` there says that `a` is an ancestor of `b` or of a selected node, and that `b` is no such ancestor.

        >>> from reasoner import parse
        >>> parse("a -> s <- b; s [selected]").mag().edges
        (('a', '--', 'b'),)
        """
        from reasoner.questions.classes.ancestral import mag

        return self._with_graph(mag(self._engine), load_rules("mag"))

    def pag(self) -> Self:
        """The partial ancestral graph: the MAG, with a circle for each mark that independencies alone leave open.

        It is the most that the FCI algorithm could find from data (Zhang, 2008).

        >>> from reasoner import parse
        >>> parse("a -> c <- b; c -> d").pag().edges
        (('a', '@->', 'c'), ('b', '@->', 'c'), ('c', '->', 'd'))
        """
        from reasoner.questions.classes.ancestral import pag

        return self._with_graph(pag(self._engine), load_rules("pag"))
