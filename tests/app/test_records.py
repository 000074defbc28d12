import os
import subprocess
import sys
import tomllib

import pytest

from game.career.records import Records
from game.missions.challenge import load_challenge
from game.screens import destinations as to
from game.services.settings import Settings, settings_store
from tests.support import environment

SPRINT = """
aircraft = "trainer"
world = "flat"
medals = { bronze = 9, silver = 3.5, gold = 1 }
start = { altitude_m = 100, airspeed_m_s = 50 }
goal = [{ gate = { north_m = 150, east_m = 0, altitude_m = 100 } }]
"""


@pytest.fixture
def sprint(home):
    (home / "challenges").mkdir()
    (home / "challenges/sprint.toml").write_text(SPRINT)
    return load_challenge("sprint")


def test_a_best_run_is_kept_and_comes_back_as_a_ghost(game, sprint):
    running = game()
    running.app.router.open(to.ToChallenge(sprint))
    running.run(3.5, fps=4)
    assert running.page == "New best"
    running.run(1)  # for the score to count up
    assert "0:03.0 Silver" in running.words
    running.close()

    running = game()
    running.app.router.open(to.ToChallenge(sprint))
    ghost = running.screen.attempt.ghost
    assert ghost.snapshot(2.0).position_ned_m[0] == pytest.approx(100, abs=0.5)
    running.sim.player.motion.position_ned_m[0] -= 20
    running.run(0.5)
    with_ghost, running.screen.attempt.ghost = running.pixels(), None
    running.run(0)
    assert abs(running.pixels() - with_ghost).max() > 20
    running.run(3.5, fps=4)
    assert "Your best is 0:03.0" in running.words


@pytest.mark.parametrize("key", ["Backspace", "U", "["])
def test_a_helped_run_sets_no_record(game, sprint, key):
    running = game(size=(64, 40))
    running.app.router.open(to.ToChallenge(sprint))
    running.run(2.5, fps=4)
    running.tap(key)
    running.run(3, fps=4)
    assert running.page == "Finished"
    assert running.app.archive.records.best(sprint) is None


def test_a_course_that_goes_by_a_very_long_file_name_keeps_its_best(sprint):
    nameless = sprint.file.model_copy(update={"name": ""})
    long = type(sprint)(sprint.path.with_stem("a" * 240), nameless, sprint.scenario)
    assert Records(pytest.fail).submit(long, 3.0, "none", "")


def test_two_copies_keep_both_their_records(sprint):
    bridge, first, second = load_challenge("bridge"), Records(pytest.fail), Records(pytest.fail)
    assert first.submit(sprint, 3.0, "none", "")
    assert second.submit(bridge, 99.0, "none", "")
    assert not Records(pytest.fail).submit(sprint, 4.0, "none", "")
    assert not first.submit(bridge, 120.0, "none", "")
    assert [Records(pytest.fail).best(each) for each in (sprint, bridge)] == [3.0, 99.0]


WRITER = """
import sys
from game.files.folders import user_folder
from game.files.saving import Store
from game.career.records import RecordsFile
store = Store(user_folder() / "records.toml", RecordsFile, sys.exit)
for number in range(int(sys.argv[2])):
    row = {"challenge": "x", "score": 1.0}
    store.edit(lambda data: data.setdefault("best", {}).update({f"{sys.argv[1]}{number}": row}))
    print(number, flush=True)
"""


def writer(name, count):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, name, str(count)], env=environment(), stdout=subprocess.PIPE
    )


def test_copies_that_save_at_the_same_moment_lose_nothing(home):
    for each in [writer(name, 15) for name in "ab"]:
        each.communicate()
    assert len(tomllib.loads((home / "records.toml").read_text())["best"]) == 30


def test_being_killed_during_a_save_loses_nothing_earlier(home):
    for name in "abc":
        with writer(name, 10_000) as process:
            for _ in range(5):
                process.stdout.readline()
            process.kill()
    kept = tomllib.loads((home / "records.toml").read_text())["best"]
    assert {f"{name}{number}" for name in "abc" for number in range(5)} <= kept.keys()


def test_editing_a_course_leaves_its_old_best_alone(sprint, home):
    records = Records(pytest.fail)
    records.submit(sprint, 3.0, "none", "")
    (home / "challenges/sprint.toml").write_text(SPRINT.replace("150", "15"))
    assert records.best(load_challenge("sprint")) is None
    (home / "challenges/sprint.toml").write_text('name = "Renamed"' + SPRINT.replace("3.5", "4"))
    assert records.best(load_challenge("sprint")) == 3.0


@pytest.mark.parametrize(
    "content", [b"volume = \x00\xff", b"format = 2\nvolume = 0.1", b"volume = 7"]
)
def test_a_damaged_or_newer_file_is_kept_aside_with_a_message(home, content):
    (home / "settings.toml").write_bytes(content)
    told = []
    store = settings_store(told.append)
    assert store.value == Settings()
    assert "settings.toml" in told[0]
    store.edit(lambda data: data.update(units="metric"))
    assert (home / "settings-kept.toml").read_bytes() == content
    assert "settings-kept.toml" in told[1]
    assert settings_store(pytest.fail).value.units == "metric"


def test_a_players_comments_survive_a_save(home):
    (home / "settings.toml").write_text("# quiet, for the train\nvolume = 0.2\n", "utf-16")
    settings_store(pytest.fail).edit(lambda data: data.update(units="metric"))
    assert "# quiet, for the train" in (home / "settings.toml").read_text("utf-8")


def test_a_full_disk_stops_nothing_and_the_record_is_saved_once_there_is_room(
    game, sprint, home, monkeypatch
):
    def full(_):
        raise OSError(28, "No space left on device")

    (home / "settings.toml").write_text("volume = 0.2")
    running = game(size=(64, 40))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        running.app.preferences.set(volume=0.5)
        running.app.router.open(to.ToChallenge(sprint))
        running.run(3.5, fps=4)
        running.tap("F12", "R")
        running.app.archive.wait()
    assert "No space left" in running.app.stage.notices.problem
    assert (running.app.preferences.settings.volume, running.app.archive.records.best(sprint)) == (
        0.5,
        3.0,
    )
    assert (home / "settings.toml").read_text() == "volume = 0.2"
    running.app.archive.records.submit(load_challenge("bridge"), 99.0, "none", "")
    assert Records(pytest.fail).best(sprint) == 3.0


def test_a_folder_that_cannot_be_made_stops_nothing(game, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CHANDELLE_HOME", str(tmp_path / "file" / "home"))
    running = game(menu=True, size=(64, 40))
    running.pick("Settings", "Units")
    assert "can't be saved" in running.app.stage.notices.problem
    running.tap("Escape")
    running.pick("Replays", "Back", "Fly now")
    running.run(4, fps=4)
    running.tap("R")
    assert running.screen.flying
