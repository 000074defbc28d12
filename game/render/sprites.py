"""Round, soft-edged spots that face the camera."""

import numpy as np

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL
from game.ui.camera import View


def sprite_rows(
    places_m: Floats,
    radii_m: Floats | float,
    colors: Floats,
    least_rad: float = 0.0,
    softness: float = 0.5,
) -> Floats:
    """Colors are red, green, blue and alpha, as they appear on the screen."""
    rows = np.empty((len(places_m), 10))
    rows[:, :3], rows[:, 3], rows[:, 4:8] = places_m, radii_m, colors
    rows[:, 8:] = least_rad, softness
    return rows


class Sprites:
    def __init__(self) -> None:
        self._program = gl.Program("sprite.vert", "sprite.frag")
        self._array = gl.VertexArray()
        corners = np.array([-1, -1, 1, -1, -1, 1, 1, 1], np.float32)
        gl.fill_buffer(self._array.add_buffer([2]), corners)
        self._instances = self._array.add_buffer([4, 4, 2], per_instance=True)

    def draw(self, rows: Floats, view: View, view_projection: Floats) -> None:
        if not len(rows):
            return
        rows[:, :3] -= view.position_m
        self._program.use(
            view_projection=view_projection, camera_right=view.right, camera_up=view.up
        )
        self._array.bind()
        gl.fill_buffer(self._instances, rows.astype(np.float32), every_frame=True)
        with gl.blending():
            GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, len(rows))
