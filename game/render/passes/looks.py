"""A view of the props, and the scripts that draw it. Each is written once and run many times."""

import copy
import math
from collections.abc import Callable
from ctypes import c_float, c_void_p
from functools import cached_property
from typing import Any

import numpy as np

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.resources.shapes import Look
from game.view.axes import Matrix
from game.world.grids import Mask

# A choice of things to draw lasts until the camera has moved or turned this far.
SLACK_M, SLACK_RAD = 14.0, 0.07


def slack_for(fine: bool) -> tuple[float, float]:
    """A GPU minds a few more vertices less than it minds waiting for Python."""
    return (40.0, 0.1) if fine else (SLACK_M, SLACK_RAD)


class Outlook:
    """Where a view is from, and its four sides."""

    slack_m, slack_rad = SLACK_M, SLACK_RAD

    def __init__(self, camera_m: Floats, view_projection: Matrix) -> None:
        self.at_m: list[float] = camera_m.tolist()
        self._planes = []  # each a unit normal that points inward, and the camera's way inside it
        wx, wy, wz, ww = view_projection[3::4]
        for x, y, z, w in (view_projection[::4], view_projection[1::4]):
            for a, b, c, d in ((wx + x, wy + y, wz + z, ww + w), (wx - x, wy - y, wz - z, ww - w)):
                size = math.hypot(a, b, c)
                self._planes.append(((a / size, b / size, c / size), d / size))

    @cached_property
    def camera_m(self) -> Floats:
        return np.array(self.at_m)

    @cached_property
    def _sides(self) -> tuple[Floats, Floats]:
        normals, insides_m = zip(*self._planes, strict=True)
        return np.array(normals), np.array(insides_m)[:, None]

    def with_slack(self, slack_m: float, slack_rad: float) -> "Outlook":
        other = copy.copy(self)
        other.slack_m, other.slack_rad = slack_m, slack_rad
        return other

    def is_near(self, other: "Outlook") -> bool:
        """Within the other's slack."""
        spare_m, turn_rad = other.slack_m, other.slack_rad
        spare_m -= math.dist(self.at_m, other.at_m)
        for (normal, inside_m), (its_normal, its_m) in zip(
            self._planes, other._planes, strict=True
        ):
            if abs(inside_m - its_m) >= spare_m or math.dist(normal, its_normal) >= turn_rad:
                return False
        return True

    def sees(self, north_m: float, east_m: float, down_m: float, radius_m: float) -> bool:
        """Whether it may see one sphere, which is given from the camera."""
        for (a, b, c), inside_m in self._planes:
            if a * north_m + b * east_m + c * down_m + inside_m < -radius_m:
                return False
        return True

    def may_see(self, offsets_m: Floats, room_m: Floats | float) -> Mask:
        """Which spheres may be seen from any outlook that is near this one."""
        normals, insides_m = self._sides
        inside_m = (normals @ offsets_m.T + insides_m + room_m).min(axis=0)
        distances_m = np.sqrt(np.einsum("ij,ij->i", offsets_m, offsets_m))
        return np.asarray(inside_m > -self.slack_m - self.slack_rad * distances_m)

    def may_see_boxes(self, centers_m: Floats, halves_m: Floats) -> Mask:
        return self.may_see(centers_m, np.abs(self._sides[0]) @ np.atleast_2d(halves_m).T)


class Sight:
    """One way of seeing: as the camera or its mirror image does, or with only `depth` as the sun.

    It keeps an outlook, and the scripts that were written for it, while the view stays near.
    """

    outlook: Outlook

    def __init__(
        self, fine: bool, depth: bool = False, slack: tuple[float, float] = (SLACK_M, SLACK_RAD)
    ) -> None:
        self._slack = slack
        self.depth, self._flags = depth, ["DEPTH"] if depth else ["FINE"] * fine
        self.at_m: list[float] = []  # where the camera is in this frame
        self._scripts: dict[Callable[[Script], None], Script] = {}
        self._programs: dict[tuple[Look, bool], gl.Program] = {}

    def follow(self, outlook: Outlook) -> None:
        if outlook.at_m is self.at_m:
            return
        if not (self.at_m and outlook.is_near(self.outlook)):
            self.outlook, self._scripts = outlook.with_slack(*self._slack), {}
        self.at_m = outlook.at_m

    def draw(self, write: Callable[["Script"], None]) -> None:
        script = self._scripts.get(write)
        if not (script and script.whole):
            script = self._scripts[write] = Script(self, self.outlook)
            write(script)
        script.run()

    def program(self, look: Look, scattered: bool) -> gl.Program:
        if (look, scattered) not in self._programs:
            plain = Look.SMOOTH if self.depth and look is Look.SOLID else look
            flags = *plain.split(), *self._flags, *["SCATTERED"] * scattered
            self._programs[look, scattered] = gl.program("props.vert", "props.frag", *flags)
        return self._programs[look, scattered]


class Script:
    """Calls to OpenGL. Its places are from its outlook, and the shader adds the camera's move."""

    def __init__(self, sight: Sight, outlook: Outlook) -> None:
        self.sight, self.outlook = sight, outlook
        self.whole = True  # or else it lacks a mesh, and is written again
        self._calls: list[gl.Call] = []
        self._moved_m = c_float(), c_float(), c_float()
        self._told: dict[gl.Program, dict[str, Any]] = {}
        self._program: gl.Program | None = None
        self._arrays: list[gl.VertexArray] = []  # which must outlive it

    def add(self, call: Callable[..., None], *given: int | c_void_p) -> None:
        self._calls.append((call, given))

    def use(
        self,
        look: Look,
        scattered: bool,
        origin_m: tuple[float, ...] = (0.0, 0.0, 0.0),
        onward: c_float | float = 0.0,
        **uniforms: Any,
    ) -> None:
        """As props.vert names them. A c_float is read each time that the script runs."""
        if (program := self.sight.program(look, scattered)) is not self._program:
            self._program = program
            self.add(QUICK.glUseProgram, program.handle)
        told = self._told.setdefault(program, {})
        uniforms.update(origin_m=origin_m, onward=onward, moved_m=self._moved_m)
        for name, value in uniforms.items():
            if value != told.get(name) and (setting := program.setting(name, value)):
                told[name] = value
                self._calls.append(setting)

    def draw(self, array: gl.VertexArray, count: int, first: int = 0, copies: int = 1) -> None:
        """Counts are of the array's indices."""
        if not self._arrays or array is not self._arrays[-1]:
            self._arrays.append(array)
            self.add(QUICK.glBindVertexArray, array.handle)
        layout = GL.GL_TRIANGLES, count, GL.GL_UNSIGNED_INT, c_void_p(4 * first)
        self.add(QUICK.glDrawElementsInstanced, *layout, copies)

    def run(self) -> None:
        north, east, down = self._moved_m
        then_m, now_m = self.outlook.at_m, self.sight.at_m
        north.value, east.value = then_m[0] - now_m[0], then_m[1] - now_m[1]
        down.value = then_m[2] - now_m[2]
        for call, given in self._calls:
            call(*given)
