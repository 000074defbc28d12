"""Building and flying things from a few keywords."""

import tomllib
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from game.aircraft.description import AircraftFile
from game.aircraft.loading import build_aircraft, cached_aircraft
from game.aircraft.reading import read_aircraft
from game.files import checking
from game.files.folders import CONFIGS, find
from game.physics import attitude
from game.physics.air import GRAVITY_M_S2
from game.physics.readings import Readings
from game.pilots.crew import seat_pilots
from game.sim.csv_log import StepRecorder, columns
from game.sim.pilot import Pilot
from game.sim.scenario import Scenario, ScenarioFile, gather
from game.sim.simulation import Simulation
from game.world.description import WorldFile

SHIPPED = sorted(path.stem for path in (CONFIGS / "aircraft").glob("*.toml"))


@cache
def shipped(name, coupled=True):
    path = CONFIGS / "aircraft" / f"{name}.toml"
    return cached_aircraft(path, read_aircraft(path), coupled)


def data_of(name):
    """A shipped aircraft's file as a dictionary, ready to be changed."""
    return tomllib.loads((CONFIGS / "aircraft" / f"{name}.toml").read_text(encoding="utf-8"))


def built(data, coupled=True):
    path = Path("test.toml")
    return build_aircraft(path, checking.check(path, data, AircraftFile), coupled)


def surface(sections, **keys):
    """Sections are (forward, right, down, chord)."""
    listed = [{"leading_edge_m": list(each[:3]), "chord_m": each[3]} for each in sections]
    return {"sections": listed, **keys}


def simulation_of(aircraft="trainer", world="flat", **keys):
    """The aircraft and the world are each a name or a dictionary."""

    def follow(kind, given, table):
        if isinstance(given, dict):
            return Path("test.toml"), checking.check(Path("test.toml"), given, table)
        path = find(kind, str(given))
        return path, read_aircraft(path) if kind == "aircraft" else checking.load_shared(
            path, table
        )

    path = Path("scenario.toml")
    file = checking.check(path, {"aircraft": "", **keys}, ScenarioFile)
    parts = *follow("aircraft", aircraft, AircraftFile), *follow("world", world, WorldFile)
    traffic = ()
    if file.traffic or file.start.launch == "aerotow":
        traffic = gather(file.model_copy(update={"aircraft": "trainer"}), path).traffic
    return Simulation(Scenario(path, file, *parts, traffic))


def fly(aircraft="trainer", world="flat", **keys):
    """The CSV's columns as attributes, with the raw `log`, the `events` and the `sim`."""
    seat_pilots(sim := simulation_of(aircraft, world, **keys))
    return tracks_of(sim)[0]


def tracks_of(sim, done=None):
    """Fly it for its duration, and return what `fly` does for each vehicle."""
    batches = [[] for _ in sim.vehicles]
    sim.ask_pilots()
    recorders = [
        StepRecorder(lambda log, controls, _, own=own: own.append((log, controls)), vehicle)
        for own, vehicle in zip(batches, sim.vehicles, strict=True)
    ]
    sim.listeners += recorders
    for each in recorders:
        each.begin(sim)
    events = sim.run_to(sim.scenario.file.duration_s, done)
    sim.ask_pilots()
    for each in recorders:
        each.finish()
        sim.listeners.remove(each)
    return [
        _table(sim, [log for log, _ in own], [each for _, rows in own for each in rows], events)
        for own in batches
    ]


def tabulate(sim, runs):
    controls = [given for rows, given in runs for _ in rows]
    return _table(sim, [rows for rows, _ in runs], controls, [])


def _table(sim, logs, controls, events):
    # As bytes, since numpy joins records a field at a time.
    log = np.frombuffer(b"".join(rows.tobytes() for rows in logs), logs[0].dtype)
    table = columns(log, controls, [sim.rate_hz])
    return SimpleNamespace(sim=sim, log=log, controls=controls, events=events, **table)


def energy_j(flown):
    """Kinetic and potential, at each step."""
    airframe, log = flown.sim.player.aircraft.model.balance[0], flown.log
    rates = log["rates_body_rad_s"]
    turning_j = 0.5 * np.einsum("ti,ij,tj->t", rates, airframe["inertia_kg_m2"], rates)
    per_kg = 0.5 * np.sum(log["velocity_ned_m_s"] ** 2, axis=1) + GRAVITY_M_S2 * flown.altitude_m
    return turning_j + airframe["mass_kg"] * per_kg


def to_world(row):
    return attitude.to_matrix(row.attitude if isinstance(row, Readings) else row["attitude"])


class Hands(Pilot):
    """For an assist to wrap. It holds what the test gives it."""

    def __init__(self, controls):
        self.controls = controls

    def fly(self, motion, dt_s):
        return self.controls

    def steps_to_hold(self, time_s, rate_hz):
        return 1
