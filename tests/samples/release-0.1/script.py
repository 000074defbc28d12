"""A user's script for version 0.1. It prints what it found, as JSON."""

import json
from pathlib import Path

import numpy as np

from game.api import Flight, UserError

flight = Flight(
    "old-trainer",
    world=Path("flat"),
    rate_hz=np.float64(60),
    stepping="averaged",
    weather={"wind_m_s": 3, "wind_from_deg": 90, "turbulence": 0.05, "seed": 4},
    north_m=100,
    east_m=-50,
    altitude_ft=3000,
    airspeed_kt=95,
    heading_deg=45,
    engine=True,
    trim=True,
)
trimmed = dict(flight.state)
flight.fly(duration_s=0.5, elevator=0.05, aileron=0.1, rudder=-0.1, trim=flight.state["trim"])
flight.fly(0.25, throttle=1, flaps=0.3, airbrake=0, gear=1, smoke=1, release=0, reverse=0)
log = flight.fly(1.0, brake=0, brake_left=0, brake_right=0)

falling = Flight(
    aircraft="old-foamie",
    altitude_m=3,
    airspeed_m_s=20,
    trim=False,
    pitch_deg=-80,
    roll_deg=10,
    rates_deg_s=(0, 5, 0),
)
fall = falling.fly(5)

try:
    Flight("old-cub", on_ground=True).fly(1, elevator=2)
except UserError as error:
    refusal = str(error)

found = {
    "trimmed": trimmed,
    "last": {name: values[-1].item() for name, values in log.items()},
    "steps": len(log["time_s"]),
    "endings": [flight.ending, falling.ending],
    "fall_s": float(fall["time_s"][-1]),
    "after_the_crash": len(falling.fly(1)["time_s"]),
    "refusal": refusal,
}
print(json.dumps(found))
