"""Each kind of question on a tiny, a usual and a ten times larger graph: in Python on a new model, and as a command."""

import tempfile

import reasoner
from benchmarks.harness import Row, command, race, random_dag
from benchmarks.jobs import cause_and_effect

QUESTIONS = [
    "x _||_ y | z",
    "x _||_ * | z",
    "why x _||_ y | z",
    "paths x, y",
    "moralize x _||_ y | z",
    "minimal x _||_ y | *",
    "count x _||_ y | * max 1",
    "blanket x",
    "ancestors y",
    "adjust x -> y",
    "adjust x -> y | z",
    "cpdag",
]
LIMIT = 10


def rows():
    reasoner.Model([("a", "b")]).separated_many([("a", "b", ())] * 10_000)
    with tempfile.TemporaryDirectory() as folder:
        for size in (8, 50, 500):
            dag = random_dag(size, number=-1)
            x, y = cause_and_effect(dag)
            names, path = (
                {"x": x, "y": y, "z": next(node for node in dag.nodes if node not in (x, y))},
                dag.save(folder),
            )
            for form in QUESTIONS:
                question = form.replace("x,", "x ,")
                question = " ".join(names.get(word, word) for word in question.split())
                in_python, as_command = race(
                    lambda dag=dag, question=question: str(dag.model().ask(question, LIMIT)),
                    lambda path=path, question=question: command("ask", path, question, "--limit", LIMIT),
                    agree=False,
                )
                shown = form.replace("|", "\\|")
                yield Row(f"`{shown}`, {size} nodes, in Python", in_python)
                yield Row("the same, as a command", as_command)
