import warnings

import pytest

import reasoner
from reasoner import Model, ReasonerNote


def test_a_slip_of_case_is_named_beside_the_answer(cli, write):
    status, _, notes = cli("ask", write("m.dsep", "x -> y; age -> x; Age -> y"), "adjust x -> y")
    assert status == 0 and "'age' and 'Age' differ only in case" in notes


@pytest.mark.parametrize(
    "names",
    [
        ("age", "âge"),
        ("blood pressure", "blood  pressure"),
        ("blood_pressure", "BloodPressure"),
        ("x", "x "),
        ("x_1", "X1"),
        ("blood.pressure", "blood pressure"),
    ],
)
def test_names_that_look_alike_get_a_note(names):
    with pytest.warns(ReasonerNote, match="differ only") as caught:
        Model([names])
    assert all(name in str(caught[0].message) for name in names)


@pytest.mark.parametrize("names", [("x1_11", "x11_1"), ("a", "b"), (1, "1"), ("は", "ば")])
def test_other_names_get_none(names):
    with warnings.catch_warnings(action="error"):
        assert Model([names]).nodes == names


def test_many_slips_are_counted():
    with pytest.warns(ReasonerNote) as caught:
        reasoner.parse("; ".join(f"a{number} -> A{number}" for number in range(9)))
    assert len(caught) == 6 and str(caught[-1].message).startswith("4 more")
