"""Soaring across country. benchmarks/sweeps/test_missions.py flies a whole triangle."""

import numpy as np

from tests.missions.courses import seated
from tests.missions.tasks import triangle


def test_a_rewind_gives_the_same_choices():
    sim, _ = seated(triangle("hills", day=0, wind_m_s=4))
    sim.run_to(31)
    saved = sim.checkpoint()
    sim.run_to(90)
    first_m = sim.player.motion.position_ned_m.copy()
    sim.restore(saved)
    sim.run_to(90)
    assert np.array_equal(sim.player.motion.position_ned_m, first_m)
