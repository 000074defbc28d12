"""Putting a course's marks into a frame, in flight or in a replay."""

import dataclasses
from collections.abc import Sequence

from game.missions.goals.goal import Goal
from game.missions.goals.tow import Tow
from game.sim.frame import Frame, Part
from game.sim.scenario import tug_name
from game.sim.vehicle import Vehicle
from game.view.course_marks import course_marks, drifting_marks, moving_marks
from game.view.mark_shapes import joined
from game.view.work_marks import Worksite, aids


class CourseView:
    def __init__(self, vehicle: Vehicle) -> None:
        self._vehicle = vehicle
        self._still: dict[tuple[int, bool], Part] = {}
        self._sites: list[Worksite] = []  # one for each goal, since what is done stays in view

    def marked(self, frame: Frame, ahead: Sequence[Goal], hoops: bool) -> Frame:
        vehicle = self._vehicle
        # They lie on a slope that only an engine can follow.
        hoops &= vehicle.aircraft.file.engine_count > bool(frame.snapshot.controls.fail_engine)
        key = len(ahead), hoops
        self._still = {key: self._still.get(key) or course_marks(ahead, vehicle, hoops)}
        if len(ahead) > len(self._sites):
            self._sites = [Worksite(goal, vehicle) for goal in ahead]
        parts, passed = [self._still[key]], len(self._sites) - len(ahead)
        for number, site in enumerate(self._sites):
            parts += site.parts(frame.snapshot, number - passed)
        for goal in ahead[:1]:
            parts += [
                *filter(None, [moving_marks(goal, frame)]),
                *drifting_marks(goal, vehicle, frame),
                *aids(goal, vehicle, frame.snapshot),
            ]
            if isinstance(goal, Tow):  # a rope is drawn to whatever has the name of its tug
                tug = frame.things[0]._replace(name=tug_name(goal.glider.name))
                frame = dataclasses.replace(frame, things=[tug, *frame.things[1:]])
        return dataclasses.replace(frame, marks=joined(parts) if parts[1:] else parts[0])
