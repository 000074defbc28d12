"""Any number of copies of one task, laid out for its kernels. A single environment has one."""

import reprlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.random import Generator
from numpy.typing import NDArray

from game.envs.kernels import EPISODE, LARGEST, RATE_HZ, Copy, begin, step_copies, stow_copy
from game.envs.tasks import Task
from game.errors import UserError
from game.physics import attitude
from game.physics.compiler.intrinsics import new_shelf
from game.physics.kernel import pinned
from game.physics.readings import readings_of
from game.physics.records import DEMANDS, MOTION, Floats
from game.sim.columns import rows_in, rows_of
from game.sim.commands import Controls
from game.sim.simulation import Simulation
from game.sim.snapshot import copy_state


class Copies:
    def __init__(self, task: Task, count: int) -> None:
        self.task, sim = task, task.sim
        self.action_space = Box(-1.0, 1.0, (task.actions,), np.float32)
        self.observation_space = Box(-LARGEST, LARGEST, (task.observations,), np.float32)
        self.episodes = np.zeros(count, EPISODE)
        self.observations = np.zeros((count, task.observations), np.float32)
        self._trimmed = trimmed = sim.player.initial
        self._first_row = rows_of(trimmed.state.motion, [trimmed.controls], [RATE_HZ]).tobytes()
        self._memory = bytearray(self._first_row * count)  # each copy's controls, as a ROW
        self._angles_rad = attitude.to_angles(sim.player.motion.attitude)
        to_world = attitude.to_matrix(sim.player.motion.attitude)
        self._airflow_m_s = sim.player.motion.velocity_ned_m_s @ to_world
        self._like: Copy = copy_state(trimmed.state), sim.environment
        self.each = [self._like] * count
        self._leaving: list[Copy] = []
        self._weathers = [sim.scenario.file.weather] * count
        self._link()

    def __getstate__(self) -> dict[str, Any]:
        """Addresses belong to their process."""
        return vars(self) | dict.fromkeys(("_shelf", "_rows", "_begin", "_step", "_fixed"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._link()

    def _link(self) -> None:
        count, task, like = len(self.each), self.task, self._like
        self._shelf, self._rows = new_shelf(count, like), rows_in(self._memory)
        stow = pinned(stow_copy, self._shelf, 0, like)
        for index, copy in enumerate(self.each):
            stow(self._shelf, index, copy)
        spare = new_shelf(1, like), 0, (copy_state(like[0]), like[1])
        outputs = np.zeros(1, EPISODE), self.observations[:1].copy()
        self._begin = pinned(begin, task.records, *spare, *outputs)

        model, demands = task.aircraft.model, np.zeros((count, len(DEMANDS)))
        logs = np.zeros((count, task.physics_steps), MOTION)  # one for each thread
        tables = self.episodes, self.observations, self._rows, demands, logs
        self._fixed: tuple[Any, ...]
        self._fixed = model, like, task.records, self._shelf, *tables
        nothing = *np.zeros((2, 1), np.int64), np.zeros(0, np.int64), np.zeros((0, task.actions))
        self._step = pinned(step_copies, *nothing, *self._fixed)

    def start(self, index: int, random: Generator) -> None:
        """A new episode, with its own weather."""
        task, size, state = self.task, len(self._first_row), copy_state(self._trimmed.state)
        self._weathers[index] = weather = task.weather(random)
        environment = task.sim.world.environment(weather)
        self.episodes[index] = 0
        self._memory[index * size : (index + 1) * size] = self._first_row
        at, motion = task.place(random, environment, self.episodes[index]), readings_of(state)
        roll_rad, pitch_rad, _ = map(float, self._angles_rad)
        motion.position_ned_m = at.north_m, at.east_m, -at.altitude_m
        motion.attitude = attitude.from_angles(roll_rad + at.roll_rad, pitch_rad, at.heading_rad)
        motion.velocity_ned_m_s = attitude.to_matrix(motion.attitude) @ self._airflow_m_s
        # Even if this is interrupted, the arrays that the shelf refers to must stay alive.
        self._leaving.append(self.each[index])
        self.each[index] = copy = state, environment
        self._begin(task.records, self._shelf, index, copy, self.episodes, self.observations)
        self._leaving.pop()

    def work(self, chosen: NDArray[np.int64], actions: Floats) -> Callable[[], None]:
        """It steps each chosen copy once, however many threads call it, up to one for a copy."""
        counts = np.zeros(1, np.int64), np.zeros(1, np.int64)
        return partial(self._step, *counts, chosen, actions, *self._fixed)

    def checked(self, name: str, given: Any, shape: tuple[int, ...]) -> Floats:
        """Actions, as the kernel takes them."""
        try:
            actions = np.array(given, float, order="C")
        except (TypeError, ValueError, OverflowError):
            actions = np.zeros(0)
        if actions.shape != shape:
            seen = f"of shape {actions.shape}" if actions.size > 1 else reprlib.repr(given)
            raise UserError(f"step: {name}: is {seen}, but must be numbers of shape {shape}.")
        if not np.isfinite(actions).all():
            raise UserError(f"step: {name}: holds NaN or infinity.")
        return actions.reshape(len(self.each), -1)

    def sim_of(self, index: int) -> Simulation:
        """The task's one simulation, set to this copy, to be looked at."""
        sim, (state, environment) = self.task.sim, self.each[index]
        if sim.environment is not environment:
            file = sim.scenario.file.model_copy(update={"weather": self._weathers[index]})
            sim.scenario = replace(sim.scenario, file=file)
            sim.environment = sim.player.environment = environment
        sim.player.put(state)
        row = self._rows[index]
        sim.player.controls = Controls._make(float(row[name]) for name in Controls._fields)
        return sim
