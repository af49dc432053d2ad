import random
import re

import pytest

import reasoner
from reasoner import LimitError, ReasonerError, limits
from reasoner.graph.names import spell

KEYWORDS = [
    "assert",
    "not",
    "why",
    "rules",
    "load",
    "count",
    "minimal",
    "moralize",
    "paths",
    "blanket",
    "adjust",
    "direct",
    "selected",
    "parents",
    "children",
    "ancestors",
    "descendants",
    "cpdag",
    "beliefs",
    "P",
    "in",
    "from",
    "max",
]
AWKWARD = [
    "a b",
    'q"x',
    "back\\slash",
    "new\nline",
    "x). p(y",
    "=1+1",
    "#",
    "é",
    "{a}",
    "_||_",
    "a,b",
    "a|b",
    "\x07",
    "7",
    "名前",
    "~",
    "*",
]


def test_chains_groups_and_marks():
    model = reasoner.parse("a -> b <- {c, d}; a -> b\ne <-> f -- g @-> h <-@ i @-@ j @-- k --@ l\nf <-> e; m")
    assert model.nodes == tuple("abcdefghijklm")
    assert [" ".join(edge) for edge in model.edges] == [
        *(
            "a -> b",
            "c -> b",
            "d -> b",
            "e <-> f",
            "f -- g",
            "g @-> h",
            "i @-> h",
            "i @-@ j",
            "j @-- k",
            "l @-- k",
        )
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffa -> b\r\nb -> c\r\n",
        "a\t->\u00a0b;;b->c",
        "a → b\nc ← b",
        "a -> {\n b, # why\n}\n\nb -> c # end",
        "a -> b\rb -> c",
        '"a" -> b -> c',
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(text, write):
    assert reasoner.load(write("m.dsep", text)).edges == (("a", "->", "b"), ("b", "->", "c"))


@pytest.mark.parametrize(
    "question",
    ["a_||_c|b", "a ⊥ c | b", "a⊥⊥c|b", "a ⫫ c | {b}", "? {a} ⟂ {c} | b, {}", "assert a _||_ c | b"],
)
def test_spellings_of_a_question(question):
    assert reasoner.parse("a -> b -> c").ask(question).separated


@pytest.mark.parametrize("word", KEYWORDS)
def test_no_word_is_reserved(word, cli, write):
    text = f"{word} -> m -> y\n{word}\n{word} [label={word}]\nassert {word} _||_ y | m\nassert not {word} _||_ y\n"
    text += f"? why {word}, m _||_ y\n? count minimal {word} _||_ y | *\n? m _||_ y | {word}, * from {{{word}}} max 1\n"
    text += f"? paths {word}, y\n? blanket {word}\n? adjust {word} -> y\n"
    text += f"assert {word} -> m\nassert not m -> {word}\n? parents {word}\n"
    text += f"? P(y | m, {word}) =? P(y | m)\n{word} in {{{word}, b}}"
    assert cli("run", write("m.dsep", text))[::2] == (0, "")


def test_accents_are_one_name_however_they_are_composed():
    model = reasoner.parse("cafe\u0301 -> x; caf\u00e9 -> y; हिन्दी -> x")
    assert model.nodes == ("café", "x", "y", "हिन्दी")
    assert model.separated("x", "y", "cafe\u0301") and model.ask("x _||_ y | cafe\u0301").separated


def test_listed_statements_parse_back_whatever_the_names(cli, write):
    file = write("m.dsep", " -> ".join(map(spell, AWKWARD)))
    model = reasoner.load(file)
    assert list(model.nodes) == AWKWARD
    lines = cli("list", file, "--minimal").out.splitlines()
    assert len(lines) == model.count_independencies(minimal=True)
    assert all(model.ask(line).separated for line in lines)


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("a -> b\ntake-home -> x", "2:1", 'Write it as "take-home"'),
        ("x -> COVID-19", "1:6", '"COVID-19"'),
        ("blood pressure -> x", "1:1", '"blood pressure"'),
        ("a -> {b c}", "1:7", "a comma"),
        ("a --> b", "1:5", "unknown arrow"),
        ("a <-- b", "1:5", "unknown arrow"),
        ("a => b", "1:3", "unknown arrow"),
        ("a o-> b", "1:3", "unknown arrow"),
        ("a ->\nb", "1:5", "leads nowhere"),
        ("a -> {b, c\nd -> e", "1:6", "never closed"),
        ('a -> "b', "1:6", "never closed"),
        ("a -> “b”", "1:6", "straight double quotes"),
        ("a, b -> c", "1:2", "needs braces"),
        ("a -> b\na _||_ b", "2:3", "needs '\\?' or 'assert'"),
        ("a -> b // note", "1:8", "starts with #"),
        ("dag { a -> b }", "1:5", "--format dagitty"),
        ("a -> b [latent]", "1:9", "an edge cannot be latent"),
        ("a [latent=false]", "1:11", "takes no value"),
        ("a [latent, selected]", "1:12", "both latent and selected"),
        ('a [pos="x"]', "1:8", "two numbers"),
        ("a; rules sigm", "1:10", "Did you mean 'sigma'"),
        ("a; rules d; rules sigma", "1:19", "already chose"),
        ('a\nload "gone.dsep"', "2:6", "cannot read"),
        ('load "m.dsep"', "1:6", "loads itself"),
        ("a -> b\n? moralise a _||_ b", "2:3", "Did you mean 'moralize'"),
        ("a -> b\nasert a _||_ b", "2:1", "Did you mean 'assert'"),
        ("a -> b\n? a _|_ b", "2:5", "malformed independence sign"),
        ("a -> b -> c\n? a ⊥ c given b", "2:9", "needs a bar"),
        ("a -> b\n? P(a | b) = P(a)", "2:14", "uses '=\\?'"),
        ("a -> b\n? paths a -> b", "2:11", "paths x, y"),
        ("a -> b\n? P(a | ¬b)", "2:9", "write 'not'"),
        ("a; P(a) = 33%", "1:13", "decimal number"),
        ("a; P(a) = 1/0", "1:11", "divides by zero"),
        ("C -> D -> E\n? P(D|CE)", "2:7", "commas"),
        ("a -> b\n? a _||_ b |", "2:13", "nothing follows the bar"),
        ("smoke -> b\n? smoking _||_ b", "2:3", "unknown node 'smoking'(.|\n)*Did you mean 'smoke'"),
        ("a -> b\n? a _||_ b | a", "2:1", "'a' is both in X and given"),
        ("a -> b -> c\n? a _||_ b | c, ~c", "2:1", "both given and soft"),
        ("a -> b -> s; s [selected]\n? a _||_ s", "2:1", "selected"),
        ("a -> b\n? {} _||_ b", "2:1", "empty"),
        ("a -> b\nassert a _||_ b | *", "2:1", "yes-or-no"),
        ("a -> b\n? minimal a _||_ b", "2:3", "does not apply"),
        ("C -> D -> E -> G\n? P(D|CEG) =? P(D|C)", "2:", "commas"),
        ("C -> D -> E -> G\n? P(D|CEG) =? P(D)", "2:7", "commas between names: C, E, G"),
        ("a -> b\nb -> c\nc -> a", "3:1", "cycle a -> b -> c -> a"),
        ("# nothing", "", "empty"),
        ("", "", "empty"),
        ("a -> b".encode("utf-16-le"), "1:2", "NUL character"),
    ],
)
def test_bad_input_gets_its_place_cause_and_mend(text, place, message, cli, write):
    status, out, error = cli("run", write("m.dsep", text))
    assert (status, out) == (2, "")
    assert re.search(f"m.dsep:{place}(.|\n)*{message}", error), error


def test_load_is_relative_to_the_model_and_brings_only_the_graph(write, cli):
    write("sub/part.csv", "from,to\nb,c")
    write("sub/part.dsep", 'load "part.csv"\nassert b _||_ c')
    file = write("m.dsep", 'assert a _||_ c | b\na -> b\nload "sub/part.dsep"\nload "sub/part.csv"')
    assert reasoner.load(file).edges == (("a", "->", "b"), ("b", "->", "c"))
    assert cli("run", file).status == 0


def test_a_lonely_latent_node_gets_a_note():
    with pytest.warns(reasoner.ReasonerNote, match="'smokng' has no edges. Did you mean 'smoking'"):
        reasoner.parse("smoking -> tar; smokng [latent]")


def test_states_for_a_lonely_node_get_a_note():
    with pytest.warns(reasoner.ReasonerNote, match="Did you mean 'weather'"):
        reasoner.parse("weather -> late; wether in {sun, rain}")


def test_not_turns_a_question_round():
    answer = reasoner.parse("a; b").ask("not a _||_ b")
    assert (bool(answer), answer.separated, str(answer)) == (False, True, "No: a is separated from b.")


def test_hidden_nodes_are_in_no_listing_and_selection_is_said():
    model = reasoner.parse("a <- u -> b -> s <- c; u [latent]; s [selected]")
    assert list(model.independencies()) == [("a", "c", {"b"})]
    assert model.connected_to("a") == {"b", "c"}
    assert str(model.ask("a _||_ c | u")) == "a is separated from c given u, s (selected)."


def test_a_product_of_groups_is_refused_before_it_is_built():
    group = "{" + ", ".join(map(str, range(2000))) + "}"
    with pytest.raises(LimitError, match=f"{limits.EDGES:,} edges"):
        reasoner.parse(f"{group} -> {group}")


@pytest.mark.filterwarnings("ignore")
def test_any_sequence_of_tokens_is_a_model_or_an_error():
    words = [
        *KEYWORDS,
        *[
            "a",
            "b",
            "a",
            "b",
            "->",
            "->",
            "<->",
            "_||_",
            "_||_",
            "|",
            ",",
            "{",
            "}",
            "[",
            "]",
            "(",
            ")",
            "=",
            "=?",
            "?",
            "?",
            "*",
            "~",
            ":",
            ";",
            ";",
            "1",
            "0.5",
            '"x"',
        ],
    ]
    chance, answered = random.Random(0), 0
    model = reasoner.parse("a -> b; x")
    for _ in range(4000):
        text = " ".join(chance.choices(words, k=chance.randint(1, 6)))
        for attempt in (reasoner.parse, model.ask):
            try:
                answered += bool(str(attempt(text)))
            except ReasonerError as error:
                assert error.cause and error.mend
    assert answered > 100


@pytest.mark.parametrize(
    "line",
    [
        "assert not a _||_ b.1 | c_2, 3d",
        "assert a_ _||_ not_b",
        "assert not _||_ count | do, P",
        "assert a _||_ b | not c",
        "assert a _||_ b  # a comment",
        "assert a _||_ b | c,",
        "{a,\nassert a _||_ b\n}",
        "assert a _||_ b\n-> c",
        "? a -> b\nrules d",
    ],
)
def test_a_file_of_many_claims_reads_as_the_grammar_would(line, monkeypatch):
    from reasoner.errors import Source
    from reasoner.language import parser
    from reasoner.language.written import Written

    def bare(part):
        """Only a whole statement's place is ever used."""
        return (part.rule, list(map(bare, part.parts))) if isinstance(part, Written) else part

    def read(many):
        monkeypatch.setattr(parser, "_MANY_CLAIMS", many)
        text = f"assert x _||_ y\nassert not x _||_ y | z\na -> b\n{line}\nassert y _||_ x"
        try:
            statements = parser.parse_statements(Source("m.dsep", text))
        except reasoner.ReasonerError as error:
            return error.place.line
        return sorted(
            ((bare(one), getattr(one, "place", 0)) for one in statements), key=lambda pair: type(pair[0]) is tuple
        )

    assert read(0) == read(10**9)


def test_two_values_of_one_attribute_get_a_note():
    with pytest.warns(reasoner.ReasonerNote, match="line 1 gave 'beta' another value"):
        model = reasoner.parse("a -> b [beta=0.4]\na -> b [beta=0.9]")
    assert "0.9" in model.text()
