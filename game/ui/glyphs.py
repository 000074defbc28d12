"""Letters drawn once, at the exact size they are shown, into one texture."""

import os
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.files.folders import ASSETS

ATLAS_PX = 2048


class Glyph(NamedTuple):
    """In pixels. The offsets run from the pen, which sits on the baseline."""

    atlas_x: int
    atlas_y: int
    width: int
    height: int
    left: int
    top: int
    advance: float


@lru_cache(maxsize=32)
def font(size_px: int) -> ImageFont.FreeTypeFont:
    path = os.fsencode(ASSETS / "fonts" / "SourceSansPro-Semibold.ttf")
    return ImageFont.FreeTypeFont(path, size_px, layout_engine=ImageFont.Layout.BASIC)


class GlyphAtlas:
    def __init__(self) -> None:
        self.pixels = np.zeros((ATLAS_PX, ATLAS_PX), np.uint8)
        self.changed_rows = (0, 0)  # for the renderer to upload and reset
        self.edition = 0  # glyphs from an earlier one are gone
        self.clear()

    def clear(self) -> None:
        self.edition += 1
        self._glyphs: dict[tuple[str, int], Glyph] = {}
        self._x = self._y = self._row_height = 0

    def glyph(self, letter: str, size_px: int) -> Glyph:
        return self._glyphs.get((letter, size_px)) or self._add(letter, size_px)

    def _add(self, letter: str, size_px: int) -> Glyph:
        face = font(size_px)
        left, top, right, bottom = map(int, face.getbbox(letter, anchor="ls"))
        width, height = max(right - left, 1), max(bottom - top, 1)
        if self._x + width > ATLAS_PX:
            self._x, self._y, self._row_height = 0, self._y + self._row_height, 0
        if self._y + height > ATLAS_PX:
            self.clear()
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((-left, -top), letter, fill=255, font=face, anchor="ls")
        x, y = self._x, self._y
        self.pixels[y : y + height, x : x + width] = np.asarray(image)
        first, last = self.changed_rows
        self.changed_rows = (min(first, y) if last else y, max(last, y + height))
        self._x, self._row_height = x + width, max(self._row_height, height)
        # The font's own space is so narrow that small words run together.
        advance = 0.28 * size_px if letter == " " else face.getlength(letter)
        glyph = Glyph(x, y, width, height, left, top, advance)
        self._glyphs[letter, size_px] = glyph
        return glyph
