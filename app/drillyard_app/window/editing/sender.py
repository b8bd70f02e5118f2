"""Sends edits so that each drag is one step of undo."""

from typing import Any

from imgui_bundle import imgui

from drillyard_app.window.train.session import Session
from drillyard_sim.commands import Edit, Set
from drillyard_sim.engine.constants import BLUE, RED
from drillyard_sim.scenario import Scenario


class Sender:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._drag: tuple[float, str] | None = None
        self.side = BLUE  # whose sliders the player has chosen to move

    @property
    def scenario(self) -> Scenario:
        return self.session.scenario

    @property
    def rewarded_side(self) -> int:
        return self.side if self.scenario.red_team else BLUE

    def table(self, name: str) -> str:
        """The chosen side's `fitness` or `preferred`, as the scenario names it."""
        return f"red_{name}" if self.rewarded_side == RED else name

    def send(self, edit: Edit | None, control: str = "") -> None:
        """Edits by one `control` during one press of the button continue each other."""
        if edit is None:
            return
        pressed = control and (imgui.is_mouse_down(0) or imgui.is_mouse_released(0))
        drag = (float(imgui.get_io().mouse_clicked_time[0]), control) if pressed else None
        self.session.send(edit, continuing=drag is not None and drag == self._drag)
        self._drag = drag

    def set(self, key: str, value: Any) -> None:
        self.send(Set(key, value), key)
