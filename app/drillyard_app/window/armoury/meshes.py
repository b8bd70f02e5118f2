"""Soft lines and dots, built as arrays and copied into ImGui's draw list whole.

A gallery has tens of thousands of segments, each in its own colour: too many for a call each.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui
from numpy.typing import NDArray

from drillyard_app.window.gui.renderer import memory_of
from rtneat.core.compiling import Floats

Places = NDArray[np.complexfloating]  # x + yj

_VERTEX = np.dtype([("at", np.complex64), ("uv", np.complex64), ("colour", np.uint32)])
_ACROSS = np.array([-1j, 0, 1j], np.complex64)
_ACROSS_OPACITY = np.array([0, 1, 0], np.float32)
_RINGS = np.outer([0, 0.24, 0.42, 1], np.exp(2j * np.pi * np.arange(7) / 6)).astype(np.complex64)
_RING_OPACITY = np.array([1, 1, 0.24, 0], np.float32)[:, None]
_CHANNELS = np.array([1, 2**8, 2**16], np.uint32)


class Mesh(NamedTuple):
    """Grids of vertices: (grids, rows, columns)."""

    at: Places
    colours: NDArray[np.uint32]  # which may broadcast


def ribbons(paths: Places, colours: Floats, opacity: Floats | float, width: float) -> Mesh:
    """Lines through (lines, points), which fade to nothing at `width` to either side."""
    along = np.empty_like(paths)
    along[:, 1:] = paths[:, 1:] - paths[:, :-1]
    along[:, 0] = along[:, 1]
    along *= width / (abs(along) + 1e-4)
    opacities = np.asarray(opacity, np.float32)[..., None] * _ACROSS_OPACITY
    at = paths[..., None] + along[..., None] * _ACROSS
    return Mesh(at, _packed(colours[:, :, None], opacities))


def sparks(centres: Places, colours: Floats, opacity: Floats, radius: float) -> Mesh:
    """Dots that are white at heart, in a halo of this radius."""
    packed = _packed(colours[:, None, None], opacity[:, None, None] * _RING_OPACITY)
    packed[:, 0] |= 0xFFFFFF
    return Mesh(centres[:, None, None] + _RINGS * radius, packed)


def draw_mesh(mesh: Mesh, origin: complex) -> None:
    draw_list, triangles = imgui.get_window_draw_list(), _triangles(*mesh.at.shape)
    first, white = draw_list._vtx_current_idx, imgui.get_font_tex_uv_white_pixel()
    draw_list.prim_reserve(len(triangles), mesh.at.size)
    buffer = np.frombuffer(memory_of(draw_list.vtx_buffer, imgui.VERTEX_SIZE), _VERTEX)
    vertices = buffer[-mesh.at.size :].reshape(mesh.at.shape)
    vertices["at"], vertices["colour"] = mesh.at + origin, mesh.colours
    vertices["uv"] = complex(white.x, white.y)
    indices = np.frombuffer(memory_of(draw_list.idx_buffer, imgui.INDEX_SIZE), np.uint32)
    np.add(triangles, first, out=indices[-len(triangles) :])
    draw_list._vtx_current_idx = first + mesh.at.size
    draw_list.prim_reserve(0, 0)  # moves ImGui's write pointers past what was copied in


def _packed(colours: Floats, opacity: Floats) -> NDArray[np.uint32]:
    packed: NDArray[np.uint32] = (colours * 255).astype(np.uint32) @ _CHANNELS
    return np.bitwise_or(packed, (opacity * 255).astype(np.uint32) << 24)


@lru_cache(maxsize=64)
def _triangles(grids: int, rows: int, columns: int) -> NDArray[np.uint32]:
    corners = np.arange(grids * rows * columns).reshape(grids, rows, columns)[:, :-1, :-1, None]
    offsets = np.array([0, 1, columns, 1, columns + 1, columns])
    return (corners + offsets).astype(np.uint32).ravel()
