import errno
import json
import shutil
import subprocess
import sys

import pytest

from game.aircraft.loading import build_aircraft
from game.career import market
from game.career.career import Career
from game.career.catalog import everything
from game.career.licences import LICENCES
from game.career.logbook import Logbook
from game.career.records import Records
from game.cli.main import main
from game.files.folders import CONFIGS
from game.missions.challenge import JobKind, listed, load_challenge
from game.screens.steps import next_step
from game.sim.free_flight import free_flight
from tests.missions.courses import course
from tests.support import SAMPLES, environment


def opened(tell=pytest.fail):
    return Career(Records(tell), tell)


def job(number=0, pay=400):
    goal = [{"reach": {"north_m": 1000 + number, "east_m": 0}}]
    return course(goal=goal, job={"kind": "cargo", "pay": pay, "ends_at": "Meadow"})


def pass_lesson(career, name):
    lesson = load_challenge(name, "lesson")
    score = lesson.file.medals.bronze if lesson.file.medals else 60.0
    career._records.submit(lesson, score, "none", "")
    return career.catch_up([lesson])


def test_the_licences_hold_every_lesson_in_order_and_open_every_kind_of_job():
    lessons = {each.path.stem: each for each in listed("lesson")[0]}
    assert [name for each in LICENCES.values() for name in each.syllabus] == [*lessons]
    assert [name for name, each in lessons.items() if each.file.medals] == [
        each.check_ride for each in LICENCES.values()
    ]
    assert sorted(k for each in LICENCES.values() for k in each.kinds) == sorted(JobKind.__args__)


def test_the_next_step_leads_through_every_licence_with_jobs_between():
    career, names, done = opened(), {each.name: each.path.stem for each in listed("lesson")[0]}, []
    while len(career.licences) < len(LICENCES):
        done.append(label := next_step(career).label)
        if label == "Find a job":
            career.pay(job(len(done)), "bronze", "hills")
        elif label == "Travel":
            career.choose(world="islands")
        elif label == "Buy an aircraft":
            fleet = market.aircraft_for_sale()
            one = next(each for each in fleet if each.licence is career.licences[-1])
            assert career.buy("owned", one.name, one.price)
        else:
            assert pass_lesson(career, names[label]) > 0
    assert [names.get(each) for each in done[:6]] == [*LICENCES["student"].syllabus, None]
    assert {"Travel", "Buy an aircraft"} <= {*done}
    assert sorted(each for each in done if each in names) == sorted(names)


def test_a_check_ride_is_passed_only_with_bronze():
    career, ride = opened(), load_challenge("check-student", "lesson")
    worse = ride.file.medals.bronze + (-1 if ride.file.score == "points" else 1)
    career._records.submit(ride, worse, "none", "")
    assert (career.catch_up(), career.licences, career.kinds) == (0, [], [])
    pass_lesson(career, "check-student")
    assert "cargo" in opened().kinds


def test_a_job_moves_the_career_and_flying_it_again_pays_only_for_a_better_medal():
    career = opened()
    pay = [career.pay(job(), medal, "hills") for medal in (None, "silver", "bronze", "gold")]
    assert pay == [240, 260, 0, 100]
    file = opened().file
    assert (file.money, file.jobs_done, file.board, file.strip) == (600, 1, 2, {"hills": "Meadow"})


def test_bests_from_the_release_count_once_also_on_a_course_that_was_reworked(home, capsys):
    bests = {
        "1d4636aec08dae84": ("Turns and climbs", 80.0),
        "4766693e8445ae7a": ("Under the bridge", 101.5),
        "b7fea5159b43c147": ("Spot landing", 91.0),
    }
    rows = (f'[best.{key}]\nchallenge = "{n}"\nscore = {s}\n' for key, (n, s) in bests.items())
    (home / "records.toml").write_text("".join(rows))
    career = opened()
    assert (career.catch_up(), career.catch_up(), opened().catch_up()) == (700, 0, 0)
    assert career.file.result == {
        "lessons/turns": "passed",
        "challenges/bridge": "silver",
        "challenges/spot-landing": "gold",
    }
    assert next_step(career).label == "Take-off"
    assert main(["logbook", "--json"]) == 0
    listed_bests = json.loads(capsys.readouterr().out)["bests"]
    assert {(each["challenge"], each["score"]) for each in listed_bests} == {*bests.values()}
    assert [each["medal"] for each in listed_bests if each["earlier"]] == [None, "gold"]


def test_two_copies_earn_together_and_cannot_spend_the_same_money():
    first, second = opened(), opened()
    first.pay(job(1), "bronze", "hills")
    second.pay(job(2), "bronze", "hills")
    assert (first.discover("Hills", "barn", 150), second.discover("Hills", "barn", 150)) == (150, 0)
    first.refresh()
    assert first.file.money == second.file.money == 950
    assert first.buy("liveries", "racing", 900)
    assert not second.buy("liveries", "rescue", 600)
    assert (opened().file.money, opened().file.liveries) == (50, ["racing"])


def test_on_a_full_disk_it_goes_on_and_saves_everything_once_there_is_room(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    career = opened((told := []).append)
    career.pay(job(0), "bronze", "hills")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert career.pay(job(1), "bronze", "hills") == 400
        assert career.discover("Hills", "barn", 150) == 150
        assert career.buy("liveries", "racing", 900)
        career.refresh()
        assert (career.file.money, opened().file.money) == (50, 400)
    assert "No space left" in told[0]
    career.paint("racing")
    file = opened().file
    assert (file.money, file.jobs_done, file.livery) == (50, 2, {"trainer": "racing"})


EARNER = """
import sys, time
from game.career.career import Career
from game.career.records import Records
career = Career(Records(sys.exit), sys.exit)
for number in range(1000):
    print(career.discover("Hills", f"{sys.argv[1]}{number}", 7), flush=True)
    time.sleep(0.02)  # or the other would never find the lock free
"""


def test_copies_that_are_killed_as_they_save_leave_money_and_deeds_in_step():
    running = [
        subprocess.Popen(
            [sys.executable, "-c", EARNER, name], env=environment(), stdout=subprocess.PIPE
        )
        for name in "ab"
    ]
    for process in running:
        with process:
            assert [process.stdout.readline() for _ in range(6)] == [b"7\n"] * 6
            process.kill()
    file = opened().file
    assert {f"{name}{number}" for name in "ab" for number in range(6)} <= {*file.found["Hills"]}
    assert file.money == 7 * len(file.found["Hills"])


def test_a_players_own_aircraft_is_for_sale_under_the_licence_that_fits_it(home):
    (home / "aircraft").mkdir()
    shutil.copy(CONFIGS / "aircraft/cub.toml", home / "aircraft/mine.toml")
    (home / "aircraft/broken.toml").write_text("colour = 1")
    fleet = {each.name: each for each in market.aircraft_for_sale()}
    assert fleet["mine"].price == fleet["cub"].price < fleet["twin"].price
    assert fleet["glider"].price < fleet["racer"].price < fleet["twin"].price
    names = "trainer", "navion", "mine", "glider", "aerobat", "twin"
    assert [fleet[name].licence.key for name in names] == [*LICENCES]
    assert not {"broken", "car", "foamie", "jumbo"} & fleet.keys()


def test_a_livery_changes_the_colors_and_nothing_else():
    plain = free_flight("aerobat", "flat")
    painted = market.in_livery(plain, "lagoon")
    livery, wing = market.LIVERIES["lagoon"], painted.aircraft.surface[0]
    assert painted.aircraft.color == livery.base
    assert [each.color for each in wing.paint] == [livery.accent, livery.accent, livery.dark]
    models = (build_aircraft(each.aircraft_path, each.aircraft).model for each in (plain, painted))
    assert [a.tobytes() == b.tobytes() for a, b in zip(*models, strict=True)].count(False) == 0


def test_a_stored_career_and_logbook_open_whole_beside_a_damaged_flight(home, capsys):
    shutil.copytree(SAMPLES / "career", home, dirs_exist_ok=True)
    (home / "logbook/cut.json").write_text('{"format":1,"started":"2026')
    career, ((entry,), damaged) = opened(), Logbook().read()
    assert (career.file.aircraft, career.livery, career.hardest) == ("cub", "lagoon", 3)
    assert (career.file.world, career.file.strip["hills"]) == ("hills", "Eyrie")
    assert (entry.arrived, entry.distance_m, damaged[0].name) == ("Meadow", 10_000, "cut.json")
    assert main(["logbook", "--json"]) == 0
    printed = capsys.readouterr()
    report = json.loads(printed.out)
    assert (report["hours"], report["flights"]) == (0.1, 1)
    assert report["licences"] == ["student", "private", "bush"]
    assert "cut.json" in printed.err


def test_every_shipped_course_with_medals_says_how_they_were_set():
    assert [
        each.name for each in everything() if each.file.medals and not each.file.medals_note
    ] == []
