"""Draws ImGui's output with `arcade.gl`."""

import ctypes

from arcade import ArcadeContext
from arcade.gl import Buffer, BufferDescription, Texture2D
from imgui_bundle import imgui

from drillyard_app.window.graphics import blend_over, gl_box, load_program, stream
from drillyard_app.window.gui.rect import Rect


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
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures

    def render(self, data: imgui.ImDrawData) -> None:
        for texture in imgui.get_platform_io().textures:
            self._serve(texture)
        width, height = data.display_size
        self._program["window_size"] = width, height
        blend_over(self._ctx)
        for draw_list in data.cmd_lists:
            self._render_list(draw_list, height)
        self._ctx.screen.scissor = None

    def _render_list(self, draw_list: imgui.ImDrawList, window_height: float) -> None:
        vertices, indices = draw_list.vtx_buffer, draw_list.idx_buffer
        if indices.size() == 0:
            return
        _upload(self._vertices, vertices.data_address(), vertices.size() * imgui.VERTEX_SIZE)
        _upload(self._indices, indices.data_address(), indices.size() * imgui.INDEX_SIZE)
        for command in draw_list.cmd_buffer:
            box = command.clip_rect
            clip = Rect(box.x, box.y, box.z - box.x, box.w - box.y)
            if clip.width > 0 and clip.height > 0 and command.elem_count:
                self._ctx.screen.scissor = gl_box(clip, window_height)
                self._textures[command.get_tex_id()].use(0)
                self._geometry.render(
                    self._program, first=command.idx_offset, vertices=command.elem_count
                )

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


def _upload(buffer: Buffer, address: int, size: int) -> None:
    stream(buffer, (ctypes.c_ubyte * size).from_address(address), size)
