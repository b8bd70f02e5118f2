"""The live score above the arena."""

import math
from typing import NamedTuple

from drillyard_app.window.arena import palette
from drillyard_app.window.battle.stage import BattleStage
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, fill
from drillyard_app.window.gui.widgets import Widgets
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.replays.replay import Billing, Tally

HEIGHT = 78.0
COLOURS = {"blue": palette.BLUE, "red": palette.RED, "draw": theme.TEXT}

_WIDEST = 760.0
_CLOCK_WIDTH = 84.0
_COUNT_WIDTH = 88.0


class Reading(NamedTuple):
    score: str
    unit: str
    share: float  # of the army that stands, for its bar
    detail: str


def reading_of(billing: Billing, tallies: tuple[Tally, Tally], side: int) -> Reading:
    """One side's score, in the terms of what wins this battle."""
    tally, army = tallies[side], len(billing.armies[side].soldiers)
    standing, share = f"{tally.standing:,} of {army:,} standing", tally.standing / army
    if billing.victory == "flag":
        goal = f"of {billing.hold_target / TICKS_PER_SECOND:g} s held"
        return Reading(f"{tally.score / TICKS_PER_SECOND:.1f}", goal, share, standing)
    if billing.victory == "damage":
        return Reading(f"{tally.score:,}", "damage", share, standing)
    return Reading(f"{tally.score:,}", "standing", share, f"{tally.damage:,} damage")


def time_left(billing: Billing, time: float) -> int:
    """In whole game seconds."""
    return max(math.ceil((billing.time_limit - time) / TICKS_PER_SECOND), 0)


def draw_scoreboard(ui: Widgets, stage: BattleStage, strip: Rect) -> None:
    margin = max((strip.width - _WIDEST) / 2, theme.PADDING)
    board, billing, tallies = strip.inset(margin, 10, margin, 14), stage.billing, stage.tally()
    half = (board.width - _CLOCK_WIDTH) / 2
    for side, box in enumerate((board.left_strip(half), board.right_strip(half))):
        _draw_side(ui, box, side, billing.armies[side].name, reading_of(billing, tallies, side))
    left = time_left(billing, stage.time)
    with ui.font(24, bold=True):
        ui.write(clock(left), board.top_strip(36), theme.WARNING if left <= 10 else theme.TEXT, 0.5)
    with ui.font(theme.SMALL):
        ui.write("time left", board.bottom_strip(16), theme.MUTED, 0.5)


def _draw_side(ui: Widgets, box: Rect, side: int, name: str, reading: Reading) -> None:
    """The two sides mirror each other, with their scores next to the clock."""
    colour, inwards = palette.SIDES[side], 1 - side
    count = box.right_strip(_COUNT_WIDTH) if inwards else box.left_strip(_COUNT_WIDTH)
    rest = box.inset(right=_COUNT_WIDTH) if inwards else box.inset(left=_COUNT_WIDTH)
    with ui.font(theme.HUGE if reading.unit == "standing" else 24, bold=True):
        ui.write(reading.score, count.top_strip(36), colour, 0.5)
    with ui.font(theme.LARGE, bold=True):
        ui.write(name, rest.top_strip(24), align=inwards)
    with ui.font(theme.SMALL):
        ui.write(reading.unit, count.bottom_strip(16), theme.MUTED, 0.5)
        ui.write(reading.detail, rest.bottom_strip(16), theme.MUTED, inwards)
    bar = rest.inset(top=27).top_strip(7)
    fill(bar, theme.CONTROL, 3)
    if width := bar.width * min(reading.share, 1):
        fill(bar.right_strip(width) if inwards else bar.left_strip(width), colour, 3)
