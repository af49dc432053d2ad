"""A short cut past the parser for lines such as `assert not x _||_ y | a, b`, which programs write by the 100,000.

Each gives just what the grammar would. Any other line, and any with a keyword for a name, is left to the grammar.
"""

import re
from collections.abc import Collection

from reasoner.errors import Place, Source
from reasoner.language.written import Name, Written

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.]*")


def take_plain_claims(source: Source, keywords: Collection[str]) -> tuple[list[Written], str]:
    """The claims; and the text with blanks in their place, so that every other place stays as it is."""
    name = rf"(?!(?:{'|'.join(map(re.escape, keywords))})\b){_NAME.pattern}"
    line = re.compile(rf"(?m)^assert (not )?({name}) _\|\|_ ({name})(?: \| ({name}(?:, {name})*))?$")
    text, claims, kept, copied = source.text, [], [], 0
    for match in line.finditer(text):
        start, end = match.span()
        place = Place(source, start, end - start)
        x, y, *given = [
            Name(word[0], Place(source, word.start(), len(word[0])))
            for word in _NAME.finditer(text, match.start(2), end)
        ]
        question = Written("separation", ((x,), (y,), given or None), place)
        if match[1]:
            question = Written("negation", (Name("not", Place(source, match.start(1), 3)), question), place)
        claims.append(Written("claim", (question,), place))
        # A run of claims leaves one `;`, which is still an error if it stands inside brackets.
        follows_a_claim = copied and start == copied + 1
        kept += [" " * (end - copied)] if follows_a_claim else [text[copied:start], ";".ljust(end - start)]
        copied = end
    return claims, "".join([*kept, text[copied:]])
