"""python -m tests.fuzz FORMAT [libFuzzer options]: any bytes must give a model or a ReasonerError."""

import sys
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["reasoner"]):
    import reasoner
    from reasoner import formats

    for known in set(formats.ENDINGS.values()) - {"xml"}:
        formats.module(known)

from tests.formats.test_reading import SAMPLES
from tests.support import EXAMPLES, RULE_FILES


def main(format, *options):
    """FORMAT is an ending: txt tries recognising formats, and lp tries rule files."""
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        seeds, path = Path(folder, "seeds"), Path(folder, f"model.{format}")
        seeds.mkdir()
        samples = SAMPLES | {file.name: file.read_text() for file in [*EXAMPLES.rglob("*.*"), *RULE_FILES.iterdir()]}
        for name, text in samples.items():
            if format == "txt" or name.endswith(format):
                (seeds / name).write_text(text)

        def attempt(data):
            path.write_bytes(data)
            with suppress(reasoner.ReasonerError):
                if format == "lp":
                    reasoner.parse("a", rules=path)
                elif (loaded := reasoner.load(path, engine="clingo"))._graph.tables.rows:
                    loaded.save(path.with_name("tables.bif"))

        atheris.Setup([sys.argv[0], str(seeds), *options], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
