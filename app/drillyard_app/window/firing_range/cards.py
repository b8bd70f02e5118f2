"""The cards beside the range: the three slots, and the drop on offer."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.armoury.preview import draw_preview
from drillyard_app.window.firing_range.outfit import Outfit
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Look, Widgets, shortcut
from drillyard_sim.armoury.rack import SLOTS

_SLOT_KEYS = (
    (imgui.Key._1, imgui.Key.keypad1),
    (imgui.Key._2, imgui.Key.keypad2),
    (imgui.Key._3, imgui.Key.keypad3),
)
_SLOT_SHARE = 0.145  # of the panel's height
_LINE = 18.0


def draw_cards(ui: Widgets, box: Rect, outfit: Outfit) -> None:
    with ui.panel("Range cards", box, padding=(theme.PADDING, 10)):
        ui.heading(icons.ICON_FA_CROSSHAIRS, "Your weapons")
        for slot in range(SLOTS):
            _draw_slot(ui, outfit, slot, min(max(box.height * _SLOT_SHARE // 1, 72), 120))
        if offers := outfit.field.offers:
            title = "New weapon" + (f", and {len(offers) - 1} more" if offers[1:] else "")
            ui.heading(icons.ICON_FA_GEM, title, theme.WARNING)
            _draw_offer(ui, outfit)
        else:
            ui.heading(icons.ICON_FA_GEM, "Drops")
            ui.paragraph(
                "Fallen enemies drop gems, which hold children of the weapons that you fire most. "
                "Walk over one to see it here."
            )


def draw_bar(box: Rect, share: float, colour: theme.Colour) -> None:
    fill(box, theme.faded(colour, 0.2), box.height / 2)
    if share > 0:
        fill(box.left_strip(max(box.width * share, box.height)), colour, box.height / 2)


def _outline(box: Rect, colour: theme.Colour) -> None:
    corners = (box.x, box.y), (box.right, box.bottom)
    imgui.get_window_draw_list().add_rect(*corners, theme.packed(colour), theme.ROUNDING)


def _draw_slot(ui: Widgets, outfit: Outfit, slot: int, height: float) -> None:
    field, name = outfit.field, f"Slot {slot + 1}"
    weapon, in_hand = field.rack.weapons[slot], field.slot == slot
    tip = f"Fire {weapon.name} ({slot + 1}). Each volley raises its chance to be a drop's parent."
    imgui.set_next_item_allow_overlap()
    look: Look = "chosen" if in_hand else "plain"
    if ui.button(name, tip, text="", width=ui.share(1), height=height, look=look) or any(
        map(shortcut, _SLOT_KEYS[slot])
    ):
        field.select(slot)
    card, next_card = ui.controls[name], imgui.get_cursor_screen_pos()
    picture = card.left_strip(124).inset(4, 4, 4, 4)
    draw_preview(ui, picture, weapon)
    ink = theme.ACCENT if in_hand else theme.MUTED
    if in_hand:
        _outline(card, ink)
    words, share = card.inset(left=128, top=6, right=8, bottom=9), field.rack.shares[slot]
    with ui.font(bold=True):
        ui.write(str(slot + 1), picture.inset(left=6, top=3).top_strip(_LINE), ink)
        ui.write(weapon.name, words.top_strip(_LINE))
    draw_bar(words.bottom_strip(6), share, ink)
    with ui.font(theme.SMALL):
        second, caption = (
            words.inset(top=_LINE).top_strip(_LINE),
            words.inset(bottom=6).bottom_strip(_LINE),
        )
        ui.write(f"Generation {weapon.generation}", second, theme.MUTED)
        ui.write("Chance to be a parent", caption, theme.MUTED)
        # Running totals are rounded, so that the slots add up to 100%.
        before, through = (round(100 * sum(field.rack.shares[:end])) for end in (slot, slot + 1))
        ui.write(f"{through - before}%", caption, align=1)
        if not outfit.is_kept(weapon):
            imgui.set_cursor_screen_pos((second.right - 44, second.y))
            tip = "Add it to your collection. It stays in this slot."
            if ui.button(
                f"Keep slot {slot + 1}", tip, text="Keep", width=44, height=_LINE, look="chosen"
            ):
                outfit.keep(weapon)
            imgui.set_cursor_screen_pos(next_card)


def _draw_offer(ui: Widgets, outfit: Outfit) -> None:
    field, weapon = outfit.field, outfit.field.offers[0]
    below = theme.BODY + theme.SMALL + 2 * CONTROL_HEIGHT + 4 * theme.GAP
    picture = ui.reserve(min(max(imgui.get_content_region_avail().y - below, 40), 240))
    draw_preview(ui, picture, weapon)
    _outline(picture, theme.WARNING)
    with ui.font(bold=True):
        ui.label(weapon.name)
    parents = " and ".join(parent.name for parent in field.parents_of(weapon))
    with ui.font(theme.SMALL):
        ui.label(f"Child of {parents}" if parents else "A new line, with no parents", theme.MUTED)

    chosen, width = (field.slot if shortcut(imgui.Key.e) else None), ui.share(SLOTS)
    for slot, old in enumerate(field.rack.weapons):
        if slot:
            imgui.same_line()
        key = " (E)" if slot == field.slot else ""
        tip = f"Take it in place of {old.name}, and add it to your collection{key}"
        name, text = f"Take into slot {slot + 1}", f"Into {slot + 1}{key}"
        if ui.button(name, tip, text=text, width=width, look="primary" if key else "plain"):
            chosen = slot
    width, tip = ui.share(2), "Add it to your collection, without giving up a slot (C)"
    keeps = ui.button("Keep only", tip, text="Keep only (C)", width=width)
    imgui.same_line()
    leaves = ui.button("Leave", "Throw it away (X)", text="Leave (X)", width=width)
    if chosen is not None:
        outfit.take(chosen)
    elif keeps or shortcut(imgui.Key.c):
        outfit.keep_offer()
    elif leaves or shortcut(imgui.Key.x):
        field.leave()
