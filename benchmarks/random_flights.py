"""Fly random aircraft, traffic, ropes and weather, and look at every step for a NaN.

./chandelle --dev python -m benchmarks.random_flights [HOURS [SEED]]

A sortie's seed and world repeat it. Hours are on the simulation's clock, and a wreck's don't count.
"""

import contextlib
import signal
import sys
import time
import traceback
import warnings
from collections import Counter
from functools import cache

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from game.choices import ASSIST_LEVELS, RATE_LADDER_HZ, STEPPINGS
from game.errors import UserError
from game.physics.records import MOTION
from game.pilots.assists import Assists
from game.pilots.crew import seat_pilots
from game.pilots.traffic.populate import populate
from game.sim.commands import Controls
from game.sim.events import Crash, Damage, Release, Touchdown
from game.sim.pilot import Pilot
from game.sim.simulation import Listener
from tests.sim.test_any_aircraft import SLOPE, mutant, start_of
from tests.support import SAMPLES
from tests.support.flying import SHIPPED, simulation_of

WORLDS = ["hills", "islands", str(SAMPLES / "place" / "tarn.toml"), "flat", SLOPE]
WORLD_SHARES = 0.45, 0.25, 0.15, 0.1, 0.05
# Each kind's odds, and the seconds in one of its sorties. The last two take much of Python's time.
KINDS = {"alone": (0.47, 3000), "winch": (0.15, 1500), "crowd": (0.15, 1200)}
KINDS |= {"aerotow": (0.15, 240), "traffic": (0.08, 300)}
RATES_HZ = (1.0, 2.0, 120.0, *RATE_LADDER_HZ)
AIRS = "sun_thermals", "wave", "rotor"
GLIDERS = "glider", "racer", "trainer", "cub"
UNBOUNDED = "fuel_kg", "airborne_s"  # infinity has a meaning in these
TUMBLE_S, MOST_FAULTS = 4.0, 20
MOST_STEPS, MOST_RUNS = 300_000, 12_000  # in a sortie. Each run of steps is a turn of Python


class RandomHands(Pilot):
    """They leave the trimmed controls by up to `vigor`, and now and then pull every lever."""

    def __init__(self, random, trimmed, vigor):
        self._random, self._trimmed, self._vigor = random, trimmed, vigor

    def fly(self, motion, dt_s):
        random, controls = self._random, self._trimmed
        if random.random() < 0.15 * self._vigor:
            levers = dict(zip(Controls._fields[4:], random.random(15).tolist(), strict=True))
            counts = {name: float(random.integers(3)) for name in ("release", "fail_engine")}
            controls = controls._replace(**levers | counts)
        elevator, aileron, rudder = (self._vigor * random.uniform(-1, 1, 3)).tolist()
        return controls._replace(
            elevator=elevator, aileron=aileron, rudder=rudder, dump=float(random.random() < 0.1)
        )

    def steps_to_hold(self, time_s, rate_hz):
        return max(round(self._random.uniform(0.2, 8) * rate_hz), 1)


@cache
def bounded_columns():
    """Which of a MOTION's eight-byte words must be finite, and which must only be numbers."""
    kinds = np.zeros(1, MOTION)
    for name in MOTION.names:
        kinds[name] = (MOTION[name].base.kind == "f") * (1 + (name in UNBOUNDED))
    words = structured_to_unstructured(kinds, float)[0]
    assert len(words) == MOTION.itemsize // 8
    return words == 1, words == 2


class Inspector(Listener):
    def __init__(self, tally):
        self._tally, self._rows, self._unseen, self.runs = tally, [], 0, 0

    def watch(self, sim, events):
        self.runs += 1
        for vehicle in sim.vehicles:
            self._rows.append(vehicle.log.tobytes())
            steps, motion = len(vehicle.log), vehicle.motion
            self._unseen += steps
            if not vehicle.ending:
                self._tally["vehicle"] += (seconds := steps / sim.rate_hz)
                self._tally["aloft"] += seconds * (not motion.on_ground)
                self._tally["on a cable"] += seconds * bool(motion.on_cable)
        for event in events:
            if isinstance(event, Crash):
                self._tally[event.ending.title] += 1
                stepping = next(
                    each.stepping for each in sim.vehicles if each.name == event.vehicle
                )
                if "blew up" in event.ending.title:  # which `auto` is there to prevent
                    self._tally[f"blew up on {stepping}"] += 1
            elif isinstance(event, Damage | Release | Touchdown):
                self._tally[type(event).__name__] += 1
        if self._unseen > 500:
            self.look(sim)

    def look(self, sim):
        words = np.frombuffer(b"".join(self._rows)).reshape(-1, MOTION.itemsize // 8)
        self._tally["steps"] += self._unseen
        self._rows, self._unseen = [], 0
        finite, bounded, unbounded = np.isfinite(words).all(axis=0), *bounded_columns()
        assert finite[bounded].all(), f"words {np.flatnonzero(bounded & ~finite)} of a motion"
        assert not np.isnan(words[:, unbounded]).any()


def check_states(sim):
    """What no log holds: engines, legs, actuators and stores."""
    for part in (part for vehicle in sim.vehicles for part in vehicle.state):
        for name in part.dtype.names or [...]:
            assert not np.isnan(part[name]).any(), name


def weather_of(random):
    on = {key: bool(random.random() < 0.5) for key in AIRS}
    return on | {
        "wind_m_s": float(random.choice([0, 2, 4, 6, 9, 12, 18, 30, 150])),
        "wind_from_deg": random.uniform(0, 360),
        "turbulence": float(random.choice([0, 0.1, random.random(), 1])),
        "thermals_m_s": float(random.choice([0, 3, 5, 15])),
        "cloud_base_m": random.choice([None, None, 200.0, 1500.0, 12_000.0]),
        "time_of_day_h": float(random.choice([13, 16, random.uniform(0, 24)])),
        "cloud_cover": random.choice([None, None, 0.0, 1.0]),
        "buoyancy_rad_s": random.uniform(0.005, 0.03),
        "seed": int(random.integers(10**9)),
    }


def simulation(kind, world, random):
    name = random.choice(GLIDERS if kind in ("winch", "aerotow") else SHIPPED)
    north_m, east_m = random.uniform(-9000, 9000, 2).tolist()
    place, traffic = {"north_m": north_m, "east_m": east_m}, []
    start = place | (start_of(random) if random.random() < 0.4 else {"trim": random.random() < 0.7})
    weather = weather_of(random)
    if kind in ("winch", "aerotow", "traffic"):
        weather["wind_m_s"] = min(weather["wind_m_s"], random.uniform(0, 14))
    if kind == "winch":
        start = {"launch": "winch", "runway": ""}
    elif kind == "aerotow":
        start = {"launch": "aerotow", "tug": str(random.choice(["tug", "tug", "bush", "twin"]))}
    elif kind == "crowd":  # in a ring and flying inward, so that some collide
        for turn in np.linspace(0, 360, random.integers(2, 4), endpoint=False).tolist():
            away = 150 * np.exp(1j * np.radians(turn))
            own = {"north_m": north_m - away.real, "east_m": east_m - away.imag, "trim": False}
            own |= {"heading_deg": turn, "altitude_m": 2500.0}
            traffic.append({"aircraft": str(random.choice(SHIPPED)), "start": own})
        start = traffic.pop()["start"]
    elif random.random() < 0.2:
        start = [{"final": True}, {"ridge": ""}, {"launch": "discus"}][random.integers(3)]
    stepping = STEPPINGS[random.integers(4)] if random.random() < 0.3 else "auto"
    rate_hz = float(random.choice([1000, 20_000] if random.random() < 0.04 else RATES_HZ))
    return simulation_of(
        mutant(name, random, int(random.choice([0, 1, 3]))),
        world,
        start=start | {"ballast": random.choice([None, 1.0, random.random()])},
        weather=weather,
        traffic=traffic,
        physics={"rate_hz": rate_hz, "stepping": stepping},
    )


def seat_random_pilots(sim, kind, random):
    """The tug and free flight's traffic keep their own."""
    for vehicle in sim.vehicles if kind == "crowd" else [sim.player]:
        trimmed, vigor = vehicle.initial.controls, random.choice([0.02, 0.1, 0.3, 1])
        pilot = RandomHands(random, trimmed, vigor)
        if kind == "aerotow" or random.random() < 0.08:
            pilot = Assists(vehicle.aircraft, trimmed, ASSIST_LEVELS[random.integers(2)], pilot)
        vehicle.seat(pilot)


def sortie(seed, world, tally):
    """One simulation, started again after each crash, with other hands or another rate."""
    random = np.random.default_rng(seed)
    kind = str(random.choice(list(KINDS), p=[odds for odds, _ in KINDS.values()]))
    try:
        seat_pilots(sim := simulation(kind, world, random))
    except UserError:
        tally["refused"] += 1
        return
    if kind == "traffic":
        populate(sim)
    sim.listeners.append(inspector := Inspector(tally))
    left_s, last_step = KINDS[kind][1], tally["steps"] + MOST_STEPS
    tally["sorties"] += 1
    for _ in range(60):
        sim.restart()
        seat_random_pilots(sim, kind, random)
        end_s = min(left_s, random.uniform(30, 600), 0.4 * MOST_STEPS / sim.rate_hz)
        sim.run_to(end_s, lambda: sim.player.ending or inspector.runs > MOST_RUNS)
        left_s -= sim.time_s
        weather = sim.scenario.file.weather
        for key in ("flown", kind, *(each for each in AIRS if getattr(weather, each))):
            tally[key] += sim.time_s
        if sim.player.over:
            sim.advance(sim.player.controls, min(round(TUMBLE_S * sim.rate_hz), 500))
        inspector.look(sim)
        check_states(sim)
        if left_s < 1 or tally["steps"] > last_step or inspector.runs > MOST_RUNS:
            break
        if random.random() < 0.15:
            sim.rate_hz = float(random.choice(RATES_HZ))


def report(tally, faults):
    def hours(*keys):
        return ", ".join(f"{key} {tally[key] / 3600:.1f}" for key in keys)

    timed = "flown", "vehicle", "aloft", "on a cable", *KINDS, *AIRS
    print(f"Simulated hours: {hours('flown', *KINDS)}; with {hours(*AIRS)}")
    print(f"Vehicle-hours: {hours(*timed[1:4])}")
    print(", ".join(f"{key} {count:,}" for key, count in sorted(tally.items()) if key not in timed))
    print(f"{faults} faults, in {time.process_time():.0f} s of processor time")


def main(hours=100.0, seed=0):
    warnings.simplefilter("error", RuntimeWarning)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    tally, faults, due_s, seed = Counter(), 0, 0.0, int(seed)
    with contextlib.suppress(KeyboardInterrupt):  # what has been flown still counts
        for world, share in zip(WORLDS, WORLD_SHARES, strict=True):
            due_s += 3600 * hours * share
            while tally["flown"] < due_s and faults < MOST_FAULTS:
                try:
                    sortie(seed, world, tally)
                except Exception as error:
                    faults += 1
                    print(f"seed {seed}, {world}:", *traceback.format_exception(error, limit=-4))
                seed += 1
    report(tally, faults)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
