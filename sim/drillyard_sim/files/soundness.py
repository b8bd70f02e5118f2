"""Checks on what a file would hand to the kernels, which index without bounds checks."""

from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import asdict, replace
from numpy.typing import NDArray

from drillyard_sim.commands import Drive, PutWall, Set
from drillyard_sim.courses.course import Course
from drillyard_sim.engine import constants as game
from drillyard_sim.engine import paths, state
from drillyard_sim.rules import RULES
from drillyard_sim.scenario import MAX_LIFETIME, MIN_LIFETIME, Enemy, Scenario, Wall
from drillyard_sim.snapshots import Arrays, group_of
from drillyard_sim.team import MAX_SQUADS, Team
from drillyard_sim.timeline import Entry, Moment
from rtneat.core.functions import FUNCTIONS
from rtneat.core.genomes import ID_BITS, MAX_GENES, MAX_NEURONS
from rtneat.core.pool import NOBODY, UNTESTED
from rtneat.core.settings import MAX_SPECIES, SELECTIONS, SETTINGS, Settings
from rtneat.genome import MAX_WEIGHT

Limit = tuple[str, NDArray[Any], Any, Any]  # a name, its values, and the least and most they may be

_FAR = 30_000  # beyond any arena's diagonal; a ray's cost grows with its length
_LAST_SERIAL = 2**53 - 1
_ANY = -1e30, 1e30  # for what is neither an index nor a number of steps
_MEASURES = {  # which may be infinite or NaN, with nothing to measure
    *("distance", "closest", "path_lengths", "outcomes", "history", "goal_hits", "goal_damage")
}
_RANGES: dict[str, tuple[float, float]] = {
    name: bounds
    for names, bounds in {
        "is_battle decided": (0, 0),
        "has_flag friendly_fire thinks collides porous by_path alive mortal": (0, 1),
        "facing_x facing_y shot_dx shot_dy volley_dx volley_dy": (-1.01, 1.01),
        "x y home_x home_y home_radius flag_x flag_y shot_x shot_y": (-_FAR, _FAR),
        "shot_left": (_ANY[0], _FAR),  # a spent shot goes on counting down
        "volley_x volley_y waypoints": (-_FAR, _FAR),
        "motion forces layer orders actions pace": (-1e7, 1e7),
        "move_count": (0, state.MOST_MOVES),
        "controller": (game.LEARNING, game.EXTERNAL),
        "kind": (game.NOT_AN_ENEMY, len(game.ENEMY_KINDS) - 1),
        "target": (-1, game.MAX_POPULATION),
        "next_waypoint": (0, game.MAX_WAYPOINTS - 1),
        "waypoint_count": (0, game.MAX_WAYPOINTS),
        "volley_live": (0, 2**game.PELLETS - 1),
        "age fired lives finished": (0, state.FOREVER // 2),
        "lives_each": (state.FOREVER, state.FOREVER),
        "lifetime": (MIN_LIFETIME, MAX_LIFETIME),
        "hit_points history_interval": (1, state.FOREVER),
        "history_count": (0, state.HISTORY_LENGTH - 1),
        "own_sliders": (0, game.MAX_OWN_SLIDERS),
        "goal_reach goal_keep": (-1, game.DISTANCE_SLIDERS - 1),
        "round_size": (1, game.MAX_POPULATION),
        "next_birth next_species resort_slot": (0, _LAST_SERIAL),
        "threshold doubt lives_remembered tallied": (0, 1e9),
        "sliders": (-1, 1),
        "species_rows": (1, MAX_SPECIES),
        "cradle": (0, MAX_SPECIES - 1),
        "max_genes": (0, MAX_GENES),
    }.items()
    for name in names.split()
}
_SETTING_LIMITS = {  # one without a limit is a switch or a choice
    field.name: getattr(field.type, "le", len(SELECTIONS) - 1)
    for field in msgspec.inspect.type_info(Settings).fields  # type: ignore[attr-defined]
    if field.name in (SETTINGS.names or ())
}


def validated[T](value: T) -> T:
    """With every team in it checked and wired to today's senses. Raises ValueError."""
    result: Any = value
    match value:
        case Team():
            result = value.validated()
        case Course(rules=rules) if rules not in RULES:
            raise ValueError(f"its rules are {rules!r}; known rules: {', '.join(RULES)}")
        case Scenario(teams=teams):
            if missing := {enemy.team for enemy in value.enemies} - {None, *teams}:
                raise ValueError(f"it lacks the enemy team `{missing.pop()}`")
            result = replace(value, teams=validated(teams)) if teams else value
        case Wall() | Enemy() | Entry(command=Drive() | Set() | PutWall()):  # many, and teamless
            pass
        case msgspec.Struct():
            result = replace(value, **validated(asdict(value)))
        case dict():
            result = {key: validated(each) for key, each in value.items()}
        case tuple() | list() if value and isinstance(value[0], msgspec.Struct):
            result = type(value)(map(validated, value))
    return result


def check_snapshot(moment: Moment, arrays: Arrays, team: Team) -> None:
    """Raise ValueError unless this team could be in such a state. The layout must be right."""
    for name, values, least, most in _limits(moment, arrays, team):
        if not np.all((values >= least) & (values <= most)):
            raise ValueError(f"`{name}` is out of range at tick {moment.tick:,}")


def _limits(moment: Moment, arrays: Arrays, team: Team) -> Iterator[Limit]:
    """Each holds by the time that the next is worked out, which may rely on it."""
    for name, values in arrays.items():
        if not name.startswith("pool") and (field := name.partition(".")[2]) not in _MEASURES:
            yield name, values, *_RANGES.get(field, _ANY)
    yield "arena.tick", arrays["arena.tick"], moment.tick, moment.tick
    cells, steps = np.unpackbits(arrays["arena.open_steps"].T, 1, bitorder="little").nonzero()
    strides = (paths._UP * game.PATH_CELLS + paths._ACROSS)[1:]
    yield "arena.open_steps", cells + strides[steps], 0, game.PATH_CELLS**2 - 1
    for side in (game.BLUE, game.RED):
        pool = group_of(arrays, f"pool{side}")
        yield from _pool_limits(pool, len(team.senses), len(team.actions))
        yield from _army_limits(moment, arrays, side, team)


def _army_limits(moment: Moment, arrays: Arrays, side: int, team: Team) -> Iterator[Limit]:
    army = {name: values[side] for name, values in group_of(arrays, "armies").items()}
    scenario, brains = moment.scenario, len(arrays[f"pool{side}.members"])
    counts = scenario.population, sum(enemy.count for enemy in scenario.enemies)
    count, learns = counts[side], side == game.BLUE or bool(scenario.red_team)
    teams = [team, *(lineage.team for lineage in moment.red_lineages[-1:])]
    squads = len(teams[side].weapons) if learns and side < len(teams) else MAX_SQUADS
    is_used = np.arange(len(army["alive"])) < count
    army["controller"] = army["controller"][:count] == game.LEARNING
    army["squad"] = army["squad"][:count]
    army["volley_age"] = army["volley_age"] + (army["volley_live"] > 0)
    for name, least, most in (
        ("count", *((max(count, brains), min(count, brains)) if learns else (count, count))),
        ("standing", count, count),
        ("first_body", side * counts[0], side * counts[0]),
        ("alive", is_used, is_used),
        ("controller", learns, learns),
        ("brain", -1, brains - 1),
        ("squad", 0, squads - 1),
        ("weapon", game.UNARMED, game.RIFLE + len(moment.weapons)),
        ("volley_pattern", 0, max(len(moment.weapons) * game.BEATS - 1, 0)),
        ("volley_age", 0, game.VOLLEY_TICKS),
        ("birth_rate", 0, count * learns),
        ("births_owed", 0, army["round_size"] * learns),
    ):
        yield f"armies.{name}", army[name], least, most


def _pool_limits(pool: Arrays, inputs: int, outputs: int) -> Iterator[Limit]:
    genes, nodes, members, species = (pool[n] for n in ("genes", "nodes", "members", "species"))
    for name in pool["state"].dtype.names or ():
        yield f"pool.{name}", pool["state"][name], *_RANGES.get(name, _ANY)
    for name, most in _SETTING_LIMITS.items():
        yield f"pool.{name}", pool["settings"][name], 0, most

    gene_counts, node_counts, fixed = pool["gene_count"], pool["node_count"], inputs + outputs
    yield "pool.gene_count", gene_counts, 0, min(genes.shape[1], MAX_GENES)
    yield "pool.node_count", node_counts, fixed, min(nodes.shape[1], inputs + MAX_NEURONS)
    is_gene = np.arange(genes.shape[1]) < gene_counts[:, None]
    is_node = np.arange(nodes.shape[1]) < node_counts[:, None]
    last_node = np.repeat(node_counts - 1, gene_counts)
    yield "pool.source", genes["source"][is_gene], 0, last_node
    yield "pool.target", genes["target"][is_gene], inputs, last_node
    yield "pool.weight", genes["weight"][is_gene], -MAX_WEIGHT, MAX_WEIGHT
    yield "pool.function", nodes["function"][is_node], 0, len(FUNCTIONS) - 1
    yield "pool.id", nodes["id"][:, fixed:][is_node[:, fixed:]], 0, 2**ID_BITS - 1

    rows = members["species"]
    for name, least in (("birth", 0), ("mother", NOBODY), ("father", NOBODY)):
        yield f"pool.{name}", members[name], least, _LAST_SERIAL
    yield "pool.fitness", members["fitness"][members["fitness"] != UNTESTED], -1e9, 1e9
    yield "pool.species", rows, 0, pool["state"]["species_rows"] - 1
    headcounts = np.bincount(rows, minlength=len(species))
    yield "pool.headcount", species["headcount"], headcounts, headcounts
    examples = species["example"][living := np.flatnonzero(headcounts)]
    yield "pool.example", examples, 0, len(members) - 1
    yield "pool.example", rows[examples], living, living
