"""The pilot who takes a challenge's goals in order, in the player's seat or as a rival."""

import cmath
import math

import numpy as np

from game.missions.best_glide import best_glide
from game.missions.challenge import Challenge
from game.missions.demonstration.driving import Driver
from game.missions.demonstration.dropping import DropRun
from game.missions.demonstration.envelope import Envelope
from game.missions.demonstration.figures import Aerobatics
from game.missions.demonstration.gates import GateRun
from game.missions.demonstration.glide_landing import landing_for
from game.missions.demonstration.hands import Hands
from game.missions.demonstration.holding import Holding
from game.missions.demonstration.landing import Landing, approach_altitude_m
from game.missions.demonstration.lanes import lane_of
from game.missions.demonstration.lookout import dodge_m_s2
from game.missions.demonstration.models import Lapping, StayingUp
from game.missions.demonstration.navigator import Navigator
from game.missions.demonstration.spinning import Spinning
from game.missions.demonstration.station import keep_station
from game.missions.demonstration.working import Work, work_for
from game.missions.goals.aloft import Aloft
from game.missions.goals.figure import Figure
from game.missions.goals.formation import Formation
from game.missions.goals.glide import Glide
from game.missions.goals.goal import Goal
from game.missions.goals.hold import Hold
from game.missions.goals.landing import Land
from game.missions.goals.laps import Laps
from game.missions.goals.places import Drop, Gate, Reach
from game.missions.goals.spin import Spin
from game.missions.goals.tow import Tow
from game.missions.judge import Judge
from game.missions.skyline import tops_m
from game.physics.readings import Readings
from game.physics.records import Floats
from game.pilots.autopilot import turn_between
from game.pilots.soaring import ThermalPilot
from game.pilots.throw import is_being_thrown, thrown
from game.sim.commands import Controls
from game.sim.pilot import Pilot
from game.sim.simulation import Simulation
from game.sim.vehicle import Vehicle

_LINGER_S = 0.15  # after a hold, since a judge who looks at other instants may time it later

Task = GateRun | Landing | Holding | DropRun | Aerobatics | Spinning | Work


class DemonstrationPilot(Pilot):
    """It follows the course with a judge of its own, and moves nothing but Controls."""

    def __init__(
        self, challenge: Challenge, sim: Simulation, vehicle: Vehicle, pace: float = 1.0
    ) -> None:
        """`pace` is the share of its top speed that it makes for gates and beacons."""
        self._sim, self._vehicle, self._pace = sim, vehicle, pace
        self._judge = Judge(challenge, sim, vehicle)
        self._navigator = Navigator(Hands(vehicle, challenge.file.passengers))
        self._driver = Driver(self._navigator.hands, pace) if vehicle.aircraft.is_car else None
        self._lane = lane_of(challenge, sim, vehicle)
        self._unfitted = {
            lever: getattr(Controls(), lever)
            for lever in ("flaps", "airbrake", "gear")
            if not vehicle.aircraft.has(lever)
        }
        self._index, self._goal, self._moves_on_s = -1, self._judge.goal, 0.0
        self._task: Task | None = None
        self._aim_m: Floats | None = None
        self._track_rad = 0.0  # when the goal in hand began
        self._towed: ThermalPilot | None = None
        self._resting_m: Floats | None = None

    def fly(self, motion: Readings, dt_s: float) -> Controls:
        hands, vehicle = self._navigator.hands, self._vehicle
        hands.look(dt_s)
        if not (self._driver or hands.envelope.stall_m_s):
            return vehicle.controls
        self._follow_course(motion.time_s)
        if hands.envelope.powered != vehicle.powered and not self._driver:  # its engine has failed
            hands.envelope = Envelope(vehicle)
            self._task = self._task_for(self._goal)
        goal, others = self._goal, [each for each in self._sim.vehicles if each is not vehicle]
        if isinstance(goal, Formation) and goal.place_m is None:  # it has joined
            others.remove(goal.leader)
        if isinstance(goal, Tow):
            others.remove(goal.glider)
        hands.dodge_m_s2 = dodge_m_s2(vehicle, others) if others else (0.0, 0.0)
        controls = self._thrown() or self._on_the_cable() or self._controls()
        return controls._replace(
            release=max(controls.release, vehicle.controls.release),
            feather=float(bool(vehicle.controls.fail_engine)),
            **self._unfitted,
        )

    def steps_to_hold(self, time_s: float, rate_hz: float) -> int:
        """As its judge does, unless it is low, or so small or fast that it would start to shake."""
        hands, look_s = self._navigator.hands, self._judge.longest_s
        if isinstance(self._goal, Laps) or is_being_thrown(self._vehicle):
            return 1
        low = self._vehicle.motion.height_m < hands.envelope.clearance_m
        haste = hands.pace * hands.now.true_m_s / max(hands.envelope.stall_m_s, 1e-9)
        if low or hands.pace > 1.3 or haste > 3.6:
            return super().steps_to_hold(time_s, rate_hz)
        return max(round(rate_hz * (look_s if haste < 2.5 else min(look_s, 1 / 15))), 1)

    def _follow_course(self, time_s: float) -> None:
        judge = self._judge
        if time_s > judge.time_s and not judge.outcome:
            self._judge = judge = judge.copy()  # a checkpoint may hold the old one
            judge.watch(self._sim, [])
        goal = judge.goal
        if judge.index == self._index:
            self._goal, self._moves_on_s = goal, time_s + _LINGER_S * isinstance(goal, Hold)
        elif time_s >= self._moves_on_s:
            self._index, self._goal, self._aim_m = judge.index, goal, goal.place_m
            self._track_rad = self._navigator.hands.now.track_rad
            if isinstance(goal, Gate):
                self._aim_m = self._lane.through_m(goal, self._vehicle)
            self._task = None if self._driver else self._task_for(goal)

    def _task_for(self, goal: Goal) -> Task | None:
        navigator = self._navigator
        if work := work_for(navigator, goal):
            return work
        match goal:
            case Gate():
                assert self._aim_m is not None
                return GateRun(navigator, goal, self._aim_m, self._next_m(), self._pace)
            case Land():
                return landing_for(navigator, goal)
            case Drop():
                return DropRun(navigator, goal)
            case Figure():
                return Aerobatics(navigator.hands, self._judge.challenge.file.floor_m)
            case Spin():
                return Spinning(navigator.hands, self._judge.challenge.file.floor_m)
            case Laps():
                return Lapping(navigator)
            case Aloft():
                return StayingUp(navigator)
            case Hold():
                throttle = self._task.throttle if isinstance(self._task, Holding) else None
                return Holding(navigator, goal.table, throttle)
        return None

    def _thrown(self) -> Controls | None:
        vehicle = self._vehicle
        if not is_being_thrown(vehicle):
            return None
        return thrown(vehicle, vehicle.initial.controls)

    def _on_the_cable(self) -> Controls | None:
        hands, vehicle = self._navigator.hands, self._vehicle
        if hands.envelope.powered or not vehicle.motion.on_cable:
            self._towed = None
            return None
        if not self._towed:
            self._towed = ThermalPilot(hands.aircraft, vehicle.environment, hands.handover())
        return hands.leave_to(self._towed)

    def _controls(self) -> Controls:
        goal, task, judge = self._goal, self._task, self._judge
        over = judge.outcome and self._vehicle.motion.time_s > judge.time_s + _LINGER_S
        if self._driver:
            if over:
                return self._driver.park()
            return self._driver.drive(goal, self._aim_m, self._next_m())
        if over and not (isinstance(goal, Laps) or (isinstance(goal, Land) and goal.stops)):
            return self._stand_down()
        if isinstance(task, Aerobatics):
            assert isinstance(goal, Figure)
            return self._navigator.take_off() or task.fly(goal)
        if isinstance(task, Spinning):
            assert isinstance(goal, Spin)
            return self._navigator.take_off() or task.fly(goal)
        if isinstance(task, Work):
            return task.fly(goal)
        if task:
            return task.fly()
        if isinstance(goal, Formation):
            return keep_station(self._navigator, goal)
        if isinstance(goal, Glide):
            return self._navigator.take_off() or self._glide()
        assert isinstance(goal, Reach)
        return self._navigator.take_off() or self._reach(goal)

    def _glide(self) -> Controls:
        """Straight on, with the throttle shut."""
        hands, envelope = self._navigator.hands, self._navigator.hands.envelope
        speed_m_s = (
            best_glide(hands.aircraft).speed_m_s if envelope.powered else envelope.glide_m_s()
        )
        return hands.glide(hands.turn_for(self._track_rad), speed_m_s)

    def _reach(self, goal: Reach) -> Controls:
        """It arrives at a height that suits the goals to come."""
        if goal.altitude_m is not None:
            return self._follow_plan(goal, goal.altitude_m)
        hands, altitude_m = self._navigator.hands, None
        speed_m_s = max(0.95 * self._pace * hands.envelope.top_m_s, hands.envelope.slow_m_s)
        coming = next((each for each in self._judge.ahead if not isinstance(each, Reach)), None)
        if isinstance(coming, Gate):
            altitude_m = -float(coming.place_m[2])
        elif isinstance(coming, Land):
            altitude_m = approach_altitude_m(coming, goal.place_m, hands.aircraft.approach_m_s)
        if altitude_m is not None:
            altitude_m = max(altitude_m, hands.envelope.height_m - float(goal.place_m[2]))
        if (floor_m := self._judge.challenge.file.floor_m) is not None:
            usual_m = hands.envelope.height_m - float(goal.place_m[2])
            altitude_m = max(altitude_m or usual_m, floor_m + hands.envelope.height_m)
        if self._navigator.reads_clouds and self._index == len(self._judge.goals) - 1:
            # A final glide needs no height to go on with.
            altitude_m = max(altitude_m or 0, 2 * hands.envelope.height_m - float(goal.place_m[2]))
        return self._navigator.go_to(goal.place_m, altitude_m, speed_m_s)

    def _follow_plan(self, goal: Reach, altitude_m: float) -> Controls:
        """It is slow by the beacon, unless the way on from there is long and nearly straight."""
        navigator, hands = self._navigator, self._navigator.hands
        (distance_m, bearing_rad), next_m = hands.way_to(goal.place_m), self._next_m()
        distance_m -= goal.radius_m
        if not hands.envelope.powered:
            return navigator.glide_to(goal.place_m, altitude_m, distance_m)
        slow_in_m = distance_m
        if next_m is not None:
            onward_m = complex(*(next_m - goal.place_m)[:2])
            if abs(turn_between(bearing_rad, cmath.phase(onward_m))) < 0.6:
                landing = isinstance(self._judge.goals[self._index + 1], Land)
                slow_in_m += 0.5 * abs(onward_m) * (not landing)
        altitude_m = navigator.altitude_for(goal.place_m, altitude_m, goal.radius_m)
        return navigator.go_to(goal.place_m, altitude_m, navigator.speed_for(slow_in_m))

    def _stand_down(self) -> Controls:
        """It circles beyond the finish and above it, at a level of its own."""
        navigator, hands = self._navigator, self._navigator.hands
        if self._resting_m is None:
            beyond_m = 20 / hands.pace * self._vehicle.motion.velocity_ned_m_s[:2]
            center_m, reach_m = hands.place_m[:2] + beyond_m, math.hypot(*beyond_m)
            around_m = center_m + reach_m * np.mgrid[-1:1:15j, -1:1:15j].reshape(2, -1).T
            top_m = max(float(tops_m(self._vehicle.world, around_m).max()), hands.altitude_m)
            self._resting_m = np.append(center_m, -top_m)
        apart_m = 8 * max(each.aircraft.shape.radius_m for each in self._sim.vehicles)
        return navigator.take_off() or navigator.loiter(
            self._resting_m, self._lane.number * apart_m
        )

    def _next_m(self) -> Floats | None:
        following = self._judge.goals[self._index + 1 : self._index + 2]
        return following[0].place_m if following else None
