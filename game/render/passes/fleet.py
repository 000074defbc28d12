"""Drawing a frame's aircraft, each in as much detail as its size in the picture needs."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.mesh.assembly import Mesh
from game.physics.environment import Environment
from game.physics.records import Floats
from game.render import gl
from game.render.passes.aircraft import CLOSE, COARSE, INSIDE, NEVER_SHADED, OUTSIDE, AircraftModel
from game.render.passes.scars import Scars
from game.render.quality import Quality
from game.render.resources.airframes import COARSE_PX
from game.render.resources.targets import Size, Target
from game.sim.frame import Frame, Thing
from game.view.axes import vector
from game.view.camera import View
from game.view.scars import SCAR_FLOATS, contact_shade
from game.view.sprite_rows import Sprite

# By the pixels in an aircraft's radius, it is a speck, or plain, or has shadows, or a cabin too.
_LEAST_PLAIN_PX, _LEAST_CLOSE_PX = 2.5, 45.0
_SPECK_M = 6000.0
_SPECK, _SPECK_OPACITY = (0.13, 0.14, 0.17), 0.85


class Fleet:
    """A frame calls `prepare`, and then each `draw_` method in the order that they stand here."""

    def __init__(self) -> None:
        self._model, self._scars = AircraftModel(), Scars()

    def show(
        self,
        meshes: Mapping[Aircraft, Mesh],
        environment: Environment,
        sunlight_at: Callable[[Floats], float],
    ) -> None:
        self._sunlight_at, self._environment = sunlight_at, environment
        self._model.show(meshes, environment)

    def set_quality(self, quality: Quality) -> None:
        self._model.set_quality(quality)

    def prepare(
        self, frame: Frame, followed: int, view: View, size_px: Size, shared: dict[str, Any]
    ) -> None:
        """It draws off the screen, and chooses the `specks`."""
        self._frame, self._own, self._view = frame, frame.things[followed], view
        others = frame.others(followed)
        self._others, self.specks = _in_sight(others, view, size_px) if others else ([], [])
        own, rise = self._own, math.tan(math.radians(view.fov_deg) / 2)
        distance_m = (
            vector(own.snapshot.position_ned_m).distance_to(view.position_m.tolist()) + 1e-6
        )
        radius_px = own.aircraft.shape.radius_m * size_px[1] / (2 * rise * distance_m)
        self._own_detail = INSIDE if view.inside else max(_detail(radius_px), OUTSIDE)
        self._pose(own, self._own_detail)
        self._sun, self._wet = vector(shared["sun"]), bool(shared["rain"])
        self._to_shadow = self._model.draw_shadow_map(self._sun)
        near = [thing for thing, detail in self._others if detail > COARSE] + [own] * (
            not view.inside
        )
        patches = [
            contact_shade(each.aircraft, each.snapshot, self._environment, shared["clearness"])
            for each in near
        ]
        patches += [] if frame.scars is None else [frame.scars]
        self._patches = [each for each in patches if len(each)]
        # What lies on the ground is drawn nearer than it is, so the aircraft must come after.
        self._ground_first = bool(self._model.shades_ground or self._patches) and not view.inside

    def warm_up(self) -> None:
        self._scars.draw(np.zeros((1, SCAR_FLOATS)), self._view.position_m)
        self._model.warm_up()

    def draw_before_ground(self) -> None:
        if not self._ground_first:
            self._model.draw_solid(self._to_shadow)
            gl.flush()

    def draw_after_ground(self, target: Target) -> None:
        if self._patches:
            self._scars.draw(np.vstack(self._patches), self._view.position_m)
        if self._model.shades_ground:
            self._model.draw_ground_shadow()
        if self._ground_first:
            self._model.draw_solid(self._to_shadow)
        for thing, detail in self._others:
            self._pose(thing, detail)
            to_shadow = NEVER_SHADED
            if detail > COARSE:
                to_shadow = self._model.draw_shadow_map(self._sun)
                target.resume_scene()
            if self._model.shades_ground:
                self._model.draw_ground_shadow()
            self._model.draw_solid(to_shadow)

    def draw_see_through(self) -> None:
        for thing, detail in self._others:
            if detail > COARSE:
                self._pose(thing, detail)
                self._model.draw_glass()
                self._model.draw_discs()
        ghosts = [each for each in self._frame.things if each.ghost]
        for ghost in ghosts:
            # It fades as it nears, so that it never hides the player's own.
            gap_m = math.dist(ghost.snapshot.position_ned_m, self._own.snapshot.position_ned_m)
            self._model.pose(ghost, self._view.position_m, 1.0, OUTSIDE)
            opacity = min(0.08 + 0.1 * gap_m / ghost.aircraft.shape.radius_m, 0.5)
            self._model.draw_ghost(opacity)
        if self._others or ghosts:
            self._pose(self._own, self._own_detail)
        self._model.draw_discs()
        self._model.draw_glass(self._wet)

    def _pose(self, thing: Thing, detail: int) -> None:
        daylight = self._sunlight_at(thing.snapshot.position_ned_m)
        shed = self._frame.shed.get(thing.snapshot, ())
        self._model.pose(thing, self._view.position_m, daylight, detail, shed)


def _detail(radius_px: float) -> int:
    return CLOSE if radius_px > _LEAST_CLOSE_PX else OUTSIDE if radius_px > COARSE_PX else COARSE


def _in_sight(
    things: Sequence[Thing], view: View, size_px: Size
) -> tuple[list[tuple[Thing, int]], list[Sprite]]:
    """Those to draw, each with its detail, and specks for the rest."""
    rise = math.tan(math.radians(view.fov_deg) / 2)
    corner_rad, px_per_rad = (
        math.atan(rise * math.hypot(1, size_px[0] / size_px[1])),
        size_px[1] / (2 * rise),
    )
    drawn, specks, camera_m = [], [], vector(view.position_m)
    for thing in things:
        place_m, radius_m = vector(thing.snapshot.position_ned_m), thing.aircraft.shape.radius_m
        distance_m = place_m.distance_to(camera_m) + 1e-6
        off_rad = math.acos(0.999 * (place_m - camera_m).dot(view.axes.forward) / distance_m)
        if off_rad > corner_rad + 3 * radius_m / distance_m:  # with room for its shadow
            continue
        if (radius_px := px_per_rad * radius_m / distance_m) > _LEAST_PLAIN_PX:
            drawn.append((thing, _detail(radius_px)))
        elif (fade := 1 - distance_m / min(_SPECK_M, 1100 * radius_m)) > 0:
            color = *_SPECK, _SPECK_OPACITY * min(2 * fade, 1)
            specks.append((*place_m, 0.4 * radius_m, *color, 1.3 / px_per_rad, 0.5))
    return drawn, specks
