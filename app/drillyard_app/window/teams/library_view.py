"""The library: where to look on the left, its teams, and the selected one on the right."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.file_picker import FilePicker, FolderPicker
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import FULL_WIDTH, Look, Widgets, shortcut
from drillyard_app.window.insight.report_card import ReportCard
from drillyard_app.window.library import file_stem, read_team, write_team
from drillyard_app.window.services import Services
from drillyard_app.window.teams.arming import draw_weapon_row
from drillyard_app.window.teams.colours import team_colour
from drillyard_app.window.teams.details_dialog import DetailsDialog
from drillyard_app.window.teams.keeper import Details, Keeper
from drillyard_app.window.teams.shelf import Shelf
from drillyard_app.window.teams.table import draw_table, training_time
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.files.teams import team_files
from drillyard_sim.team import Team

_LEFT_WIDTH, _RIGHT_WIDTH = 216.0, 276.0
_SQUADS_LISTED = 6


class Exits(NamedTuple):
    """What the library hands over to the rest of the game."""

    train: Callable[[Team], None]
    send_to_battle: Callable[[Team], None]
    open_file: Callable[[Path], None]
    spar: Callable[[Team], None] | None = None


class LibraryView:
    def __init__(
        self, services: Services, exits: Exits, open_roster: Callable[[Path | None], None]
    ) -> None:
        self._services, self._exits, self._open_roster = services, exits, open_roster
        self._dialogs, self._kind = services.dialogs, services.library.teams
        self._keeper = Keeper(self._kind)
        self.shelf = Shelf()
        self.card = ReportCard()
        self.selected: Path | None = None
        self._folder: Path | None = None  # None for the player's own teams and the shipped ones
        self._visited: list[Path] = []
        self._protection = ""
        self._reveal = False

    def show(self, folder: Path | None) -> None:
        if folder is None:
            paths = [*self._kind.own_files(), *self._kind.shipped]
        else:
            paths = sorted(team_files(folder), key=lambda path: path.name.casefold())
            self._visited += [folder] * (folder not in self._visited)
        self._folder = folder
        self.shelf.show(paths)
        self._select(self.selected if self.selected in paths else next(iter(paths), None))

    def refresh(self) -> None:
        if not self._dialogs.attempt("Can't show that folder", lambda: self.show(self._folder)):
            self.show(None)

    def reveal(self, path: Path) -> None:
        """Go to where a file is, and select it."""
        in_library = path.parent == self._kind.own_folder or path in self._kind.shipped
        self.selected = path
        self.show(None if in_library else path.parent)

    def draw(self, ui: Widgets, area: Rect) -> None:
        with ui.panel("Places", area.left_strip(_LEFT_WIDTH)):
            self._draw_places(ui)
            self._draw_additions(ui)
            self._draw_undo(ui)
        middle = area.inset(left=_LEFT_WIDTH, right=_RIGHT_WIDTH, bottom=4)
        with ui.panel("Shelf", middle, padding=(0, 10)):
            self._draw_shelf(ui)
        with ui.panel("Selected team", area.right_strip(_RIGHT_WIDTH)):
            ui.heading(icons.ICON_FA_USERS, "Team")
            if self.selected:
                self._draw_selected(ui, self.selected)
            else:
                ui.paragraph("Select a team to see it here.")

    def _select(self, path: Path | None, *, reveal: bool = True) -> None:
        self.selected, self._reveal = path, reveal
        self._protection = self._keeper.protection(path) if path else ""
        self.card.close()

    def _draw_places(self, ui: Widgets) -> None:
        ui.heading(icons.ICON_FA_BOOK, "Show")
        tip, here = "Your own teams, and those that come with Drillyard", self._folder is None
        if ui.row("My library", tip, "My library", icon=icons.ICON_FA_USERS, lit=here):
            self.show(None)
        for folder in self._visited:
            name, here = folder.name or str(folder), folder == self._folder
            if ui.row(f"Folder: {folder}", str(folder), name, icon=icons.ICON_FA_FOLDER, lit=here):
                self._folder = folder
                self.refresh()
        ui.reserve(0)
        tip = "List the teams in any folder, such as one of OpenNERO's"
        if ui.button("Open a folder", tip, icon=icons.ICON_FA_FOLDER_OPEN, width=FULL_WIDTH):
            self._dialogs.open(FolderPicker("Show a folder of teams", self._kind, self.show))

    def _draw_additions(self, ui: Widgets) -> None:
        ui.heading(icons.ICON_FA_PLUS, "Add")
        tip = "Put an army together from squads of several teams"
        if ui.button("Build an army", tip, icon=icons.ICON_FA_PEOPLE_GROUP, width=FULL_WIDTH):
            self._open_roster(None)
        tip = "Copy a Drillyard or OpenNERO team into your library"
        if ui.button("Import a team", tip, icon=icons.ICON_FA_FILE_IMPORT, width=FULL_WIDTH):
            self._dialogs.open(FilePicker("Import a team", self._kind, self._exits.open_file))
        with ui.font(theme.SMALL):
            ui.paragraph("Or drop a team, a replay or an exercise on this window.")

    def _draw_undo(self, ui: Widgets) -> None:
        if not self._keeper.deleted:
            return
        ui.heading(icons.ICON_FA_TRASH, "Deleted")
        ui.label(self._keeper.deleted[-1].origin.name, theme.MUTED)
        tip = f"Put it back (Ctrl+Z). Deleted teams are kept in {self._keeper.trash}"
        if ui.button(
            "Undo delete", tip, icon=icons.ICON_FA_ROTATE_LEFT, width=FULL_WIDTH
        ) or shortcut(imgui.Key.z, ctrl=True):
            self._dialogs.attempt("Can't undo", lambda: self.reveal(self._keeper.undo_delete()))

    def _draw_shelf(self, ui: Widgets) -> None:
        paths, title = self.shelf.paths, ui.reserve(26)
        with ui.font(theme.LARGE, bold=True):
            ui.write(self._folder.name if self._folder else "My library", title.inset(right=150))
        count = f"{len(paths):,} file{'s' * (len(paths) != 1)}"
        ui.write(f"Reading {count}…" if self.shelf.is_reading else count, title, theme.MUTED, 1)
        if not paths:
            ui.reserve(160)
            advice = "No teams here. Open a folder of .team files, or of OpenNERO's text files."
            ui.label(advice, theme.MUTED, align=0.5)
            return
        down, up = (shortcut(imgui.Key[key], repeat=True) for key in ("down_arrow", "up_arrow"))
        if (step := down - up) and self.selected:
            self._select(paths[(paths.index(self.selected) + step) % len(paths)])
        reveal, self._reveal = self._reveal, False
        if clicked := draw_table(ui, self._kind, self.shelf, self.selected, reveal=reveal):
            self._select(clicked, reveal=False)

    def _draw_selected(self, ui: Widgets, path: Path) -> None:
        team, size, problem = self.shelf.card(path)
        title = ui.reserve(22)
        with ui.font(theme.LARGE, bold=True):
            ui.write(team.name if team else path.name, title)
        if team is None:
            ui.paragraph(problem or "Reading…", theme.WARNING if problem else theme.MUTED)
            if problem:
                self._draw_delete(ui, path, FULL_WIDTH)
            return
        fill(ui.reserve(3), team_colour(team), 1)
        ui.reading("By", team.author or "unsigned", "Who trained it")
        ui.reading("Rules", team.rules, "Only teams of the same rules can meet")
        ui.reading("Brains", f"{size:,}", "In battle, the best of them fill the army")
        ui.reading("Trained for", training_time(team), "Game time, over all its exercises")
        ui.reading("File", path.name, str(path))
        self._draw_weapon(ui, path, team)
        self._draw_actions(ui, path, team)
        self._draw_report_card(ui, path)
        if team.squads:
            ui.heading(icons.ICON_FA_PEOPLE_GROUP, "Squads")
            for squad, weapon in zip(team.squads[:_SQUADS_LISTED], team.weapons, strict=False):
                arms = f", with {weapon.name}" if weapon else ""
                ui.label(f"{squad.soldiers:,} \N{MULTIPLICATION SIGN} {squad.name}{arms}")
            if len(team.squads) > _SQUADS_LISTED:
                ui.label(f"and {len(team.squads) - _SQUADS_LISTED} more", theme.MUTED)
        ui.heading(icons.ICON_FA_NOTE_STICKY, "Notes")
        no_notes = "None yet. Add some with Rename or edit."
        ui.paragraph(team.notes or no_notes, theme.TEXT if team.notes else theme.MUTED)

    def _draw_weapon(self, ui: Widgets, path: Path, team: Team) -> None:
        def save(weapon: Weapon | None) -> None:
            target = self._keeper.arm(path, weapon)
            self._services.announce(f"Saved {'a copy, ' * (target != path)}{target.name}")
            self.reveal(target)

        def arm(weapon: Weapon | None) -> None:
            self._dialogs.attempt("Can't arm that team", lambda: save(weapon))

        tip = "What it fires in training, and in matches that allow custom weapons"
        if self._protection:
            tip += f". {self._protection}, so a copy is armed."
        draw_weapon_row(
            ui, self._services, "Saved team's weapon", tip, team.rule_set, team.weapons, arm
        )

    def _draw_report_card(self, ui: Widgets, path: Path) -> None:
        if self.card.sitting is None:
            self.card.start_on_file(path, only_recall=True)
        if self.card.draw(ui):
            self.card.start_on_file(path)

    def _draw_actions(self, ui: Widgets, path: Path, team: Team) -> None:
        def button(name: str, tip: str, icon: str, width: float, look: Look = "plain") -> bool:
            return ui.button(name, tip, icon=icon, width=width, look=look)

        attempt, half = self._dialogs.attempt, ui.share(2)
        tip, width = "Line it up on the Battle screen", half if self._exits.spar else FULL_WIDTH
        if button("Send to battle", tip, icons.ICON_FA_BOLT, width, "primary"):
            attempt("Can't send that team", lambda: self._exits.send_to_battle(read_team(path)))
        if spar := self._exits.spar:
            imgui.same_line()
            tip = "Evolve a stronger team from it, on whole battles. This file stays as it is."
            if button("Spar", tip, icons.ICON_FA_HAND_FIST, half):
                attempt("Can't spar that team", lambda: spar(read_team(path)))
        tip = "Carry on training it in the present exercise. This file stays as it is."
        if button("Train it", tip, icons.ICON_FA_DUMBBELL, half):
            attempt("Can't train that team", lambda: self._exits.train(read_team(path)))
        imgui.same_line()
        tip = "Change its squads" if team.squads else "Start an army with a squad of this team"
        if button("Roster", tip, icons.ICON_FA_PEOPLE_GROUP, half):
            attempt("Can't open that team", lambda: self._open_roster(path))
        tip = "Change its name, author, colour and notes (F2)"
        if button("Rename or edit", tip, icons.ICON_FA_PEN, half) or shortcut(imgui.Key.f2):
            self._ask_to_edit(path, team)
        imgui.same_line()
        if button("Duplicate", "Put a copy in your library", icons.ICON_FA_COPY, half):
            attempt("Can't duplicate that team", lambda: self.reveal(self._keeper.duplicate(path)))
        if button("Export", "Save it anywhere as one file to share", icons.ICON_FA_SHARE, half):
            self._ask_to_export(path, team)
        imgui.same_line()
        self._draw_delete(ui, path, half)

    def _draw_delete(self, ui: Widgets, path: Path, width: float) -> None:
        locked = self._protection
        tip = f"{locked}, so it stays" if locked else "Delete it, which can be undone (Delete)"
        clicked = ui.button(
            "Delete team",
            tip,
            icon=icons.ICON_FA_TRASH,
            text="Delete",
            width=width,
            enabled=not locked,
        )
        if clicked or (not locked and shortcut(imgui.Key.delete)):
            self._dialogs.attempt("Can't delete that team", lambda: self._keeper.delete(path))
            self.refresh()

    def _ask_to_edit(self, path: Path, team: Team) -> None:
        def save(details: Details) -> None:
            self.reveal(self._keeper.edit(path, details))

        details = Details(team.name, team.author, team.colour, team.notes)
        self._dialogs.open(DetailsDialog(details, self._protection, save))

    def _ask_to_export(self, path: Path, team: Team) -> None:
        def use(target: Path) -> None:
            write_team(read_team(path), target)
            self._services.announce(f"Exported {target}")
            self.refresh()

        kind = self._kind.starting_in(Path.home())
        self._dialogs.open(FilePicker("Export the team", kind, use, save_as=file_stem(team.name)))
