"""Armies: teams that are put together from squads of other teams."""

from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from drillyard_sim.engine.constants import MAX_POPULATION
from drillyard_sim.errors import UserError
from drillyard_sim.team import MAX_SQUADS, Brain, Squad, Team, check_same_rules, fighters_among


def build_army(name: str, parts: Sequence[tuple[Team, Squad]]) -> Team:
    """A team with one brain for each soldier of each squad, taken from the best of its team.

    Each carries the weapon of its `Squad`, whatever its team's was.
    """
    if not 1 <= len(parts) <= MAX_SQUADS:
        raise UserError(f"An army has 1 to {MAX_SQUADS} squads.")
    if sum(squad.soldiers for _, squad in parts) > MAX_POPULATION:
        raise UserError(f"An army has at most {MAX_POPULATION:,} soldiers.")
    first = parts[0][0]
    brains: list[Brain] = []
    for number, (team, squad) in enumerate(parts):
        check_same_rules(first, team)
        for brain in islice(cycle(fighters_among(team.brains, squad.soldiers)), squad.soldiers):
            brains.append(replace(brain, birth=len(brains), parents=(), squad=number))
    army = Team(
        name=name,
        rules=first.rules,
        senses=first.senses,
        actions=first.actions,
        trained_ticks=max(team.trained_ticks for team, _ in parts),
        squads=tuple(squad for _, squad in parts),
        brains=tuple(brains),
    )
    try:
        return army.validated()
    except ValueError as error:
        raise UserError(f"That army can't be built: {error}") from None


def split_army(army: Team) -> list[tuple[Team, Squad]]:
    """The parts that `build_army` makes this army from. A plain team is one squad."""
    return [
        (
            replace(
                army,
                name=squad.name,
                squads=(),
                weapon=squad.weapon,
                brains=tuple(replace(b, squad=0) for b in own),
            ),
            squad,
        )
        for squad, own in army.squad_brains()
    ]
