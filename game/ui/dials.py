"""The parts that round instruments are drawn from."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.ui.canvas import Canvas, Color

RADIUS = 37.0
FACE: Color = (0.075, 0.08, 0.095, 1.0)
INK: Color = (0.97, 0.95, 0.89, 1.0)
TITLE: Color = (0.72, 0.76, 0.8, 1.0)
_BEZEL: Color = (0.17, 0.18, 0.2, 1.0)
_HUB: Color = (0.26, 0.27, 0.3, 1.0)


class Scale(NamedTuple):
    """From 0, at the lower left, round to `top`."""

    step: float
    top: float

    @classmethod
    def reaching(cls, most: float) -> "Scale":
        steps = 5, 10, 20, 40, 50, 100, 200, 500, 1000, 5000, 10_000, 1e5
        step = next((each for each in steps if 7 * each >= most), most)
        return cls(step, step * max(math.ceil(most / step), 1))

    def turns(self, value: float) -> float:
        return 0.8 * min(max(value / self.top, 0), 1.05) - 0.4


class Dial(NamedTuple):
    """Places round it are in turns, clockwise from the top."""

    canvas: Canvas
    x: float
    y: float

    def at(self, turns: float, reach: float) -> tuple[float, float]:
        angle_rad = math.tau * turns
        return self.x + reach * math.sin(angle_rad), self.y - reach * math.cos(angle_rad)

    def face(self, title: str = "", below: float = 13.0) -> None:
        self.canvas.circle(self.x, self.y, RADIUS + 3.5, FACE)
        self.canvas.circle(self.x, self.y, RADIUS + 4, _BEZEL, outline=2.5)
        self.canvas.text(self.x, self.y + below, title, 7, TITLE, "center")

    def spoke(
        self, turns: float, inner: float, outer: float, color: Color = INK, width: float = 1.3
    ) -> None:
        canvas, x, y = self
        right, down = math.sin(math.tau * turns), -math.cos(math.tau * turns)
        canvas.line(
            x + inner * right, y + inner * down, x + outer * right, y + outer * down, color, width
        )

    def marks(
        self,
        values: Iterable[float],
        turns: Callable[[float], float],
        label: Callable[[float], str],
        between: int = 1,
    ) -> None:
        places = [(turns(value), label(value)) for value in values]
        for (place, words), (following, _) in zip(places, places[1:] + places[-1:], strict=True):
            self.spoke(place, RADIUS - 5, RADIUS - 1)
            self.canvas.text(*self.at(place, RADIUS - 13), words, 9.5, INK, "center")
            for step in range(1, between + 1) if following != place else ():
                minor = place + (following - place) * step / (between + 1)
                self.spoke(minor, RADIUS - 3, RADIUS - 1, width=0.8)

    def scale(self, scale: Scale, per_label: float = 1) -> None:
        values = [scale.step * index for index in range(round(scale.top / scale.step) + 1)]
        self.marks(values, scale.turns, lambda value: f"{value / per_label:g}")

    def arc(self, start: float, end: float, color: Color) -> None:
        steps = math.ceil(30 * (end - start))
        for step in range(steps):
            near, far = (start + (end - start) * (step + more) / steps for more in (0, 1))
            self.canvas.line(*self.at(near, RADIUS - 2), *self.at(far, RADIUS - 2), color, 3)

    def needle(self, turns: float, length: float = 0.86, width: float = 2.0) -> None:
        self.spoke(turns, -6, length * RADIUS, INK, width)
        self.canvas.circle(self.x, self.y, 3.4, _HUB)
