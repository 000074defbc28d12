import json
import math
import pickle
import re
import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from game.api import Flight, UserError, check, read_aircraft
from game.api.arguments import ControlValues
from game.cli.main import main
from game.files.folders import CONFIGS
from game.physics import attitude
from game.physics.records import MOTION
from game.replay.file import read_replay
from game.sim.columns import columns
from game.sim.commands import Controls
from game.sim.scenario import Input
from game.world.globe import Tangent
from game.world.loading import load_world
from tests.support import ROOT, environment
from tests.support.flying import data_of, fly

OTHER = {"name": "other", "aircraft": "cub", "start": {"altitude_m": 900, "east_m": 500}}
CROWDED = {
    "aircraft": "glider",
    "launch": "aerotow",
    "weather": {"turbulence": 0.2, "thermals_m_s": 3, "sun_thermals": True},
    "traffic": [
        {"aircraft": "cub", "autopilot": "circuit", "start": {"final": True}},
        {"aircraft": "glider", "autopilot": "thermal", "start": {"altitude_m": 700}},
    ],
}


def flown_on(flight):
    rows = [flight.step(aileron=0.1 * math.sin(step / 9)) for step in range(60)]
    return rows, flight.fly(0.504, rudder=0.1)["east_m"].tolist(), flight.traffic


def test_the_manuals_example_runs_without_pygame_or_opengl():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.S)[1]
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


@pytest.mark.parametrize("bad", [None, 3, b"trainer", ["trainer"], np.zeros(2)], ids=repr)
@pytest.mark.parametrize("name", ["aircraft", "world", "stepping"])
def test_a_name_of_the_wrong_type_is_named(name, bad):
    with pytest.raises(UserError, match=name):
        Flight(**{"aircraft": "trainer", name: bad})


@pytest.mark.parametrize(
    "bad",
    ["1", np.nan, np.inf, 10**400, -1e9, 1j, np.array([1, 2]), (1, (2, 3)), object()],
    ids=type,
)
def test_a_bad_number_is_named_and_changes_nothing(bad):
    for name in ("rate_hz", "altitude_m", "weather", "rates_deg_s"):
        with pytest.raises(UserError, match=name):
            Flight("trainer", **{name: bad})
    flight = Flight("trainer")
    before = flight.state
    for name in ("duration_s", "elevator", "at_s"):
        with pytest.raises(UserError, match=name):
            flight.fly(**{"duration_s": 1, "aileron": 1, name: bad})
    with pytest.raises(UserError, match="duration_s: is None"):
        flight.fly(None)
    assert flight.state == before


@pytest.mark.parametrize("rate_hz", [120, 7.5])
@pytest.mark.parametrize("calls", [1000, 250, 240, 100, 50, 7])
def test_short_calls_add_up(calls, rate_hz):
    flight = Flight("trainer", rate_hz=rate_hz)
    for call in range(1, 2 * calls + 1):
        flight.fly(1 / calls)
        assert flight.state["time_s"] == pytest.approx(call / calls, abs=0.501 / rate_hz)
    assert flight.state["time_s"] == 2


def test_a_long_call_gives_what_short_ones_do():
    start = {"altitude_m": 300, "pitch_deg": -40, "roll_deg": 90, "rate_hz": 2000}
    whole, parts = Flight("trainer", **start).fly(10), Flight("trainer", **start)
    pieces = [parts.fly(1) for _ in range(10)]
    assert 8192 < len(whole["time_s"]) < 10 * 2000  # it crashes
    for name, values in whole.items():
        assert np.array_equal(values, np.concatenate([piece[name] for piece in pieces]))
        assert values.dtype == pieces[0][name].dtype


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a limit on memory")
def test_more_steps_than_memory_holds_get_advice_and_lose_nothing():
    code = """
import resource
from game.api import Flight, UserError
flight = Flight("trainer")
resource.setrlimit(resource.RLIMIT_AS, (3 * 10**9, 3 * 10**9))
try:
    flight.fly(86400)
except UserError as error:
    print(error, flight.fly(1)["time_s"][-1])
"""
    said = subprocess.check_output([sys.executable, "-c", code], env=environment(), text=True)
    assert re.search(r"duration_s: .* 3\.\d GB.* shorter calls.* 1\.0$", said)


def test_a_flight_sent_to_another_process_flies_on_the_same():
    flight = Flight("cub", world="hills", weather={"turbulence": 0.3})
    flight.fly(1.003, aileron=0.1)
    code = (
        "import pickle, sys; print(pickle.load(sys.stdin.buffer).fly(2.003)['roll_deg'].tolist())"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", code], env=environment(), input=pickle.dumps(flight)
    )
    assert said.decode().strip() == str(flight.fly(2.003)["roll_deg"].tolist())


@pytest.mark.parametrize("more", [{}, {"traffic": [OTHER]}, {"record": True}], ids=str)
def test_steps_give_every_digit_of_a_scenario_and_so_do_flights_of_one_step(more):
    start, weather = {"altitude_m": 500}, {"turbulence": 0.3}
    inputs = [{"at_s": 0, "elevator": 0.2, "aileron": -0.3, "throttle": 1}]
    flown = fly("cub", duration_s=1, input=inputs, start=start, weather=weather)
    stepped, short = (Flight("cub", weather=weather, **start, **more) for _ in range(2))
    for index in range(1, 121):
        now = stepped.step(elevator=0.2, aileron=np.float64(-0.3), throttle=1)
        table = short.fly(1 / 120, elevator=0.2, aileron=-0.3, throttle=1)
        assert now._asdict() == short.state == {name: table[name].item() for name in table}
        assert now._asdict() == {name: getattr(flown, name)[index] for name in table}
    assert (now.time_s, now.latitude_deg, type(now.crashed)) == (1, None, int)
    assert {type(each) for each in short.state.values()} == {float}


def test_the_columns_angles_are_the_attitudes_and_no_zero_has_a_sign():
    log = fly("aerobat", duration_s=6, input=[{"elevator": 0.5, "aileron": 0.2}]).log
    table = columns(log, [Controls()], [120])
    roll_deg, pitch_deg, heading_deg = np.degrees(attitude.to_angles(log["attitude"]))
    assert np.ptp(roll_deg) > 300
    assert np.allclose([table["roll_deg"], table["pitch_deg"]], [roll_deg, pitch_deg], 0, 1e-12)
    assert np.allclose(np.exp(1j * np.radians(table["heading_deg"] - heading_deg)), 1)
    at_rest = np.zeros(1, MOTION)
    at_rest["attitude"], at_rest["beta_rad"] = (1, 0, 0, 0), -0.0
    assert not np.signbit([*columns(at_rest, [Controls(rudder=-0.0)], [120]).values()]).any()
    assert repr(Flight("glider").step(aileron=-0.0).aileron) == "0.0"


def test_in_a_real_place_a_row_has_its_latitude_and_longitude(monkeypatch):
    placed = replace(load_world(CONFIGS / "worlds/flat.toml"), globe=Tangent((44.5, -71.5)))
    monkeypatch.setattr("game.sim.simulation.build_world", lambda *_: placed)
    flight = Flight("trainer", heading_deg=45)
    table, now = flight.fly(1), flight.now
    assert (now.latitude_deg, now.longitude_deg) == pytest.approx((44.5003, -71.4995), abs=1e-4)
    for name in ("latitude_deg", "longitude_deg"):
        assert getattr(now, name) == flight.state[name] == pytest.approx(table[name][-1], abs=1e-12)
    assert now._asdict() == flight.state and [*now._asdict()] == [*table]
    assert pickle.loads(pickle.dumps(now)).latitude_deg == now.latitude_deg


def test_a_step_into_the_ground_ends_the_flight_where_a_longer_call_does():
    stepped, whole = (Flight("trainer", altitude_m=20, pitch_deg=-40) for _ in range(2))
    last = [stepped.step() for _ in range(200)][-1]
    assert last.crashed == 1 and last.time_s == whole.fly(10)["time_s"][-1]
    assert (last, stepped.ending) == (whole.now, whole.ending)
    assert stepped.reset().crashed == 0 and stepped.ending is None


def test_step_takes_a_scenarios_controls_and_type_checkers_know_them():
    assert set(ControlValues.__annotations__) == set(Input.model_fields) - {"at_s"}
    flight = Flight("twin")
    for name in ControlValues.__annotations__:
        assert getattr(flight.step(**{name: 1}), name, 1) == 1
    assert flight.step(elevator=None, throttle=np.int8(0)).elevator == 1


@pytest.mark.parametrize(
    "bad",
    [np.nan, np.float32("nan"), -np.inf, 1.001, 10**400, True, "1", [0.1], 1j],
    ids=lambda bad: repr(bad)[:20],
)
def test_a_bad_control_is_named_and_takes_no_step(bad):
    flight = Flight("trainer")
    before = flight.now
    with pytest.raises(UserError, match=r"(?s)^step:.*rudder"):
        flight.step(elevator=0.5, rudder=bad)
    assert flight.now == before


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda flight: flight.step(elevtor=0), "did you mean `elevator`"),
        (lambda flight: flight.step(fail_engine=2), "fail_engine: .* one engine"),
        (lambda flight: flight.restore(None), "saved: is None"),
        (lambda flight: flight.restore(Flight("trainer", north_m=1).save()), "other arguments"),
        (lambda flight: flight.linearize(as_flown="yes"), "as_flown"),
        (lambda flight: flight.frame((0, 10)), "size_px"),
        (lambda flight: flight.frame(camera="drone"), "camera"),
        (lambda flight: flight.watch(3), "controller: is 3"),
        (lambda flight: flight.watch(dict, np.nan), "duration_s"),
        (lambda flight: flight.save_replay("a.replay"), "record=True"),
        (lambda flight: flight.save_replay(None), "path"),
        (lambda flight: flight.save_replay("mine.toml"), "must end in .replay"),
        (lambda _: Flight("trainer", record=1), "record"),
        (lambda _: Flight("trainer", traffic={"aircraft": "cub"}), "traffic"),
        (lambda _: Flight("trainer", traffic=[{"aircraft": {}}]), "(?s)traffic 1.*mass"),
        (lambda _: Flight(data_of("cub") | {"mass": {"mass_kg": np.nan}}), "mass.mass_kg"),
        (lambda _: Flight("trainer", runway="").linearize(), "not in flight"),
        (lambda _: Flight("cub", airspeed_m_s=5, trim=False).linearize(), "too slow"),
        (lambda _: check("trainer", mass_kg=np.nan), "mass_kg"),
        (lambda _: check("traner"), "trainer"),
        (lambda _: read_aircraft(None), "aircraft"),
    ],
)
def test_other_bad_arguments_are_named(call, words):
    with pytest.raises(UserError, match=words):
        call(Flight("trainer"))


def test_reset_and_restore_repeat_every_digit_with_a_tow_and_other_pilots():
    flight = Flight(**CROWDED)
    start, first = flight.now, flown_on(flight)
    flight.fly(9.003, elevator=0.05)
    there, saved, second = flight.now, flight.save(), flown_on(flight)
    assert flight.traffic["tug"].ground_speed_m_s > 5
    assert flight.reset() == start and flown_on(flight) == first
    for _ in range(2):
        assert flight.restore(saved) == there and flown_on(flight) == second

    # In another flight, the restored tug's pilot must tow that flight's glider.
    flight.reset()
    other, sent = Flight(**CROWDED), pickle.dumps(saved)
    assert other.restore(pickle.loads(sent)) == there and flown_on(other) == second
    assert len(sent) < 100_000


def test_a_pickled_flight_keeps_the_controls_of_its_last_step_and_records_on(tmp_path):
    flight = Flight("trainer", record=True)
    flight.fly(0.2)
    flight.step(elevator=0.3)
    twin = pickle.loads(sent := pickle.dumps(flight))
    assert len(sent) < 1_000_000
    assert twin.now == flight.now and flown_on(twin) == flown_on(flight)
    for name, each in (("a", flight), ("b", twin)):
        each.save_replay(tmp_path / f"{name}.replay")
    first, second = (read_replay(tmp_path / f"{name}.replay").channels for name in "ab")
    assert all(np.array_equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize("name", ["trainer", "glider", "navion"])
def test_a_dict_flies_as_its_file_does(name):
    written = Flight(data_of(name), traffic=[OTHER | {"aircraft": data_of("cub")}])
    flown = flown_on(Flight(name, traffic=[OTHER]))
    assert flown_on(written) == flown == flown_on(Flight(read_aircraft(name), traffic=[OTHER]))


def test_a_design_that_was_read_is_the_scripts_own_to_change():
    design = read_aircraft("glider")
    design["mass"]["mass_kg"] *= np.float64(1.21)
    light, heavy = (Flight(each).now for each in ("glider", design))
    assert heavy.mass_kg == pytest.approx(1.21 * light.mass_kg)
    assert read_aircraft("glider")["mass"]["mass_kg"] == light.mass_kg


def test_check_gives_what_the_command_prints(capsys):
    assert main(["check", "v-tail", "--json", "--altitude", "900", "--mass", "700"]) == 0
    assert check("v-tail", altitude_m=900, mass_kg=700) == json.loads(capsys.readouterr().out)


def test_a_replay_holds_the_flight_and_its_traffic_but_not_what_was_undone(tmp_path, capsys):
    flight = Flight(read_aircraft("trainer"), traffic=[OTHER], record=True)
    flight.fly(1)
    saved = flight.save()
    flight.fly(3, aileron=1)
    flight.restore(saved)
    for _ in range(121):
        now = flight.step(elevator=0.1)
    flight.save_replay(path := tmp_path / "new" / "mine.replay")
    for track, row in ((), now), (("--track", "other"), flight.traffic["other"]):
        assert main(["export", str(path), *track]) == 0
        table = np.genfromtxt(capsys.readouterr().out.splitlines(), delimiter=",", names=True)
        assert (table["time_s"][-1], table["altitude_m"][-1]) == (row.time_s, row.altitude_m)
        assert np.diff(table["time_s"]).max() < 0.034 and np.abs(table["roll_deg"]).max() < 5
    later = flight.save()
    flight.reset()
    flight.fly(0.5, aileron=1)
    flight.restore(later)
    flight.save_replay(path)
    assert read_replay(path).times_s.tolist() == [now.time_s]
    with pytest.raises(UserError, match="can't be saved"):
        flight.save_replay(path / "inside.replay")


@pytest.mark.parametrize("more", [{}, {"traffic": [OTHER], "record": True}], ids=str)
def test_a_long_flight_takes_no_more_memory(more):
    flight = Flight("trainer", **more)

    def held_bytes():
        for _ in range(600):
            flight.step(elevator=0.0)
        flight.fly(10)
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        assert -held_bytes() + held_bytes() < 4000
    finally:
        tracemalloc.stop()


def test_uncompiled_kernels_fly_the_same_steps_and_episodes():
    code = """
import gymnasium
from game.api import Flight
env = gymnasium.make("game.envs:Chandelle/Hold-v0", aircraft="navion")
env.reset(seed=1)
seen = [Flight("navion", trim=False).step(aileron=1).p_deg_s, *env.step([1, 1, 0, 0])[0].tolist()]
"""
    exec(code, compiled := {})
    command = sys.executable, "-c", code + "print(seen)"
    said = subprocess.check_output(command, env=environment(NUMBA_DISABLE_JIT="1"))
    assert json.loads(said) == pytest.approx(compiled["seen"], abs=1e-5)


def test_there_is_no_linear_model_with_an_engine_out():
    flight = Flight("twin", altitude_m=1000)
    flight.step(fail_engine=1)
    with pytest.raises(UserError, match="an engine has failed"):
        flight.linearize()
