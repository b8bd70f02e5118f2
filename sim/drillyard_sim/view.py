"""What a user's own senses and sliders see of the world, and how their answers enter the tick."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drillyard_sim.engine import constants as game
from drillyard_sim.errors import UserError
from drillyard_sim.rules import Measure, Rules
from drillyard_sim.scenario import Point, Scenario
from rtneat.core.compiling import Doubles, Floats, Record

LARGEST_MEASURE = 1e6  # so that float32 sums over a life stay finite


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = np.asarray(array).view()
    view.flags.writeable = False
    return view


class Soldiers:
    """One side's arrays, with an item for each soldier. They change as the world runs."""

    def __init__(self, army: Record) -> None:
        count = int(army["count"])

        def column(name: str, *row: int) -> Floats:
            return _read_only(army[name][(*row, slice(count))])

        self.count = count
        self.x, self.y = column("x"), column("y")
        self.facing_x, self.facing_y = column("facing_x"), column("facing_y")
        self.alive, self.age = column("alive"), column("age")
        self.hits, self.damage = column("total", game.HITS), column("total", game.DAMAGE)
        self.turn, self.move, self.fire = (column("actions", n) for n in range(len(game.ACTIONS)))

    def distance_to(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return np.hypot(np.subtract(x, self.x), np.subtract(y, self.y))

    def bearing_to(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """In radians to each soldier's left, from -pi to pi."""
        dx, dy = np.subtract(x, self.x), np.subtract(y, self.y)
        left = dy * self.facing_x - dx * self.facing_y
        return np.arctan2(left, dx * self.facing_x + dy * self.facing_y)


class View(Soldiers):
    """The world as one side finds it, after sensing and before thinking."""

    def __init__(
        self,
        rules: Rules,
        scenario: Scenario,
        arena: Record,
        army: Record,
        foes: Record,
        activations: Floats,
    ) -> None:
        super().__init__(army)
        self.scenario = scenario
        self._rules, self._arena, self._foes, self._activations = rules, arena, foes, activations

    @cached_property
    def enemies(self) -> Soldiers:
        return Soldiers(self._foes)

    @cached_property
    def senses(self) -> dict[str, Floats]:
        """The readings of the shipped senses, by name."""
        readings = _read_only(self._activations[: self.count])
        return {
            name: readings[:, column]
            for column, name in enumerate(self._rules.senses)
            if name not in self._rules.own_senses and name != "bias"
        }

    @property
    def tick(self) -> int:
        return int(self._arena["tick"])

    @property
    def flag(self) -> Point | None:
        arena = self._arena
        return (float(arena["flag_x"]), float(arena["flag_y"])) if arena["has_flag"] else None


class OwnMeasures:
    """Calls a user's functions for one side. It holds while that side's arrays stay the same."""

    def __init__(self, view: View, rules: Rules, army: Record, activations: Floats) -> None:
        self._view, count, bias = view, view.count, len(rules.senses) - 1
        first = bias - len(rules.own_senses)
        self._senses = [
            (f"sense `{name}`", measure, activations[:count, column])
            for column, (name, measure) in enumerate(rules.own_senses.items(), first)
        ]
        self._bias = activations[:count, bias]
        in_use = list(rules.own_sliders.items())[: army["own_sliders"]]
        self._sliders = [
            (f"slider `{name}`", measure, army["total"][row, :count])
            for row, (name, measure) in enumerate(in_use, len(game.SLIDERS))
        ]

    def __call__(self) -> None:
        for label, measure, readings in self._senses:
            readings[:] = self._answer(label, measure)
        self._bias.fill(1)  # it stays the last input, so the first own sense has taken its column
        for label, measure, totals in self._sliders:
            totals += self._answer(label, measure) * self._view.alive

    def _answer(self, label: str, measure: Measure) -> Doubles:
        view = self._view
        answer = measure(view)
        values = np.asarray(answer)
        if values.shape != (view.count,) or values.dtype.kind not in "biuf":
            given = f"shape {values.shape} of {values.dtype}" if values.ndim else f"{answer!r:.60}"
            raise UserError(
                f"The {label} must return a number for each soldier, in an array of shape "
                f"({view.count},), but it returned {given}."
            )
        values = values.astype(float)
        if not values.dot(values) <= LARGEST_MEASURE**2:  # one quick test, which NaN fails too
            values[view.alive == 0] = 0
            for soldier in np.flatnonzero(~(abs(values) <= LARGEST_MEASURE)):
                raise UserError(
                    f"The {label} returned {values[soldier]:g} for soldier {soldier} at tick "
                    f"{view.tick:,}. It must return numbers within {LARGEST_MEASURE:,.0f} of zero."
                )
        return values
