import shutil

import pytest

from game.career.logbook import Logbook
from game.missions.challenge import load_challenge
from game.missions.judge import Outcome
from game.screens import destinations as to
from game.ui import postcards
from tests.app.test_menus import Gamepad
from tests.support import SAMPLES


def finish(running, medal):
    """As if it had just been flown for that medal."""
    judge = running.play.judge
    running.run(0.2)
    judge.outcome = Outcome("", getattr(judge.challenge.file.medals, medal), medal)
    running.run(0.9)


@pytest.fixture
def veteran(home):
    shutil.copytree(SAMPLES / "career", home, dirs_exist_ok=True)


def test_a_check_ride_opens_jobs_and_each_starts_where_the_last_one_landed(game, home):
    running = game(menu=True, size=(96, 54))
    pad, career = Gamepad(running), running.app.archive.career
    assert running.screen.menu.items()[0].label == "Turns and climbs"
    pad.pick("School", "Student", "check ride", "Fly")
    finish(running, "bronze")
    assert running.screen.journal.reward.licence == "Student licence"
    pad.pick("Find a job")
    assert running.page == "Jobs"
    jobs, prize = running.app.archive.work.board(), career.file.money
    assert not [each.name for each in jobs if each.name.endswith("(2)")]
    pad.pick(next(each.name for each in jobs if each.file.job.ends_at == "Meadow"), "Fly")
    job = running.play.challenge.file
    assert job.start.runway.startswith("Lakeside")
    finish(running, "silver")
    assert career.file.money == prize + round(1.25 * job.job.pay)

    pad.pick("Watch the replay")
    pad.pause()
    pad.pick("Back to the flight")
    running.run(0.9)
    assert career.file.money == prize + round(1.25 * job.job.pay)
    pad.pick("Next job")
    assert "From Meadow" in running.screen.menu.pages[-1].words
    pad.pick(running.screen.menu.items()[0].label, "Fly")
    assert running.play.challenge.file.start.runway.startswith("Meadow")
    running.app.archive.wait()
    assert len(running.app.archive.records.bests) == len([*(home / "ghosts").iterdir()]) == 1


def test_a_rewound_job_pays_no_more_than_bronze(game, veteran):
    running = game(size=(96, 54))
    job = running.app.archive.work.board()[0]
    running.go(to.ToChallenge(job))
    running.run(0.5)
    running.tap("Backspace")
    assert "no more than bronze" in running.words
    finish(running, "gold")
    assert running.app.archive.career.file.money == 1270 + job.file.job.pay


def test_a_livery_is_bought_once_and_flown(game, veteran):
    running = game(menu=True, size=(96, 54))
    career = running.app.archive.career
    running.pick("Career", "Aircraft", "Glider", "Bush plane")  # no licence, and no money
    assert (running.page, career.file.aircraft, career.file.money) == ("Aircraft", "cub", 1270)
    running.pick("Trainer", "Back", "Liveries", "Rescue", "Buy for $600", "Rescue", "Back")
    assert (career.file.money, career.file.livery) == (670, {"cub": "lagoon", "trainer": "rescue"})
    running.pick("Find a job")
    running.pick(running.screen.menu.items()[0].label, "Fly")
    assert running.screen.replay().heading.aircraft.color == "#f26a1b"


def test_the_logbook_has_a_flight_once_and_before_it_ends(game):
    running = game(size=(64, 40), start={"altitude_m": 500, "airspeed_m_s": 50})
    running.tap("=", "=", "=")
    running.run(4.5, fps=10)
    running.app.archive.wait()
    (entry,), _ = Logbook().read()
    assert 30 <= entry.duration_s < running.sim.time_s
    flown_s, flown_m = running.sim.time_s, running.sim.player.motion.position_ned_m[0]
    running.tap("P")
    running.pick("Watch the replay")
    running.tap("P")
    running.pick("Back to the flight", "Main menu")
    running.app.archive.wait()
    (entry,), _ = Logbook().read()
    assert (entry.duration_s, entry.distance_m) == pytest.approx((flown_s, flown_m), rel=0.02)
    running.pick("Career", "Logbook", "Flights")
    running.run(0.1)
    assert (running.sim.world.name, len(running.display.canvas.pictures)) == ("Flat", 1)


def test_a_reworked_challenge_still_shows_its_old_best_and_medal(game, home):
    row = '[best.b7fea5159b43c147]\nchallenge = "Spot landing"\nscore = 91.0\n'
    (home / "records.toml").write_text(row)
    running = game(menu=True, size=(860, 540))
    running.pick("Challenges", load_challenge("spot-landing").name)
    assert "earlier course: 91 points, gold" in running.words


def test_every_shipped_aircraft_course_strip_and_kind_of_job_has_its_picture():
    from docs.pictures.postcards import subjects

    assert sorted(subjects()) == sorted(postcards.FOLDER.glob("*.jpg"))
