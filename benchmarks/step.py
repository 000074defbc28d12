"""What a physics step costs a script, beside JSBSim's and PyFlyt's, in interleaved rounds.

./chandelle --dev pip install jsbsim pybullet pyyaml scipy pettingzoo
./chandelle --dev pip install --no-deps PyFlyt
./chandelle --dev python benchmarks/step.py

Times are on the wall's clock, so the vector environment needs its cores to itself.
"""

import os
import statistics
import time
from importlib.metadata import version

import gymnasium
import jsbsim
import numpy as np
from PyFlyt.core import Aviary

from game.api import Flight
from game.sim.scenario import load_scenario
from game.sim.simulation import Simulation

ROUNDS, STEPS, COPIES = 30, 1200, 64
THEIR_CONTROLS = [f"fcs/{name}-cmd-norm" for name in ("elevator", "aileron", "rudder", "throttle")]
THEIR_VALUES = [
    *("position/h-sl-ft", "velocities/h-dot-fps", "velocities/vt-fps", "accelerations/Nz"),
    *("aero/alpha-deg", "aero/beta-deg", "attitude/phi-deg", "attitude/theta-deg"),
    *("attitude/psi-deg", "velocities/p-rad_sec", "velocities/q-rad_sec", "velocities/r-rad_sec"),
]


def trimmed_c172p():
    jsbsim.FGJSBBase().debug_lvl = 0
    model = jsbsim.FGFDMExec(None)
    model.load_model("c172p")
    model.disable_output()
    model.set_dt(1 / 120)
    model["ic/h-sl-ft"], model["ic/vt-kts"] = 3281, 100
    model.run_ic()
    model["propulsion/set-running"], model["fcs/mixture-cmd-norm"] = -1, 0.87
    model["simulation/do_simple_trim"] = 1
    return model


def jsbsim_jobs():
    """Each job flies a round, and returns how many physics steps that took."""
    model = trimmed_c172p()
    controls = {name: model[name] for name in THEIR_CONTROLS}

    def bare():
        for _ in range(STEPS):
            model.run()
        return STEPS

    def loop():
        for _ in range(STEPS):
            for name, value in controls.items():
                model[name] = value
            model.run()
            for name in THEIR_VALUES:
                model[name]
        assert model["position/h-agl-ft"] > 1000, "the c172p must still be flying"
        return STEPS

    return bare, loop


def flight_jobs():
    flight = Flight("trainer", altitude_m=1000, airspeed_kt=100)
    throttle = flight.now.throttle

    def bare():
        flight.reset()
        return len(flight.fly(STEPS / 120)["time_s"])

    def loop():
        flight.reset()
        for _ in range(STEPS):
            now = flight.step(elevator=0.0, aileron=0.0, rudder=0.0, throttle=throttle)
            _ = now.altitude_m, now.climb_m_s, now.airspeed_m_s, now.load_factor
            _ = now.alpha_deg, now.beta_deg, now.roll_deg, now.pitch_deg
            _ = now.heading_deg, now.p_deg_s, now.q_deg_s, now.r_deg_s
        return STEPS

    def tables():
        flight.reset()
        for _ in range(STEPS):
            flight.fly(1 / 120, elevator=0.0, aileron=0.0, rudder=0.0, throttle=throttle)
            _ = flight.state
        return STEPS

    return bare, loop, tables


def kernel_job():
    """The steps alone, as `chandelle bench` times them, with no table made of them."""
    sim = Simulation(load_scenario("cruise"))

    def job():
        sim.restart()
        return len(sim.advance(sim.player.initial.controls, STEPS))

    return job


def pyflyt_loop():
    """Its state is twelve values, and each of its control steps is two physics steps."""
    world = Aviary(np.array([[0, 0, 1000.0]]), np.zeros((1, 3)), "fixedwing", render=False)
    world.set_mode(0)

    def loop():
        for _ in range(STEPS // 10):
            world.set_setpoint(0, np.array([0, 0, 0, 0.7]))
            world.step()
            world.state(0)
        return STEPS // 10 * world.updates_per_step

    return loop


def single(name, steps, physics_steps=lambda env: env.physics_steps):
    """With random actions, as learning begins, and the resets that they lead to."""
    env = gymnasium.make(name)
    env.reset(seed=0)
    actions = np.random.default_rng(0).uniform(-1, 1, (10_000, *env.action_space.shape))

    def job():
        actions[:] = np.roll(actions, steps, 0)
        for action in actions[:steps]:
            if any(env.step(action)[2:4]):
                env.reset()
        return steps * physics_steps(env.unwrapped)

    return job


def vector(task):
    """A copy that is reset in a step flies none of it, and isn't counted."""
    env = gymnasium.make_vec(f"game.envs:Chandelle/{task}-v0", COPIES)
    env.reset(seed=0)
    random, ended = np.random.default_rng(0), np.zeros(COPIES, bool)

    def job():
        flown = 0
        for actions in random.uniform(-1, 1, (25, *env.action_space.shape)):
            flown += COPIES - ended.sum()
            np.logical_or(*env.step(actions)[2:4], out=ended)
        return flown * env.unwrapped.physics_steps

    return job


def pyflyt_steps(env):
    return env.env_step_ratio * env.env.updates_per_step


def cost_us(job):
    start_s, start_cpu_s = time.perf_counter(), time.process_time()
    steps = job()
    return (
        1e6 * np.array([time.perf_counter() - start_s, time.process_time() - start_cpu_s]) / steps
    )


if __name__ == "__main__":
    (their_bare, their_loop), (bare, loop, tables) = jsbsim_jobs(), flight_jobs()
    bullet_loop = pyflyt_loop()
    bullet_env = single("PyFlyt.gym_envs:PyFlyt/Fixedwing-Waypoints-v3", 30, pyflyt_steps)
    # Each is named, and then set against what JSBSim and PyFlyt offer for the same work.
    rows = {
        "JSBSim's c172p, `run` alone": (their_bare, their_bare, bullet_loop),
        "The trainer's step alone": (kernel_job(), their_bare, bullet_loop),
        "The trainer, `fly` for 10 s": (bare, their_bare, bullet_loop),
        "JSBSim, 4 controls and 12 values": (their_loop, their_loop, bullet_loop),
        "PyFlyt's fixed wing, the same": (bullet_loop, their_loop, bullet_loop),
        "`step`, the same": (loop, their_loop, bullet_loop),
        "`fly(1 / 120)` and `state`": (tables, their_loop, bullet_loop),
        "PyFlyt's Fixedwing-Waypoints": (bullet_env, their_bare, bullet_env),
        "Hold-v0": (single("game.envs:Chandelle/Hold-v0", 150), their_bare, bullet_env),
        **{
            f"{task}-v0, {COPIES} copies": (vector(task), their_bare, bullet_env)
            for task in ("Hold", "Land", "Soar")
        },
    }
    rounds = [{job: cost_us(job) for job, *_ in rows.values()} for _ in range(ROUNDS + 1)][1:]
    print(f"\nJSBSim {jsbsim.__version__}, PyFlyt {version('PyFlyt')}, {os.cpu_count()} cores")
    print(f"{'A physics step':36}{'µs':>8}{'CPU µs':>8}{'÷ JSBSim':>10}{'÷ PyFlyt':>10}")
    for name, (job, *others) in rows.items():
        wall_us, cpu_us = np.median([each[job] for each in rounds], axis=0)
        ratios = [statistics.median(each[job][0] / each[by][0] for each in rounds) for by in others]
        print(f"{name:36}{wall_us:8.1f}{cpu_us:8.1f}{ratios[0]:10.2f}{ratios[1]:10.3f}")
