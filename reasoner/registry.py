"""The kinds of question: for each rule of the grammar, the module that answers it and the forms that help shows.

This is data alone. A kind's module is imported when it is first asked, so that a plain question starts quickly.
"""

from typing import NamedTuple


class Kind(NamedTuple):
    # In `reasoner.questions`, the function that makes a `Question` from the place and the parts of the rule.
    maker: str
    # Each way to write it, and what that answers.
    forms: dict[str, str]


KINDS = {
    "separation": Kind(
        "separation:make",
        {
            "x _||_ y | a, b": "Is x independent of y, given a and b?",
            "x _||_ y | a, do(b)": "The same, once b is set from outside",
            "x _||_ * | a": "The nodes that are separated from x",
            "x _||_ y | *": "Every set that separates x from y",
            "* _||_ * | *": "Every independence that the graph implies",
        },
    ),
    "why": Kind("paths.why:make", {"why x _||_ y | a": "An open path, or the nodes that block every path"}),
    "paths": Kind(
        "paths.listing:make",
        {
            "paths x, y | a": "Each path, open or blocked",
            "paths biasing x, y | a": "Only the open ones that are not causal; also paths open, paths causal",
            "count paths x, y": "Only how many",
        },
    ),
    "moralize": Kind("moralize:make", {"moralize x _||_ y | a": "The five steps of the moral-graph test"}),
    "equality": Kind(
        "equality:make",
        {
            "P(d | c, e) =? P(d | c)": "May e be dropped from the conditions?",
            "P(y | do(x)) =? P(y | x)": "Does a rule of do-calculus make these equal?",
        },
    ),
    "adjust": Kind(
        "adjustment.question:make",
        {
            "adjust x -> y": "The minimal adjustment sets for the total effect",
            "adjust direct x -> y": "The same for the direct effect",
            "adjust selected x -> y": "The same for the effect among the selected",
            "adjust x -> y | a, b": "Is this set valid?",
            "adjust x -> y | *": "Every valid set",
            "adjust optimal x -> y": "The set that gives the least variance",
            "adjust canonical x -> y": "The set of all the ancestors that may be adjusted for",
        },
    ),
    "roles": Kind("effects.roles:make", {"roles x -> y": "What each node is to the effect; whether to adjust for it"}),
    "instruments": Kind("effects.instruments:make", {"instruments x -> y": "Each instrument, and what must be given"}),
    "frontdoor": Kind("effects.frontdoor:make", {"frontdoor x -> y": "The minimal front-door sets"}),
    "identify": Kind(
        "effects.identify:make",
        {
            "identify x -> y": "A formula for the effect, or why there is none",
            "identify x -> y | a": "The same within levels of a",
        },
    ),
    "edge": Kind("edge:make", {"a -> b": "Does the graph have this edge?"}),
    "relatives": Kind(
        "relatives:make",
        {
            "parents x": "The nodes with an arrow into x",
            "children x": "The nodes with an arrow from x",
            "ancestors x": "The nodes from which arrows lead to x",
            "descendants x": "The nodes to which arrows lead from x",
        },
    ),
    "blanket": Kind("blanket:make", {"blanket x": "The Markov blanket"}),
    "cpdag": Kind("classes.cpdag:make", {"cpdag": "The Markov equivalence class"}),
    "dags": Kind("classes.members:make", {"dags": "Each DAG of that class", "count dags": "How many they are"}),
    "project": Kind("classes.projection:make", {"project": "The graph without its latent nodes"}),
    "mag": Kind("classes.ancestral:make_mag", {"mag": "The ancestral graph over the observed nodes"}),
    "pag": Kind("classes.ancestral:make_pag", {"pag": "What all the equivalent ancestral graphs share"}),
    "posterior": Kind(
        "probability.question:make_posterior",
        {
            "P(a | b, not c, d = high)": "A probability, from the tables",
            "P(y | do(x))": "The same, once x is set from outside",
            "P(a, b | c)": "A joint probability",
        },
    ),
    "chance": Kind("probability.question:make_chance", {"P(a | b) = 0.31": "Is it so, to the digits shown?"}),
    "beliefs": Kind("probability.question:make_beliefs", {"beliefs | a, not b": "Every node's prior and posterior"}),
    "minimal": Kind("prefixes:make_minimal", {"minimal x _||_ y | *": "Only the sets with no node to spare"}),
    "count": Kind("prefixes:make_count", {"count x _||_ y | *": "Only how many"}),
    "negation": Kind("prefixes:make_negation", {"not x _||_ y | a": "The opposite of a yes-or-no question"}),
    "claim": Kind("claim:make", {"assert x _||_ y | a": "Fails unless a yes-or-no question's answer is yes"}),
}


def question_forms() -> dict[str, str]:
    """Each form that a question can take, and what it answers.

    >>> question_forms()["blanket x"]
    'The Markov blanket'
    """
    return {form: meaning for kind in KINDS.values() for form, meaning in kind.forms.items()}


def forms_by_word() -> dict[str, str]:
    """The usual form of the question that each word starts."""
    usual: dict[str, str] = {}
    for kind in KINDS.values():
        for form in kind.forms:
            word = form.replace("(", " ").split()[0]
            if word not in ("x", "a", "*") and "=?" not in form:  # Those start with a node, or share their word.
                usual.setdefault(word, form)
    return usual
