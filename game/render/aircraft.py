"""Drawing the aircraft, and its shadow map."""

from typing import Any

import numpy as np
from pyrr import matrix44

from game.aircraft.mesh.assembly import Mesh
from game.aircraft.mesh.builder import VERTEX
from game.flight.snapshot import Snapshot
from game.physics.records import FLYING, Floats
from game.render import gl
from game.render.gl import GL

_BLURRED_REV_S = 4.0
# A blurred disc turns at this rate, whatever the engine does, as it seems to on film.
_DISC_REV_S = 1.7


class AircraftModel:
    def __init__(self, mesh: Mesh, shadow_px: int) -> None:
        self._mesh = mesh
        self._shadow_px = shadow_px
        self._program = gl.Program("aircraft.vert", "aircraft.frag")
        self._shadow_program = gl.Program("aircraft.vert", "shadow.frag")
        self._array = gl.VertexArray()
        buffer = self._array.add_buffer([VERTEX[name].shape[0] for name in VERTEX.names or ()])
        gl.fill_buffer(buffer, np.concatenate([mesh.solid, mesh.translucent]).view(np.float32))
        self._shadow_buffer = _shadow_framebuffer(shadow_px)
        gl.new_texture(gl.RIG_UNIT, GL.GL_NEAREST, GL.GL_NEAREST, GL.GL_CLAMP_TO_EDGE)
        self._pose: dict[str, Any] = {}

    def pose(self, snapshot: Snapshot, camera_m: Floats) -> None:
        running = snapshot.readings["outcome"] == FLYING
        blurred = bool(running and snapshot.engines_rev_s.max(initial=0) > _BLURRED_REV_S)
        turns = np.minimum(snapshot.engines_rev_s, _DISC_REV_S) * snapshot.time_s % 1
        wheels = snapshot.wheel_rises_m, snapshot.wheel_spins_rad
        rows = self._mesh.rig.pose(snapshot.state, snapshot.panels_rad, turns, *wheels)
        self._mesh.rig.place_payloads(
            rows, snapshot.state, snapshot.position_ned_m, snapshot.to_world
        )
        GL.glActiveTexture(GL.GL_TEXTURE0 + gl.RIG_UNIT)
        layout = GL.GL_RGBA, GL.GL_FLOAT, rows.astype(np.float32)
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA32F, 3, len(rows), 0, *layout)
        self._pose = {
            "to_world": snapshot.to_world.T,
            "offset_m": snapshot.position_ned_m - camera_m,
            "rig": gl.RIG_UNIT,
            "blurred": int(blurred),
        }

    def draw_shadow_map(self, sun: Floats) -> Floats:
        """Returns the matrix from a place, relative to the camera, to the shadow map's cube."""
        reach_m, center_m = 1.05 * self._mesh.radius_m, self._pose["offset_m"]
        # Turning the map with the aircraft keeps shadow edges from crawling over it.
        nose, wing, _ = self._pose["to_world"]
        up = nose if abs(nose @ sun) < 0.9 else wing
        to_shadow: Floats = matrix44.create_look_at(center_m + sun, center_m, up) @ (
            matrix44.create_orthogonal_projection(
                -reach_m, reach_m, -reach_m, reach_m, 1 - reach_m, 1 + reach_m
            )
        )
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._shadow_buffer)
        GL.glViewport(0, 0, self._shadow_px, self._shadow_px)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
        GL.glEnable(GL.GL_POLYGON_OFFSET_FILL)
        GL.glPolygonOffset(2.0, 4.0)
        self._shadow_program.use(view_projection=to_shadow, **self._pose)
        self._array.bind()
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, len(self._mesh.solid))
        GL.glDisable(GL.GL_POLYGON_OFFSET_FILL)
        return to_shadow

    def draw_solid(self, inside: bool, shared: dict[str, Any]) -> None:
        texel_m = 2 * self._mesh.radius_m / self._shadow_px
        self._program.use(inside=int(inside), shadow_texel_m=texel_m, **self._pose, **shared)
        self._array.bind()
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, len(self._mesh.solid))

    def draw_translucent(self) -> None:
        """After everything else, with the uniforms of `draw_solid`."""
        if not self._pose["blurred"]:
            return
        self._program.use()
        self._array.bind()
        with gl.blending():
            GL.glDrawArrays(GL.GL_TRIANGLES, len(self._mesh.solid), len(self._mesh.translucent))


def _shadow_framebuffer(size_px: int) -> int:
    texture = gl.new_texture(gl.SHADOW_UNIT, GL.GL_LINEAR, GL.GL_LINEAR, GL.GL_CLAMP_TO_EDGE)
    layout = (GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT)
    GL.glTexImage2D(
        GL.GL_TEXTURE_2D, 0, GL.GL_DEPTH_COMPONENT24, size_px, size_px, 0, *layout, None
    )
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_COMPARE_FUNC, GL.GL_LEQUAL)
    framebuffer = int(GL.glGenFramebuffers(1))
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
    GL.glFramebufferTexture2D(
        GL.GL_FRAMEBUFFER, GL.GL_DEPTH_ATTACHMENT, GL.GL_TEXTURE_2D, texture, 0
    )
    GL.glDrawBuffer(GL.GL_NONE)
    GL.glReadBuffer(GL.GL_NONE)
    return framebuffer
