"""Noticing that a team has stopped getting nearer its goal, and naming a likely cause."""

import math
from collections.abc import Iterator

import numpy as np

from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.insight.records import exercise_changes
from drillyard_sim.scenario import Goal, Point, Scenario
from drillyard_sim.sliders import SLIDER_INFO, SliderInfo, training_warnings
from drillyard_sim.training import Training
from drillyard_sim.wiring_up import is_sparse

_GOOD_ENOUGH = 0.6  # success rate
# Lifetimes without an edit before a fault in the exercise is named, and before a guess is made.
_LIVES_FOR_A_FAULT, _LIVES_FOR_A_GUESS = 3, 30
_LEAST_SAMPLES = 8
_LEAST_GAIN = 0.05
_DETOUR = 1.6  # a learner's path, over the straight line
_FEW_SOLDIERS = 20


def diagnose(training: Training) -> str | None:
    """The likely cause, if learning has stalled since the exercise was last changed."""
    scenario, changes = training.scenario, exercise_changes(training)
    now, life = training.tick / TICKS_PER_SECOND, scenario.lifetime / TICKS_PER_SECOND
    undisturbed = now - (changes[-1].seconds if changes else 0)
    if undisturbed < _LIVES_FOR_A_FAULT * life or (training.success_rate or 0) >= _GOOD_ENOUGH:
        return None
    if fault := next(_faults(training), None):
        return fault
    interval = int(training.world.blue["history_interval"]) / TICKS_PER_SECOND
    span = max(_LIVES_FOR_A_GUESS * life, _LEAST_SAMPLES * interval)
    if not scenario.goal.is_set or undisturbed < span or _is_gaining(training, now - span):
        return None
    return next(_guesses(training))


def _is_gaining(training: Training, since: float) -> bool:
    """Whether success has risen, or the team has come nearer to any part of the goal."""
    history = training.history()

    def halves(outcome: str) -> tuple[float, float]:
        values = history[outcome][history["seconds"] > since]
        values = values[~np.isnan(values)]
        first, second = np.array_split(values if len(values) > 1 else np.zeros(2), 2)
        return float(first.mean()), float(second.mean())

    before, after = halves("success")
    if after >= min(before + _LEAST_GAIN, _GOOD_ENOUGH):
        return True
    goal = training.scenario.goal
    if goal.keep:
        band = goal.at_least, math.inf if goal.at_most is None else goal.at_most
        distances = np.array(halves(_keeping_slider(goal.keep).outcome))
        before, after = abs(distances - distances.clip(*band))
        if before - after > 2 * _LEAST_GAIN * max(before, 1):
            return True
    for info in _needed_sliders(goal):
        before, after = halves(info.outcome)
        gain = after - before if info.outcome == "hits" else before - after
        if gain > 2 * _LEAST_GAIN * max(before, 1):
            return True
    return False


def _keeping_slider(target: str) -> SliderInfo:
    name = "stick_together" if target == "team" else f"approach_{target}"
    return next(info for info in SLIDER_INFO if info.name == name)


def _needed_sliders(goal: Goal) -> list[SliderInfo]:
    """Those that reward what the goal asks for."""
    needs = {
        f"approach_{goal.reach}": goal.reach,
        "hit_target": goal.hits,
        "avoid_fire": goal.max_damage is not None,
    }
    return [info for info in SLIDER_INFO if needs.get(info.name)]


def _target(scenario: Scenario) -> tuple[Point, float] | None:
    """The nearest place that the goal asks to reach, and how far it may be from there instead."""
    goal = scenario.goal
    if goal.reach == "flag" and scenario.flag:
        return scenario.flag, scenario.flag_zone
    if goal.reach == "enemy" and scenario.enemies:
        if any(
            enemy.kind in ("patrol", "chaser", "soldier", "red-team") for enemy in scenario.enemies
        ):
            return None  # it may come to the team
        enemy = min(scenario.enemies, key=lambda each: math.dist(each.at, scenario.spawn_point))
        return enemy.at, enemy.zone
    return None


def _seconds_to_target(training: Training) -> float:
    """At top speed, in a straight line, from the best start."""
    scenario = training.scenario
    if not (target := _target(scenario)):
        return 0.0
    slack = target[1] + scenario.goal.within + scenario.spawn_radius + scenario.spawn_zone
    return (math.dist(target[0], scenario.spawn_point) - slack) / training.world.rules.top_speed


def _faults(training: Training) -> Iterator[str]:
    """What no amount of training can make up for."""
    scenario = training.scenario
    life, needed = scenario.lifetime / TICKS_PER_SECOND, _seconds_to_target(training)
    if needed > life:
        yield (
            f"A life of {life:.3g} s is too short to reach the target, which takes "
            f"{math.ceil(needed)} s at top speed. Raise the lifetime."
        )
    warnings = training_warnings(scenario)
    raised = sum(bool(getattr(scenario.fitness, info.name)) for info in SLIDER_INFO)
    if len(warnings) >= max(raised, 1):  # one idle slider among several does no harm
        yield warnings[0]
    if scenario.evolution.selection == "random":
        yield "Selection is set to random, so good brains are no likelier to breed."
    if not scenario.evolution.growth and training.network_size()[1] <= 1:
        yield "These brains have one link, and Growth is off, so they can't gain more. Turn it on."


def _guesses(training: Training) -> Iterator[str]:
    scenario = training.scenario
    goal, fitness = scenario.goal, scenario.fitness
    yield from training_warnings(scenario)
    for info in _needed_sliders(goal):
        if getattr(fitness, info.name) <= 0:
            yield f"The goal needs something that isn't rewarded. Raise {info.label}."
    if goal.keep and not getattr(fitness, (info := _keeping_slider(goal.keep)).name):
        yield f"Nothing leads the team to the distance that it must keep. Set {info.label}."
    if goal.reach and (getattr(scenario.preferred, f"approach_{goal.reach}") or 0) > goal.within:
        yield "The preferred distance keeps the team outside the goal. Lower it."
    if goal.reach and fitness.stand_ground > 0:
        yield "Stand ground rewards staying put, which works against the goal. Lower it."
    if (training.recent_outcomes()["damage"] or 0) > 0.7 * scenario.hit_points:
        yield "Most soldiers are shot before they get far. Raise Avoid fire, or their hit points."
    if _DETOUR * _seconds_to_target(training) > scenario.lifetime / TICKS_PER_SECOND:
        yield "A life leaves little time for anything but a straight run. Raise the lifetime."
    target = _target(scenario)
    if target and not scenario.score_by_path and _is_walled_off(scenario, target[0]):
        yield (
            "A wall is in the way, and going round first leads away from the target. "
            "Shorten it for a while, or score by the path round walls."
        )
    if goal.reach and fitness.avoid_fire >= getattr(fitness, f"approach_{goal.reach}"):
        yield "Hanging back pays as well as advancing. Lower Avoid fire."
    if training.population < _FEW_SOLDIERS:
        yield f"{training.population} soldiers try few ideas at a time. Raise the population."
    if is_sparse(training.network_size()[1], training.world.rules):
        advice = "Give them time." if scenario.evolution.growth else "Turn Growth on."
        yield f"These brains have few links, and may lack a sense that they need. {advice}"
    if len(training.species()) == 1:
        advice = "Ask for more species." if scenario.evolution.species else "Turn Species on."
        yield f"The whole team is one species, with one idea. {advice}"
    yield "The step may be too large. Train on an easier version first, then make it harder."


def _is_walled_off(scenario: Scenario, target: Point) -> bool:
    def side(start: Point, end: Point, point: Point) -> float:
        along, to = (complex(*each) - complex(*start) for each in (end, point))
        return (along.conjugate() * to).imag

    spawn = scenario.spawn_point
    return any(
        side(spawn, target, wall.start) * side(spawn, target, wall.end) <= 0
        and side(wall.start, wall.end, spawn) * side(wall.start, wall.end, target) < 0
        for wall in scenario.walls
    )
