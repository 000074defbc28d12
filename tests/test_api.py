import re
import subprocess
import sys

import numpy as np
import pytest

from game.api import Flight, UserError
from tests.support import ROOT, environment
from tests.support.flying import fly


def test_the_manuals_example_runs_without_pygame_or_opengl():
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)[
        1
    ]
    proof = "import sys; assert not {'pygame', 'OpenGL'} & set(sys.modules)"
    said = subprocess.check_output(
        [sys.executable, "-c", example + proof], env=environment(), text=True
    )
    assert re.search(r"needs \d\d% throttle.\nThe phugoid swings through \d+ m", said)


def test_it_flies_the_same_flight_as_a_scenario():
    flight = Flight("cub", altitude_m=np.float64(500), weather={"turbulence": 0.3})
    parts = [flight.fly(1), flight.fly(1, aileron=np.float32(0.25)), flight.fly(1)]
    keys = {"start": {"altitude_m": 500}, "weather": {"turbulence": 0.3}}
    flown = fly("cub", duration_s=3, input=[{"at_s": 1, "aileron": 0.25}], **keys)
    assert np.array_equal(np.concatenate([part["roll_deg"] for part in parts]), flown.roll_deg[1:])
    assert flight.state["time_s"] == 3


def test_a_crash_cuts_it_short_and_says_why():
    flight = Flight("trainer", altitude_m=20, pitch_deg=-40, rates_deg_s=(0, 0, 0))
    assert flight.fly(10)["crashed"][-1] == 1
    assert "hit the ground" in flight.ending
    assert len(flight.fly(1)["time_s"]) == 0


def test_bad_input_is_named():
    with pytest.raises(UserError, match="did you mean `altitude_m`"):
        Flight("trainer", altitude=3)
    with pytest.raises(UserError, match=r"elevator: is 2, but must be at most 1"):
        Flight("trainer").fly(1, elevator=2)
