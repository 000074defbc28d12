"""The sky with its sun, moon and stars, drawn wherever nothing else was."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from game.physics.records import Floats
from game.render import gl
from game.render.air import Air
from game.render.gl import GL, QUICK
from game.render.resources.discs import disc_indices
from game.view.camera import View
from game.world.heavens import heavens_turn, moon_ned

_CLOUD_PERIOD_M = 48_000.0  # as in sky.frag
_RINGS_DEG = (90, 60, 42, 30, 21, 14, 9, 5.5, 3, 1.3, 0, -12, -45, -90)
_SPOKES = 28
_STARS = 3000


def _dome() -> Floats:
    up_rad = np.radians(_RINGS_DEG)[:, None]
    round_rad = np.linspace(0, math.tau, _SPOKES, endpoint=False)
    round_rad -= 0.45 * np.sin(round_rad)  # closer together near the sun
    parts = np.cos(up_rad) * np.cos(round_rad), np.cos(up_rad) * np.sin(round_rad), -np.sin(up_rad)
    return np.stack(np.broadcast_arrays(*parts), axis=-1)


def _stars() -> Floats:
    """Many faint and a few bright, with half of them along a Milky Way."""
    random = np.random.RandomState(9)
    places = random.normal(size=(_STARS, 3))
    pole = np.array([0.5, 0.8, -0.33])
    places[::2] -= 0.85 * np.outer(places[::2] @ pole, pole)
    places /= np.linalg.norm(places, axis=1, keepdims=True)
    lights = 0.25 + 0.85 * random.rand(_STARS, 1) ** 5
    colors = lights * (1 + random.uniform(-0.2, 0.15, (_STARS, 1)) * (1, 0, -1))
    return np.column_stack([places, 0.002 * lights, colors, np.zeros(_STARS)])


class Sky:
    def __init__(self) -> None:
        self._dome, indices = gl.VertexArray(), disc_indices(len(_RINGS_DEG), _SPOKES)
        gl.fill_buffer(self._dome.add_buffer([3]), _dome().astype(np.float32))
        self._dome.set_indices(indices)
        self._count = len(indices)
        self._stars, self._sun, self._moon = (gl.quad_array() for _ in range(3))
        for array, rows in (
            (self._stars, _stars()),
            (self._sun, [1, 0, 0, 0.2, 1, 1, 1, 0.075]),
            (self._moon, [1, 0, 0, 0.1, 0.9, 0.92, 0.95, 0.17]),
        ):
            gl.fill_buffer(array.add_buffer([4, 4], per_instance=True), np.array(rows, np.float32))
        self._light: dict[str, Any] | None = None
        self._bodies: list[tuple[gl.VertexArray, int, dict[str, Any]]] = []

    def draw(self, view: View, air: Air, dip: float, fine: bool) -> None:
        """The ground hides all that is more than `dip`, a sine, below the level."""
        north_m, east_m, _ = view.position_m.tolist()
        program = gl.program("sky.vert", "sky.frag", *["FINE"] * fine)
        program.use(cloud_origin_m=(north_m % _CLOUD_PERIOD_M, east_m % _CLOUD_PERIOD_M), dip=dip)
        self._dome.bind()
        QUICK.glDepthFunc(GL.GL_LEQUAL)
        gl.draw_triangles(self._count)
        if air.light is not self._light:  # which is new for each hour, and for the cloud overhead
            self._light, self._bodies = air.light, list(self._heavenly_bodies(air))
        for array, count, uniforms in self._bodies:
            if array is self._sun and air.day.sun @ view.forward <= 0:
                continue
            gl.program("star.vert", "star.frag").use(**uniforms)
            array.bind()
            with gl.blending(premultiplied=True):
                QUICK.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, count)

    def _heavenly_bodies(self, air: Air) -> Iterator[tuple[gl.VertexArray, int, dict[str, Any]]]:
        day = air.day
        if day.sun[2] < 0.02:
            color = day.cloud_color / max(day.cloud_color.max(), 1e-9)
            tint = air.clearness * (0.25 + color) ** 0.8
            yield self._sun, 1, {"turn": np.tile(day.sun, (3, 1)), "tint": tint, "seas": 0.0}
        if day.night:
            tint, when = np.full(3, air.clearness * day.night), (air.hour, air.latitude_rad)
            moon = np.tile(moon_ned(*when), (3, 1))
            yield self._moon, 1, {"turn": moon, "tint": tint, "seas": 0.3}
            tint = tint * min(max(9 * day.sun[2] - 0.5, 0), 1)
            yield self._stars, _STARS, {"turn": heavens_turn(*when), "tint": tint, "seas": 0.0}
