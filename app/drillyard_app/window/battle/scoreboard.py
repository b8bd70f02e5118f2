"""The live score above the arena, and the result in words."""

import math

from drillyard_app.window.arena import palette
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, fill
from drillyard_app.window.gui.widgets import Widgets
from drillyard_sim.battle import Battle
from drillyard_sim.engine.constants import TICKS_PER_SECOND

HEIGHT = 68.0
COLOURS = {"blue": palette.BLUE, "red": palette.RED, "draw": theme.TEXT}

_WIDEST = 760.0
_CLOCK_WIDTH = 110.0
_COUNT_WIDTH = 84.0


def draw_scoreboard(ui: Widgets, battle: Battle, strip: Rect) -> None:
    margin = max((strip.width - _WIDEST) / 2, theme.PADDING)
    board = strip.inset(margin, 10, margin, 12)
    score, army = battle.score(), battle.scenario.army
    half = (board.width - _CLOCK_WIDTH) / 2
    _draw_side(ui, board.left_strip(half), "blue", battle.blue.name, score.blue_score, army)
    _draw_side(ui, board.right_strip(half), "red", battle.red.name, score.red_score, army)
    left = math.ceil((battle.time_limit - battle.tick) / TICKS_PER_SECOND)
    with ui.font(24, bold=True):
        ui.write(clock(left), board.top_strip(30), theme.WARNING if left <= 10 else theme.TEXT, 0.5)
    with ui.font(theme.SMALL):
        ui.write("time left", board.bottom_strip(16), theme.MUTED, 0.5)


def _draw_side(ui: Widgets, box: Rect, side: str, name: str, standing: int, army: int) -> None:
    """The two sides mirror each other, with their counts next to the clock."""
    colour, inwards = COLOURS[side], float(side == "blue")
    count = box.right_strip(_COUNT_WIDTH) if inwards else box.left_strip(_COUNT_WIDTH)
    rest = box.inset(right=_COUNT_WIDTH) if inwards else box.inset(left=_COUNT_WIDTH)
    with ui.font(theme.HUGE, bold=True):
        ui.write(str(standing), count, colour, 0.5)
    with ui.font(theme.LARGE, bold=True):
        ui.write(name, rest.top_strip(28), align=inwards)
    bar = rest.inset(top=32, bottom=7)
    fill(bar, theme.CONTROL, 3)
    if width := bar.width * standing / army:
        fill(bar.right_strip(width) if inwards else bar.left_strip(width), colour, 3)


def verdict(battle: Battle) -> tuple[str, str]:
    """Who won, and why."""
    score = battle.score()
    if score.winner == "draw":
        return "A draw", "Both sides have as many standing, and dealt the same damage."
    name = (battle.blue if score.winner == "blue" else battle.red).name
    fewer, more = sorted((score.blue_score, score.red_score))
    if fewer == more:
        less_damage, more_damage = sorted((score.blue_damage, score.red_damage))
        reason = f"Level on {more} standing, but ahead on damage, {more_damage} to {less_damage}."
    elif fewer == 0:
        reason = f"A wipe-out after {clock(score.ticks / TICKS_PER_SECOND)}, with {more} standing."
    else:
        reason = f"Time ran out with {more} standing against {fewer}."
    return f"{score.winner.capitalize()} wins: {name}", reason
