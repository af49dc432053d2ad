"""The members of `Model` that only look at the graph."""

from collections.abc import Hashable

from reasoner.engine.engine import Engine
from reasoner.graph.graph import Graph
from reasoner.graph.labels import one_node


class GraphMembers:
    _engine: Engine

    @property
    def _graph(self) -> Graph:
        return self._engine.graph

    @property
    def nodes(self) -> tuple[Hashable, ...]:
        """The labels of the nodes, in order of first appearance.

        >>> from reasoner import parse
        >>> parse("b <- a; c").nodes
        ('b', 'a', 'c')
        """
        return self._graph.labels

    @property
    def edges(self) -> tuple[tuple[Hashable, str, Hashable], ...]:
        """The edges as `(a, arrow, b)`, in order of first appearance, with `<-` turned round.

        >>> from reasoner import parse
        >>> parse("b <- a <-> c").edges
        (('a', '->', 'b'), ('a', '<->', 'c'))
        """
        return tuple(map(self._graph.label_edge, self._graph.edges))

    @property
    def latent(self) -> frozenset[Hashable]:
        """The nodes that are not measured. No listing or adjustment set holds them.

        >>> from reasoner import parse
        >>> parse("x <- u -> y; u [latent]").latent
        frozenset({'u'})
        """
        return self._graph.label_set(self._graph.latent)

    @property
    def selected(self) -> frozenset[Hashable]:
        """The nodes by which units came into the data. They are given in every question.

        >>> from reasoner import parse
        >>> parse("x -> s <- y; s [selected]").selected
        frozenset({'s'})
        """
        return self._graph.label_set(self._graph.selected)

    @property
    def rules(self) -> str:
        """The name of the criterion that says what separation means, or the path of its file.

        >>> from reasoner import parse
        >>> parse("a -> b").rules
        'd'
        """
        return self._engine.rules.name

    def attributes(self, node: Hashable) -> dict[str, str | None]:
        """A node's attributes. A flag such as `latent` has the value None.

        >>> from reasoner import parse
        >>> parse('x [exposure, label="Dose"]').attributes("x")
        {'exposure': None, 'label': 'Dose'}
        """
        return dict(self._graph.attributes.get(one_node(self._graph, node), {}))

    def parents(self, x: Hashable) -> set[Hashable]:
        """The direct causes of `x`. Only arrows `->` count, and `x` is never among them.

        >>> from reasoner import parse
        >>> sorted(parse("a -> b -> c <-> d").parents("c"))
        ['b']
        """
        return self._relatives("parents", x)

    def children(self, x: Hashable) -> set[Hashable]:
        """The direct effects of `x`. Only arrows `->` count, and `x` is never among them.

        >>> from reasoner import parse
        >>> sorted(parse("a -> b -> c <-> d").children("a"))
        ['b']
        """
        return self._relatives("children", x)

    def ancestors(self, x: Hashable) -> set[Hashable]:
        """The causes of `x`, direct or not. Only arrows `->` count, and `x` is never among them.

        >>> from reasoner import parse
        >>> sorted(parse("a -> b -> c <-> d").ancestors("c"))
        ['a', 'b']
        """
        return self._relatives("ancestors", x)

    def descendants(self, x: Hashable) -> set[Hashable]:
        """The effects of `x`, direct or not. Only arrows `->` count, and `x` is never among them.

        >>> from reasoner import parse
        >>> sorted(parse("a -> b -> c <-> d").descendants("a"))
        ['b', 'c']
        """
        return self._relatives("descendants", x)

    def _relatives(self, relation: str, x: Hashable) -> set[Hashable]:
        from reasoner.questions.relatives import relatives

        return set(self._graph.label_set(relatives(self._graph, relation, one_node(self._graph, x))))
