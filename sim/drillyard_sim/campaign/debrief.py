"""Why blue lost a battle, from that battle's own figures, and the exercise for each weakness."""

from typing import Literal, NamedTuple

import numpy as np

from drillyard_sim.engine.constants import BLUE, RED, RELOAD_TICKS, SHOT_RANGE, TICKS_PER_SECOND
from drillyard_sim.files.folders import shipped_files
from drillyard_sim.files.scenarios import load_scenario
from drillyard_sim.replays.replay import FIRED, HEALTH, HITS, Replay, X, Y
from drillyard_sim.replays.report import Report, report_on
from drillyard_sim.scenario import Scenario

Weakness = Literal["flag", "walls", "advance", "trigger", "range", "aim", "dodge"]

_MOST_SAMPLES = 120
_MANY = 0.3  # of an army
_BY_A_WALL = 20.0
_SLOW_FIRE = 0.35  # of the shots that reloading allows
_OUTRANGED = 1.4  # times as far
_POOR_AIM, _WORSE_AIM = 0.1, 0.8  # of all shots; of the rival's accuracy
_CLEAR_LEAD = 0.05  # of all the damage that the rival dealt


class Finding(NamedTuple):
    weakness: Weakness
    title: str
    evidence: str

    def exercise(self) -> Scenario:
        return load_scenario(shipped_files("campaign/remedies", ".toml")[self.weakness])


class Conduct(NamedTuple):
    """How one side fought. Shots count only with an enemy in range, as the rest cost nothing."""

    soldiers: int
    absent: int  # never had an enemy in range
    walled: int  # never hit anyone, and spent most of the battle against a wall
    chances: int  # shots that reloading allowed
    fired: int
    hits: int
    hit_range: float  # the mean distance to the nearest enemy when a shot hit

    @property
    def accuracy(self) -> float:
        return min(self.hits / max(self.fired, 1), 1)

    @property
    def fire_rate(self) -> float:
        return min(self.fired / max(self.chances, 1), 1)


def conduct_in(replay: Replay) -> tuple[Conduct, Conduct]:
    picked = np.unique(np.linspace(0, len(replay.poses) - 1, _MOST_SAMPLES).astype(int))
    poses, spans = replay.poses[picked].astype(np.int64), np.diff(replay.sample_ticks[picked])
    alive = poses[:-1, HEALTH] > 0
    at = (poses[:-1, X] + 1j * poses[:-1, Y]) * replay.billing.unit
    fired, hits = (
        np.diff(poses[:, FIRED], axis=0),
        np.diff(poses[:, HITS], axis=0) / replay.hit_parts,
    )
    by_a_wall = np.zeros_like(alive)
    for start, end in replay.billing.ground.walls:
        along, offset = complex(*end) - complex(*start), at - complex(*start)
        by_a_wall |= abs(offset - (offset / along).real.clip(0, 1) * along) < _BY_A_WALL

    def conduct(side: int) -> Conduct:
        us, them = replay.side == side, replay.side != side
        gaps = abs(at[:, us, None] - at[:, None, them])
        nearest = gaps.min(axis=2, where=alive[:, None, them], initial=1e6)
        in_range, landed = alive[:, us] & (nearest <= SHOT_RANGE), hits[:, us]
        is_stuck = (by_a_wall & alive)[:, us].sum(axis=0) > alive[:, us].sum(axis=0) / 2
        return Conduct(
            soldiers=int(us.sum()),
            absent=int((~in_range.any(axis=0)).sum()),
            walled=int((is_stuck & ~landed.any(axis=0)).sum()),
            chances=int(spans @ in_range.sum(axis=1) / RELOAD_TICKS),
            fired=int(fired[:, us][in_range].sum()),
            hits=int(landed.sum()),
            hit_range=float((nearest.clip(0, SHOT_RANGE) * landed).sum() / max(landed.sum(), 1)),
        )

    return conduct(BLUE), conduct(RED)


def debrief(replay: Replay) -> list[Finding]:
    """At least one finding, the most basic first."""
    (ours, theirs), report = conduct_in(replay), report_on(replay)
    findings = []
    held, lost = (tally.score / TICKS_PER_SECOND for tally in replay.tally(replay.ticks))
    if replay.billing.victory == "flag" and held < lost:
        evidence = f"You held it for {held:.0f} s, and they for {lost:.0f} s."
        findings.append(Finding("flag", "They held the flag", evidence))
    if is_stuck := ours.walled >= _MANY * ours.soldiers:
        evidence = f"{ours.walled} of your {ours.soldiers} pushed at a wall and never hit anyone."
        findings.append(Finding("walls", "Stuck at the walls", evidence))
    elif ours.absent >= _MANY * ours.soldiers:
        evidence = f"{ours.absent} of your {ours.soldiers} never had an enemy in range."
        findings.append(Finding("advance", "Too many never engaged", evidence))
    if ours.chances and ours.fire_rate < _SLOW_FIRE:
        evidence = (
            f"With an enemy in range, you fired {ours.fired:,} of {ours.chances:,} possible shots. "
            f"They fired {theirs.fired:,}."
        )
        findings.append(Finding("trigger", "Too slow on the trigger", evidence))
    elif ours.hits and theirs.hit_range > _OUTRANGED * ours.hit_range:
        evidence = (
            f"They hit from {theirs.hit_range:.0f} away on average, and you only from "
            f"{ours.hit_range:.0f}."
        )
        findings.append(Finding("range", "Outranged", evidence))
    if ours.fired and not is_stuck and ours.accuracy < max(_POOR_AIM, _WORSE_AIM * theirs.accuracy):
        evidence = f"With an enemy in range, {ours.accuracy:.0%} of your shots hit"
        evidence += f", and {theirs.accuracy:.0%} of theirs" * (theirs.accuracy > ours.accuracy)
        findings.append(Finding("aim", "Poor aim", f"{evidence}."))
    return findings or [_attrition(report)]


def _attrition(report: Report) -> Finding:
    """The shooting was sound, so what is left to learn is not being shot."""
    ours, theirs = report.damage
    totals = f"You dealt {ours[-1]:,.0f} damage and took {theirs[-1]:,.0f}."
    lead = ours - theirs
    if lead[-1] >= 0:
        return Finding("dodge", "Their fire counted for more", f"{totals} More of yours fell.")
    if lead.max() > _CLEAR_LEAD * theirs[-1]:
        turned = report.seconds[np.flatnonzero(lead > 0)[-1]]
        return Finding("dodge", "Worn down", f"You led on damage until {turned:.0f} s. {totals}")
    return Finding("dodge", "Hit too often", f"You never had a clear lead. {totals}")
