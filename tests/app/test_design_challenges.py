import shutil

import pygame
import pytest

from game.files.folders import CONFIGS
from game.missions.budget import entered
from game.missions.challenge import load_challenge
from game.screens import destinations as to
from tests.support import SAMPLES

HOP = """
name = "Hop"
aircraft = "starters/plank.toml"
world = "flat"
score = "distance"
medals = { bronze = 5, silver = 500, gold = 900 }
start = { altitude_m = 21, airspeed_m_s = 12 }
design = { span_m = 2 }
load = { cabin_kg = 0.2 }
goal = [{ glide = { altitude_m = 20 } }]
"""


@pytest.fixture
def hop(home):
    shutil.copytree(CONFIGS / "starters", home / "challenges/starters")
    shutil.copy(SAMPLES / "designs/two-metres.toml", home / "mine.toml")
    (home / "challenges/hop.toml").write_text(HOP)
    return load_challenge("hop")


def finish(running):
    while not running.page:
        running.run(1, fps=4)


def test_a_best_outlives_its_design_and_a_save_changes_no_flight(game, hop, home):
    running, mine = game(size=(96, 54)), home / "mine.toml"
    running.go(to.ToChallenge(entered(hop, mine)))
    mine.write_text(mine.read_text().replace("1, -0.09]", "3, -0.09]"))
    running.run(0.75, fps=4)
    running.tap("R")
    finish(running)
    assert running.page == "New best"
    assert running.sim.player.aircraft.reference.span_m == 2
    best = running.app.archive.records.best(hop)
    running.run(2, fps=4)  # for the score to count up
    assert f"{best:.0f} m Bronze" in running.words
    running.pick("Share your best run")
    running.pick("replay")
    running.run(0.5, fps=4)
    assert running.sim.player.aircraft.mass_kg == pytest.approx(1.9)

    running.go(to.ToChallenge(entered(hop, hop.scenario.aircraft_path)))
    running.run(0.5, fps=4)
    assert [each.aircraft.name for each in running.screen.frame().things] == ["Plank", "Shearwater"]
    assert f"best {best:.0f} m" in running.words
    with_ghost, running.screen.attempt.ghost = running.pixels(), None
    running.run(0)
    assert abs(running.pixels() - with_ghost).max() > 5
    running.tap("Backspace")
    finish(running)
    assert running.page == "Finished"

    # A run that is dropped on the window is raced in a design of one's own.
    running.app.archive.close()
    running.post(pygame.DROPFILE, file=str(next((home / "shared").iterdir())))
    running.run(0)
    assert not hasattr(running.screen, "play") and "Plank" in running.words
    assert running.app.archive.runs.rival(hop).score == best


def test_the_menu_leads_to_the_workshop_with_the_starter(game):
    running = game(size=(96, 54), menu=True)
    running.pick("Challenges", "Out of the Eyrie")
    running.run(0.2)
    assert "Mule" in running.words
    running.tap("F2")
    running.run(0.2)
    assert running.play.challenge.entered and running.sim.player.aircraft.mass_kg > 790 + 300
