"""The gallery of the player's and the shipped weapons, beside the one that is selected."""

from collections.abc import Sequence

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.arena import palette
from drillyard_app.window.armoury.details import Details, Exits
from drillyard_app.window.armoury.preview import draw_preview, outline
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.clipping import rows_in_view
from drillyard_app.window.gui.dialogs import Answer, Question
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Widgets
from drillyard_app.window.services import Services
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.files.collection import MOST_WEAPONS

_DETAILS_WIDTH = 500.0
_LEAST_CARD, _CAPTION = 150.0, 26.0
_MOST_COLUMNS = 6  # a large window gets larger cards, and not more to animate
_MOST_PROBLEMS = 5


class CollectionPane:
    def __init__(self, services: Services, exits: Exits) -> None:
        self._services, self._exits, self._armoury = services, exits, services.armoury
        self.details = Details(services, exits, self.reveal)
        self._search = ""
        self._scroll_to: Weapon | None = None

    def enter(self) -> None:
        busy.uninterrupted("Reading your weapons", self._armoury.refresh)

    def reveal(self, weapon: Weapon) -> None:
        self.details.select(weapon)
        self._search, self._scroll_to = "", self.details.weapon

    def draw(self, ui: Widgets, area: Rect) -> None:
        with ui.panel("Gallery", area.inset(right=_DETAILS_WIDTH - theme.PADDING)):
            self._draw_tools(ui)
            with ui.scrolling("Weapons"):
                self._draw_gallery(ui)
        self._scroll_to = None
        with ui.panel("Weapon", area.right_strip(_DETAILS_WIDTH - theme.PADDING)):
            self.details.draw(ui)

    def _draw_tools(self, ui: Widgets) -> None:
        tip = "Show only the weapons with this in their name"
        self._search, _ = ui.text_field("Find a weapon", tip, self._search, hint="Find", width=180)
        imgui.same_line()
        tip = "Add a weapon that someone has shared. You can also drop its file on the window."
        if ui.button("Open a file", tip, icon=icons.ICON_FA_FOLDER_OPEN):
            kind = self.details.sharing
            self._services.dialogs.open(FilePicker("Open a weapon", kind, self._exits.open_file))
        if problems := self._armoury.problems:
            imgui.same_line()
            if ui.button(
                "Unread files",
                "Some files in your weapons folder can't be shown. See why.",
                icon=icons.ICON_FA_TRIANGLE_EXCLAMATION,
                text=f"{len(problems):,} unread",
            ):
                self._explain(problems)

    def _explain(self, problems: Sequence[str]) -> None:
        lines = ["These files are left as they are.", *problems[:_MOST_PROBLEMS]]
        if (more := len(problems) - _MOST_PROBLEMS) > 0:
            lines.append(f"And {more:,} more.")
        answers = [Answer("OK", "Close this message (Enter)")]
        self._services.dialogs.open(Question("Unread files", "\n\n".join(lines), answers, 620))

    def _draw_gallery(self, ui: Widgets) -> None:
        own = self._armoury.weapons
        ui.heading(icons.ICON_FA_STAR, f"Yours: {len(own):,} of {MOST_WEAPONS:,}")
        if own:
            self._draw_cards(ui, own)
        else:
            self._draw_advice(ui)
        ui.heading(icons.ICON_FA_BOX_OPEN, "Shipped")
        self._draw_cards(ui, self._armoury.shipped)

    def _draw_advice(self, ui: Widgets) -> None:
        ui.reserve(6)
        with ui.font(theme.LARGE, bold=True):
            ui.label("You haven't kept a weapon yet", align=0.5)
        ui.label("Enemies on the range drop new ones. Keep those you like.", theme.MUTED, 0.5)
        ui.reserve(2)
        ui.reserve(CONTROL_HEIGHT, (ui.share(1) - 180) / 2)
        imgui.same_line(spacing=0)
        tip, icon = "Breed your first weapon", icons.ICON_FA_CROSSHAIRS
        if ui.button("Go to the range", tip, icon=icon, width=180, look="primary"):
            self._exits.go_to_range()
        ui.reserve(2)

    def _draw_cards(self, ui: Widgets, weapons: Sequence[Weapon]) -> None:
        if wanted := self._search.strip().casefold():
            weapons = [weapon for weapon in weapons if wanted in weapon.name.casefold()]
            if not weapons:
                ui.label("None has that in its name.", theme.MUTED)
        # By the outer width, or the cards would change when a scroll bar appears.
        columns = min(max(int(imgui.get_window_width() // _LEAST_CARD), 1), _MOST_COLUMNS)
        width = ui.share(columns) // 1
        height = (0.82 * width) // 1 + _CAPTION
        if self._scroll_to and self._scroll_to in weapons:
            row = weapons.index(self._scroll_to) // columns
            top = imgui.get_cursor_pos_y() + row * (height + theme.GAP)
            if not 0 <= top - imgui.get_scroll_y() <= imgui.get_window_height() - height:
                imgui.set_scroll_y(max(top - (imgui.get_window_height() - height) / 2, 0))
        for row in rows_in_view(-(-len(weapons) // columns), height + theme.GAP):
            for column, weapon in enumerate(weapons[row * columns : (row + 1) * columns]):
                if column:
                    imgui.same_line()
                self._draw_card(ui, weapon, width, height)

    def _draw_card(self, ui: Widgets, weapon: Weapon, width: float, height: float) -> None:
        name = f"Weapon: {weapon.name}"
        if imgui.invisible_button(name.encode().hex(), imgui.ImVec2(width, height)):
            self.details.select(weapon)
        hovered, lit = imgui.is_item_hovered(), weapon == self.details.weapon
        box = ui.register(name, f"{weapon.name}, generation {weapon.generation:,}")
        caption = box.bottom_strip(_CAPTION)
        fill(caption.inset(top=-2 * theme.ROUNDING), palette.GROUND, theme.ROUNDING)
        draw_preview(ui, box.inset(bottom=_CAPTION), weapon)
        ink = theme.ACCENT if lit else theme.TEXT
        ui.write(weapon.name, caption.inset(6, 0, 6, 4), ink, align=0.5)
        outline(box, lit=lit, hovered=hovered)
