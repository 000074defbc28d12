"""Generated jobs. benchmarks/jobs.py flies many more of them."""

import json
import math
import shutil
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from game.aircraft.reading import read_aircraft
from game.cli.main import main
from game.files.folders import find
from game.mapping.gathering import Wish
from game.mapping.making import make_place
from game.missions.challenge import load_challenge
from game.missions.crew import demonstrate
from game.missions.jobs.airmanship import GLIDER
from game.missions.jobs.board import KIND_WORDS, daily, offer, usable_strips
from game.missions.jobs.levels import LEVELS
from game.missions.jobs.performance import performance_of
from game.missions.skyline import tops_m
from game.world.heavens import sun_ned
from game.world.loading import load_world

PLAIN = """
[[runway]]
name = "Long {brake}\\u001b"
length_m = 1500
[[runway]]
name = "Short"
north_m = 4000
length_m = 200
[[runway]]
name = "Far"
north_m = 3000
east_m = 6000
heading_deg = 90
"""


def files(jobs):
    return [job.challenge.file for job in jobs]


def test_a_board_is_varied_repeats_and_starts_where_you_are():
    jobs = offer("cub", "hills", 1, 10, at="Meadow")
    assert [job.text for job in jobs[:3]] == [
        job.text for job in offer("cub", "hills", 1, 3, "Meadow")
    ]
    assert jobs[0].text != offer("cub", "hills", 2, 1, at="Meadow")[0].text
    assert len({file.job.kind for file in files(jobs)}) >= 8
    assert len({file.job.ends_at for file in files(jobs)}) > 1
    world = load_world(find("world", "hills"))
    for file in files(jobs):
        start = file.traffic[0].start if file.job.kind == "tow" else file.start
        assert world.runway(start.runway).title == "Meadow"
        assert world.runway(file.goal[-1].land.runway).title == file.job.ends_at
        assert file.job.ends_at in usable_strips("cub", "hills")
        assert len(file.description.splitlines()) == 2 and file.medals_note
        assert file.job.kind in KIND_WORDS
        for mark in filter(None, (goal.reach or goal.gate for goal in file.goal)):
            assert mark.altitude_m > tops_m(world, np.array([[mark.north_m, mark.east_m]]))[0]


def test_a_first_job_is_in_light_wind_and_daylight_and_ends_on_a_straight_final():
    kinds, world = ("cargo", "passengers", "sightseeing"), load_world(find("world", "hills"))
    first = files(offer("trainer", "hills", 1, 6, "Lakeside", kinds, hardest=1))
    assert len(first) == 6 and {file.job.kind for file in first} == set(kinds)
    for file in first:
        assert file.job.level == 1 and 200 <= file.job.pay <= LEVELS[1].longest_s
        assert file.weather.wind_m_s <= 3 and sun_ned(file.weather.time_of_day_h)[2] < 0
        runway, last = world.runway(file.goal[-1].land.runway), file.goal[-2].reach
        past_m, right_m = runway.locate(np.array([last.north_m, last.east_m]))
        assert past_m < -1200 and abs(right_m) < 2 and runway.table.width_m > 25


def test_a_strip_that_is_too_short_is_neither_a_start_nor_an_end(tmp_path):
    (world := tmp_path / "plain.toml").write_text(PLAIN)
    assert usable_strips("trainer", str(world)) == ["Long {brake}\x1b", "Far"]
    assert offer("trainer", str(world), 1, 3, at="Short") == []
    found = files(offer("trainer", str(world), 1, 6))
    assert {file.job.ends_at for file in found} == {"Long {brake}\x1b", "Far"}
    assert not {file.job.kind for file in found} & {"fire", "spray", "soaring", "sightseeing"}
    assert not any("{" in file.name + file.description for file in found)


@pytest.mark.parametrize(("aircraft", "kind"), [("trainer", "cargo"), ("glider", "soaring")])
def test_the_demonstration_pilot_earns_a_medal_in_about_the_planned_time(aircraft, kind):
    [job] = offer(aircraft, "hills", 1, 1, kinds=[kind], hardest=1)
    judge = demonstrate(job.challenge)
    assert judge.outcome.medal in ("gold", "silver")
    assert 180 < judge.time_s < LEVELS[1].longest_s


def test_the_daily_job_follows_the_date_and_not_the_users_files(home):
    before = daily("2026-12-29")
    (folder := home / "aircraft").mkdir()
    shutil.copy(find("aircraft", "jumbo"), folder / f"{before.challenge.file.aircraft}.toml")
    assert daily("2026-12-29").challenge.course == before.challenge.course


def test_the_planner_knows_the_glider_that_it_tows():
    measured = performance_of(path := find("aircraft", "glider"), read_aircraft(path))
    for name in ("mass_kg", "radius_m", "stall_m_s", "glide_slope"):
        assert getattr(GLIDER, name) == pytest.approx(getattr(measured, name), rel=0.05)


def test_a_load_a_height_grass_and_a_tailwind_each_lengthen_the_take_off():
    own = performance_of(path := find("aircraft", "trainer"), read_aircraft(path))
    usual_m = own.takeoff_run_m(0, False, 0, 0)
    for worse in ((1500, False, 0, 0), (0, True, 0, 0), (0, False, 0.03, 0), (0, False, 0, -3)):
        assert 1.1 * usual_m < own.takeoff_run_m(*worse) < math.inf
    assert own.loaded(0.2 * own.mass_kg).takeoff_run_m(0, False, 0, 0) > 1.2**2 * usual_m


def test_written_jobs_load_from_anywhere_and_overwrite_nothing(tmp_path, monkeypatch, capsys):
    def written():
        where = ["--world", "plain.toml", "--aircraft", "mine.toml", "--write", "out/jobs"]
        assert not main(["jobs", "--count", "2", "--json", *where])
        return json.loads(capsys.readouterr().out)

    monkeypatch.chdir(tmp_path)
    Path("plain.toml").write_text(PLAIN)
    shutil.copy(find("aircraft", "trainer"), "mine.toml")
    first = written()
    assert written() == first
    (edited := Path(first[0]["file"])).write_text("# mine now")
    again = written()
    assert edited.read_text() == "# mine now" and again[1] == first[1]
    monkeypatch.chdir("out")
    for row in again:
        challenge = load_challenge(str(tmp_path / row["file"]))
        assert (challenge.name, challenge.file.job.kind) == (row["name"], row["kind"])
        assert challenge.scenario.aircraft_path == tmp_path / "mine.toml"


def test_the_command_says_why_a_car_has_no_jobs(capsys):
    assert main(["jobs", "--aircraft", "car", "--world", "flat"])
    assert "need a wing" in capsys.readouterr().err


def test_the_smallest_real_place_has_work_for_the_trainer_that_stays_near_it(services):
    services.land_m = lambda north_deg, east_deg: 400 + 500 * (east_deg - 7)
    make_place(Wish("tiny", "Tiny", (46.2, 7.3), width_m=2000.0), Mock())
    assert usable_strips("trainer", "tiny") == ["Tiny strip"]
    assert len(offer("trainer", "tiny", 1, 4, at="Tiny strip")) == 4
    races = files(offer("aerobat", "tiny", 1, 4, kinds=["race"]))
    gates = [goal.gate for file in races for goal in file.goal if goal.gate]
    assert 0 < max(max(abs(gate.north_m), abs(gate.east_m)) for gate in gates) < 5000
