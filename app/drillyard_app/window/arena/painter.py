"""Puts a picture of the arena on the screen."""

from dataclasses import dataclass, field

import numpy as np
from imgui_bundle import imgui
lazy from arcade import ArcadeContext

from drillyard_app.window.arena import palette
from drillyard_app.window.arena.batches import Batch, Rows
from drillyard_app.window.arena.camera import Camera
from drillyard_app.window.graphics import blend_over, gl_box
from drillyard_app.window.gui.rect import Rect


@dataclass
class Picture:
    """Rows to draw, in layers from the ground up."""

    floor_lines: list[Rows] = field(default_factory=list)
    floor_markers: list[Rows] = field(default_factory=list)
    lines: list[Rows] = field(default_factory=list)
    markers: list[Rows] = field(default_factory=list)

    def add(self, other: Picture) -> None:
        self.floor_lines += other.floor_lines
        self.floor_markers += other.floor_markers
        self.lines += other.lines
        self.markers += other.markers


class Painter:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self.last: tuple[Picture, Camera, Rect, Rect] | None = None  # what was painted
        self._ground = Batch(ctx, "ground", {"size": 2, "colour": 4})
        self._lines = Batch(
            ctx, "line", {"start": 2, "end": 2, "radius": 1, "start_alpha": 1, "colour": 4}
        )
        self._markers = Batch(
            ctx,
            "marker",
            {"at": 2, "heading": 1, "radius": 1, "shape": 1, "detail": 1, "colour": 4},
        )

    def paint(self, picture: Picture, camera: Camera, box: Rect, view: Rect) -> None:
        """Darken `box`, and draw in the `view` that lies within it."""
        ctx, self.last = self._ctx, (picture, camera, box, view)
        window = Rect(0, 0, *imgui.get_io().display_size)
        for batch in (self._ground, self._lines, self._markers):
            batch.program["to_clip"] = camera.to_clip(window)
        for batch in (self._lines, self._markers):
            batch.program["pixel"] = 1 / (camera.scale * ctx.window.get_pixel_ratio())
        self._lines.program["thinnest"] = 1 / camera.scale

        ctx.screen.clear(color_normalized=palette.VOID, viewport=gl_box(box, window.height))
        ctx.screen.scissor = gl_box(view, window.height)
        ctx.enable_only()
        self._ground.draw([np.array([[*camera.arena_size, *palette.GROUND]], np.float32)])
        blend_over(ctx)
        self._lines.program["capped"] = False
        self._lines.draw(picture.floor_lines)
        self._markers.draw(picture.floor_markers)
        self._lines.program["capped"] = True
        self._lines.draw(picture.lines)
        self._markers.draw(picture.markers)
        ctx.screen.scissor = None
