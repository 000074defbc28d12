"""One flight as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from game.api.arguments import Design
from game.envs.copies import Copies
from game.envs.kernels import RATE_HZ
from game.envs.pictures import MODES, Pictures
from game.envs.tasks import TASKS
from game.physics.readings import readings_of
from game.sim.columns import Row, row_of
from game.sim.pilot import Pilot

Vector = NDArray[np.float32]

_ONLY = np.zeros(1, np.int64)


class FlightEnv(gymnasium.Env[Vector, Vector]):
    metadata = {"render_modes": MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(
        self, task: str, aircraft: Design | None = None, render_mode: str | None = None
    ) -> None:
        self._copies = copies = Copies(TASKS[task](aircraft), 1)
        self._pictures, self.render_mode = Pictures(copies, render_mode), render_mode
        self.action_space, self.observation_space = copies.action_space, copies.observation_space
        self.physics_steps = copies.task.physics_steps
        self.metadata = self.metadata | {"render_fps": RATE_HZ / self.physics_steps}
        self._begun = False
        self._pilot: Pilot | None = None
        self._advice = -1, np.zeros(0, np.float32)  # the pilot's latest, and its step

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self._copies.start(0, self.np_random)
        self._begun, self._pilot = True, None
        self._pictures.play()
        return self._copies.observations[0].copy(), self._info()

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """Once it has terminated it stands still, with no reward."""
        self._need_reset()
        copies, reward = self._copies, 0.0
        actions = copies.checked("action", action, (copies.task.actions,))
        episode = copies.episodes[0]
        if not episode["terminated"]:
            copies.work(_ONLY, actions)()
            reward = float(episode["reward"])
        self._pictures.play()
        return (
            copies.observations[0].copy(),
            reward,
            bool(episode["terminated"]),
            False,
            self._info(),
        )

    @property
    def now(self) -> Row:
        """The readings and controls, unscaled."""
        self._need_reset()
        return row_of(self._copies.sim_of(0).player, RATE_HZ)

    def pilot_action(self) -> Vector:
        """What the built-in pilot would do now. It has a memory, so ask it at every step."""
        self._need_reset()
        task, episode = self._copies.task, self._copies.episodes[0]
        if self._pilot is None or self._advice[0] != episode["steps"]:
            state, environment = self._copies.each[0]
            self._pilot = self._pilot or task.pilot(environment, readings_of(state), episode)
            controls = self._pilot.fly(readings_of(state), task.physics_steps / RATE_HZ)
            self._advice = int(episode["steps"]), task.action_for(controls).astype(np.float32)
        return self._advice[1].copy()

    def render(self) -> Any:
        self._need_reset()
        return self._pictures.image(0) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._pictures.close()

    def _info(self) -> dict[str, Any]:
        episode = self._copies.episodes[0]
        return {"is_success": bool(episode["success"]), "crashed": bool(episode["crashed"])}

    def _need_reset(self) -> None:
        if not self._begun:
            raise gymnasium.error.ResetNeeded("Call reset first.")
