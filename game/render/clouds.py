"""Cumulus, as heaps of lit puffs over the thermals."""

import math
from typing import Any

import numpy as np

from game.physics.records import Environment, Floats
from game.physics.wind import THERMAL_CELL_M, THERMAL_CELLS
from game.render import gl
from game.render.gl import GL
from game.render.quality import Quality
from game.render.textures import puff_pixels
from game.ui.camera import View
from game.world.weather import thermals_near

_MOST_PUFFS, _FEWEST_PUFFS = 26, 11


def _heaps() -> Floats:
    """[cloud, puff] of north, east, up, radius and turn, at unit size. Large puffs are first."""
    random, shape = np.random.RandomState(5), (THERMAL_CELLS**2, _MOST_PUFFS)
    ranks = np.arange(_MOST_PUFFS)
    out = np.where(ranks < 3, 0.25, np.where(ranks < _FEWEST_PUFFS, 0.72, 1.0)) * random.uniform(
        0.45, 1.1, shape
    )
    angles = 2.4 * ranks + random.uniform(0, math.tau, (shape[0], 1))
    tallness = random.uniform(0.3, 1.0, (shape[0], 1))
    radii = (0.62 - 0.34 * out) * random.uniform(0.8, 1.15, shape)
    ups = 0.3 * radii + tallness * (1.05 - out) * random.uniform(0.0, 0.8, shape)
    stretch = random.uniform(0.8, 1.35, (shape[0], 1))
    places = out * np.cos(angles) * stretch, out * np.sin(angles) / stretch
    return np.stack([*places, ups, radii, random.uniform(0, math.tau, shape)], axis=-1)


class Clouds:
    def __init__(self, environment: Environment) -> None:
        self._environment, self._heaps = environment, _heaps()
        self._program = gl.program("cloud.vert", "cloud.frag")
        self._array = gl.VertexArray()
        angles = np.arange(8) * math.tau / 8
        corners = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
        gl.fill_buffer(self._array.add_buffer([2]), corners)
        self._instances = self._array.add_buffer([4, 4], per_instance=True)
        gl.repeating_texture(gl.PUFF_UNIT, puff_pixels())

    def draw(self, view: View, time_s: float, quality: Quality, shared: dict[str, Any]) -> float:
        """Returns how deep in cloud the camera is, from 0 to 1."""
        clouds = thermals_near(self._environment, view.position_m, time_s, quality.cloud_cells)
        base_m = -float(self._environment.site[0]["cloud_base_m"] + view.position_m[2])
        feet_m = np.column_stack(
            [clouds[:, :2] - view.position_m[:2], np.full(len(clouds), base_m)]
        )
        distances_m, reach_m = np.linalg.norm(feet_m, axis=1), quality.cloud_cells * THERMAL_CELL_M
        seen = (np.hypot(*feet_m.T[:2]) < reach_m) & (
            feet_m @ view.forward > 0.55 * distances_m - 1200
        )
        if not seen.any():
            return 0.0
        clouds, feet_m = clouds[seen], feet_m[seen]
        sizes_m = (6.5 * clouds[:, 2] - 1070) * (0.45 + 0.55 * clouds[:, 3])
        heaps = self._heaps[
            clouds[:, 5].astype(int), : _MOST_PUFFS if quality.fine else _FEWEST_PUFFS
        ]
        rows = np.empty((*heaps.shape[:2], 8))
        rows[..., :4] = heaps[..., :4] * (1, 1, -1, 1) * sizes_m[:, None, None]
        rows[..., :3] += feet_m[:, None]
        fading = np.minimum(
            (reach_m - np.hypot(*feet_m.T[:2])) / (0.25 * reach_m), 3 * clouds[:, 3]
        )
        rows[..., 4], rows[..., 5] = np.minimum(fading, 1)[:, None], heaps[..., 4]
        rows[..., 6], rows[..., 7] = heaps[..., :2] @ shared["sun"][:2], sizes_m[:, None]
        rows = rows.reshape(-1, 8)

        # A puff thins as the camera nears it, and mist takes its place.
        nearness = np.linalg.norm(rows[:, :3], axis=1) / rows[:, 3]
        mist = np.clip(3.5 * (0.85 - nearness), 0, 1) * rows[:, 4]
        rows[:, 4] *= np.clip(1.6 * (nearness - 0.7), 0, 1)
        rows = rows[np.argsort(-nearness * rows[:, 3])]
        rows = rows[rows[:, 4] > 0]
        self._program.use(puff=gl.PUFF_UNIT, base_m=base_m, **shared)
        self._array.bind()
        gl.fill_buffer(self._instances, rows.astype(np.float32), every_frame=True)
        with gl.blending():
            GL.glDrawArraysInstanced(GL.GL_TRIANGLE_FAN, 0, 8, len(rows))
        return float(mist.max()) * min(max(0.6 + base_m / 50, 0), 1)
