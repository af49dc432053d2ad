"""Finds rule files and follows their includes, before clingo sees any of their text.

clingo would look for an include in the working directory, and some of its messages about stray characters
end the process. So it gets each file with the comments and includes blanked out, and ASCII outside strings.
"""

import re
from os import fstat, stat_result
from os.path import abspath, isfile, samestat
from pathlib import Path
from typing import NamedTuple

from reasoner import limits
from reasoner.errors import LimitError, Place, ReasonerError, Source
from reasoner.graph.names import suggestion, unquote
from reasoner.job import current_job
from reasoner.system.files import decode, read_bytes

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the rules inside the package; a checkout holds them beside it.
SHIPPED = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"

_STRING = r'"(?:[^\\"\n]|\\["\\n])*"'
_TOKEN = re.compile(
    rf"(?P<string>{_STRING})|(?P<block>%\*)|(?P<comment>%[^\n]*)|#include\s*(?P<include>{_STRING})\s*\."
    r'|(?P<directive>#include|#script)|(?P<space>[^\S \n\t])|(?P<stray>"|[^ -~\n\t])'
)
_BLOCK_EDGE = re.compile(r"%\*|\*%")
_NESTING = re.compile(rf"{_STRING}|(?P<operator>\.\.|[-+*/\\^?&~|])|[(),;.]")
_NOT_NEWLINE = re.compile(r"[^\n]")


class RuleText(NamedTuple):
    source: Source
    code: str
    shipped: bool


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.lp"))


def locate(name: str, folder: Path) -> Path:
    """The file of a shipped rule set, or else a path from `folder`."""
    names = shipped_names()
    if name in names:
        return SHIPPED / f"{name}.lp"
    if re.fullmatch(r"\w*", name) and not (folder / name).is_file():
        guess = suggestion(name, names, "Name a shipped one, or the path of a rule file.")
        raise ReasonerError(f"unknown rule set '{name}'", f"{guess} The shipped ones: {', '.join(names)}.")
    return folder / name


def read_rule_file(path: Path) -> Source:
    return decode(str(path), _bytes_of(path))


def _bytes_of(path: Path) -> bytes:
    return read_bytes(path, shipped=Path(abspath(path)).is_relative_to(SHIPPED))


class _Found(NamedTuple):
    # Says which file it is: a link may come to lead to a copy that has other neighbours to include.
    status: stat_result
    # A file that is edited twice within one tick of the clock keeps its time.
    content: bytes


class FilesRead:
    """What reading a user's rule file found on the disk, so that it need not be read again while that stays so."""

    def __init__(self) -> None:
        # None where an include was looked for, and was not there.
        self.found: dict[str, _Found | None] = {}

    def are_unchanged(self) -> bool:
        return not current_job().restricts_reading and all(_is_still(*entry) for entry in self.found.items())


def _is_still(path: str, found: _Found | None) -> bool:
    if found is None:
        return not isfile(path)
    try:
        with open(path, "rb", buffering=0) as file:
            return samestat(fstat(file.fileno()), found.status) and file.read(len(found.content) + 1) == found.content
    except OSError:
        return False


def read_with_includes(top: Path, files: FilesRead | None = None) -> tuple[RuleText, ...]:
    """The top file first, then each file that it includes, once. `files` notes those that are not shipped."""
    texts: list[RuleText] = []
    seen: set[Path] = set()
    found = files.found if files else {}

    def read(path: Path, depth: int) -> None:
        data = _bytes_of(path)
        source, named, path = decode(str(path), data), str(path), path.resolve()
        if path in seen:
            return
        seen.add(path)
        code, includes = _scan(source)
        shipped = path.is_relative_to(SHIPPED)
        if shipped:
            source = Source(path.relative_to(SHIPPED.parent).as_posix(), source.text)
        elif path.is_file():
            found[named] = _Found(path.stat(), data)
        texts.append(RuleText(source, code, shipped))
        for name, place in includes:
            if depth == limits.NESTING:
                raise LimitError(f"includes nest more than {limits.NESTING} deep", "Flatten them.", place)
            if not shipped and not isfile(path.parent / name):
                found[str(path.parent / name)] = None
            read(_included(name, path, place), depth + 1)

    read(top, 0)
    return tuple(texts)


def _included(name: str, including: Path, place: Place) -> Path:
    for path in (including.parent / name, SHIPPED / name):
        # A variant named d.lp that includes "d.lp" means the shipped one.
        if isfile(path) and path.resolve() != including:
            return path
    mend = "An include is looked for beside the including file, then among the shipped rules."
    raise ReasonerError(f"cannot find '{name}'", mend, place)


def _scan(source: Source) -> tuple[str, list[tuple[str, Place]]]:
    text, pieces, includes, done = source.text, [], [], 0
    while match := _TOKEN.search(text, done):
        place = source.at(match.start(), len(match[0]))
        if match["directive"] or match["stray"]:
            raise _refusal(match[0], place)
        if match["include"]:
            includes.append((unquote(match["include"]), place))
        end = _block_end(place) if match["block"] else match.end()
        token = text[match.start() : end]
        pieces += [text[done : match.start()], token if match["string"] else _NOT_NEWLINE.sub(" ", token)]
        done = end
    code = "".join(pieces) + text[done:]
    _check_nesting(source, code)
    return code, includes


def _check_nesting(source: Source, code: str) -> None:
    """clingo recurses over a term, and a deep one overflows its stack."""
    depth = operators = 0
    for token in _NESTING.finditer(code):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        operators = 0 if token[0] in (",", ";", ".") else operators + (token.lastgroup == "operator")
        if max(depth, operators) > limits.NESTING:
            cause = f"this term nests more than {limits.NESTING} deep"
            raise LimitError(cause, "Split it over several rules.", source.at(token.start()))


def _block_end(opening: Place) -> int:
    depth = 0
    for edge in _BLOCK_EDGE.finditer(opening.source.text, opening.start):
        depth += 1 if edge[0] == "%*" else -1
        if not depth:
            return edge.end()
    raise ReasonerError("this comment is never closed", "End it with *%.", opening)


def _refusal(token: str, place: Place) -> ReasonerError:
    cause, mend = {
        "#script": ("#script is not allowed: a rule file cannot run code", "Write it as rules."),
        "#include": ("malformed #include", 'Write it as #include "file.lp". with the full stop.'),
        '"': ("malformed string", r"Close it on the same line; the only escapes are \", \\ and \n."),
    }.get(token, (f"{token!r} is not allowed outside a string", "Use ASCII, or put it in double quotes."))
    return ReasonerError(cause, mend, place)
