"""A team: brains, and what lets them fight or keep learning. Values here are immutable."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.engine.constants import MAX_POPULATION
from drillyard_sim.errors import UserError
from drillyard_sim.evolution import Evolution
from drillyard_sim.rules import RULES, SHIPPED_RULES, STANDARD, Rules
from rtneat.core.genomes import MAX_INPUTS, MAX_POPULATION_GENES
from rtneat.core.settings import Start
from rtneat.founding import first_weights
from rtneat.genome import Genome, wired_genome

Serial = Annotated[int, Meta(ge=0, lt=2**53)]
Unit = Annotated[float, Meta(ge=-1, le=1)]
UNNAMED = "Recruits"
Reading = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Names = Annotated[tuple[str, ...], Meta(max_length=MAX_INPUTS)]
MAX_SQUADS = 32
MAX_MILESTONES, MAX_MILESTONE_SIZE, MAX_MILESTONE_NAME = 16, 50, 60
_FOUNDERS = 3  # the purpose of their random stream


class Squad(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    soldiers: Annotated[int, Meta(ge=1, le=MAX_POPULATION)]  # scaled to a match's army size
    place: tuple[Unit, Unit] = (0.0, 0.0)  # to the right and forward, across the starting zone
    weapon: Weapon | None = None


class Brain(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    genome: Genome
    birth: Serial = 0
    parents: Annotated[tuple[Serial, ...], Meta(max_length=2)] = ()  # birth numbers, fitter first
    # Relative to its team-mates when it was last judged. None for an untested newborn.
    fitness: Annotated[float, Meta(ge=-1e9, le=1e9)] | None = None
    squad: Annotated[int, Meta(ge=0)] = 0

    def __post_init__(self) -> None:
        """Being Python, this lets other threads run while msgspec decodes a large team."""


class Milestone(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=MAX_MILESTONE_NAME)]
    brains: Annotated[tuple[Brain, ...], Meta(min_length=1, max_length=MAX_MILESTONE_SIZE)]
    # What its brains sensed in that exercise: rows of the team's senses.
    memories: Annotated[tuple[tuple[Reading, ...], ...], Meta(min_length=1, max_length=4096)]
    exercise: str = ""  # the name of the one in which it was set
    success_rate: Annotated[float, Meta(ge=0, le=1)] | None = None  # the team's, at that time


class Team(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = UNNAMED
    author: str = ""
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")] | None = None
    notes: str = ""
    rules: str
    senses: _Names
    actions: _Names
    trained_ticks: Serial = 0
    births: Serial = 0
    species_threshold: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    squads: Annotated[tuple[Squad, ...], Meta(max_length=MAX_SQUADS)] = ()
    weapon: Weapon | None = None  # of the squads that have none of their own
    milestones: Annotated[tuple[Milestone, ...], Meta(max_length=MAX_MILESTONES)] = ()
    brains: Annotated[tuple[Brain, ...], Meta(min_length=1, max_length=MAX_POPULATION)]

    @property
    def rule_set(self) -> Rules:
        return RULES[self.rules]

    @property
    def weapons(self) -> list[Weapon | None]:
        """Each squad's, or None for the rifle. A plain team is one squad."""
        return [squad.weapon or self.weapon for squad in self.squads] or [self.weapon]

    def armed_with(self, weapon: Weapon | None) -> Team:
        """With this weapon for every squad, or else the rifle."""
        if weapon and "fire" not in self.actions:
            raise UserError(
                f"{self.name} can't carry a weapon: under the {self.rules} rules, soldiers have "
                "automatic fire of their own."
            )
        squads = tuple(replace(squad, weapon=None) for squad in self.squads)
        return replace(self, weapon=weapon, squads=squads)

    def validated(self) -> Team:
        """This team, wired by name to today's senses. Raises ValueError, naming the cause."""
        if self.rules not in RULES:
            raise ValueError(
                f"its rules are {self.rules!r}; known rules: {', '.join(RULES)}. A team with rules "
                "of its own plays from Python, once the file that defines them has been imported."
            )
        rules, senses = self.rule_set, tuple(self.rule_set.senses)
        if self.actions != rules.actions:
            raise ValueError(f"its actions must be {', '.join(rules.actions)}")
        if any(self.weapons) and "fire" not in rules.actions:
            raise ValueError(f"soldiers can't carry weapons under the {rules.name} rules")
        if unknown := [name for name in self.senses if name not in senses]:
            judge = "this version doesn't" if self.rules in SHIPPED_RULES else "its rules don't"
            raise ValueError(f"it has a sense that {judge} know: {unknown[0]!r}")
        if len(set(self.senses)) != len(self.senses):
            raise ValueError("it names a sense twice")
        if (genes := self.gene_count) > MAX_POPULATION_GENES:
            raise ValueError(f"it has {genes:,} genes, and the limit is {MAX_POPULATION_GENES:,}")
        check_milestone_genes(self.milestones)
        for number, brain in enumerate(self.brains, start=1):
            try:
                brain.genome.validate(len(self.senses), len(self.actions))
                if brain.squad >= max(1, len(self.squads)):
                    raise ValueError(f"it belongs to squad {brain.squad}, which doesn't exist")
            except ValueError as error:
                raise ValueError(f"brain {number} is damaged: {error}") from None
        for milestone in self.milestones:
            try:
                for brain in milestone.brains:
                    brain.genome.validate(len(self.senses), len(self.actions))
                if any(len(row) != len(self.senses) for row in milestone.memories):
                    raise ValueError("its memories don't match the team's senses")
            except ValueError as error:
                raise ValueError(f"the milestone {milestone.name!r} is damaged: {error}") from None
        if self.senses == senses:
            return self
        places = [senses.index(name) for name in self.senses]

        def rebound(brains: tuple[Brain, ...]) -> tuple[Brain, ...]:
            return tuple(replace(b, genome=b.genome.rebound(places, len(senses))) for b in brains)

        def widened(milestone: Milestone) -> Milestone:
            rows = np.zeros((len(milestone.memories), len(senses)))
            rows[:, places] = milestone.memories
            memories = tuple(map(tuple, rows.tolist()))
            return replace(milestone, brains=rebound(milestone.brains), memories=memories)

        milestones = tuple(map(widened, self.milestones))
        return replace(self, senses=senses, brains=rebound(self.brains), milestones=milestones)

    def under(self, rules: Rules) -> Team:
        """This team with the same wiring, under rules that have all of its senses."""
        try:
            if lacking := [name for name in self.senses if name not in rules.senses]:
                raise ValueError(f"they lack its sense `{lacking[0]}`")
            return replace(self, rules=rules.name).validated()
        except ValueError as error:
            raise UserError(
                f"{self.name} can't play under the {rules.name} rules: {error}"
            ) from None

    def squad_brains(self) -> list[tuple[Squad, list[Brain]]]:
        """Each squad that has brains, with them. A plain team is one squad."""
        squads = self.squads or (Squad(self.name, len(self.brains)),)
        squads = tuple(replace(squad, weapon=squad.weapon or self.weapon) for squad in squads)
        groups = [[b for b in self.brains if b.squad == number] for number in range(len(squads))]
        return [(squad, brains) for squad, brains in zip(squads, groups, strict=True) if brains]

    def muster(self, army: int) -> list[tuple[Squad, list[Brain]]]:
        """The squads, scaled to an army of this size, each with the brains that fight in it."""
        squads = self.squad_brains()
        shares = np.cumsum([0, *(squad.soldiers for squad, _ in squads)])
        sizes = np.diff((shares * army / shares[-1]).round()).astype(int).tolist()
        return [
            (replace(squad, soldiers=size), fighters_among(brains, size))
            for (squad, brains), size in zip(squads, sizes, strict=True)
            if size
        ]

    def resized(self, size: int) -> Team:
        """The best `size` brains, or all of them with copies of the best."""
        if size == len(self.brains):
            return self
        ranked, first = _best_first(self.brains), 1 + max(brain.birth for brain in self.brains)
        copies = enumerate(islice(cycle(ranked), max(0, size - len(ranked))), first)
        added = [replace(brain, birth=birth, parents=(brain.birth,)) for birth, brain in copies]
        team = replace(self, brains=(*ranked[:size], *added))
        if (genes := team.gene_count) > MAX_POPULATION_GENES:
            raise UserError(
                f"{size:,} soldiers of {self.name} would have {genes:,} genes, and the limit is "
                f"{MAX_POPULATION_GENES:,}."
            )
        return team

    @property
    def gene_count(self) -> int:
        return _genes_of(self.brains)


def _genes_of(brains: Iterable[Brain]) -> int:
    return sum(len(brain.genome.weights) for brain in brains)


def check_milestone_genes(milestones: Iterable[Milestone]) -> None:
    """Raises ValueError. With more, a team would outgrow the largest file."""
    if (genes := sum(_genes_of(each.brains) for each in milestones)) > MAX_POPULATION_GENES:
        limit = f"{MAX_POPULATION_GENES:,}"
        raise ValueError(f"its milestones have {genes:,} genes, and the limit is {limit}")


def _best_first(brains: Sequence[Brain]) -> list[Brain]:
    """Proven brains by falling fitness, then the untested in their own order."""
    return sorted(brains, key=lambda brain: (brain.fitness is None, -(brain.fitness or 0)))


def fighters_among(brains: Sequence[Brain], soldiers: int) -> list[Brain]:
    """The brains that go to battle: the proven ones if there are any, at most `soldiers`."""
    ranked = _best_first(brains)
    return ([brain for brain in ranked if brain.fitness is not None] or ranked)[:soldiers]


def check_same_rules(first: Team, second: Team) -> None:
    if first.rules != second.rules:
        raise UserError(
            f"{first.name} plays under the {first.rules} rules and {second.name} under "
            f"{second.rules}. Their senses and weapons differ, so they can't share an arena."
        )


def new_team(
    size: int = 50,
    seed: int = 0,
    settings: Evolution | None = None,
    rules: Rules = STANDARD,
    start: Start | None = None,
) -> Team:
    """Untrained recruits, whose senses are wired to their actions at random.

    `start` overrides that of the settings.
    """
    rng = np.random.default_rng([seed, _FOUNDERS])
    settings = settings or Evolution()
    first = np.full(len(rules.actions), settings.first_weight)
    limits = np.array([first * rules.first_scales.get(name, 1.0) for name in rules.senses])
    weights = first_weights(rng, size, limits, start or settings.start)
    return Team(
        rules=rules.name,
        senses=tuple(rules.senses),
        actions=rules.actions,
        brains=tuple(
            Brain(wired_genome(rows, rules.function), birth) for birth, rows in enumerate(weights)
        ),
    )
