"""The Gymnasium environments, through Gymnasium's own doors."""

import copy
import pickle

import grimp
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from game.api import UserError
from game.files.folders import CONFIGS
from game.physics.records import ADAMS, AUTO
from game.world.weather import thermals_near
from tests.support.flying import data_of

TASKS = "Hold", "Land", "Soar"


def make(task, **options):
    return gymnasium.make(f"game.envs:Chandelle/{task}-v0", **options)


def make_vec(task, count, **options):
    return gymnasium.make_vec(f"game.envs:Chandelle/{task}-v0", count, **options)


def piloted(env):
    return env.unwrapped.pilot_action()


def idle(env):
    return np.zeros(env.action_space.shape)


def episode(env, seed, act):
    """Its rewards and observations, and the last step's info and `terminated`."""
    rewards, seen, over = [], [env.reset(seed=seed)[0]], False
    while not over:
        observation, reward, terminated, truncated, info = env.step(act(env))
        rewards.append(reward)
        seen.append(observation)
        over = terminated or truncated
    return np.array(rewards), np.array(seen), info | {"terminated": terminated}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("task", TASKS)
def test_it_passes_gymnasiums_check(task):
    """tests/app/test_script_pictures.py has the render modes."""
    check_env(make(task).unwrapped, skip_render_check=True)


@pytest.mark.parametrize("aircraft", ["trainer", "glider", "foamie", "jumbo"])
def test_the_built_in_pilot_holds_and_lands_aircraft_of_any_size_and_idle_hands_dont(aircraft):
    for task, least in (("Hold", 400), ("Land", 70)):
        env = make(task, aircraft=aircraft)
        rewards, seen, info = episode(env, 0, piloted)
        assert rewards.sum() > least and info["is_success"] and not info["crashed"]
        assert info["terminated"] == (task == "Land")
        assert (np.abs(seen).mean(0) < 4).all() and (np.abs(seen).max(0) > 0.02).all()
        rewards, _, info = episode(env, 0, idle)
        assert rewards.sum() < 0.65 * least and not info["is_success"]


def test_holds_reward_is_as_the_manual_has_it():
    rewards, seen, _ = episode(make("Hold", max_episode_steps=100), 3, piloted)
    errors = np.abs(seen[1:, 11:] * [45, 0.5, 0.1] / [20, 0.25, 0.05])
    expected = (1 / (1 + errors)).mean(1) / (1 + (seen[1:, 2] * 5 / 10) ** 2)
    assert rewards == pytest.approx(expected, abs=1e-6)


def test_a_landing_that_succeeds_has_stopped_on_the_runway_and_a_dive_is_a_crash():
    env = make("Land")
    rewards, _, _ = episode(env, 1, piloted)
    now = env.unwrapped.now
    assert now.on_ground and now.ground_speed_m_s < 1 and abs(now.east_m) < 22
    assert rewards[-1] == 40 and (rewards >= 0).all() and rewards.sum() < 100
    rewards, _, info = episode(env, 1, lambda _: [-0.5, 0, 0, 1, 0, 0])
    assert rewards[-1] == -20 and info["crashed"] and env.unwrapped.now.crashed
    assert env.unwrapped.step(idle(env))[1:3] == (0, True)


def test_soarings_return_is_the_energy_gained_and_circling_in_lift_gains_it():
    def energy_m():
        return (now := env.unwrapped.now).height_m + now.airspeed_m_s**2 / (2 * 9.80665)

    env = make("Soar", max_episode_steps=800)
    env.reset(seed=0)
    first_m = energy_m()
    rewards, _, info = episode(env, 0, piloted)
    assert rewards.sum() == pytest.approx(energy_m() - first_m) and info["is_success"]
    assert rewards.sum() > 150 + episode(env, 0, idle)[0].sum()
    rewards, _, info = episode(env, 0, lambda _: [-0.6, 0, 0])
    assert rewards.sum() == pytest.approx(-first_m) and info["crashed"]


def test_soarings_cues_point_to_the_thermal_that_it_is_passing():
    env = make("Soar")
    for seed in range(4):
        env.reset(seed=seed)
        cues = []
        for _ in range(30):
            seen = env.step(idle(env))[0]
            cues.append(seen[13:15])
        environment, now = env.unwrapped._copies.each[0][1], env.unwrapped.now
        place_m = np.array([now.north_m, now.east_m])
        offsets_m = thermals_near(environment, place_m, now.time_s, 1)[:, :2] - place_m
        north_m, east_m = offsets_m[np.hypot(*offsets_m.T).argmin()]
        turns = np.sin(np.arctan2(east_m, north_m) - np.radians(now.heading_deg))
        surge, tilt = np.mean(cues, 0)
        assert surge > 0 and (abs(turns) < 0.3 or tilt * turns > 0)


@pytest.mark.parametrize("task", TASKS)
def test_each_seed_has_its_own_start_and_weather(task):
    env = make(task)
    starts = [(env.reset(seed=seed)[0].tolist(), env.unwrapped.now) for seed in (1, 2, 1)]
    assert starts[0] == starts[2] and starts[0][0] != starts[1][0]
    assert starts[0][1].airspeed_m_s == starts[1][1].airspeed_m_s
    assert abs(starts[0][1].ground_speed_m_s - starts[1][1].ground_speed_m_s) > 0.1
    env.step(idle(env))
    assert env.unwrapped.now.time_s == env.unwrapped.physics_steps / 120


def test_its_quicker_stepping_flies_as_the_games_does_and_is_only_for_aircraft_that_bear_it():
    def sticks(env):
        return 0.3 * np.sin(env.unwrapped.now.time_s * np.array([1.1, 0.7, 1.7, 0.3]))

    quick, usual = (make("Hold", max_episode_steps=100) for _ in range(2))
    assert quick.unwrapped._copies.task.records["stepping"] == ADAMS
    usual.unwrapped._copies.task.records["stepping"] = AUTO
    seen = [episode(each, 5, sticks)[1] for each in (quick, usual)]
    assert 0 < np.abs(seen[0] - seen[1]).max() < 0.03
    assert make("Hold", aircraft="foamie").unwrapped._copies.task.records["stepping"] == AUTO


@pytest.mark.parametrize(
    ("task", "mode"), [("Hold", "async"), ("Hold", "sync"), ("Land", "sync"), ("Soar", "sync")]
)
def test_the_native_vector_gives_just_what_gymnasiums_own_do(task, mode):
    count, options = 3, {"max_episode_steps": 45, "aircraft": "cub"}
    native = make_vec(task, count, **options)
    theirs = make_vec(task, count, vectorization_mode=mode, **options)
    assert type(native).__name__ == "FlightVectorEnv"
    assert native.observation_space == theirs.observation_space
    assert data_equivalence(native.reset(seed=7), theirs.reset(seed=7), exact=True)
    native.action_space.seed(0)
    endings = np.zeros(2, int)
    for step in range(120):
        actions = native.action_space.sample()
        actions[0, :2] = -1, 0  # into the ground, or a dive that breaks it
        results = native.step(actions)
        assert data_equivalence(results, theirs.step(actions), exact=True)
        endings += np.sum(results[2:4], 1)
        if step == 60:
            some = [{"reset_mask": np.array([False, True, False])} for _ in range(2)]
            again = native.reset(options=some[0]), theirs.reset(options=some[1])
            assert data_equivalence(*again, exact=True)
    assert endings[1] and (endings[0] or task != "Land")
    theirs.close()


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_goes_on_the_same_and_apart(twin_of):
    env = make_vec("Land", 2)
    env.reset(seed=0)
    env.step(actions := np.full((2, 6), 0.1))
    twin = twin_of(env)
    expected = [env.step(actions) for _ in range(3)]
    del env
    assert data_equivalence([twin.step(actions) for _ in range(3)], expected, exact=True)


def test_any_aircraft_file_or_dict_will_do():
    designs = "v-tail", CONFIGS / "aircraft" / "v-tail.toml", data_of("v-tail")
    seen = [
        episode(make("Land", aircraft=each, max_episode_steps=9), 0, idle)[1] for each in designs
    ]
    assert np.array_equal(seen[0], seen[1]) and np.array_equal(seen[0], seen[2])


@pytest.mark.parametrize("task", TASKS)
def test_an_aircraft_that_cant_be_trimmed_still_has_episodes(task):
    design = data_of("glider")
    design["mass"]["center_m"][0] += 1.0
    rewards, seen, info = episode(make(task, aircraft=design, max_episode_steps=300), 0, piloted)
    assert np.isfinite(rewards).all() and np.isfinite(seen).all() and not info["is_success"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: make("Hold", aircraft="car"), "aircraft: .* has no wing"),
        (lambda: make("Soar", aircraft=3), "aircraft"),
        (lambda: make_vec("Hold", 0), "num_envs"),
        (lambda: make_vec("Hold", 10**9), "num_envs: .* at most 16384"),
        (lambda: make_vec("Hold", 2, render_mode="ansi"), "render_mode"),
        (lambda: make_vec("Hold", 2).reset(seed=[1]), "seed"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(UserError, match=words):
        call()


@pytest.mark.parametrize(
    "bad", [[0, np.nan, 0, 0], [np.inf] * 4, [0] * 3, 0, None, "left"], ids=repr
)
def test_a_bad_action_is_named_and_takes_no_step(bad):
    env, many = make("Hold").unwrapped, make_vec("Hold", 2)
    env.reset(), many.reset()
    with pytest.raises(UserError, match="step: action:"):
        env.step(bad)
    with pytest.raises(UserError, match="step: actions:"):
        many.step([[0] * 4, bad])
    assert env.now.time_s == 0


def test_an_action_past_its_limits_is_held_to_them():
    env = make("Hold", max_episode_steps=5)
    wild, full = (episode(env, 0, lambda _, by=by: [by, -by, by, by])[1] for by in (1e30, 1))
    assert np.array_equal(wild, full)


def test_the_kernels_import_nothing_whose_change_their_cache_would_miss():
    graph = grimp.build_graph("game", cache_dir=None)
    imported = graph.find_modules_directly_imported_by("game.envs.kernels")
    assert {name.split(".")[1] for name in imported} == {"physics"}
