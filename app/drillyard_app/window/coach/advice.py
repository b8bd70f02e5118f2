"""The Coach tab's section on advice."""

from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.train.session import Session


class AdviceSection:
    def __init__(self, session: Session) -> None:
        self._session = session

    def draw(self, ui: Widgets) -> None:
        pass
