"""An edit changes the graph as it should, and the text no more than it must."""

import random

import pytest

import reasoner
from reasoner.language import editing
from tests.support import unordered

NAMES = ["a", "b", "not", "d", "e f", "P"]


def random_text(chance):
    def group():
        names = [f'"{name}"' if " " in name else name for name in chance.sample(NAMES, chance.choice([1, 1, 2, 3]))]
        return names[0] if len(names) == 1 else "{" + chance.choice([", ", ",\n  "]).join(names) + "}"

    lines = ['a; b; not; d; "e f"; P'] if chance.random() < 0.3 else []
    for number in range(5):
        chain = group() + "".join(
            f" {chance.choice(['->', '->', '<-', '<->'])} {group()}" for _ in range(chance.randint(0, 3))
        )
        attributes = (
            chance.choice(["", f' [label="l{number}"]']) if "-" in chain else chance.choice(["", " [adjusted]"])
        )
        lines.append(chain + attributes + chance.choice(["", f"  # comment {number}", "; ? cpdag"]))
    return "\n".join(lines) + chance.choice(["", "\n"])


def facts(text, without=None):
    model = reasoner.parse(text)
    roles = {node: model.attributes(node) for node in model.nodes if node != without}
    return unordered(model.edges), roles, text.count("# comment"), len(model.questions)


@pytest.mark.parametrize("seed", range(60))
def test_random_edits(seed):
    chance = random.Random(seed)
    text = random_text(chance)
    model, (edges, roles, *rest) = reasoner.parse(text), facts(text)
    for edge in chance.sample(model.edges, min(4, len(model.edges))):
        assert facts(editing.remove_edge(text, edge)) == (edges - unordered([edge]), roles, *rest)
    node, other = chance.sample(model.nodes, 2)
    assert facts(editing.add_edge(text, (node, "--", other))) == (
        edges | unordered([(node, "--", other)]),
        roles,
        *rest,
    )
    kept = unordered(edge for edge in model.edges if node not in edge[::2])
    assert facts(editing.remove_node(text, node)) == (kept, facts(text, without=node)[1], *rest)
    renamed = editing.rename(text, node, "x;y")
    assert node not in reasoner.parse(renamed).nodes and editing.rename(renamed, "x;y", node) == text
    changed = editing.set_attributes(text, {node: {"adjusted": False, "pos": "1,2"}, "new": {}})
    assert facts(changed) == (edges, roles | {node: {"pos": "1,2"}, "new": {}}, *rest)


def test_only_the_statement_at_stake_changes():
    text = "# top\na  ->  b   # why\nb -> {c, d} -> e; f  # also\n\n? a _||_ e\n"
    assert editing.remove_edge(text, ("b", "->", "d")) == text.replace("b -> {c, d} -> e", "b -> c; {c, d} -> e")
    assert editing.remove_edge(text, ("a", "->", "b")) == text.replace("a  ->  b", "a")
    assert editing.add_edge(text, ("f", "->", "a")) == text.replace("also\n", "also\nf -> a\n")
    assert editing.remove_node(text, "f") == text.replace("; f", "")
    assert editing.set_rules(editing.set_rules(text, "sigma"), "my.lp") == f"rules my.lp\n{text}"


def test_a_rename_reaches_tables_and_questions_but_not_keywords_or_states():
    text = "why -> b; b in {why, no}; P(why) = 0.5; P(b | not why) = 0.1, 0.9; ? why why _||_ b; ? P(why | b = why)"
    expected = "w -> b; b in {why, no}; P(w) = 0.5; P(b | not w) = 0.1, 0.9; ? why w _||_ b; ? P(w | b = why)"
    assert editing.rename(text, "why", "w") == expected


def test_a_deleted_nodes_table_stays_as_a_comment():
    text = editing.remove_node("a -> b\nb in {x, y}; P(a) = 0.5\nP(b | a) = 0.1, 0.9  # seen\n", "b")
    assert text == "a\n# b in {x, y}\nP(a) = 0.5\n# P(b | a) = 0.1, 0.9\n# seen\n"


def test_a_statement_that_loses_its_last_attribute_goes_unless_it_alone_names_the_node():
    text = "a [latent]  # mine\nc [latent]\na -> b\n"
    assert editing.set_attributes(text, {"a": {"latent": False}, "c": {"latent": False}}) == "# mine\nc\na -> b\n"


def test_comments_inside_a_statement_survive_its_rewriting():
    text = '{a, # first\n "b#" # second\n} -> c\n'
    assert editing.remove_edge(text, ("a", "->", "c")) == '# first\n# second\n"b#" -> c; a\n'
    assert editing.remove_node("a [latent, # why\n exposure]\nb\n", "a") == "# why\nb\n"
