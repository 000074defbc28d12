"""A challenge on screen: its marks, its hints, its ghost and its record."""

import contextlib
import dataclasses
import math
from collections.abc import Callable

import numpy as np

from game.aircraft.loading import build_aircraft
from game.controls.labels import Labels
from game.errors import UserError
from game.missions.aim import Aim
from game.missions.challenge import Challenge
from game.missions.goals.landing import Land
from game.missions.goals.laps import Laps
from game.missions.goals.places import Drop, Reach
from game.missions.instructor.coach import Coach, Urgency
from game.pilots.autopilot import sense
from game.play.play import Play
from game.replay.file import Replay
from game.replay.playback import Playback
from game.services.archive import Archive
from game.sim.frame import Frame, Thing
from game.sim.snapshot import Snapshot
from game.ui import guidance
from game.ui.canvas import Canvas
from game.ui.demo_controls import DemoControls
from game.view.camera import View
from game.view.course_view import CourseView

_CHIME_S, _READY_S = 0.25, 3.0
_NEAR_S, _FINAL_S, _FLARE_S = 8.0, 25.0, 3.0  # of flight, to a goal
_IDEAL_SHARE, _LONGEST_IDEAL_S = 0.06, 0.002  # of each frame, for the debrief's ideal flight


class Attempt:
    def __init__(self, archive: Archive, play: Play, challenge: Challenge) -> None:
        self._archive, self._play, self._challenge = archive, play, challenge
        self.best, self.new_best = archive.runs.best(challenge), False
        self._course = CourseView(play.sim.player)
        self._find_ghost()
        if play.ideal:
            play.ideal.work(0.0)
        self.begin()

    def _find_ghost(self) -> None:
        runs, aircraft = self._archive.runs, self._play.sim.player.aircraft
        self.rival = runs.rival(self._challenge)  # somebody else's run, dropped on the window
        run = self.rival.replay if self.rival else runs.ghost(self._challenge)
        if run and self._challenge.file.design:  # another design may have flown it
            with contextlib.suppress(UserError):
                aircraft = build_aircraft(run.path, run.heading.aircraft)
        self.ghost, self._ghost_aircraft = Playback(run, aircraft) if run else None, aircraft

    @property
    def coaching(self) -> bool:
        return self._play.level == "beginner" or not self._challenge.file.medals

    def begin(self) -> None:
        assert self._play.judge
        self._coach, self._shown_controls = Coach(self._play.judge), DemoControls()
        self._cure, self._chime_s, self._passed = "", 0.0, len(self._play.judge.passed_s)
        self.new_best, self._aim = False, Aim()

    def get_ready(self, cure: str) -> None:
        """Hold the flight still for a moment, with these words in view."""
        self._cure, self._play.ready_s = cure, _READY_S

    def end(self, replay: Callable[[], Replay]) -> None:
        play, challenge = self._play, self._challenge
        assert play.judge
        outcome = play.judge.outcome
        if not outcome or outcome.failure or not play.counts:
            return
        self.new_best = self._archive.runs.submit(challenge, outcome.score, play.level, replay)
        self.best = self._archive.runs.best(challenge)
        if self.new_best:
            self._find_ghost()

    def chime(self, frame_s: float) -> float:
        assert self._play.judge
        before, self._passed = self._passed, len(self._play.judge.passed_s)
        if self._passed > before:
            self._chime_s = _CHIME_S + frame_s
        self._chime_s = max(self._chime_s - frame_s, 0)
        return self._chime_s / _CHIME_S

    @property
    def hoops(self) -> bool:
        """Down the glide slope, which only an engine can follow."""
        return self.coaching and self._play.sim.player.powered

    def dressed(self, frame: Frame) -> Frame:
        """With the course's marks and the ghost."""
        assert self._play.judge
        time_s = frame.snapshot.time_s
        if self.ghost and time_s < self.ghost.end_s and not self._play.finished:
            ghost = Thing("", self._ghost_aircraft, self.ghost.snapshot(time_s), ghost=True)
            frame = dataclasses.replace(frame, things=[*frame.things, ghost])
        return self._course.marked(frame, self._play.judge.ahead, self.hoops)

    @property
    def needs_care(self) -> bool:
        """Something is close at hand, which is no time for time to run fast."""
        assert self._play.judge
        goal, motion = self._play.judge.goal, self._play.sim.player.motion
        if goal.place_m is None or motion.on_ground:
            return self._coach.hint.urgency == Urgency.DANGER
        away_m = math.dist(goal.place_m[:2], motion.position_ned_m[:2]) - getattr(goal, "best_m", 0)
        near = away_m < (_FINAL_S if isinstance(goal, Land) else _NEAR_S) * motion.airspeed_m_s
        return self._coach.hint.urgency == Urgency.DANGER or (near and not isinstance(goal, Reach))

    def _draw_marker(self, canvas: Canvas, snapshot: Snapshot, view: View, frame_s: float) -> None:
        assert self._play.judge
        goal, here_m, readings = self._play.judge.goal, snapshot.position_ned_m, snapshot.readings
        place_m = self._aim.follow(self._play.judge, here_m, frame_s)
        if place_m is None or (readings.on_ground and goal.arrived):
            return
        if isinstance(goal, Land):
            if math.dist(place_m, here_m) < _FLARE_S * readings.airspeed_m_s:
                return
            # As the wheels see it. From a camera above them it would lead short of the runway.
            wheels_m = here_m + np.array([0, 0, self._play.sim.player.aircraft.legs_m])
            view = view if view.standing else dataclasses.replace(view, position_m=wheels_m)
        guidance.draw_marker(canvas, view, place_m, here_m)

    def draw(
        self, canvas: Canvas, labels: Labels, snapshot: Snapshot, view: View, frame_s: float
    ) -> None:
        play = self._play
        assert play.judge
        if play.demo:  # first, or it would hide the marker
            self._shown_controls.follow(play.sim.player.aircraft, snapshot, frame_s)
            self._shown_controls.draw(canvas, labels, play.sim.player.aircraft, snapshot)
        self._draw_marker(canvas, snapshot, view, frame_s)
        if isinstance(play.judge.goal, Land | Drop) and not view.inside:
            heading_rad = sense(snapshot.readings).heading_rad
            guidance.draw_wind(
                canvas, self._challenge.file.weather, heading_rad, labels.units.speed
            )
        if isinstance(play.judge.goal, Laps):
            guidance.draw_lap(canvas, play.judge.goal.lap, snapshot)
        counts = play.counts or play.demo
        guidance.draw_goal_panel(canvas, play.judge, labels, self.best, counts)
        if play.ready_s:
            guidance.draw_hint(canvas, labels.fill(f"Get ready. {self._cure}"), Urgency.CORRECTION)
            guidance.draw_countdown(canvas, play.ready_s)
            return
        hint = self._coach.follow(play.judge, self.coaching, frame_s, play.demo)
        if hint.words:
            guidance.draw_hint(canvas, labels.fill(hint.words), hint.urgency)
        if play.ideal and not play.demo:
            play.ideal.work(min(_IDEAL_SHARE * frame_s, _LONGEST_IDEAL_S))
