"""The Rewards tab: saying what counts as good."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.editing.presets import PRESETS
from drillyard_app.window.editing.sender import Sender
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.widgets import Look, Widgets
from drillyard_sim.commands import Set, Together
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.sliders import SLIDER_INFO, SliderInfo, exercise_warnings, idle_reason

_LIFETIME_SECONDS = (2, 60)


def draw_rewards(ui: Widgets, sender: Sender) -> None:
    ui.heading(icons.ICON_FA_SLIDERS, "What counts as good")
    _draw_presets(ui, sender)
    for info in SLIDER_INFO:
        _draw_slider(ui, sender, info)
    seconds = sender.scenario.lifetime / TICKS_PER_SECOND
    changed = ui.slider(
        "Lifetime",
        "How long each life lasts before it is judged. Far targets need longer lives.",
        seconds,
        limits=_LIFETIME_SECONDS,
        step=1,
        shown=f"{round(seconds, 1):g} s",
    )
    if changed is not None:
        sender.set("lifetime", round(changed * TICKS_PER_SECOND))
    for warning in exercise_warnings(sender.scenario):
        ui.reserve(2)
        ui.warning(warning)


def _draw_slider(ui: Widgets, sender: Sender, info: SliderInfo) -> None:
    scenario = sender.scenario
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
        sender.set(f"fitness.{info.name}", changed)


def _draw_presets(ui: Widgets, sender: Sender) -> None:
    width, scenario = ui.share(len(PRESETS)), sender.scenario
    for index, (name, tip, fitness, preferred) in enumerate(PRESETS):
        if index:
            imgui.same_line()
        in_use = (fitness, preferred) == (scenario.fitness, scenario.preferred)
        look: Look = "chosen" if in_use else "plain"
        if (
            ui.button(name, f"Set the sliders: {tip.lower()}", width=width, look=look)
            and not in_use
        ):
            sender.send(Together((Set("fitness", fitness), Set("preferred", preferred))))
