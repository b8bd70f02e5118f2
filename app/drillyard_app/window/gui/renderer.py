"""Draws ImGui's output with `arcade.gl`."""

import ctypes
from typing import Any, NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D
from imgui_bundle import imgui

from drillyard_app.window.graphics import blend_over, gl_box, load_program
from drillyard_app.window.gui.rect import Rect

# ctypes makes a new type for each length of array, so views are cut from one long enough for all.
_ANY_LENGTH = ctypes.c_ubyte * 2**30


class _Call(NamedTuple):
    scissor: tuple[int, int, int, int]
    texture_id: int
    first: int
    indices: int


class GuiRenderer:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._program = load_program(ctx, "gui")
        self._vertices = ctx.buffer(reserve=imgui.VERTEX_SIZE, usage="stream")
        self._indices = ctx.buffer(reserve=imgui.INDEX_SIZE, usage="stream")
        layout = BufferDescription(self._vertices, "2f 2f 4f1", ["in_at", "in_uv", "in_colour"])
        self._geometry = ctx.geometry(
            [layout], self._indices, mode=ctx.TRIANGLES, index_element_size=imgui.INDEX_SIZE
        )
        self._textures: dict[int, Texture2D] = {}
        self._calls: list[_Call] = []
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures

    def load(self, data: imgui.ImDrawData) -> None:
        """Take over a frame of ImGui's, which can then be drawn any number of times."""
        for texture in _items(imgui.get_platform_io().textures):
            self._serve(texture)
        width, height = data.display_size
        self._program["window_size"] = width, height
        self._calls = []
        self._vertices.orphan(max(data.total_vtx_count, 1) * imgui.VERTEX_SIZE)
        self._indices.orphan(max(data.total_idx_count, 1) * imgui.INDEX_SIZE)
        first_vertex = first_index = 0
        for draw_list in _items(data.cmd_lists):
            vertices, indices = draw_list.vtx_buffer, draw_list.idx_buffer
            if indices.size() == 0:
                continue
            own = np.frombuffer(memory_of(indices, imgui.INDEX_SIZE), np.uint32)
            self._indices.write((own + first_vertex).data, first_index * imgui.INDEX_SIZE)
            self._vertices.write(
                memory_of(vertices, imgui.VERTEX_SIZE), first_vertex * imgui.VERTEX_SIZE
            )
            for command in _items(draw_list.cmd_buffer):
                box = command.clip_rect
                clip = Rect(box.x, box.y, box.z - box.x, box.w - box.y)
                if clip.width > 0 and clip.height > 0 and command.elem_count:
                    span = first_index + command.idx_offset, command.elem_count
                    self._calls.append(_Call(gl_box(clip, height), command.get_tex_id(), *span))
            first_vertex += vertices.size()
            first_index += indices.size()

    def render(self) -> None:
        blend_over(self._ctx)
        for call in self._calls:
            self._ctx.screen.scissor = call.scissor
            self._textures[call.texture_id].use(0)
            self._geometry.render(self._program, first=call.first, vertices=call.indices)
        self._ctx.screen.scissor = None

    def _serve(self, request: imgui.ImTextureData) -> None:
        """ImGui grows its font atlas as new glyphs and sizes appear."""
        status = imgui.ImTextureStatus
        if request.status == status.want_create:
            texture = self._ctx.texture(
                (request.width, request.height),
                wrap_x=self._ctx.CLAMP_TO_EDGE,
                wrap_y=self._ctx.CLAMP_TO_EDGE,
            )
            request.set_tex_id(max(self._textures, default=0) + 1)
            self._textures[request.tex_id] = texture
        if request.status in (status.want_create, status.want_updates):
            self._textures[request.tex_id].write(request.get_pixels_array().tobytes())
            request.set_status(status.ok)
        elif request.status == status.want_destroy and request.unused_frames > 0:
            self._textures.pop(request.tex_id).delete()
            request.set_tex_id(0)
            request.set_status(status.destroyed)


def _items(vector: Any) -> list[Any]:
    # Iterating over an ImVector ends in a C++ exception, which costs more than the loop.
    return [vector[index] for index in range(vector.size())]


def memory_of(vector: Any, item_size: int) -> memoryview:
    whole = memoryview(_ANY_LENGTH.from_address(vector.data_address())).cast("B")
    return whole[: vector.size() * item_size]
