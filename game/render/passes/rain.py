"""Rain: a box of drops that repeats through the air, of which the camera sees the nearest."""

import numpy as np

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.view.camera import View

_DROPS, _BOX_M = 5000, 36.0
_FALL_M_S = np.array([0.0, 0.0, 7.0])  # a drop of 2 mm (Gunn and Kinzer, 1949)
_SMEAR_S, _LONGEST_SMEAR_M = 1 / 36, 0.9


class Rain:
    def __init__(self, wind_ned_m_s: Floats) -> None:
        self._velocity_m_s = wind_ned_m_s + _FALL_M_S
        self._array = gl.quad_array()
        drops = np.random.RandomState(2).uniform((0, 0, 0, 0.3), 1, (_DROPS, 4))
        gl.fill_buffer(self._array.add_buffer([4], per_instance=True), drops.astype(np.float32))

    def draw(self, view: View, camera_m_s: Floats, time_s: float, share: float) -> None:
        middle_m = 0.3 * _BOX_M * view.forward
        smear_m = (self._velocity_m_s - camera_m_s) * _SMEAR_S
        gl.program("rain.vert", "rain.frag").use(
            fallen=(self._velocity_m_s * time_s - view.position_m - middle_m) / _BOX_M % 1,
            smear_m=smear_m / max(np.linalg.norm(smear_m) / _LONGEST_SMEAR_M, 1),
            middle_m=middle_m,
            box_m=_BOX_M,
        )
        self._array.bind()
        with gl.blending():
            QUICK.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, int(share * _DROPS))
