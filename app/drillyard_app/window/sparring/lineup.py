"""Setting up sparring: where it starts, whom it fights, and for how long."""

from contextlib import suppress
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import Choice, in_memory, read_team, team_file
from drillyard_app.window.services import Services
from drillyard_app.window.tournament.lineup import Entries, Venue, choose
from drillyard_sim.errors import UserError
from drillyard_sim.jobs.runner import cores
from drillyard_sim.sparring.planning import Request
from drillyard_sim.sparring.session import GENERATION_MATCHES
from drillyard_sim.sparring.stable import MOST_SQUADS
from drillyard_sim.team import Team

_FROM_FILE = "Open a file…"
_MATCHES = (300, 1000, 2000, 5000, 10_000, 20_000, 50_000)
_SECONDS_PER_MATCH = 0.03, 0.0022, 0.000004  # on one core: fixed, by the army, and by its square


def roughly(seconds: float) -> str:
    if seconds < 60:
        return "under a minute"
    minutes = round(seconds / 60)
    if minutes >= 120:
        return f"about {minutes / 60:.0f} hours"
    return f"about {minutes} minute{'s' * (minutes > 1)}"


class SparringLineup:
    def __init__(self, services: Services, trainees: Choice[Team] | None) -> None:
        self._services, self._trainees = services, trainees
        self.opponents = Entries(services, "There is nobody to fight. Add a team or more")
        self._venue = Venue(services, "Sparring")
        self._starts: list[Choice[Team] | None] = []
        self._start: Choice[Team] | None = None
        self._armed_start: list[str] = []  # its name, if it has weapons
        self._squads: int | None = None
        self._matches = 2000

    @property
    def seconds(self) -> float:
        terms = enumerate(_SECONDS_PER_MATCH)
        each = sum(cost * self._venue.soldiers**power for power, cost in terms)
        return float(self._matches * each / min(cores(), 24))  # a heat has few matches to share

    def refresh(self) -> None:
        self._venue.refresh()
        self.opponents.refresh()
        self._check_start()
        library, trainees = self._services.library, [self._trainees] if self._trainees else []
        self._starts = [None, *trainees, *library.own_teams(), *library.shipped_teams()]

    def start_from(self, team: Team) -> None:
        self._use(in_memory(team.name, team))

    def request(self) -> Request:
        team, venue = self._start.load() if self._start else None, self._venue
        sources, seed = self.opponents.sources, self._services.next_seed()
        return Request(
            sources,
            self._matches,
            seed,
            team,
            self._squads,
            venue.scenario(),
            venue.army,
            venue.custom_weapons,
        )

    def draw(self, ui: Widgets, room_below: float) -> None:
        ui.heading(icons.ICON_FA_HAND_FIST, "New sparring")
        self._draw_start(ui)
        self._venue.draw(ui)
        half, counts = ui.share(2), (None, *range(1, MOST_SQUADS + 1))
        if not self._start and self._squads is None:
            self._squads = 1
        tip = "Each squad evolves a brain of its own. More squads need more matches."
        options = counts if self._start else counts[1:]
        self._squads = choose(ui, "Squads", tip, self._squads, options, _squads_label, half - 12)
        imgui.same_line()
        tip = f"How many battles to fight in all. A generation takes {GENERATION_MATCHES}."
        self._matches = choose(ui, "Matches", tip, self._matches, _MATCHES, "{:,} matches".format)
        self._venue.draw_weapons(ui, [*self._armed_start, *self.opponents.armed])
        ui.heading(icons.ICON_FA_USERS, "Opponents")
        self.opponents.draw(ui, room_below)

    def _use(self, start: Choice[Team] | None) -> None:
        self._start, self._squads = start, None
        self._check_start()

    def _check_start(self) -> None:
        self._armed_start = []
        with suppress(UserError):  # starting reports it
            if self._start and any((team := self._start.load()).weapons):
                self._armed_start = [team.name]

    def _draw_start(self, ui: Widgets) -> None:
        def use(path: Path) -> None:
            read_team(path)
            self._use(team_file(path))

        labels = [*map(_start_label, self._starts), _FROM_FILE]
        tip = "Whose brains the first generation has. That team stays as it is."
        picked = ui.chooser("Start from", tip, _start_label(self._start), labels)
        if picked == len(self._starts):
            self._services.dialogs.open(FilePicker("Start from", self._services.library.teams, use))
        elif picked is not None:
            self._use(self._starts[picked])


def _start_label(choice: Choice[Team] | None) -> str:
    return f"From: {choice.label}" if choice else "From nothing"


def _squads_label(count: int | None) -> str:
    return f"{count} squad{'s' * (count > 1)}" if count else "Same squads"
