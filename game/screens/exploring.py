"""What a flight finds, and where the player has chosen to go."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from game.career.discoveries import Discovery, Spotter, discoveries_of, tally
from game.missions.goals.photo import Photo
from game.physics.records import Floats
from game.play.play import Play
from game.screens.journal import Journal
from game.ui import guidance, prose
from game.ui.canvas import AMBER, PANEL, Canvas
from game.ui.discovery_banner import BANNER_S, draw_banner
from game.units import distance_words
from game.view.camera import View
from game.world.footprints import nearest_repeat
from game.world.world import World

_ARRIVED_M, _AT_A_STUNT_M = 250.0, 40.0
_CHIMES_S, _CHIME_S = (0.0, 0.16), 0.3  # two notes, where a goal has one
_READ_S = 1.5  # after which a banner makes way for the next
_MARKER_UP_M = 15.0


class Waypoint(NamedTuple):
    name: str
    place_m: Floats  # north and east
    key: str = ""  # if it is a discovery
    radius_m: float = _ARRIVED_M

    @classmethod
    def of(cls, discovery: Discovery) -> "Waypoint":
        radius_m = _AT_A_STUNT_M if discovery.kind == "stunt" else _ARRIVED_M
        return cls(discovery.name, discovery.place_m, discovery.key, radius_m)


# It outlasts a screen, so that watching the replay or changing aircraft doesn't lose it.
_destinations = WeakKeyDictionary[World, Waypoint | None]()


def course_words(from_m: Floats, to_m: Floats) -> str:
    north_m, east_m = (to_m[:2] - from_m[:2]).tolist()
    bearing_deg = round(math.degrees(math.atan2(east_m, north_m))) % 360 or 360
    return f"{distance_words(math.hypot(north_m, east_m))}  ·  {bearing_deg:03d}°"


class Explorer:
    def __init__(self, play: Play, journal: Journal) -> None:
        self._play, self._journal, self._world = play, journal, play.sim.world
        self.found = set(journal.found(self._world))
        # A pupil has enough to think of.
        in_class = play.challenge and not play.challenge.file.medals
        self._spotter = None if play.demo or in_class else Spotter(self._world, self.found)
        self._banners: list[tuple[Discovery, str, str]] = []
        self._banner_s = 0.0

    @property
    def may_choose(self) -> bool:
        """A challenge has its own goals."""
        return not self._play.challenge

    @property
    def destination(self) -> Waypoint | None:
        """At its nearest repeat."""
        if not (self.may_choose and (chosen := _destinations.get(self._world))):
            return None
        here_m = self._play.sim.player.motion.position_ned_m[:2]
        offset_m = nearest_repeat(chosen.place_m - here_m, self._world.period_m)
        return chosen._replace(place_m=here_m + offset_m)

    def choose(self, destination: Waypoint | None) -> None:
        _destinations[self._world] = destination

    def listen(self) -> None:
        """Before the flight moves on. A rewind or a restart drops a simulation's listeners."""
        listeners = self._play.sim.listeners
        if self._spotter and self._spotter not in listeners:
            self._spotter.forget()
            listeners.append(self._spotter)

    def close(self) -> None:
        if self._spotter in self._play.sim.listeners:
            self._play.sim.listeners.remove(self._spotter)

    def tend(self) -> str:
        """After the flight has moved on. Returns words on arriving at the destination."""
        play, destination, keys = self._play, self.destination, set()
        for each in self._spotter.take(play.finished) + self._pictured() if self._spotter else ():
            if each.key in self.found:
                continue
            reward = self._journal.discover(self._world, each)
            self.found.add(each.key)
            self._banners.append((each, tally(self._world, each.kind, self.found), reward))
            keys.add(each.key)
        if not destination:
            return ""
        gap_m = math.dist(destination.place_m, play.sim.player.motion.position_ned_m[:2])
        if destination.key in keys:
            self.choose(None)
        elif gap_m < destination.radius_m:
            self.choose(None)
            return f"Arrived: {destination.name}"
        return ""

    def _pictured(self) -> list[Discovery]:
        """A place that has just been photographed is found, though it wasn't flown over."""
        judge = self._play.judge
        goal = judge and judge.passed_s and judge.goals[len(judge.passed_s) - 1]
        if not isinstance(goal, Photo):
            return []
        new = (each for each in discoveries_of(self._world) if each.key not in self.found)
        return [
            each
            for each in new
            if each.kind == "place" and math.dist(each.place_m, goal.place_m[:2]) < _AT_A_STUNT_M
        ]

    def chime(self) -> float:
        ages_s = [self._banner_s - at_s for at_s in _CHIMES_S if self._banner_s > at_s]
        return max(1 - ages_s[-1] / _CHIME_S, 0.0) if self._banners and ages_s else 0.0

    def draw_banner(self, canvas: Canvas, top: float, frame_s: float) -> None:
        if self._banners:
            hurried = len(self._banners) > 1 and self._banner_s > _READ_S
            self._banner_s += min(frame_s, 0.25) * (4 if hurried else 1)
            draw_banner(canvas, top, *self._banners[0], min(self._banner_s, BANNER_S))
            if self._banner_s >= BANNER_S:
                self._banners, self._banner_s = self._banners[1:], 0.0

    def draw_destination(self, canvas: Canvas, top: float, view: View, here_m: Floats) -> None:
        if destination := self.destination:
            up_m = float(self._world.ground_m(destination.place_m)) + _MARKER_UP_M
            guidance.draw_marker(canvas, view, np.append(destination.place_m, -up_m), here_m)
            name = prose.shortened(canvas, destination.name, 12, 220)
            words = f"{name}  ·  {course_words(here_m, destination.place_m)}"
            canvas.pill(canvas.width / 2, top, words, 12, AMBER, PANEL)
