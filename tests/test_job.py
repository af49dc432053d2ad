import threading

import pytest

import reasoner
from reasoner import Job, ReasonerError, Stopped
from reasoner.engine.engine import Engine
from reasoner.engine.policy import LoopPolicy
from tests.support import EXAMPLES

ENDLESS = "n(0). n(I + 1) :- n(I). connected(N) :- source(N), n(_)."


def test_a_timeout_stops_a_search_and_says_what_it_established():
    with Job(timeout=0.5), pytest.raises(Stopped, match=r"timeout of 0\.5 seconds(.|\n)*stablished"):
        reasoner.compare("d", "moral", nodes=12)


def test_another_thread_can_cancel_endless_grounding(write):
    model, job = reasoner.parse("a -> b", rules=write("my.lp", ENDLESS)), Job()
    threading.Timer(0.1, job.cancel).start()
    with job, pytest.raises(Stopped, match="cancelled"):
        model.separated("a", "b")


def test_a_lazy_list_keeps_the_job_that_asked_for_it():
    with Job() as job:
        listing = reasoner.load(EXAMPLES / "alarm.dsep").independencies(minimal=True)
    next(listing)
    job.cancel()
    with pytest.raises(Stopped):
        list(listing)


def test_a_stopped_job_leaves_the_model_usable():
    model, job = reasoner.load(EXAMPLES / "chest_clinic.dsep"), Job()
    job.cancel()
    with job, pytest.raises(Stopped):
        model.count_independencies()
    assert model.count_independencies() == 671


def test_progress_goes_to_its_own_job_alone():
    steps, model = [], reasoner.parse("a -> b -> c")
    with Job(progress=steps.append):
        other = threading.Thread(target=model.count_independencies)
        other.start()
        other.join()
        assert steps == []
        model.count_independencies()
    assert steps[0] == "counting: source 1 of 3"


@pytest.mark.parametrize("line", ['load "../secret.dsep"', 'rules "../secret.lp"', 'rules "variant.lp"'])
def test_only_files_in_the_jobs_folders_are_read(line, write):
    write("secret.dsep", "a -> b")
    write("secret.lp", "connected(N) :- node(N).")
    write("open/variant.lp", '#include "d.lp". #include "../secret.lp".')
    model = write("open/m.dsep", f"c; {line}")
    assert reasoner.load(model).nodes
    with Job(folders=[model.parent]), pytest.raises(ReasonerError, match="outside the folders"):
        reasoner.load(model)


def test_shipped_rules_are_read_under_any_job(write):
    rules = write("my.lp", '#include "sigma.lp".')
    with Job(folders=[rules.parent]):
        assert reasoner.parse("a; b", rules=rules).separated("a", "b")


def test_an_engine_follows_its_own_policy_whatever_else_is_loaded():
    warm = reasoner.parse("a -> b")._engine
    assert warm.expect(10**9).is_compiled
    assert not Engine(warm.graph, warm.rules, loop_policy=LoopPolicy()).expect(1).is_compiled
