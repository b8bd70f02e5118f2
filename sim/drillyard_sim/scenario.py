"""A scenario: the arena, its contents, the sliders and a goal. Values here are immutable."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.engine.constants import (
    MAX_ENEMIES,
    MAX_POPULATION,
    MAX_WALLS,
    MAX_WAYPOINTS,
    MAX_WEAPONS,
    RED,
    TOP_SPEED,
    WALL_HALF_WIDTH,
)
from drillyard_sim.evolution import Evolution
from drillyard_sim.team import Team

SHORTEST_WALL = 1.0
MIN_LIFETIME, MAX_LIFETIME = 30, 100_000
_TARGETS = {"enemy": "an enemy", "flag": "the flag", "team": "the team's centre"}

Point = tuple[float, float]
Side = Annotated[float, Meta(ge=100, le=10_000)]
Distance = Annotated[float, Meta(ge=0, le=20_000)]
Slider = Annotated[float, Meta(ge=-1, le=1)]
Id = Annotated[int, Meta(ge=0, lt=2**53)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Table(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    pass


class Wall(Table, frozen=True, kw_only=True):
    start: Point = field(name="from")
    end: Point = field(name="to")
    id: Id = 0  # walls and enemies share one series of ids, which files don't keep

    def __post_init__(self) -> None:
        if math.dist(self.start, self.end) < SHORTEST_WALL:
            raise ValueError(f"a wall must be at least {SHORTEST_WALL:g} unit long")

    def covers(self, point: Point) -> bool:
        start, along = complex(*self.start), complex(*self.end) - complex(*self.start)
        share = min(max(((complex(*point) - start) / along).real, 0), 1)
        return abs(start + share * along - complex(*point)) <= WALL_HALF_WIDTH


class Enemy(Table, frozen=True, kw_only=True):
    kind: Literal["dummy", "patrol", "chaser", "turret", "aiming-turret", "soldier", "red-team"]
    at: Point
    heading: Annotated[float, Meta(ge=-360, le=360)] = 270.0  # degrees anticlockwise from +x
    arc: Annotated[float, Meta(ge=0, le=180)] = 45.0  # a turret's sweep to each side, in degrees
    rate: Annotated[float, Meta(ge=0, le=340)] = 45.0  # a turret's degrees a second
    speed: Annotated[float, Meta(ge=0, le=TOP_SPEED)] = (
        15.0  # a patrol's or chaser's units a second
    )
    waypoints: Annotated[tuple[Point, ...], Meta(max_length=MAX_WAYPOINTS - 1)] = ()
    zone: Distance = 0.0  # it is placed anew within this distance of `at`
    team: str | None = None  # the soldiers', by its name in Scenario.teams; a red team's start
    count: Annotated[int, Meta(ge=1, le=MAX_ENEMIES)] = 1  # of soldiers
    weapon: Weapon | None = None  # a turret's, in place of the rifle
    id: Id = 0

    def __post_init__(self) -> None:
        if self.weapon and not self.is_turret:
            raise ValueError("only a turret takes a `weapon`; soldiers carry their team's")
        if self.learns:
            if self.count < 2:
                raise ValueError("a red team needs a `count` of at least 2, such as 50")
        elif (self.kind == "soldier") != (self.team is not None):
            raise ValueError("a `soldier` needs a `team`, and a scripted enemy can't have one")
        elif self.is_scripted and self.count != 1:
            raise ValueError("only soldiers and a red team have a `count`")

    @property
    def learns(self) -> bool:
        return self.kind == "red-team"

    @property
    def is_turret(self) -> bool:
        return self.kind in ("turret", "aiming-turret")

    @property
    def is_scripted(self) -> bool:
        return self.kind not in ("soldier", "red-team")


class Goal(Table, frozen=True, kw_only=True):
    """A life succeeds if it meets every condition that is set."""

    reach: Literal["enemy", "flag"] | None = None
    within: Distance = 40.0
    keep: Literal["enemy", "flag", "team"] | None = None  # stay at some distance from this
    at_least: Distance = 0.0
    at_most: Distance | None = None
    for_last: Annotated[float, Meta(gt=0, le=1)] = 0.25  # the share of the life that `keep` covers
    hits: Count | None = None
    max_damage: Count | None = None

    def __post_init__(self) -> None:
        if self.at_most is not None and self.at_most < self.at_least:
            raise ValueError("the goal's `at_most` is less than its `at_least`")

    @property
    def is_set(self) -> bool:
        return (self.reach, self.keep, self.hits, self.max_damage) != (None,) * 4

    def in_words(self) -> str:
        conditions = [
            f"come within {self.within:g} of {_TARGETS[self.reach]}" if self.reach else "",
            self._keep_in_words(self.keep) if self.keep else "",
            f"hit enemies {_times(self.hits)}" if self.hits is not None else "",
            f"be hit at most {_times(self.max_damage)}" if self.max_damage is not None else "",
        ]
        return f"Goal: {' and '.join(filter(None, conditions)) or 'none'}."

    def _keep_in_words(self, keep: str) -> str:
        target = "the nearest enemy" if keep == "enemy" else _TARGETS[keep]
        if self.at_most is None:
            band = f"at least {self.at_least:g} from"
        elif self.at_least:
            band = f"{self.at_least:g} to {self.at_most:g} from"
        else:
            band = f"within {self.at_most:g} of"
        span = "all" if self.for_last == 1 else f"the last {self.for_last:.0%}"
        return f"stay {band} {target} for {span} of a life"


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


class Fitness(Table, frozen=True, kw_only=True):
    approach_enemy: Slider = 0.0
    approach_flag: Slider = 0.0
    hit_target: Slider = 0.0
    avoid_fire: Slider = 0.0
    stick_together: Slider = 0.0
    stand_ground: Slider = 0.0
    meet_goal: Slider = 0.0


class Preferred(Table, frozen=True, kw_only=True):
    approach_enemy: Distance | None = None
    approach_flag: Distance | None = None
    stick_together: Distance | None = None


class Scenario(Table, frozen=True, kw_only=True):
    name: str = "Untitled"
    description: str = ""
    size: tuple[Side, Side] = (800.0, 800.0)
    spawn: Point | None = None
    red_spawn: Point | None = None  # set in a battle map
    spawn_radius: Distance = 20.0
    flag: Point | None = None
    spawn_zone: Distance = 0.0
    flag_zone: Distance = 0.0
    zone_ticks: Annotated[int, Meta(ge=MIN_LIFETIME, le=10**7)] = 900
    victory: Literal["rules", "flag"] = "rules"
    hold_seconds: Annotated[float, Meta(ge=1, le=120)] = 30.0
    population: Annotated[int, Meta(ge=2, le=MAX_POPULATION)] = 50
    army: Annotated[int, Meta(ge=1, le=MAX_POPULATION)] = 50
    lifetime: Annotated[int, Meta(ge=MIN_LIFETIME, le=MAX_LIFETIME)] = 390
    hit_points: Annotated[int, Meta(ge=1, le=10_000)] = 10
    friendly_fire: bool = False
    custom_weapons: bool = False  # in a battle on this map; else everyone has the rifle
    team_collisions: bool = False
    lives_remembered: Annotated[int, Meta(ge=1, le=1000)] = 2  # by each brain's tallies
    doubt: Annotated[float, Meta(ge=0, le=1000)] = 0.0  # of a brain that has lived few lives
    score_by_path: bool = False  # the approach sliders measure round walls; the senses never do
    goal: Goal = Goal()
    fitness: Fitness = Fitness()
    preferred: Preferred = Preferred()
    red_fitness: Fitness = Fitness()  # the sliders of a red team
    red_preferred: Preferred = Preferred()
    own_sliders: dict[str, Slider] = field(default_factory=dict)  # of a user's own rules
    evolution: Evolution = Evolution()
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_WALLS)] = ()
    enemies: Annotated[tuple[Enemy, ...], Meta(max_length=MAX_ENEMIES)] = ()
    teams: dict[str, Team] = field(default_factory=dict)  # those that its enemies come from

    def __post_init__(self) -> None:
        if len(self.walls) > MAX_WALLS:
            raise ValueError(f"it has {len(self.walls):,} walls, and the limit is {MAX_WALLS:,}")
        if self.victory == "flag" and self.flag is None:
            raise ValueError("a map that is won by holding the flag needs a `flag`")
        if (enemies := sum(enemy.count for enemy in self.enemies)) > MAX_ENEMIES:
            raise ValueError(f"it has {enemies:,} enemies, and the limit is {MAX_ENEMIES:,}")
        if len(self.enemies) > 1 and any(enemy.learns for enemy in self.enemies):
            raise ValueError("a red team must be the only enemy, so remove it or the others")
        weapons = {enemy.weapon for enemy in self.enemies}
        weapons = weapons.union(*(team.weapons for team in self.teams.values())) - {None}
        if len(weapons) > MAX_WEAPONS:
            raise ValueError(
                f"its enemies have {len(weapons):,} kinds of weapon, and the limit is {MAX_WEAPONS}"
            )
        width, height = self.size
        for what, (x, y) in self.points():
            if not (0 <= x <= width and 0 <= y <= height):
                raise ValueError(
                    f"{what} at [{x:g}, {y:g}] is outside the {width:g} x {height:g} arena"
                )

    def points(self) -> Iterator[tuple[str, Point]]:
        """Every place that the scenario names, with what it is."""
        for name in ("spawn", "red_spawn", "flag"):
            if (point := getattr(self, name)) is not None:
                yield name, point
        for wall in self.walls:
            yield "a wall's end", wall.start
            yield "a wall's end", wall.end
        for enemy in self.enemies:
            yield "an enemy", enemy.at
            for point in enemy.waypoints:
                yield "a waypoint", point

    def wall_warnings(self) -> list[str]:
        """A start in a wall is allowed, as the editor can draw one there, but is seldom meant."""
        starts = {"The spawn point": self.spawn_point, "Red's spawn point": self.red_spawn}
        return [
            f"{what} is inside a wall, so soldiers start at the nearest free place."
            for what, point in starts.items()
            if point and any(wall.covers(point) for wall in self.walls)
        ]

    @property
    def spawn_point(self) -> Point:
        """Where the team starts: `spawn`, or by default low in the middle."""
        return self.spawn or (self.size[0] / 2, self.size[1] * 3 / 16)

    @property
    def red_spawn_point(self) -> Point:
        """Where red starts a battle: `red_spawn`, or a red team's place, or opposite blue."""
        x, y = self.spawn_point
        if self.red_team and not self.red_spawn:
            return self.red_team.at
        return self.red_spawn or (self.size[0] - x, self.size[1] - y)

    @property
    def is_battle_map(self) -> bool:
        return self.red_spawn is not None

    @property
    def red_team(self) -> Enemy | None:
        """The enemy that is a second learning team."""
        return self.enemies[0] if self.enemies and self.enemies[0].learns else None

    @property
    def red_origin(self) -> Team | None:
        """The team that a red team starts from, unless it starts as recruits."""
        red = self.red_team
        return self.teams[red.team] if red and red.team is not None else None

    def rewards_of(self, side: int) -> tuple[Fitness, Preferred]:
        if side == RED:
            return self.red_fitness, self.red_preferred
        return self.fitness, self.preferred

    @property
    def has_zones(self) -> bool:
        return bool(self.spawn_zone or self.flag_zone or any(enemy.zone for enemy in self.enemies))

    def items(self) -> dict[int, Wall | Enemy]:
        """The walls and enemies, by id."""
        return {wall.id: wall for wall in self.walls} | {enemy.id: enemy for enemy in self.enemies}

    def next_id(self) -> int:
        return 1 + max(self.items(), default=0)

    def for_population(self, size: int) -> Scenario:
        """For a team of this size. A red team is scaled with it, so that the odds stay."""
        enemies = self.enemies
        if red := self.red_team:
            count = round(red.count * size / self.population)
            enemies = (replace(red, count=min(max(count, 2), MAX_ENEMIES)),)
        return replace(self, population=size, enemies=enemies)

    def for_match(self, army: int | None, custom_weapons: bool) -> Scenario:
        """With what a match asks for. What it doesn't ask for stays as the map has it."""
        allowed = custom_weapons or self.custom_weapons
        return replace(self, army=army or self.army, custom_weapons=allowed)

    def renumbered(self) -> Scenario:
        walls = [replace(wall, id=id) for id, wall in enumerate(self.walls, 1)]
        enemies = [replace(each, id=id) for id, each in enumerate(self.enemies, 1 + len(walls))]
        return replace(self, walls=tuple(walls), enemies=tuple(enemies))
