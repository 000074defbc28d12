"""Clouds on the plainer presets: heaps of lit puffs, and a flat sheet."""

import math
from typing import NamedTuple

import numpy as np

from game.physics.records import Floats
from game.physics.thermals import THERMAL_CELL_M
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.quality import Quality
from game.render.resources.cloudscape import FEWEST_PUFFS, MOST_PUFFS, PERIOD_M, Cloudscape
from game.render.resources.discs import disc_indices
from game.render.resources.textures import puff_pixels
from game.view.camera import View

_LAYOUT_LASTS_S, _LAYOUT_LASTS_M = 0.25, 30.0
_SHEET_RINGS_M, _SHEET_SPOKES = np.append(0, np.geomspace(100, 50_000, 13)), 16
_BILLOWS_APART_M = 600.0
_COLUMNS = 10  # of a puff, as cloud.vert takes them
_CLOSED_COVER = 0.85  # under such a sheet no heap shows


class _Layout(NamedTuple):
    quality: Quality
    time_s: float
    in_air_m: Floats  # where the camera was
    forward: Floats
    slack_m: float
    puffs: int


class Clouds:
    def __init__(self, clouds: Cloudscape) -> None:
        self._clouds = clouds
        side = round(PERIOD_M / _BILLOWS_APART_M)
        self._chances = np.random.RandomState(4).rand(side, side, 4)
        self._layout: _Layout | None = None
        self._program = gl.program("cloud.vert", "cloud.frag")
        self._array, self._sheet = gl.VertexArray(), gl.VertexArray()
        gl.fill_buffer(self._array.add_buffer([2]), _circle(8).astype(np.float32))
        self._instances = self._array.add_buffer([4, 4, 2], per_instance=True)
        spots_m = _SHEET_RINGS_M[:, None, None] * _circle(_SHEET_SPOKES)
        gl.fill_buffer(self._sheet.add_buffer([2]), spots_m.astype(np.float32))
        self._sheet.set_indices(indices := disc_indices(*spots_m.shape[:2]))
        self._sheet_count = len(indices)
        gl.repeating_texture(gl.PUFF_UNIT, puff_pixels())

    def draw(self, view: View, time_s: float, quality: Quality, sun: Floats) -> None:
        clouds = self._clouds
        over_base_m = -float(view.position_m[2]) - clouds.base_m
        below = over_base_m < 0
        with gl.blending():
            if not below:
                # In a gap, it sinks to stay under the camera.
                self._draw_sheet(max(over_base_m - 0.3 * clouds.sheet_m, 0.3 * over_base_m))
            if not (below and clouds.cover > _CLOSED_COVER):
                self._draw_heaps(view, time_s, quality, sun)
            if below:
                self._draw_sheet(over_base_m)

    def _draw_sheet(self, down_m: float) -> None:
        if self._clouds.sheet_m:
            gl.program("sheet.vert", "sheet.frag").use(down_m=down_m)
            self._sheet.bind()
            gl.draw_triangles(self._sheet_count)

    def _draw_heaps(self, view: View, time_s: float, quality: Quality, sun: Floats) -> None:
        # Puffs change slowly, so between layouts they only drift past the camera.
        in_air_m, laid = view.position_m - self._clouds.drift_m_s * time_s, self._layout
        if not (
            laid
            and laid.quality is quality
            and abs(time_s - laid.time_s) < _LAYOUT_LASTS_S
            and math.dist(in_air_m.tolist(), laid.in_air_m.tolist()) < laid.slack_m
            and view.forward @ laid.forward > 0.997
        ):
            rows, slack_m = self._puffs(view, time_s, quality, sun)
            gl.fill_buffer(self._instances, rows.astype(np.float32), every_frame=True)
            laid = _Layout(quality, time_s, in_air_m, view.forward, slack_m, len(rows))
            self._layout = laid
        if laid.puffs:
            self._program.use(moved_m=laid.in_air_m - in_air_m)
            self._array.bind()
            QUICK.glDrawArraysInstanced(GL.GL_TRIANGLE_FAN, 0, 8, laid.puffs)

    def _puffs(
        self, view: View, time_s: float, quality: Quality, sun: Floats
    ) -> tuple[Floats, float]:
        """Their rows from far to near, and how far the camera may move among them."""
        base_m = -self._clouds.base_m - float(view.position_m[2])
        rows = self._heap_rows(view, time_s, quality, sun, base_m)
        if self._clouds.sheet_m and base_m > 0:
            rows = np.vstack([rows, self._billow_rows(view, time_s, quality, base_m)])
        if not len(rows):
            return rows, _LAYOUT_LASTS_M

        # A puff thins as the camera nears it, and mist takes its place.
        nearness = np.linalg.norm(rows[:, :3], axis=1) / rows[:, 3]
        rows[:, 4] *= np.clip(1.6 * (nearness - 0.7), 0, 1)
        rows = rows[np.argsort(-nearness * rows[:, 3])]
        rows = rows[rows[:, 4] > 0]
        return rows, _LAYOUT_LASTS_M * float(nearness.min() > 1.7)

    def _heap_rows(
        self, view: View, time_s: float, quality: Quality, sun: Floats, base_m: float
    ) -> Floats:
        scape, reach_m = self._clouds, quality.cloud_cells * THERMAL_CELL_M
        clouds = scape.heaps_near(view.position_m, time_s, reach_m)
        feet_m = np.column_stack(
            [clouds.places_m - view.position_m[:2], np.full(len(clouds.places_m), base_m)]
        )
        left = _room_left(feet_m, view, reach_m)
        clouds, feet_m, left = clouds.only(left > 0), feet_m[left > 0], left[left > 0]
        # A heap comes and goes by its size, since a large, faint one looks like a smudge.
        grown, ragged = np.minimum(left, clouds.shown), clouds.ragged[:, None]
        sizes_m = (clouds.sizes_m * grown * (2 - grown) + 1e-3)[:, None]
        heaps = scape.heaps[clouds.shapes, : MOST_PUFFS if quality.fine else FEWEST_PUFFS]
        rows = np.empty((*heaps.shape[:2], _COLUMNS))
        # A ragged one falls apart into thin shreds.
        rows[..., :2] = heaps[..., :2] @ scape.spread * (sizes_m * (1 + 0.3 * ragged))[..., None]
        rows[..., 2] = -heaps[..., 2] * sizes_m * clouds.tallness[:, None]
        rows[..., :3] += feet_m[:, None]
        rows[..., 3] = heaps[..., 3] * sizes_m * (1 - 0.2 * ragged)
        rows[..., 4], rows[..., 5] = np.minimum(6 * grown, 1)[:, None], heaps[..., 4]
        rows[..., 6], rows[..., 7], rows[..., 8] = heaps[..., :2] @ sun[:2], sizes_m, ragged
        rows[..., 9] = (1 - ragged) * (not scape.repeats)
        return rows.reshape(-1, _COLUMNS)

    def _billow_rows(self, view: View, time_s: float, quality: Quality, base_m: float) -> Floats:
        """Puffs that stand on the sheet, so that it isn't flat from above."""
        scape, side = self._clouds, 2 * quality.cloud_cells + 6
        in_air_m = scape.in_air_m(view.position_m, time_s)
        cells = np.mgrid[-side : side + 1, -side : side + 1].reshape(2, -1).T
        cells += (in_air_m // _BILLOWS_APART_M).astype(int)
        chances = self._chances[*(cells % len(self._chances)).T]
        places_m = (cells + chances[:, :2]) * _BILLOWS_APART_M
        tops_m = np.clip(scape.tops_m(places_m), 0, scape.sheet_m)
        rows = np.zeros((len(cells), _COLUMNS))
        rows[:, :2], rows[:, 2] = (
            places_m - in_air_m,
            base_m - tops_m * (0.45 + 0.4 * chances[:, 2]),
        )
        left = _room_left(rows[:, :3], view, side * _BILLOWS_APART_M)
        rows[:, 3] = (310 + 0.6 * tops_m) * (0.75 + 0.5 * chances[:, 2]) * np.sqrt(left)
        rows[:, 4], rows[:, 5] = np.minimum(3 * left, 1), math.tau * chances[:, 3]
        rows[:, 6], rows[:, 7] = chances[:, 3] - 0.8, 2.2 * scape.sheet_m
        return rows[(left > 0) & (tops_m > 0)]


def _room_left(places_m: Floats, view: View, reach_m: float) -> Floats:
    """1 for a place well within reach, falling to 0 at that and out of the view."""
    ahead = places_m @ view.forward > 0.55 * np.linalg.norm(places_m, axis=1) - 1200
    return np.asarray(ahead * np.clip(4 - 4 * np.hypot(*places_m.T[:2]) / reach_m, 0, 1))


def _circle(corners: int) -> Floats:
    angles = np.arange(corners) * math.tau / corners
    return np.column_stack([np.cos(angles), np.sin(angles)])
