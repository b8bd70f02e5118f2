import random
from string import ascii_lowercase

import pytest
from imgui_bundle import imgui


@pytest.mark.parametrize("seed", [6, 8, 16])
def test_letters_keep_their_size_when_the_atlas_is_repacked(player, seed):
    from drillyard_app.window.gui.backend import GuiBackend

    rng, heights = random.Random(seed), []

    def lay_out(ui, _):
        for size in [rng.choice((12, 15, 20, 26, 32, 44, 64)) for _ in range(rng.randint(1, 2))]:
            with ui.font(size, bold=True):
                glyph = imgui.get_font_baked().find_glyph(
                    ord(rng.choice("ABCDEFGHIKLMNOPRSTUVWXYZ"))
                )
                heights.append((glyph.y1 - glyph.y0) / size)
                imgui.calc_text_size("".join(rng.sample(ascii_lowercase, 5)))

    gui = GuiBackend(player.window, is_overlay=True)
    with gui.current():
        for _ in range(400):
            gui.build(lay_out)
    gui.close()
    assert 0.5 < min(heights) <= max(heights) < 0.72
