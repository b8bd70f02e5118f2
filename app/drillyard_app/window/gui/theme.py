"""The look of the panels: colours, sizes and fonts."""

from functools import cache
from importlib.resources import files

from imgui_bundle import imgui, implot

from drillyard_app.colours import Colour, colour


def faded(base: Colour, alpha: float) -> Colour:
    return base[0], base[1], base[2], alpha


@cache
def packed(base: Colour) -> int:
    """The form that draw lists take."""
    return imgui.color_convert_float4_to_u32(base)


CLEAR = colour("#000000", 0)
PANEL = colour("#151b23")
RAISED = colour("#1c2530")
WELL = colour("#0e1319")
CONTROL = colour("#26323f")
CONTROL_HOVERED = colour("#324254")
CONTROL_HELD = colour("#3d5168")
BORDER = colour("#2a3644")
TEXT = colour("#e3e9f0")
MUTED = colour("#8d9cad")
ACCENT = colour("#4fd1b5")
ACCENT_HOVERED = colour("#7ee3cd")
ON_ACCENT = colour("#06231d")
WARNING = colour("#f2c14e")
NEGATIVE = colour("#f0876a")

SMALL, BODY, LARGE, HUGE = 13.0, 15.0, 19.0, 32.0
PADDING = 14.0
GAP = 6.0
ROUNDING = 5.0


class Fonts:
    def __init__(self) -> None:
        self.regular = _font_with_icons("Roboto-Regular.ttf")
        self.bold = _font_with_icons("Roboto-Bold.ttf")
        self._atlas = -1

    def begin_frame(self) -> None:
        """After repacking its atlas, ImGui may draw new letters at the size that FreeType last had.

        Making a size that nothing uses brings the two into step again.
        """
        if (atlas := imgui.get_io().fonts.tex_data.unique_id) != self._atlas:
            self._atlas = atlas
            for font in (self.regular, self.bold):
                font.get_font_baked(1 + atlas % 4)


def _font_with_icons(name: str) -> imgui.ImFont:
    folder = files("imgui_bundle") / "assets" / "fonts"
    atlas = imgui.get_io().fonts
    font = atlas.add_font_from_file_ttf(str(folder / "Roboto" / name), BODY)
    icons = imgui.ImFontConfig()
    icons.merge_mode = True
    atlas.add_font_from_file_ttf(str(folder / "Font_Awesome_6_Free-Solid-900.otf"), SMALL, icons)
    return font


def apply_style() -> None:
    style = imgui.get_style()
    style.font_size_base = BODY
    style.window_padding = imgui.ImVec2(PADDING, 10)
    style.frame_padding = imgui.ImVec2(10, 6)
    style.item_spacing = imgui.ImVec2(GAP, GAP)
    style.window_min_size = imgui.ImVec2(1, 1)
    style.window_border_size = 0
    style.scrollbar_size = 10
    style.frame_rounding = style.child_rounding = style.popup_rounding = ROUNDING
    style.window_rounding = 8
    style.hover_flags_for_tooltip_mouse = (
        imgui.HoveredFlags_.delay_normal | imgui.HoveredFlags_.allow_when_disabled
    )
    slot = imgui.Col_
    for value, slots in {
        TEXT: (slot.text, slot.input_text_cursor),
        MUTED: (slot.text_disabled,),
        RAISED: (slot.window_bg, slot.popup_bg),
        WELL: (slot.frame_bg, slot.frame_bg_hovered, slot.frame_bg_active, slot.child_bg),
        CLEAR: (slot.scrollbar_bg, slot.nav_cursor),
        CONTROL: (slot.button, slot.header, slot.scrollbar_grab),
        CONTROL_HOVERED: (slot.button_hovered, slot.header_hovered, slot.scrollbar_grab_hovered),
        CONTROL_HELD: (
            slot.border,
            slot.button_active,
            slot.header_active,
            slot.scrollbar_grab_active,
        ),
        faded(ACCENT, 0.35): (slot.text_selected_bg,),
        faded(WELL, 0.65): (slot.modal_window_dim_bg,),
    }.items():
        for each in slots:
            style.set_color_(each, imgui.ImVec4(*value))
    _style_plots()


def _style_plots() -> None:
    style = implot.get_style()
    style.plot_padding = imgui.ImVec2(0, 6)
    style.plot_min_size = imgui.ImVec2(40, 40)
    style.plot_border_size = 0
    style.major_tick_len = style.minor_tick_len = imgui.ImVec2(0, 0)
    style.minor_alpha = 0
    for slot, value in {
        implot.Col_.frame_bg: CLEAR,
        implot.Col_.plot_bg: WELL,
        implot.Col_.axis_text: MUTED,
        implot.Col_.axis_grid: faded(MUTED, 0.16),
    }.items():
        style.set_color_(slot, imgui.ImVec4(*value))
