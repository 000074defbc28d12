import numpy as np
import pytest

from game.physics.ground import ground_altitude
from game.render import scattering
from game.render.daylight import LUMINANCE, daylight
from game.render.gl import GL
from game.render.resources import survey, targets
from game.render.resources.cloudscape import MAP_PX, PERIOD_M, Cloudscape
from game.world.heavens import USUAL_LATITUDE_RAD, sun_ned
from game.world.weather import thermals_near
from tests.support.flying import simulation_of
from tests.support.screen import scene_from

SIZE = (160, 100)
DOWN = (0.001, 0, 1)


def over_ground(running, north_m, east_m, height_m):
    return north_m, east_m, -ground_altitude(running.sim.environment, north_m, east_m) - height_m


def on_final(running, out_m, height_m):
    runway = running.sim.world.runway("")
    return over_ground(running, *runway.place_m(-out_m), height_m), (*runway.along, 0.05)


def test_the_sky_is_blue_overhead_and_the_low_sun_is_red():
    red, green, blue = scattering.sky_radiance(0.5)[-1, -1]
    assert blue > 2 * red and blue > green > red
    # Rayleigh's optical depth at 550 nm is 0.097, and ozone and dust add a little.
    assert 0.8 < scattering.sunlight(400, 1.0)[1] < np.exp(-0.097)
    red, green, blue = scattering.sunlight(400, 0.03)
    assert red > 2 * green > 4 * blue


def test_the_light_changes_smoothly_round_the_clock():
    days = [daylight(hour, USUAL_LATITUDE_RAD) for hour in np.arange(0, 24, 1 / 30).tolist()]
    lights = np.array([[day.key_color @ LUMINANCE, day.ambient_color @ LUMINANCE] for day in days])
    assert np.abs(np.diff(lights, axis=0)).max() < 0.1
    assert min(day.key[2] * day.key_color.max() for day in days) < -1
    assert max(day.key[2] * day.key_color.max() for day in days) < 0.01  # none from underground


@pytest.mark.parametrize("quality", ["low", "high"])
def test_night_is_dark_and_shows_the_runway_lights(game, quality):
    running = game(SIZE, quality, world="hills", weather={"time_of_day_h": 12})
    noon = scene_from(running, *on_final(running, 500, 40), size=SIZE)
    running.screen.picture.scene.hour_shift_h = 12
    night = scene_from(running, *on_final(running, 500, 40), size=SIZE)
    assert 0.03 < night.mean() / noon.mean() < 0.2
    assert (night[48:75, 65:95].max(axis=2) > 150).sum() > 20
    assert night[:30].max() > 4 * np.median(night[:30])  # stars


def test_the_stars_follow_the_cloud_overhead_within_one_step_of_the_sun(game):
    def sky(altitude_m):
        return scene_from(running, (0, 0, -altitude_m), (1, 0, -1), size=SIZE)

    def shows_stars(pixels):
        return pixels.max() > 2 * np.median(pixels) + 30

    night = {"time_of_day_h": 0, "cloud_base_m": 600}
    running = game((64, 40), world={}, weather=night | {"cloud_cover": 1})
    assert [shows_stars(sky(altitude_m)) for altitude_m in (100, 3000, 100)] == [False, True, False]
    running.fly(simulation_of(world={}, weather=night | {"cloud_cover": 0}))
    assert shows_stars(sky(100))


def test_the_landing_light_falls_ahead_of_the_aircraft(game):
    running = game(SIZE, world={}, start={"altitude_m": 6}, weather={"time_of_day_h": 0})
    ahead, behind = (
        scene_from(running, (north_m, 0, -20), DOWN, size=SIZE).mean() for north_m in (40, -40)
    )
    assert ahead > 3 * behind


def test_the_lands_light_follows_the_clock_without_a_leap(game):
    running = game(SIZE, world="hills", weather={"time_of_day_h": 17.8})
    scene, view = running.screen.picture.scene, ((9000, 4500, -4000), DOWN)
    before = scene_from(running, *view, size=SIZE)
    for _ in range(420):
        scene.hour_shift_h = min(scene.hour_shift_h + 0.04, 0.5)
        crept = scene_from(running, *view, size=SIZE)
    for scene.hour_shift_h in (3, 0.5):
        leapt = scene_from(running, *view, size=SIZE)
    assert np.abs(crept - before).mean() > 8
    assert np.abs(crept - leapt).mean() < 0.7


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_twentieth_of_the_contrast_is_left_at_the_visibility(game, quality):
    def seen(visibility_m):
        weather = {"visibility_m": visibility_m, "time_of_day_h": 12, "cloud_base_m": 3000}
        running = game(SIZE, quality, world={}, weather=weather)
        ground, fog = (
            scene_from(running, (80, 80, -400), way, 2.0, size=SIZE)[..., 1].mean() / 255
            for way in (DOWN, (1, 0, 0))
        )
        running.close()
        pressed = np.array([ground, fog]) ** 2 / 1.12
        return pressed / np.sqrt(1 - 0.75 * pressed**2)

    # The paving sends back about a quarter of the fog's light.
    ground, fog = seen(400)
    assert 1 - ground / fog == pytest.approx(0.75 * 0.05, abs=0.015)
    ground, fog = seen(1200)
    assert 1 - ground / fog == pytest.approx(0.75 * 0.05 ** (1 / 3), abs=0.05)


def test_runway_lights_show_through_fog_that_hides_the_ground(game):
    running = game(world="hills", weather={"visibility_m": 300, "time_of_day_h": 7})
    pixels = scene_from(running, *on_final(running, 700, 12)).sum(axis=2)[:102]
    fog = np.median(pixels)
    assert np.abs(pixels[:, :120] - fog).max() < 12
    assert pixels[:, 140:180].max() > fog + 60


@pytest.mark.parametrize("cover", [0.0, 0.3, 0.6, 1.0])
def test_clouds_cover_the_share_of_the_sky_that_is_asked(cover):
    sim = simulation_of(weather={"cloud_cover": cover})
    clouds = Cloudscape(sim.scenario.file.weather, sim.environment)
    clouds.map = clouds.drawn(0.0, np.zeros(3))
    places_m = np.random.default_rng(0).uniform(0, PERIOD_M, (3000, 2))
    assert np.mean([clouds.top_m(at) > 0 for at in places_m]) == pytest.approx(cover, abs=0.05)


def test_a_cloud_stands_over_each_strong_thermal_as_it_drifts():
    sim = simulation_of(weather={"thermals_m_s": 3, "wind_m_s": 8, "wind_from_deg": 60})
    clouds = Cloudscape(sim.scenario.file.weather, sim.environment)
    clouds.map = clouds.drawn(700.0, np.zeros(3))
    assert clouds.map.shape == (MAP_PX, MAP_PX, 1)
    thermals = thermals_near(sim.environment, np.zeros(3), 700.0, 4)
    tops_m = [clouds.top_m(clouds.in_air_m(row, 700.0)) for row in thermals if row[3] > 0.9]
    assert len(tops_m) > 10
    assert min(tops_m) > 150


@pytest.mark.parametrize("quality", ["low", "high"])
def test_an_overcast_is_gray_beneath_blind_within_and_sunny_above(game, quality):
    weather = {"cloud_cover": 1, "cloud_base_m": 600, "time_of_day_h": 12}
    running = game(SIZE, quality, world={}, weather=weather)
    beneath, within, above = (
        scene_from(running, (0, 3000, -altitude_m), (1, 0, 0), size=SIZE)
        for altitude_m in (100, 700, 2200)
    )
    assert np.ptp(beneath[:30].mean(axis=(0, 1))) < 30
    assert within.std(axis=(0, 1)).max() < 10
    red, _, blue = above[:20].mean(axis=(0, 1))
    assert blue > red + 60
    assert above[75:].mean() > 180 > beneath[:30].mean()


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_cloud_shades_the_ground_away_from_the_sun(game, quality):
    running = game(SIZE, quality, world={}, weather={"thermals_m_s": 3, "time_of_day_h": 15})
    thermals = thermals_near(running.sim.environment, np.zeros(3), 0.0, 0)
    sun, base_m = sun_ned(15), running.sim.environment.site[0]["cloud_base_m"]
    shadow_m = thermals[0, :2] + sun[:2] / sun[2] * base_m
    shaded, sunny = (
        scene_from(running, (*(shadow_m + aside_m), -100), DOWN, size=SIZE).mean()
        for aside_m in (0, 1150)
    )
    assert shaded < 0.82 * sunny


def test_rain_streaks_the_air_and_darkens_the_day(game):
    def sky(rain):
        running = game(world={}, weather={"rain": rain, "cloud_cover": 1})
        pixels = scene_from(running, (0, 0, -50), (1, 0, 0))[:90, :, 1]
        running.close()
        return pixels.mean(), (np.abs(np.diff(pixels, axis=1)) > 5).sum()

    (dry, smooth), (wet, streaks) = sky(0), sky(1)
    assert wet < 0.9 * dry
    assert streaks > smooth + 100


def tower_from_above(running, aside_m=0.0):
    north_m, east_m = running.sim.world.runway("").tower_m
    return scene_from(running, over_ground(running, north_m + aside_m, east_m, 90), DOWN)


def test_buildings_cast_shadows_that_stand_still_as_the_camera_moves(game, monkeypatch):
    running = game(world="hills", quality="medium", weather={"time_of_day_h": 16})
    for _ in range(12):  # until its trees have been made
        first = tower_from_above(running)
    for aside_m in (0.3, 7.7, 31.0, 0.0, 0.0):
        tower_from_above(running, aside_m)
    assert np.abs(tower_from_above(running) - first).max() <= 6
    running.close()

    # A driver that can't draw into textures gives the same scene with no shadows.
    resize = targets.Layer.resize
    monkeypatch.setattr(
        targets.Layer,
        "resize",
        lambda self, size: (resize(self, size), vars(self).update(usable=0)),
    )
    plain = tower_from_above(game(world="hills", quality="high", weather={"time_of_day_h": 16}))
    assert 0.02 < np.mean(first.sum(axis=2) < 0.8 * plain.sum(axis=2)) < 0.4
    assert GL.glGetError() == GL.GL_NO_ERROR


def test_the_lake_mirrors_the_red_bridge(game):
    running = game(world="hills", quality="medium", weather={"time_of_day_h": 12})
    red, green, _ = scene_from(running, (3100, -2250, -4), (1, 0, 0)).transpose(2, 0, 1)
    above, below = ((red > green + 15)[rows].sum() for rows in (slice(98), slice(104, None)))
    assert below > 0.2 * above > 20


def test_the_far_sea_keeps_its_color_where_a_cheaper_shader_takes_over(game, monkeypatch):
    def sea(distant_m):
        monkeypatch.setattr(survey, "_DISTANT_M", distant_m)
        running.screen.picture.scene.set_quality(running.display.quality)
        pixels = scene_from(running, (-5300, -2600, -150), (-0.2, -1, 0.04), 3.0, size=SIZE)
        return pixels[30:].mean(axis=(0, 1))

    running = game(SIZE, world="hills", weather={"time_of_day_h": 17})
    assert sea(0.0) == pytest.approx(sea(1e6), abs=6)
