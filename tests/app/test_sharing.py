import shutil

import pygame
import pytest

from game.files.folders import CONFIGS
from game.missions.challenge import load_challenge
from game.missions.crew import seat_crew
from game.missions.jobs.board import offer
from game.play.play import Play
from game.replay.file import read_replay
from game.replay.making import course_of, make_replay
from game.replay.playback import goals_of
from game.replay.sharing import challenge_in
from game.screens import destinations as to
from game.sim.simulation import Simulation
from tests.support import SAMPLES

SPRINT = """
name = "Sprint {level}"
aircraft = "AIRCRAFT"
world = "flat"
medals = { bronze = 9, silver = 3.5, gold = 1 }
start = { altitude_m = 100, airspeed_m_s = 50 }
goal = [{ gate = { north_m = 150, east_m = 0, altitude_m = 100 } }]
traffic = [{ aircraft = "AIRCRAFT", start = { altitude_m = 300 } }]
"""


def drop(running, path):
    running.post(pygame.DROPFILE, file=str(path))


@pytest.mark.parametrize("own", [False, True])
def test_a_friend_races_a_shared_best_with_none_of_its_files(game, home, tmp_path, own):
    (home / "aircraft").mkdir()
    shutil.copy(CONFIGS / "aircraft/navion.toml", mine := home / "aircraft/mine.toml")
    aircraft = mine.as_posix() if own else "trainer"
    (home / "sprint.toml").write_text(SPRINT.replace("AIRCRAFT", aircraft))
    sprint, running = load_challenge(str(home / "sprint.toml")), game(size=(96, 54))
    running.go(to.ToChallenge(sprint))
    running.run(4, fps=4)
    running.pick("Share your best run")
    running.close()
    (shared,) = (home / "shared").iterdir()
    sent = shutil.move(shared, tmp_path)
    shutil.rmtree(home)

    running = game(size=(96, 54))
    drop(running, sent)
    attempt, challenge = running.screen.attempt, running.play.challenge
    assert (challenge.name, attempt.rival.score, attempt.best) == ("Sprint {level}", 3.0, None)
    assert attempt.ghost.snapshot(2.0).position_ned_m[0] == pytest.approx(100, abs=1)
    assert [each.aircraft.name for each in running.sim.vehicles] == 2 * [
        "Navion" if own else "Trainer"
    ]
    assert own or challenge.course == sprint.course
    running.run(0.25, fps=4)
    assert "0:03.0 to beat" in running.words
    running.run(4, fps=4)
    assert "did not beat the ghost's 0:03.0" in running.words
    assert running.app.archive.records.best(challenge) == 3.0


def test_a_stored_shared_run_goes_on_being_raced_and_watched(game):
    running = game(size=(96, 54))
    drop(running, sent := SAMPLES / "shared-run/dash.replay")
    attempt, challenge = running.screen.attempt, running.play.challenge
    assert (challenge.name, attempt.rival.score) == ("Dash", 3.5)
    assert (running.sim.player.aircraft.name, challenge.file.passengers.names) == (
        "Navion",
        ["Ada"],
    )
    assert attempt.ghost.snapshot(2.0).position_ned_m[0] == pytest.approx(100, abs=1)
    gate = goals_of(read_replay(sent), running.sim)[1]  # where it had moved to
    assert gate.place_m == pytest.approx([168, 23, -100], abs=2)
    running.run(5, fps=4)
    assert running.play.judge.outcome.score == pytest.approx(3.5, abs=0.2)


def test_a_dropped_free_flight_is_watched_and_anything_else_says_what_is_wrong(game, home):
    shutil.copytree(SAMPLES / "format-1", home / "sent")
    running = game(size=(96, 54))
    flight = running.screen
    for name in ("aircraft", "gone.replay", "settings.toml"):
        drop(running, home / "sent" / name)
        assert name in running.app.stage.notices.problem
        assert (running.screen, running.page) == (flight, "Paused")
    drop(running, home / "sent/README.md")
    assert "no kind that can be dropped here: .replay, .igc" in running.app.stage.notices.problem
    drop(running, home / "sent/flight.replay")
    assert type(running.screen).__name__ == "ReplayScreen"


@pytest.mark.parametrize("kind", ["cargo", "tow"])
def test_a_job_in_a_strangers_aircraft_comes_with_its_load_and_its_rope(home, kind):
    shutil.copy(CONFIGS / "aircraft/tug.toml", mine := home / "mine.toml")
    job = offer(str(mine), "hills", 1, 1, "Lakeside", [kind])[0].challenge
    seat_crew(sent := Simulation(job.scenario), job)
    play = Play(sent, challenge=job)
    run = make_replay(sent, play.tape, "", "2026-01-01T00:00:00Z", course_of(play.judge, False))
    mine.unlink()
    received = Simulation(challenge_in(run).scenario)
    for one, other in zip(sent.vehicles, received.vehicles, strict=True):
        assert one.state.motion.tobytes() == other.state.motion.tobytes()
