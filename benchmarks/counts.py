"""Exact counts, which no peer can give, through the command line with one process."""

import json
import subprocess
import sys

from benchmarks.harness import ROOT, Row, network, network_path

NAMES = [
    "insurance",
    "water",
    "alarm",
    "magic-niab",
    "barley",
    "hailfinder",
    "magic-irri",
    "hepar2",
    "win95pts",
    "arth150",
    "pathfinder",
    "munin1",
    "diabetes",
]
SMALL_SETS = [("munin1", 3), ("andes", 3)]


# A child's peak memory starts at its parent's size, so a small process stands in between.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print([time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024, status])
"""


def measured(*words):
    """Seconds, peak megabytes (on Linux) and the exit status of a command."""
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "reasoner", *map(str, words)]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def rows():
    for name in NAMES:
        seconds, megabytes, status = measured("list", network_path(name), "--count", "--jobs", 1, "--timeout", 60)
        yield Row(f"`list --count`, {network(name).name}: {megabytes} MB{', not finished' * bool(status)}", seconds)
    for name, most in SMALL_SETS:
        options = ["--count", "--max-given", most, "--jobs", 1, "--timeout", 60]
        seconds, megabytes, status = measured("list", network_path(name), *options)
        work = f"`list --count --max-given {most}`, {network(name).name}: {megabytes} MB"
        yield Row(work + (", not finished" if status else ""), seconds, "the time allowed", 20, 1)
