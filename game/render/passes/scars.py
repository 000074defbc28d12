"""Soft patches on the ground: the shade under an aircraft, and the marks that it leaves."""

import numpy as np

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL, QUICK


class Scars:
    def __init__(self) -> None:
        self._program = gl.program("scar.vert", "scar.frag")
        self._array = gl.quad_array()
        self._instances = self._array.add_buffer([3, 3, 3, 4, 2], per_instance=True)

    def draw(self, rows: Floats, camera_m: Floats) -> None:
        near = rows.astype(np.float32)
        near[:, :3] = rows[:, :3] - camera_m
        self._program.use()
        self._array.bind()
        gl.fill_buffer(self._instances, near, every_frame=True)
        with gl.blending():
            QUICK.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, len(rows))
