"""XML and HTML, through the standard library. It loads no external entity, and expat limits internal ones."""

import html
import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from reasoner.errors import ReasonerError


def parse_xml(name: str, content: str | bytes) -> Element:
    """The document, with each tag in lower case and without its namespace."""
    try:
        root = fromstring(content)
    except (ParseError, LookupError, ValueError) as error:
        line, column = getattr(error, "position", (1, 0))
        cause = f"the file is not well-formed XML: {str(error).partition(': line')[0]}"
        raise ReasonerError(
            cause, "Export it again, or correct it at this place.", f"{name}:{line}:{column + 1}"
        ) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    return root


def texts(element: Element, tag: str) -> list[str]:
    return [(child.text or "").strip() for child in element.findall(tag)]


def plain_text(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<br\s*/?>", " ", markup))).split())


def without_html(label: str) -> str:
    """yEd takes a label as HTML if it starts with <html>."""
    return plain_text(label) if label.lstrip().lower().startswith("<html>") else label
