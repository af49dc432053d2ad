"""What only a real process shows: signals, pipes, terminals and workers."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from reasoner import limits
from reasoner.cli.workers import start_worker
from tests.support import COMMAND, EXAMPLES, ROOT, in_new_process

ALARM = EXAMPLES / "alarm.dsep"
SILENT_GROUNDING = "connected(N) :- node(N), X = 1..2000000000, Y = 1..2000000000, X * X + Y * Y = 3."
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


def start(*words, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen([*COMMAND, *map(str, words)], cwd=ROOT, **options)


def test_a_closed_pipe_ends_a_listing_quietly():
    with start("list", ALARM, "--limit", 10**12) as process:
        assert b"_||_" in process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@posix
def test_ctrl_c_ends_a_listing_and_says_that_it_is_incomplete():
    with start(
        "list", ALARM, "--limit", 10**12, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, error = process.communicate(timeout=60)
        assert (process.returncode, error) == (130, b"interrupted; the answer is not complete.\n")


def test_the_timeout_ends_grounding_that_never_calls_back(write):
    status, out, error = in_new_process(
        "ask", ALARM, "HR _||_ CO", "--rules", write("my.lp", SILENT_GROUNDING), "--timeout", 0.7
    )
    assert (status, out) == (3, "") and "timeout" in error


def test_a_search_that_times_out_claims_only_the_sizes_it_finished():
    status, out, error = in_new_process("compare", "d", "moral", "--nodes", 12, "--timeout", 2)
    assert (status, out) == (3, "") and "Established only this" in error and "12 nodes" not in error


@posix
def test_progress_shows_on_a_terminal(write):
    ours, theirs = os.openpty()
    with start(
        "ask",
        ALARM,
        "HR _||_ CO",
        "--rules",
        write("my.lp", SILENT_GROUNDING),
        "--timeout",
        1.5,
        stderr=theirs,
    ):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while piece := os.read(ours, 1024):
                shown += piece
    os.close(ours)
    assert b"working (1 s)" in shown


def test_output_to_a_pipe_is_utf8_whatever_the_locale(write):
    outcome = in_new_process(
        "list", write("m.dsep", "é; 名"), env=os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    )
    assert outcome == (0, "é _||_ 名\n", "")


def test_jobs_do_not_change_the_output():
    one, two = (in_new_process("list", ALARM, "--minimal", "--jobs", jobs) for jobs in (1, 2))
    assert one == two and len(one.out.splitlines()) == 1560


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full, start("list", ALARM, "--limit", 5, stdout=full) as process:
        assert process.wait(60) == 2 and b"cannot write the output: No space" in process.stderr.read()


@pytest.mark.skipif(sys.platform == "win32", reason="memory is not measured there")
def test_a_worker_ends_itself_past_the_memory_limit():
    worker = multiprocessing.get_context("spawn").Process(target=outgrow_the_limit, daemon=True)
    worker.start()
    worker.join(20)
    assert worker.exitcode == 1


def outgrow_the_limit():
    limits.MEMORY_BYTES = 1
    start_worker()
    time.sleep(10)
