"""`Population.run`, its reasons to stop, and its progress bar."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import rtneat
from rtneat import Stop, progress
from tests.rtneat.helpers import SCHEDULERS, evolve, facts, population_of, score


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@pytest.mark.parametrize(
    ("limits", "reason", "evaluations"),
    [
        ({"target": 15, "budget": 99}, "target", 15),
        ({"target": 99, "budget": 33}, "budget", 33),
        ({"budget": 0}, "budget", 0),
        ({"patience": 7}, "no change", 27),
        ({"patience": 7, "tolerance": 50}, "no change", 8),
        ({"patience": 20, "watch": "mean", "tolerance": 50}, "no change", 30),
    ],
)
def test_each_reason_to_stop(scheduler, limits, reason, evaluations):
    population, calls = population_of(scheduler=scheduler), count(1)
    assert population.run(lambda network: min(next(calls), 20), **limits) == reason
    assert population.evaluations == evaluations


def test_a_rising_mean_keeps_a_search_going_when_the_best_stands_still():
    stop = Stop(patience=2, watch="mean")
    reasons = [stop.reason(n, 9, mean) for n, mean in enumerate([1, 2, 3, 3, 2])]
    assert reasons == [None] * 4 + ["no change"]


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({}, "never end"),
        ({"budget": -1}, "budget"),
        ({"patience": 0}, "patience"),
        ({"target": float("nan")}, "a fitness"),
        ({"budget": 1, "watch": "worst"}, "watch"),
        ({"budget": 1, "tolerance": -1}, "tolerance"),
    ],
)
def test_bad_limits_are_refused(limits, message):
    with pytest.raises(ValueError, match=message):
        Stop(**limits)


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_an_interrupted_run_goes_on_as_if_it_had_not_been(scheduler):
    def interrupt(network):
        raise KeyboardInterrupt

    broken, whole = population_of(scheduler=scheduler), population_of(scheduler=scheduler)
    evolve(broken, 25)
    with pytest.raises(KeyboardInterrupt):
        broken.run(interrupt, budget=60)
    for population in (broken, whole):
        population.run(score, budget=60)
    assert facts(broken.members) == facts(whole.members)


@pytest.mark.parametrize(
    ("terminal", "wanted", "delay", "shown"),
    [("1", True, 0, True), ("1", False, 0, False), ("0", True, 0, False), ("1", True, 1e9, False)],
)
def test_the_bar_shows_only_for_a_long_run_on_a_terminal(
    terminal, wanted, delay, shown, monkeypatch, capsys
):
    monkeypatch.setenv("TTY_COMPATIBLE", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_FIRST_AFTER", delay)
    monkeypatch.setattr(progress, "_EVERY", 0)
    population_of().run(lambda network: 0.5, budget=20, progress=wanted)
    out, err = capsys.readouterr()
    assert out == ""
    assert "19 evaluations, best 0.5" in err if shown else err == ""


@pytest.mark.parametrize("scheduler", ["real-time", "generational"])
def test_an_interrupt_at_any_call_leaves_a_population_that_saves_and_goes_on(
    scheduler, tmp_path, request
):
    settings = rtneat.Settings(scheduler=scheduler, add_node=1, restart_every=3)
    population = rtneat.Population(2, 1, 4, seed=1, settings=settings)
    request.addfinalizer(lambda: sys.setprofile(None))
    for countdown in range(1, 400, 3):
        calls = count()

        def interrupt(frame, event, argument, calls=calls, countdown=countdown):
            is_ours = "rtneat" in frame.f_code.co_filename
            if is_ours and event in ("call", "c_return") and next(calls) == countdown:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            sys.setprofile(interrupt)
            population.run(lambda network: network((1, 0))[0], budget=10**9)
        pickle.loads(pickle.dumps(population))
    population.save(tmp_path / "saved.json")
    loaded = rtneat.Population.load(tmp_path / "saved.json")
    assert len(loaded.ask_many()) > 0
    assert loaded.evaluations == population.evaluations > 100


def test_threads_share_a_population():
    population = rtneat.Population(2, 1, 20, seed=1, settings=rtneat.Settings(add_node=1))

    def judge(_):
        candidate = population.ask()
        population.tell(candidate, len(candidate.genome.hidden))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(judge, range(600)))
    assert population.evaluations == 600
    assert len(population.ask_many()) == 20


def test_abandoned_candidates_are_asked_again():
    population = rtneat.Population(2, 1, 5, seed=1)
    abandoned = [each.birth for each in population.ask_many()]
    population.take_back()
    assert [each.birth for each in population.ask_many()] == abandoned
    assert population.run(lambda network: 0, budget=1e1) == "budget"


def test_a_restart_brings_minimal_members_and_keeps_the_hall_of_fame():
    settings = rtneat.Settings(scheduler="generational", add_node=1, restart_every=4)
    population = rtneat.Population(2, 1, 10, seed=1, settings=settings)
    population.run(lambda network: len(network.genome.hidden), budget=40)
    best, newest = population.best, max(each.birth for each in population.members)
    recruits = population.ask_many()
    assert not any(each.genome.hidden for each in recruits)
    assert min(each.birth for each in recruits) > newest
    assert population.best is best
    assert best.fitness > 0
