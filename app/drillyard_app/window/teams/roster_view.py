"""The roster editor: the squads on the left, their places, and the selected one on the right."""

from collections.abc import Callable
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.armoury.preview import draw_preview
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Question
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets, shortcut
from drillyard_app.window.library import file_stem, named_after, write_team
from drillyard_app.window.services import Services
from drillyard_app.window.team_chooser import TeamChooser
from drillyard_app.window.teams.arming import draw_weapon_row
from drillyard_app.window.teams.colours import squad_colour
from drillyard_app.window.teams.roster import Roster
from drillyard_app.window.teams.table import training_time
from drillyard_app.window.teams.zone import Zone
from drillyard_sim.team import Team

_LEFT_WIDTH, _RIGHT_WIDTH = 252.0, 276.0
_MOST_SOLDIERS = 100
_PREVIEW_HEIGHT = 110.0


class RosterView:
    def __init__(
        self, services: Services, roster: Roster, leave: Callable[[Path | None], None]
    ) -> None:
        """`leave` is told where the army was saved, if it was."""
        self._services, self.roster, self._leave = services, roster, leave
        self.zone = Zone()
        self._selected = 0
        tip = "Pick a team to take a squad from. One team can give several."
        self._chooser = TeamChooser(services, "Add a squad", tip, self._add)

    def protect(self, action: Callable[[], object]) -> None:
        """Do something that closes the editor, but offer to save the army first."""
        if not self.roster.has_unsaved_changes:
            action()
            return
        answers = [
            Answer(
                "Save first", "Save the army, then go on", lambda: self._save(lambda _: action())
            ),
            Answer("Don't save", "Go on, and lose these changes", action),
            CANCEL,
        ]
        text = f"The squads of {self.roster.name} have changes that aren't saved."
        self._services.dialogs.open(Question("Leave the army unsaved?", text, answers))

    def draw(self, ui: Widgets, area: Rect) -> None:
        with ui.panel("Army", area.left_strip(_LEFT_WIDTH)):
            self._draw_army(ui)
        with ui.panel("Squad", area.right_strip(_RIGHT_WIDTH)):
            ui.heading(icons.ICON_FA_USERS, "Squad")
            if self.roster.members:
                self._draw_squad(ui)
            else:
                ui.paragraph("Add a squad, then set its size here.")
        box = area.inset(left=_LEFT_WIDTH, top=10, right=_RIGHT_WIDTH, bottom=theme.PADDING)
        with ui.panel("Starting zone", box, padding=(0, 0)):
            squads = self.roster.squads
            if held := self.zone.draw(ui, box, squads, self._selected):
                self._selected, place = held
                if place != squads[self._selected].place:
                    self.roster.move(self._selected, place)

    def _add(self, team: Team) -> None:
        self.roster.add(team)
        self._selected = len(self.roster.members) - 1

    def _draw_army(self, ui: Widgets) -> None:
        roster = self.roster
        ui.heading(icons.ICON_FA_PEOPLE_GROUP, "Army")
        with ui.font(theme.LARGE, bold=True):
            ui.write(roster.name, ui.reserve(22))
        tip = "A match scales the squads to its own army size, in these proportions"
        ui.reading("In all", f"{roster.soldiers:,} soldiers", tip)
        ui.heading(icons.ICON_FA_LIST, "Squads")
        for index, squad in enumerate(roster.squads):
            control, lit = f"Squad {index + 1}", index == self._selected
            tip, note = "Select this squad", f"{squad.soldiers:,}"
            if ui.row(control, tip, squad.name, icon=" ", note=note, lit=lit):
                self._selected = index
            if box := ui.controls.get(control):
                fill(Rect(box.x + 9, box.centre[1] - 6, 12, 12), squad_colour(index), 6)
        ui.reserve(0)
        self._chooser.draw(ui, f"{icons.ICON_FA_PLUS}  Add a squad")
        ui.reserve(8)
        ready = bool(roster.members)
        if ui.button(
            "Save army",
            "Save it as a team, which can fight and train like any other (Ctrl+S)",
            icon=icons.ICON_FA_FLOPPY_DISK,
            width=FULL_WIDTH,
            height=32,
            look="primary",
            enabled=ready,
        ) or (ready and shortcut(imgui.Key.s, ctrl=True)):
            self._save(self._leave)
        tip = "Close the roster editor"
        if ui.button("Back to the library", tip, icon=icons.ICON_FA_ARROW_LEFT, width=FULL_WIDTH):
            self.protect(lambda: self._leave(None))

    def _draw_squad(self, ui: Widgets) -> None:
        roster, index = self.roster, self._selected
        team, squad = roster.members[index]
        imgui.push_id(index)  # or a field being typed in would carry its text to the next squad
        name, _ = ui.text_field("Squad name", "Its name in battle reports", squad.name)
        imgui.pop_id()
        if name.strip() and name != squad.name:
            roster.change(index, name=name)
        soldiers = ui.slider(
            "Soldiers",
            "How many soldiers it has. The team's best brains fill the places.",
            squad.soldiers,
            limits=(1, max(_MOST_SOLDIERS, len(team.brains))),
            step=1,
            shown=f"{squad.soldiers:,}",
            colour=squad_colour(index),
        )
        if soldiers is not None:
            roster.change(index, soldiers=round(soldiers))
        share = f"{squad.soldiers / roster.soldiers:.0%}"
        ui.reading("Share of the army", share, "This stays the same at any army size")
        ui.reading("From", team.name, "The team that its brains come from")
        ui.reading("Rules", team.rules, "All squads must have the same rules")
        ui.reading("Trained for", training_time(team), "Game time, over all its exercises")
        tip = "What this squad fires in training, and in matches that allow custom weapons"
        draw_weapon_row(
            ui,
            self._services,
            "Squad weapon",
            tip,
            team.rule_set,
            [squad.weapon],
            lambda weapon: roster.change(index, weapon=weapon),
        )
        if squad.weapon:
            draw_preview(ui, ui.reserve(_PREVIEW_HEIGHT), squad.weapon)
        ui.reserve(0)
        tip = "Take this squad out of the army. Its team stays in the library."
        if ui.button("Remove squad", tip, icon=icons.ICON_FA_TRASH, width=FULL_WIDTH):
            del roster.members[index]
            self._selected = max(index - 1, 0)

    def _save(self, then: Callable[[Path], object]) -> None:
        def use(path: Path) -> None:
            write_team(self.roster.army(named_after(path, self.roster.name)), path)
            self.roster.mark_saved()
            self._services.announce(f"Saved {path.name}")
            then(path)

        kind, stem = self._services.library.teams, file_stem(self.roster.name)
        kind = kind.starting_in(kind.own_folder)
        self._services.dialogs.open(FilePicker("Save the army", kind, use, save_as=stem))
