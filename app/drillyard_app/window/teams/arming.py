"""The controls that arm a team, and that let a match use its weapons."""

from collections.abc import Callable, Sequence

from imgui_bundle import imgui

from drillyard_app.window.armoury.chooser import RIFLE, choose_weapon
from drillyard_app.window.gui import fields, theme
from drillyard_app.window.gui.text import elided, paint
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, FULL_WIDTH, Widgets
from drillyard_app.window.services import Services
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.rules import Rules

_LABEL_WIDTH, _NAME_WIDTH = 62.0, 190.0
_MIXED = "Differs by squad"


def name_of(weapon: Weapon | None) -> str:
    return weapon.name if weapon else RIFLE


def in_words(weapons: Sequence[Weapon | None]) -> str:
    return name_of(weapons[0]) if len(set(weapons)) == 1 else _MIXED


def draw_weapon_row(
    ui: Widgets,
    services: Services,
    name: str,
    tip: str,
    rules: Rules,
    weapons: Sequence[Weapon | None],
    arm: Callable[[Weapon | None], object],
) -> None:
    """`weapons` has each squad's, and `arm` is told what they should all have."""
    paint("Weapon", ui.reserve(CONTROL_HEIGHT, _LABEL_WIDTH), theme.MUTED)
    imgui.same_line()
    kinds = list(dict.fromkeys(weapons))
    if "fire" not in rules.actions:
        reason = f"Under the {rules.name} rules, soldiers fire by themselves and can't be armed"
        ui.button(name, reason, text="Automatic fire", width=FULL_WIDTH, enabled=False)
    elif len(kinds) > 1:
        options = [f"{name_of(kind)} for all" for kind in kinds]
        if (picked := ui.chooser(name, tip, _MIXED, options)) is not None:
            arm(kinds[picked])
    elif (chosen := choose_weapon(ui, services, name, tip, kinds[0])) != kinds[0]:
        arm(chosen)


def draw_weapons_switch(ui: Widgets, is_on: bool, armed: Sequence[str]) -> bool:
    """`armed` names the teams that have weapons. Returns whether the switch was clicked."""
    tip = "Let armed teams fight with their own weapons. Otherwise everyone has the rifle."
    clicked = fields.switch_row(ui, "Custom weapons", tip, is_on)
    if armed and not is_on:
        who = elided(armed[0], _NAME_WIDTH) if len(armed) == 1 else f"{len(armed):,} armed teams"
        ui.warning(f"{who} will fight with rifles.")
    return clicked
