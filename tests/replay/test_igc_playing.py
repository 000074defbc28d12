import math
import re
import shlex
import shutil
import zipfile

import numpy as np
import pytest

from game.cli.flags import make_parser
from game.cli.main import main
from game.errors import UserError
from game.missions.crew import demonstrate
from game.missions.tasks.whereabouts import whereabouts_of
from game.physics import attitude
from game.physics.wind import WIND_ALOFT
from game.replay.file import pack, read_replay
from game.replay.igc import reading
from game.replay.igc.playing import played_log
from game.replay.igc.racing import race_of
from game.replay.sharing import challenge_in, score_in
from game.world.globe import Tangent
from tests.support import SAMPLES
from tests.support.logs import (
    AIRSPEED_M_S,
    CIRCLE_S,
    CLIMB_M_S,
    FIELD_M,
    LANDED_S,
    TAKE_OFF_S,
    WIND_M_S,
    fix_lines,
    soaring_flight,
    spelt,
    write_log,
    write_place,
)

HOME_DEG, TRUTH = (47.0, 8.0), soaring_flight()
CIRCLING_S, FLYING_S = np.arange(570, 720, 0.7), np.arange(330, 1270, 0.7)
QUIRKS = SAMPLES / "logs" / "quirks.igc"


class Seen:
    """A played log's channels at the true flight's times."""

    def __init__(self, played, clock_s=43_200):
        hours, minutes, seconds = map(int, played.heading.started[11:19].split(":"))
        self.played = played
        self.times_s = played.times_s + (3600 * hours + 60 * minutes + seconds - clock_s) % 86_400
        self.roll, self.pitch, self.heading = attitude.to_angles(played.channels["motion.attitude"])

    def at(self, times_s, values):
        if isinstance(values, str):
            values = self.played.channels[f"motion.{values}"][:, -1]
        return np.interp(times_s, self.times_s, values)

    def misses_m(self, times_s, origin_deg=HOME_DEG):
        degrees = self.played.heading.globe.degrees(
            self.played.channels["motion.position_ned_m"][:, :2]
        )
        places_m = self.at(times_s, Tangent(origin_deg).places_m(degrees) @ (1, 1j))
        return np.abs(places_m - np.interp(times_s, TRUTH.times_s, TRUTH.places_m))

    def too_high_m(self, times_s):
        true_m = np.interp(times_s, TRUTH.times_s, TRUTH.altitudes_m)
        return -self.at(times_s, "position_ned_m") - true_m


def seen(home, lines, **options):
    return Seen(played_log(write_log(home / "a.igc", lines), **options))


@pytest.mark.parametrize(("every_s", "miss_m"), [(1, 1.5), (4, 2), (8, 4), (15, 12), (20, 25)])
def test_a_thermal_is_flown_as_it_was_however_sparse_the_fixes(home, every_s, miss_m):
    flight = seen(home, fix_lines(TRUTH, HOME_DEG, every_s))
    bank_rad = math.atan(AIRSPEED_M_S * math.tau / CIRCLE_S / 9.80665)
    off_rad = flight.at(CIRCLING_S, np.unwrap(flight.heading))
    off_rad -= np.interp(CIRCLING_S, TRUTH.times_s, TRUTH.headings_rad)
    slack = 1 + every_s / 5
    assert flight.misses_m(CIRCLING_S).max() < miss_m
    assert np.abs(np.angle(np.exp(1j * off_rad), deg=True)).max() < 3 * slack
    assert flight.at(CIRCLING_S, flight.roll) == pytest.approx(bank_rad, abs=0.035 * slack)
    assert flight.at(CIRCLING_S, "load_factor") == pytest.approx(
        1 / math.cos(bank_rad), abs=0.05 * slack
    )
    assert flight.at(CIRCLING_S, "airspeed_m_s") == pytest.approx(AIRSPEED_M_S, abs=0.7 * slack)
    assert flight.at(CIRCLING_S, "vario_m_s").mean() == pytest.approx(CLIMB_M_S, abs=0.05)
    assert np.abs(flight.at(CIRCLING_S, flight.pitch)).max() < 0.15  # the air does the climbing
    weather = flight.played.heading.weather
    assert weather.wind_m_s * WIND_ALOFT == pytest.approx(abs(WIND_M_S), abs=0.4)
    assert weather.wind_from_deg == pytest.approx(np.angle(-WIND_M_S, deg=True) % 360, abs=4)


@pytest.mark.parametrize(
    ("pressure", "gnss"),
    [
        pytest.param(lambda m: 0.94 * m - 130, lambda m: m + 48, id="a hot day, and the ellipsoid"),
        pytest.param(lambda m: m - 560, lambda m: m, id="a pressure altitude below zero"),
        pytest.param(lambda m: m + 210, lambda m: 0, id="no GNSS altitude"),
        pytest.param(lambda m: 0, lambda m: m - 30, id="no barometer"),
        pytest.param(lambda m: 320, lambda m: m, id="a stuck barometer"),
    ],
)
def test_its_altitudes_are_true_and_it_stands_on_the_ground(home, pressure, gnss):
    write_place(home / "worlds", "here", HOME_DEG)
    flight = seen(home, fix_lines(TRUTH, HOME_DEG, 2, pressure=pressure, gnss=gnss))
    assert np.abs(flight.too_high_m(FLYING_S)).max() < 5
    rolling_s = [TAKE_OFF_S, TAKE_OFF_S + 12, LANDED_S - 15, LANDED_S]
    assert flight.at(rolling_s, "on_ground").all() and not flight.at(FLYING_S, "on_ground").any()
    assert flight.too_high_m(rolling_s) == pytest.approx(0.8, abs=0.2)  # on its wheel
    assert TAKE_OFF_S - 30 < flight.times_s[0] < TAKE_OFF_S
    assert LANDED_S < flight.times_s[-1] < LANDED_S + 30


def test_it_stays_out_of_a_hill_that_the_map_has_too_high(home):
    def ground_m(north_m, east_m):
        return FIELD_M + 330 * np.exp(-((north_m / 300) ** 2) - (east_m / 2000) ** 2)

    write_place(home / "worlds", "here", HOME_DEG, ground_m=ground_m)
    flight = seen(home, fix_lines(TRUTH, HOME_DEG))
    assert flight.at(FLYING_S, "height_m").min() > 2
    assert flight.too_high_m(FLYING_S).max() > 30
    assert np.abs(flight.too_high_m(CIRCLING_S)).max() < 3


def test_glitches_leave_no_mark(home):
    lines = fix_lines(TRUTH, HOME_DEG)

    def put(rows, column, text):
        for row in rows:
            lines[row] = lines[row][:column] + text + lines[row][column + len(text) :]

    put([400, *range(600, 604)], 7, "48")  # a degree out
    put([420], 7, spelt(Tangent(HOME_DEG).degrees([0, 0]).tolist()))
    put(range(440, 446), 7, lines[439][7:24])  # a receiver that repeats itself
    put(range(460, 465), 7, "0000000N00000000EV")
    put([480], 25, "09000")
    put(range(490, 510), 30, "00000")
    put([800], 1, "18")  # clocks that leap ahead, and back
    put([820], 1, "03")
    put([840], 3, "99")
    lines[900:900] = [lines[899]] * 3 + lines[880:890] + ["B12", "", "\0\0\0", "Bad"]
    flight = seen(home, lines)
    assert flight.misses_m(FLYING_S).max() < 15
    assert np.abs(flight.too_high_m(FLYING_S)).max() < 4
    assert "9 of its fixes can't be read or believed" in flight.played.remarks[1]


def test_gaps_and_waits_between_flights_have_no_frames(home):
    lines = fix_lines(TRUTH, HOME_DEG)
    del lines[800:940], lines[400:440]
    again = TRUTH._replace(places_m=TRUTH.places_m - TRUTH.places_m[0] + TRUTH.places_m[-1])
    flight = seen(home, lines + fix_lines(again, HOME_DEG, clock_s=43_200 + 1600))
    steps_s = np.diff(flight.times_s)
    assert steps_s[steps_s > 1] == pytest.approx([141, 1600 + TAKE_OFF_S - LANDED_S - 35], abs=15)
    assert flight.misses_m(np.arange(400, 440)).max() < 15
    assert flight.at(np.add(FLYING_S, 1600), "height_m").min() > 10


def test_a_log_with_many_loggers_quirks_plays_through_midnight_and_is_kept(home):
    played = played_log(QUIRKS)
    flight = Seen(played, 86_400 - 600)
    assert (played.heading.title, played.heading.started[:16]) == (
        "A. N. Other, Two-seater",
        "2025-12-31T23:54",
    )
    assert played.heading.weather.time_of_day_h == pytest.approx(23.91 + 146.3 / 15 - 24, abs=0.02)
    assert flight.misses_m(FLYING_S, (-35.5, 146.3)).max() < 15
    assert flight.too_high_m(FLYING_S) == pytest.approx(12, abs=6)  # as its GNSS has it
    assert [each.name for each in played.log.task.points] == ["Silo", "Bridge", "Dam"]
    assert not list(home.iterdir())
    (home / "kept.replay").write_bytes(pack(played))
    assert read_replay(home / "kept.replay").heading.globe == played.where.globe


def test_with_no_place_it_gives_the_command_for_one_that_then_holds_it(home, capsys):
    log = write_log(home / "My flight; 2.igc", fix_lines(TRUTH, (-16.8, 179.99), 4))
    assert main(["export", str(log), "-o", str(home / "a.csv")]) == 0
    rows = np.genfromtxt(home / "a.csv", delimiter=",", names=True)
    assert rows["longitude_deg"].min() < -179.9 and rows["longitude_deg"].max() > 179.9
    assert (rows["altitude_m"][0], rows["on_ground"][0]) == pytest.approx((FIELD_M, 1), abs=1)
    command = re.search("over a plain.*: chandelle (place .*)", capsys.readouterr().err)[1]
    asked = make_parser().parse_args(shlex.split(command.replace("--at ", "--at=")))
    origin_deg = tuple(map(float, asked.at[0].split(",")))
    assert asked.name == "my-flight-2" and asked.size_km < 20
    write_place(home / "worlds", asked.name, origin_deg, 1000.0 * asked.size_km)
    assert (played_log(log).where.name, played_log(log).remarks) == ("my-flight-2", ())


def test_the_world_that_holds_it_best_is_chosen(home):
    log, worlds = write_log(home / "a.igc", fix_lines(TRUTH, HOME_DEG, 4)), home / "worlds"
    write_place(worlds, "elsewhere", (46.0, 8.0))
    (worlds / "broken.toml").write_text("[terrain")
    write_place(worlds, "part", (47.02, 8.02), 8000.0)
    assert re.match(
        r"\d+% of it is off the map of part.*chandelle place", played_log(log).remarks[0]
    )
    assert played_log(log, whole=True).where.name == "A plain"
    write_place(worlds, "wide", HOME_DEG, 90_000.0)
    write_place(worlds, "snug", HOME_DEG, 30_000.0)
    assert [played_log(log, name).where.name for name in (None, "wide")] == ["snug", "wide"]
    with pytest.raises(UserError, match=r"wholly outside elsewhere.*chandelle place a --at 47\.0"):
        played_log(log, "elsewhere")
    on_flat = played_log(log, "flat", "trainer")  # an invented world is put under its take-off
    assert on_flat.channels["motion.position_ned_m"][[0, -1], 2] == pytest.approx(-1, abs=1)


def test_a_bare_tile_in_the_folder_is_a_place(home):
    (home / "worlds").mkdir()
    with zipfile.ZipFile(home / "worlds" / "download.zip", "w") as archive:
        archive.writestr("S45E170.hgt", bytes(2 * 1201**2))
    found = whereabouts_of(home, np.array([(-44.9, 170.1), (-44.1, 170.9)]), 0, None)
    assert (found.path.name, found.remark) == ("download.zip", "")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["<html>Not found</html>"], "no IGC log, or holds no fixes"),
        (["B1200004700000N00800000EA0050000500"] * 3, "fewer than two fixes"),
        (
            [f"B{hour:02}00004{hour}00000N00800000EA0050000500" for hour in range(3)],
            "over 60 s apart",
        ),
        (
            [f"B{hour % 24:02}00004700000N00800000EA0050000500" for hour in range(26)],
            "limit of 24 hours",
        ),
        (["B"] * (reading.MOST_FIXES + 1), "limit of 200,000 fixes"),
    ],
)
def test_what_cannot_be_played_says_why(home, capsys, lines, words):
    assert main(["replay", str(write_log(home / "a.igc", lines))]) == 2
    assert words in capsys.readouterr().err


def test_a_race_is_over_the_declared_task_from_the_logs_own_start(home):
    write_place(home / "worlds", "here", (-35.5, 146.3))
    challenge, ghost = race_of(played_log(QUIRKS))
    zones = [goal.zone for goal in challenge.file.goal]
    assert [(zone.name, zone.radius_m) for zone in zones] == [("Bridge", 400), ("Dam", 500)]
    start = challenge.file.start
    assert ghost.times_s[0] == 0
    assert ghost.channels["motion.position_ned_m"][0] == pytest.approx(
        [start.north_m, start.east_m, -start.altitude_m], abs=0.6
    )
    # It left the start 600 m after its point, and met the finish 500 m before its own.
    assert score_in(ghost) == pytest.approx(1200 - 780 - 600 / 30 - 500 / 22, abs=6)
    assert challenge_in(ghost).course == challenge.course
    assert not demonstrate(challenge).outcome.failure


@pytest.mark.parametrize("stale_deg", [9.0, -150.0])
def test_a_log_that_flew_no_task_of_its_own_is_raced_round_its_corners(home, stale_deg):
    stale = [
        "C010126120000000000000100",
        *(f"C{spelt((at, stale_deg))}P" for at in (45, 45, 46, 46)),
    ]
    log = write_log(home / "a.igc", stale + fix_lines(TRUTH, HOME_DEG, 4))
    write_place(home / "worlds", "here", HOME_DEG)
    challenge, ghost = race_of(played_log(log))
    corners_m = [complex(goal.zone.north_m, goal.zone.east_m) for goal in challenge.file.goal]
    assert "since it didn't fly its task" in challenge.file.description
    assert challenge.file.start.altitude_m == pytest.approx(FIELD_M + 400, abs=3)
    assert min(abs(each - TRUTH.places_m[975 * 20]) for each in corners_m) < 150
    assert len(ghost.heading.course.passed_s) == len(corners_m)
    parked = write_log(home / "b.igc", fix_lines(TRUTH, HOME_DEG)[:200])
    with pytest.raises(UserError, match="never leaves the ground"):
        race_of(played_log(parked))


def test_a_scoring_programs_task_comes_before_the_loggers(home):
    shutil.copy(QUIRKS, log := home / "a.igc")
    scored = ["C311225230000311225000100", *(f"C{spelt((at, 9.0))}P{at}" for at in (0, 45, 46, 0))]
    with log.open("a") as file:
        file.writelines(f"LCU::{line}\n" for line in scored)
        file.write("LSEEYOU OZ=-1,Style=2,R1=5000m,A1=180,Line=1\nLSEEYOU OZ=0,Style=3,R1=3km\n")
    points = reading.read_log(log).task.points
    assert [(each.name, each.shape.r1_m) for each in points] == [("P45", 5000), ("P46", 3000)]
