"""Each key of each stored format stands in a sample, so a later version can't drop one unseen."""

import json
import shutil
import tomllib
import zipfile

import pytest

from game.aircraft.description import AircraftFile
from game.aircraft.loading import load_aircraft
from game.career.career import Career, CareerFile
from game.career.logbook import Entry
from game.career.records import Records, RecordsFile
from game.controls.bindings import Bindings
from game.files.other_units import spellings
from game.files.schema import table_in
from game.missions.challenge import ChallengeFile, load_challenge
from game.missions.judge import Judge
from game.replay.file import Heading
from game.services.settings import Settings, settings_store
from game.sim.scenario import ScenarioFile, load_scenario
from game.sim.simulation import Simulation
from game.workshop.memory import WorkshopFile
from game.world.description import WorldFile
from game.world.loading import load_world
from tests.support import SAMPLES

FOLDER = SAMPLES / "every-key"
FORMATS = (
    *(AircraftFile, WorldFile, ScenarioFile, ChallengeFile, Heading, Settings, Bindings),
    *(RecordsFile, CareerFile, Entry, WorkshopFile),
)


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(FOLDER, home, dirs_exist_ok=True)


def keys_of(table, data=None):
    """All that it can have, or those that `data` gives, with the table that declares each."""
    for key, field in table.model_fields.items():
        name = next((each for each in (key, *spellings(key)) if each in (data or ())), None)
        if data is None or name:
            owner = next(each for each in table.__mro__ if key in each.__annotations__)
            yield f"{owner.__name__}.{key}"
            if inner := table_in(field.annotation):
                for each in [None] if data is None else tables_in(data[name], inner):
                    yield from keys_of(inner, each)


def tables_in(value, table):
    if isinstance(value, dict) and any(key in table.model_fields for key in value):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from tables_in(each, table)


def documents():
    yield from (tomllib.loads(each.read_text("utf-8")) for each in SAMPLES.rglob("*.toml"))
    yield from (json.loads(each.read_bytes()) for each in SAMPLES.glob("*/logbook/*.json"))
    for path in (*SAMPLES.rglob("*.replay"), *SAMPLES.rglob("home.zip")):
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if name.endswith(".toml"):
                    yield tomllib.loads(archive.read(name).decode())
                elif name == "replay.json":
                    yield json.loads(archive.read(name))


def test_no_key_lacks_a_sample():
    seen = {
        key
        for data in documents()
        for table in FORMATS
        if set(data) <= set(table.model_fields)
        for key in keys_of(table, data)
    }
    assert sorted({key for table in FORMATS for key in keys_of(table)} - seen) == []


def test_aircraft():
    mule, plank, tabled = map(load_aircraft, sorted((FOLDER / "aircraft").iterdir()))
    assert (mule.file.derivatives.Cm_de, mule.file.engine[0].spool_s) == (-1.2, 0.5)
    assert (plank.file.throwing_peg, len(plank.model.strips)) == (True, 8)
    assert tabled.reference.span_m == 15


def test_a_world():
    world = load_world(FOLDER / "worlds" / "shore.toml")
    assert world.elevation_m.max() == pytest.approx(400, abs=1)
    assert not world.runways[0].table.papi


def test_weather_over_a_real_place():
    sim = Simulation(load_scenario(str(FOLDER / "scenarios" / "weather.toml")))
    weather = sim.scenario.file.weather
    assert (weather.sun_thermals, weather.wave, weather.rotor) == (True, True, True)
    sim.run_to(1)
    assert [each.ending for each in sim.vehicles] == [None, None]
    here_deg = sim.world.globe.degrees(sim.player.motion.position_ned_m[:2])
    assert here_deg[0] == pytest.approx(-16.49, abs=0.001)


@pytest.mark.parametrize(
    ("name", "goals", "course"),
    [
        ("aloft", "Aloft", "cf7433118d9eb08f"),
        ("budget", "Glide", "7d955b74d61aa07f"),
        ("laps", "Laps", "74dd47ab2195a424"),
        ("rival", "Gate Reach Zone Hold", "334fbf77db77b86b"),
        ("wingman", "Formation", "00c66c8e818439a1"),
    ],
)
def test_a_challenge(name, goals, course):
    challenge = load_challenge(name)
    judge = Judge(challenge, Simulation(challenge.scenario))
    assert [type(goal).__name__ for goal in judge.goals] == goals.split()
    assert challenge.course == course


def test_settings_and_a_career():
    settings = settings_store(pytest.fail).value
    assert (settings.sky, settings.head_inverted) == ("wave", ["yaw", "z"])
    assert Career(Records(pytest.fail), pytest.fail).file.job_medals == {"gold": 1, "bronze": 2}
