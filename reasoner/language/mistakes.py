"""Names the cause of a syntax error, from a table of the mistakes that people make."""

import re
from collections.abc import Mapping

from lark import UnexpectedInput, UnexpectedToken

from reasoner.errors import ReasonerError
from reasoner.graph.names import quote, suggestion
from reasoner.language.syntax import Reading

_ARROWS = "The arrows are ->, <-, <->, --, and with circles @->, <-@, @-@, @-- and --@."
_WINDOW = 200
# Patterns over the statement, with a NUL where the parser stopped.
_MISTAKES = [
    (
        r"^(strict +)?(dag|mag|pag|pdag|digraph|graph)\b.*\0.*\{",
        "this is dagitty or DOT, not the .dsep language",
        "Read it with --format dagitty or --format dot.",
    ),
    (r'\0"[^"]*$', "this quote is never closed", 'End the name with " on the same line.'),
    (r"\0'", "single quotes do not make a name", "Use double quotes."),
    (r"\0(//|/\*|%)", "this is not a comment", "A comment starts with #."),
    (r"[-<>]\0[-<>]|\0(=>|<=|[-<>](?!\w)(?<!->)(?![->])|[–—−]+>)|\0o-[>o]|<-o +\0", "unknown arrow", _ARROWS),
    (r"^(?!\?|assert\b)(?=.*(_\|\|_|[⊥⫫⟂]|=\?))", "a question needs '?' or 'assert' in front", "Put '? ' before it."),
    (r"^[^?{(\[|]*\0,", "a list of nodes needs braces", "Write {a, b} -> c, and end a statement with ';'."),
    (r"\] *\0(<-|->|--)", "attributes go at the end of a statement", "Describe the node in a statement of its own."),
    (r"(->|<-|--|[→←↔]) *\0(;|$)", "this arrow leads nowhere", "Name a node after it, on the same line."),
    (r"\| *\0(;|$)", "nothing follows the bar", "Name the given nodes, write {} for none, or drop the bar."),
    (r"\bpos *= *[-\d.]+ *, *\0", "'pos' needs quotes", 'Write it as pos="1,2".'),
]
# These come first, because each also looks like a name that needs quotes.
_MISTAKES_LIKE_NAMES = [
    (r"= *[\d.,  ]+\0[/%]", "a chance is a decimal number or a fraction", "Write 0.25 or 1/4, not 25%."),
    (r"[“”„].*\0", "curly quotes do not make a name", "Use straight double quotes."),
    (r"^\? .*\bpaths\b.*\0(_\|\|_|[⊥⫫⟂])", "'paths' takes its two ends with a comma", "Write paths x, y | z."),
    (r"\0_?\|_|\0\|\||_\0\|", "malformed independence sign", "Write it as _||_."),
    (r"^\? .*\0(given|if)\b|^\? (\? *)?beliefs +\0\w", "the evidence needs a bar before it", "Write | a, b."),
    (r"^\? .*\) *= *\0P", "a question about two probabilities uses '=?'", "Write P(a | b) =? P(a)."),
    (r"\0[!-]\w.*\)", "this does not negate a node", "For the state false, write 'not' before the name."),
]
_STATEMENT_WORDS = ("rules", "load")
_OTHER_TOOLS_WORDS = {
    **dict.fromkeys(["backdoor", "adjustment", "confounders", "control", "effect"], "adjust"),
    **dict.fromkeys(["dsep", "dseparated", "separated", "independent", "dconnected", "connected"], "x _||_ y | z"),
    **dict.fromkeys(["iv", "instrumental"], "instruments"),
    **dict.fromkeys(["id", "estimand"], "identify"),
    **dict.fromkeys(["explain"], "why"),
    **dict.fromkeys(["trails"], "paths"),
    **dict.fromkeys(["mb", "markov"], "blanket"),
    **dict.fromkeys(["prob", "probability", "posterior"], "P"),
}
_SIGN = r"_\|\|_|[⊥⫫⟂→←↔]|->|<-|--"
_JOINED_NAME = r"([\w.]+)\0((?:[-/'+&$:]+[\w.]+)+|[*'+$])"
_SPACED_NAME = r"([\w.]+)([^\S\n]+)\0([\w.]+(?: (?!_\|)[\w.]+)*)"
_EXPECTED = {
    "NAME": "a name", "ARROW": "an arrow", "NUMBER": "a number", "_INDEPENDENT": "'_||_'", "COMMA": "','",
    "VBAR": "'|'", "LBRACE": "'{'", "RBRACE": "'}'", "RSQB": "']'", "RPAR": "')'", "EQUAL": "'='",
}  # fmt: skip


def syntax_error(
    error: UnexpectedInput, reading: Reading, in_question: bool, forms: Mapping[str, str]
) -> ReasonerError:
    """`forms` has an example for each word that starts a question."""
    source, text = reading.source, reading.source.text
    token = error.token if isinstance(error, UnexpectedToken) else None
    at_end = token is not None and token.type == "$END"
    stop = len(text.rstrip()) if at_end else error.pos_in_stream or 0
    if reading.brackets and not _is_closed(text, *reading.brackets[-1]):
        opened, closer = reading.brackets[-1]
        return ReasonerError(f"this '{text[opened]}' is never closed", f"End it with '{closer}'.", source.at(opened))

    before = re.split("[\n;]", text[max(stop - _WINDOW, 0) : stop])[-1].lstrip()
    after = text[stop : stop + _WINDOW].partition("\n")[0].partition("#")[0].rstrip()
    asking = in_question or text.startswith(("?", "assert "), reading.start)
    context = f"? {before}\0{after}" if asking else f"{before}\0{after}"
    place = source.at(stop, 1 if at_end or token is None else len(token))
    for pattern, cause, mend in _MISTAKES_LIKE_NAMES:
        if re.search(pattern, context):
            return ReasonerError(cause, mend, place)
    word = before.removeprefix("?").strip()
    keywords = (*forms, *_STATEMENT_WORDS)
    if word.isalpha() and word not in keywords and (asking or re.search(r'_\|\|_|^"|^\w+$', after)):
        word_place = source.at(text.rfind(word, 0, stop), len(word))
        if guess := suggestion(word, keywords, cutoff=0.7):
            return ReasonerError(f"unknown keyword '{word}'", guess, word_place)
        # `blood pressure _||_ x` is a name with a space. `backdoor x, y` has no sign of any question.
        if (
            asking
            and re.match(r"[\w{\"]", after)
            and (word.lower() in _OTHER_TOOLS_WORDS or not re.search(_SIGN, after))
        ):
            return ReasonerError(f"unknown question '{word}'", _nearest_question(word, forms), word_place)
    if match := re.search(_JOINED_NAME, context):
        name = match[1] + match[2]
        place = source.at(stop - len(match[1]), len(name))
        return ReasonerError(f"the name {name} needs quotes", f"Write it as {quote(name)}.", place)
    for pattern, cause, mend in _MISTAKES:
        if re.search(pattern, context):
            return ReasonerError(cause, mend, place)
    if match := re.search(_SPACED_NAME, context):
        name = "".join(match.groups())
        between = "a comma" if asking or reading.brackets else "an arrow or ';'"
        mend = f"For one name write {quote(name)}, with the quotes; for two, put {between} between them."
        return ReasonerError(
            "a name with a space needs quotes", mend, source.at(stop - match.end(2) + match.start(1), len(name))
        )

    found = repr(text[stop] if token is None else token.value) if after else "end of the line"
    expected = getattr(error, "accepts", None) or getattr(error, "allowed", None) or ()
    options = " or ".join(word for terminal, word in _EXPECTED.items() if terminal in expected)
    opening = re.match(r"\W*(\w*)", before)
    form = f"The form is {forms.get(opening[1] if opening else '', 'x _||_ y | a, b' if asking else 'a -> b')}."
    mend = f"Expected {options}. " if options else ""
    return ReasonerError(f"unexpected {found}", mend + form, place)


def _nearest_question(word: str, forms: Mapping[str, str]) -> str:
    if meant := _OTHER_TOOLS_WORDS.get(word.lower()):
        return f"Did you mean '{forms.get(meant, meant)}'? 'reasoner ask --help' lists the questions."
    return f"A question is 'x _||_ y | z', or starts with one of: {', '.join(forms)}. See 'reasoner ask --help'."


def _is_closed(text: str, opened: int, closer: str) -> bool:
    closed = text.find(closer, opened)
    return closed >= 0 and (
        text.find(text[opened], opened + 1, closed) < 0 or text.count(closer) >= text.count(text[opened])
    )
