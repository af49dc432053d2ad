"""python -m benchmarks [GROUP ...]"""

import compileall
import subprocess
import sys
from importlib import import_module

from benchmarks.harness import ROOT, Row, machine

GROUPS = [
    "jobs",
    "stalls",
    "effects",
    "checks",
    "calibration",
    "fitting",
    "workbench",
    "questions",
    "listings",
    "minimal",
    "counts",
    "analyses",
    "features",
    "calls",
    "probability",
    "scale",
]


def report(group):
    module = import_module(f"benchmarks.{group}")
    print(f"\n## {group}\n\n{getattr(module, 'HEADER', Row.HEADER)}")
    for row in module.rows():
        print(row, flush=True)


def main():
    compileall.compile_dir(ROOT / "reasoner", quiet=1)  # As an installed package is.
    print(machine(), flush=True)
    for group in sys.argv[1:] or GROUPS:
        # A process for each group, so that none finds the compiled loop loaded by another.
        script = f"from benchmarks.__main__ import report; report({group!r})"
        subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
