"""Drawing runways and their aprons."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from game.physics.environment import Environment
from game.physics.ground import ground_altitude
from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.passes.looks import Outlook
from game.world.footprints import repeat_from
from game.world.runways import Runway, Span
from game.world.world import World

_STRIP, _TAXIWAY, _APRON = range(3)  # as in runway.frag
_LETTERS = ("", "L", "C", "R")
_END_M, _PIECE_M = 80.0, 75.0
_SEEN_LENGTHS = 25.0


class _Strip(NamedTuple):
    middle_m: Floats
    radius_m: float
    seen_m: float
    paved: bool
    uniforms: dict[str, Any]
    draws: list[tuple[tuple[str, ...], int, int]]  # flags, the first corner and the count


class Runways:
    def __init__(self, world: World, environment: Environment) -> None:
        self._period_m, self._environment = world.period_m, environment
        self._strips, layers = list[_Strip](), _layers(world.runways[::2], world.period_m)
        rows: list[Floats] = []
        for first, second in zip(world.runways[::2], world.runways[1::2], strict=True):
            middle_m, half_m = self._on_ground(first.center_m), first.table.length_m / 2
            end_m = min(_END_M, half_m)
            cuts_m = np.linspace(end_m, half_m, 2 + int(half_m / _PIECE_M)).tolist()
            starts = [6 * len(rows)]
            rows += [self._stretch(each, middle_m, 0, end_m) for each in (first, second)]
            starts.append(6 * len(rows))
            rows += [
                self._stretch(each, middle_m, *span)
                for each in (first, second)
                for span in pairwise(cuts_m)
            ]
            starts.append(6 * len(rows))
            rows += self._apron(first, middle_m)
            starts.append(6 * len(rows))
            corners_m, table = np.concatenate(rows[starts[0] // 6 :])[:, :3], first.table
            uniforms = {
                "size_m": (table.width_m / 2, first.aiming_m, table.length_m),
                "layer": float(layers[first]),
            }
            radius_m = 10 + float(np.linalg.norm(corners_m, axis=1).max())
            reaches_m = radius_m, 2000 + _SEEN_LENGTHS * table.length_m
            draws = _draws(first, world, starts)
            self._strips.append(
                _Strip(middle_m, *reaches_m, table.surface == "paved", uniforms, draws)
            )
        self._array = gl.VertexArray()
        gl.fill_buffer(self._array.add_buffer([3, 4, 1]), np.array(rows, np.float32))

    def draw(
        self,
        outlook: Outlook,
        flags: Sequence[str],
        wet: bool,
        sunlight_at: Callable[[Floats], float],
    ) -> None:
        self._array.bind()
        camera_m = outlook.at_m
        for middle_m, radius_m, seen_m, paved, uniforms, draws in self._strips:
            at_m = middle_m.tolist()
            offset_m = *repeat_from(camera_m, at_m, self._period_m), at_m[2] - camera_m[2]
            if max(map(abs, offset_m)) > seen_m or not outlook.sees(*offset_m, radius_m):
                continue
            daylight = sunlight_at(middle_m)
            for kind, first, count in draws:
                program = _program(kind, paved and wet, flags)
                program.use(offset_m=offset_m, daylight=daylight, **uniforms)
                QUICK.glDrawArrays(GL.GL_TRIANGLES, first, count)

    def warm_up(self, flags: Sequence[str], wet: bool) -> Iterator[None]:
        """Each step draws a triangle with one more program, out of sight."""
        kinds = {(kind, each.paved and wet) for each in self._strips for kind, *_ in each.draws}
        for kind in sorted(kinds):
            self._array.bind()
            _program(*kind, flags).use(offset_m=(1e7, 0.0, 0.0))
            QUICK.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
            yield

    def _on_ground(self, place_m: Floats) -> Floats:
        return np.append(place_m, -ground_altitude(self._environment, *place_m.tolist()))

    def _quad(self, runway: Runway, middle_m: Floats, along_m: Span, across_m: Span) -> Floats:
        corners = [
            (along_m[i], across_m[j]) for i, j in ((0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1))
        ]
        label = int(runway.number), _STRIP, _LETTERS.index(runway.letter[:1])
        return np.array(
            [(*(self._on_ground(runway.place_m(*at)) - middle_m), *at, *label) for at in corners]
        )

    def _stretch(self, runway: Runway, middle_m: Floats, from_m: float, to_m: float) -> Floats:
        half_m = runway.table.width_m / 2
        return self._quad(runway, middle_m, (from_m, to_m), (-half_m, half_m))

    def _apron(self, runway: Runway, middle_m: Floats) -> list[Floats]:
        quads = []
        for number, (along_m, across_m) in enumerate(runway.pads_m()):
            quads.append(quad := self._quad(runway, middle_m, along_m, across_m))
            quad[:, 3] -= sum(along_m) / 2
            quad[:, 6:] = _TAXIWAY if number else _APRON, (along_m[1] - along_m[0]) / 2
            if not number:
                quad[:, 4] = runway.apron.side * (quad[:, 4] - sum(across_m) / 2)
        return quads


def _program(kind: tuple[str, ...], wet: bool, flags: Sequence[str]) -> gl.Program:
    return gl.program("runway.vert", "runway.frag", *kind, *["WET"] * wet, *flags)


def _draws(
    runway: Runway, world: World, starts: list[int]
) -> list[tuple[tuple[str, ...], int, int]]:
    """From where its ends, its middle and its apron start among the corners."""
    if runway.table.surface == "paved":
        spans = zip(("ENDS", "MIDDLE", "PADS"), pairwise(starts), strict=True)
        return [((kind,), first, last - first) for kind, (first, last) in spans]
    flags: tuple[str, ...] = ("GRASS",)
    if world.file.island and runway.table.surface == "grass":  # mown, it would be lost in the green
        flags += ("SAND" if world.is_on_sand(runway) else "PARCHED",)
    return [(flags, starts[0], starts[2] - starts[0])]


def _layers(strips: list[Runway], period_m: float) -> dict[Runway, int]:
    """Where two overlap, pavement is drawn over grass, and a long runway over a short one."""
    layers: dict[Runway, int] = {}
    for strip in sorted(
        strips, key=lambda each: (each.table.surface == "paved", each.table.length_m)
    ):
        under = [
            layers[each] for each in layers if each.footprint.overlaps(strip.footprint, period_m)
        ]
        layers[strip] = max(under, default=-1) + 1
    return layers
