"""The team as a population: its species, its networks, and its champions."""

from bisect import bisect_left

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import clock, fill, paint
from drillyard_app.window.gui.widgets import ROW_HEIGHT, Widgets
from drillyard_app.window.insight.charts import size_charts, species_chart
from drillyard_app.window.insight.plots import draw_charts
from drillyard_app.window.train.session import Session
from drillyard_sim.chronicle import Champion
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.insight.names import node_names, species_name
from drillyard_sim.insight.records import censuses, sense_use

_SPECIES_CHART_ROOM = 200.0
_SIZE_CHARTS_ROOM = 210.0
_SMOOTHING = 0.15  # of the senses' use, which flickers from tick to tick


def draw_species(ui: Widgets, session: Session, room: float) -> int | None:
    """Returns the id of a species when it is clicked."""
    training, colours = session.training, session.stage.species_colours
    record = censuses(training)

    def describe(seconds: float) -> str:
        later = bisect_left(record, seconds * TICKS_PER_SECOND, key=lambda census: census.tick)
        census = record[min(later, len(record) - 1)]
        largest = sorted(census.species, key=lambda each: -each[1])[:6]
        names = ", ".join(f"{members:,} {species_name(id)}" for id, members in largest)
        return f"At {clock(census.tick / TICKS_PER_SECOND)}: {names}"

    tip = "Groups of similar brains, which protect new ideas"
    draw_charts(ui, training, [species_chart(record, colours)], _SPECIES_CHART_ROOM, tip, describe)
    clicked = None
    imgui.push_style_color(imgui.Col_.child_bg, theme.CLEAR)
    imgui.begin_child("Species list", (0, max(room - _SPECIES_CHART_ROOM, 2 * ROW_HEIGHT)))
    for id, members in record[-1].species:
        name, row = species_name(id), f"Species: {species_name(id)}"
        if ui.row(row, f"Inspect the best of the {name}", name, icon=" ", note=f"{members:,}"):
            clicked = id
        if box := ui.controls.get(row):
            fill(box.inset(left=8, top=6, bottom=6).left_strip(12), colours.colour_of(id), 3)
    imgui.end_child()
    imgui.pop_style_color()
    return clicked


class Networks:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._use, self._seen = np.zeros(0), (0, 0)

    def draw(self, ui: Widgets, room: float) -> None:
        training = self._session.training
        tip = "In the average brain. Both start small, and grow by mutation."
        draw_charts(ui, training, size_charts(censuses(training)), _SIZE_CHARTS_ROOM, tip)
        ui.heading(icons.ICON_FA_EYE, "Senses in use")
        use, seen = sense_use(training), (id(training), training.tick)
        if seen[0] != self._seen[0] or not 0 <= seen[1] - self._seen[1] < 10 * TICKS_PER_SECOND:
            self._use = use
        elif seen != self._seen:
            self._use = self._use + _SMOOTHING * (use - self._use) if self._use.any() else use
        self._seen = seen
        rows = int(max((room - _SIZE_CHARTS_ROOM - 32) // 17 - 1, 4))
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 1)
        with ui.font(theme.SMALL):
            self._draw_senses(ui, rows)
        imgui.pop_style_var()

    def _draw_senses(self, ui: Widgets, rows: int) -> None:
        rules, use = self._session.training.world.rules, self._use
        if not use.any():
            ui.paragraph("No wired sense has read anything yet. Let the team run.")
            return
        names, meanings = node_names(rules, 0), list(rules.senses.values())
        ranked = np.argsort(-use, kind="stable").tolist()
        for sense in ranked[:rows]:
            row = ui.reserve(16)
            ui.register(f"Sense: {names[sense]}", meanings[sense])
            paint(names[sense], row.left_strip(114), theme.MUTED)
            rail = row.inset(left=116, right=32, top=4, bottom=4)
            fill(rail.left_strip(max(rail.width * use[sense] / use.max() // 1, 1)), theme.ACCENT, 2)
            paint(f"{use[sense]:.0%}", row, align=1)
        if rest := ranked[rows:]:
            tip = ", ".join(names[sense] for sense in rest)
            ui.reading(f"The other {len(rest)}", f"{use[rest].sum():.0%}", tip)


def draw_hall_of_fame(ui: Widgets, session: Session) -> Champion | None:
    """Returns a champion when it is asked to come back."""
    champions = session.training.chronicle.champions
    with ui.font(theme.SMALL):
        ui.paragraph(
            "Past champions. One that comes back takes the place of the worst soldier."
            if champions
            else "Nobody yet. Keep training: the best soldier is entered from time to time, "
            "and whenever you change the exercise."
        )
    chosen = None
    for number, champion in reversed(list(enumerate(champions))):
        row, birth = ui.reserve(40), champion.brain.birth
        if not imgui.is_item_visible():
            continue
        fill(row, theme.RAISED, theme.ROUNDING)
        words = row.inset(left=8, right=78, top=3, bottom=3)
        ui.write(f"#{birth}  {champion.exercise}", words.top_strip(18))
        success = "" if champion.team_success is None else f", team {champion.team_success:.0%}"
        facts = f"{clock(champion.tick / TICKS_PER_SECOND)}{success}"
        with ui.font(theme.SMALL):
            hidden = len(champion.brain.genome.hidden)
            ui.write(f"{facts}, {hidden} hidden", words.bottom_strip(16), theme.MUTED)
            imgui.set_cursor_screen_pos((row.right - 78, row.y + 7))
            imgui.push_id(number)
            tip = f"Put #{birth} back in the team, in place of the worst"
            if ui.button(f"Bring back #{birth}", tip, text="Bring back", width=72, height=26):
                chosen = champion
            imgui.pop_id()
        imgui.set_cursor_screen_pos((row.x, row.bottom))
        ui.reserve(0)
    return chosen
