"""What was made with version 0.1, and written against it, still opens and runs."""

import json
import re
import runpy
import shlex
import shutil
import tomllib
import zipfile
from itertools import pairwise

import numpy as np
import pytest

from game.api import Flight
from game.career.records import Records
from game.cli.flags import make_parser
from game.cli.main import main
from game.files.folders import CONFIGS
from game.missions.challenge import load_challenge
from game.screens.destinations import ToChallenge
from game.sim.scenario import load_scenario
from tests.support import SAMPLES
from tests.support.pads import FLIGHT_STICK, VirtualDevice

RELEASE = SAMPLES / "release-0.1"
with zipfile.ZipFile(RELEASE / "home.zip") as archive:
    SAID = json.loads(archive.read("said.json"))
COMMANDS = (RELEASE / "commands.txt").read_text("utf-8").splitlines()


@pytest.fixture(autouse=True)
def stored(home, monkeypatch):
    shutil.unpack_archive(RELEASE / "home.zip", home)
    monkeypatch.chdir(home)


def test_the_release_made_them():
    assert SAID["commit"] == "ba7ae3b"


def test_each_of_its_aircraft_starts_and_goes_on(home):
    paths = sorted((home / "aircraft").iterdir())
    for path in paths:
        flight = Flight(path)
        first, log = flight.state, flight.fly(1)
        assert not flight.ending, path.name
        assert np.ptp(log["airspeed_m_s"]) < 0.03 * first["airspeed_m_s"] + 0.01, path.name
    assert len(paths) == 15


def test_its_scenarios_and_worlds_open(home):
    worlds = {load_scenario(str(path)).world_path for path in (home / "scenarios").iterdir()}
    assert home / "worlds/old-hills.toml" in worlds
    assert Flight("old-cub", world="old-flat", on_ground=True).state["on_ground"]
    ramp = Flight("old-car", world="old-ramp")
    assert abs(ramp.state["pitch_deg"]) + abs(ramp.state["roll_deg"]) > 5


def test_each_best_is_still_that_of_its_course():
    records = Records(pytest.fail)
    for key, score in SAID["bests"].items():
        kind, name = key.split()
        standings = records.standings(load_challenge(name, kind))
        assert [each.best.score for each in standings] == [score], key


def test_its_settings_bindings_and_ghost(game, home):
    running = game(size=(64, 40))
    VirtualDevice(name="Pad"), VirtualDevice(FLIGHT_STICK, axes=8, name="Stick")
    running.go(ToChallenge(load_challenge("sprint")))
    running.run(0)
    app, devices, bound = running.app, running.app.inputs.devices, SAID["bindings"]
    assert not app.stage.notices.problem
    written = tomllib.loads((home / "settings.toml").read_text("utf-8"))
    assert app.preferences.settings.model_dump(include=set(written)) == written
    tables = [devices.bindings.keys, *(each.buttons for each in devices.connected)]
    for now, then in zip(tables, [bound["keys"], *bound["buttons"]], strict=True):
        assert {action: list(now.get(action, [])) for action in then} == then
    for device, then in zip(devices.connected, bound["axes"], strict=True):
        assert {role: each.model_dump() for role, each in device.axes.items()} == then
    ghost = running.screen.attempt.ghost
    assert ghost.snapshot(2.0).position_ned_m[0] == pytest.approx(100, abs=0.5)


def test_a_script_finds_what_it_found(capsys):
    runpy.run_path(str(RELEASE / "script.py"))
    now, then = json.loads(capsys.readouterr().out), SAID["script"]
    for key in ("steps", "after_the_crash", "refusal"):
        assert now[key] == then[key]
    assert now["endings"][0] is None
    assert "hit the ground" in now["endings"][1]
    assert now["fall_s"] == pytest.approx(then["fall_s"], abs=0.02)
    # The flight model has been refined since, and rolls up to 2° further in this time.
    for key in ("trimmed", "last"):
        for name, value in then[key].items():
            slack = 2 if "_deg" in name or name.endswith("_m") else 0.1 * abs(value) + 0.2
            assert now[key][name] == pytest.approx(value, abs=slack), (key, name)


def test_each_flag_means_what_it_did():
    for line, then in SAID["options"].items():
        now = json.loads(json.dumps(vars(make_parser().parse_args(shlex.split(line)))))
        assert {name: now[name] for name in then} == then, line


def keys_in(data, above=""):
    for key, value in data.items() if isinstance(data, dict) else ():
        yield f"{above}.{key}"
        yield from keys_in(value, f"{above}.{key}")


@pytest.mark.parametrize("command", ["sim", "export", "new", "list", "check"])
def test_a_command_runs_and_prints_in_the_same_form(command, capsys, home):
    for line in (each for each in COMMANDS if each.startswith(command) and "--plot" not in each):
        words = shlex.split(line)
        assert main(words) == 0
        now, then = capsys.readouterr().out, SAID["printed"].get(line)
        if then and "--json" in words:
            assert set(keys_in(json.loads(then))) <= set(keys_in(json.loads(now)))
        elif then:
            rows = list(zip(now.splitlines(), then.splitlines(), strict=True))
            assert rows[0][0].startswith(rows[0][1])  # new columns come last
            for new, old in rows if command == "export" else ():
                for found, was in zip(re.split("[,|=]", new), re.split("[,|=]", old), strict=False):
                    assert found == was or float(found) == pytest.approx(float(was), abs=2e-8), line
        for flag, name in pairwise(words):
            assert flag not in ("-o", "--output", "--replay") or (home / name).stat().st_size


def narrower(then, now, schemas, place):
    """Each way in which a JSON Schema now refuses what it took."""
    then, now = (
        whole["$defs"][each["$ref"].rpartition("/")[2]] if "$ref" in each else each
        for each, whole in zip((then, now), schemas, strict=True)
    )
    if "anyOf" in then or "anyOf" in now:
        for old in then.get("anyOf", [then]):
            faults = [[*narrower(old, new, schemas, place)] for new in now.get("anyOf", [now])]
            yield from min(faults, key=len)
        return
    if now.get("type") != then.get("type") or set(then.get("enum", ())) - set(now.get("enum", ())):
        yield place
    for sign, bounds in (
        (1, ("maximum", "exclusiveMaximum", "maxItems", "maxLength", "maxProperties")),
        (-1, ("minimum", "exclusiveMinimum", "minItems")),
    ):
        for bound in set(bounds) & set(now):
            if bound not in then or sign * now[bound] < sign * then[bound]:
                yield f"{place}: {bound}"
    yield from (
        f"{place}: {key}" for key in {*now.get("required", ())} - {*then.get("required", ())}
    )
    for key, old in then.get("properties", {}).items():
        new = now.get("properties", {}).get(key)
        yield from narrower(old, new, schemas, f"{place}.{key}") if new else [f"{place}.{key}"]
    for inner in ("items", "additionalProperties", "propertyNames"):
        if isinstance(then.get(inner), dict):
            yield from narrower(then[inner], now.get(inner, {}), schemas, place)


def test_each_key_takes_all_that_it_took(capsys):
    for line in (each for each in COMMANDS if each.startswith("schema")):
        assert main(line.split()) == 0
        schemas = json.loads(SAID["printed"][line]), json.loads(capsys.readouterr().out)
        assert not list(narrower(*schemas, schemas, line))


def test_each_shipped_name_is_still_there(home):
    for path in home.glob("*/old-*.toml"):
        assert (CONFIGS / path.parent.name / path.name.removeprefix("old-")).is_file()
