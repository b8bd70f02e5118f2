"""The contenders: a population of brains for each squad, whose members fight side by side."""

from collections.abc import Sequence

from msgspec.structs import replace

import rtneat
from drillyard_sim.rules import Rules
from drillyard_sim.team import Brain, Squad, Team, fighters_among, new_team

SIZE = 32
_SQUAD_NAMES = "ABCDEFGH"
MOST_SQUADS = len(_SQUAD_NAMES)


def _settings(rules: Rules) -> rtneat.Settings:
    """A battle is a noisy test, so parents are many and often averaged, in one species."""
    step = {"tanh": 0.5, "sigmoid": 2.5}[rules.function]  # the sigmoid is five times flatter
    return rtneat.Settings(
        scheduler="generational",
        species=False,
        stagnation=0,
        champions_from=0,
        elitism=2,
        survival=0.25,
        two_parents=0.9,
        average_genes=0.5,
        extrapolate=0.2,
        mutate_after_crossover=0.9,
        weight_limit=20 * step,
        nudge=step,
        nudge_share=0.5,
        nudge_variety=1,
        replace_weight=0,
        add_node=0.03,
        add_link=0.1,
        keep_split_link=1,
        split_weight=step,
        new_link_weight=step,
    )


class Stable:
    """All soldiers of a squad share one brain, so that a battle's result is that brain's."""

    def __init__(self, start: Team | Rules, squads: int | None, seed: int) -> None:
        if isinstance(start, Team):
            self._first, founders = _regrouped(start, squads)
        else:
            count = squads or 1
            recruits = new_team(SIZE * count, seed, rules=start)
            self._first = replace(recruits, squads=_equal_squads(count))
            founders = [list(self._first.brains[squad::count]) for squad in range(count)]
        rules = self._first.rule_set
        self._populations = [
            rtneat.Population(
                len(rules.senses) - 1,  # the library counts the bias itself
                len(rules.actions),
                SIZE,
                recurrent=True,
                seed=seed * MOST_SQUADS + number,
                settings=_settings(rules),
                founders=[brain.genome for brain in brains],
            )
            for number, brains in enumerate(founders)
        ]

    def next_generation(self) -> list[Team]:
        self._out = [population.ask_many() for population in self._populations]
        return [self._team(members) for members in zip(*self._out, strict=True)]

    def judge(self, fitnesses: Sequence[float]) -> None:
        for population, candidates in zip(self._populations, self._out, strict=True):
            population.tell_many(candidates, fitnesses)

    def _team(self, members: Sequence[rtneat.Candidate]) -> Team:
        brains = tuple(
            Brain(member.genome, birth=squad, fitness=0.0, squad=squad)
            for squad, member in enumerate(members)
        )
        return replace(self._first, brains=brains, milestones=())


def _equal_squads(count: int) -> tuple[Squad, ...]:
    return tuple(Squad(f"Squad {letter}", 1) for letter in _SQUAD_NAMES[:count]) * (count > 1)


def _regrouped(team: Team, count: int | None) -> tuple[Team, list[list[Brain]]]:
    """The team with the squads that it spars in, and the founders of each.

    An army keeps its own, unless another number is asked for. New ones carry its largest's weapon.
    """
    own = team.squad_brains()
    if len(own) > 1 and count in (None, len(own)):
        squads = tuple(squad for squad, _ in own)
        return replace(team, squads=squads), [fighters_among(each, SIZE // 2) for _, each in own]
    largest = max((squad for squad, _ in own), key=lambda squad: squad.soldiers)
    regrouped = replace(team, squads=_equal_squads(count or 1), weapon=largest.weapon)
    return regrouped, [fighters_among(team.brains, SIZE // 2)] * (count or 1)
