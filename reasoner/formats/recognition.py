"""The format of a text whose file has no telling ending."""

import re

_OPENING = 8192
_NOISE = r'"(?:[^"\\\n]|\\.)*"|(?:#|//|%)[^\n]*|/\*(?s:.*?)\*/'
# Tried in order on the opening of a text, with its comments dropped and its strings emptied.
_SIGNS = [
    ("xml", r"\A\s*<[?!a-zA-Z]"),
    ("markdown", r"(?m)^ ?``` ?\{?(r|R|mermaid)\b"),
    ("r", r"\b(dagify|dagitty) ?\("),
    ("mermaid", r"\A\s*(---\n(?s:.*?)---\n)?(flowchart|graph) (TD|TB|BT|LR|RL)\b(?!\s*\{)"),
    ("tetrad", r"(?im)^ *Graph Nodes:"),
    ("bif", r"(?m)^ ?(network\b[^{>;]*\{\s*(\}|property\b)|variable +\S+\s*\{\s*type\b)"),
    ("net", r"\A\s*(net\s*\{|class +\w+\s*\{|(discrete +)?node +\w+\s*\{)"),
    ("gml", r"(?m)^\s*graph\s*\[\s*(directed|node|multigraph|comment|name|label|id|hierarchic)\b(?!\s*=)"),
    ("dagitty", r"(?im)(^|\()[\s'\"]*(strict\s+)?(dag|mag|pag|pdag|cpdag|admg)\b[ \w.\"]*\s*\{"),
    ("dagitty", r"(?ims)^\s*(graph\b[ \w\"]*\s*\{.*(->|<-|@)|digraph\b[ \w\"]*\s*\{.*(<-|@-|-@|--))"),
    ("dot", r"(?im)^\s*(strict\s+)?(di)?graph\b[ \w\"]*\s*\{"),
    ("modelstring", r"\A\s*'?\["),
    ("dagitty", r"\A\s*[^\s,;]+ [1EOAUS]\b( *@[-\d. ]+)? *\n[^\s,;]+ [1EOAUS]\b|\{[^{}]*\["),
]
_LAVAAN = r"(?m)^ ?[\w.]+( ?\+ ?[\w.]+)* ?(=~|<~|~~?) ?[-\w.]"
_NUMBERS = r'(?m)\A\s*([-\w."]+( [-\w."]+)+\n)?(""? )?[-\d][-+\d.e]*( [-\d][-+\d.e]*)+$'
_LANGUAGE = r"(?m)(?<![,;])(?<![,;] )(->|<-|--|[→←↔])(?![,;>-])|[{\[(]|^ ?(\?|assert |load |rules )"


def recognise(text: str, tables: bool = True) -> str:
    """The format that the opening of a text shows; the language's own, unless it is clearly another."""
    opening = text[:_OPENING]
    if re.match(r'\s*(\[1\] *)?"\[[^"\n]*\]"\s*\Z', opening):
        return "modelstring"
    bare = re.sub(_NOISE, lambda match: '""' if match[0].startswith('"') else "", opening)
    bare = re.sub(r"\s+", lambda match: "\n" if "\n" in match[0] else " ", bare.replace("\t", ","))
    if tables and re.match(_NUMBERS, bare) and bare.count("\n") > 1 and not re.search(r"\n\s*\n", opening.strip()):
        return "csv"
    spaced = bare.replace(",", " ")
    for format, sign in _SIGNS:
        if re.search(sign, spaced):
            return format
    if re.search(_LAVAAN, bare) and not re.search(r"_\|\|_|->|P\(", bare):
        return "lavaan"
    # A quoted arrow in a table's cell is no sign of the language.
    is_table = re.search("[,;]", bare) and not re.search(_LANGUAGE, re.sub(r"(?<=[,;])'?[-<>@]+", "", bare))
    return "csv" if tables and is_table else "dsep"
