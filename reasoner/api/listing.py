"""A model's independencies as lines of text, JSON or CSV, for lists that may not fit in memory."""

from collections.abc import Iterable, Iterator

from reasoner.engine.engine import Engine
from reasoner.engine.listing.family import Pattern
from reasoner.engine.listing.listing import Listing
from reasoner.errors import ReasonerError
from reasoner.job import checked_count
from reasoner.render import json, lines

_STYLES = {"text": lines.text_style, "json": lines.json_style, "csv": lines.csv_style}
_FORMS = ("all", "minimal", "compact", "basis")


class IndependenceList:
    """What `Model.listing` returns, and `reasoner list` prints.

    Once its pieces have been read, `lines_written` is their number of lines, and `complete` is whether the job's limit
    let all the lines through.

    >>> from reasoner import parse
    >>> listing = parse("a -> b -> c").listing("minimal")
    >>> list(listing.pieces()), listing.complete
    (['a _||_ c | b\\n'], True)
    """

    def __init__(self, engine: Engine, form: str, max_given: int | None) -> None:
        if form not in _FORMS:
            raise ReasonerError(f"unknown form of list {form!r}", f"Use one of: {', '.join(_FORMS)}.")
        if form == "basis" and max_given is not None:
            raise ReasonerError("the basis has no bound on its sets", "Leave out max_given, or --max-given.")
        self._form, self._graph = form, engine.graph
        self._listing = Listing.of(engine, most=checked_count("max_given", max_given), minimal=form == "minimal")
        self._cut = lines.Cut(self._listing.job.limit)

    @property
    def complete(self) -> bool:
        return not self._cut.short

    @property
    def lines_written(self) -> int:
        return self._cut.lines

    def count(self) -> int:
        """The number of lines, whatever the limit.

        >>> from reasoner import parse
        >>> parse("a; b; c").listing().count()
        6
        """
        return sum(1 for _ in self._patterns()) if self._form in ("compact", "basis") else self._listing.count()

    def pieces(self, style: str = "text") -> Iterator[str]:
        """The lines as "text", "json" or "csv", as they are found. Each piece holds whole lines.

        >>> from reasoner import parse
        >>> print("".join(parse("a -> b -> c").listing().pieces("csv")), end="")
        x,y,given
        a,c,"b"
        """
        if style not in _STYLES:
            raise ReasonerError(f"unknown style of list {style!r}", f"Use one of: {', '.join(_STYLES)}.")
        self._cut = lines.Cut(self._listing.job.limit)
        return self._listing.job.lazily(self._pieces(style))

    def _pieces(self, style: str) -> Iterator[str]:
        # A list that is too long is refused here, before any header.
        if self._form in ("compact", "basis"):
            body = self._pattern_lines(self._cut.each(self._patterns()), style)
        else:
            body = lines.block_lines(self._cut.blocks(self._listing), _STYLES[style](self._graph))
        if style == "csv":
            yield "x,y,given,from,max\n" if self._form == "compact" else "x,y,given\n"
        yield from body

    def _patterns(self) -> Iterator[Pattern]:
        if self._form == "basis":
            from reasoner.questions.basis import basis

            return (Pattern(x, y, given, (), None) for x, y, given, _ in basis(self._listing.engine))
        if self._listing.job.limit is None:
            self._listing.check_pattern_count()
        return self._listing.patterns()

    def _pattern_lines(self, patterns: Iterable[Pattern], style: str) -> Iterator[str]:
        if style == "text":
            return (f"{lines.pattern_line(self._graph, pattern)}\n" for pattern in patterns)
        return map(self._json_line if style == "json" else self._csv_line, patterns)

    def _json_line(self, pattern: Pattern) -> str:
        graph, (x, y, present, free, most) = self._graph, pattern
        fields: json.Object = {"x": graph.names[x[0]], "y": json.names(graph, y), "given": json.names(graph, present)}
        if self._form == "compact":
            fields |= {"y": graph.names[y[0]], "from": json.names(graph, free), "max": most}
        return json.line(fields)

    def _csv_line(self, pattern: Pattern) -> str:
        x, y, present, free, most = pattern
        cells: list[object] = [self._graph.spell_nodes(nodes) for nodes in (x, y, present)]
        if self._form == "compact":
            cells += [self._graph.spell_nodes(free), most]
        return lines.csv_line(cells)
