"""The firing range: one driven soldier, waves of enemies, and the weapons that they drop."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drillyard_sim.armoury.family import ancestry, parents_of
from drillyard_sim.armoury.rack import Rack
from drillyard_sim.armoury.waves import RANGE_MAP, Foe, enemy_of, wave_of, way_round
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.coaching.rehearsal import Controls
from drillyard_sim.engine.constants import (
    BLUE,
    CHASER,
    DAMAGE,
    EXTERNAL,
    PELLETS,
    RADIUS,
    RELOAD_TICKS,
    SCRIPTED,
    TICKS_PER_SECOND,
)
from drillyard_sim.exercise import set_exercise
from drillyard_sim.files.names import numbered
from drillyard_sim.rules import STANDARD
from drillyard_sim.scenario import Enemy, Point, Scenario
from drillyard_sim.world import WORLD_STREAM, World
from rtneat.core.chance import new_stream

FULL_HEALTH = RANGE_MAP.hit_points
MOST_ON_GROUND, MOST_OFFERS = 4, 4
BREATHER_TICKS = 3 * TICKS_PER_SECOND
WARNING_TICKS = TICKS_PER_SECOND  # an enemy's place shows for this long before it comes

_DROP_TICKS = 4 * TICKS_PER_SECOND  # of fighting, after which the next enemy to fall drops one
_TOUCH, _PULL_REACH, _PULL_STEP = 2.5 * RADIUS, 50.0, 4.0
_CONTACT_HARM, _DROP_HEALS, _WAVE_HEALS = 1.5, 1.0, 4.0
_TURRET_CYCLE, _TURRET_REST = 90, 62  # ticks; steady fire would leave no way to get near one
_ENEMY_POINTS, _WAVE_POINTS = 10, 50  # times the wave's number


@dataclass
class Pickup:
    weapon: Weapon
    at: Point


class Arrival(NamedTuple):
    tick: int
    enemy: Enemy
    pellets: int


class Fall(NamedTuple):
    tick: int
    at: Point


class FiringRange:
    """The seed, the controls at each tick and the player's choices decide everything."""

    def __init__(
        self, seed: int, weapons: Sequence[Weapon] = (), stock: Sequence[Weapon] = ()
    ) -> None:
        self._rng = np.random.default_rng([seed, WORLD_STREAM + 1])
        self._stock: list[Weapon] = []
        self._known: dict[str, Weapon] = {}  # all that could have been a parent, by fingerprint
        self.rack = Rack(seed, weapons, self._stock)
        self.restock(stock)
        self.slot = 0
        self.offers: list[Weapon] = []  # picked up, and still to be taken or left
        self.drops = 0  # so far, over all restarts
        self._next_drop_in = _DROP_TICKS // 2
        self.restart()

    def restart(self) -> None:
        """From the first wave, with the same rack and offers."""
        stream = new_stream(int(self._rng.integers(2**32)), WORLD_STREAM)
        self.world = world = World(RANGE_MAP, STANDARD, stream)
        world.enlist(BLUE, world.pools[BLUE], [0], EXTERNAL)
        self._lay_out(RANGE_MAP, restart=True)
        self.select(self.slot)
        self.controls = Controls(self.position)
        self.wave = self.score = 0
        self.breather = TICKS_PER_SECOND  # ticks until the next wave; 0 during one
        self.pickups: list[Pickup] = []
        self.arrivals: list[Arrival] = []
        self.falls: list[Fall] = []  # in this wave
        self._waiting: list[Foe] = []
        self._standing: list[int] = []  # red's rows
        self._next_arrival = 0

    def restock(self, stock: Sequence[Weapon]) -> None:
        """The weapons that gunners carry, and whose children turn up now and then."""
        self._stock[:] = stock
        self._known |= {weapon.fingerprint: weapon for weapon in stock}
        self.rack.weapons[:] = map(self._as_known, self.rack.weapons)

    @property
    def position(self) -> Point:
        return float(self.world.blue["x"][0]), float(self.world.blue["y"][0])

    @property
    def health(self) -> float:
        return max(FULL_HEALTH - float(self.world.blue["total"][DAMAGE, 0]), 0)

    @property
    def has_fallen(self) -> bool:
        return self.world.is_over

    @property
    def enemies(self) -> list[Point]:
        x, y = self.world.red["x"], self.world.red["y"]
        return [(float(x[row]), float(y[row])) for row in self._standing]

    @property
    def enemies_left(self) -> int:
        return len(self._standing) + len(self.arrivals) + len(self._waiting)

    @property
    def undecided(self) -> list[Weapon]:
        return [*self.offers, *(pickup.weapon for pickup in self.pickups)]

    def select(self, slot: int) -> None:
        self.slot = slot
        self.world.arm(BLUE, slice(1), self.rack.weapons[slot])

    def equip(self, slot: int, weapon: Weapon) -> None:
        self.rack.take(slot, self._as_known(weapon))
        self.select(slot)

    def take(self, slot: int) -> None:
        """The first offer replaces this slot's weapon, and is in hand."""
        self.equip(slot, self.offers.pop(0))

    def leave(self) -> None:
        del self.offers[0]

    def parents_of(self, weapon: Weapon) -> list[Weapon]:
        return [self._known[each] for each in parents_of(weapon) if each in self._known]

    def ancestors_of(self, weapon: Weapon) -> list[Weapon]:
        return list(ancestry([weapon], self._known.get).values())

    def advance(self, ticks: int) -> None:
        for _ in range(ticks):
            if self.has_fallen:
                return
            self._send_enemies()
            self._rest_turrets()
            self._guide_chasers()
            burst = self._burst_chasers()
            self._drive()
            self._count_the_fallen(burst)
            self._collect()

    def _as_known(self, weapon: Weapon) -> Weapon:
        """Under the name that it has in the stock, if it is there."""
        return self._known.setdefault(weapon.fingerprint, weapon)

    def _lay_out(self, scenario: Scenario, restart: bool = False) -> None:
        set_exercise(self.world, scenario, restart)
        self.world.armies["lifetime"], self.world.armies["lives_each"] = math.inf, 1

    def _send_enemies(self) -> None:
        tick = self.world.tick
        if self.breather:
            # The wave waits for as long as the player has something to decide.
            self.breather = max(self.breather - 1, TICKS_PER_SECOND if self.offers else 0)
            if not self.breather:
                self.wave += 1
                self._waiting, self.falls = list(wave_of(self.wave).foes), []
                self._lay_out(RANGE_MAP)
            return
        self._next_drop_in -= 1
        if self._waiting and tick >= self._next_arrival:
            foe, weapons = self._waiting.pop(0), self._stock or self.rack.weapons
            enemy = enemy_of(foe, self.wave, self.position, weapons, self._rng)
            self.arrivals.append(Arrival(tick + WARNING_TICKS, enemy, foe.pellets))
            self._next_arrival = tick + wave_of(self.wave).gap
        if self.arrivals and tick >= self.arrivals[0].tick:
            self._admit(self.arrivals.pop(0))

    def _admit(self, arrival: Arrival) -> None:
        scenario, red = self.world.scenario, self.world.red
        row = len(scenario.enemies)
        enemy = replace(arrival.enemy, id=len(scenario.walls) + 1 + row)
        self._lay_out(replace(scenario, enemies=(*scenario.enemies, enemy)))
        # An army has one number of hit points, so the frailer start wounded.
        red["hit_points"] = max(foe.pellets for foe in wave_of(self.wave).foes) / PELLETS
        red["total"][DAMAGE, row] = red["hit_points"] - arrival.pellets / PELLETS
        red["mortal"][row] = True
        self._standing.append(row)

    def _rest_turrets(self) -> None:
        red = self.world.red
        for row in self._standing:
            if (self.world.tick - red["spawned_at"][row]) % _TURRET_CYCLE < _TURRET_REST:
                red["reload"][row] = RELOAD_TICKS

    def _guide_chasers(self) -> None:
        """Left to their script they walk straight, and would wait behind a wall for ever."""
        red, player = self.world.red, self.position
        for row, at in zip(self._standing, self.enemies, strict=True):
            if red["kind"][row] == CHASER:
                detour = way_round(at, player)
                red["controller"][row] = EXTERNAL if detour else SCRIPTED
                red["orders"][:, row] = *(detour or player), red["pace"][row], False

    def _burst_chasers(self) -> list[int]:
        """One that touches the player wounds them and falls. Returns their rows."""
        blue, red, player = self.world.blue, self.world.red, self.position
        rows = [
            row
            for row, at in zip(self._standing, self.enemies, strict=True)
            if math.dist(at, player) < _TOUCH and red["kind"][row] == CHASER
        ]
        for row in rows:
            red["total"][DAMAGE, row] = red["hit_points"]
            blue["total"][DAMAGE, 0] += _CONTACT_HARM
            blue["hit_at"][0] = self.world.tick
        return rows

    def _drive(self) -> None:
        blue, (aim, move, fire) = self.world.blue, self.controls
        blue["orders"][:, 0] = *aim, min(max(move, -1), 1), fire
        fired = blue["fired"][0]
        self.world.advance(1)
        if blue["fired"][0] > fired:
            self.rack.fired(self.slot)

    def _count_the_fallen(self, burst: list[int]) -> None:
        red = self.world.red
        for row in [row for row in self._standing if not red["alive"][row]]:
            self._standing.remove(row)
            at = float(red["x"][row]), float(red["y"][row])
            self.falls.append(Fall(self.world.tick, at))
            if row not in burst:
                self.score += _ENEMY_POINTS * self.wave
                self._drop_if_due(at)
        if not (self.breather or self.enemies_left or self.has_fallen):
            self.score += _WAVE_POINTS * self.wave
            self.breather = BREATHER_TICKS
            self._heal(_WAVE_HEALS)

    def _drop_if_due(self, at: Point) -> None:
        if self._next_drop_in <= 0:
            self._next_drop_in = _DROP_TICKS
            self.drops += 1
            weapon = self.rack.drop().weapon
            taken = {each.name for each in (*self._stock, *self.rack.weapons, *self.undecided)}
            weapon = replace(weapon, name=numbered(weapon.name, taken.__contains__))
            self.pickups = [*self.pickups, Pickup(weapon, at)][-MOST_ON_GROUND:]

    def _collect(self) -> None:
        for pickup in list(self.pickups):
            if len(self.offers) >= MOST_OFFERS or self.has_fallen:
                return
            (x, y), (to_x, to_y) = pickup.at, self.position
            distance = math.hypot(to_x - x, to_y - y)
            if distance < _TOUCH:
                self.pickups.remove(pickup)
                self.offers.append(pickup.weapon)
                self._heal(_DROP_HEALS)
            elif distance < _PULL_REACH:
                share = _PULL_STEP / distance
                pickup.at = x + (to_x - x) * share, y + (to_y - y) * share

    def _heal(self, health: float) -> None:
        totals = self.world.blue["total"]
        totals[DAMAGE, 0] = max(totals[DAMAGE, 0] - health, 0)
