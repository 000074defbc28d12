"""Drawing an aircraft, and its shadow map."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from pygame import Vector3

from game.aircraft.aircraft import Aircraft
from game.aircraft.mesh.assembly import Mesh, build_mesh
from game.aircraft.mesh.rig import place_shed
from game.physics.environment import Environment
from game.physics.ground import clearance
from game.physics.kernel import pinned
from game.physics.records import FLYING, Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.quality import Quality
from game.render.resources import airframes as parts
from game.render.resources.airframes import Airframe
from game.sim.frame import Shed, Thing
from game.sim.snapshot import Snapshot
from game.view.axes import Matrix, columns, onto_cube, orthonormal, vector

_CORNERS = (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)
NEVER_SHADED: Matrix = (0.0,) * 14 + (-1.0, 1.0)
# How much of it is drawn: a few triangles, its outside, its cabin too, or what its pilot sees.
COARSE, OUTSIDE, CLOSE, INSIDE = range(4)
_BLURRED_REV_S = 4.0
# A blurred disc turns at this rate, whatever the engine does, as it seems to on film.
_DISC_REV_S = 1.7
_RIG_STANDS_S = 0.25
_CABIN_DEPTH = 0.01  # of the depth buffer's range
_CABIN_M = 1.9  # the reach of its shadow map
_SWEPT_M_S = 35.0  # at which rain streaks the glass
# A shadow map is drawn again after this long, or once the sun or a hinge has turned so far.
_MAP_LASTS_S, _MAP_LASTS_RAD, _CABIN_MAP_LASTS_RAD, _HINGE_RAD = 0.095, 0.007, 0.002, 0.01


class _Mapped(NamedTuple):
    """What the shadow maps hold."""

    subject: tuple[object, ...]
    time_s: float
    hinges_rad: list[float]
    axes: tuple[Vector3, Vector3, Vector3]  # toward the sun, across and up, in body axes


class AircraftModel:
    """It draws whichever was last posed."""

    def __init__(self) -> None:
        self._shadow_program = gl.program("aircraft.vert", "shadow.frag", "DEPTH")
        self._disc_program = gl.program("aircraft.vert", "disc.frag")
        self._ground_array = gl.VertexArray()
        self._shadow_buffer, self._cabin_buffer = map(int, GL.glGenFramebuffers(2))
        self._ground_buffer = self._ground_array.add_buffer([3, 2])
        self._rig_room = 0
        parts.upload_alphabet()
        self._pose: dict[str, Any] = {}
        self._footprint: tuple[list[float], float] | None = None

    def show(self, meshes: Mapping[Aircraft, Mesh], environment: Environment) -> None:
        """`set_quality` must follow."""
        self._environment, self._meshes = environment, meshes
        self._clearance = pinned(clearance, environment, (0.0, 0.0, 0.0))
        self._rigged: dict[tuple[str, bool, Aircraft], tuple[Snapshot, int, Floats]] = {}
        self._fleets: dict[bool, dict[Aircraft, Airframe]] = {}

    def set_quality(self, quality: Quality) -> None:
        self._shadow_px, self._fine = quality.shadow_px, quality.fine
        self._mapped: _Mapped | None = None
        _attach_shadow_map(self._shadow_buffer, gl.SHADOW_UNIT, quality.shadow_px)
        cabin_px = quality.shadow_px if quality.fine else 1
        _attach_shadow_map(self._cabin_buffer, gl.CABIN_SHADOW_UNIT, cabin_px)
        flags = ["FINE"] * quality.fine
        self._program, self._cabin_program, self._glass_program, self._letters_program = (
            gl.program("aircraft.vert", f"{name}.frag", *flags)
            for name in ("aircraft", "cabin", "glass", "letters")
        )
        self._canopy_programs = [
            gl.program("aircraft.vert", "canopy.frag", *flags, *wet) for wet in ([], ["WET"])
        ]
        self._ground_program = gl.program("ground_shadow.vert", "ground_shadow.frag", *flags)
        if quality.fine not in self._fleets:
            self._fleets[quality.fine] = {
                aircraft: Airframe(
                    mesh if mesh.fine == self._fine else build_mesh(aircraft, self._fine)
                )
                for aircraft, mesh in self._meshes.items()
            }

    @property
    def shades_ground(self) -> bool:
        return self._footprint is not None

    def pose(
        self,
        thing: Thing,
        camera_m: Floats,
        daylight: float,
        detail: int,
        shed: Sequence[Shed] = (),
    ) -> None:
        fleet = self._fleets[self._fine]
        if thing.aircraft not in fleet:  # a ghost of another design
            fleet[thing.aircraft] = Airframe(build_mesh(thing.aircraft, self._fine))
        self._airframe = fleet[thing.aircraft]
        self._mesh, self._detail = self._airframe.mesh, detail
        self._furnished = detail >= CLOSE and self._mesh.cockpit is not None
        self._cabin_shadow: dict[str, Any] = {"shadow_map": gl.SHADOW_UNIT}
        self._snapshot = snapshot = thing.snapshot
        self._position_m, self._footprint = vector(snapshot.position_ned_m), None
        self._axes, self._offset_m = columns(snapshot.to_world), self._position_m - vector(camera_m)
        running = snapshot.readings.outcome == FLYING
        fastest_rev_s = max(snapshot.engines_rev_s.tolist(), default=0)
        self._blurred = running and fastest_rev_s > _BLURRED_REV_S
        self._send_rig(self._rig_rows(thing, shed))
        shape = snapshot.readings.gear, snapshot.readings.damage, snapshot.readings.outcome
        # An engine that turns slowly shows its blades, and they and loose parts cast shadows.
        astir = snapshot.time_s if shed or (fastest_rev_s and not self._blurred) else None
        self._subject = thing.name, self._airframe, detail, astir, shape
        self._pose = {
            "to_world": tuple(snapshot.to_world.T.ravel().tolist()),
            "offset_m": tuple(self._offset_m),
            "daylight": daylight,
            "shadow_texel_m": 2 * self._mesh.radius_m / self._shadow_px,
        }

    def _send_rig(self, rows: Floats) -> None:
        if len(rows) > self._rig_room:
            self._rig_room = len(rows)
            gl.new_texture(gl.RIG_UNIT, GL.GL_NEAREST, GL.GL_NEAREST, GL.GL_CLAMP_TO_EDGE)
            layout = GL.GL_RGBA32F, 3, len(rows), 0, GL.GL_RGBA, GL.GL_FLOAT
            GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, *layout, None)
        gl.refill_texture(gl.RIG_UNIT, rows.astype(np.float32).reshape(-1, 3, 4))

    def _rig_rows(self, thing: Thing, shed: Sequence[Shed]) -> Floats:
        """Those of a coarse mesh stand for a moment, since nobody can see its hinges."""
        snapshot, key, rig = (
            thing.snapshot,
            (thing.name, thing.ghost, thing.aircraft),
            self._mesh.rig,
        )
        if key in self._rigged and not shed:
            then, detail, rows = self._rigged[key]
            recent = self._detail == COARSE and abs(snapshot.time_s - then.time_s) < _RIG_STANDS_S
            if (then is snapshot and detail == self._detail) or recent:
                return rows
        turns = [
            min(each, _DISC_REV_S) * snapshot.time_s % 1 for each in snapshot.engines_rev_s.tolist()
        ]
        wheels = snapshot.wheel_rises_m, snapshot.wheel_spins_rad
        rows = rig.pose(snapshot.state, snapshot.panels_rad, turns, *wheels)
        rig.place_payloads(rows, snapshot.state, snapshot.position_ned_m, snapshot.to_world)
        if self._furnished and (self._fine or self._detail == INSIDE):
            rig.move_controls(rows, _inputs(snapshot))
        for part, middle_m, to_world in shed:
            away_m = (middle_m - snapshot.position_ned_m) @ snapshot.to_world
            place_shed(rows, part, snapshot.to_world.T @ to_world, away_m)
        self._rigged[key] = snapshot, self._detail, rows
        return rows

    def draw_shadow_map(self, sun: Vector3) -> Matrix:
        """Returns the matrix from a place, relative to the camera, to the shadow map's cube."""
        (nose, wing, floor), reach_m = self._axes, 1.05 * self._mesh.radius_m
        cabin = self._furnished and self._fine and self._detail == INSIDE
        last, own_sun = self._mapped, Vector3(nose.dot(sun), wing.dot(sun), floor.dot(sun))
        hinges_rad = self._snapshot.panels_rad.tolist() + self._snapshot.wheel_rises_m.tolist()
        time_s, kept = self._snapshot.time_s, last
        if not (
            last
            and last.subject == self._subject
            and abs(time_s - last.time_s) < _MAP_LASTS_S
            and own_sun.distance_to(last.axes[0])
            < (_CABIN_MAP_LASTS_RAD if cabin else _MAP_LASTS_RAD)
            and math.dist(hinges_rad, last.hinges_rad) < _HINGE_RAD
        ):
            # Turning the map with the aircraft keeps shadow edges from crawling over it.
            _, up = orthonormal(own_sun, Vector3((1, 0, 0) if abs(own_sun.x) < 0.9 else (0, 1, 0)))
            axes = own_sun, up.cross(own_sun), up
            last = self._mapped = _Mapped(self._subject, time_s, hinges_rad, axes)
        toward, across, up = (x * nose + y * wing + z * floor for x, y, z in last.axes)
        to_shadow = onto_cube(across / reach_m, up / reach_m, toward / -reach_m, self._offset_m)
        maps = [(self._shadow_buffer, to_shadow)]
        if cabin:
            # The pilot is so near the cabin that it needs a map to itself.
            ahead_m, right_m, down_m = self._mesh.eye_m.tolist()
            eye_m = self._offset_m + ahead_m * nose + right_m * wing + down_m * floor
            to_cabin = onto_cube(across / _CABIN_M, up / _CABIN_M, toward / (-2 * reach_m), eye_m)
            maps.append((self._cabin_buffer, to_cabin))
            self._cabin_shadow = {
                "shadow_map": gl.CABIN_SHADOW_UNIT,
                "to_shadow": to_cabin,
                "shadow_texel_m": 3 * _CABIN_M / self._shadow_px,
            }
        if last is not kept:
            self._draw_maps(maps)
        self._footprint = self._find_footprint(sun, across * reach_m, up * reach_m)
        return to_shadow

    def _draw_maps(self, maps: list[tuple[int, Matrix]]) -> None:
        airframe = self._airframe
        QUICK.glEnable(GL.GL_POLYGON_OFFSET_FILL)
        GL.glPolygonOffset(2.0, 4.0)
        airframe.array.bind()
        for framebuffer, matrix in maps:
            QUICK.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
            QUICK.glViewport(0, 0, self._shadow_px, self._shadow_px)
            QUICK.glClear(GL.GL_DEPTH_BUFFER_BIT)
            self._shadow_program.use(to_shadow=matrix, **self._pose)
            if self._furnished and self._fine:  # the sun comes in at the windows
                airframe.draw(self._first_part, parts.DARK_GLASS, culled=False)
                airframe.draw(
                    parts.CABIN, parts.FURNITURE if self._detail == INSIDE else parts.PILOT
                )
            else:
                airframe.draw(self._first_part, parts.CLEAR_GLASS)
        QUICK.glDisable(GL.GL_POLYGON_OFFSET_FILL)

    def _find_footprint(
        self, sun: Vector3, across_m: Vector3, up_m: Vector3
    ) -> tuple[list[float], float] | None:
        """The shadow map's corners on the ground, and the shadow's darkness."""
        if sun[2] > -0.04:
            return None
        spot_m, along_m = self._position_m, 0.0
        for _ in range(4):
            gap_m, normal = self._clearance(self._environment, (spot_m.x, spot_m.y, spot_m.z))
            slant = max(sun.dot(normal), 0.04)
            spot_m, along_m = spot_m - sun * (gap_m / slant), along_m + gap_m / slant
            if abs(gap_m) < 1e-3:
                break
        # It thins with distance, as the sun's width blurs it away.
        darkness = (1 - along_m / (90 * self._mesh.radius_m)) * self._pose["daylight"]
        if darkness < 0.02 or abs(gap_m) > self._mesh.radius_m + along_m / 20:
            return None
        across_m, up_m = (each - sun * (each.dot(normal) / slant) for each in (across_m, up_m))
        middle_m, rows = spot_m - self._position_m + self._offset_m, list[float]()
        for x, y in _CORNERS:
            rows += *(middle_m + x * across_m + y * up_m), x, y
        return rows, darkness

    def warm_up(self) -> None:
        """A driver may compile a shader only when it first draws, which would be a hitch later."""
        footprint, self._footprint = self._footprint, ([0.0] * 20, 0.0)
        self.draw_ground_shadow()
        self._footprint = footprint
        detail, furnished = self._detail, self._furnished
        for self._detail in (CLOSE, INSIDE):
            self._furnished = self._mesh.cockpit is not None
            self.draw_solid(NEVER_SHADED)
            self.draw_glass()
        self._detail, self._furnished = detail, furnished

    def draw_ground_shadow(self) -> None:
        assert self._footprint
        self._ground_program.use(darkness=self._footprint[1])
        self._ground_array.bind()
        gl.fill_buffer(
            self._ground_buffer, np.array(self._footprint[0], np.float32), every_frame=True
        )
        with gl.blending():
            QUICK.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)

    @property
    def _first_part(self) -> int:
        return parts.SKIN if self._blurred else parts.BLADES

    def draw_solid(self, to_shadow: Matrix) -> None:
        airframe, inside = self._airframe, self._detail == INSIDE
        pose = self._pose | {"to_shadow": to_shadow}
        airframe.array.bind()
        if self._furnished:
            dials = {"dials": gl.DIALS_UNIT, "dials_shown": float(inside)}
            self._cabin_program.use(**dials | pose | self._cabin_shadow)
            if inside:
                # In front of everything, since wings and other bodies may pass through it.
                GL.glDepthRange(0, _CABIN_DEPTH)
                airframe.draw(parts.CABIN, parts.FURNITURE)
                GL.glDepthRange(0, 1)
            else:
                airframe.draw(parts.CABIN if self._fine else parts.FURNITURE, parts.PILOT)
        self._program.use(seam_m=0.0011 * self._mesh.radius_m, **pose)
        last = parts.DARK_GLASS if self._furnished else parts.CLEAR_GLASS
        airframe.draw(self._first_part, last, self._detail == COARSE)
        offset_m, wing = self._offset_m, self._axes[1]
        side_on = self._fine or offset_m.dot(wing) ** 2 > 0.04 * offset_m.dot(offset_m)
        if self._detail == CLOSE and side_on and len(self._mesh.letters):
            self._letters_program.use(alphabet=gl.ALPHABET_UNIT, **pose)
            with gl.blending():
                airframe.draw(parts.LETTERS, parts.LETTERS)

    def draw_ghost(self, opacity: float) -> None:
        QUICK.glEnable(GL.GL_BLEND)
        GL.glBlendColor(0, 0, 0, opacity)
        QUICK.glBlendFuncSeparate(
            GL.GL_CONSTANT_ALPHA, GL.GL_ONE_MINUS_CONSTANT_ALPHA, GL.GL_ONE, GL.GL_ONE
        )
        self.draw_solid(NEVER_SHADED)
        QUICK.glDisable(GL.GL_BLEND)

    def draw_discs(self) -> None:
        inside = self._detail == INSIDE
        if self._blurred and (self._fine or not inside):
            self._disc_program.use(opacity=0.35 if inside else 1.0, **self._pose)
            self._draw_blended(parts.DISCS, culled=False)

    def draw_glass(self, wet: bool = False) -> None:
        """It is never shaded, since the shadow map holds only the last aircraft drawn."""
        if self._furnished and self._detail == CLOSE:
            self._glass_program.use(to_shadow=NEVER_SHADED, **self._pose)
            self._draw_blended(parts.CLEAR_GLASS, culled=not self._fine)
        elif self._furnished and (wet or self._fine):
            blown = min(self._snapshot.readings.airspeed_m_s / _SWEPT_M_S, 1.0)
            # In steps, since the drops' pattern stretches with it and would crawl.
            blown = round(2 * blown) / 2
            self._canopy_programs[wet].use(blown=blown, to_shadow=NEVER_SHADED, **self._pose)
            self._draw_blended(parts.CLEAR_GLASS, culled=False)

    def _draw_blended(self, part: int, culled: bool) -> None:
        self._airframe.array.bind()
        with gl.blending():
            self._airframe.draw(part, part, culled=culled)


def _inputs(snapshot: Snapshot) -> tuple[float, ...]:
    """As game/aircraft/mesh/rig.py lists them. A yaw string shows more slip than there is."""
    controls, readings, time_s = snapshot.controls, snapshot.readings, snapshot.time_s
    breeze = min(readings.airspeed_m_s / 12, 1)
    return (
        min(max(controls.elevator + controls.trim, -1), 1),
        controls.aileron,
        controls.rudder,
        controls.rudder,
        controls.throttle,
        controls.flaps,
        controls.airbrake,
        controls.brake,
        controls.reverse,
        breeze * min(max(2.5 * readings.beta_rad, -1.2), 1.2),
        breeze * (math.sin(43 * time_s) + math.sin(71 * time_s)),
    )


def _attach_shadow_map(framebuffer: int, unit: int, size_px: int) -> None:
    texture = gl.new_texture(unit, GL.GL_LINEAR, GL.GL_LINEAR, GL.GL_CLAMP_TO_EDGE)
    layout = (GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT)
    GL.glTexImage2D(
        GL.GL_TEXTURE_2D, 0, GL.GL_DEPTH_COMPONENT24, size_px, size_px, 0, *layout, None
    )
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_COMPARE_FUNC, GL.GL_LEQUAL)
    QUICK.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
    GL.glFramebufferTexture2D(
        GL.GL_FRAMEBUFFER, GL.GL_DEPTH_ATTACHMENT, GL.GL_TEXTURE_2D, texture, 0
    )
    GL.glDrawBuffer(GL.GL_NONE)
    GL.glReadBuffer(GL.GL_NONE)
