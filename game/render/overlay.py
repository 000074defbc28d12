"""Drawing a canvas, and the cockpit's dials."""

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.resources.targets import Size, Target
from game.ui.canvas import QUAD_FLOATS, Canvas, first_letter
from game.ui.glyphs import ATLAS_PX

_SPARE_PICTURES = 4
_Uniform = Floats | tuple[float, ...]


class Overlay:
    def __init__(self) -> None:
        self._program = gl.program("overlay.vert", "overlay.frag")
        self._dials_buffer, self._dials_px = int(GL.glGenFramebuffers(1)), (0, 0)
        self._array = gl.quad_array()
        self._quads = self._array.add_buffer([4, 2, 4, 4], per_instance=True)
        gl.new_texture(gl.ATLAS_UNIT, GL.GL_LINEAR, GL.GL_LINEAR, GL.GL_CLAMP_TO_EDGE)
        # A GPU leaves old pictures in memory that isn't filled.
        blank = (GL.GL_RED, GL.GL_UNSIGNED_BYTE, np.zeros((ATLAS_PX, ATLAS_PX), np.uint8))
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_R8, ATLAS_PX, ATLAS_PX, 0, *blank)
        # By each array's identity, the latest last. The array is kept, so that stays its own.
        self._pictures: dict[int, tuple[int, NDArray[np.uint8]]] = {}

    def draw(self, target: Target, canvas: Canvas) -> None:
        target.begin_overlay()
        self._begin(canvas)
        under = 0
        if canvas.laid:
            under, sheet, to_clip, tint = canvas.laid
            self._draw_flat(canvas, 0, under, target.size)
            # Without letters to look up, the dials' large faces take half the time.
            split = first_letter(sheet)
            for quads, flags in ((sheet[:split], ["SHAPES"]), (sheet[split:], [])):
                program = gl.program("overlay.vert", "overlay.frag", "WARPED", *flags)
                self._draw(program, quads, to_clip, tint=tint)
        self._draw_flat(canvas, under, len(canvas.quads), target.size)
        QUICK.glDisable(GL.GL_BLEND)
        while len(self._pictures) > len(canvas.pictures) + _SPARE_PICTURES:
            GL.glDeleteTextures([self._pictures.pop(next(iter(self._pictures)))[0]])

    def _draw_flat(self, canvas: Canvas, start: int, end: int, size_px: Size) -> None:
        """Each picture is drawn by itself, in its turn."""
        flat = (2 / size_px[0], 0, 0, 0, -2 / size_px[1], 0, -1, 1, 1)
        for offset, pixels, shown in canvas.pictures:
            if start <= offset < end:
                self._draw(self._program, canvas.quads[start:offset], flat)
                self._bind(pixels)
                program = gl.program("overlay.vert", "overlay.frag", "PICTURE")
                start = offset + 4 * QUAD_FLOATS
                self._draw(program, canvas.quads[offset:start], flat, shown=shown)
        self._draw(self._program, canvas.quads[start:end], flat)

    def _bind(self, pixels: NDArray[np.uint8]) -> None:
        known, flat = self._pictures.pop(id(pixels), None), GL.GL_TEXTURE_2D
        self._pictures[id(pixels)] = texture, _ = known or (int(GL.glGenTextures(1)), pixels)
        GL.glActiveTexture(GL.GL_TEXTURE0 + gl.PICTURE_UNIT)
        GL.glBindTexture(flat, texture)
        if not known:
            gl.fill_texture(pixels)
            GL.glTexParameteri(flat, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_NEAREST)
            for axis in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T):
                GL.glTexParameteri(flat, axis, GL.GL_CLAMP_TO_EDGE)

    def draw_dials(self, canvas: Canvas, sheet: bytearray, size_px: Size) -> None:
        """Into the texture that the cockpit's panel shows, top row first."""
        QUICK.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._dials_buffer)
        if size_px != self._dials_px:
            self._dials_px, flat = size_px, GL.GL_TEXTURE_2D
            filters = GL.GL_LINEAR_MIPMAP_LINEAR, GL.GL_LINEAR, GL.GL_CLAMP_TO_EDGE
            texture = gl.new_texture(gl.DIALS_UNIT, *filters)
            GL.glTexImage2D(
                flat, 0, GL.GL_RGBA8, *size_px, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, None
            )
            # In smaller levels the dials would bleed into the rim, which covers the whole panel.
            GL.glTexParameteri(flat, GL.GL_TEXTURE_MAX_LEVEL, 2)
            GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, flat, texture, 0)
        QUICK.glViewport(0, 0, *size_px)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)  # to clear black
        self._begin(canvas)
        to_clip = (2 / size_px[0], 0, 0, 0, 2 / size_px[1], 0, -1, -1, 1)
        self._draw(self._program, sheet, to_clip)
        QUICK.glDisable(GL.GL_BLEND)
        GL.glActiveTexture(GL.GL_TEXTURE0 + gl.DIALS_UNIT)
        GL.glGenerateMipmap(GL.GL_TEXTURE_2D)

    def _begin(self, canvas: Canvas) -> None:
        first, last = canvas.atlas.changed_rows
        if last:
            GL.glActiveTexture(GL.GL_TEXTURE0 + gl.ATLAS_UNIT)
            rows = (GL.GL_RED, GL.GL_UNSIGNED_BYTE, canvas.atlas.pixels[first:last])
            GL.glTexSubImage2D(GL.GL_TEXTURE_2D, 0, 0, first, ATLAS_PX, last - first, *rows)
            canvas.atlas.changed_rows = (0, 0)
        QUICK.glDisable(GL.GL_DEPTH_TEST)
        QUICK.glEnable(GL.GL_BLEND)
        # The frame stays opaque, or a compositor would show the desktop through the HUD.
        QUICK.glBlendFuncSeparate(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ONE, GL.GL_ONE)
        self._array.bind()

    def _draw(
        self, program: gl.Program, quads: bytearray, to_clip: _Uniform, **more: _Uniform
    ) -> None:
        if quads:
            program.use(to_clip=to_clip, **more)
            gl.fill_buffer(self._quads, quads, every_frame=True)
            QUICK.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, len(quads) // (4 * QUAD_FLOATS))
