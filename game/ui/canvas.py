"""Shapes and text for one frame, laid out in units that scale with the window."""

import math
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats
from game.ui.glyphs import GlyphAtlas

Color = tuple[float, float, float, float]
Align = Literal["left", "center", "right"]

WHITE: Color = (1.0, 1.0, 1.0, 1.0)
DIM: Color = (0.8, 0.86, 0.92, 1.0)
FAINT: Color = (1.0, 1.0, 1.0, 0.28)
PANEL: Color = (0.04, 0.07, 0.11, 0.7)
DARK: Color = (0.04, 0.07, 0.11, 0.92)
SHADOW: Color = (0.0, 0.02, 0.05, 0.4)
GREEN: Color = (0.45, 0.95, 0.62, 1.0)
AMBER: Color = (1.0, 0.76, 0.22, 1.0)
RED: Color = (1.0, 0.33, 0.27, 1.0)

# The canvas is at least this many units wide and high.
LEAST_WIDTH, LEAST_HEIGHT = 860.0, 540.0
# A quad is center, half size, x axis, color, then corner radius, outline width and top cut for a
# shape, or atlas position for a letter. All in pixels; overlay.vert reads them.
QUAD_FLOATS = 14
_QUAD = struct.Struct(f"{QUAD_FLOATS}f")
_pack = _QUAD.pack
_SHAPE, _LETTER = 0.0, 1.0
_UNCUT = -1e6
_MOST_LAYOUTS = 2000
_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")
_Piece = tuple[float, float, tuple[float, ...], tuple[float, ...]]
_ALIGN_SHARE = {"left": 0.0, "center": 0.5, "right": 1.0}


def shapes_first(quads: bytearray) -> bytes:
    """With every letter over every shape."""
    rows = np.frombuffer(quads, np.float32).reshape(-1, QUAD_FLOATS)
    return rows[np.argsort(rows[:, -1], kind="stable")].tobytes()


def first_letter(quads: bytearray) -> int:
    """Its offset in bytes, or 0 if there is none."""
    return _QUAD.size * int(
        np.frombuffer(quads, np.float32)[QUAD_FLOATS - 1 :: QUAD_FLOATS].argmax()
    )


def faded(color: Color, share: float) -> Color:
    return color if share >= 1 else (*color[:3], color[3] * share if share > 0 else 0.0)


class Placed(NamedTuple):
    """A picture in a frame."""

    offset: int  # of its quad, in bytes
    pixels: NDArray[np.uint8]
    shown: tuple[float, float]  # the shares of its width and height, about its middle


class Canvas:
    def __init__(self) -> None:
        self.atlas = GlyphAtlas()
        self.scale = 0.0
        self._layouts: dict[tuple[str, float, int], tuple[float, list[_Piece]]] = {}
        self._texts: dict[tuple[object, ...], bytes] = {}
        self.kept: dict[tuple[object, ...], tuple[object, bytearray, list[str], Any]] = {}
        self.begin((960, 540))

    def begin(self, size_px: tuple[int, int]) -> None:
        scale = min(size_px[0] / LEAST_WIDTH, size_px[1] / LEAST_HEIGHT)
        if scale != self.scale:
            self.atlas.clear()
        self.scale, self.pictures = scale, list[Placed]()
        self.width, self.height = size_px[0] / scale, size_px[1] / scale
        self.quads = bytearray()
        self.foot_px = 0.0  # how much is taken at the bottom middle, which notices keep above
        self.words: list[str] = []  # all that the frame says
        self.lastly: list[Callable[[], None]] = []  # to draw once all else is in place
        self.laid: tuple[int, bytearray, Floats, Floats] | None = None

    @contextmanager
    def apart(self, scale: float) -> Iterator[bytearray]:
        """What is drawn inside goes to a sheet of its own, at this many pixels a unit."""
        usual, self.quads, self.scale = (self.quads, self.scale), bytearray(), scale
        yield self.quads
        self.quads, self.scale = usual

    def lay(self, sheet: bytearray, to_clip: Floats, tint: Floats) -> None:
        """Once a frame: show a sheet in perspective, by a map from its pixels, for row vectors."""
        self.laid = len(self.quads), sheet, to_clip, tint

    @contextmanager
    def zoomed(self, zoom: float) -> Iterator[None]:
        usual = self.scale, self.width, self.height
        self.scale, self.width, self.height = usual[0] * zoom, usual[1] / zoom, usual[2] / zoom
        yield
        self.scale, self.width, self.height = usual

    def picture(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        pixels: NDArray[np.uint8],
        radius: float,
        tint: Color = WHITE,
        crop: bool = False,
    ) -> None:
        """It is stretched to fit, unless it may `crop`. Its RGBA pixels must never change."""
        wider = pixels.shape[1] / pixels.shape[0] * height / width if crop else 1.0
        self.pictures.append(Placed(len(self.quads), pixels, (min(1 / wider, 1), min(wider, 1))))
        self.box(x, y, width, height, tint, radius)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Color,
        radius: float = 0.0,
        outline: float = 0.0,
    ) -> None:
        """From its top left corner. Its edges fall between pixels, so they are sharp."""
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        wide, high = round(width * scale), round(height * scale)
        half_w, half_h = wide / 2 if wide > 1 else 0.5, high / 2 if high > 1 else 0.5
        radius_px = radius and min(radius * scale, half_w, half_h)
        place = left + half_w, top + half_h, half_w, half_h, 1.0, 0.0
        self.quads += _pack(*place, *color, radius_px, outline * scale, _UNCUT, _SHAPE)

    def line(
        self, x0: float, y0: float, x1: float, y1: float, color: Color, width: float = 1.5
    ) -> None:
        scale = self.scale
        length = math.hypot(x1 - x0, y1 - y0)
        axis = ((x1 - x0) / length, (y1 - y0) / length) if length else (1.0, 0.0)
        half_px = width * scale / 2
        place = (
            (x0 + x1) * scale / 2,
            (y0 + y1) * scale / 2,
            length * scale / 2 + half_px,
            half_px,
        )
        self.quads += _pack(*place, *axis, *color, half_px, 0, _UNCUT, _SHAPE)

    def circle(self, x: float, y: float, radius: float, color: Color, outline: float = 0.0) -> None:
        self._disc(x, y, radius, color, outline, 0.0, _UNCUT)

    def segment(
        self, x: float, y: float, radius: float, color: Color, turn_rad: float, below: float
    ) -> None:
        """The part of a disc under a line `below` its center, all turned clockwise."""
        self._disc(x, y, radius, color, 0.0, turn_rad, below * self.scale)

    def _disc(
        self,
        x: float,
        y: float,
        radius: float,
        color: Color,
        outline: float,
        turn_rad: float,
        cut_px: float,
    ) -> None:
        scale = self.scale
        place = (x * scale, y * scale, radius * scale, radius * scale)
        style = (radius * scale, outline * scale, cut_px, _SHAPE)
        self.quads += _pack(*place, math.cos(turn_rad), math.sin(turn_rad), *color, *style)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 13.0,
        color: Color = WHITE,
        align: Align = "left",
    ) -> None:
        """`y` is the middle of a capital letter."""
        self.words.append(text)
        key = text, x, y, size, color, align, self.scale, self.atlas.edition
        if (quads := self._texts.get(key)) is None:
            if len(self._texts) > _MOST_LAYOUTS:
                self._texts.clear()
            advance, pieces = self._laid_out(text, size)
            pen = round(x * self.scale - _ALIGN_SHARE[align] * advance)
            baseline = round(y * self.scale + 0.33 * self._size_px(size))
            quads = self._texts[key] = b"".join(
                [
                    _pack(pen + right, baseline + down, *shape, *color, *source)
                    for right, down, shape, source in pieces
                ]
            )
        self.quads += quads

    def text_width(self, text: str, size: float) -> float:
        return self._laid_out(text, size)[0] / self.scale

    def _laid_out(self, text: str, size: float) -> tuple[float, list[_Piece]]:
        """Its advance and its letters' quads. Most text is the same from frame to frame."""
        key = text, self._size_px(size), self.atlas.edition
        if key not in self._layouts:
            if len(self._layouts) > _MOST_LAYOUTS:
                self._layouts.clear()
            pen, pieces = 0.0, list[_Piece]()
            for letter in text:
                x, y, width, height, left, top, advance = self.atlas.glyph(
                    letter, self._size_px(size)
                )
                middle = round(pen) + left + width / 2, top + height / 2
                pieces.append((*middle, (width / 2, height / 2, 1.0, 0.0), (x, y, 0.0, _LETTER)))
                pen += advance
            self._layouts[key] = pen, pieces
        return self._layouts[key]

    def pill(self, x: float, y: float, text: str, size: float, color: Color, back: Color) -> None:
        """Centered text on a rounded plate."""
        width = self.text_width(text, size) + 1.4 * size
        self.box(x - width / 2, y - 0.9 * size, width, 1.8 * size, back, radius=0.4 * size)
        self.text(x, y, text, size, color, "center")

    def _size_px(self, size: float) -> int:
        size_px = round(size * self.scale)
        return 4 if size_px < 4 else 400 if size_px > 400 else size_px


def kept(
    draw: Callable[Concatenate[Canvas, _Given], _Result],
) -> Callable[Concatenate[Canvas, _Given], _Result]:
    """For shapes and text that depend only on plain arguments, of which the first two are a place.

    While those stay the same, what it last drew in that place is shown again.
    """

    @wraps(draw)
    def again(canvas: Canvas, /, *given: _Given.args, **named: _Given.kwargs) -> _Result:
        place, how = (draw, given[:2]), (given, named, canvas.scale, canvas.atlas.edition)
        last = canvas.kept.get(place)
        if last and last[0] == how:
            canvas.quads += last[1]
            canvas.words += last[2]
            result: _Result = last[3]
            return result
        quads, words = len(canvas.quads), len(canvas.words)
        result = draw(canvas, *given, **named)
        if len(canvas.kept) > _MOST_LAYOUTS:
            canvas.kept.clear()
        canvas.kept[place] = how, canvas.quads[quads:], canvas.words[words:], result
        return result

    return again
