import numpy as np
import pytest

from game.choices import CAMERAS, QUALITIES
from game.physics.ground import ground_altitude
from game.render.gl import GL
from game.render.passes import clouds
from game.render.quality import PRESETS, Governor
from game.render.resources import patches, survey
from game.render.resources.cloudscape import Cloudscape
from game.render.resources.horizon import behind_hills
from game.render.resources.land_light import sweep_shadows
from game.render.resources.targets import Target
from game.ui.canvas import DIM, PANEL, WHITE
from game.view.camera import View
from tests.support.screen import scene_from

BARE = {"terrain": {"kind": "generated", "tree_line_m": -400, "villages": 0}}


@pytest.mark.parametrize("quality", ["low"])
def test_every_camera_shows_sky_over_land(game, quality):
    running = game(world="hills", quality=quality)
    frames = []
    for _ in CAMERAS:
        frames.append(running.pixels())
        running.tap("C")
    red, green, blue = frames[0][30:45, 100:220].mean(axis=(0, 1))
    assert blue > green > red
    assert frames[0][150:165, 100:220, 2].mean() < 0.75 * blue
    for index, frame in enumerate(frames):
        assert frame.std() > 15
        assert np.abs(frame - frames[index - 1]).mean() > 2


def test_a_driver_with_no_antialiasing_still_draws(game, monkeypatch):
    ask = GL.glGetIntegerv
    monkeypatch.setattr(GL, "glGetIntegerv", lambda of: 0 if of == GL.GL_MAX_SAMPLES else ask(of))
    assert game(world="hills", quality="high").pixels().std() > 25


def test_the_aircraft_casts_a_shadow_on_the_ground(game):
    def ground_under(altitude_m):
        running = game(start={"altitude_m": altitude_m}, weather={"time_of_day_h": 12})
        running.tap("C", "C")
        running.screen.picture.camera.drag(0, 0.25)
        running.run(0)
        pixels = running.pixels()[30:160, 60:260].sum(axis=2)
        running.close()
        return np.mean(pixels < 0.78 * np.median(pixels))

    assert ground_under(4) > ground_under(900) + 0.02


def test_the_cockpit_is_as_steady_far_from_the_origin(game):
    def frames(north_m):
        running = game(world={}, start={"north_m": north_m, "east_m": north_m, "altitude_m": 30})
        running.tap("C")
        seen = []
        for _ in range(4):
            running.run(0.1)
            seen.append(running.pixels())
        running.close()
        return np.array(seen)

    # The paving repeats every 40,960 m, so the two flights should look the same.
    near, far = frames(0), frames(3 * 40_960)
    assert np.mean(np.abs(near - far)[:, 100:].max(axis=-1) > 8) < 0.001


@pytest.mark.parametrize("height_m", [0, 300, 8000])
def test_patches_tile_the_ground_with_no_gap_or_overlap(height_m):
    chosen = patches.choose_patches(12_345.0, -678.0, height_m, 160.0)
    sizes_m = 160.0 * 2 ** chosen[:, :1]
    for point in (
        np.random.default_rng(0).normal(size=(300, 2)) * np.geomspace(10, 2e4, 300)[:, None]
    ):
        inside = np.floor((point + np.array([12_345, -678])) / sizes_m) == chosen[:, 1:]
        assert inside.all(axis=1).sum() == 1


@pytest.mark.parametrize(
    ("quality", "north_m", "east_m"), [("low", 123_456.0, 98_765.0), ("high", 9013.0, -7777.0)]
)
def test_the_drawn_ground_is_the_ground_that_is_touched(game, quality, north_m, east_m):
    running = game(world=BARE, quality=quality)
    scene = running.screen.picture.scene
    environment = running.sim.environment
    eye_m = np.array([north_m, east_m, -ground_altitude(environment, north_m, east_m) - 60])
    view = View(eye_m, np.array([0, 0, 1.0]), np.array([1.0, 0, 0]), 60.0, 5.0)
    plain = Target(PRESETS[quality]._replace(samples=0), offscreen=True)
    plain.resize((100, 100))
    scene.draw(plain, running.play.frame(), 0, view, np.zeros((0, 10)))
    depths = np.frombuffer(
        GL.glReadPixels(0, 0, 100, 100, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT), "f4"
    )
    far_m = 4 * patches.REACH_M
    downs_m = 5.0 * far_m / (far_m - depths.astype(float).reshape(100, 100) * (far_m - 5.0))
    slopes = (np.arange(100) - 49.5) / 50 * np.tan(np.radians(30))
    for row, column in np.ndindex(10, 10):
        ray = np.array([slopes[11 * row], slopes[11 * column], 1])
        seen_m = eye_m + ray * downs_m[11 * row, 11 * column]
        assert -seen_m[2] == pytest.approx(ground_altitude(environment, *seen_m[:2]), abs=0.02)


@pytest.mark.parametrize(("rise_m", "reds"), [(40, 0), (0, 2), (-40, 4)])
def test_the_papi_shows_red_for_each_step_too_low(game, rise_m, reds):
    running = game(size=(960, 540), start={"final": True})
    running.sim.player.motion.position_ned_m[2] -= rise_m
    running.tap("C")
    running.run(0.1)
    red, green, _ = running.pixels()[180:300, 300:480].transpose(2, 0, 1)
    columns = ((red > 200) & (green < 90)).any(axis=0).astype(int)
    assert np.sum(np.diff(columns) == 1) == reds


@pytest.mark.parametrize("quality", ["low", "high"])
def test_runway_and_shore_do_not_flicker_from_5_km_up(game, quality):
    running = game(world="hills", quality=quality)
    middle_m = running.sim.world.runway("").center_m
    frames = [
        scene_from(running, (middle_m[0] - 2000 + 0.03 * step, middle_m[1], -5000), (2, 0, 5), 25.0)
        for step in range(8)
    ][3:]
    # An edge may cross a pixel's middle now and then. The runway covers hundreds.
    assert (np.abs(np.diff(frames, axis=0))[:, :, :230].max(axis=-1) > 40).sum(
        axis=(1, 2)
    ).max() < 6
    red, green, blue = frames[0][96:104, 156:164].reshape(-1, 3).T
    assert np.any(abs(green - red) + abs(blue - green) < 45)  # asphalt, among green fields


@pytest.mark.parametrize("height_m", [30, 900, 5000])
def test_no_sky_shows_through_cracks_between_levels_of_detail(game, height_m):
    running = game(world=BARE)
    ground_m = ground_altitude(running.sim.environment, 14_000.0, 500.0)
    plain, scene = (
        Target(PRESETS["medium"]._replace(samples=0), True),
        running.screen.picture.scene,
    )
    plain.resize((640, 400))
    for bearing in np.arange(6.0):
        forward = np.array([np.cos(bearing), np.sin(bearing), 0.4]) / np.hypot(1, 0.4)
        up = np.cross(np.cross(forward, (0, 0, -1)), forward) * np.hypot(1, 0.4)
        # The second is as far from where the patches were chosen as the camera gets.
        for ahead_m in (0.0, 0.99 * patches.SLACK_SIZES * 8 * running.sim.world.cell_m):
            eye_m = np.array([14_000, 500, -ground_m - height_m]) + ahead_m * forward * (1, 1, 0)
            view = View(eye_m, forward, up, 28.0, 5.0)
            scene.draw(plain, running.play.frame(), 0, view, np.zeros((0, 10)))
        depths = np.frombuffer(
            GL.glReadPixels(0, 0, 640, 400, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT), "f4"
        )
        assert depths.max() < 1


def test_hud_numbers_are_legible_over_snow():
    def luminance(color):
        return np.dot(np.power(color, 2.2), (0.2126, 0.7152, 0.0722))

    over_white = np.multiply(PANEL[:3], PANEL[3]) + 1 - PANEL[3]
    for ink in (WHITE, DIM):
        assert (luminance(ink[:3]) + 0.05) / (luminance(over_white) + 0.05) > 4.5  # as WCAG asks


def test_hills_cast_shadows_away_from_the_sun():
    heights_m = np.zeros((128, 128), np.float32)
    heights_m[60:64, 60:64] = 100
    tops_m, sun = np.empty_like(heights_m), np.array([0.0, 0.9, -0.45]) / np.hypot(0.9, 0.45)
    list(sweep_shadows(heights_m, 10.0, sun, tops_m))
    assert np.flatnonzero(tops_m[61, :60] > 0).tolist() == list(range(41, 60))
    assert tops_m[61, 65:].max() <= 0


def test_the_preset_follows_the_frame_time():
    def settled(name, costs_ms):
        governor = Governor(name)
        for _ in range(3000):
            governor.watch(costs_ms[QUALITIES.index(governor.name)] / 1000)
        return governor.name

    assert settled("high", (20, 70, 200)) == "low"
    assert settled("high", (16.7, 16.7, 16.7)) == "high"
    assert settled("low", (5, 12, 60)) == "medium"
    assert settled("low", (3, 8, 60)) == "medium"


def test_the_preset_can_change_in_flight(game):
    running = game(world="hills")
    before = running.pixels()
    for name in ("high", "medium", "low"):
        running.app.preferences.set(graphics=name)
        running.run(0)
    assert np.abs(running.pixels() - before).max() <= 2


def test_clouds_stay_in_place_between_their_layouts(game, monkeypatch):
    def ageless(scape, position_m, time_s, reach_m):
        drift_m = scape.drift_m_s * time_s
        heaps = heaps_near(scape, position_m - drift_m, 0.0, reach_m)
        return heaps._replace(places_m=heaps.places_m + drift_m[:2])

    heaps_near = Cloudscape.heaps_near
    monkeypatch.setattr(Cloudscape, "heaps_near", ageless)
    monkeypatch.setattr(clouds, "_LAYOUT_LASTS_S", 10.0)
    monkeypatch.setattr(clouds, "_LAYOUT_LASTS_M", 1000.0)
    running = game(
        world="hills", start={"altitude_m": 900}, weather={"wind_m_s": 15, "thermals_m_s": 3}
    )
    running.run(3)
    drifted = running.pixels()
    monkeypatch.setattr(clouds, "_LAYOUT_LASTS_S", 0.0)
    running.run(0)
    assert np.mean(np.abs(running.pixels() - drifted).max(axis=2) > 8) < 0.0005


@pytest.mark.parametrize("height_m", [3, 40, 400])
def test_leaving_out_the_land_behind_hills_changes_nothing(game, monkeypatch, height_m):
    running, hidden = game(world=BARE), []

    def all_round():
        running.screen.picture.scene.set_quality(running.display.quality)
        return [
            scene_from(running, eye_m, (np.cos(bearing), np.sin(bearing), 0), size=(240, 135))
            for eye_m in eyes_m
            for bearing in np.arange(0, 6, 1.5)
        ]

    def noting(*given):
        hidden.append(behind_hills(*given))
        return hidden[-1]

    places_m = [(0.0, 0.0), (14_000.0, 500.0), (-9000.0, 7000.0)]
    eyes_m = [(*at, -ground_altitude(running.sim.environment, *at) - height_m) for at in places_m]
    monkeypatch.setattr(survey, "behind_hills", noting)
    culled = all_round()
    assert np.concatenate(hidden).mean() > 0.02
    monkeypatch.setattr(survey, "behind_hills", lambda *given: np.zeros(len(given[-1]), bool))
    assert np.array_equal(culled, all_round())


def test_a_patch_looks_the_same_by_a_program_that_leaves_out_what_it_lacks(game, monkeypatch):
    def from_above(eye_m):
        running.screen.picture.scene.set_quality(running.display.quality)
        return scene_from(running, eye_m, (0, 0, 1), 110.0, size=(96, 96))

    def noting(*given):
        kinds.update(found := near_kinds(*given))
        return found

    running, kinds, near_kinds = game(world="hills"), set(), survey.Surveyor._near_kinds
    places_m = np.random.default_rng(0).normal(size=(10, 2)) * np.geomspace(50, 8000, 10)[:, None]
    eyes_m = np.column_stack([places_m, -running.sim.world.ground_m(places_m) - 150])
    monkeypatch.setattr(survey.Surveyor, "_near_kinds", noting)
    thrifty = list(map(from_above, eyes_m))
    assert kinds >= set(range(survey.Ground.NEAR_SHORE))
    monkeypatch.setattr(survey.Surveyor, "_near_kinds", lambda *_: survey.Ground.NEAR_SHORE)
    whole = list(map(from_above, eyes_m))
    assert np.mean(np.abs(np.subtract(thrifty, whole)).max(axis=3) > 3) < 0.001


@pytest.mark.parametrize("height_m", [2, 300, 9000])
def test_the_ground_and_the_sky_leave_nothing_of_the_last_frame(game, height_m):
    running = game(world=BARE)
    eye_m = 0, 0, -ground_altitude(running.sim.environment, 0.0, 0.0) - height_m
    for forward in np.random.default_rng(0).normal(size=(12, 3)):
        running.display.target.resume_scene()
        GL.glClearBufferfv(GL.GL_COLOR, 0, np.array([1, 0, 1, 1], np.float32))
        pixels = scene_from(running, eye_m, forward, 80.0)
        assert not (pixels == (255, 0, 255)).all(axis=2).any()
