"""A table gives the same result however it is saved, and a faulty one gets a message."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest

import reasoner
from reasoner import LimitError, ReasonerError, ReasonerNote

MODEL = reasoner.parse('größe -> dose -> y; town -> dose; y [label="Blood pressure"]')


def _frame():
    chance = np.random.default_rng(1)
    size, town = chance.normal(1700, 900, 80).round(2), chance.choice(["Köln", "None", "St. Ives"], 80)
    dose = (size / 900 - 2 + chance.normal(size=80)).round(3)
    y = np.append((dose + chance.normal(size=80)).round(2)[:-2], [np.nan, 1])
    return pd.DataFrame({"id": range(80), "größe": size, "town": town, "dose": dose, "y": y})


FRAME = _frame()
PLAIN = FRAME.to_csv(index=False)


def results(data, **options):
    return [(test.x, test.y, test.method, test.n, round(test.p, 9)) for test in MODEL.check(data, **options)]


EXPECTED = results(FRAME)
GROUPED = FRAME.assign(größe=FRAME.größe.map("{:,.2f}".format))
FILES = {
    "plain.csv": PLAIN,
    "semicolons.csv": FRAME.to_csv(sep=";", decimal=",", na_rep="NA"),
    "quoted commas.csv": FRAME.to_csv(decimal=",", index=False),
    "thousands.csv": GROUPED.to_csv(),
    "german thousands.csv": GROUPED.assign(größe=GROUPED.größe.str.translate({44: 46, 46: 44})).to_csv(
        sep=";", decimal=","
    ),
    "tabs.txt": FRAME.to_csv(sep="\t", na_rep="."),
    "bars.dat": FRAME.to_csv(sep="|", lineterminator="\r\n"),
    "write.table.txt": FRAME.set_axis(range(1, 81)).to_csv(sep=" ", na_rep="NA", index_label=False),
    "title.csv": f"Study of dose, by town\n\nSite: 3;;\n{PLAIN}\n,,,,\n",
    "headings.csv": PLAIN.replace("größe,town,dose,y", " GRÖSSE ,Town,DOSE,blood_pressure"),
    "bom.csv": FRAME.drop(columns="id").to_csv(index=False).encode("utf-8-sig"),
    "windows.csv": PLAIN.encode("cp1252"),
    "unicode.txt": FRAME.to_csv(sep="\t").encode("utf-16"),
    "packed.csv.gz": gzip.compress(PLAIN.encode()),
}


@pytest.mark.parametrize("name", FILES)
def test_text_files(name, write):
    assert results(write(name, FILES[name])) == EXPECTED


def test_a_file_that_is_read_in_pieces(write, monkeypatch):
    monkeypatch.setattr("reasoner.data.reading.delimited._CELLS_AT_ONCE", 50)
    monkeypatch.setattr("reasoner.data.reading.delimited._OPENING_BYTES", 500)
    for name in ("thousands.csv", "unicode.txt", "title.csv"):
        assert results(write(name, FILES[name])) == EXPECTED


def test_tables_in_memory():
    nullable, text = FRAME.convert_dtypes(), FRAME.astype(object).fillna("").map(str)
    for data in (FRAME.to_dict("list"), nullable, text, FRAME.astype({"town": "category"}), io.StringIO(PLAIN)):
        assert results(data) == EXPECTED
    masked = FRAME.to_dict("list") | {"y": np.ma.masked_equal(FRAME.y.fillna(-99), -99)}
    assert results(masked) == results(FRAME.set_index("dose")) == EXPECTED


@pytest.mark.peers
def test_polars_and_arrow():
    import polars
    import pyarrow

    gaps = FRAME.assign(town=FRAME.town[:70].astype("category"))
    for frame in (FRAME, gaps):
        table = pyarrow.Table.from_pandas(frame)
        for data in (table, table.to_batches()[0], polars.from_arrow(table), polars.from_arrow(table).lazy()):
            assert results(data) == results(frame)


@pytest.mark.peers
def test_parquet_excel_stata_and_spss(tmp_path):
    import pyreadstat

    FRAME.to_parquet(tmp_path / "d.parquet")
    with pd.ExcelWriter(tmp_path / "d.xlsx") as book:
        pd.DataFrame({"About": ["dose is in mg"]}).to_excel(book, sheet_name="Notes")
        FRAME.to_excel(book, sheet_name="Data", startrow=3, startcol=1)
    codes, towns = pd.factorize(FRAME.town, sort=True)
    coded = FRAME.assign(town=codes * 10).rename(columns={"größe": "v1"})
    labels = {
        "column_labels": {"v1": "Größe"},
        "variable_value_labels": {"town": dict(zip([0, 10, 20], towns, strict=True))},
    }
    pyreadstat.write_sav(coded, str(tmp_path / "d.sav"), **labels)
    pyreadstat.write_dta(coded, str(tmp_path / "d.dta"), **labels)
    for name in ("d.parquet", "d.xlsx", "d.sav", "d.dta"):
        assert results(tmp_path / name) == EXPECTED and "Köln" in str(MODEL.check(tmp_path / name))
    FRAME.to_feather(tmp_path / "d.feather")
    pyreadstat.write_xport(coded, str(tmp_path / "d.xpt"), column_labels={"v1": "GRÖSSE"})
    assert results(tmp_path / "d.feather") == results(tmp_path / "d.xpt") == EXPECTED
    pyreadstat.write_sav(FRAME.fillna(-99), str(tmp_path / "d.sav"), variable_value_labels={"y": {-99: "Refused"}})
    with pytest.raises(ReasonerError, match="the code -99 for 'Refused'"):
        MODEL.check(tmp_path / "d.sav")


def test_a_missing_library_is_named_with_how_to_install_it(write, monkeypatch):
    monkeypatch.setattr("reasoner.data.extras.find_spec", lambda name: None)
    with pytest.raises(ReasonerError, match=r"(?s)needs pyarrow.*-m pip install pyarrow"):
        MODEL.check(write("d.parquet", b"PAR1"))


@pytest.mark.parametrize(
    ("cells", "options", "kind"),
    [
        ([1, 2, 3, 4] * 20, {}, "categories"),
        ([1, 2, 3, 4] * 20, {"numeric": "town"}, "numbers"),
        (list(range(20)) * 4, {}, "numbers"),
        (list(range(20)) * 4, {"categorical": ["town"]}, "categories"),
        ([0.5, 1.5, 2.5, 3.5] * 20, {}, "numbers"),
        ([True, False] * 40, {}, "categories"),
        (["yes", "no"] * 40, {"method": "linear"}, "numbers"),
        (["1", "2", "3", "4+"] * 20, {}, "categories"),
        ([f"{share}%" for share in range(80)], {}, "numbers"),
        (pd.date_range("2020-01-01", periods=80), {}, "numbers"),
        (pd.date_range("2020-01-01", periods=80).astype(str), {}, "numbers"),
        *(
            (pd.date_range("2020-01-01", periods=80).strftime(form), {}, "numbers")
            for form in ("%d/%m/%Y", "%m/%d/%y", "%d%b%Y")
        ),
        (pd.cut(range(80), 3, labels=["low", "mid", "high"]), {}, "categories"),
        (pd.cut(range(80), 3, labels=["low", "mid", "high"]), {"numeric": "town"}, "numbers"),
    ],
)
def test_how_a_column_is_read(cells, options, kind):
    report = MODEL.check(FRAME.assign(town=cells), **options)
    assert report.columns["town"] == kind and "town" in str(report).partition(f"Read as {kind}")[2].partition("Read")[0]


def test_an_exact_name_wins_over_a_loose_one():
    with pytest.warns(ReasonerNote):
        model = reasoner.parse("a; A; b")
    x, y = np.random.default_rng(1).normal(size=(2, 100))
    assert [(t.x, t.y) for t in model.check({"A": x, "a": y, "B": x + 0.1 * y[::-1]}) if t.rejected] == [("A", "b")]


def test_levels_that_differ_only_in_case_get_a_note():
    with pytest.warns(ReasonerNote, match="'Yes' and 'yes'"):
        MODEL.check(FRAME.assign(town=["yes", "Yes", "no", "no "] * 20))


def with_cell(column, value):
    frame = FRAME.astype(object)
    frame.loc[6, column] = value
    return "Title\n\n" + frame.to_csv(index=False)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (PLAIN.replace("dose", "doses"), r"no column for the node 'dose'\nDid you mean 'doses'\?.*dose \[latent\]"),
        (PLAIN.replace("id", "dose"), "columns 1 .* and 4 .* could each be"),
        (FRAME.assign(dose=3).to_csv(), "'dose' is constant: it is always '3'"),
        (FRAME.assign(dose=None).to_csv(), "'dose' has no values"),
        (with_cell("dose", "refused"), "'dose' holds numbers, but row 10 has 'refused'"),
        (with_cell("dose", "<0.1"), "row 10 has '<0.1'"),
        (with_cell("dose", "inf"), "infinite number in row 10"),
        (FRAME.assign(town=[0, 1] * 39 + [1, "unknown"]).to_csv(), "row 81 has 'unknown'"),
        (FRAME.assign(town=[f"P{row}" for row in range(80)]).to_csv(), "80 categories in 80 rows, as an identifier"),
        ("größe;town;dose;y\n1,250;a;1;2\n987;b;2;3\n", "'1,250' in row 2, where the comma may mark"),
        (PLAIN + "80,1,5,a,1,2\n", "row 82 has more cells"),
        (PLAIN + "Total,136000,,4,5\n", "row 82 says 'Total'"),
        (PLAIN + "Mean,1700,,0,0\nSD,900,,1,1\nSource: a survey,,,,\n", "row 82 says 'Mean'"),
        (PLAIN + f",{FRAME.größe.sum()},,{FRAME.dose.sum()},{FRAME.y.sum()}\n", "row 82 is the sum"),
        ("größe;town;dose;y\n1.250;a;1;2\n987;b;2;3\n", "'1.250', where the point may mark"),
        (FRAME.assign(town=[f"{1 + n % 12}/{1 + n % 7}/2020" for n in range(80)]).to_csv(), "read in several ways"),
        (PLAIN + '80,1,"a,1,2\n', "quote"),
        (PLAIN.partition("\n")[0], "no rows"),
        ("", "empty"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_tables(content, words, write):
    with pytest.raises(ReasonerError, match=f"(?s)d.csv: .*{words}"):
        MODEL.check(write("d.csv", content))


def test_bad_sources(write):
    for data, words in [
        ("absent.csv", "No such file"),
        (write("d.csv.gz", b"not packed"), "cannot read the table"),
        (FRAME.to_numpy(), "not a table"),
        (FRAME.to_dict("list") | {"y": [1, 2]}, "differ in their number of rows"),
        (FRAME[:0], "no rows"),
    ]:
        with pytest.raises(ReasonerError, match=words):
            MODEL.check(data)
    with pytest.raises(ReasonerError, match="to be read as numbers"):
        MODEL.check(FRAME, "linear")
    with pytest.raises(LimitError, match="1,500 categories"):
        reasoner.parse("a; b").check({"a": [f"c{n % 1500}" for n in range(6000)], "b": range(6000)})
