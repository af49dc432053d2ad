"""GeNIe's .xdsl format, with its noisy-max and deterministic nodes."""

from functools import partial
from math import prod
from xml.etree.ElementTree import Element

from reasoner.errors import ReasonerError
from reasoner.formats.networks import families
from reasoner.formats.networks.families import Header, StatesOf
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.names import spell
from reasoner.graph.tables import Row, RowReader


def read(root: Element, name: str, builder: GraphBuilder) -> None:
    if root.find("dynamic") is not None:
        raise ReasonerError("the network has arcs across time", "Unroll it in GeNIe, and save the result.")
    drawn = {node.get("id"): node for node in root.iterfind("extensions//node")}
    by_agrum = any("agrum" in genie.get("app", "").lower() for genie in root.iterfind("extensions/genie"))
    found = []
    for element in root.iterfind("nodes/*"):
        id = element.get("id", "")
        drawing = drawn.get(id, Element("node"))
        states = [state.get("id", "") for state in element.findall("state")]
        node = families.add_variable(builder, id, states, name, ",".join(drawing.findtext("position", "").split()[:2]))
        label = drawing.findtext("name", "").strip()
        builder.describe(node, {"label": label} if label not in ("", id) else {})
        builder.describe(node, {"deterministic": None} if element.tag == "deterministic" else {})
        family = Header.of(id, element.findtext("parents", "").split(), name)
        found.append(
            (family, partial(_refuse, family) if by_agrum and family.parents[1:] else _reader(element, family))
        )
    families.add_families(builder, found)


def _refuse(header: Header, states_of: StatesOf) -> list[Row]:
    cause = f"aGrUM may have written the rows of '{spell(header.child)}' in another order than GeNIe's"
    raise ReasonerError(cause, "Save the network as BIF, or pass the pyAgrum object to Model.", header.place)


def _reader(element: Element, family: Header) -> RowReader | None:
    if element.tag == "cpt":
        return partial(families.flat_rows, family, element.findtext("probabilities", ""))
    if element.tag == "deterministic":
        chosen = element.findtext("resultingstates", "").split()
        ones = (str(int(state.get("id") == result)) for result in chosen for state in element.findall("state"))
        return partial(families.flat_rows, family, " ".join(ones))
    if element.tag == "noisymax":
        return partial(_noisy_max, family, element.findtext("strengths", ""), element.findtext("parameters", ""))
    return None


def _noisy_max(header: Header, strengths: str, parameters: str, states_of: StatesOf) -> list[Row]:
    """Each parent's state, and a leak, draws a state on its own; the child takes the earliest of those drawn."""
    width, values = len(states_of(header.child)), families.numbers(header, parameters)
    ranked = iter(families.numbers(header, strengths))
    causes: list[tuple[str, str]] = []
    for parent in header.parents:
        by_number = {float(number): state for number, state in enumerate(states_of(parent))}
        causes += [(parent, by_number.get(next(ranked, -1), "")) for _ in by_number]
    if len(values) != width * (len(causes) + 1) or len({cause for cause in causes if cause[1]}) < len(causes):
        cause = f"the noisy-max parameters of '{spell(header.child)}' do not fit its parents"
        raise ReasonerError(cause, "Save the network again from GeNIe.", header.place)
    # For each cause and then the leak, the chance of drawing each state or a later one.
    *tails, leak = (
        [sum(values[start + k : start + width]) for k in range(width + 1)] for start in range(0, len(values), width)
    )
    by_cause = dict(zip(causes, tails, strict=True))
    rows = []
    for condition in header.conditions(states_of):
        tail = [prod(column) for column in zip(leak, *(by_cause[cause] for cause in condition), strict=True)]
        rows.append(Row(condition, [max(tail[k] - tail[k + 1], 0.0) for k in range(width)], header.place))
    return rows
