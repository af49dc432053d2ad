"""ggdag's `dagify(y ~ x + z, a ~~ b, exposure = "x", ...)`."""

from reasoner.errors import ReasonerError
from reasoner.formats.attributes import flipped
from reasoner.formats.scripts.r_code import Code
from reasoner.graph.builder import GraphBuilder, position
from reasoner.graph.names import normalise

_FORM = "A formula is effect ~ cause + cause, or a ~~ b for a hidden common cause."


def read(code: Code, call: int, builder: GraphBuilder) -> None:
    options = {}
    for name, value in code.arguments(call):
        if name in ("exposure", "outcome", "latent", "labels", "coords"):
            options[name] = value
        else:
            _add_formula(code, value, builder)
    for name, value in options.items():
        if name == "labels":
            _add_labels(code, value, builder)
        elif name == "coords":
            add_positions(code, value, builder, y_points_up=True)
        else:
            add_role(code, value, name, builder)


def _add_formula(code: Code, formula: range, builder: GraphBuilder) -> None:
    tilde = next((position for position in formula if code.operator(position) == "~"), None)
    if tilde is None:
        raise code.not_constant(formula[0], "this call of dagify")
    is_bidirected = code.operator(tilde + 1) == "~"
    effects = _nodes(code, range(formula.start, tilde), tilde, builder)
    causes = _nodes(code, range(tilde + 1 + is_bidirected, formula.stop), tilde, builder)
    builder.join(causes, "<->" if is_bidirected else "->", effects, code.tokens[tilde].place)


def _nodes(code: Code, side: range, tilde: int, builder: GraphBuilder) -> list[int]:
    """The nodes of one side of a formula: names, with + between them."""
    for index, token in enumerate(code.tokens[side.start : side.stop]):
        is_name = token.kind != "operator" and not token.text.replace(".", "0").isdigit()
        if not (token[:2] == ("operator", "+") if index % 2 else is_name):
            raise ReasonerError(f"'{token.text}' has no clear meaning in a formula of dagify", _FORM, token.place)
    if len(side) % 2 == 0:
        raise ReasonerError("one side of this formula is unfinished", _FORM, code.tokens[tilde].place)
    return [builder.node(code.tokens[position].text, code.tokens[position].place) for position in side[::2]]


def add_role(code: Code, value: range, role: str, builder: GraphBuilder) -> None:
    for element in code.elements(value):
        _, name, place = code.string(element.value, f"which nodes are {role}")
        builder.describe(builder.declared(name, place), {role: None}, place)


def _add_labels(code: Code, value: range, builder: GraphBuilder) -> None:
    labels = code.elements(value)
    if not all(name and code.is_string(label) for name, label in labels):
        _note_left_out(code, value, "labels", builder)
        return
    for name, label in labels:
        _describe(name, {"label": code.tokens[label[0]].text}, builder)


def add_positions(code: Code, value: range, builder: GraphBuilder, y_points_up: bool) -> None:
    """`list(x = c(a = 1, b = 2), y = c(a = 0, b = 0))`"""
    axes = {
        axis: {name: "".join(code.tokens[part].text for part in number) for name, number in code.elements(numbers)}
        for axis, numbers in code.elements(value)
    }
    positions = {name: f"{x},{axes.get('y', {}).get(name)}" for name, x in axes.get("x", {}).items()}
    if not positions or None in positions or not all(map(position, positions.values())):
        _note_left_out(code, value, "positions", builder)
        return
    for name, pos in positions.items():
        _describe(name, {"pos": flipped(pos) if y_points_up else pos}, builder)


def _describe(name: str | None, attributes: dict[str, str], builder: GraphBuilder) -> None:
    """Scripts share one list of labels or positions between graphs, so it may name other nodes too."""
    if (node := builder.numbers.get(normalise(name or ""))) is not None:
        builder.describe(node, attributes)


def _note_left_out(code: Code, value: range, what: str, builder: GraphBuilder) -> None:
    place = code.tokens[value[0]].place
    builder.notes.append(f"{place}: the {what} are left out, as only R can work them out. No answer depends on them.")
