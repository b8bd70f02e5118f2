"""The selected weapon: what it is like, where it comes from, and what can be done with it."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.armoury.preview import draw_preview, outline, pattern_of
from drillyard_app.window.armoury.tree import FamilyTree
from drillyard_app.window.armoury.wording import Described, described
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Dialogs, Question, answer_row
from drillyard_app.window.gui.file_picker import FileKind, FilePicker
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Widgets, shortcut
from drillyard_app.window.services import Services
from drillyard_sim.armoury.traits import traits_of
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.files.names import file_stem
from drillyard_sim.files.weapons import save_weapon

_PICTURE_WIDTH, _PICTURE_HEIGHT = 262.0, 212.0


class Exits(NamedTuple):
    take_to_range: Callable[[Weapon], None]
    arm_team: Callable[[Weapon], None]
    open_file: Callable[[Path], None]
    go_to_range: Callable[[], None]


class Details:
    def __init__(self, services: Services, exits: Exits, reveal: Callable[[Weapon], None]) -> None:
        self._services, self._exits, self._reveal = services, exits, reveal
        self._armoury, self._dialogs = services.armoury, services.dialogs
        self._tree = FamilyTree(services.armoury)
        self._selected = ""  # a fingerprint, which outlasts a change of name

    @cached_property
    def sharing(self) -> FileKind:
        return self._services.library.weapons.starting_in(Path.home())

    @property
    def weapon(self) -> Weapon:
        found = self._armoury.find(self._selected) if self._selected else None
        return found or (self._armoury.weapons or self._armoury.shipped)[0]

    def select(self, weapon: Weapon) -> None:
        self._selected = weapon.fingerprint

    def draw(self, ui: Widgets) -> None:
        weapon = self.weapon
        self._draw_title(ui, weapon)
        picture = ui.reserve(_PICTURE_HEIGHT, _PICTURE_WIDTH)
        draw_preview(ui, picture, weapon)
        outline(picture, lit=False, hovered=False)
        imgui.same_line(spacing=theme.PADDING)
        imgui.begin_group()
        _draw_traits(ui, weapon)
        imgui.end_group()
        self._draw_uses(ui, weapon)
        ui.heading(icons.ICON_FA_SITEMAP, "Family tree")
        if relative := self._tree.draw(ui, weapon):
            self._reveal(relative)

    def _draw_title(self, ui: Widgets, weapon: Weapon) -> None:
        is_own, is_held = self._armoury.is_own(weapon), self._armoury.holds(weapon)
        with ui.font(theme.LARGE, bold=True):
            ui.write(weapon.name, ui.reserve(CONTROL_HEIGHT, ui.share(1) - 196))
        imgui.same_line()
        if is_own:
            tip, icon = "Give it another name (F2)", icons.ICON_FA_PEN
            if ui.button("Rename", tip, icon=icon, width=96) or shortcut(imgui.Key.f2):
                self._dialogs.open(_RenameDialog(weapon, self._armoury.rename))
            imgui.same_line()
            tip, icon = "Take it out of your collection (Delete)", icons.ICON_FA_TRASH
            if ui.button("Delete", tip, icon=icon, width=88) or shortcut(imgui.Key.delete):
                self._ask_to_delete(weapon)
        elif is_held:
            ui.write("Comes with Drillyard", ui.reserve(CONTROL_HEIGHT), theme.MUTED, align=1)
        elif ui.button(
            "Keep this ancestor",
            "It is only in the family tree. Add it to your collection.",
            icon=icons.ICON_FA_STAR,
            width=190,
        ):
            self._dialogs.attempt("Can't keep it", lambda: self._reveal(self._armoury.keep(weapon)))

    def _draw_uses(self, ui: Widgets, weapon: Weapon) -> None:
        third = ui.share(3)
        tip, icon = "Fire it in your least used slot, and breed from it", icons.ICON_FA_CROSSHAIRS
        if ui.button("Take to the range", tip, icon=icon, width=third + 8, look="primary"):
            self._exits.take_to_range(weapon)
        imgui.same_line()
        tip = "Give it to every soldier of the team in training"
        if ui.button("Arm the team", tip, icon=icons.ICON_FA_USERS, width=third - 4):
            self._exits.arm_team(weapon)
        imgui.same_line()
        tip = "Save it as a small file to share"
        if ui.button("Save a copy", tip, icon=icons.ICON_FA_SHARE_NODES, width=third - 4):
            use, name = partial(self._save_copy, weapon), file_stem(weapon.name)
            self._dialogs.open(FilePicker("Save a copy to share", self.sharing, use, name))

    def _save_copy(self, weapon: Weapon, path: Path) -> None:
        save_weapon(weapon, path)
        self._armoury.refresh()  # it may have gone into the collection's folder
        self._services.announce(f"Saved as {path}")

    def _ask_to_delete(self, weapon: Weapon) -> None:
        def delete() -> None:
            others = self._armoury.weapons
            place = others.index(weapon) if weapon in others else 0
            self._armoury.delete(weapon)
            others = self._armoury.weapons or self._armoury.shipped
            self.select(others[min(place, len(others) - 1)])

        attempt = partial(self._dialogs.attempt, "Can't delete that weapon", delete)
        text = (
            f"{weapon.name} will leave your collection, and this can't be undone. "
            "Teams and exercises that are armed with it keep their copies."
        )
        answers = [Answer("Delete it", "Delete its file", attempt), CANCEL]
        self._dialogs.open(Question("Delete this weapon?", text, answers))


def _draw_traits(ui: Widgets, weapon: Weapon) -> None:
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 2)
    for name, word, share, tip in _described(weapon):
        ui.reading(name, word, tip)
        gauge = ui.reserve(6).top_strip(3)
        fill(gauge, theme.CONTROL, 1.5)
        fill(gauge.left_strip(max(gauge.width * share, 3)), theme.ACCENT, 1.5)
    genome = weapon.genome
    tip = "How many births lie between it and its earliest ancestor"
    ui.reading("Generation", f"{weapon.generation:,}", tip)
    tip = "In the network that steers and colours its pellets"
    ui.reading("Hidden neurons", str(len(genome.hidden)), tip)
    ui.reading("Links", str(sum(genome.enabled)), tip)
    imgui.pop_style_var()


@lru_cache(maxsize=16)
def _described(weapon: Weapon) -> list[Described]:
    return described(traits_of(pattern_of(weapon)))


class _RenameDialog:
    title = "Rename the weapon"
    width: float = 420

    def __init__(self, weapon: Weapon, rename: Callable[[Weapon, str], object]) -> None:
        self._rename, self._name = partial(rename, weapon), weapon.name
        self._wants_focus = True

    def draw(self, ui: Widgets, dialogs: Dialogs) -> None:
        if self._wants_focus and not imgui.is_any_mouse_down():
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        self._name, entered = ui.text_field("Name", "Its file is renamed to match", self._name)
        save = Answer("Save", "Keep this name (Enter)", enabled=bool(self._name.strip()))
        answer = answer_row(ui, [save, CANCEL])
        if answer is CANCEL:
            dialogs.close(self)
        elif save.enabled and (answer or entered):
            self._wants_focus = True
            if dialogs.attempt("Can't rename it", lambda: self._rename(self._name)):
                dialogs.close(self)
