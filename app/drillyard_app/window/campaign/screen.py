"""The Campaign screen: the missions on the left, and the ladder on the right."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena.stage import BaseStage
from drillyard_app.window.campaign.bout import BoutExits
from drillyard_app.window.campaign.ladder import LadderView
from drillyard_app.window.campaign.missions import Missions
from drillyard_app.window.campaign.ornaments import MOST_STARS, draw_map, draw_stars, write_wrapped
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import Look, Widgets
from drillyard_app.window.library import Choice
from drillyard_app.window.services import Services
from drillyard_app.window.sounds import Sounds
from drillyard_sim.campaign.mission import Mission
from drillyard_sim.team import Team

_LADDER_SHARE = 0.31
_HEAD_HEIGHT, _CAPTION_HEIGHT = 74.0, 108.0
_COLUMNS, _GUTTER = 4, 10.0


class CampaignScreen:
    name, icon = "Campaign", icons.ICON_FA_MEDAL
    tip = "Learn the game in short missions, then climb a ladder of rivals"

    def __init__(
        self,
        services: Services,
        missions: Missions,
        trainees: Choice[Team],
        sounds: Sounds,
        exits: BoutExits,
    ) -> None:
        self._missions = missions
        self.rivals = LadderView(services, missions.record, trainees, sounds, exits)
        self.stage: BaseStage | None = None

    def enter(self) -> None:
        pass

    def draw(self, ui: Widgets, area: Rect) -> None:
        bout = self.rivals.bout
        self.stage = bout.stage if bout else None  # only what has been laid out is painted
        if bout:
            self.rivals.draw_bout(ui, area, bout)
            return
        right = area.right_strip(area.width * _LADDER_SHARE // 1)
        self._draw_missions(ui, area.inset(left=6, right=right.width))
        tally = f"{icons.ICON_FA_TROPHY}  {self.rivals.wins} of {len(self.rivals.ladder.rivals)}"
        _draw_head(ui, right, "The ladder", "Beat each rival to meet the next.", tally)
        self.rivals.draw(ui, right.inset(top=_HEAD_HEIGHT))

    def _draw_missions(self, ui: Widgets, box: Rect) -> None:
        missions = self._missions.all
        stars = sum(map(self._stars, missions))
        tally = f"{icons.ICON_FA_STAR}  {stars} of {MOST_STARS * len(missions)}"
        about = "Each mission teaches one idea in a minute or three. Your own run waits for you."
        _draw_head(ui, box, "Boot camp", about, tally)
        box = box.inset(top=_HEAD_HEIGHT)
        grid = box.inset(theme.PADDING, 10, theme.PADDING - _GUTTER, theme.PADDING - _GUTTER)
        width, height = grid.width // _COLUMNS, grid.height // -(-len(missions) // _COLUMNS)
        with ui.panel("Missions", box, padding=(0, 0)):
            for index, mission in enumerate(missions):
                row, column = divmod(index, _COLUMNS)
                tile = Rect(grid.x + column * width, grid.y + row * height, width, height)
                self._draw_tile(ui, index + 1, mission, tile.inset(right=_GUTTER, bottom=_GUTTER))

    def _stars(self, mission: Mission) -> int:
        return mission.stars(self._missions.record.progress.scores.get(mission.key, 0))

    def _draw_tile(self, ui: Widgets, number: int, mission: Mission, tile: Rect) -> None:
        missions, stars = self._missions, self._stars(mission)
        under_way = None if missions.has_passed else missions.mission
        is_next = mission is (under_way or missions.first_unpassed)
        call = "Continue" if mission is missions.mission else "Play again" if stars else "Play"
        look: Look = "chosen" if is_next else "plain"
        imgui.set_cursor_screen_pos((tile.x, tile.y))
        name, tip = f"Mission {number}", mission.brief
        if ui.button(name, tip, text="", width=tile.width, height=tile.height, look=look):
            missions.go_to(mission)
        with ui.font(theme.LARGE):
            draw_map(tile.inset(8, 8, 8, _CAPTION_HEIGHT), mission.papers[0].scenario)
        caption = tile.bottom_strip(_CAPTION_HEIGHT).inset(12, 8, 10, 8)
        with ui.font(theme.SMALL, bold=True):
            ui.write(f"{number}  {mission.idea.upper()}", caption.top_strip(16), theme.ACCENT)
        with ui.font(theme.BODY + (tile.width > 180) * 2, bold=True):
            ui.write(mission.name, caption.inset(top=17).top_strip(22))
        with ui.font(theme.SMALL):
            write_wrapped(ui, mission.goal, caption.inset(top=40), 2)
        foot = caption.bottom_strip(20)
        draw_stars(foot, stars)
        if is_next:
            fill(foot := foot.left_strip(76), theme.ACCENT, 10)
        with ui.font(theme.SMALL, bold=True):
            ui.write(call, foot, theme.ON_ACCENT if is_next else theme.MUTED, align=0.5 * is_next)


def _draw_head(ui: Widgets, box: Rect, title: str, about: str, tally: str) -> None:
    with ui.panel(title, box.top_strip(_HEAD_HEIGHT), padding=(theme.PADDING, 14)):
        row = ui.reserve(30)
        with ui.font(26, bold=True):
            ui.write(title, row)
        with ui.font(theme.LARGE, bold=True):
            ui.write(tally, row, theme.WARNING, align=1)
        ui.label(about, theme.MUTED)
