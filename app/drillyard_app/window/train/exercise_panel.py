"""Choosing the exercise, and saying what counts as good in it."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.train.session import Session
from drillyard_sim.commands import Set
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.sliders import SLIDER_INFO, SliderInfo, exercise_warnings, idle_reason

_LIFETIME_SECONDS = (2, 60)


def draw_exercise(ui: Widgets, session: Session) -> None:
    ui.heading(icons.ICON_FA_MAP, "Exercise")
    exercises = session.exercises
    labels = [choice.label for choice in exercises]
    tip = "Change the exercise. The team stays, with all that it has learned."
    if (picked := ui.chooser("Exercise", tip, session.exercise_label, labels)) is not None:
        session.choose_exercise(exercises[picked])
    width = ui.share(2)
    tip = "Open a scenario file as the exercise. The team stays."
    if ui.button("Load scenario", tip, icon=icons.ICON_FA_FOLDER_OPEN, text="Load", width=width):
        session.ask_to_load_exercise()
    imgui.same_line()
    tip = "Save the arena, the sliders and the goal as a scenario file"
    if ui.button("Save scenario", tip, icon=icons.ICON_FA_FLOPPY_DISK, text="Save", width=width):
        session.ask_to_save_exercise()


def draw_rewards(ui: Widgets, session: Session) -> None:
    ui.heading(icons.ICON_FA_SLIDERS, "What counts as good")
    for info in SLIDER_INFO:
        _draw_slider(ui, session, info)
    seconds = session.scenario.lifetime / TICKS_PER_SECOND
    changed = ui.slider(
        "Lifetime",
        "How long each life lasts before it is judged. Far targets need longer lives.",
        seconds,
        limits=_LIFETIME_SECONDS,
        step=1,
        shown=f"{round(seconds, 1):g} s",
    )
    if changed is not None:
        session.send(Set("lifetime", round(changed * TICKS_PER_SECOND)))
    for warning in exercise_warnings(session.scenario):
        ui.reserve(2)
        ui.warning(warning)


def _draw_slider(ui: Widgets, session: Session, info: SliderInfo) -> None:
    scenario = session.scenario
    value = getattr(scenario.fitness, info.name)
    shown = f"{value:+.0%}" if value else "off"
    if (distance := getattr(scenario.preferred, info.name, None)) is not None:
        shown += f" at {distance:g}"
    reason = idle_reason(scenario, info.name)
    if reason and value:
        shown = f"{icons.ICON_FA_TRIANGLE_EXCLAMATION} {reason}, {shown}"
    changed = ui.slider(
        info.label,
        f"It has no effect here, as there is {reason}. {info.help}" if reason else info.help,
        value,
        limits=(-1, 1),
        step=0.1,
        shown=shown,
        colour=theme.WARNING if reason else theme.NEGATIVE if value < 0 else theme.ACCENT,
    )
    if changed is not None:
        session.send(Set(f"fitness.{info.name}", changed))
