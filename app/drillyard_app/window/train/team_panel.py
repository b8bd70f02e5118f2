"""The team in training: who they are, and what can be done with them."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, fill, width_of
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets, shortcut
from drillyard_app.window.teams.arming import draw_weapon_row
from drillyard_app.window.train import prompts
from drillyard_app.window.train.session import Session
from drillyard_sim.commands import Arm
from drillyard_sim.rules import STANDARD

_ACTION_WIDTH = 48.0


def draw_team(ui: Widgets, session: Session, fight_now: Callable[[], None]) -> None:
    rules = session.first_team.rule_set
    notes = [rules.name] * (rules is not STANDARD) + ["unsaved"] * session.has_unsaved_training
    title, note = ui.reserve(22), ", ".join(notes)
    with ui.font(theme.SMALL):
        ui.write(note, title, theme.MUTED, align=1)
        title = title.inset(right=width_of(note) + theme.GAP)
    with ui.font(theme.LARGE, bold=True):
        ui.write(session.team_name, title)
    with ui.font(theme.SMALL):
        _draw_actions(ui, session)
    imgui.same_line()
    tip = "Send this team against a trained opponent, then come back to training"
    if ui.button("Fight now", tip, icon=icons.ICON_FA_BOLT, width=FULL_WIDTH, look="primary"):
        fight_now()


def draw_facts(ui: Widgets, session: Session) -> None:
    training, rules = session.training, session.first_team.rule_set
    tip = "What the team fires from now on. It keeps what it has learned, and adapts."
    draw_weapon_row(
        ui,
        session.services,
        "Team weapon",
        tip,
        rules,
        training.weapons,
        lambda weapon: session.send(Arm(weapon)),
    )
    ui.reading("Trained for", clock(session.trained_seconds), "Game time, over all its exercises")
    ui.reading("Births", f"{session.births:,}", "Each birth replaces one of the worst brains")
    ui.reading(
        "Soldiers",
        f"{training.population:,}, {1 - training.eligible_share:.0%} on trial",
        "A brain is on trial in its first life here. It is normal for most of the team to be.",
    )
    _draw_species(ui, session)


def _draw_species(ui: Widgets, session: Session) -> None:
    species = session.training.species()
    bar = ui.reserve(8)
    ui.register("Species shares", "Each species' share of the team, in its colour on the map")
    x = bar.x
    colours = session.stage.species_colours.of([each.id for each in species]).tolist()
    for each, colour in zip(species, colours, strict=True):
        width = (bar.width + 1) * each.members / session.training.population
        fill(Rect(x, bar.y, max(width - 1, 0.5), bar.height), tuple(colour), 2)
        x += width


def _draw_actions(ui: Widgets, session: Session) -> None:
    tip = "Start again with untrained recruits, with the rules and wiring that you choose"
    if ui.button("New team", tip, text="New", width=_ACTION_WIDTH):
        prompts.ask_for_new_team(session)
    imgui.same_line()
    tip = "Load a saved team, which then keeps learning (Ctrl+O)"
    if ui.button("Load team", tip, text="Load", width=_ACTION_WIDTH) or shortcut(
        imgui.Key.o, ctrl=True
    ):
        prompts.ask_to_load_team(session)
    imgui.same_line()
    tip = "Save the team under a name of your choice (Ctrl+S)"
    if ui.button("Save team", tip, text="Save", width=_ACTION_WIDTH) or shortcut(
        imgui.Key.s, ctrl=True
    ):
        session.ask_to_save_team()
