import io

import numpy as np
import pytest

from game.files.folders import CONFIGS
from game.missions.challenge import load_challenge
from game.screens.destinations import ToChallenge, ToFreeFlight
from game.sim.csv_log import CsvLog
from game.sim.free_flight import free_flight


def ahead(north_m, aircraft="cub", **start):
    start = {"north_m": north_m, "altitude_m": 505, "airspeed_m_s": 36} | start
    return {
        "start": {"altitude_m": 500, "airspeed_m_s": 36},
        "traffic": [{"name": "Other", "aircraft": aircraft, "start": start}],
    }


@pytest.mark.drawn
def test_traffic_is_drawn_as_its_own_aircraft_and_shrinks_to_a_speck(game):
    def seen(north_m):
        running = game(**ahead(north_m))
        view = running.screen.picture.follow(frame := running.play.frame(), 0)
        pictures = []
        for things in (frame.things, frame.things[:1]):
            running.display.begin((320, 200))
            running.screen.picture.draw_scene(type(frame)(things), view)
            running.display.finish()
            pictures.append(running.pixels())
            running.screen.picture.reset()
        changed = np.abs(np.subtract(*pictures)).max(axis=2) > 12
        running.close()
        return changed.sum(), pictures[0][changed]

    (near, colors), (far, _), (speck, _), (behind, _) = map(seen, (25, 150, 2000, -100))
    assert near > 5 * far > 0
    assert (0 < speck < 12, behind) == (True, 0)
    assert colors[:, 0].mean() > colors[:, 2].mean() + 20  # the cub is yellow


def test_traffic_is_named_mapped_and_heard(game):
    running = game(aircraft="glider", **ahead(400))
    running.run(0.1)
    assert "Other" in running.words
    (heard,) = running.app.stage.speaker.cues.others
    assert 0.05 < heard.loudness < 0.3
    assert heard.doppler == pytest.approx(1, abs=0.01)  # they keep their distance
    running.close()
    running = game(size=(960, 540), aircraft="glider", **ahead(1500, heading_deg=180))
    running.tap("M")
    (heard,) = running.app.stage.speaker.cues.others
    assert heard.doppler == pytest.approx(1 / (1 - 72 / 340), rel=0.02)
    red, green, blue = running.pixels()[170:400, 630:870].transpose(2, 0, 1)
    assert ((abs(red - 115) < 12) & (abs(green - 230) < 12) & (blue > 243)).any()


def test_a_key_or_the_menu_follows_the_traffic_and_comes_back(game):
    running = game(**ahead(900))
    running.tap("4")
    assert "Following Other" in running.words
    view = running.screen.picture.follow(running.play.frame(), 0)
    assert view.position_m[0] == pytest.approx(885, abs=10)
    running.tap("Escape")
    running.pick("Assists and views", "Follow")
    running.tap("Escape", "Escape")
    assert "Following" not in running.words


def test_a_collision_ends_the_flight_and_can_be_rewound(game):
    running = game(size=(64, 40), **ahead(400, altitude_m=500, heading_deg=180))
    running.run(7, fps=4)
    assert (running.page, "Trainer and Other collided" in running.words) == ("Collided", True)
    running.pick("Rewind")
    running.run(0.1)
    assert not any(each.over for each in running.sim.vehicles)


def test_free_flight_has_traffic_until_it_is_turned_off(game):
    running = game(size=(64, 40), menu=True)
    running.pick("Fly now")
    assert len(running.sim.vehicles) > 3
    running.tap("Escape")
    running.pick("Settings", "Traffic")
    running.go(ToFreeFlight(lambda: free_flight("trainer")))
    assert len(running.sim.vehicles) == 1


def test_the_menu_starts_an_aerotow_and_the_release_key_ends_it(game):
    running = game(size=(64, 40), menu=True)
    running.app.preferences.set(aircraft="glider", place="Lakeside aerotow")
    running.pick("Free flight", "Fly")
    running.run(9, fps=4)
    assert "ON TOW" in running.words
    assert running.sim.player.motion.cable_n > 0
    running.tap("Z")
    running.run(0.25, fps=4)
    assert "ON TOW" not in running.words


def test_a_demonstration_flies_itself_sets_no_record_and_hands_over(game):
    running, lesson = game(size=(64, 40)), load_challenge("turns", "lesson")
    running.go(ToChallenge(lesson))
    running.tap("Escape")
    running.pick("Show me")
    running.key("Up", True)  # which would dive into the ground
    while not running.play.finished:
        running.play.run(0.25)
    running.key("Up", False)
    running.run(1)
    assert running.page == "Flown by the built-in pilot"
    assert running.app.archive.records.best(lesson) is None
    running.pick("Fly it yourself")
    assert (running.play.challenge, running.play.demo) == (lesson, False)


def test_braces_in_a_name_stay_text(game):
    keys = ahead(200, altitude_m=20, pitch_deg=-40)
    keys["traffic"][0]["name"] = "{nose_up} {5 m}"
    running = game(**keys)
    running.run(1.5)
    assert "{nose_up} {5 m} hit the ground" in running.words


def test_the_log_and_the_watch_on_the_aircrafts_file_outlast_a_replay(game, tmp_path):
    running, text, path = game(size=(64, 40)), io.StringIO(), tmp_path / "mine.toml"
    path.write_text(toml := (CONFIGS / "aircraft" / "cub.toml").read_text("utf-8"))
    running.go(ToFreeFlight(lambda: free_flight(str(path), "flat"), CsvLog(text, None)))
    running.run(1)
    running.tap("Escape")
    running.pick("Watch the replay")
    path.write_text(toml.replace('"Cub"', '"Edited"'))
    running.tap("Escape")
    running.pick("Back to the flight", "Resume")
    running.run(1)
    running.screen.close()
    times_s = np.genfromtxt(io.StringIO(text.getvalue()), delimiter=",", names=True)["time_s"]
    assert np.unique(times_s) == pytest.approx(np.arange(241) / 120)
    assert running.sim.player.aircraft.name == "Edited"
