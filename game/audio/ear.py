"""What a camera hears of a frame."""

import math

from game.audio.cues import Cues as Cues
from game.audio.cues import cues_of, passing
from game.sim.frame import Frame
from game.sim.snapshot import Snapshot
from game.view.camera import View
from game.world.description import Weather

_SMALLEST_CABIN_M = 2.0  # in radius; a model's camera is out in the wind
_RUN_ON_S = 0.21  # a motor's, to bridge the frames between two physics steps
_JUMP_S = 0.5
_RAIN_TOP_M = 500.0  # above the cloud base


class Ear:
    def __init__(self, weather: Weather, cloud_base_m: float) -> None:
        self._rain, self._cloud_base_m = weather.rain, cloud_base_m
        self._heard: tuple[int, Snapshot] | None = None
        self._gear_moved_s = self._flaps_moved_s = -math.inf

    def hear(self, frame: Frame, followed: int, view: View) -> Cues:
        _, aircraft, snapshot, _ = frame.things[followed]
        last = self._heard[1] if self._heard and self._heard[0] == followed else snapshot
        self._heard = followed, snapshot
        own = cues_of(aircraft, snapshot, last, view.position_m if view.standing else None)
        others = frame.others(followed)
        ear_m_s = snapshot.velocity_ned_m_s * 0 if view.standing else snapshot.velocity_ned_m_s
        in_cloud_m = -float(view.position_m[2]) - self._cloud_base_m
        gear, flaps, locked = self._mechanisms(snapshot, last)
        powered = bool(aircraft.file.engine)  # a glider's are worked by hand
        return own._replace(
            others=passing(others, view.position_m, ear_m_s) if others else (),
            cabin=float(view.inside and aircraft.shape.radius_m > _SMALLEST_CABIN_M),
            rain=self._rain * min(max(1 - in_cloud_m / _RAIN_TOP_M, 0), 1),
            gear_motor=float(gear and powered),
            flap_motor=float(flaps and powered),
            gear_lock=float(locked),
        )

    def _mechanisms(self, snapshot: Snapshot, last: Snapshot) -> tuple[bool, bool, bool]:
        """Whether the gear is moving, the flaps are, and the gear has just locked."""
        now, before, time_s = snapshot.readings, last.readings, snapshot.time_s
        if not 0 <= time_s - last.time_s < _JUMP_S:
            self._gear_moved_s = self._flaps_moved_s = -math.inf
            return False, False, False
        if now.gear != before.gear:
            self._gear_moved_s = time_s
        if now.flaps != before.flaps:
            self._flaps_moved_s = time_s
        return (
            time_s - self._gear_moved_s < _RUN_ON_S and 0 < now.gear < 1,
            time_s - self._flaps_moved_s < _RUN_ON_S,
            0 < before.gear < 1 and now.gear in (0, 1),
        )
