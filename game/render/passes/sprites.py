"""Round, soft-edged spots that face the camera."""

import numpy as np

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.view.camera import View


class Sprites:
    def __init__(self) -> None:
        self._program = gl.program("sprite.vert", "sprite.frag")
        self._array = gl.quad_array()
        self._instances = self._array.add_buffer([4, 4, 2], per_instance=True)

    def draw(self, rows: Floats, view: View) -> None:
        if not len(rows):
            return
        near = rows.astype(np.float32)
        near[:, :3] = rows[:, :3] - view.position_m
        self._program.use()
        self._array.bind()
        gl.fill_buffer(self._instances, near, every_frame=True)
        with gl.blending():
            QUICK.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, len(rows))
