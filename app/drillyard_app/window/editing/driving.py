"""The keys and pointer as a soldier's controls, and the player at those of an enemy."""

from imgui_bundle import imgui

from drillyard_app.window.arena.viewport import Pointer
from drillyard_app.window.editing.picking import position_of
from drillyard_app.window.gui.widgets import key_held
from drillyard_app.window.train.session import Session
from drillyard_sim.coaching.rehearsal import Controls
from drillyard_sim.commands import Drive, Release
from drillyard_sim.engine.constants import EXTERNAL
from drillyard_sim.exercise import rows_of
from drillyard_sim.scenario import Enemy, Point


def read_controls(pointer: Pointer | None, last_aim: Point) -> Controls:
    keys = imgui.Key
    move = key_held(keys.w, keys.up_arrow) - key_held(keys.s, keys.down_arrow)
    aim = (round(pointer.at[0]), round(pointer.at[1])) if pointer else last_aim
    return Controls(aim, float(move), bool(pointer and pointer.held))


class Driver:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.orders: Drive | None = None
        self._trigger_is_free = False  # the click that takes the controls isn't a shot
        self._notch_before: int | None = None

    @property
    def enemy(self) -> Enemy | None:
        id = self.orders.id if self.orders else None
        return next((enemy for enemy in self._driven() if enemy.id == id), None)

    def take(self, enemy: Enemy) -> None:
        """Driving happens in real time."""
        self.let_go()
        self._give(Drive(enemy.id, position_of(self._session.training, enemy)))
        self._trigger_is_free = False
        pacer = self._session.stage.pacer
        self._notch_before = pacer.notch
        pacer.set_notch(pacer.speeds.index(1))
        pacer.paused = False

    def let_go(self) -> None:
        if enemy := self.enemy:
            self._session.send(Release(enemy.id))
        self._end_drive()

    def _end_drive(self) -> None:
        """The speed goes back, unless the player has set another meanwhile."""
        pacer = self._session.stage.pacer
        if self._notch_before is not None and pacer.speeds[pacer.notch] == 1:
            pacer.set_notch(self._notch_before)
        self.orders = self._notch_before = None

    def steer(self, pointer: Pointer | None) -> None:
        if self.orders is None or self.enemy is None:
            return
        aim, move, held = read_controls(pointer, self.orders.aim)
        self._trigger_is_free |= not held
        orders = Drive(self.orders.id, aim, move, held and self._trigger_is_free)
        if orders != self.orders:
            self._give(orders)

    def update(self) -> None:
        """An edit or a rewind can take the enemy away, and a resumed run can leave one driven."""
        if self.enemy is None:
            self._end_drive()
        training = self._session.training
        if self.orders is None and training.tick >= training.timeline.end:
            for enemy in self._driven():
                self._session.send(Release(enemy.id))

    def _driven(self) -> list[Enemy]:
        red = self._session.training.world.red
        driven = red["controller"][: red["count"]] == EXTERNAL
        if not driven.any():
            return []
        return [enemy for enemy, rows in rows_of(self._session.scenario.enemies) if driven[rows[0]]]

    def _give(self, orders: Drive) -> None:
        self.orders = orders
        self._session.send(orders)
