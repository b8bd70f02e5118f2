"""From what a user asks for to a plan that can be sparred."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.scenario import Scenario
from drillyard_sim.sparring.session import Plan
from drillyard_sim.team import Team
from drillyard_sim.tournament.entries import enrol


class Request(NamedTuple):
    sources: Sequence[Path]  # team files, and folders of them
    matches: int
    seed: int = 0
    team: Team | None = None  # to start from
    squads: int | None = None
    scenario: Scenario | None = None  # by default, the usual map of the rules
    army: int | None = None
    custom_weapons: bool = False  # the map may allow them too


def draw_up(request: Request, leaving_out: Path | None = None) -> tuple[Plan, list[str]]:
    """The plan, and a message for each file that was skipped."""
    team = request.team
    entries, skipped = enrol(request.sources, leaving_out, team.rules if team else None)
    if not entries:
        rules = f" under {team.name}'s rules" if team else ""
        raise UserError("\n".join([f"There is no team to spar against{rules}.", *skipped]))
    opponents = [replace(each.team, name=each.entrant.name) for each in entries]
    field = request.scenario or shipped_scenario(opponents[0].rule_set.battle_map)
    field = field.for_match(request.army, request.custom_weapons)
    _check_squads(team, request.squads, field.army)
    return Plan(opponents, field, request.matches, request.seed, team, request.squads), skipped


def _check_squads(team: Team | None, squads: int | None, army: int) -> None:
    """A brain that never fights would be bred blindly, and forget what it knew."""
    own = len(team.squad_brains()) if team else 1
    count = squads or own
    manned = len(team.muster(army)) if team and count == own else min(count, army)
    if manned < count:
        raise UserError(
            f"An army of {army} has soldiers for only {manned} of the {count} squads. "
            "Choose a larger army or fewer squads."
        )
