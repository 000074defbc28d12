"""The 3D picture: its passes, in order. Shaders work in world axes, measured from the camera."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.mesh.assembly import Mesh
from game.physics.ground import ground_altitude
from game.physics.kernel import pinned
from game.physics.records import Floats
from game.render import gl
from game.render.air import Air
from game.render.gl import GL, QUICK
from game.render.passes.clouds import Clouds
from game.render.passes.fleet import Fleet
from game.render.passes.grass import Grass
from game.render.passes.lenticulars import Lenticulars
from game.render.passes.lights import RunwayLights, landing_light
from game.render.passes.looks import Outlook
from game.render.passes.mirror import Mirror
from game.render.passes.moving import Moving
from game.render.passes.props import Props
from game.render.passes.rain import Rain
from game.render.passes.runways import Runways
from game.render.passes.shadows import Shadows
from game.render.passes.sky import Sky
from game.render.passes.sprites import Sprites
from game.render.passes.terrain import Terrain
from game.render.passes.vapor import Vapor
from game.render.quality import Quality
from game.render.resources.land_light import LandLight
from game.render.resources.patches import REACH_M
from game.render.resources.targets import Target
from game.render.resources.textures import noise_pixels
from game.sim.frame import Frame, Thing
from game.sim.simulation import Simulation
from game.view.camera import View
from game.world.world import World

_LEAP_H = 0.05  # the land's light can't be left to catch up with a larger change of the hour


class Scene:
    def __init__(self) -> None:
        gl.repeating_texture(gl.NOISE_UNIT, noise_pixels())
        self._block = gl.Block("air.glsl")
        self._fleet, self._sky, self._sprites = Fleet(), Sky(), Sprites()
        self._shadows, self._mirror = Shadows(self._block), Mirror(self._block)
        self._vapor: Vapor | None = None
        self._shown: World | None = None
        self.hour_shift_h = 0.0  # from the flight's own clock, for a photograph
        self.warm_up_steps = 1  # in a frame

    def show(self, sim: Simulation, meshes: Mapping[Aircraft, Mesh], quality: Quality) -> None:
        """The land takes longest, and is kept while it is the same, as is its light."""
        world, environment = sim.world, sim.environment
        self._ground_m = partial(pinned(ground_altitude, environment, 0.0, 0.0), environment)
        self._air = Air(sim.scenario.file.weather, environment, self._block)
        if world is not self._shown:
            self._shown = self._world = world
            self._land_light = LandLight(world)
            self._terrain, self._props = Terrain(world), Props(world, environment)
        self._land_light.follow(self._air.day.key, at_once=True)
        self._fleet.show(meshes, environment, self._land_light.at)
        self._moving, self._clouds = Moving(world, environment), Clouds(self._air.clouds)
        self._lights, self._runways = RunwayLights(world, environment), Runways(world, environment)
        self._lenticulars = (
            Lenticulars(environment) if sim.scenario.file.weather.cloud_cover != 0 else None
        )
        self._grass = Grass(world, environment)
        self._rain = Rain(environment.site[0]["wind_ned_m_s"])
        self.set_quality(quality)

    def set_quality(self, quality: Quality) -> None:
        self._quality, self.warming_up = quality, True
        self._warming: Iterator[bool] | None = None
        for part in (self._terrain, self._props, self._fleet, self._grass):
            part.set_quality(quality)
        self._block.set(self._terrain.settings())
        self._shadows.set_size(quality.cascade_px)
        vapor = (self._vapor or Vapor()) if quality.vapor else None
        self._vapor = vapor if vapor and vapor.layer.usable else None
        gl.blend_mipmaps((gl.NOISE_UNIT, gl.LAND_UNIT, gl.COVER_UNIT, gl.PUFF_UNIT), quality.fine)

    @property
    def brightness(self) -> float:
        """Of a white thing in the open, on the screen."""
        return self._air.brightness

    def draw(
        self,
        target: Target,
        frame: Frame,
        followed: int,
        view: View,
        sprites: Floats,
    ) -> None:
        camera_m, own = view.position_m, frame.things[followed]
        gl.sweep()
        QUICK.glEnable(GL.GL_DEPTH_TEST)
        QUICK.glDepthFunc(GL.GL_LESS)
        shared = self._set_stage(own, view, target)
        flags = ["FINE"] * self._quality.fine + ["LAMP"] * self._air.dark
        ground_m = self._ground_m(*camera_m.tolist()[:2])
        height_m = max(-float(camera_m[2]) - ground_m, 0.0)
        outlook = Outlook(camera_m, shared["view_projection"])
        self._block.set(self._terrain.follow(outlook, height_m))
        self._fleet.prepare(frame, followed, view, target.size, shared)
        if self.warming_up:
            target.begin_scene()
            self._block.send(shared["view_projection"])
            self._warming = self._warming or self._warm_up(outlook, view, flags, shared["rain"] > 0)
            self.warming_up = sum(islice(self._warming, self.warm_up_steps)) > 0
        self._draw_layers(target, view, shared)

        # Solid things go from near to far, so that hidden pixels are never shaded.
        target.begin_scene()
        self._fleet.draw_before_ground()
        self._props.draw_plants(outlook, wait_for_tiles=False)
        self._runways.draw(outlook, flags, shared["rain"] > 0, self._land_light.at)
        self._terrain.draw(self._air.dark)
        # These hide little, and Mesa's other threads shade the ground while this one places them.
        self._props.draw_buildings(outlook)
        self._moving.draw(self._props.sight, outlook, frame, view)
        if not self._world.paved:
            self._grass.draw(view, height_m)
        gl.flush()
        self._fleet.draw_after_ground(target)
        up_m = max(height_m, -float(camera_m[2]) - min(self._world.sea_m, ground_m))
        dip = 0.06 + 2 * (up_m / REACH_M + math.hypot(*self._world.rise)) + (height_m == 0)
        self._sky.draw(view, self._air, dip, self._quality.fine)
        self._draw_see_through(own, view, sprites, shared)
        gl.flush()

    def _warm_up(self, outlook: Outlook, view: View, flags: list[str], wet: bool) -> Iterator[bool]:
        """A step for each of the first frames, which then draw over it.

        A driver may compile a program only when it first draws with it, which is a hitch. So those
        that the first frame does without are tried straight after it.
        """
        self._props.draw_plants(outlook, wait_for_tiles=True)
        self._props.draw_buildings(outlook)
        yield True
        self._fleet.warm_up()
        self._sprites.draw(np.zeros((1, 10)), view)
        yield True
        dark, night = self._air.dark, self._air.day.night
        runways = self._runways.warm_up(flags, wet)
        for _ in chain(self._terrain.warm_up(dark), runways, self._props.warm_up(night)):
            yield True

    def _set_stage(self, own: Thing, view: View, target: Target) -> dict[str, Any]:
        """It brings the light up to date, and returns what every pass may need to know."""
        air, time_s, last_hour = self._air, own.snapshot.time_s, self._air.hour
        air.follow(view.position_m, time_s, self.hour_shift_h, misty=not self._vapor)
        self._land_light.follow(air.day.key, _LEAP_H < abs(air.hour - last_hour) < 24 - _LEAP_H)
        self._block.set(landing_light(own, view.position_m, air.dark))
        width_px, height_px = target.scene_size
        self._block.set(
            {
                "camera_right": tuple(view.axes.right),
                "camera_up": tuple(view.axes.up),
                "time_s": math.fmod(time_s, 1000.0),
                "near_m": view.near_m,
                "pixel_rad": math.radians(view.fov_deg) / height_px,
                "per_pixel": (1 / width_px, 1 / height_px),
                "mirrored": self._mirror.layer.usable,
            }
        )
        view_projection = view.matrix(target.size[0] / target.size[1], 4 * REACH_M)
        return {"view_projection": view_projection, "clearness": air.clearness, **air.light}

    def _draw_layers(self, target: Target, view: View, shared: dict[str, Any]) -> None:
        """The pictures that the scene reads: shadows, reflections and clouds."""
        self._shadows.draw(view, shared["sun"], self._props.draw_shadows)
        if self._quality.fine and self._terrain.shows_water and self._mirror.layer.usable:
            over_water_m = -float(view.position_m[2]) - self._world.water_level_m(view.position_m)
            flipped = self._mirror.begin(target.scene_size, over_water_m, shared["view_projection"])
            self._terrain.draw_mirrored(outlook := Outlook(view.position_m, flipped))
            self._props.draw_mirrored(outlook, shared["night"])
            self._mirror.end()
        self._block.send(shared["view_projection"])
        if self._vapor and self._air.clouds.cover:
            self._vapor.march(target, view)

    def _draw_see_through(
        self, own: Thing, view: View, sprites: Floats, shared: dict[str, Any]
    ) -> None:
        air, snapshot = self._air, own.snapshot
        self._props.draw_see_through(snapshot.time_s, shared["night"])
        self._lights.draw(view.position_m.tolist(), air.gloom, shared["rain"] > 0)
        papis = self._lights.papi_sprites(snapshot.position_ned_m.tolist(), air.lamps_seen_m)
        if spots := papis + self._fleet.specks:
            self._sprites.draw(np.array(spots), view)
        below = -float(view.position_m[2]) < air.clouds.base_m + 600
        if self._lenticulars and below:
            self._lenticulars.draw(view)
        if air.clouds.cover and self._vapor:
            radius_m = own.aircraft.shape.radius_m
            gap_m = math.dist(snapshot.position_ned_m.tolist(), view.position_m.tolist())
            self._vapor.draw(min(gap_m, 8 * radius_m) + 1.5 * radius_m)
        elif air.clouds.cover:
            self._clouds.draw(view, snapshot.time_s, self._quality, shared["sun"])
        if self._lenticulars and not below:
            self._lenticulars.draw(view)
        self._sprites.draw(sprites, view)
        if share := shared["rain"] * (1.0 if self._quality.fine else 0.4):
            camera_m_s = snapshot.velocity_ned_m_s * (not view.standing)
            self._rain.draw(view, camera_m_s, snapshot.time_s, share)
        self._fleet.draw_see_through()
