import pytest

from game.missions.challenge import load_challenge
from game.screens.destinations import ToChallenge
from game.screens.journal import Journal, Reward
from tests.missions.courses import course, gate

DASH = {
    "start": {"altitude_m": 200},
    "medals": {"bronze": 9, "silver": 6, "gold": 1},
    "medals_note": "Made up for a test.",
    "goal": [gate(150)],
}


def to_the_end(running):
    while not running.play.finished:
        running.play.run(0.25)
    running.run(0.2)
    running.app.inputs.ignore_input_s = 0


def test_one_press_takes_over_from_a_demonstration_that_shows_its_keys(game):
    running = game()
    running.go(ToChallenge(load_challenge("take-off", "lesson"), True))
    running.run(0.3)
    assert "Fly it yourself" in running.words and "STICK" in running.words
    assert running.controls.throttle == 1
    running.tap("R")
    running.run(0.3)
    assert not running.play.demo and running.play.sets_records
    assert running.controls.throttle == 0 and "STICK" not in running.words


def test_a_retry_waits_for_the_player_at_a_moment_before_the_fault(game):
    running = game(size=(64, 40))
    running.go(ToChallenge(course(start={"final": True}, goal=[{"land": {}}])))
    running.play.pilot.change("nose_down", True, 25)
    running.play.pilot.change("nose_down", False, 40)
    to_the_end(running)
    assert "THIS COST YOU THE FLIGHT" in running.words and "Glide slope" in running.words
    running.pick("Retry from just before it")
    running.run(0.2)
    from_s = running.sim.time_s
    running.run(2, fps=4)
    assert "Get ready" in running.words and 5 < running.sim.time_s == from_s < 25
    running.run(1.5, fps=4)
    assert running.sim.time_s > from_s
    assert not running.play.sets_records and not running.play.finished


@pytest.mark.parametrize("size", [(320, 200), (320, 560)])
def test_a_medal_and_a_licence_arrive_in_turn_and_hold_nothing_up(game, monkeypatch, size):
    reward = Reward((("Pay", "{brake} $5"),), "Student", "Jobs near home")

    monkeypatch.setattr(Journal, "reward", reward)
    running, heard = game(size=size), []
    monkeypatch.setattr(running.app.stage.speaker, "play", heard.append)
    running.go(ToChallenge(course(**DASH)))
    to_the_end(running)
    assert "Silver" not in running.words and "count" in heard
    for _ in range(25):
        running.screen.menu.pages[0].tick(0.1)
    running.run(0)
    for words in ("Silver", "less for gold", "Made up for", "LICENCE EARNED", "{brake} $5"):
        assert words in running.words
    assert [each for each in heard if each != "count"] == ["medal", "licence"]
    running.pick("Try again")
    assert running.page is None and running.sim.time_s < 0.1
