"""Paths, case files and seeded random graphs for the tests."""

import json
import random
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from reasoner import Model

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
NETWORKS = SHARED / "corpus" / "networks"
RULE_FILES = Path(__file__).parent / "rule_files"
COMMAND = [sys.executable, "-m", "reasoner"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def in_new_process(*words, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, words)], capture_output=True, encoding="utf-8", cwd=ROOT, timeout=120, **options
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def cases(name):
    """(model, question, answer) for each question in a file of tests/cases."""
    found, model = [], None
    for line in (Path(__file__).parent / "cases" / f"{name}.txt").read_text().splitlines()[1:]:
        if line.startswith(" "):
            found.append((model, *line.strip().split(" => ")))
        elif line:
            model = line
    return found


class Sketch(NamedTuple):
    nodes: list
    edges: list
    latent: tuple = ()
    selected: tuple = ()

    @property
    def observed(self):
        return [node for node in self.nodes if node not in self.latent + self.selected]

    def model(self, **options):
        return Model(self.edges, nodes=self.nodes, latent=self.latent, selected=self.selected, **options)

    def text(self):
        roles = [f"{node} [{role}]" for role in ("latent", "selected") for node in getattr(self, role)]
        return "\n".join([*self.nodes, *map(" ".join, self.edges), *roles, ""])


def random_graph(seed, size=6, density=0.35, bidirected=0.0, hidden=0.0, backwards=0.0):
    chance = random.Random(seed)
    nodes = [f"n{number}" for number in range(size)]
    edges = []
    for a, b in combinations(chance.sample(nodes, size), 2):
        kinds = [((a, "->", b), density), ((a, "<->", b), bidirected), ((b, "->", a), backwards)]
        edges += [edge for edge, likelihood in kinds if chance.random() < likelihood]
    special = [node for node in nodes[2:] if chance.random() < hidden]
    return Sketch(nodes, edges, tuple(special[::2]), tuple(special[1::2]))


def random_questions(sketch, count, soft=True, sets=True):
    """(X, Y, Z, soft) as lists."""
    chance = random.Random(str(sketch))
    free = [node for node in sketch.nodes if node not in sketch.selected]
    for _ in range(count):
        x, y, *rest = chance.sample(free, len(free))
        parts = [[x], [y], [], [], []]
        for node in rest:
            chance.choices(parts, [sets, sets, 6, 2 * soft, 10])[0].append(node)
        yield tuple(parts[:4])


def subsets(items):
    return [frozenset(part) for size in range(len(items) + 1) for part in combinations(items, size)]


def unordered(edges):
    """A set of edges in which one with equal marks is the same from either end."""
    return {(frozenset((a, b)), arrow) if arrow in ("<->", "--", "@-@") else (a, arrow, b) for a, arrow, b in edges}


def shared_cases(name):
    path = SHARED / "cases" / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else []


def spelled_edges(model):
    return "; ".join(" ".join(map(str, edge)) for edge in model.edges)
