"""Smooth clouds that stand still on the crests of a wave."""

import numpy as np

from game.physics.environment import Environment
from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL
from game.view.camera import View

_REACH_M = 48_000.0
_LEAST_RISE_M = 55.0  # that brings the air to its dew point
_LEVEL, _PLATES_APART = 0.45, 1.7  # of the wave's depth, and of a plate's half thickness
_RISE_A_PLATE_M, _MOST_PLATES = 40.0, 4


def plates(environment: Environment) -> Floats:
    """Rows of north, east, down, half the thickness, and its two level half axes."""
    site, found = environment.site[0], [np.zeros((0, 8))]
    if not (cell_m := float(site["wave_cell_m"])):
        return found[0]
    rise_m, depth_m = environment.wave[..., 1].astype(float), float(site["wave_depth_m"])
    around_m = np.array(
        [[np.roll(rise_m, (-north, -east), (0, 1)) for east in (-1, 0, 1)] for north in (-1, 0, 1)]
    )
    least_m = max(_LEAST_RISE_M, 0.4 * rise_m.max())
    for row, column in np.argwhere((rise_m == around_m.max(axis=(0, 1))) & (rise_m > least_m)):
        near_m = around_m[:, :, row, column]
        twist = (near_m[0, 0] + near_m[2, 2] - near_m[0, 2] - near_m[2, 0]) / 4
        bends = [[near_m[:, 1] @ (1, -2, 1), twist], [twist, near_m[1] @ (1, -2, 1)]]
        # It covers the crest as far as where the air has come down half way.
        curvatures, axes = np.linalg.eigh(-np.array(bends) / cell_m**2)
        halves_m = np.sqrt(near_m[1, 1] / np.maximum(curvatures, 1e-12))
        halves_m = np.minimum(halves_m, depth_m * np.array([0.8, 0.24]))
        ranks = np.arange(min(1 + (near_m[1, 1] - least_m) // _RISE_A_PLATE_M, _MOST_PLATES))
        sizes, half_m = 1 - 0.14 * ranks, 0.12 * halves_m[1]
        own = np.empty((len(ranks), 8))
        own[:, :2], own[:, 3] = (row * cell_m, column * cell_m), half_m * np.sqrt(sizes)
        own[:, 2] = -(site["wave_floor_m"] + _LEVEL * depth_m + near_m[1, 1])
        own[:, 2] -= _PLATES_APART * half_m * ranks
        own[:, 4:] = sizes[:, None] * (axes * halves_m).T.ravel()
        found.append(own)
    return np.vstack(found)


class Lenticulars:
    def __init__(self, environment: Environment) -> None:
        self._plates, self._period_m = plates(environment), float(environment.site[0]["period_m"])
        self._array = gl.quad_array()
        self._instances = self._array.add_buffer([4, 4], per_instance=True)
        if len(self._plates):
            # A small world's clouds repeat with it.
            repeats = np.arange(-(most := min(int(_REACH_M / self._period_m + 0.5), 2)), most + 1)
            shifts_m = np.zeros((len(repeats) ** 2, 1, 8))
            shifts_m[:, 0, :2] = np.reshape(np.meshgrid(repeats, repeats), (2, -1)).T
            self._plates = (self._plates + shifts_m * self._period_m).reshape(-1, 8)
            self._period_m *= len(repeats)

    def draw(self, view: View) -> None:
        if not len(self._plates):
            return
        rows = self._plates.copy()
        rows[:, :3] -= view.position_m
        rows[:, :2] -= self._period_m * np.round(rows[:, :2] / self._period_m)
        distances_m = np.linalg.norm(rows[:, :3], axis=1)
        order = np.argsort(-distances_m)
        if len(rows := rows[order[distances_m[order] < _REACH_M]]):
            gl.fill_buffer(self._instances, rows.astype(np.float32), every_frame=True)
            gl.program("lens.vert", "lens.frag").use(reach_m=_REACH_M)
            self._array.bind()
            with gl.blending():
                GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, len(rows))
