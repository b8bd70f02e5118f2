"""Every change to a running world, as a small value that carries content and ids, never paths."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.coaching.example import Example
from drillyard_sim.scenario import Enemy, Point, Scenario, Wall
from drillyard_sim.team import Brain, Team


class _Command(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class PutWall(_Command, frozen=True):
    """Add a wall, or replace the one with its id. `Scenario.next_id` gives a free id."""

    wall: Wall


class PutEnemy(_Command, frozen=True):
    """Add an enemy, or replace the one with its id. Soldiers of a new team bring that team."""

    enemy: Enemy
    team: Team | None = None


class Remove(_Command, frozen=True):
    """Delete the wall or enemy with this id."""

    id: int


class Set(_Command, frozen=True):
    """Set a key of the scenario, such as `spawn`, `population` or `fitness.hit_target`."""

    key: str
    value: Any


class Together(_Command, frozen=True):
    """Several edits that are checked, applied and undone as one."""

    edits: tuple[PutWall | PutEnemy | Remove | Set, ...]


class LoadScenario(_Command, frozen=True):
    """Change the exercise and keep the team. Everyone starts a new life, and is judged anew."""

    scenario: Scenario


class Smite(_Command, frozen=True):
    """Replace the soldier with this birth number by a child of the best, now."""

    birth: int


class Converge(_Command, frozen=True):
    """Replace everyone else by children of the soldier with this birth number."""

    birth: int


class Revive(_Command, frozen=True):
    """Bring a brain from the hall of fame back, in place of the worst."""

    brain: Brain


class Drive(_Command, frozen=True):
    """Take over the scripted enemy with this id, until `Release`. These orders hold meanwhile."""

    id: int
    aim: Point  # it turns towards this place
    move: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    fire: bool = False


class Release(_Command, frozen=True):
    """Give a driven enemy back to its script."""

    id: int


class SetMilestone(_Command, frozen=True):
    """Keep today's best brains in a pool of this name, in place of any that has it."""

    name: str


class DropMilestone(_Command, frozen=True):
    name: str


class Advise(_Command, frozen=True):
    """Graft these rules onto the team, as neurons."""

    text: str


class Imitate(_Command, frozen=True):
    """Train the team to do as this recording does."""

    example: Example


class Arm(_Command, frozen=True):
    """Give the whole team this weapon, or else the rifle."""

    weapon: Weapon | None = None


Edit = PutWall | PutEnemy | Remove | Set | Together | LoadScenario  # these can be undone
Coaching = SetMilestone | DropMilestone | Advise | Imitate | Arm
Command = Edit | Coaching | Smite | Converge | Revive | Drive | Release
