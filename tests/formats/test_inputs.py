"""Files that were once misread or refused, from ../shared, each with what is right."""

from operator import itemgetter

import pytest

import reasoner
from tests.support import shared_cases, unordered

pytestmark = [pytest.mark.shared, pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")]


@pytest.mark.parametrize("case", shared_cases("inputs"), ids=itemgetter("file"))
def test_the_file_is_read_rightly(case, write):
    path, right = write(case["file"], case["text"].encode(case.get("encoding", "utf-8"))), case["right"]
    try:
        model = reasoner.load(
            path, **{option: case[option] for option in ("rules", "format", "graph") if option in case}
        )
        answer = model.ask(right["question"]) if "question" in right else None
    except reasoner.ReasonerError as error:
        assert right.get("refused") or right.get("or_refused"), error
        assert all(word in str(error) for word in right.get("mentions", []))
        return
    found = {
        "edges": lambda wanted: unordered(model.edges) == unordered(map(str.split, wanted)),
        "nodes": lambda wanted: sorted(model.nodes) == wanted,
        "latent": lambda wanted: sorted(model.latent) == wanted,
        "selected": lambda wanted: sorted(model.selected) == wanted,
        "node_count": lambda wanted: len(model.nodes) == wanted,
        "edge_count": lambda wanted: len(model.edges) == wanted,
        "separated": lambda wanted: answer.separated == wanted,
        "probabilities": lambda wanted: model.probability(right["node"]) == pytest.approx(wanted),
        "refused": lambda _: False,
    }
    checked = right.keys() - {"or_refused", "mentions", "question", "node"}
    assert [key for key in checked if not found[key](right[key])] == []
