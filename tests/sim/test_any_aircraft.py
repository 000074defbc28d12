"""Whatever the loader accepts must fly. EXAMPLES=2000 makes this a longer search."""

import contextlib
import copy
import os

import numpy as np
import pytest

from game.aircraft.mesh.assembly import build_mesh
from game.choices import ASSIST_LEVELS, STEPPINGS
from game.errors import UserError
from game.pilots.assists import Assists
from game.sim.commands import Controls
from game.sim.csv_log import columns
from game.sim.workload import overload
from tests.support.flying import SHIPPED, Hands, built, data_of, simulation_of

EXAMPLES = int(os.environ.get("EXAMPLES", "28"))
SLOPE = {"terrain": {"kind": "plane", "slope_deg": 60, "rising_toward_deg": 30}}


def places_in(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])


def mutant(name, random, changes=8):
    """Parts go missing, flags flip, and numbers change by up to a thousand times."""
    data = data_of(name)
    for _ in range(changes):
        trial = copy.deepcopy(data)
        places = [(trial, key) for key in trial] if random.random() < 0.3 else [*places_in(trial)]
        holder, key = places[random.integers(len(places))]
        if isinstance(holder[key], bool):
            holder[key] ^= True
        elif isinstance(holder[key], int | float):
            holder[key] = float(holder[key] * random.choice([0, -1, 1e-3, 0.1, 0.5, 2, 10, 1e3]))
        else:
            del holder[key]
        with contextlib.suppress(UserError):
            data = data if overload(built(trial)) else trial
    return data


def start_of(random):
    if random.random() < 0.5:
        return [{}, {"on_ground": True}, {"launch": "hand"}][random.integers(3)]
    pitch_deg, roll_deg, heading_deg = random.choice([0, 90, -90, 180, 37.0], 3).tolist()
    return {
        "trim": False,
        "altitude_m": float(random.choice([25, 300, 60_000])),
        "airspeed_m_s": float(random.choice([0, 10, 150, 2000])),
        "pitch_deg": pitch_deg,
        "roll_deg": roll_deg,
        "heading_deg": heading_deg,
        "rates_deg_s": random.choice([0, 50, -2000.0], 3).tolist(),
    }


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(EXAMPLES))
def test_it_stays_finite_or_ends_with_a_message(seed):
    name, random = SHIPPED[seed % len(SHIPPED)], np.random.default_rng(seed)
    data, rate_hz = mutant(name, random), float(random.choice([1, 5, 30, 120, 240]))
    physics = {"rate_hz": rate_hz, "stepping": STEPPINGS[random.integers(4)]}
    weather = {"wind_m_s": float(random.choice([0, 10, 150])), "turbulence": random.random()}
    world = ["flat", "hills", SLOPE][random.integers(3)]
    sim = None
    while not sim:  # a start may be refused: it may be in a hill, or need wheels
        with contextlib.suppress(UserError):
            start = start_of(random)
            sim = simulation_of(data, world, start=start, physics=physics, weather=weather)
    assert 0 < build_mesh(sim.player.aircraft).radius_m < np.inf
    hands = Hands(Controls())
    assists = Assists(sim.player.aircraft, Controls(), ASSIST_LEVELS[random.integers(3)], hands)
    for _ in range(40):
        sticks = random.uniform(-1, 1, 4) * random.integers(0, 2, 4)
        hands.controls = Controls(*sticks.tolist(), *random.random(10).tolist())
        controls = assists.fly(sim.player.motion, 1 / rate_hz)
        log = sim.advance(controls, max(round(rate_hz / 4), 1))
        for column, values in columns(log, [controls], [rate_hz]).items():
            assert np.isfinite(values).all(), column
    assert not sim.player.over or sim.player.ending.message
