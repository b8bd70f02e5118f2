"""The run so far, as a bar."""

from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.train.session import Session
from drillyard_sim.engine.constants import TICKS_PER_SECOND

HEIGHT = 36.0


class TimelineBar:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._seconds = 0.0

    def update(self) -> None:
        self._seconds = self._session.training.tick / TICKS_PER_SECOND

    def draw(self, ui: Widgets, box: Rect) -> None:
        """Call it outside any panel: it opens its own."""
        with ui.panel("Timeline", box, padding=(0, 0)):
            ui.write(clock(self._seconds), box.inset(left=12))
