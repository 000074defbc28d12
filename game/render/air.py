"""The light and the weather round the camera, as uniforms of air.glsl."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.environment import Environment
from game.physics.records import Floats
from game.render import gl, scattering
from game.render.daylight import LUMINANCE, Daylight, daylight, grayed
from game.render.gl import GL
from game.render.resources.cloudscape import MAP_PX, PERIOD_M
from game.render.resources.cumulus import cloudscape_of
from game.world.description import Weather
from game.world.weather import hour_at, visibility_m

_SUN_STEPS_H = 240  # each is 0.06 degrees
_MAP_LASTS_S, _MAP_LASTS_M = 2.0, 1500.0
_VISIBLE_DEPTH = 3.0  # the optical depth at which a twentieth of a contrast is left (WMO's range)
_CLEAR_PER_M = 1 / 19_000
_IN_CLOUD_PER_M = 1 / 45
_GRAY = np.array([0.92, 1.0, 1.12])
_PAINTER = ThreadPoolExecutor(1)


class _Map(NamedTuple):
    time_s: float
    middle_m: list[float]
    wide: bool
    pixels: Future[NDArray[np.uint8]]


class Air:
    def __init__(self, weather: Weather, environment: Environment, block: gl.Block) -> None:
        self._weather, self._block = weather, block
        self.latitude_rad = float(environment.site[0]["latitude_rad"])
        self.clouds = cloudscape_of(weather, environment)
        self._extinction_per_m = _VISIBLE_DEPTH / visibility_m(weather)
        self._murk_per_m = max(self._extinction_per_m - _CLEAR_PER_M, 0.0)
        self.lamps_seen_m = 2 * visibility_m(weather)
        self._map: _Map | None = None
        self._next_map: _Map | None = None
        self._lit_for: tuple[float, float] | None = None
        gl.new_texture(gl.SKY_UNIT, GL.GL_LINEAR, GL.GL_LINEAR, GL.GL_CLAMP_TO_EDGE)
        gl.new_texture(gl.CLOUD_MAP_UNIT, GL.GL_LINEAR, GL.GL_LINEAR, GL.GL_REPEAT)
        self.follow(np.zeros(3), 0.0, 0.0, misty=False)

    def follow(self, camera_m: Floats, time_s: float, shift_h: float, misty: bool) -> None:
        """Where it is `misty`, the inside of a cloud is drawn as fog."""
        clouds, (north_m, east_m, down_m) = self.clouds, camera_m.tolist()
        self.hour = round((hour_at(self._weather, time_s) + shift_h) * _SUN_STEPS_H) / _SUN_STEPS_H
        self._map_clouds(camera_m, time_s, wide=not misty)
        over_base_m, drift_m_s = -down_m - clouds.base_m, clouds.drift_m_s.tolist()
        # How much of the weather is overhead.
        self.under = round(min(max(1 - over_base_m / (clouds.sheet_m + 60), 0), 1), 2)
        if (self.hour, self.under) != self._lit_for:
            self._lit_for = self.hour, self.under
            self._light(daylight(self.hour, self.latitude_rad))
        self.mist = 0.0
        if misty and over_base_m > -15:
            top_m = clouds.top_m(clouds.in_air_m(camera_m, time_s))
            inside_m = min(over_base_m + 15, top_m - over_base_m)
            self.mist = min(max(inside_m / 70, 0), 1) ** 2
        self._block.set(
            {
                "camera_altitude_m": -down_m,
                "over_cloud_base_m": over_base_m,
                "cloud_place": (
                    (east_m - drift_m_s[1] * time_s) / PERIOD_M % 2,
                    (north_m - drift_m_s[0] * time_s) / PERIOD_M % 2,
                ),
                "mist_per_m": self.mist * _IN_CLOUD_PER_M,
            }
        )

    def _map_clouds(self, camera_m: Floats, time_s: float, wide: bool) -> None:
        clouds, at_m = self.clouds, camera_m.tolist()[:2]
        mapped_s = time_s // _MAP_LASTS_S * _MAP_LASTS_S if clouds.cover else 0.0

        def serves(plan: _Map | None) -> bool:
            if plan is None or (plan.time_s, plan.wide) != (mapped_s, wide):
                return False
            return clouds.repeats or math.dist(plan.middle_m, at_m) < _MAP_LASTS_M

        def begun(at_s: float) -> _Map:
            return _Map(at_s, at_m, wide, _PAINTER.submit(clouds.drawn, at_s, np.array(at_m), wide))

        if serves(self._map):
            return
        # A wide map takes as long as a frame, so the next one is drawn meanwhile.
        self._map = self._next_map if self._next_map and serves(self._next_map) else begun(mapped_s)
        clouds.map = pixels = self._map.pixels.result()
        self._next_map = begun(mapped_s + _MAP_LASTS_S) if clouds.cover else None
        kept, given = ((GL.GL_R8, GL.GL_RED), (GL.GL_RG8, GL.GL_RG))[pixels.shape[2] - 1]
        GL.glActiveTexture(GL.GL_TEXTURE0 + gl.CLOUD_MAP_UNIT)
        layout = *pixels.shape[:2], 0, given, GL.GL_UNSIGNED_BYTE, pixels
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, kept, *layout)
        self._block.set({"cloud_map_scale": MAP_PX / len(pixels), "cloud_ages": not clouds.repeats})

    def _light(self, day: Daylight) -> None:
        """Cloud and fog overhead turn the sun's light into an even gray."""
        rain, murk_depth = self._weather.rain, self._murk_per_m * 400
        closed = float(np.interp(self.clouds.cover, (0.55, 0.98), (0, 1)))
        dull = self.under * (1 - (1 - closed) * math.exp(-murk_depth))
        falling = day.ambient_color + 0.3 * day.cloud_color * (0.2 - day.key[2])
        diffuse = grayed(falling, 0.8) * _GRAY * (1 - 0.38 * rain * self.under) * (1 - 0.26 * dull)
        sky = day.sky + dull * (diffuse * 0.8 - day.sky)
        away, toward = sky[1, scattering.COLUMNS // 2 :].mean(axis=0), sky[1, :4].mean(axis=0)
        fog = diffuse * 0.8 + (1 - dull) * (0.75 * away + 0.1 * day.key_color - diffuse * 0.7)
        if self.under and self._murk_per_m:
            hidden = self.under * (1 - math.exp(-self._murk_per_m * 20_000))
            away, toward = (each + hidden * (fog - each) for each in (away, toward))
        level = np.array([day.sun[0], day.sun[1]]) / max(math.hypot(*day.sun[:2]), 1e-6)
        self.day = day
        self.light: dict[str, Any] = {
            "sun": day.key,
            "sun_color": day.key_color * (1 - dull) ** 2,
            "ambient_color": day.ambient_color + dull * (1.1 * diffuse - day.ambient_color),
            "night": day.night,
            "rain": rain * self.under,
        }
        self.gloom = max(day.night, 0.7 * dull, min(murk_depth, 1.0))  # lamps show by it
        lighting = 0.6 * self.light["sun_color"] + self.light["ambient_color"]
        self.brightness = math.sqrt(min(float(lighting @ LUMINANCE), 1))  # of a white thing
        self.dark = day.night > 0
        self.clearness = (1 - dull) ** 2
        self._block.set(
            {
                **self.light,
                "zenith_color": sky[-9].mean(axis=0),
                "horizon_color": away,
                "sunward_color": toward,
                "sunward": level,
                "fog_color": fog,
                "haze_per_m": min(self._extinction_per_m, _CLEAR_PER_M),
                "murk_per_m": self._murk_per_m,
                "cloud_sun_color": day.cloud_color,
                "cloud_sky_color": day.ambient_color,
                "cloud_slant": day.key[1::-1] / (max(-day.key[2], 0.12) * PERIOD_M),
                "dullness": dull,
            }
        )
        GL.glActiveTexture(GL.GL_TEXTURE0 + gl.SKY_UNIT)
        layout = *sky.shape[1::-1], 0, GL.GL_RGB, GL.GL_FLOAT, sky.astype(np.float32)
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGB16F, *layout)
