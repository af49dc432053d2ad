"""Each kind of answer as JSON, whole."""

import json

import pytest

import reasoner

MODEL = reasoner.parse("a -> b -> c; P(a) = 0.25")


def about(x=(), y=(), given=()):
    return {"x": list(x), "y": list(y), "given": list(given), "soft": [], "selected": []}


def junction(is_open, reason):
    return {"node": "b", "connection": "serial", "open": is_open, "reason": reason, "descent": []}


PATH = {
    "nodes": ["a", "b", "c"],
    "arrows": ["->", "->"],
    "open": True,
    "causal": True,
    "junctions": [junction(True, "it is not given")],
}
EFFECT = {
    "effect": "total",
    "among_selected": False,
    "no_effect": False,
    "adjusted": [],
    "held": [],
    "forbidden": [],
    "forbidden_as": {},
    "doubtful": None,
    "affected_selection": [],
    "selection_bias": None,
    "next_question": None,
}
CONNECTED = {"answer": False, "separated": False}
EXPECTED = {
    "a _||_ c": ("separation", about("a", "c"), CONNECTED),
    "not a _||_ c": ("separation", about("a", "c"), {"answer": True, "separated": False, "negated": True}),
    "P(c | a) =? P(c)": ("equality", about("c", "a"), CONNECTED | {"connected": ["a"]}),
    "why a _||_ c": ("explanation", about("a", "c"), CONNECTED | {"trail": ["a", "b", "c"], "path": PATH, "stops": []}),
    "why a _||_ c | b": (
        "explanation",
        about("a", "c", "b"),
        {"answer": True, "separated": True, "trail": None, "path": None}
        | {"stops": [junction(False, "it is given") | {"in": ["a", "b", "c"], "arrows": ["->", "->"]}]},
    ),
    "assert c -> b": (
        "claim",
        about("c", "b"),
        {"holds": False, "claimed": "edge", "answer": False, "present": [], "absent": [["c", "->", "b"]]},
    ),
    "ancestors c": ("nodes", about("c"), {"relation": "ancestors", "nodes": ["a", "b"]}),
    "count * _||_ * | *": ("count", about(), {"count": 1}),
    "a _||_ c | *": (
        "independencies",
        about("a", "c"),
        {"independencies": [{"x": "a", "y": "c", "given": ["b"]}], "complete": True},
    ),
    "paths a, c": ("paths", about("a", "c"), {"paths": [PATH], "complete": True}),
    "adjust a -> c": (
        "adjustment_sets",
        about("a", "c"),
        EFFECT
        | {"sets": [[]], "minimal": True, "complete": True, "to_measure": []}
        | dict.fromkeys(["unblockable", "instrument", "identification"]),
    ),
    "adjust a -> c | b": (
        "adjustment_check",
        about("a", "c", "b"),
        EFFECT | {"forbidden": ["b"], "forbidden_as": {"b": "mediator"}, "answer": False, "valid": False, "bias": None},
    ),
    "cpdag": (
        "cpdag",
        about(),
        {"nodes": ["a", "b", "c"], "edges": [["a", "--", "b"], ["b", "--", "c"]], "rules": "cpdag", "attributes": {}},
    ),
    "P(a)": (
        "posterior",
        about("a"),
        {"evidence": {}, "likelihoods": {}, "node": "a", "posterior": {"true": 0.25, "false": 0.75}},
    ),
}


@pytest.mark.parametrize("question", EXPECTED)
def test_an_answer_is_exactly_this_object(question):
    kind, nodes, fields = EXPECTED[question]
    assert MODEL.ask(question).json() == {"kind": kind} | nodes | fields


def test_an_error_is_an_object_among_the_answers(cli, write):
    status, out, _ = cli("ask", write("m.dsep", "a -> b"), "a _||_ B", "a -> b", "--json")
    error, answer = map(json.loads, out.splitlines())
    assert (status, answer["kind"]) == (2, "edge")
    assert error == {
        "kind": "error",
        "cause": "unknown node 'B'",
        "mend": "Did you mean 'b'?",
        "limit": False,
        "file": "<question>",
        "line": 1,
        "column": 8,
        "question": "a _||_ B",
    }
