import os
import zipfile

import numpy as np
import pytest
from PIL import Image

from game.cli.main import main
from game.errors import UserError
from game.physics.ground import ground_altitude
from game.replay.file import read_replay
from game.world.description import TerrainTable, Weather
from game.world.heightmap import load_heightmap
from game.world.loading import load_world
from tests.support.flying import fly


def tile(folder, name="N44W072.hgt"):
    """A plain that rises to the north, with a peak where Mount Washington is, and a void."""
    rows, columns = np.mgrid[:1201, :1201]
    samples = np.maximum(500 - rows / 4, 1908 - 30 * np.hypot(rows - 875, columns - 836))
    samples[100:160, 200:290] = -32768
    (folder / name).write_bytes(samples.round().astype(">i2").tobytes())
    return folder / name


def test_a_tile_keeps_its_summit_in_its_place_and_its_voids_are_filled(tmp_path):
    grid, cell_m = load_heightmap(tile(tmp_path), TerrainTable())
    north, east = np.unravel_index(np.roll(grid, (1024, 1024), (0, 1)).argmax(), grid.shape)
    assert grid.max() == pytest.approx(1908, abs=0.01)
    assert (north - 1024) * cell_m == pytest.approx((600 - 875) * 92.66, abs=cell_m)
    assert (east - 1024) * cell_m == pytest.approx((836 - 600) * 66.09, abs=cell_m)
    assert grid[round(470 * 92.66 / cell_m), round(-355 * 66.09 / cell_m)] == pytest.approx(
        467, abs=6
    )
    assert np.abs(grid - np.roll(grid, 1, axis=0))[700:1300].max() < 25  # no wall at its edge


@pytest.mark.parametrize(
    ("name", "length", "words"),
    [("N44W072.hgt", 2_000_000, "cut off"), ("mine.hgt", None, "corner in its name")],
)
def test_a_bad_tile_is_named(tmp_path, name, length, words):
    path = tile(tmp_path, name)
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(UserError, match=f"{name}.*{words}"):
        load_world(path)


def png_world(folder):
    rows, columns = np.mgrid[:65, :129]
    Image.fromarray((400 * columns + 100 * (64 - rows)).astype(np.uint16)).save(folder / "land.png")
    (folder / "w.toml").write_text(
        '[terrain]\nkind = "heightmap"\nfile = "land.png"\nwidth_m = 4000\nblack_m = 100\n'
        'white_m = 755.35\n[[runway]]\nname = "Mine"\neast_m = 1200\nlength_m = 400\n'
    )
    return folder / "w.toml"


def test_a_png_gives_its_heights_and_takes_a_runway(tmp_path):
    environment = load_world(png_world(tmp_path)).environment(Weather())
    assert ground_altitude(environment, 500.0, -1000.0) == pytest.approx(100 + 128 + 48, abs=1)
    flown = fly(world=tmp_path / "w.toml", duration_s=1, start={"runway": "Mine"})
    assert abs(flown.roll_deg[-1]) < 0.2
    assert flown.altitude_m[-1] == pytest.approx(100 + 410 + 32, abs=6)


def test_a_cut_off_png_is_named(tmp_path):
    path = png_world(tmp_path)
    (tmp_path / "land.png").write_bytes((tmp_path / "land.png").read_bytes()[:90])
    with pytest.raises(UserError, match=r"land\.png"):
        load_world(path)


def test_a_replay_names_its_elevation_but_not_where_the_player_keeps_it(tmp_path, monkeypatch):
    # Or it would find the tile that an earlier run left behind.
    monkeypatch.setattr("game.world.sources.cache_folder", lambda: tmp_path / "cache")
    private, other = tmp_path / "private", tmp_path / "other"
    for folder in (private, other):
        folder.mkdir()
    heights = tile(private, "N45W073.hgt")
    (private / "hop.toml").write_text('aircraft = "cub"\nworld = "N45W073.hgt"\nduration_s = 1')
    replay = other / "hop.replay"
    outputs = "-o", str(private / "hop.csv"), "--replay", str(replay)
    assert main(["sim", str(private / "hop.toml"), *outputs]) == 0
    with zipfile.ZipFile(replay) as archive:
        assert b"private" not in archive.read("replay.json")
    assert read_replay(replay).scenario().world.terrain.file == str(heights)
    moved = heights.rename(tmp_path / heights.name)
    with pytest.raises(UserError, match=r"needs the elevation in N45W073\.hgt"):
        read_replay(replay).scenario()
    beside = moved.rename(other / moved.name)
    assert read_replay(replay).scenario().world.terrain.file == str(beside)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "land.png")
    with pytest.raises(UserError, match="not an ordinary file"):
        load_heightmap(tmp_path / "land.png", TerrainTable())
