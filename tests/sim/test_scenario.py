import pytest

from game.errors import UserError
from game.sim.scenario import load_scenario
from tests.support.flying import fly, simulation_of


def test_inputs_hold_from_their_time_in_any_order():
    inputs = [{"at_s": 0.2, "rudder": 0.5}, {"at_s": 0.1, "aileron": 0.3}]
    flown = fly(duration_s=0.3, physics={"rate_hz": 30}, input=inputs)
    assert flown.time_s == pytest.approx([step / 30 for step in range(10)])
    assert flown.aileron.tolist() == [0] * 3 + [0.3] * 7
    assert flown.rudder.tolist() == [0] * 6 + [0.5] * 4


def test_a_posed_start_is_taken_as_given():
    start = {"pitch_deg": 20, "roll_deg": -30, "heading_deg": 200, "rates_deg_s": [1, 2, 3]}
    flown = fly(duration_s=0, start=start | {"trim": False, "north_m": 5, "east_m": -7})
    row = [flown.pitch_deg, flown.roll_deg, flown.heading_deg, flown.q_deg_s, flown.east_m]
    assert [column[0] for column in row] == pytest.approx([20, -30, 200, 2, -7])


def test_a_start_under_the_ground_is_refused():
    with pytest.raises(UserError, match=r"start\.altitude_m.*ground"):
        simulation_of(world="hills", start={"altitude_m": -20})


def test_a_path_inside_a_file_is_relative_to_that_file(tmp_path):
    (tmp_path / "planes").mkdir()
    (tmp_path / "planes" / "é.toml").write_text("[mass]\nmass_kg = 7")
    (tmp_path / "s.toml").write_text('aircraft = "planes/é.toml"', encoding="utf-8")
    assert load_scenario(str(tmp_path / "s.toml")).aircraft.mass.mass_kg == 7


@pytest.mark.parametrize("name", ["cruise", "jitter", "show-bridge", "show-wave", "stall", "turn"])
def test_shipped_scenarios_fly_to_their_end(name):
    file = load_scenario(name).file
    assert fly(**file.model_dump(exclude_unset=True)).time_s[-1] == pytest.approx(file.duration_s)
