"""An airfield's lights, and the landing light."""

from typing import Any, NamedTuple

import numpy as np

from game.physics.environment import Environment
from game.physics.ground import ground_altitude
from game.physics.records import FLYING, Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.resources.fixtures import PAPI_HEIGHT_M
from game.sim.frame import Thing
from game.view.sprite_rows import Sprite
from game.world.footprints import repeat_from
from game.world.runways import Runway, papi_whites
from game.world.world import World

_REACH_M = 14_000.0
_PAPI_WHITE, _PAPI_RED = (1.0, 0.98, 0.9), (1.0, 0.1, 0.08)
_WARM, _WHITE = (1.0, 0.78, 0.4), (1.0, 0.86, 0.6)
_GREEN, _RED, _BLUE = (0.15, 1.0, 0.4), (1.0, 0.12, 0.08), (0.15, 0.3, 1.0)
EDGE_SPACING_M = 60.0  # as in runway.frag


def landing_light(thing: Thing, camera_m: Floats, lit: bool) -> dict[str, Any]:
    """The uniforms of air.glsl. It stands ahead of the nose, and points along a glide path."""
    snapshot, radius_m = thing.snapshot, thing.aircraft.shape.radius_m
    if not lit or snapshot.readings.outcome != FLYING:
        return {"landing_light_power": 0.0}
    # Set lower for a nose that is high in the air, and for a tail that is on the ground.
    axis = snapshot.to_world @ (1, 0, 0.11) + (0, 0, max(-0.7 * snapshot.to_world[2, 0], 0))
    return {
        "landing_light_m": snapshot.position_ned_m - camera_m + 0.5 * radius_m * axis,
        "landing_light_axis": axis / np.linalg.norm(axis),
        "landing_light_power": 5000 * radius_m**0.7,
    }


class _Lamps(NamedTuple):
    spots_m: list[tuple[float, float]]  # past the threshold, and to the right
    color: tuple[float, float, float]
    strength: float = 1.0
    facing: float = 0.0  # 1 along the runway, −1 toward the approach, and 0 all round
    flashing: bool = False


def _plan(runway: Runway, with_apron: bool) -> tuple[list[_Lamps], list[_Lamps]]:
    """One end's share of a strip's lamps: those that burn by day too, and the others."""
    table = runway.table
    edge_m, paved = table.width_m / 2 + 1.5, table.surface == "paved"
    spacing_m = min(EDGE_SPACING_M, table.length_m / 6)
    pasts_m = np.arange(spacing_m / 2, table.length_m / 2, spacing_m).tolist()
    bar = [(-2.0, right_m) for right_m in np.linspace(-edge_m, edge_m, 12 if paved else 4).tolist()]
    usual = [
        _Lamps([(past_m, side * edge_m) for past_m in pasts_m for side in (-1, 1)], _WARM),
        _Lamps(bar, _GREEN, facing=-1),
        _Lamps(bar, _RED, facing=1),
    ]
    if not runway.has_papi:
        return [], usual
    # After ICAO Annex 14's simple system: 420 m of center line, with a crossbar at 300 m.
    outs_m = np.arange(-420.0, 0, 30).tolist()
    line = [(out_m, right_m) for out_m in outs_m for right_m in (-1.5, 0.0, 1.5)]
    crossbar = [(-300.0, side * at_m) for at_m in range(5, 16, 2) for side in (-1, 1)]
    middle = [(past_m, 0.0) for past_m in np.arange(15, table.length_m / 2, 30).tolist()]
    rims = [
        (past_m, right_m)
        for along_m, across_m in runway.pads_m()[1:]
        for past_m in along_m
        for right_m in np.linspace(*across_m, 5)[1:-1].tolist()
    ]
    return usual, [
        _Lamps(line + crossbar, _WHITE, 1.2, facing=-1),
        _Lamps([(out_m, 0.0) for out_m in outs_m[:10]], (0.85, 0.9, 1.0), 3.0, -1, flashing=True),
        _Lamps(middle if paved and table.width_m >= 30 else [], _WHITE, 0.22),
        _Lamps(rims * with_apron, _BLUE, 0.8),
    ]


class RunwayLights:
    def __init__(self, world: World, environment: Environment) -> None:
        self._period_m, self._environment = world.period_m, environment
        self._runways = world.runways
        self._papis = [
            (runway, runway.center_m.tolist(), runway.along.tolist(), self._papi_m(runway))
            for runway in world.runways
            if runway.has_papi and runway.papi
        ]
        self._strips = []
        for first, second in zip(world.runways[::2], world.runways[1::2], strict=True):
            plans = [(first, _plan(first, True)), (second, _plan(second, False))]
            by_day, others = (
                [self._rows(end, lamps) for end, plan in plans for lamps in plan[kind]]
                for kind in (0, 1)
            )
            array, rows = gl.quad_array(), np.concatenate(by_day + others)
            gl.fill_buffer(array.add_buffer([4, 4, 2], per_instance=True), rows.astype(np.float32))
            self._strips.append((first.center_m.tolist(), array, sum(map(len, by_day)), len(rows)))

    def _papi_m(self, runway: Runway) -> list[list[float]]:
        return list(self._standing(runway.papi_places_m(), PAPI_HEIGHT_M).tolist())

    def _standing(self, places_m: list[Floats], height_m: float) -> Floats:
        downs_m = [-ground_altitude(self._environment, *at.tolist()) - height_m for at in places_m]
        return np.column_stack([np.reshape(places_m, (-1, 2)), downs_m])

    def _rows(self, runway: Runway, lamps: _Lamps) -> Floats:
        """As lamp.vert takes them. None stands on another runway."""
        spots_m = np.reshape(lamps.spots_m, (-1, 2))
        places_m = runway.place_m(0) + spots_m @ np.array([runway.along, runway.right])
        rows = np.zeros((len(places_m), 10))
        rows[:, :3] = self._standing(list(places_m), 0.3) - (*runway.center_m, 0)
        rows[:, 3], rows[:, 4:7] = lamps.strength, lamps.color
        rows[:, 7] = lamps.flashing * np.linspace(0.05, 0.5, len(rows))
        rows[:, 8:] = lamps.facing * runway.along
        clear = np.ones(len(rows), bool)
        for other in self._runways[::2]:
            if other.table is not runway.table:
                clear &= other.footprint.distances_m(places_m, self._period_m) > 0
        return rows[clear]

    def draw(self, camera_m: list[float], gloom: float, wet: bool) -> None:
        for center_m, array, by_day, count in self._strips:
            count = count if gloom > 0.2 else by_day
            offset_m = repeat_from(camera_m, center_m, self._period_m)
            if not count or max(map(abs, offset_m)) > _REACH_M * (0.3 + 0.7 * gloom * bool(by_day)):
                continue
            array.bind()
            with gl.blending(premultiplied=True):
                for flags in [(), ("REFLECTED",)] if wet else [()]:
                    program = gl.program("lamp.vert", "lamp.frag", *flags)
                    program.use(offset_m=(*offset_m, -camera_m[2]), gloom=gloom)
                    QUICK.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, count)

    def papi_sprites(self, eye_m: list[float], seen_m: float) -> list[Sprite]:
        """They show what the pilot sees, whatever the camera, from within `seen_m`."""
        rows: list[Sprite] = []
        for runway, center_m, (cos, sin), papi_m in self._papis:
            north_m, east_m = repeat_from(center_m, eye_m, self._period_m)
            past_m = north_m * cos + east_m * sin + runway.table.length_m / 2
            out_m, reach_m = runway.aiming_m - past_m, min(seen_m, _REACH_M)
            if not max(2.5 * abs(east_m * cos - north_m * sin) - 200, 0) < out_m < reach_m:
                continue
            whites = papi_whites(past_m, papi_m[0][2] - eye_m[2], runway).tolist()
            # Far off, they are spread apart so that the eye can still count them.
            spread, along_m = max(out_m / 750, 1), runway.aiming_m - runway.table.length_m / 2
            aim_north_m, aim_east_m = center_m[0] + along_m * cos, center_m[1] + along_m * sin
            style = min(2 * (1 - out_m / reach_m), 1), 0.0042, 0.5
            for (north, east, down), white in zip(papi_m, whites, strict=True):
                north = eye_m[0] - north_m + along_m * cos + spread * (north - aim_north_m)
                east = eye_m[1] - east_m + along_m * sin + spread * (east - aim_east_m)
                rows.append(
                    (north, east, down, 0.45, *(_PAPI_WHITE if white else _PAPI_RED), *style)
                )
        return rows
