"""Turning a replay's frames back into snapshots."""

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.errors import UserError
from game.missions.challenge import Challenge
from game.missions.course import placed
from game.missions.goals.goal import Goal
from game.missions.goals.places import Gate
from game.missions.judge import Judge
from game.physics.air import density_at
from game.physics.probe import airflow_from_angles, steady_loads
from game.physics.readings import readings_of
from game.physics.records import State, new_state
from game.replay.file import Replay
from game.replay.tape import EXACT, PARTS, channel
from game.sim.commands import Controls
from game.sim.simulation import Simulation
from game.sim.snapshot import Snapshot, copy_state, interpolate


class Playback:
    """A channel that the file lacks, or that no longer fits the model, keeps its resting value."""

    def __init__(self, replay: Replay, aircraft: Aircraft) -> None:
        self.replay, self._model, self._blank = replay, aircraft.model, new_state(aircraft.model)
        readings_of(self._blank).fuel_kg = np.inf
        self._names = [
            name
            for name in (*EXACT, *PARTS)
            if name in replay.channels
            and replay.channels[name].shape[1] == channel(self._blank, name).size
        ]
        self._has_tanks = bool(aircraft.model.stores["is_fuel"].any())
        self._frames: dict[tuple[int, bool], State] = {}
        self.start_s, self.end_s = float(replay.times_s[0]), float(replay.times_s[-1])

    def snapshot(self, time_s: float, airflow: bool = False) -> Snapshot:
        times_s = self.replay.times_s
        after = min(int(np.searchsorted(times_s, time_s)), len(times_s) - 1)
        keys = (max(after - 1, 0), airflow), (after, airflow)
        self._frames = {key: self._frames.get(key) or self._state(*key) for key in keys}
        share = np.interp(time_s, times_s[[keys[0][0], after]], (0, 1))
        first, second = (self._frames[key] for key in keys)
        return interpolate(first, second, float(share), controls_at(self.replay, after))

    def _state(self, frame: int, airflow: bool) -> State:
        state = copy_state(self._blank)
        self._fill(state, frame)
        if airflow:  # the strips' forces are worked out again, from the recorded airflow
            motion, controls = readings_of(state), controls_at(self.replay, frame)
            flow_m_s = airflow_from_angles(motion.airspeed_m_s, motion.alpha_rad, motion.beta_rad)
            demands = controls._replace(flaps=motion.flaps).demands(motion.rpm > 0)
            p, q, r = motion.rates_body_rad_s.tolist()
            density = density_at(-float(motion.position_ned_m[2]))
            steady_loads(self._model, state, demands, flow_m_s, (p, q, r), density, np.inf)
            self._fill(state, frame)
        return state

    def _fill(self, state: State, frame: int) -> None:
        for name in self._names:
            values = channel(state, name)
            values[...] = self.replay.channels[name][frame].reshape(values.shape)
        if not self._has_tanks:
            readings_of(state).fuel_kg = np.inf


def controls_at(replay: Replay, frame: int) -> Controls:
    found = {name: replay.channels.get(f"controls.{name}") for name in Controls._fields}
    return Controls(
        **{
            name: float(values[frame, 0])
            for name, values in found.items()
            if values is not None and values.size
        }
    )


def goals_of(replay: Replay, sim: Simulation) -> list[Goal]:
    """Those of the challenge that was flown, if one was. `sim` is of the replay's scenario."""
    if not (course := replay.heading.course):
        return []
    try:
        goals = Judge(Challenge(replay.path, course.challenge, sim.scenario), sim).goals
    except UserError:  # the flight can be watched without them
        return []
    playback = Playback(replay, sim.player.aircraft)
    for index, begun_s in enumerate(course.passed_s[: len(goals) - 1], start=1):
        if isinstance(goal := goals[index], Gate) and goal.or_ahead_m:
            goals = placed(goals, index, sim.world, playback.snapshot(begun_s).readings)
    return goals
