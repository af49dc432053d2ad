"""A formula as text, as LaTeX, and as the tree of docs/json.md."""

import re
from collections.abc import Iterable, Mapping, Sequence

from reasoner.graph.graph import Graph
from reasoner.questions.effects.formula import Factor, Formula, P, Sum
from reasoner.render import json
from reasoner.render.picture import printable

_TEX_ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "\n": " ",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}

# For each variable, how many primes it has at this point of the formula.
_Primes = Mapping[int, int]


def tex_name(name: str) -> str:
    if re.fullmatch("[A-Za-z]", name):
        return name
    return r"\text{" + "".join(_TEX_ESCAPES.get(character, character) for character in printable(name)) + "}"


class Spelling:
    def __init__(self, graph: Graph, first: Sequence[int]) -> None:
        """The `first` nodes, those of the question, lead every list of variables."""
        self.graph, self.first = graph, {node: index for index, node in enumerate(first)}
        self.rank = {node: rank for rank, node in enumerate(graph.causal_order)}
        self.outer: _Primes = dict.fromkeys(first, 0)

    def _sorted(self, variables: Iterable[int]) -> list[int]:
        return sorted(variables, key=lambda node: (self.first.get(node, len(self.first)), node))

    def _in_order(self, factors: Iterable[Factor]) -> list[Factor]:
        """Effects before their causes, as textbooks write them; and sums last, since each runs to the end."""

        def key(factor: Factor) -> tuple[bool, int, list[int], list[int]]:
            own = factor.of if isinstance(factor, P) else factor.over
            return isinstance(factor, Sum), -max(map(self.rank.__getitem__, own)), sorted(own), sorted(factor.free)

        return sorted(factors, key=key)

    def tree(self, formula: Formula) -> json.Object:
        def of_product(factors: list[Factor]) -> json.Object:
            trees = list(map(of_factor, self._in_order(factors)))
            return trees[0] if len(trees) == 1 else {"op": "product", "factors": trees}

        def of_factor(factor: Factor) -> json.Object:
            if isinstance(factor, Sum):
                return {"op": "sum", "over": names(factor.over), "body": self.tree(factor.body)}
            return {"op": "p", "of": names(factor.of), "given": names(factor.given)}

        def names(variables: Iterable[int]) -> list[str]:
            return json.names(self.graph, self._sorted(variables))

        top = of_product(formula.numerator)
        return {"op": "ratio", "top": top, "bottom": of_product(formula.denominator)} if formula.bottom else top

    def names(self, variables: Iterable[int], latex: bool, primes: _Primes | None = None) -> str:
        graph, primes = self.graph, primes or {}
        return ", ".join(
            (tex_name(graph.names[node]) if latex else graph.spelled[node]) + "'" * primes.get(node, 0)
            for node in self._sorted(variables)
        )

    def spell(self, formula: Formula, latex: bool, primes: _Primes | None = None) -> str:
        primes = self.outer if primes is None else primes
        top = self._product(formula.numerator, latex, primes)
        if not formula.bottom:
            return top
        bottom = self._product(formula.denominator, latex, primes)
        return rf"\frac{{{top}}}{{{bottom}}}" if latex else f"[{top}] / [{bottom}]"

    def _product(self, factors: list[Factor], latex: bool, primes: _Primes) -> str:
        spelled = [self._factor(factor, latex, primes) for factor in self._in_order(factors)]
        sums = sum(isinstance(factor, Sum) for factor in factors)
        if sums > 1:
            spelled[-sums:] = [rf"\left[{text}\right]" if latex else f"[{text}]" for text in spelled[-sums:]]
        return (r"\, " if latex else " ").join(spelled) or "1"

    def _factor(self, factor: Factor, latex: bool, primes: _Primes) -> str:
        if isinstance(factor, P):
            of, given = (self.names(variables, latex, primes) for variables in (factor.of, factor.given))
            bar = r" \mid " if latex else " | "
            return f"P({of}{bar}{given})" if given else f"P({of})"
        inner = {**primes, **{node: primes[node] + 1 if node in primes else 0 for node in factor.over}}
        over, body = self.names(factor.over, latex, inner), self.spell(factor.body, latex, inner)
        if latex:
            return rf"\sum_{{{over}}} {body}"
        body = f"({body})" if factor.body.bottom else body
        return f"Σ_{over} {body}" if len(factor.over) == 1 else f"Σ_{{{over}}} {body}"
