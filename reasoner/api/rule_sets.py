"""The rule files that come with the package."""

import re
from pathlib import Path
from typing import NamedTuple

from reasoner.criteria.files import SHIPPED, locate, read_rule_file, shipped_names
from reasoner.criteria.rules import load_rules
from reasoner.engine.promises import promises_of


class RuleSet(NamedTuple):
    name: str
    summary: str
    # What its graphs may have beyond a DAG's arrows.
    accepts: list[str]
    path: Path


def rule_sets() -> list[RuleSet]:
    """The shipped criteria. Each `name` can be passed as `rules`.

    >>> next(rules.accepts for rules in rule_sets() if rules.name == "sigma")
    ['bidirected', 'cycles']
    """
    found = []
    for name in shipped_names():
        first_comment = re.split(r"%\s*", rule_text(name), maxsplit=2)[1].strip()
        found.append(
            RuleSet(name, first_comment, sorted(promises_of(load_rules(name)).accepts), SHIPPED / f"{name}.lp")
        )
    return found


def rule_text(name: str) -> str:
    """The text of a shipped criterion, of one of the parts that they share, or of a rule file.

    >>> "connected(Node) :-" in rule_text("parts/trails")
    True
    """
    shipped = {path.relative_to(SHIPPED).with_suffix("").as_posix(): path for path in SHIPPED.rglob("*.lp")}
    return read_rule_file(shipped.get(name.removesuffix(".lp")) or locate(name, Path())).text
