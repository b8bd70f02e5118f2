"""A weapon's picture: a long exposure of one burst, along which its pellets fly."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from drillyard_app.window.arena import palette
from drillyard_app.window.armoury.meshes import Mesh, draw_mesh, ribbons, sparks
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import Widgets
from drillyard_sim.armoury.patterns import VOLLEY_FIELDS, burst_at, patterns_of, streaks_of
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.engine.constants import AHEAD, BEATS, COLOUR, LEFT, PELLETS, VOLLEY_TICKS
from rtneat.core.compiling import Floats

_TICKS_PER_SECOND = 18  # slower than life, for the eye to follow
_TAIL = np.linspace(0.95, 0, 5, dtype=np.float32)
_FAR_APART = [0, BEATS // 4, 3 * BEATS // 4]
_SMALLEST_ANIMATED = 64.0
_LEAST_VIEW = 170.0  # arena units ahead; a short pattern isn't blown up to look like a long one
_MOST_CACHED, _NEW_PER_FRAME = 256, 2


class _Exposure(NamedTuple):
    muzzle: complex  # from the box's corner
    turn: complex  # takes ahead - left * 1j to window units
    weight: float  # of lines and dots
    mesh: Mesh
    overflows: bool


class _Patterns:
    """Each takes milliseconds to work out, so a page of new cards fills in over a few frames."""

    def __init__(self) -> None:
        self._known: dict[Weapon, Floats] = {}
        self._frame = self._made = 0

    def get(self, weapon: Weapon) -> Floats:
        pattern = self._known.pop(weapon, None)
        self._known[weapon] = pattern = patterns_of([weapon]) if pattern is None else pattern
        if len(self._known) > _MOST_CACHED:
            del self._known[next(iter(self._known))]
        return pattern

    def is_affordable(self, weapon: Weapon) -> bool:
        if weapon in self._known:
            return True
        frame = imgui.get_frame_count()
        self._frame, self._made = frame, self._made + 1 if frame == self._frame else 1
        return self._made <= _NEW_PER_FRAME


_patterns = _Patterns()
pattern_of = _patterns.get


def draw_preview(ui: Widgets, box: Rect, weapon: Weapon, *, moving: bool = True) -> None:
    """It fires upwards, or to the right in a wide box. A thumbnail is a still."""
    corners = (box.x, box.y), (box.right, box.bottom)
    if not imgui.is_rect_visible(*corners):
        return
    fill(box, palette.GROUND, theme.ROUNDING)
    if not _patterns.is_affordable(weapon):
        ui.is_animated = True
        return
    pattern, exposure = pattern_of(weapon), _exposure(weapon, round(box.width), round(box.height))
    meshes = [exposure.mesh]
    if moving and max(box.width, box.height) >= _SMALLEST_ANIMATED:
        ui.is_animated = True
        meshes += _pellets(pattern, exposure, imgui.get_time() * _TICKS_PER_SECOND)
    draw_list = imgui.get_window_draw_list()
    if exposure.overflows:  # only then, as clipping costs two draw calls
        draw_list.push_clip_rect(*corners, True)
    for mesh in meshes:
        draw_mesh(mesh, complex(box.x, box.y) + exposure.muzzle)
    if exposure.overflows:
        draw_list.pop_clip_rect()


@lru_cache(maxsize=_MOST_CACHED)
def _exposure(weapon: Weapon, width: int, height: int) -> _Exposure:
    pattern, sideways = pattern_of(weapon), width > 1.8 * height
    length, breadth = (width, height) if sideways else (height, width)
    ahead, left = pattern[:, :, AHEAD], pattern[:, :, LEFT]
    # The widest strays may leave the picture.
    across = 2 * max(float(np.quantile(abs(left), 0.9)), 1)
    reach = max(float(ahead.max()), 1)
    scale = min(0.86 * length / max(reach, _LEAST_VIEW), 0.9 * breadth / across)
    start = (length - reach * scale) / 2
    muzzle = complex(start, height / 2) if sideways else complex(width / 2, height - start)
    turn = scale * (1 if sideways else -1j)
    weight = float(np.clip((min(width, height) / 130) ** 0.5, 0.75, 1.4))

    # Smaller pictures show fewer points, of only the first volley and those that swing furthest.
    is_thumbnail, is_large = length < _SMALLEST_ANIMATED, length > 180
    volleys = pattern if is_large else pattern[_FAR_APART]
    volleys = np.array(list({each.round(1).tobytes(): each for each in volleys}.values()))
    tracks = volleys[:, :: 1 if is_large else 3 if is_thumbnail else 2].transpose(0, 3, 1, 2)
    tracks = tracks.reshape(-1, *tracks.shape[2:])  # (paths, ages, tracks), first volley first
    paths, colours = (tracks[..., AHEAD] - 1j * tracks[..., LEFT]) * turn, tracks[..., COLOUR]
    ages = np.count_nonzero(np.diff(paths).any(axis=0)) + 1  # until the last pellet is spent
    paths, colours = paths[:, : max(ages, 2)], colours[:, : max(ages, 2)]
    bright = 0.9 if is_thumbnail else 0.55
    opacity = np.where(np.arange(len(paths)) < PELLETS, bright, bright / 2)[:, None]
    mesh = ribbons(paths, colours, opacity, 1.2 * weight)
    if not is_thumbnail:
        glow = ribbons(paths[:PELLETS], colours[:PELLETS], 0.1, 6 * weight)
        mesh = Mesh._make(map(np.concatenate, zip(glow, mesh, strict=True)))
    return _Exposure(muzzle, turn, weight, mesh, 2 * float(abs(left).max()) * scale > breadth - 4)


def _pellets(pattern: Floats, exposure: _Exposure, time: float) -> list[Mesh]:
    volleys = burst_at(time)
    points, colours = streaks_of(volleys, pattern, len(_TAIL))
    paths = (points[..., 0] - 1j * points[..., 1]) * exposure.turn
    # A pellet fades as its tail catches up with it, or as its time runs out.
    ticks_left = VOLLEY_TICKS - volleys[:, VOLLEY_FIELDS.index("age")].repeat(PELLETS)
    tail = abs(paths[:, 0] - paths[:, -1]) / abs(exposure.turn)
    opacity = np.minimum(tail / 15, ticks_left / 5).clip(0, 1)
    return [
        ribbons(paths, colours, opacity[:, None] * _TAIL, 2.2 * exposure.weight),
        sparks(paths[:, 0], colours[:, 0], opacity, 6.5 * exposure.weight),
    ]


def outline(box: Rect, *, lit: bool, hovered: bool) -> None:
    """The frame of a picture that can be clicked."""
    ink = theme.ACCENT if lit else theme.MUTED if hovered else theme.BORDER
    corners = (box.x, box.y), (box.right, box.bottom)
    imgui.get_window_draw_list().add_rect(*corners, theme.packed(ink), theme.ROUNDING)
