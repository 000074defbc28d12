"""All that is seen and heard at one instant."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.aircraft.aircraft import Aircraft
from game.aircraft.mesh import rig
from game.physics.records import Floats
from game.sim.snapshot import Pose, Snapshot, copy_to_show, interpolate, pose_of
from game.sim.vehicle import Vehicle

Part = tuple[Floats, Floats]  # triangles, and their colors


class Shed(NamedTuple):
    """A part that has broken off."""

    part: rig.Part
    middle_ned_m: Floats
    to_world: Floats


class Thing(NamedTuple):
    name: str
    aircraft: Aircraft
    snapshot: Snapshot
    ghost: bool = False


@dataclass(frozen=True)
class Frame:
    things: Sequence[Thing]  # the player's is first
    marks: Part | None = None
    shed: Mapping[Snapshot, Sequence[Shed]] = field(default_factory=dict)  # by whose they are
    scars: Floats | None = None  # on the ground, as game/view/scars.py lays them out

    @property
    def snapshot(self) -> Snapshot:
        """The player's."""
        return self.things[0].snapshot

    def others(self, followed: int) -> list[Thing]:
        """All but that one, and ghosts."""
        return [each for at, each in enumerate(self.things) if at != followed and not each.ghost]


def frame_of(vehicles: Iterable[Vehicle], snapshots: Iterable[Snapshot]) -> Frame:
    pairs = zip(vehicles, snapshots, strict=True)
    return Frame([Thing(vehicle.name, vehicle.aircraft, snapshot) for vehicle, snapshot in pairs])


def poses_of(vehicles: Iterable[Vehicle]) -> list[Pose]:
    return [pose_of(each.state) for each in vehicles]


def frame_between(vehicles: Sequence[Vehicle], before: Sequence[Pose], share: float) -> Frame:
    """The instant that lies `share` of the way from those poses to the vehicles' own."""
    steps = zip(before, (copy_to_show(each.state) for each in vehicles), vehicles, strict=True)
    return frame_of(
        vehicles, [interpolate(old, new, share, each.controls) for old, new, each in steps]
    )
