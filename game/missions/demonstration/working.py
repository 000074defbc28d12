"""Photographing, searching, spraying, fighting a fire and towing."""

import math

from game.missions.demonstration.dropping import DROP_CLEARANCES, DropRun
from game.missions.demonstration.navigator import DESCENT_SLOPE, Navigator
from game.missions.demonstration.run_in import RunIn
from game.missions.goals.fire import Fire
from game.missions.goals.goal import Goal, on_the_ground_m
from game.missions.goals.photo import Photo
from game.missions.goals.search import Search
from game.missions.goals.spray import Spray
from game.missions.goals.tow import Tow
from game.pilots.autopilot import limit, turn_between
from game.pilots.tug import TugPilot
from game.sim.commands import Controls
from game.sim.pilot import Rewindable

SEARCH_HEIGHT = 0.25  # of the range of sight
LEVEL_OFF_S = 2.0  # before a swath


class Work(Rewindable):
    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator

    def fly(self, goal: Goal) -> Controls:
        """`goal` is the latest state of the one that it was made for."""
        raise NotImplementedError


def work_for(navigator: Navigator, goal: Goal) -> Work | None:
    match goal:
        case Photo():
            return _Photographing(navigator)
        case Search():
            return _Searching(navigator)
        case Spray():
            return _Spraying(navigator, goal)
        case Fire():
            return _FireBombing(navigator, goal)
        case Tow():
            return _Towing(navigator, goal)
    return None


def sweep_radius_m(area_m: float, sight_m: float) -> float:
    return max(area_m - 0.8 * sight_m, 0.5 * area_m)


class _Photographing(Work):
    """Along a tangent to the ring, which becomes an orbit if the picture fails."""

    def fly(self, goal: Goal) -> Controls:
        assert isinstance(goal, Photo)
        navigator, hands, side = self._navigator, self._navigator.hands, goal.side or -1
        if leaving := navigator.take_off():
            return leaving
        distance_m, bearing_rad = hands.way_to(goal.place_m)
        track_rad = bearing_rad - side * math.asin(min(goal.best_m / (distance_m + 1e-9), 1))
        off_rad = side * turn_between(hands.now.track_rad, bearing_rad)
        to_go_m, passing_m = distance_m * math.cos(off_rad), distance_m * math.sin(off_rad)
        if 0 < to_go_m < 4 * hands.now.ground_m_s and abs(passing_m / goal.best_m - 1) < 0.6:
            track_rad = hands.now.track_rad
        altitude_m = navigator.altitude_for(goal.place_m, goal.altitude_m, goal.best_m)
        speed_m_s = navigator.speed_for(distance_m - goal.best_m)
        return navigator.cruise(track_rad, altitude_m, speed_m_s, distance_m + goal.best_m)


class _Searching(Work):
    """To the middle of the area and then round it, knowing no more than the player does."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._sweeping = False

    def fly(self, goal: Goal) -> Controls:
        assert isinstance(goal, Search)
        navigator, hands = self._navigator, self._navigator.hands
        if leaving := navigator.take_off():
            return leaving
        distance_m, bearing_rad = hands.way_to(goal.place_m)
        altitude_m = SEARCH_HEIGHT * goal.sight_m - float(goal.place_m[2])
        radius_m = sweep_radius_m(goal.radius_m, goal.sight_m)
        self._sweeping |= distance_m < 0.5 * goal.sight_m
        if goal.sighted or not self._sweeping:
            altitude_m = navigator.altitude_for(goal.place_m, altitude_m, goal.radius_m)
            speed_m_s = navigator.speed_for(distance_m - goal.radius_m)
            return navigator.go_to(goal.place_m, altitude_m, speed_m_s)
        track_rad = bearing_rad + math.pi / 2 - math.atan(3 * (distance_m / radius_m - 1))
        return navigator.cruise(track_rad, altitude_m, hands.envelope.slow_m_s, radius_m)


class _Spraying(Work):
    def __init__(self, navigator: Navigator, goal: Spray) -> None:
        super().__init__(navigator)
        self._altitude_m = -float(goal.ends_m[0][2])
        self._run_in = RunIn(navigator, goal.line, -goal.table.length_m / 2, self._altitude_m)

    def fly(self, goal: Goal) -> Controls:
        assert isinstance(goal, Spray)
        navigator, hands, table = self._navigator, self._navigator.hands, goal.table
        past_m, right_m = goal.line.locate(hands.place_m)
        if self._run_in.on_line and past_m > table.length_m / 2 + hands.now.ground_m_s:
            self._run_in.begin_again()
        if controls := self._run_in.fly():
            return controls
        navigator.must_pull_up, speed_m_s = True, hands.now.ground_m_s
        # It comes low only as it finds the line, which is all that is known to be clear.
        astray_m = 0.4 * max(abs(right_m) - table.width_m / 2, 0)
        here_m, soon_m = (
            self._wanted_m(goal, past_m + ahead_s * speed_m_s) for ahead_s in (0.3, 1.8)
        )
        lack_m = here_m + min(astray_m, 2 * hands.envelope.clearance_m) - hands.altitude_m
        climb_m_s = (soon_m - here_m) / 1.5 + limit(0.4 * hands.pace * lack_m, 0.07 * speed_m_s)
        bank_rad = min(0.06 + hands.vehicle.motion.height_m / 60, hands.easy_rad)
        return hands.fly(self._run_in.turn_m_s2(), climb_m_s, hands.envelope.slow_m_s, bank_rad)

    def _wanted_m(self, goal: Spray, past_m: float) -> float:
        hands, table = self._navigator.hands, goal.table
        ground_m = -float(on_the_ground_m(hands.vehicle, *goal.line.place_m(past_m).tolist())[2])
        over_m = ground_m + table.height_m + hands.aircraft.legs_m
        to_go_m = -past_m - table.length_m / 2
        sloping_m = max(to_go_m - LEVEL_OFF_S * hands.envelope.slow_m_s, 0)
        return max(self._altitude_m + DESCENT_SLOPE * sloping_m, over_m) if to_go_m > 0 else over_m


class _FireBombing(Work):
    def __init__(self, navigator: Navigator, goal: Fire) -> None:
        super().__init__(navigator)
        clearance_m = navigator.hands.envelope.clearance_m
        self._altitude_m = DROP_CLEARANCES * clearance_m - float(goal.place_m[2])
        self._run_in = RunIn(navigator, goal.line, 0.0, self._altitude_m)
        self._drop = DropRun(navigator, goal)
        self._dropping = False

    def fly(self, goal: Goal) -> Controls:
        assert isinstance(goal, Fire)
        navigator, hands = self._navigator, self._navigator.hands
        if controls := self._run_in.fly():
            return controls
        to_go_m, speed_m_s = -goal.line.locate(hands.place_m)[0], hands.envelope.slow_m_s
        self._dropping |= to_go_m < 11 * speed_m_s / hands.pace
        if self._dropping:
            return self._drop.fly()
        turn_rad = self._run_in.turn_m_s2() / (0.4 * hands.pace * max(hands.now.ground_m_s, 1))
        track_rad = hands.now.track_rad + limit(turn_rad, 1.5)
        return navigator.cruise(track_rad, self._altitude_m, speed_m_s, to_go_m)


class _Towing(Work):
    def __init__(self, navigator: Navigator, goal: Tow) -> None:
        super().__init__(navigator)
        self._tug = TugPilot(navigator.hands.vehicle, goal.glider, navigator.runway_ahead(), False)
        self._tug.circles_m = goal.place_m[:2]

    def fly(self, goal: Goal) -> Controls:
        return self._navigator.hands.leave_to(self._tug)
