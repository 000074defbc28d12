"""A key pilot who flies a light aircraft through any course, by its goals and the land ahead.

It sees what the HUD and the world show, a quarter of a second late: its instruments, the marks of
the goal in hand and the skyline. It knows nothing of any one course.
"""

import copy
import math
from collections import deque
from types import SimpleNamespace

from game.missions.crew import seat_crew
from game.missions.demonstration.lookout import skyline
from game.missions.falling import throw_m
from game.missions.goals.hold import Hold
from game.missions.goals.landing import Land
from game.missions.goals.places import Drop, Gate
from game.missions.instructor.on_final import Approach
from game.physics.readings import Readings
from game.pilots.autopilot import limit, sense, turn_between
from game.play.play import Play
from game.sim.simulation import Simulation
from tests.support.key_pilot import LOOK_S, REACTION_S, KeyPilot

BANK_RAD, CLEARANCE_M, READING_S = 0.45, 60.0, 2.0
WOBBLE_S = 6.0  # for which each misjudgment of a height, a line and a speed lasts


def beginner_at(challenge):
    sim = Simulation(challenge.scenario)
    seat_crew(sim, challenge)
    play = Play(sim, challenge=challenge)
    play.set_assists("beginner")
    return play


def fly_by_keys(challenge, seed):
    """The finished `Play`."""
    pilot = CoursePilot(beginner_at(challenge), seed)
    while not pilot.play.finished:
        pilot.look()
        pilot.play.run(LOOK_S)
    return pilot.play


def within(ends, value):
    margin = min((ends[1] - ends[0]) / 2, 0.2 * max(abs(ends[0]), 1) + 1)
    return min(max(value, ends[0] + margin), ends[1] - margin)


class CoursePilot(KeyPilot):
    def __init__(self, play, seed):
        super().__init__(play, seed, None)
        self.vehicle, self.aircraft = play.sim.player, play.sim.player.aircraft
        self.stall_m_s, self.goals = self.aircraft.traits.stall_m_s, deque(maxlen=self.seen.maxlen)
        self.busy_s["flaps"] = self.wobbled_s = self.surveyed_s = -math.inf
        self.index, self.side, self.leaving = None, 0, False

    def look(self):
        judge = self.play.judge
        self.seen.append(Readings(self.vehicle.state.motion.copy()[0]))
        self.goals.append((judge.index, copy.copy(judge.goal)))
        if len(self.seen) < self.seen.maxlen:
            return
        self.motion, self.now, (index, goal) = self.seen[0], sense(self.seen[0]), self.goals[0]
        time_s = self.motion.time_s
        if index != self.index:
            self.index, self.side, self.began_s = index, 0, time_s
            self.approach = isinstance(goal, Land) and Approach(goal, self.vehicle, True)
            for action in list(self.held):
                self.hold(action, False)
        if time_s > self.wobbled_s + WOBBLE_S:
            self.wobbled_s, self.wobble = time_s, self.random.normal(size=3)
        if (
            isinstance(goal, Hold)
            and time_s < self.began_s + READING_S
            and self.motion.height_m > 60
        ):
            return
        if self.motion.on_ground and isinstance(goal, Land) and goal.touch:
            self.roll_out(goal)
        elif self.motion.on_ground or (self.leaving and self.motion.height_m < 25):
            self.depart()
        elif isinstance(goal, Hold):
            self.obey(goal.table)
        elif isinstance(goal, Land):
            self.arrive(goal)
        else:
            self.head_for(goal)
        self.leaving &= self.motion.height_m < 25

    @property
    def altitude_m(self):
        return -self.motion.position_ned_m[2]

    def bank(self, roll_rad):
        self.tap("roll", "roll_left", "roll_right", 1.6 * (roll_rad - self.now.roll_rad), 0.4)

    def steer(self, track_rad, most_rad=BANK_RAD):
        self.bank(limit(2 * turn_between(self.now.track_rad, track_rad), most_rad))

    def climb(self, climb_m_s, slowest=1.35):
        stall_m_s = self.aircraft.traits.stall_speed_m_s(self.motion.flaps)
        spare_m_s = self.now.indicated_m_s - slowest * stall_m_s
        wish_m_s = min(climb_m_s - self.now.climb_m_s, 0.4 * spare_m_s)
        gain = 0.22 * min(31 / self.now.indicated_m_s, 1) ** 2
        self.tap("pitch", "nose_down", "nose_up", gain * wish_m_s, rest_s=0.8)

    def power(self, speed_m_s):
        lack_m_s = speed_m_s + self.wobble[2] - self.now.indicated_m_s
        gaining_m_s = sense(self.seen[1]).indicated_m_s - self.now.indicated_m_s
        wish = 0.05 * (lack_m_s - 3 * gaining_m_s / LOOK_S)
        self.tap("throttle", "throttle_down", "throttle_up", wish, rest_s=1.2)

    def flaps(self, down):
        if self.play.pilot.controls.flaps != down and self.play.now_s > self.busy_s["flaps"]:
            self.play.pilot.move_flaps(1 if down else -1)
            self.busy_s["flaps"] = self.play.now_s + 2.5

    def release(self):
        self.play.pilot.release()

    def depart(self):
        def off_it(runway):
            off_rad = turn_between(math.radians(runway.heading_deg), self.now.heading_rad)
            return 500 * abs(off_rad) + math.dist(runway.center_m, self.motion.position_ned_m[:2])

        self.leaving, self.runway = True, min(self.vehicle.world.runways, key=off_it)
        now, rolling = self.now, self.motion.height_m < 2
        self.hold("throttle_down", False)
        self.hold("brake", False)
        self.hold("throttle_up")
        self.hold(
            "nose_up",
            rolling and now.indicated_m_s > 1.15 * self.stall_m_s and now.pitch_rad < 0.12,
        )
        if rolling:
            self.keep_straight(now, self.runway.locate(self.motion.position_ned_m)[1])
        else:
            self.bank(0)
            self.climb(3.5, 1.25)

    def keep_straight(self, now, right_m):
        """The assists hold a heading, so it only corrects one that leads off the line."""
        line_rad = math.radians(self.runway.heading_deg) - limit(0.005 * right_m, 0.05)
        off_rad = turn_between(now.heading_rad, line_rad)
        self.tap("rudder", "rudder_left", "rudder_right", limit(2 * off_rad, 0.15), rest_s=0.8)

    def roll_out(self, goal):
        self.runway = goal.runway
        self.hold("throttle_down")
        self.hold("nose_up", False)
        self.hold("brake", goal.stops)
        self.keep_straight(self.now, goal.runway.locate(self.motion.position_ned_m)[1])

    def obey(self, table):
        """What the hint asks for, in the table's words."""
        now, climb_m_s = self.now, 0.0
        self.hold("nose_up", bool(table.stalled or table.stall_warning))
        roll_rad = math.radians(within(table.roll_deg or [0, 0], 0) * 1.4)
        self.bank(roll_rad)
        if table.throttle:
            self.hold("throttle_up" if table.throttle[1] >= 1 else "throttle_down")
        elif table.airspeed_m_s and not table.height_m:
            self.power(within(table.airspeed_m_s, now.indicated_m_s))
        if table.elevator:
            self.tap("pitch", "nose_down", "nose_up", -0.2 * self.motion.stall_warning)
        elif "nose_up" not in self.held:
            for ends, level_m in (
                (table.altitude_m, self.altitude_m),
                (table.height_m, self.motion.height_m),
            ):
                climb_m_s += limit(0.3 * (within(ends, level_m) - level_m), 4) if ends else 0
            climb_m_s = within(table.climb_m_s, climb_m_s) if table.climb_m_s else climb_m_s
            self.climb(climb_m_s, 1.1 if table.airspeed_m_s and not table.height_m else 1.35)

    def cruise(self, track_rad, climb_m_s, reach_m, speed_m_s=None):
        """Higher where the land ahead needs it."""
        if self.motion.time_s > self.surveyed_s + 1:
            self.surveyed_s = self.motion.time_s
            seen = SimpleNamespace(
                world=self.vehicle.world, aircraft=self.aircraft, motion=self.motion
            )
            reach_m = min(max(reach_m, 200), 70 * self.now.ground_m_s)
            self.slope = max(
                ((tops_m + CLEARANCE_M - self.altitude_m) / (ahead_m + 300)).max()
                for ahead_m, tops_m in (
                    skyline(seen, track_rad, reach_m),
                    skyline(seen, self.now.track_rad, min(reach_m, 600)),
                )
            )
        climb_m_s = max(climb_m_s, 1.5 * self.slope * self.now.ground_m_s, -3.5)
        self.hold("throttle_up", False)
        self.hold("nose_up", False)
        self.flaps(0)
        self.steer(track_rad)
        self.climb(min(climb_m_s, 4))
        self.power(3 * self.stall_m_s if climb_m_s > 1.5 else speed_m_s or 1.8 * self.stall_m_s)

    def way_to(self, place_m):
        north_m, east_m = place_m[:2] - self.motion.position_ned_m[:2]
        return math.hypot(north_m, east_m), math.atan2(east_m, north_m)

    def head_for(self, goal):
        distance_m, bearing_rad = self.way_to(goal.place_m)
        altitude_m = getattr(goal, "altitude_m", None) or -goal.place_m[2]
        climb_m_s = 0.0 if goal.any_height else altitude_m + 5 * self.wobble[0] - self.altitude_m
        climb_m_s *= self.now.ground_m_s / max(0.7 * distance_m, 250)
        off_rad = turn_between(self.now.track_rad, bearing_rad)
        turn_m = self.now.ground_m_s**2 / (9.81 * math.tan(BANK_RAD))
        if isinstance(goal, Gate):
            before_m = (goal.place_m - self.motion.position_ned_m) @ goal.facing
            self.side = before_m < (2.5 * turn_m if self.side else -5)
            if self.side:  # it was missed
                bearing_rad = self.way_to(goal.place_m - 4 * turn_m * goal.facing)[1]
        if edge_m := getattr(goal, "best_m", 0):  # a sight, which is passed along its ring
            self.side = self.side or goal.side or math.copysign(1, off_rad)
            bearing_rad -= self.side * math.asin(min(edge_m / distance_m, 1))
            if distance_m < 1.15 * edge_m:
                bearing_rad = self.now.track_rad
        elif not self.side and distance_m < 1.6 * turn_m * abs(math.sin(off_rad)) - getattr(
            goal, "radius_m", 0
        ):
            bearing_rad = self.now.track_rad  # it is inside the turn
        if isinstance(goal, Drop):
            self.run_in(goal, distance_m, bearing_rad)
            return
        self.cruise(bearing_rad + 0.02 * self.wobble[1], climb_m_s, distance_m)

    def run_in(self, goal, distance_m, bearing_rad):
        """It lets go as it comes to the sight's hoop, which it can see coming."""
        over_m = goal.place_m[2] - self.motion.position_ned_m[2]
        climb_m_s = 0.1 * (CLEARANCE_M + 0.04 * distance_m - over_m)
        thrown_m = throw_m(self.vehicle, self.motion, goal.store, goal.place_m)
        lack_m = goal.place_m[:2] - self.motion.position_ned_m[:2] - thrown_m
        late_s = REACTION_S * (1 + self.wobble[2])
        there = lack_m @ thrown_m / math.hypot(*thrown_m) < late_s * self.now.ground_m_s
        carried = not self.vehicle.state.stores[goal.store]["dropped"]
        if carried and there and math.hypot(*lack_m) < 0.7 * goal.radius_m:
            self.release()
        self.cruise(bearing_rad + 0.02 * self.wobble[1], climb_m_s, max(distance_m, 600))

    def arrive(self, goal):
        approach, now = self.approach, self.now
        to_go_m, right_m, above_m = approach.locate(self.motion.position_ned_m)
        over_m, clear_m = (
            above_m - approach.slope * to_go_m,
            self.motion.height_m - self.aircraft.legs_m,
        )
        on_final = approach.is_on_final(self.motion.position_ned_m, now)
        on_final &= abs(right_m) < 40 + 0.3 * abs(to_go_m) and over_m < 25 + 0.06 * max(to_go_m, 0)
        if on_final and not self.side:
            self.final(to_go_m, right_m, over_m, clear_m)
            return
        room_m = 1700 + 8 * max(over_m, 0)
        if self.side and to_go_m > room_m:
            self.side = 0
        elif not self.side and to_go_m < 500 + 0.5 * min(abs(right_m), 1500):
            self.side = math.copysign(1, right_m)
        off_rad = math.atan2(right_m - 750 * self.side, 500)
        track_rad = approach.line_rad + (math.pi + off_rad if self.side else -off_rad)
        wanted_m = approach.slope * min(max(to_go_m - 300, 1800 * abs(self.side)), 4000)
        reach_m = room_m - to_go_m + 400 if self.side else 0.6 * to_go_m
        self.hold("throttle_down", False)
        self.cruise(track_rad, 0.1 * (wanted_m - above_m), reach_m, 1.6 * self.stall_m_s)

    def final(self, to_go_m, right_m, over_m, clear_m):
        approach, now = self.approach, self.now
        flaring = clear_m < 5 and to_go_m < 130
        self.hold("throttle_up", False)
        self.hold("throttle_down", flaring)
        self.flaps(1)
        rising_m_s = now.climb_m_s - approach.goal.runway.rise * now.ground_m_s
        self.hold("nose_up", flaring and rising_m_s + 12 * now.q_rad_s < -0.7 - 0.15 * clear_m)
        doubt_m = 0.004 * max(to_go_m, 0) + 0.7  # the eye is surer of what is near
        track_rad = approach.line_rad - limit((right_m + 2 * doubt_m * self.wobble[1]) / 250, 0.5)
        bank_rad = limit(2.5 * turn_between(now.track_rad, track_rad), 0.1 if flaring else 0.35)
        self.tap("roll", "roll_left", "roll_right", 2.2 * (bank_rad - now.roll_rad), rest_s=0.3)
        if flaring:
            self.tap("pitch", "nose_down", "nose_up", -0.3 * max(rising_m_s + 0.1, 0))
            return
        over_m += doubt_m * self.wobble[0]
        self.climb(-approach.slope * now.ground_m_s - limit(0.2 * over_m, 2), 1.1)
        self.power(approach.speed_m_s)
