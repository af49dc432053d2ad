"""The members of `Model` that give it in another form: a file, a picture, facts or a networkx graph."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reasoner.api.answer import Answer
from reasoner.api.class_members import ClassMembers
from reasoner.api.notes import warn
from reasoner.api.question import Question, as_question
from reasoner.engine.asp.facts import Compound, portable_facts, spell_term
from reasoner.errors import ReasonerError
from reasoner.formats.loading import Document, Origin
from reasoner.graph.graph import EVERYTHING

if TYPE_CHECKING:
    from reasoner.render.picture import Style


class OutputMembers(ClassMembers):
    _questions: tuple[Question, ...] = ()
    _origin = Origin({})

    @property
    def _document(self) -> Document:
        written = tuple(question._written for question in self._questions)
        return Document(self._graph, self._engine.rules, written, origin=self._origin)

    def text(self, format: str = "dsep") -> str:
        """What `save` would write. A loss that could change an answer is an error, and any other gets a note.

        >>> from reasoner import parse
        >>> print(parse("a -> b -> c").text("modelstring"), end="")
        [a][b|a][c|b]
        """
        from reasoner.formats.saving import written

        text, notes = written(self._document, format, None)
        warn(notes)
        return text

    def save(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the model in the format that the file's ending, or `format`, names. See `text`.

        >>> import pathlib, reasoner, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     reasoner.parse("a -> b").save(pathlib.Path(folder, "model.dagitty"))
        ...     reasoner.load(pathlib.Path(folder, "model.dagitty")).edges
        (('a', '->', 'b'),)
        """
        from reasoner.formats.saving import save

        warn(save(self._document, path, format))

    def summary(self) -> Answer:
        """The size of the graph, its rules, and its nodes by role.

        >>> from reasoner import parse
        >>> parse("u -> a; u [latent]").summary()
        2 nodes, 1 edge, rules d
        nodes: u, a
        latent: u
        """
        from reasoner.questions.summary import Summary

        return Answer(Summary(self._graph, EVERYTHING, self.rules))

    def draw(
        self,
        format: str = "dot",
        question: str | Question | None = None,
        *,
        answer: bool = True,
        direction: str | None = None,
        width: float | None = None,
        legend: bool = True,
    ) -> str | bytes:
        """A picture: text for dot, mermaid, tikz and svg; bytes for png and pdf; or html, for a live page.

        It shows the reasons for a `question`; or, without its `answer`, only the question's nodes. With a `direction`,
        "down" or "right", it is laid out anew, whatever the nodes' positions. `width` is in inches. Without its
        `legend`, it has no words but the labels.

        >>> from reasoner import parse
        >>> "Thick edges" in parse("a -> b -> c").draw("dot", "a _||_ c")
        True
        """
        from reasoner.render.drawing import draw
        from reasoner.render.picture import Style, plain_picture

        style = Style(direction, width, legend)
        if str(format).lower() == "html":
            return self._live_page(question, answer, style)
        if question is None:
            picture = plain_picture(self._graph, EVERYTHING)
        elif answer:
            picture = as_question(question)._with_reasons(self._engine)._result.picture()
        else:
            asked = as_question(question)
            result = asked._answer(self._engine)._result
            picture = plain_picture(self._graph, result.query)
            picture.caption.append(f"? {asked.text}")
            picture.is_of_an_effect |= result.is_of_an_effect
        picture.style = style
        return draw(picture, format)

    def _live_page(self, question: str | Question | None, answer: bool, style: "Style") -> str:
        from reasoner.questions.live import live_program
        from reasoner.render.live_page import live_page
        from reasoner.render.picture import marked_question, plain_picture

        if not answer or style.width or not style.legend:
            raise ReasonerError(
                "a live page always answers, and fits its window", "Of the options, use only direction."
            )
        engine, query = self._engine, marked_question(self._graph)
        if question is not None:
            engine, query = as_question(question)._look_up(engine)
        picture = plain_picture(engine.graph, EVERYTHING)
        picture.style = style
        engine.check(query.soft)
        return live_page(picture, live_program(engine), self.rules, engine.graph.checked(query))

    def save_picture(
        self,
        path: str | PathLike[str],
        question: str | Question | None = None,
        format: str | None = None,
        **options: Any,
    ) -> None:
        """Write what `draw` gives with these `options`, in the format that the file's ending, or `format`, names.

        >>> import pathlib, reasoner, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     reasoner.parse("a -> b").save_picture(pathlib.Path(folder, "model.mmd"))
        ...     pathlib.Path(folder, "model.mmd").read_text().split()[0]
        'flowchart'
        """
        from reasoner.render.drawing import save_picture

        save_picture(Path(path), lambda kind: self.draw(kind, question, **options), self._origin, format)

    def to_networkx(self, marks: str | None = None) -> Any:
        """A DiGraph, in which a bidirected edge is a hidden parent of its two ends, as DoWhy expects.

        networkx has no other kinds of edge. With `marks="attribute"`, the result is a MultiDiGraph whose edges each
        have an `arrow`, which networkx's own algorithms do not read.

        >>> from reasoner import parse
        >>> list(parse("a <-> b").to_networkx().edges)
        [('U_a_b', 'a'), ('U_a_b', 'b')]
        """
        from reasoner.formats.objects.networkx_graphs import to_networkx

        if self._graph.selected:
            warn([f"networkx does not know that {self._graph.spell_nodes(self._graph.selected)} is always given."])
        return to_networkx(self._graph, self.rules, marks)

    def facts(self, question: str | Question | None = None) -> Iterator[str]:
        """The graph and a yes-or-no question as ASP facts, for running a rule file in clingo itself.

        >>> from reasoner import parse
        >>> 'edge("a","b").' in parse("a -> b").facts()
        True
        """
        engine, query = (self._engine, None) if question is None else as_question(question)._look_up(self._engine)
        return (fact for lines in portable_facts(engine.graph, query) for fact in lines.split("\n"))

    def derived(self, question: str | Question, predicates: str | Iterable[str]) -> list[str]:
        """The atoms of the rules' own `predicates` that hold for a yes-or-no question.

        >>> from reasoner import parse
        >>> parse("a -> c <- b").derived("a _||_ b | c", "ancestor_of_evidence")
        ['ancestor_of_evidence(a)', 'ancestor_of_evidence(b)', 'ancestor_of_evidence(c)']
        """
        (engine, query), rules = as_question(question)._look_up(self._engine), self._engine.rules
        names = [predicates] if isinstance(predicates, str) else predicates
        derived = engine.derive(query, *(signature for name in names for signature in rules.signatures(name)))
        atoms = (Compound(name, row) for name, rows in derived.items() for row in rows)
        return sorted(spell_term(atom, self._graph.spelled.__getitem__) for atom in atoms)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return self.summary()._repr_mimebundle_() | {"text/plain": repr(self)}
