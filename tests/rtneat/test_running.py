"""`Population.run`, its reasons to stop, and its progress bar."""

from itertools import count

import pytest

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
