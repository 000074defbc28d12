"""Grass and crops near the camera, in rings of tufts that are each sparser than the last."""

import math

import numpy as np

from game.physics.environment import Environment
from game.physics.records import PAVEMENT, Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.quality import Quality
from game.view.camera import View
from game.world.footprints import nearest_repeat, repeat_from
from game.world.world import World

# By a preset's number of rings: the blades in a tuft, and each ring's spacing and reach.
_RINGS = {
    0: (0, []),
    2: (4, [(0.5, 28.0), (1.6, 85.0)]),
    3: (6, [(0.28, 26.0), (0.65, 60.0), (1.6, 130.0)]),
}
_MOWN = 0.7
_STRIPS = 4  # as in grass.vert
_CHOICE_LASTS_M = 20.0


def _tuft(blades: int) -> Floats:
    turns = 2.4 * np.arange(blades)
    roots = np.sqrt((np.arange(blades) + 0.5) / blades) * [np.cos(turns), np.sin(turns)]
    corners = np.tile([(0, -1), (0, 1), (1, 0)], (blades, 1))
    return np.column_stack([np.repeat(roots.T, 3, axis=0), corners])


class Grass:
    def __init__(self, world: World, environment: Environment) -> None:
        self._period_m = world.period_m
        wind_m_s = environment.site[0]["wind_ned_m_s"][:2]
        self._lean = tuple(wind_m_s / (8 + np.linalg.norm(wind_m_s)))
        rows = [
            (*center_m, *along, length_m, width_m, _MOWN * (surface != PAVEMENT), 0)
            for center_m, along, length_m, width_m, surface in environment.runways.tolist()
        ]
        # No map says where a village's streets are, so none grows there.
        for village in (each for each in world.structures if each.kind == "village"):
            first_m, last_m = np.quantile(village.solids["center_m"], (0, 1), axis=0)
            rows.append((*(first_m + last_m) / 2, 1, 0, *(last_m - first_m) / 2, 0, 0))
        self._places, self._sizes = np.hsplit(np.reshape(rows, (-1, 8)), 2)
        self._chosen_at_m = [math.inf] * 2

    def set_quality(self, quality: Quality) -> None:
        blades, rings = _RINGS[quality.grass_rings]
        self._corners, self._rings = 3 * blades, []
        for spacing_m, reach_m in rings:
            # A disc ahead of the camera holds what is in view.
            side = math.ceil(0.58 * reach_m / spacing_m)
            points = np.mgrid[-side : side + 1, -side : side + 1].reshape(2, -1).T
            points = points[np.hypot(*points.T) <= side]
            array = gl.VertexArray()
            gl.fill_buffer(array.add_buffer([4]), _tuft(blades).astype(np.float32))
            gl.fill_buffer(array.add_buffer([2], per_instance=True), points.astype(np.float32))
            self._rings.append((spacing_m, reach_m, array, len(points)))

    def draw(self, view: View, height_m: float) -> None:
        rings = [ring for ring in self._rings if height_m < 0.45 * ring[1]]
        if not rings:
            return
        camera_m, forward = view.position_m.tolist()[:2], view.forward.tolist()
        if math.dist(camera_m, self._chosen_at_m) > _CHOICE_LASTS_M:
            self._choose(camera_m)
        places = [1e6] * 4 * _STRIPS
        for at, place in enumerate(self._chosen):
            places[4 * at : 4 * at + 4] = *repeat_from(camera_m, place, self._period_m), *place[2:]
        program = gl.program("grass.vert", "grass.frag", "FINE")
        program.use(strip_places=places, strip_sizes=self._chosen_sizes, wind_m_s=self._lean)
        for spacing_m, reach_m, array, count in rings:
            middle = [
                round((camera_m[at] + reach_m * forward[at] / 2) / spacing_m) for at in (0, 1)
            ]
            offset_m = [middle[at] * spacing_m - camera_m[at] for at in (0, 1)]
            program.use(grid=(*offset_m, spacing_m, reach_m), middle_point=middle)
            array.bind()
            QUICK.glDrawArraysInstanced(GL.GL_TRIANGLES, 0, self._corners, count)

    def _choose(self, camera_m: list[float]) -> None:
        """The nearest few strips and villages."""
        self._chosen_at_m, along = camera_m, self._places[:, 2:]
        offsets_m = nearest_repeat(self._places[:, :2] - camera_m, self._period_m)
        aside_m = offsets_m[:, 1] * along[:, 0] - offsets_m[:, 0] * along[:, 1]
        pasts_m = np.abs([(offsets_m * along).sum(axis=1), aside_m]).T - self._sizes[:, :2]
        nearest = np.argsort(pasts_m.max(axis=1))[:_STRIPS]
        self._chosen, self._chosen_sizes = self._places[nearest].tolist(), np.zeros((_STRIPS, 4))
        self._chosen_sizes[: len(nearest)] = self._sizes[nearest]
