import json
import math

import numpy as np
import pytest

from game.cli.main import main
from game.errors import UserError
from game.missions.challenge import load_challenge
from game.missions.goals.zone import meets
from game.missions.tables.zone import ZoneTable
from game.missions.tasks.cup import Cup
from game.missions.tasks.setting import cup_challenge
from game.missions.tasks.task import zones_of
from game.world.globe import Tangent
from tests.support import SAMPLES
from tests.support.logs import write_place

CUP, HOME = SAMPLES / "logs" / "tasks.cup", Tangent((47.0, 8.0))
POINTS = "".join(f"{name},,,470{at}.000N,00800.000E\n" for at, name in enumerate("TABCL"))


def cup_of(folder, text):
    (path := folder / "a.cup").write_text(text, "utf-8")
    return Cup(path)


def is_met(zone, *offsets_m):
    """By a step between two offsets from its point, or at one."""
    places_m = np.add(offsets_m, (zone.north_m, zone.east_m))
    return bool(meets(zone, places_m[0], places_m[-1]))


def test_zones_lie_as_seeyou_draws_them():
    start, sector, keyhole, finish = zones_of(Cup(CUP).task(1), HOME)
    assert (sector.north_m, sector.east_m) == pytest.approx((1.5 * 1852.8, 0), abs=1)
    assert is_met(start, (-1, 990), (1, 990))
    assert not is_met(start, (1, 0), (-1, 0)) and not is_met(start, (-1, 1010), (1, 1010))
    # It comes from the south and leaves to the east, so the sector is the north-west quarter.
    assert is_met(sector, (5, -2900)) and is_met(sector, (2900, -5))
    assert not any(is_met(sector, each) for each in [(-5, -900), (900, 5), (2200, -2200)])
    assert is_met(keyhole, (0, -490)) and is_met(keyhole, (3000, 7000))
    assert not is_met(keyhole, (0, -510))
    assert is_met(finish, (1, 1), (-1, -1)) and not is_met(finish, (-1, -1), (1, 1))
    ring, area, _ = zones_of(Cup(CUP).task(3), HOME)
    assert (ring.radius_m, area.north_m) == pytest.approx((926, -2 * 1852.8), abs=1)
    assert [is_met(area, (0, east_m)) for east_m in (-2000, -900, 2000)] == [True, False, False]


def test_a_task_is_chosen_by_its_name_its_number_or_a_part_of_its_name():
    cup = Cup(CUP)
    assert cup.names == ["Small triangle", "Heimfeld - Mühle", "Areas"]
    assert [cup.number_of(each) for each in ("AREAS", "2", "triangle")] == [3, 2, 1]
    with pytest.raises(UserError, match=r"no tasks with `7`.*1 Small triangle; 2 Heim"):
        cup.number_of("7")


@pytest.mark.parametrize(
    "rows",
    [
        "x,T,A,B,C,L",
        "x,T,A,B,C,L,,,",
        "x,,A,B,C,",
        "x,???,A,B,C,???,,",
        "x,T,A,B,C,???",
        "x,A,B,C",
        "x,T,a,B,C\nObsZone=2,R1=1km",
    ],
)
def test_the_take_off_and_the_landing_are_no_part_of_a_task(tmp_path, rows):
    task = cup_of(tmp_path, f"{POINTS}-----Related Tasks-----\n{rows}").task(1)
    assert [point.name for point in task.points] == ["A", "B", "C"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace(",", ";").encode("utf-8-sig"),
        lambda text: text.replace("\n", ",,,\n").encode(),
        lambda text: text.replace(
            "name,code,country,lat,lon,elev", "Title,Code,Country,Latitude,Longitude,Elevation"
        ).encode(),
        lambda text: text.replace('comma"', "comma").encode(),
    ],
)
def test_it_reads_as_people_save_it(tmp_path, change):
    (path := tmp_path / "a.cup").write_bytes(change(CUP.read_text("utf-8")))
    assert [Cup(path).task(number) for number in (1, 2, 3)] == [
        Cup(CUP).task(number) for number in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("4701.500N", "47.025", "line 4: `47.025` is no latitude"),
        ("4701.500N", "4771.500N", "line 4: `4771.500N` is no latitude"),
        ('"Mühle",MUE', '"Muehle",MUE', "line 9: .*`Mühle` is not among.*nearest name is `Muehle`"),
        ("R1=3000m", "R1=far", "line 12: `far` is no length"),
        ("A1=45.0", "A1=nan", "line 12: `nan` is no number for A1"),
        ("Related Tasks", "", "holds no task"),
        ('"Heimfeld","Mühle"', '"Mühle",' * 200, "from 2 to 101 points"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, words):
    with pytest.raises(UserError, match=words):
        cup_of(tmp_path, CUP.read_text("utf-8").replace(old, new, 1)).task(1)


def test_the_built_in_pilot_flies_it_and_its_file_is_the_same_course(home, capsys):
    write_place(home / "worlds", "here", (47.0, 8.0))
    assert main(["challenge", str(CUP), "--demo", "--json"]) == 0
    said = capsys.readouterr()
    result = json.loads(said.out)
    assert result["finished"] and "3 Areas" in said.err
    # The whole way round, at no more than a glider's speed.
    assert result["score"] > (2780 + 2280 + 3400) / 60
    arguments = ["challenge", str(CUP), "--task", "1", "--write", str(home / "mine.toml")]
    assert main(arguments) == 0
    written = load_challenge(str(home / "mine.toml"))
    assert written.course == cup_challenge(Cup(CUP), 1)[0].course
    assert (written.file.world, written.file.goal[2].zone.name) == ("here", "Tower (brake)")
    assert main(arguments) == 2 and "File exists" in capsys.readouterr().err


def test_it_starts_in_its_start_and_clear_of_a_mountain(home):
    def ground_m(north_m, east_m):
        return 500 + 2000 * np.exp(-(((north_m + 2500) / 600) ** 2)) + 0 * east_m

    write_place(home / "worlds", "here", (47.0, 8.0), ground_m=ground_m)
    file = cup_challenge(Cup(CUP), 3, aircraft="trainer")[0].file
    assert math.hypot(file.start.north_m, file.start.east_m) < file.goal[0].zone.radius_m
    assert file.start.heading_deg == 180
    assert 2600 < file.start.altitude_m < file.weather.cloud_base_m
    assert "flown as a race" in file.description


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["challenge", "race", "--task", "1"], "--task is for a .cup file"),
        (["challenge", CUP, "--aircraft", "car"], "can't be flown round a task"),
        (["challenge", CUP, "--write", "a.csv"], "must end in .toml"),
        (["replay", CUP], "Use `chandelle challenge`"),
        (["replay", SAMPLES / "format-1/flight.replay", "--world", "flat"], "for an IGC log"),
    ],
)
def test_a_flag_that_does_not_fit_says_so(capsys, arguments, words):
    assert main(list(map(str, arguments))) == 2
    assert words in capsys.readouterr().err


def test_a_zone_has_one_shape():
    with pytest.raises(ValueError, match="a `line` takes no"):
        ZoneTable(north_m=0, east_m=0, line=True, half_angle_deg=45)
