"""The OpenGL plumbing that the panels and the arena share."""

from typing import Any

lazy from arcade import ArcadeContext
lazy from arcade.gl import Program

from drillyard_app.window.gui.rect import Rect
from drillyard_sim.files.folders import assets_folder


def load_program(ctx: ArcadeContext, name: str) -> Program:
    """Compile `name.vert` and `name.frag`, which may include `common.glsl`."""
    folder = assets_folder() / "shaders"
    common = (folder / "common.glsl").read_text(encoding="utf-8")
    vertex, fragment = (
        (folder / f"{name}.{stage}")
        .read_text(encoding="utf-8")
        .replace('#include "common.glsl"', common)
        for stage in ("vert", "frag")
    )
    return ctx.program(vertex_shader=vertex, fragment_shader=fragment)


def gl_box(rect: Rect, window_height: float) -> Any:
    """A scissor box for arcade, which takes window units with y up, and scales them itself."""
    return rect.x, window_height - rect.bottom, rect.width, rect.height


def blend_over(ctx: ArcadeContext) -> None:
    """Ordinary blending that leaves the window opaque, which compositors can see."""
    ctx.enable_only(ctx.BLEND)
    ctx.blend_func = ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA, ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
