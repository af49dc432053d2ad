"""lavaan's model syntax. The graph has the paths that are written, and none that lavaan adds by default."""

import re
from collections.abc import Iterator

from reasoner.errors import Place, ReasonerError, Source
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.names import WORD_CHARACTER, some, spell

_COMMENT = re.compile(r"[#!][^\n]*")
_OPERATOR = re.compile(r"=\s?~|<~|~\*~|~\s?~|~|:=|==|[<>|]")
_BLOCK = re.compile(r"(?i)(group|level|block|class)\s*:(?!=)")
_ARGUMENTS = re.compile(r"\([^()]*\)")
_NAME = re.compile(rf"(?!\.?\d)(?:{WORD_CHARACTER}|\.)++")
_ZERO = re.compile(r"0+\.?0*|\.0+|c\((?:\s*0+\.?0*\s*,?)++\)")
# From the left side to the right. The other operators are about means, thresholds, scales or parameters.
_ARROWS = {"=~": "->", "~": "<-", "<~": "<-", "~~": "<->"}


def read(source: Source, builder: GraphBuilder) -> None:
    for text, place in _formulas(source):
        if _BLOCK.match(text):
            raise ReasonerError("the model has a block for each group or level", "Save one block by itself.", place)
        operator = _OPERATOR.search(_without_arguments(text))
        if operator is None:
            raise ReasonerError("this is not a formula of lavaan", "Write y ~ x + z, f =~ a + b, or a ~~ b.", place)
        kind = "".join(operator[0].split())
        if kind in _ARROWS:
            _add_formula(text[: operator.start()], kind, text[operator.end() :], place, builder)
    _note_default_covariances(source, builder)


def _formulas(source: Source) -> Iterator[tuple[str, Place]]:
    """A line without an operator continues the formula above it."""
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), source.text)
    spans: list[tuple[int, int]] = []
    for line in re.finditer(r"[^\s;][^\n;]*", text):
        start, end = line.start(), line.start() + len(line[0].rstrip())
        follows = spans and (text[spans[-1][1] - 1] in "+~*,(" or line[0][0] in "+~=*)")
        if spans and not _BLOCK.match(line[0]) and (follows or not _OPERATOR.search(line[0])):
            start = spans.pop()[0]
        spans.append((start, end))
    return ((text[start:end], source.at(start, end - start)) for start, end in spans)


def _without_arguments(text: str) -> str:
    """With the inside of each bracket blanked, as in equal("y~x")*x."""
    return _ARGUMENTS.sub(lambda inside: "_" * len(inside[0]), text)


def _terms(side: str, place: Place, builder: GraphBuilder) -> Iterator[tuple[int, bool]]:
    """Each node of one side, and whether its path is there: a coefficient fixed at zero says that it is not."""
    for term in re.finditer(r"(?:\d[eE]\+|[^+])+", _without_arguments(side)):
        *modifiers, variable = side[term.start() : term.end()].split("*")
        variable = variable.rpartition("?")[2].strip()
        if variable in ("0", "1"):  # An intercept.
            continue
        # Each variable of an interaction is a cause.
        for name in map(str.strip, variable.split(":")):
            if not _NAME.fullmatch(name):
                mend = "Put + between variables, and * after a coefficient or a label."
                raise ReasonerError(f"'{' '.join(name.split())}' is not the name of a variable", mend, place)
            yield builder.node(name, place), not any(_ZERO.fullmatch(modifier.strip()) for modifier in modifiers)


def _add_formula(left: str, kind: str, right: str, place: Place, builder: GraphBuilder) -> None:
    if not left.strip() or not right.strip() or right.rstrip().endswith("+"):
        raise ReasonerError("this formula is unfinished", "Name a variable on each side, and after each +.", place)
    subjects = [node for node, _ in _terms(left, place, builder)]
    others = [node for node, is_path in _terms(right, place, builder) if is_path]
    for subject in subjects:
        if kind in ("=~", "<~"):
            builder.describe(subject, {"latent": None}, place)
        # `a ~~ a` is a variance.
        builder.join([subject], _ARROWS[kind], [other for other in others if kind != "~~" or other != subject], place)


def _note_default_covariances(source: Source, builder: GraphBuilder) -> None:
    effects = {b for _, arrow, b in builder.edges if arrow == "->"}
    causes = list(dict.fromkeys(a for a, arrow, _ in builder.edges if arrow == "->" and a not in effects))
    members = set(causes)
    joined = sum(arrow == "<->" and a in members and b in members for a, arrow, b in builder.edges)
    if joined < len(causes) * (len(causes) - 1) // 2:
        names = some(spell(str(builder.labels[node])) for node in causes)
        builder.notes.append(
            f"{source.name}: only the covariances that are written are read. lavaan's sem and cfa add more by "
            f"default, such as among {names}; write a ~~ b for each that you assume."
        )
