import csv
import io
import json
import re
import shutil
import zipfile
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from game.cli.main import main
from game.errors import UserError
from game.replay import tape
from game.replay.file import read_replay
from game.replay.playback import Playback
from game.screens import destinations as to
from game.services.archive import Archive
from game.sim.simulation import Simulation
from game.world.loading import load_world
from tests.support import SAMPLES, chandelle
from tests.support.flying import simulation_of

NAME = 'A, "b"|c\\d\ne'


@pytest.fixture
def flown(tmp_path):
    """A turn, as a replay and as the CSV of every step."""
    scenario, replay, steps = (tmp_path / name for name in ("turn.toml", "turn.replay", "turn.csv"))
    scenario.write_text(
        f'name = {json.dumps(NAME)}\naircraft = "cub"\nduration_s = 6\n'
        "input = [{ at_s = 1, aileron = 0.3, release = 1 }]"
    )
    assert main(["sim", str(scenario), "-o", str(steps), "--replay", str(replay)]) == 0
    return replay, np.genfromtxt(steps, delimiter=",", names=True)


def rewritten(
    path, heading=lambda data: None, numbers=lambda raw: raw, method=zipfile.ZIP_DEFLATED
):
    with zipfile.ZipFile(path) as archive:
        data, raw = json.loads(archive.read("replay.json")), archive.read("channels.bin")
    heading(data)
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr("replay.json", json.dumps(data))
        archive.writestr("channels.bin", numbers(raw))
    return path


def test_a_replay_follows_the_flight_between_its_frames(flown):
    replay, steps = read_replay(flown[0]), flown[1]
    playback = Playback(replay, Simulation(replay.scenario()).player.aircraft)
    for row in steps[::37]:
        seen = playback.snapshot(row["time_s"])
        assert seen.position_ned_m == pytest.approx(
            [row["north_m"], row["east_m"], -row["altitude_m"]], abs=0.01
        )
    assert seen.state.stores["dropped"].any()
    lift_n = playback.snapshot(0.5, airflow=True).state
    assert -lift_n.flow["force_per_density"][:, 2].sum() * lift_n.air[0][
        "density_kg_m3"
    ] == pytest.approx(9.81 * steps["mass_kg"][0], rel=0.05)


def test_it_outlives_changes_to_the_channels(flown):
    def rename(data):
        data["channels"] = {
            name.replace("flow.", "future."): each for name, each in data["channels"].items()
        }

    replay = read_replay(rewritten(flown[0], rename))
    other = Playback(replay, simulation_of("trainer").player.aircraft)
    assert other.snapshot(6).position_ned_m[0] == pytest.approx(flown[1]["north_m"][-1])


def test_csv_export_matches_the_flight(flown, capsys):
    assert main(["export", str(flown[0])]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert tuple(rows[0]) == flown[1].dtype.names
    for name in ("time_s", "east_m", "roll_deg", "alpha_deg", "aileron", "mass_kg"):
        assert [float(row[name]) for row in rows] == pytest.approx(flown[1][name][::4], abs=1e-3)


def test_acmi_export_keeps_names_as_text(flown, tmp_path):
    rewritten(flown[0], lambda data: data["aircraft"].update(name=NAME))
    assert main(["export", str(flown[0]), "-o", str(tmp_path / "a.acmi")]) == 0
    lines = (tmp_path / "a.acmi").read_text("utf-8").splitlines()
    assert lines[:2] == ["FileType=text/acmi/tacview", "FileVersion=2.2"]
    assert all(line.startswith(("0,", "1,T=", "#")) for line in lines[2:])
    assert lines[8].endswith('Name=A\\, "b" c d e')
    *_, altitude, roll, _, _, east, north, _ = map(float, lines[-1].split(",")[1][2:].split("|"))
    last = flown[1][-1]
    assert (altitude, roll, east, north) == pytest.approx(
        [last[key] for key in ("altitude_m", "roll_deg", "east_m", "north_m")], abs=0.01
    )


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"heading": lambda data: data.update(format=2, novelty=1)}, "update Chandelle"),
        ({"heading": lambda data: data.update(frames=1_000_000)}, "over the limit"),
        ({"heading": lambda data: data.update(started="now\n0,Event=")}, "started"),
        ({"numbers": lambda raw: raw[:-9]}, "cut short"),
        ({"numbers": lambda raw: raw + bytes(50_000_000)}, "over the limit"),
        ({"numbers": lambda raw: b"\xff" * len(raw)}, "impossible numbers"),
        ({"numbers": lambda raw: bytes(len(raw))}, "run forward"),
        ({"method": zipfile.ZIP_BZIP2}, "can't be unpacked"),
    ],
)
def test_a_damaged_replay_is_refused_by_name(flown, damage, words):
    with pytest.raises(UserError, match=f"(?s)turn.replay.*{words}"):
        read_replay(rewritten(flown[0], **damage))


def test_a_long_flight_is_thinned_rather_than_cut(monkeypatch):
    monkeypatch.setattr(tape, "MOST_FRAMES", 100)
    sim = simulation_of()
    recording = tape.Track(sim.player.state)
    for _ in range(900):
        recording.record(sim.player.state, sim.player.initial.controls, 120)
        sim.advance(sim.player.initial.controls, 4)
    times_s = recording.channels()["motion.time_s"][:, 0]
    assert 50 <= len(times_s) <= 100
    assert (times_s[0], times_s[-1]) == pytest.approx((0, 30), abs=0.6)
    assert np.ptp(np.diff(times_s)) < 1e-6


def test_a_replay_scrubs_and_plays_at_any_speed_from_any_camera(game, flown):
    running = game()
    running.app.router.open(to.ToReplay(lambda: read_replay(flown[0])))
    screen = running.screen
    running.tap("Up", "C", "O")
    running.run(1)
    assert screen.time_s == pytest.approx(2)
    assert all(part in running.words for part in ("cockpit", "LIFT BY ANGLE OF ATTACK"))
    running.key("Left", True)
    running.run(0.1)
    assert screen.time_s < 2
    bar, scale = screen.bar, running.display.canvas.scale
    running.post(
        pygame.MOUSEBUTTONDOWN,
        button=1,
        pos=((bar.x + bar.width * 0.75) * scale, (bar.y + 9) * scale),
    )
    assert screen.time_s == pytest.approx(4.5)


@pytest.mark.parametrize("title", ["../../out", "/etc/out", r"C:\out", "NUL", "é" * 200, "\x1b[2J"])
def test_a_title_cannot_lead_a_kept_replay_out_of_its_folder(flown, home, title):
    replay = read_replay(rewritten(flown[0], lambda data: data.update(title=title)))
    shelf = Archive(SimpleNamespace(tell=pytest.fail, notify=lambda _: None))
    shelf.keep(replay)
    shelf.close()
    (kept,) = (path for path in home.rglob("*") if path.is_file())
    assert kept.parent == home / "replays"
    assert re.fullmatch(r"\d{4}[\w-]+\.replay", kept.name)
    assert read_replay(kept).heading.title == title


def test_acmi_in_a_pipe_is_utf_8_whatever_the_systems_code_page(flown):
    path = rewritten(flown[0], lambda data: data.update(title="Über Köln"))
    done = chandelle("export", path, "--format", "acmi", PYTHONIOENCODING="cp1252")
    assert "Über Köln" in done.stdout


def flown_over(folder, world, name="over"):
    (folder / "s.toml").write_text(f'aircraft = "cub"\nworld = "{world}"\nduration_s = 0.1')
    outputs = "-o", str(folder / "s.csv"), "--replay", str(folder / f"{name}.replay")
    assert main(["sim", str(folder / "s.toml"), *outputs]) == 0
    return folder / f"{name}.replay"


def test_it_plays_over_its_own_elevation_among_namesakes_or_says_that_it_differs(tmp_path):
    for name, level in (("low", 10), ("high", 250)):
        (folder := tmp_path / name).mkdir()
        # Its bytes are this run's own, so that no earlier run's copy is found.
        (note := PngInfo()).add_text("Comment", str(folder))
        Image.new("L", (2, 2), level).save(folder / "land.png", pnginfo=note)
        (folder / "w.toml").write_text('[terrain]\nkind="heightmap"\nfile="land.png"\nwidth_m=500')
        flown_over(folder, "w.toml", name)
    stray = (tmp_path / "low" / "low.replay").rename(tmp_path / "high" / "low.replay")
    assert Simulation(read_replay(stray).scenario()).world.heights_m == pytest.approx(10)
    Image.new("L", (2, 2), 11).save(tmp_path / "low" / "land.png")
    with pytest.raises(UserError, match=r"high.land\.png differs from the land\.png"):
        read_replay(stray).scenario()


def test_a_new_replay_gets_the_land_that_is_made_today(tmp_path):
    (tmp_path / "w.toml").write_text((SAMPLES / "two-runways-world.toml").read_text())
    path = flown_over(tmp_path, "w.toml")
    played = Simulation(read_replay(path).scenario()).world
    assert np.array_equal(played.solids, load_world(tmp_path / "w.toml").solids)
    with pytest.raises(UserError, match="update Chandelle"):
        read_replay(rewritten(path, lambda data: data.update(land_edition=3)))


@pytest.mark.parametrize(("name", "origin_deg"), [("a.tif", (44.98333, -71.98))])
def test_acmi_puts_a_real_place_where_it_is(tmp_path, capsys, name, origin_deg):
    if name.endswith(".tif"):
        shutil.copy(SAMPLES / "geotiff" / "scaled.tif", tmp_path / name)
    else:
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("S45E170.hgt", np.full((1201, 1201), 300, ">i2").tobytes())
    assert main(["export", str(flown_over(tmp_path, name)), "--format", "acmi"]) == 0
    found = dict(re.findall(r"Reference(L\w+)=(\S+)", capsys.readouterr().out))
    assert (float(found["Latitude"]), float(found["Longitude"])) == pytest.approx(origin_deg)


@pytest.mark.parametrize(("sea_level_m", "altitude_m"), [("false", -80), ("0", 0)])
def test_it_keeps_its_worlds_sea(tmp_path, sea_level_m, altitude_m):
    Image.new("L", (2, 2)).save(tmp_path / "low.png")
    keys = f'file="low.png"\nwidth_m=500\nblack_m=-80\nsea_level_m={sea_level_m}'
    (tmp_path / "w.toml").write_text(f'[terrain]\nkind="heightmap"\n{keys}')
    played = Simulation(read_replay(flown_over(tmp_path, "w.toml")).scenario()).world
    assert played.heights_m == pytest.approx(altitude_m)
