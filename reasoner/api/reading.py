"""Models from files and texts, and one question in one call."""

from collections import deque
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from reasoner.api.model import Model, as_model
from reasoner.api.question_members import Labels
from reasoner.criteria.rules import RulesChoice
from reasoner.errors import ReasonerError
from reasoner.formats.choice import GraphChoice
from reasoner.formats.loading import load_document, parse_document
from reasoner.graph.labels import NOTHING

# Called in a loop, `dsep` gets one graph again and again. Rules that are not local would ground it each time.
_recent: deque[Model] = deque(maxlen=2)


def load(
    path: str | PathLike[str] | BinaryIO,
    rules: RulesChoice | None = None,
    engine: str = "auto",
    format: str | None = None,
    graph: GraphChoice | None = None,
) -> Model:
    """Read a model from a file, or from a stream of bytes.

    The file's ending picks the format, unless `format` does. `graph` is the name or number of the one to read, where
    the file holds several. `rules` overrides the file's own choice of criterion.

    >>> import io
    >>> load(io.BytesIO(b"from,to\\nrain,wet")).edges
    (('rain', '->', 'wet'),)
    """
    if isinstance(path, str | PathLike):
        return Model._of_document(load_document(Path(path), format, rules, graph), engine)
    if not hasattr(path, "read") or hasattr(path, "encoding"):
        raise ReasonerError(f"{path!r} is not a path", "Pass a path or a stream of bytes, or text to reasoner.parse.")
    return Model._of_document(load_document(path, format, rules, graph), engine)


def parse(
    text: str,
    rules: RulesChoice | None = None,
    engine: str = "auto",
    format: str | None = None,
    graph: GraphChoice | None = None,
) -> Model:
    """Read a model from text: in the language, or in another format that its opening shows. See `load`.

    >>> parse("rain -> wet") == parse("dag { rain -> wet }") == parse("dagify(wet ~ rain)")
    True
    """
    return Model._of_document(parse_document(text, format, rules, graph), engine)


def dsep(graph: Any, x: Labels, y: Labels, z: Labels = NOTHING, rules: RulesChoice | None = None) -> bool:
    """Whether `z` separates `x` from `y`, in one call. `graph` is anything that `Model`, `load` or `parse` takes.

    For many questions about one graph, a `Model` is faster.

    >>> dsep("[A][B|A][C|B]", "A", "C", "B")
    True
    """
    model = as_model(graph, rules)
    if model._engine.local_criterion is None:
        model = next((earlier for earlier in _recent.copy() if earlier._engine.asks_like(model._engine)), model)
        if not any(earlier is model for earlier in _recent.copy()):
            _recent.append(model)
    return model.separated(x, y, z)
