"""The goal of an aerobatic figure."""

from collections.abc import Callable

from game.missions.goals.goal import Goal, Moment
from game.missions.tables.goals import FigureName
from game.physics.attitude import to_matrix
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle

_POSES: dict[str, Callable[[float, float, float], bool]] = {
    # By how far the nose, the right wing and the floor each point down.
    "up": lambda nose, wing, floor: nose < -0.85,
    "down": lambda nose, wing, floor: nose > 0.85,
    "inverted": lambda nose, wing, floor: floor < -0.85,
    "edge": lambda nose, wing, floor: abs(wing) > 0.85,
    "level": lambda nose, wing, floor: floor > 0.92,
}
_FIGURES: dict[FigureName, tuple[tuple[str, str], ...]] = {
    "loop": (
        ("up", "Loop: full throttle, wings level, and hold {nose_up}"),
        ("inverted", "Keep pulling, over the top"),
        ("down", "Keep pulling"),
        ("level", "Pull out level"),
    ),
    "roll": (
        ("edge", "Roll: nose a little up, then hold {roll_left} all the way round"),
        ("inverted", "Keep rolling"),
        ("edge", "Keep rolling"),
        ("level", "Stop with the wings level"),
    ),
    "immelmann": (
        ("up", "Immelmann: hold {nose_up} for half a loop"),
        ("inverted", "Pull until you are level, upside down"),
        ("edge", "Let go, and roll upright with {roll_left}"),
        ("level", "Stop with the wings level"),
    ),
    "split-s": (
        ("edge", "Split-S: roll upside down with {roll_left}"),
        ("inverted", "Stop upside down"),
        ("down", "Hold {nose_up} to dive through"),
        ("level", "Pull out level"),
    ),
    "inverted": (
        ("inverted", "Roll upside down, and stay there with a little {nose_down}"),
        ("level", "Roll upright"),
    ),
}
_INVERTED_S = 4.0


class Figure(Goal):
    """A figure is a row of attitudes. Any other attitude on the way starts it again."""

    def __init__(self, name: FigureName) -> None:
        self.name, self.title = name, "Fly inverted" if name == "inverted" else name.title()
        self.stage, self._pose, self._pose_s, self._side = 0, "level", 0.0, 0.0

    @property
    def wanted(self) -> str:
        return _FIGURES[self.name][self.stage][0]

    def watch(self, moment: Moment) -> None:
        downs = to_matrix(moment.vehicle.motion.attitude)[2].tolist()
        pose = next((name for name, fits in _POSES.items() if fits(*downs)), self._pose)
        new, self._pose = pose != self._pose, pose
        self._pose_s = 0.0 if new else self._pose_s + moment.dt_s
        if self.name == "inverted":
            self.stage += pose == self.wanted and (self.stage or self._pose_s > _INVERTED_S)
        elif new:
            turned_back = pose == "edge" and self.stage and self._side * downs[1] > 0
            self.stage = self.stage + 1 if pose == self.wanted and not turned_back else 0
            self._side = downs[1] if pose == "edge" else self._side * bool(self.stage)
        self.done = self.stage == len(_FIGURES[self.name])
        self.stage *= not self.done

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        return _FIGURES[self.name][self.stage][1]
