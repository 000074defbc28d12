import dataclasses

import pytest

from game.analysis.report import flight_test
from game.errors import UserError
from game.sim.scenario import Start
from game.sim.simulation import Simulation
from game.sim.workload import overload
from tests.support.flying import built, data_of, simulation_of, surface


def scaled(value, times, key=""):
    if isinstance(value, dict):
        return {name: scaled(each, times, name) for name, each in value.items()}
    if isinstance(value, list):
        return [scaled(each, times, key) for each in value]
    return value * times if key.endswith("_m") and key != "spring_n_m" else value


def altered(name, times=1, **mass):
    data = scaled(data_of(name), times)
    del data["mass"]["inertia_kg_m2"]
    data["mass"] |= mass
    return data | {"tank": []}


VAST = altered("glider", 10, mass_kg=1)
UNDAMPED = data_of("navion")
UNDAMPED["derivatives"]["Cn_r"] = -1e-7
FINELY_CUT = {
    "mass": {"mass_kg": 0.1},
    "surface": [surface([(0, -5, 0, 1), (0, 5, 0, 1)], strips=150)],
}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (VAST, "too light for its size.*Raise `mass_kg`"),
        (altered("jumbo", mass_kg=1), "too light"),
        (altered("trainer", inertia_kg_m2=dict.fromkeys(("xx", "yy", "zz"), 1e-3)), "inertia"),
        (FINELY_CUT, "lower `strips`"),
        (UNDAMPED, "no damping"),
    ],
)
def test_what_would_take_too_many_steps_is_refused(data, cause):
    with pytest.raises(UserError, match=cause):
        simulation_of(data, start={"on_ground": True})


def test_an_indoor_model_of_a_gram_flies():
    data = altered("glider", 0.05, mass_kg=0.001) | {"cruise_m_s": 0.7}
    (sim := simulation_of(data)).run_to(2)
    assert (sim.player.ending, sim.player.motion.airspeed_m_s) == (
        None,
        pytest.approx(0.7, abs=0.3),
    )


def test_its_flight_test_still_has_what_needs_no_flying():
    report = flight_test(aircraft := built(VAST))
    assert overload(aircraft) in report.warnings
    assert report.derivatives["CL_alpha"] > 4
    assert report.performance["landing_roll_m"] is None


def test_a_replay_of_one_still_opens():
    usual = simulation_of().scenario
    file = usual.file.model_copy(update={"start": Start(on_ground=False, trim=False)})
    shown = dataclasses.replace(usual, file=file, aircraft=built(VAST).file, display_only=True)
    assert Simulation(shown).player.aircraft.mass_kg == 1
