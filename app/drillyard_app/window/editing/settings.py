"""The Settings tab: the goal, preferred distances, the team, the arena and evolution."""

from collections.abc import Iterable

from imgui_bundle import icons_fontawesome_6 as icons

from drillyard_app.window.editing.evolution_rows import evolution_groups
from drillyard_app.window.editing.schema_rows import Row, draw_row, rows_for
from drillyard_app.window.editing.sender import Sender
from drillyard_app.window.gui import fields, theme
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_sim.evolution import Evolution
from drillyard_sim.insight.selections import how_parents_are_drawn
from drillyard_sim.scenario import Goal, Preferred
from drillyard_sim.sliders import SLIDER_INFO, goal_warnings

_GOAL = rows_for(
    Goal,
    (
        Row("reach", "Reach", "What a life must come near to count as a success"),
        Row("within", "Within", "How near it must come"),
        Row("keep", "Keep to", "What a life must keep a distance from, such as near the flag"),
        Row("at_least", "No nearer than", "The least distance to keep"),
        Row("at_most", "No farther than", "The greatest distance to keep", first=100),
        Row(
            "for_last", "For the last", "How much of the life's end this covers", "%", per_unit=0.01
        ),
        Row(
            "hits",
            "Hits, at least",
            "The hits that a life must score; 8 pellets make one",
            speed=0.1,
            first=5,
        ),
        Row(
            "max_damage",
            "Damage, at most",
            "The hits that a life may take; 8 pellets make one",
            speed=0.1,
            first=2,
        ),
    ),
)
_BAND = ["at_least", "at_most", "for_last"]
_PREFERRED = [
    Row(info.name, info.outcome_label, f"{info.label} rewards this distance, not 0", first=100)
    for info in SLIDER_INFO
    if info.name in Preferred.__struct_fields__
]
_RED_PREFERRED = [row._replace(label=row.label.replace("Distance", "Red")) for row in _PREFERRED]
_TEAM = (
    Row("population", "Population", "The team's size. Shrinking it drops the worst", live=False),
    Row("hit_points", "Hit points", "Hits that a soldier can take", speed=0.1),
    Row("friendly_fire", "Friendly fire", "Whether shots hurt team-mates"),
    Row("team_collisions", "Team-mates collide", "Whether they block each other, as in battle"),
)
_SIDE = fields.Scale(100, 10_000, speed=5, live=False)


def draw_rows(ui: Widgets, sender: Sender, rows: Iterable[Row], table: str = "") -> None:
    """Keys of the scenario, or of one of its tables."""
    values = getattr(sender.scenario, table) if table else sender.scenario
    for row in rows:
        for key, value in draw_row(ui, values, row).items():
            sender.set(f"{table}.{key}" if table else key, value)


class SettingsTab:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._shows_evolution = False

    def draw(self, ui: Widgets) -> None:
        sender, scenario = self._sender, self._sender.scenario
        tip = "The line above the arena, which is saved with the exercise"
        ui.heading(icons.ICON_FA_LIGHTBULB, "Description")
        if (text := fields.text_block(ui, "Description", tip, scenario.description, 3)) is not None:
            sender.set("description", " ".join(text.split()))
        ui.heading(icons.ICON_FA_TROPHY, "Goal")
        idle = ["within"] * (not scenario.goal.reach) + _BAND * (not scenario.goal.keep)
        draw_rows(ui, sender, (row for row in _GOAL if row.key not in idle), "goal")
        for warning in goal_warnings(scenario):
            ui.reserve(2)
            ui.warning(warning)
        ui.heading(icons.ICON_FA_RULER, "Preferred distances")
        draw_rows(ui, sender, _PREFERRED, "preferred")
        if scenario.red_team:
            ui.heading(icons.ICON_FA_RULER, "The red team's distances")
            draw_rows(ui, sender, _RED_PREFERRED, "red_preferred")
        ui.heading(icons.ICON_FA_USERS, "Team and arena")
        draw_rows(ui, sender, _TEAM)
        if size := fields.pair_row(ui, "Arena size", "Its size", scenario.size, [_SIDE, _SIDE]):
            sender.set("size", size)
        self._draw_evolution(ui)

    def _draw_evolution(self, ui: Widgets) -> None:
        tip = "How the team breeds. The defaults suit most exercises."
        self._shows_evolution = fields.fold(ui, "Evolution settings", tip, self._shows_evolution)
        if not self._shows_evolution:
            return
        settings = self._sender.scenario.evolution
        tip = "Put every evolution setting back to its default"
        if ui.button("Restore defaults", tip, width=FULL_WIDTH, enabled=settings != Evolution()):
            self._sender.set("evolution", Evolution())
        for heading, rows in evolution_groups(settings).items():
            ui.heading("", heading)
            for row in rows:
                draw_rows(ui, self._sender, [row], "evolution")
                if row.key == "selection":
                    with ui.font(theme.SMALL):
                        ui.paragraph(how_parents_are_drawn(settings))
