"""A picture in any format. Graphviz lays out SVG, PNG and PDF; DOT, Mermaid and TikZ need nothing installed."""

import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable
from html import escape
from importlib.util import find_spec
from pathlib import Path
from textwrap import indent

from reasoner.errors import ReasonerError, how_to_install
from reasoner.formats.loading import Origin
from reasoner.formats.saving import protect_the_model
from reasoner.render.graphviz import to_dot
from reasoner.render.mermaid import to_mermaid
from reasoner.render.picture import Picture, printable
from reasoner.render.tikz import to_tikz
from reasoner.system.files import write_whole

_ENDINGS = {
    ".dot": "dot",
    ".gv": "dot",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".svg": "svg",
    ".png": "png",
    ".pdf": "pdf",
    ".tex": "tikz",
    ".tikz": "tikz",
    ".html": "html",
}
_NOTEBOOK_ELEMENTS = 500
_PNG_DPI = 200
# pygraphviz can crash a process that draws several pictures, so each picture gets a process of its own.
_PYGRAPHVIZ_SCRIPT = f"""
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
if sys.argv[1] == "png":
    graph.graph_attr["dpi"] = "{_PNG_DPI}"
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog=graph.graph_attr.get("layout") or "dot"))
"""


def _format_of(path: Path) -> str:
    if path.suffix.lower() not in _ENDINGS:
        raise ReasonerError(
            "the ending names no kind of picture", f"Use --to, or one of: {', '.join(_ENDINGS)}.", str(path)
        )
    return _ENDINGS[path.suffix.lower()]


def save_picture(path: Path, draw_as: Callable[[str], str | bytes], origin: Origin, format: str | None = None) -> None:
    """`origin` is the model's, whose files must not be replaced by a picture."""
    protect_the_model(origin, path)
    picture = draw_as(format or _format_of(path))
    write_whole(path, picture.encode() if isinstance(picture, str) else picture)


def draw(picture: Picture, format: str) -> str | bytes:
    kind = _ENDINGS.get(f".{format}".lower())
    if kind is None:
        raise ReasonerError(f"unknown kind of picture '{format}'", "Use dot, mermaid, tikz, svg, png or pdf.")
    if kind == "html":
        raise ReasonerError("only a model makes a live page", "Use 'reasoner draw' or Model.draw, or another kind.")
    if kind == "mermaid":
        return to_mermaid(picture)
    if kind == "tikz":
        return to_tikz(picture)
    dot = to_dot(picture)
    return dot if kind == "dot" else _render(dot, kind).decode() if kind == "svg" else _render(dot, kind)


def _render(dot: str, kind: str) -> bytes:
    done = subprocess.run(_graphviz_command(kind), input=dot.encode(), capture_output=True, check=False)
    if done.returncode:
        cause = f"Graphviz failed: {done.stderr.decode(errors='replace').strip()}"
        raise ReasonerError(cause, "Write DOT instead, and lay it out with another engine, such as sfdp.")
    return done.stdout


def _graphviz_command(kind: str) -> list[str]:
    if program := shutil.which("dot"):
        return [program, f"-T{kind}", f"-Gdpi={_PNG_DPI}"] if kind == "png" else [program, f"-T{kind}"]
    if find_spec("pygraphviz") is None:
        raise ReasonerError(
            f"{kind.upper()} needs Graphviz: install its 'dot' program, or run: {how_to_install('pygraphviz')}"
        )
    return [sys.executable, "-P", "-c", _PYGRAPHVIZ_SCRIPT, kind]


def notebook_bundle(picture: Picture, text: str) -> dict[str, str]:
    """The words, above SVG where Graphviz is at hand; otherwise above Mermaid, which JupyterLab draws itself.

    A notebook shows only one of the forms, and prefers HTML and Markdown, so those hold both.
    """
    bundle = {"text/plain": text}
    if len(picture.graph.labels) + len(picture.graph.edges) <= _NOTEBOOK_ELEMENTS:
        try:
            svg = bundle["image/svg+xml"] = _render(to_dot(picture), "svg").decode()
            image = f'<img alt="The graph" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
            bundle["text/html"] = f"<pre>{escape(printable(text))}</pre>{image}"
        except ReasonerError:
            mermaid = bundle["text/vnd.mermaid"] = to_mermaid(picture)
            bundle["text/markdown"] = f"{indent(printable(text), '    ')}\n\n```mermaid\n{mermaid}```\n"
    return bundle
