"""The photographs that a flight's `photo` goals have taken."""

import math
import weakref
from dataclasses import replace

import numpy as np
from PIL import Image

from game.missions.goals.photo import Photo
from game.missions.judge import Judge
from game.play.play import Play
from game.replay.tape import Tape
from game.services.picture import Picture
from game.services.stage import Stage
from game.sim.frame import Frame
from game.ui.prints import SHOWN_S, Print
from game.view.camera import View

_CLOSE_UP_DEG, _LANDSCAPE_DEG, _WIDEST_PX = 22.0, 62.0, 640
_ABOVE_GROUND = 0.02  # of its range, since what stands on the place is the subject

# By goal. They last as long as the flight's tape, which outlasts its screen.
_albums = weakref.WeakKeyDictionary[Tape, dict[int, Print]]()


class Album:
    def __init__(self, stage: Stage, play: Play) -> None:
        self._stage, self._play = stage, play

    @property
    def _taken(self) -> dict[int, Print]:
        return _albums.setdefault(self._play.tape, {})

    @property
    def prints(self) -> list[Print]:
        return list(self._taken.values())

    def latest(self) -> tuple[Print, float] | None:
        """With its age, while that is short."""
        if not (self._taken and (judge := self._play.judge)):
            return None
        age_s = judge.time_s - judge.passed_s[index := max(self._taken)]
        return (self._taken[index], age_s) if age_s < SHOWN_S else None

    def tend(self, picture: Picture, frame: Frame) -> None:
        """Before the frame's own scene, which is drawn over what this one leaves."""
        if not (judge := self._play.judge):
            return
        taken, passed = self._taken, len(judge.passed_s)
        for rewound in [index for index in taken if index >= passed]:
            del taken[rewound]
        goal = judge.goals[index := passed - 1]
        if passed and isinstance(goal, Photo) and index not in taken:
            taken[index] = self._take(picture, frame, judge, goal)

    def _take(self, picture: Picture, frame: Frame, judge: Judge, goal: Photo) -> Print:
        """From beyond the wing tip, and as crooked as the wings were."""
        snapshot, target = frame.snapshot, self._stage.display.target
        forward = goal.place_m - (0, 0, _ABOVE_GROUND * goal.range_m) - snapshot.position_ned_m
        forward /= math.hypot(*forward) + 1e-9
        up = -snapshot.to_world[:, 2] - 0.01 * snapshot.to_world[:, 0]
        up = up - (up @ forward) * forward
        eye_m = snapshot.position_ned_m + 1.5 * frame.things[0].aircraft.shape.radius_m * forward
        built = any(
            math.dist(each.place_m, goal.place_m[:2]) < 0.25 * goal.range_m
            for each in judge.vehicle.world.structures
        )
        field_deg = _CLOSE_UP_DEG if built else _LANDSCAPE_DEG
        view = View(eye_m, forward, up / math.hypot(*up), field_deg, 1.0)
        own = replace(frame, things=frame.things[:1])
        picture.scene.draw(target, own, 0, view, np.zeros((0, 10)))
        target.begin_overlay()
        image = Image.fromarray(target.read())
        image.thumbnail((_WIDEST_PX, _WIDEST_PX))
        self._stage.speaker.play("shutter")
        return Print(np.asarray(image.convert("RGBA")), goal.name, judge.grades[-1][1].points)
