"""What happened in a recorded battle, in figures and in words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.engine.constants import BLUE, RED, TICKS_PER_SECOND
from drillyard_sim.replays.replay import FIRED, HEALTH, HITS, Replay, Tally, X, Y


class Result(NamedTuple):
    """How a side did, or one of its squads."""

    name: str
    side: int
    soldiers: int
    standing: int
    fired: int
    hits: float  # a pellet is a part of one

    @property
    def accuracy(self) -> float | None:
        return self.hits / self.fired if self.fired else None


class Falls(NamedTuple):
    """A row for each soldier who fell."""

    side: NDArray[np.int64]
    tick: NDArray[np.int64]
    at: NDArray[np.float64]


class Report(NamedTuple):
    sides: list[Result]
    squads: list[Result]
    seconds: NDArray[np.float64]
    damage: NDArray[np.float64]  # (sides, seconds): dealt so far
    falls: Falls


def report_on(replay: Replay) -> Report:
    last, armies = replay.poses[-1], replay.billing.armies

    def result(name: str, side: int, rows: NDArray[np.bool_]) -> Result:
        standing = int(np.count_nonzero(last[HEALTH, rows]))
        fired, hits = (int(last[track, rows].sum()) for track in (FIRED, HITS))
        return Result(name, side, int(rows.sum()), standing, fired, hits / replay.hit_parts)

    fallen = np.flatnonzero(last[HEALTH] == 0)
    fell_in = (replay.poses[:, HEALTH, fallen] == 0).argmax(axis=0)
    return Report(
        sides=[result(army.name, side, replay.side == side) for side, army in enumerate(armies)],
        squads=[
            result(army.squads[squad], side, (replay.side == side) & (replay.squad == squad))
            for side, army in enumerate(armies)
            for squad in sorted(set(army.soldiers))
        ],
        seconds=replay.sample_ticks / TICKS_PER_SECOND,
        damage=replay.tallies[..., Tally._fields.index("damage")].T.astype(float),
        falls=Falls(
            replay.side[fallen],
            replay.sample_ticks[fell_in],
            last[X : Y + 1, fallen].T.astype(float) * replay.billing.unit,
        ),
    )


def verdict(replay: Replay) -> tuple[str, str]:
    """Who won, and why."""
    if replay.winner == "draw":
        return "A draw", "Nothing separates the sides."
    side = BLUE if replay.winner == "blue" else RED
    headline = f"{replay.winner.capitalize()} wins: {replay.billing.armies[side].name}"
    tallies = replay.tally(replay.ticks)
    return headline, _reason(replay, tallies[side], tallies[1 - side])


def _reason(replay: Replay, won: Tally, lost: Tally) -> str:
    victory = replay.billing.victory
    if victory == "damage":
        return f"Dealt {won.damage:,} damage against {lost.damage:,}."
    if victory == "flag" and won.score > lost.score:
        ours, theirs = won.score / TICKS_PER_SECOND, lost.score / TICKS_PER_SECOND
        return f"Held the flag for {ours:.1f} s against {theirs:.1f} s."
    if lost.standing == 0 < won.standing:
        seconds = replay.ticks // TICKS_PER_SECOND  # as the clocks show it
        return f"A wipe-out after {seconds} s, with {won.standing:,} standing."
    if won.standing > lost.standing:
        return f"Time ran out with {won.standing:,} standing against {lost.standing:,}."
    if won.damage == lost.damage:
        return "Level on soldiers and damage, but nearer the middle of the field."
    return f"A level score, but ahead on damage, {won.damage:,} to {lost.damage:,}."
