"""What stands on the land: it fills the space that is hit, and keeps off where aircraft go."""

import shutil
import subprocess

import numpy as np
import pytest

from game.files.folders import find
from game.physics.ground import ground_altitude, surface_at
from game.physics.records import WATER
from game.physics.scenery import list_trees
from game.render import gl
from game.render.gl import GL
from game.render.quality import PRESETS
from game.render.resources import patches, planting
from game.render.resources.fixtures import fixtures
from game.render.resources.journeys import Journeys
from game.render.resources.models import models_for
from game.render.resources.planting import Kind
from game.render.resources.targets import Target
from game.render.resources.villages import Village
from game.view.camera import View
from game.world.description import Weather
from game.world.loading import load_world
from tests.render.test_picture import scene_from
from tests.support import missing
from tests.world.test_sea import coast

VILLAGE_M, WOOD_M = np.array([-2240.0, 480.0]), np.array([-2020.0, -600.0])


@pytest.fixture(scope="module")
def hills():
    return load_world(find("world", "hills"))


def settled(running, eye_m, forward, quality="low"):
    """The picture once all that is in it has been built."""
    running.screen.picture.scene.set_quality(PRESETS[quality])
    return scene_from(running, eye_m, forward)


def drawn_tops_m(running, quality, middle_m, over_m, places_m):
    """The altitude of what is drawn at each place, from a narrow view straight down."""
    scene, size, fov_deg = running.screen.picture.scene, 200, np.degrees(2 * np.arctan(25 / over_m))
    eye_m = np.append(middle_m, -ground_altitude(running.sim.environment, *middle_m) - over_m)
    plain = Target(PRESETS[quality]._replace(samples=0), offscreen=True)
    plain.resize((size, size))
    scene.set_quality(PRESETS[quality])
    view = View(eye_m, np.array([0, 0, 1.0]), np.array([1.0, 0, 0]), fov_deg, 5.0)
    scene.draw(plain, running.play.frame(), 0, view, np.zeros((0, 10)))
    depths = np.frombuffer(
        GL.glReadPixels(0, 0, size, size, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT), "f4"
    )
    far_m = 4 * patches.REACH_M
    downs_m = 5.0 * far_m / (far_m - depths.astype(float) * (far_m - 5.0))
    slopes = (np.mgrid[:size, :size].reshape(2, -1).T + 0.5 - size / 2) / (size / 2) * 25 / over_m
    seen_m = middle_m + slopes * downs_m[:, None]
    nearest = [np.linalg.norm(seen_m - at_m, axis=1).argmin() for at_m in places_m]
    return -eye_m[2] - downs_m[nearest]


@pytest.mark.parametrize("quality", ["low", "high"])
def test_roofs_and_treetops_are_drawn_where_they_are_hit(game, quality):
    running = game(size=(64, 40), world="hills", quality=quality)
    solids = running.sim.world.solids
    houses = solids[(solids["gable_m"] > 0) & (np.hypot(*(solids["center_m"] - VILLAGE_M).T) < 200)]
    house = houses[0]
    aside = house["along"][::-1] * (-1, 1) * house["half_m"][1]
    places_m = (
        house["center_m"]
        + house["along"] * 0.9 * house["half_m"][0]
        + np.outer([0, 0.5, -0.9], aside)
    )
    roof_m = house["top_m"] + house["gable_m"] * np.array([1, 0.5, 0.1])
    assert drawn_tops_m(running, quality, house["center_m"], 80, places_m) == pytest.approx(
        roof_m, abs=0.5
    )

    trees = np.empty((36, 4))
    trees = trees[: list_trees(running.sim.environment, *(WOOD_M // 16 - 3).astype(int), 6, trees)]
    trees = trees[np.abs(trees[:, :2] - WOOD_M).max(axis=1) < 18]
    assert len(trees) >= 3
    for over_m in (70, 270):  # on `low`, its boughs and then its core
        tops_m = drawn_tops_m(running, quality, WOOD_M, over_m, trees[:, :2])
        assert (tops_m - trees[:, 2]) / trees[:, 3] == pytest.approx(0.97, abs=0.12)


def test_windows_are_lit_at_night(game):
    def lit_pixels(hour):
        running = game(size=(64, 40), world="hills", weather={"time_of_day_h": hour})
        red, green, blue = settled(running, (-2330, 400, -95), (3, 2.5, 1))[60:].transpose(2, 0, 1)
        running.close()
        return np.sum((red > 150) & (green > 90) & (blue < 0.75 * red)), np.median(green)

    count, usual = lit_pixels(0)
    assert count > 100
    assert usual < 50


def test_the_picture_does_not_depend_on_how_the_camera_came(game):
    """So nothing pops when what is drawn is chosen afresh."""
    running = game(size=(64, 40), world="hills")
    eye_m = np.append(WOOD_M - (0, 120), -ground_altitude(running.sim.environment, *WOOD_M) - 40)
    settled(running, eye_m - (0, 12, 0), (0.05, 1, 0.2))
    kept = scene_from(running, eye_m, (0, 1, 0.2))
    scene_from(running, eye_m, (0, -1, 0.2))
    assert np.mean(np.abs(settled(running, eye_m, (0, 1, 0.2)) - kept).max(axis=2) > 12) < 0.001


@pytest.mark.parametrize("thing", ["car", "turbine"])
def test_what_moves_between_its_placings_is_where_it_would_be_placed(game, hills, thing):
    running = game(size=(64, 40), world="hills")
    if thing == "car":
        rows = Journeys(hills).rows(np.zeros(3), 0.0, (4000, 0))
        at_m, away_m, fov_deg = rows[rows[:, 12] < Kind.YACHT][0, :3], 250, 4
    else:
        mark = next(each for each in hills.file.landmark if each.kind == "turbine")
        place_m = np.array([mark.north_m, mark.east_m])
        at_m, away_m, fov_deg = np.append(place_m, -hills.ground_m(place_m) - 90), 400, 30
    forward = np.array([0.7, 0.3, 0.65])
    view = at_m - away_m * forward, forward, fov_deg, 5.0
    running.screen.picture.scene.set_quality(PRESETS["low"])
    before = scene_from(running, *view)
    running.play.run(0.075)
    carried = scene_from(running, *view)
    scene_from(running, view[0], -forward)
    placed = scene_from(running, *view)
    moved, strayed = (np.sum(np.abs(placed - each).max(axis=2) > 25) for each in (before, carried))
    assert moved > 50
    assert strayed < 0.2 * moved


def test_what_cannot_be_hit_is_low_and_off_airfields_and_water(hills):
    environment, rows = hills.environment(Weather()), []
    for strip in hills.runways[::2]:
        corner_m = strip.center_m - 1024
        rows += [
            each(hills, corner_m + at_m, 512)
            for at_m in 512 * np.mgrid[:4, :4].reshape(2, -1).T
            for each in (planting.hedges, planting.scrub)
        ]
    rows = np.concatenate(rows)
    assert {Kind.HEDGE, Kind.BUSH, Kind.ROCK} == set(rows[:, 12])
    assert rows[:, 3].max() < 3
    for strip in hills.runways[::2]:
        for area in (strip.footprint, *strip.built_up()):
            assert area.distances_m(rows[:, :2]).min() > 40
    assert WATER not in {surface_at(environment, *at) for at in rows[:, :2].tolist()}
    grounds_m = [ground_altitude(environment, *at) for at in rows[:, :2].tolist()]
    assert -rows[:, 2] == pytest.approx(grounds_m, abs=1e-3)


def test_cars_keep_to_roads_and_boats_to_water_whenever_they_are_asked(hills):
    environment, journeys, here_m = hills.environment(Weather()), Journeys(hills), np.zeros(3)
    first, later, again = (journeys.rows(here_m, at_s, (4000, 4000)) for at_s in (5.0, 6.0, 5.0))
    journeys.rows(here_m, 5000.0, (4000, 4000))
    assert np.array_equal(again, first)
    assert np.array_equal(journeys.rows(here_m, 5.0, (4000, 4000)), first)
    cars = first[:, 12] < Kind.YACHT
    speeds_m_s = np.linalg.norm(later[:, :2] - first[:, :2], axis=1)
    assert np.median(speeds_m_s[cars]) == pytest.approx(16, abs=1)
    assert np.median(speeds_m_s[~cars]) == pytest.approx(2.5, abs=0.2)
    assert {surface_at(environment, *at) for at in first[~cars, :2].tolist()} == {WATER}
    roads_m = np.vstack(
        [np.linspace(each[:-1], each[1:], 12).reshape(-1, 2) for each in hills.roads_m]
    )
    on_land = cars & (np.abs(first[:, 0] - 3500) > 5)  # and not on the bridge
    assert max(np.hypot(*(roads_m - at_m).T).min() for at_m in first[on_land, :2]) < 3.6


@pytest.mark.parametrize("kept", ["houses", "steeple"])
def test_a_village_that_a_runway_has_cut_down_is_still_built(hills, kept):
    whole = hills.structures[0]
    solids = whole.solids[(whole.solids["gable_m"] > 0) == (kept == "houses")][:2]
    village = Village(whole._replace(solids=solids), hills, fine=True)
    makers = village.bodies, village.trim, village.ground, village.lamps, village.pools
    vertices = np.concatenate([rows for make in makers for rows, _ in make()])
    assert np.isfinite(vertices).all()
    assert -vertices[:, 2].min() == pytest.approx(
        (solids["top_m"] + solids["gable_m"]).max(), abs=2
    )
    assert len(village.gardens()) < 40


@pytest.mark.parametrize("land", ["plane", "heightmap"])
def test_a_players_own_world_has_its_landmarks(game, tmp_path, land):
    world = {"terrain": {"slope_deg": 2}} if land == "plane" else coast(tmp_path)
    marks = [
        {"kind": kind, "east_m": 300 * at}
        for at, kind in enumerate(("lighthouse", "bridge", "turbine"))
    ]
    running = game(size=(64, 40), world=world | {"landmark": marks}, quality="medium")
    eye_m = 0, -90, -ground_altitude(running.sim.environment, 0.0, 0.0) - 25
    red, green, _ = settled(running, eye_m, (0, 1, 0), "medium")[:, 155:165].mean(axis=1).T
    assert np.sum(np.diff((red > 1.7 * green).astype(int)) == 1) >= 3  # the lighthouse's bands
    assert GL.glGetError() == GL.GL_NO_ERROR


def test_every_look_is_valid_glsl_330_core(tmp_path):
    if not shutil.which("glslangValidator"):
        missing("glslangValidator is not installed")
    kinds = {
        ("SMOOTH", "DEPTH"),
        ("SMOOTH", "DEPTH", "SCATTERED"),
        ("CUTOUT", "DEPTH", "SCATTERED"),
    }
    for fine in (False, True):
        looks = {part.look for parts in models_for(fine, 620).parts for part in parts}
        kinds |= {(*look.split(), "SCATTERED", *["FINE"] * fine) for look in looks}
        kinds |= {(look, *["FINE"] * fine) for look in ("SOLID", "SMOOTH", "DECAL", "GLOW")}
    for flags in kinds:
        for name in (names := ("props.vert", "props.frag")):
            (tmp_path / name).write_text(gl.shader_source(name, flags), "ascii")
        done = subprocess.run(
            ["glslangValidator", "-l", *names], cwd=tmp_path, capture_output=True, text=True
        )
        assert (done.returncode, "WARNING" in done.stdout) == (0, False), (flags, done.stdout)


def test_a_papi_has_housings_and_a_grass_strip_has_markers_on_its_edges(hills):
    kinds = set()
    for runway in hills.runways:
        corners_m = fixtures(runway, hills)[0][:, :3].astype(float)
        places_m = corners_m[:, :2] + runway.center_m
        heights_m = -corners_m[:, 2] - hills.ground_m(places_m)
        assert -0.5 < heights_m.min() < 0.1 and heights_m.max() < 1.5
        asides_m = np.abs(corners_m[:, :2] @ runway.right)
        assert asides_m.min() > runway.table.width_m / 2 - 1.1
        if runway.has_papi:
            for lamp_m in runway.papi_places_m():
                assert np.linalg.norm(places_m - lamp_m, axis=1).min() < 1
        if runway.table.surface == "grass":
            assert np.ptp(corners_m[:, :2] @ runway.along) > runway.table.length_m / 2 - 35
        kinds.add(runway.table.surface)
    assert kinds == {"paved", "grass"}


def test_the_picture_from_the_cache_is_the_one_that_was_made(game, tmp_path, monkeypatch):
    load_world(find("world", "hills"))
    monkeypatch.setattr("game.files.cache.cache_folder", lambda: tmp_path / "cache")
    pictures = []
    for _ in range(2):
        running = game(size=(64, 40), world="hills")
        eye_m = *(VILLAGE_M - (300, 0)), -ground_altitude(running.sim.environment, *VILLAGE_M) - 80
        pictures.append(settled(running, eye_m, (1, 0, 0.3)))
        running.close()
    kinds = {each.name for each in (tmp_path / "cache" / "made").iterdir()}
    assert kinds >= {"buildings", "light", "journeys", "heights", "meshes"}
    assert np.array_equal(*pictures)


def test_a_texture_of_any_size_has_each_mipmap_and_its_channels_stay_apart(game):
    game(size=(64, 40))
    pixels = np.zeros((3, 10, 4), np.uint8)
    pixels[:, ::2] = 200, 100, 40, 0
    gl.repeating_texture(gl.TRACING_UNIT, pixels)
    for level, count in ((1, 5), (2, 2), (3, 1)):
        texels = GL.glGetTexImage(GL.GL_TEXTURE_2D, level, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        assert bytes(texels) == bytes([100, 50, 20, 0]) * count
