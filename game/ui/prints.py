"""Photographs, as prints with a white border."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ui import prose
from game.ui.canvas import DARK, SHADOW, Canvas, Color
from game.ui.menu import Box

SHOWN_S = 7.0
_SLIDE_S, _WIDTH = 0.35, 200.0
_PAPER: Color = (0.97, 0.96, 0.92, 1.0)
_BORDER, _CAPTION, _SHAPE, _GAP = 7.0, 26.0, 2 / 3, 10.0


class Print(NamedTuple):
    pixels: NDArray[np.uint8]
    name: str
    points: float


def _height(width: float) -> float:
    return _BORDER + _SHAPE * (width - 2 * _BORDER) + _CAPTION


def _draw(canvas: Canvas, x: float, y: float, width: float, photo: Print) -> None:
    inner, height = width - 2 * _BORDER, _height(width)
    canvas.box(x + 2, y + 3, width, height, SHADOW, radius=4)
    canvas.box(x, y, width, height, _PAPER, radius=3)
    canvas.picture(x + _BORDER, y + _BORDER, inner, _SHAPE * inner, photo.pixels, 0, crop=True)
    points, middle = f"{photo.points:g} / 100", y + height - _CAPTION / 2
    name = prose.shortened(canvas, photo.name, 13, inner - canvas.text_width(points, 11) - 8)
    canvas.text(x + _BORDER, middle, name, 13, DARK)
    canvas.text(x + width - _BORDER, middle, points, 11, DARK, "right")


def draw_fresh(canvas: Canvas, photo: Print, age_s: float) -> None:
    """It slides up from the foot of the frame, and back."""
    out = 1 - (1 - min(age_s / _SLIDE_S, (SHOWN_S - age_s) / _SLIDE_S, 1)) ** 2
    y = canvas.height - out * (_height(_WIDTH) + 14)
    _draw(canvas, (canvas.width - _WIDTH) / 2, y, _WIDTH, photo)


def draw_spread(canvas: Canvas, area: Box, photos: Sequence[Print]) -> None:
    """The last four, as large as they fit."""
    photos = photos[-4:]
    across = min(len(photos), 2)
    high = (area.height + _GAP) / math.ceil(len(photos) / across) - _GAP
    width = min((area.width + _GAP) / across - _GAP, (high - _height(0)) / _SHAPE)
    for number, photo in enumerate(photos):
        row, column = divmod(number, across)
        x, y = area.x + column * (width + _GAP), area.y + row * (_height(width) + _GAP)
        _draw(canvas, x, y, width, photo)
