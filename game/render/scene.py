"""The 3D picture. Shaders work in world axes, measured from the camera."""

import math

import numpy as np
from pyrr import matrix44

from game.aircraft.mesh.assembly import Mesh
from game.flight.flight import Flight
from game.flight.snapshot import Snapshot
from game.physics.ground import ground_altitude
from game.render import gl
from game.render.aircraft import AircraftModel
from game.render.airfield import RunwayLights
from game.render.daylight import daylight
from game.render.gl import GL
from game.render.patches import REACH_M
from game.render.quality import Quality
from game.render.sprites import Sprites
from game.render.targets import Target
from game.render.terrain import Terrain
from game.render.textures import noise_pixels
from game.ui.camera import View
from game.world.weather import sun_ned

_CLOUD_PERIOD_M = 48_000.0  # as in sky.frag


class Scene:
    def __init__(self, flight: Flight, mesh: Mesh, quality: Quality) -> None:
        self._environment = flight.environment
        self._light = daylight(sun_ned(flight.scenario.file.weather))
        gl.repeating_texture(gl.NOISE_UNIT, noise_pixels(), quality.fine_textures)
        self._terrain = Terrain(flight.world, quality)
        self._aircraft = AircraftModel(mesh, quality.shadow_px)
        self._lights, self._sprites = RunwayLights(flight.world, flight.environment), Sprites()
        self._sky = gl.Program("sky.vert", "sky.frag")
        self._sky_array = gl.VertexArray()
        corners = np.array([-1, -1, 3, -1, -1, 3], np.float32)
        gl.fill_buffer(self._sky_array.add_buffer([2]), corners)

    def draw(self, target: Target, snapshot: Snapshot, view: View) -> None:
        camera_m = view.position_m
        aspect = target.size[0] / target.size[1]
        projection = matrix44.create_perspective_projection(
            view.fov_deg, aspect, view.near_m, 4 * REACH_M
        )
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LESS)
        self._aircraft.pose(snapshot, camera_m)
        shared = {
            "view_projection": matrix44.create_look_at(np.zeros(3), view.forward, view.up)
            @ projection,
            "to_shadow": self._aircraft.draw_shadow_map(self._light["sun"]),
            "camera_altitude_m": -float(camera_m[2]),
            "shadow_map": gl.SHADOW_UNIT,
            "noise": gl.NOISE_UNIT,
            **self._light,
        }
        ground_m = ground_altitude(self._environment, float(camera_m[0]), float(camera_m[1]))

        # Near things first, so that hidden pixels are never shaded.
        target.begin_scene()
        self._aircraft.draw_solid(view.inside, shared)
        self._terrain.draw(camera_m, max(-float(camera_m[2]) - ground_m, 0.0), shared)
        rise = math.tan(math.radians(view.fov_deg) / 2)
        self._sky.use(
            to_ray=np.array([view.right * rise * aspect, view.up * rise, view.forward]),
            cloud_origin_m=camera_m[:2] % _CLOUD_PERIOD_M,
            **shared,
        )
        self._sky_array.bind()
        GL.glDepthFunc(GL.GL_LEQUAL)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
        lights = self._lights.sprites(snapshot.position_ned_m)
        self._sprites.draw(lights, view, shared["view_projection"])
        self._aircraft.draw_translucent()
        target.end_scene()
