"""The parts that have broken off an aircraft, as they fly, bounce and come to rest."""

import math

import numpy as np

from game.aircraft.mesh.rig import Part, Rig
from game.aircraft.planform import DOWN
from game.physics import attitude
from game.physics.air import GRAVITY_M_S2
from game.physics.environment import Environment
from game.physics.ground import clearance
from game.physics.records import Floats
from game.sim.frame import Shed
from game.sim.snapshot import Snapshot

_STEP_S, _LONGEST_GAP_S = 1 / 30, 0.5
_FALLING_M_S = 30.0  # at which a tumbling panel's drag holds its weight
_BOUNCE, _GRIP = 0.3, 0.6


class _Flight:
    """One part's. Its path is kept, so that time can run either way along it."""

    def __init__(
        self, part: Part, snapshot: Snapshot, environment: Environment, seen: bool
    ) -> None:
        self.part, self._environment, self._start_s = part, environment, snapshot.time_s
        random = np.random.RandomState(part.number)
        arm_m = snapshot.to_world @ part.middle_m
        place_m, turn = snapshot.position_ned_m + arm_m, snapshot.readings.attitude.copy()
        speed_m_s = min(math.hypot(*snapshot.velocity_ned_m_s), 40)
        away = arm_m / (math.hypot(*arm_m) + 1e-9) + 0.4 * random.normal(size=3) - DOWN
        self._velocity_m_s = 0.95 * snapshot.velocity_ned_m_s + (1 + 0.1 * speed_m_s) * away
        self._rates_rad_s = random.normal(size=3) * (1.5 + 0.1 * speed_m_s)
        # It ends up on its broadest side.
        thinnest = int(part.halves_m.argmin())
        self._tilt_rad = np.pi / 2 * (thinnest == 1), np.pi / 2 * (thinnest == 0)
        self._heading_rad, self._resting = random.uniform(0, math.tau), not seen
        if not seen:  # as after a jump in a replay
            place_m += 0.6 * arm_m
            gap_m, up = self._clearance(place_m)
            place_m, turn = place_m - (gap_m - 0.6 * part.halves_m.min()) * up, self._flat()
        self._path = [(place_m, turn)]

    def at(self, time_s: float) -> Shed:
        steps = max(time_s - self._start_s, 0) / _STEP_S
        while len(self._path) < steps + 2 and not self._resting:
            self._step()
        last = len(self._path) - 1
        (from_m, before), (to_m, after) = (self._path[min(int(steps) + at, last)] for at in (0, 1))
        turn = attitude.between(before, after, steps % 1)
        return Shed(self.part, from_m + (to_m - from_m) * (steps % 1), attitude.to_matrix(turn))

    def _flat(self) -> Floats:
        return attitude.from_angles(*self._tilt_rad, self._heading_rad)

    def _clearance(self, place_m: Floats) -> tuple[float, Floats]:
        gap_m, up = clearance(self._environment, (place_m[0], place_m[1], place_m[2]))
        return gap_m, np.array(up)

    def _step(self) -> None:
        (place_m, turn), velocity = self._path[-1], self._velocity_m_s
        drag_per_s = GRAVITY_M_S2 * math.hypot(*velocity) / _FALLING_M_S**2
        velocity = (velocity + GRAVITY_M_S2 * _STEP_S * DOWN) / (1 + drag_per_s * _STEP_S)
        place_m = place_m + velocity * _STEP_S
        w, axis = turn[0], turn[1:]
        rates = self._rates_rad_s * _STEP_S / 2
        turn = turn + np.append(-rates @ axis, w * rates + np.cross(rates, axis))
        turn /= math.sqrt(turn @ turn)
        gap_m, up = self._clearance(place_m)
        gap_m -= 0.6 * float(np.abs(up @ attitude.to_matrix(turn)) @ self.part.halves_m)
        if gap_m < 0:
            closing_m_s = max(-float(velocity @ up), 0)
            sliding = velocity + closing_m_s * up
            sliding *= max(1 - _GRIP * closing_m_s / (math.hypot(*sliding) + 1e-9), 0)
            velocity, place_m = sliding + _BOUNCE * min(closing_m_s, 12) * up, place_m - gap_m * up
            self._rates_rad_s *= 0.6
            turn = attitude.between(turn, self._flat(), 0.16)
            self._resting = math.hypot(*velocity) < 0.2 and abs(float(turn @ self._flat())) > 0.9999
        self._velocity_m_s = velocity
        self._path.append((place_m, turn))


class Wreckage:
    """The state says what is broken, so a rewind puts a part back."""

    def __init__(self, rig: Rig, environment: Environment) -> None:
        self._rig, self._environment = rig, environment
        self._flights: dict[int, _Flight | None] = {}
        self._last: Snapshot | None = None
        self.shed: list[Shed] = []

    def follow(self, snapshot: Snapshot) -> None:
        last, self._last, readings = self._last, snapshot, snapshot.readings
        broken = self._rig.broken(snapshot.state) if readings.damage or readings.outcome else []
        if not (broken or self._flights):
            return
        seen = last is not None and 0 <= snapshot.time_s - last.time_s < _LONGEST_GAP_S
        self._flights = {at: each for at, each in self._flights.items() if at in broken}
        for number in set(broken) - self._flights.keys():
            part = self._rig.part(number)
            self._flights[number] = part and _Flight(part, snapshot, self._environment, seen)
        self.shed = [each.at(snapshot.time_s) for each in self._flights.values() if each]
