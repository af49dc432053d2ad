"""One HTML page that holds a picture, a model's ground rules, and the scripts that run them."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from reasoner.graph.graph import Query
from reasoner.render.picture import Picture, printable
from reasoner.render.plan import Plan
from reasoner.render.svg import to_svg

_PAGE = Path(__file__).with_name("page")
# Each after those that it imports.
_SCRIPTS = ("program", "routes", "question", "view", "main")


def live_page(picture: Picture, program: dict[str, Any], rules: str, query: Query) -> str:
    graph = picture.graph
    model = program | {
        "names": [
            printable(graph.attributes.get(node, {}).get("label") or name) for node, name in enumerate(graph.names)
        ],
        "selected": graph.selected,
        "question": {"source": query.sources, "target": query.targets, "given": query.given, "soft": query.soft},
    }
    modules = ((_PAGE / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    script = re.sub(r"(?m)^(import .*;\n|export )", "", "\n".join(modules))
    return Template((_PAGE / "page.html").read_text(encoding="utf-8")).substitute(
        rules=escape(printable(Path(rules).name)),
        style="".join((_PAGE / name).read_text(encoding="utf-8") for name in ("page.css", "drawing.css")),
        drawing=to_svg(picture, Plan.of(picture)),
        # Without a <, no name can end the element that holds the data.
        model=json.dumps(model, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
