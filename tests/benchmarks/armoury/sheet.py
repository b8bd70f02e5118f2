"""A sheet of weapons, each as a long exposure of one burst."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from drillyard_app.pictures.animation import font, rgb
from drillyard_app.window.arena import palette
from drillyard_sim.armoury.patterns import patterns_of
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.engine.constants import AHEAD, BEATS, COLOUR, LEFT, RELOAD_TICKS

_WIDTH, _HEIGHT, _CAPTION = 210, 200, 26
_SCALE = 0.53
_FINE = 3  # drawn this much larger and then shrunk, which smooths the edges


def sheet_of(weapons: Sequence[Weapon], columns: int = 6) -> Image.Image:
    rows = -(-len(weapons) // columns)
    sheet = Image.new("RGB", (columns * _WIDTH, rows * _HEIGHT), rgb(palette.VOID))
    for number, weapon in enumerate(weapons):
        row, column = divmod(number, columns)
        card = _card(weapon).crop((2, 2, _WIDTH - 2, _HEIGHT - 2))
        sheet.paste(card, (column * _WIDTH + 2, row * _HEIGHT + 2))
    return sheet


def _card(weapon: Weapon) -> Image.Image:
    light = Image.new("RGB", (_WIDTH * _FINE, _HEIGHT * _FINE))
    pen, pattern = ImageDraw.Draw(light), patterns_of([weapon])
    xs = (_WIDTH / 2 - _SCALE * pattern[:, :, LEFT]) * _FINE
    ys = (_HEIGHT - _CAPTION - 4 - _SCALE * pattern[:, :, AHEAD]) * _FINE
    colours = pattern[:, :, COLOUR].transpose(0, 1, 3, 2) * 255
    for beat, age, pellet in np.ndindex(BEATS, xs.shape[1] - 1, xs.shape[2]):
        beat = BEATS - 1 - beat  # the first volley is brightest, and lies on top
        x, y = xs[beat, age : age + 2, pellet], ys[beat, age : age + 2, pellet]
        ink = colours[beat, age, pellet]
        pen.line([x[0], y[0], x[1], y[1]], tuple((ink * (0.3 if beat else 0.75)).astype(int)), 3)
        if not beat and age % RELOAD_TICKS == 6:
            pen.circle((x[1], y[1]), 6, tuple(ink.astype(int)))
    light = light.reduce(_FINE)
    light = ImageChops.screen(light, light.filter(ImageFilter.GaussianBlur(3)))
    card = ImageChops.screen(light, Image.new("RGB", light.size, rgb(palette.GROUND)))
    middle = _WIDTH / 2, _HEIGHT - _CAPTION / 2 - 2
    ImageDraw.Draw(card).text(middle, weapon.name, rgb(palette.WALL), font(7), "mm")
    return card
