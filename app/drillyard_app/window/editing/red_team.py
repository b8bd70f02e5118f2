"""The red team: switching it on, seeing how both teams do, and choosing and saving its brains."""

from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from msgspec.structs import replace

from drillyard_app.window.arena import palette
from drillyard_app.window.editing.sender import Sender
from drillyard_app.window.gui import fields, theme
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.text import fill, paint
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.library import file_stem, named_after
from drillyard_app.window.team_chooser import TeamChooser
from drillyard_app.window.train.session import Session
from drillyard_sim.commands import PutEnemy, Remove, Set, Together
from drillyard_sim.engine.constants import BLUE, MAX_ENEMIES, RED
from drillyard_sim.files.teams import save_team
from drillyard_sim.scenario import Enemy, Fitness, Scenario
from drillyard_sim.team import Team, new_team

_NAMES = {BLUE: "Blue team", RED: "Red team"}
_CARD_HEIGHT = 58.0
_SIZE = fields.Scale(2, MAX_ENEMIES, live=False)


def draw_switch(ui: Widgets, sender: Sender) -> None:
    scenario = sender.scenario
    tip = "A second team learns against yours. Switched off, it keeps what it has learned."
    if scenario.enemies and not scenario.red_team:
        tip = "A second team learns against yours, in place of these enemies"
    if fields.switch_row(ui, "Red team learns too", tip, scenario.red_team is not None):
        red = scenario.red_team
        sender.send(Remove(red.id) if red else _with_red_team(scenario))


def _with_red_team(scenario: Scenario) -> Together:
    """Opposite blue and as many, and with blue's sliders unless it has had its own."""
    count = min(scenario.population, MAX_ENEMIES)
    red = Enemy(kind="red-team", at=scenario.red_spawn_point, count=count, id=scenario.next_id())
    copies = Set("red_fitness", scenario.fitness), Set("red_preferred", scenario.preferred)
    removals = (Remove(enemy.id) for enemy in scenario.enemies)
    return Together((*removals, PutEnemy(red), *copies * (scenario.red_fitness == Fitness())))


def draw_cards(ui: Widgets, sender: Sender) -> None:
    """How each team's recent lives went. A click gives that team the sliders."""
    width = ui.share(len(_NAMES))
    for side, name in _NAMES.items():
        if side:
            imgui.same_line()
        tip = f"The {name.lower()}'s recent lives, on average. Click to show its sliders."
        if ui.button(name, tip, text="", width=width, height=_CARD_HEIGHT):
            sender.side = side
        box, colour = ui.controls[name], palette.SIDES[side]
        if side == sender.side:
            fill(box, theme.faded(colour, 0.2), theme.ROUNDING)
            fill(box.bottom_strip(2), colour)
        box = box.inset(left=8, top=3, right=4)
        with ui.font(bold=True):
            paint(name, box.top_strip(20), colour)
        outcomes = sender.session.training.recent_outcomes(side)
        with ui.font(theme.SMALL):
            for line, (outcome, words) in enumerate((("hits", "a life"), ("damage", "taken"))):
                mean = outcomes[outcome]
                text = "No life yet" * (not line) if mean is None else f"{mean:.1f} hits {words}"
                ui.write(text, box.inset(top=19 + 15 * line).top_strip(15))


def draw_save_button(ui: Widgets, session: Session) -> None:
    tip = "Save the red team as it is now, to fight with or to train on"
    if ui.button("Save red team", tip, icon=icons.ICON_FA_FLOPPY_DISK, width=FULL_WIDTH):
        _ask_to_save(session)


def _ask_to_save(session: Session) -> None:
    services, team = session.services, session.training.rival_team()
    if team is None:
        return

    def use(path: Path) -> None:
        save_team(replace(team, name=named_after(path, team.name)), path)
        services.announce(f"Saved {path.name}")

    kind, stem = services.library.teams, file_stem(team.name)
    services.dialogs.open(FilePicker("Save the red team", kind, use, save_as=stem))


class RedTeamProperties:
    def __init__(self, sender: Sender) -> None:
        self._sender, self._session = sender, sender.session
        tip = "The team that it starts from. Undo brings back the one before, as it last was."
        self._chooser = TeamChooser(self._session.services, "Starting team", tip, self._start_from)

    def draw(self, ui: Widgets, red: Enemy) -> None:
        self._chooser.draw(ui, f"From {red.team or 'recruits'}")
        tip = "Start the red team again, untrained. Undo brings this one back."
        if ui.button("New red recruits", tip, width=FULL_WIDTH):
            seed, rules = self._session.services.next_seed(), self._session.first_team.rule_set
            self._start_from(replace(new_team(red.count, seed, rules=rules), name="Red recruits"))
        draw_save_button(ui, self._session)
        tip = "Its size. Shrinking it drops the worst"
        if count := fields.number_row(ui, "Red soldiers", tip, red.count, _SIZE):
            self._sender.send(PutEnemy(replace(red, count=round(count))))

    def _start_from(self, team: Team) -> None:
        if red := self._sender.scenario.red_team:
            self._sender.send(PutEnemy(replace(red, team=team.name or "Unnamed"), team))
