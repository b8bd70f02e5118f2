"""The Rewards tab: saying what counts as good."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena import palette
from drillyard_app.window.editing import red_team
from drillyard_app.window.editing.presets import PRESETS
from drillyard_app.window.editing.sender import Sender
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.widgets import Look, Widgets
from drillyard_sim.commands import Set, Together
from drillyard_sim.engine.constants import RED, TICKS_PER_SECOND
from drillyard_sim.sliders import SLIDER_INFO, SliderInfo, exercise_warnings, idle_reason

_LIFETIME_SECONDS = (2, 60)


def draw_rewards(ui: Widgets, sender: Sender) -> None:
    ui.heading(icons.ICON_FA_SLIDERS, "What counts as good")
    red_team.draw_switch(ui, sender)
    if sender.scenario.red_team:
        red_team.draw_cards(ui, sender)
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
    if sender.rewarded_side == RED:
        red_team.draw_save_button(ui, sender.session)
    for warning in exercise_warnings(sender.scenario):
        ui.reserve(2)
        ui.warning(warning)


def _draw_slider(ui: Widgets, sender: Sender, info: SliderInfo) -> None:
    scenario, side = sender.scenario, sender.rewarded_side
    fitness, preferred = scenario.rewards_of(side)
    value = getattr(fitness, info.name)
    shown = f"{value:+.0%}" if value else "off"
    if (distance := getattr(preferred, info.name, None)) is not None:
        shown += f" at {distance:g}"
    ink = theme.NEGATIVE if value < 0 else theme.ACCENT
    if scenario.red_team:
        ink = palette.SIDES[side]
    reason = idle_reason(scenario, info.name, side)
    if reason and value:
        shown = f"{icons.ICON_FA_TRIANGLE_EXCLAMATION} {reason}, {shown}"
    changed = ui.slider(
        info.label,
        f"It has no effect here, as there is {reason}. {info.help}" if reason else info.help,
        value,
        limits=(-1, 1),
        step=0.1,
        shown=shown,
        colour=theme.WARNING if reason else ink,
    )
    if changed is not None:
        sender.set(f"{sender.table('fitness')}.{info.name}", changed)


def _draw_presets(ui: Widgets, sender: Sender) -> None:
    width, scenario = ui.share(len(PRESETS)), sender.scenario
    for index, (name, tip, fitness, preferred) in enumerate(PRESETS):
        if index:
            imgui.same_line()
        in_use = (fitness, preferred) == scenario.rewards_of(sender.rewarded_side)
        look: Look = "chosen" if in_use else "plain"
        if (
            ui.button(name, f"Set the sliders: {tip.lower()}", width=width, look=look)
            and not in_use
        ):
            tables = {"fitness": fitness, "preferred": preferred}.items()
            sender.send(Together(tuple(Set(sender.table(key), each) for key, each in tables)))
