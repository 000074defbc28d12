import numpy as np
import pytest

from game.physics.ground import ground_altitude
from game.sim.scenario import load_scenario
from game.sim.simulation import Simulation


@pytest.mark.parametrize(
    "heights_m", [np.zeros((2, 2)), np.zeros(4, np.float32), np.zeros((4, 4), np.float32)[::2, ::2]]
)
def test_an_array_of_the_wrong_kind_is_refused_and_not_misread(heights_m):
    environment = Simulation(load_scenario("cruise")).environment
    with pytest.raises(TypeError, match=r"Environment\.elevation_m is .*, but must be"):
        ground_altitude(environment._replace(elevation_m=heights_m), 0.0, 0.0)
