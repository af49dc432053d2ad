"""XMLBIF, versions 0.2 and 0.3."""

from functools import partial
from xml.etree.ElementTree import Element

from reasoner.errors import ReasonerError
from reasoner.formats.markup import texts
from reasoner.formats.networks import families
from reasoner.formats.networks.families import Header
from reasoner.graph.builder import GraphBuilder


def read(root: Element, name: str, builder: GraphBuilder) -> None:
    for variable in root.iter("variable"):
        states = texts(variable, "outcome") or texts(variable, "value")
        pos = families.position_in(" ".join(texts(variable, "property")))
        families.add_variable(builder, "".join(texts(variable, "name")), states, name, pos)
    found = []
    for definition in (*root.iter("definition"), *root.iter("probability")):
        children, table = texts(definition, "for"), " ".join(texts(definition, "table"))
        if len(children) != 1:
            raise ReasonerError("a definition must be for one variable", "Give it one <FOR>.")
        family = Header.of(children[0], texts(definition, "given"), name)
        # Version 0.2 ordered a table as BIF does.
        rows = partial(families.flat_rows, family, table, child_slowest=definition.tag == "probability")
        found.append((family, rows if table else None))
    families.add_families(builder, found)
