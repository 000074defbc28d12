"""The small pictures on props: windows, tiles, leaves and the like, as layers of one texture.

Red is how light the surface is, with 0.5 for its own color. Green is the cover of white paint,
blue of a house's accent color, and alpha of glass. On leaves and decals alpha is their cover.
"""

import math
import zlib
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from game.files.cache import Key, cached
from game.files.folders import ASSETS
from game.physics.records import Floats
from game.render.resources.textures import halved
from game.world.grids import ease, noise

PATTERN_M = 3.0  # the side of one that repeats
LETTERS = "0123456789LCR-"
_FONT = ASSETS / "fonts" / "SourceSansPro-Semibold.ttf"
_PX, _DRAWN_PX = 128, 256
Ink = tuple[int, int, int, int]


class Pattern(IntEnum):
    # Each of these is a wall's usual bay, and the next layer is the bay at its origin.
    PLASTER = 0
    BRICK = 2
    TIMBER = 4
    PLASTER_GABLE = 6  # as in props.glsl
    BRICK_GABLE = 8
    TIMBER_GABLE = 10
    NAVE = 12
    STONE = 14
    PLAIN = 16  # as in props.glsl
    BELFRY = 17
    TILES = 18
    SLATES = 19
    SHEET = 20
    GLAZING = 21
    TRUSS = 22
    ROAD = 23
    FOLIAGE = 24
    BARK = 25
    ROCK = 26
    LEAVES = 27
    NEEDLES = 28
    STREET = 29
    BEDS = 30
    ROUND_SHADE = 31  # as in props.glsl
    SQUARE_SHADE = 32
    HALO = 33
    POOL = 34
    LETTER = 35  # the first of LETTERS


_PAINT, _ACCENT, _GLASS = (128, 255, 0, 0), (128, 0, 255, 0), (128, 0, 0, 255)
_BEAM = (12, 0, 0, 0)
_LEAF = np.array([-1, -0.5 + 0.5j, 0.25 + 0.52j, 1.1, 0.25 - 0.52j, -0.5 - 0.5j])
_UP, _ACROSS = (np.mgrid[:_PX, :_PX] + 0.5) / _PX


def _gray(light: float) -> Ink:
    return round(128 * light), 0, 0, 0


class _Sheet:
    """Places are shares of its side, from the bottom left."""

    def __init__(self, light: Floats | float = 1.0) -> None:
        self._bands = [Image.new("L", (_DRAWN_PX,) * 2) for _ in range(4)]
        ground = Image.fromarray(_bytes(np.broadcast_to(light, (_PX, _PX)) / 2))
        self._bands[0] = ground.resize((_DRAWN_PX,) * 2, Image.Resampling.NEAREST)
        self._pens = [ImageDraw.Draw(band) for band in self._bands]

    def shape(self, corners: Floats | list[tuple[float, float]], ink: Ink) -> None:
        places = (np.ravel(corners) * _DRAWN_PX).tolist()
        for pen, level in zip(self._pens, ink, strict=True):
            pen.polygon(places, level)

    def bar(self, half: float, low: float, high: float, ink: Ink, at: float = 0.5) -> None:
        self.shape([(at - half, low), (at + half, low), (at + half, high), (at - half, high)], ink)

    def arch(self, half: float, low: float, high: float, ink: Ink, rise: float = 1.0) -> None:
        turns = np.linspace(0, math.pi, 9)
        top = np.column_stack([0.5 + half * np.cos(turns), high + rise * half * np.sin(turns)])
        self.shape(np.vstack([top, (0.5 - half, low), (0.5 + half, low)]), ink)

    def disc(self, up: float, radius: float, ink: Ink, rise: float = 1.0) -> None:
        turns = np.linspace(0, math.tau, 20)
        across = 0.5 + radius * np.cos(turns)
        self.shape(np.column_stack([across, up + rise * radius * np.sin(turns)]), ink)

    def pixels(self) -> NDArray[np.uint8]:
        return np.stack([np.asarray(band.reduce(2)) for band in self._bands], axis=-1)


def _bytes(shares: Floats) -> NDArray[np.uint8]:
    return np.clip(255 * shares + 0.5, 0, 255).astype(np.uint8)


def _layer(light: Floats | float, cover: Floats | float = 0.0) -> NDArray[np.uint8]:
    return _bytes(np.stack(np.broadcast_arrays(light / 2, 0 * _UP, 0.0, cover), axis=-1))


def _eased(share: Floats) -> Floats:
    return ease(share).astype(float)


@cache
def _grain(waves: int) -> Floats:
    return noise(np.random.RandomState(waves), _PX, waves, 1.6).astype(float)


def _courses(rows: int, columns: int) -> tuple[Floats, Floats, Floats]:
    """In a bond of blocks: the place up and across each, and a tone for each from −1 to 1."""
    row, up = np.divmod(_UP * rows, 1)
    column, across = np.divmod(_ACROSS * columns + row / 2, 1)
    tones = np.random.RandomState(rows).uniform(-1, 1, (rows, columns))
    return up, across, tones[row.astype(int), column.astype(int) % columns]


def _masonry(rows: int, columns: int, mortar: float) -> Floats:
    up, across, tone = _courses(rows, columns)
    return np.where((up < rows / 90) | (across < columns / 90), mortar, 1 + 0.13 * tone)


def _window(sheet: _Sheet, half: float, low: float, high: float, shutters: bool) -> None:
    sheet.bar(half + 0.04, low - 0.075, low, _gray(0.62))
    sheet.bar(half + 0.025, low - 0.04, high + 0.025, _PAINT)
    sheet.bar(half, low, high, _GLASS)
    sheet.bar(0.008, low, high, _PAINT)
    sheet.bar(half, 0.38 * low + 0.62 * high - 0.007, 0.38 * low + 0.62 * high + 0.007, _PAINT)
    for side in (-1, 1) if shutters else ():
        sheet.bar(half / 2.2, low - 0.01, high + 0.01, _ACCENT, 0.5 + side * (1.5 * half + 0.03))


def _door(sheet: _Sheet) -> None:
    sheet.bar(0.23, 0, 0.84, _PAINT)
    sheet.bar(0.19, 0.04, 0.8, _ACCENT)
    sheet.bar(0.11, 0.52, 0.73, _GLASS)
    sheet.bar(0.11, 0.14, 0.43, (95, 0, 255, 0))
    sheet.bar(0.28, 0, 0.05, _gray(0.5))


def _wall(style: Pattern) -> _Sheet:
    sheet = _Sheet(_masonry(18, 7, 1.35) if style == Pattern.BRICK else 1 + 0.025 * _grain(5))
    if style == Pattern.TIMBER:
        for at in (0, 1):
            sheet.bar(0.035, 0, 1, _BEAM, at)
            sheet.bar(0.5, at - 0.035, at + 0.035, _BEAM)
            brace = (0.21, 0), (0.27, 0), (0, 0.9), (0, 0.7)
            sheet.shape([(abs(at - across), up) for across, up in brace], _BEAM)
    return sheet


def _houses() -> list[_Sheet]:
    styles = Pattern.PLASTER, Pattern.BRICK, Pattern.TIMBER
    sheets = [_wall(style) for style in styles * 2 for _ in range(2)]
    for style in styles:
        _window(sheets[style], 0.15 + 0.03 * (style == Pattern.BRICK), 0.32, 0.77, style == 0)
        _door(sheets[style + 1])
        _window(sheets[style + Pattern.PLASTER_GABLE + 1], 0.12, 0.25, 0.6, style == 0)
    return sheets


def _church() -> list[_Sheet]:
    nave, porch, stone, slit, belfry = (_Sheet(_masonry(9, 4, 0.78)) for _ in range(5))
    nave.arch(0.19, 0.27, 0.72, _gray(1.35), 0.7)
    nave.arch(0.14, 0.3, 0.72, _GLASS, 0.7)
    nave.bar(0.008, 0.3, 0.8, _gray(1.2))
    porch.arch(0.3, 0, 0.4, _gray(1.35), 0.6)
    porch.arch(0.24, 0, 0.4, (70, 0, 255, 0), 0.6)
    porch.bar(0.006, 0, 0.54, _gray(0.1))
    slit.arch(0.13, 0.2, 0.68, _gray(1.35))
    slit.arch(0.09, 0.24, 0.68, _GLASS)
    belfry.arch(0.2, 0.44, 0.74, _gray(1.35))
    belfry.arch(0.16, 0.47, 0.74, _gray(0.06))
    for low in np.arange(0.5, 0.8, 0.06).tolist():
        belfry.bar(0.15, low, low + 0.02, _gray(0.45))
    belfry.disc(0.21, 0.17, _gray(0.1))
    belfry.disc(0.21, 0.145, _PAINT)
    belfry.bar(0.009, 0.2, 0.33, _gray(0.05))
    belfry.shape([(0.49, 0.22), (0.49, 0.2), (0.57, 0.16), (0.575, 0.175)], _gray(0.05))
    return [nave, porch, stone, slit, belfry]


def _roof(rows: int, columns: int, curve: float) -> NDArray[np.uint8]:
    up, across, tone = _courses(rows, columns)
    lapped = 1.16 - 0.55 * up**3  # each course lies in the shade of the one above
    return _layer(lapped * (1 + 0.12 * tone) * (1 + curve * (np.sin(math.pi * across) - 0.64)))


def _glazing() -> _Sheet:
    sheet = _Sheet()
    sheet.bar(0.46, 0.05, 0.95, _GLASS)
    return sheet


def _truss() -> _Sheet:
    sheet = _Sheet()
    sheet.shape([(0.14, 0.14), (0.86, 0.14), (0.5, 0.72)], _gray(0.15))
    for at in (0, 1):
        sheet.shape([(at - 0.36, 0.86), (at + 0.36, 0.86), (at, 0.28)], _gray(0.15))
    return sheet


def _road() -> _Sheet:
    sheet = _Sheet(1 + 0.04 * _grain(20))
    sheet.bar(0.007, 0.2, 0.7, _PAINT)
    for side in (-1, 1):
        sheet.bar(0.005, 0, 1, _PAINT, 0.5 + 0.36 * side)
        sheet.bar(0.055, 0, 1, _gray(1.95), 0.5 + 0.445 * side)
    return sheet


def _leaves() -> _Sheet:
    sheet, random = _Sheet(), np.random.RandomState(2)
    for index in range(30):
        out = 0.39 * math.sqrt(1 - index / 30) * np.exp(2.4j * index)
        points = 0.5 + 0.5j + out + 0.082 * _LEAF * np.exp(2.4j * index + 0.6j * random.randn())
        ink = round(random.uniform(105, 160)), 0, 0, 255
        sheet.shape(np.column_stack([points.real, points.imag]), ink)
    return sheet


def _foliage() -> _Sheet:
    """Leaves on leaves, the deepest darkest."""
    sheet, random = _Sheet(0.5), np.random.RandomState(6)
    for light in np.linspace(0.65, 1.25, 330).tolist():
        points = complex(*random.rand(2)) + 0.06 * _LEAF * np.exp(math.tau * 1j * random.rand())
        corners = np.column_stack([points.real, points.imag])
        for shift in {(0, 0), *map(tuple, np.floor(corners).tolist())}:
            sheet.shape(corners - shift, _gray(light))
    return sheet


def _needles() -> NDArray[np.uint8]:
    """A bough that points up the picture."""
    aside = np.abs(_ACROSS - 0.5)
    twigs = np.abs((9 * (_UP - 0.9 * aside)) % 1 - 0.5) * 2
    reach = 0.5 * np.minimum(0.35 + 2.2 * _UP, 1.45 * (1 - _UP)) * (1 - 0.6 * twigs)
    return _layer(0.7 + 0.5 * _UP + 0.6 * aside - 0.2 * twigs, np.clip(60 * (reach - aside), 0, 1))


def _letter(letter: str, font: ImageFont.FreeTypeFont) -> NDArray[np.uint8]:
    image = Image.new("L", (_PX, _PX))
    ImageDraw.Draw(image).text((_PX / 2, _PX / 2), letter, 255, font, "mm")
    pixels = _layer(1.0)
    pixels[..., 1] = np.asarray(image)[::-1]
    return pixels


def pattern_levels() -> list[NDArray[np.uint8]]:
    """Each as [layer, up, across, channel]. Mesa takes 0.1 s to make such mipmaps itself."""

    def make() -> list[NDArray[np.uint8]]:
        levels = [_pattern_pixels()]
        while levels[-1].shape[1] > 1:
            levels.append(halved(levels[-1]))
        return levels

    return cached(Key("constants", ("patterns", zlib.crc32(_FONT.read_bytes()))), make)


def _pattern_pixels() -> NDArray[np.uint8]:
    *church, belfry = _church()
    aside, ahead = np.abs(2 * _ACROSS - 1), np.abs(2 * _UP - 1)
    out = np.hypot(aside, ahead)
    rows = np.sin(math.tau * 6 * _ACROSS) + 0.5 * _grain(20)
    corner = np.hypot(np.maximum(aside - 0.45, 0), np.maximum(ahead - 0.45, 0))
    with _FONT.open("rb") as file:
        font = ImageFont.truetype(file, _PX, layout_engine=ImageFont.Layout.BASIC)
    layers = [
        *(*_houses(), *church, _layer(1.0), belfry, _roof(7, 9, 0.45), _roof(8, 6, 0.12)),
        _layer(1 + 0.11 * np.sin(math.tau * 6 * _ACROSS) - 0.2 * (_UP < 0.015) + 0.015 * _grain(3)),
        *(_glazing(), _truss(), _road()),
        _foliage(),
        _layer(1 + 0.2 * _grain(30)[:: _PX // 8].repeat(_PX // 8, axis=0) + 0.1 * _grain(9)),
        _layer(1 + 0.13 * _grain(3) + 0.07 * _grain(30)),
        *(_leaves(), _needles()),
        _layer(1 + 0.04 * _grain(20) + 0.25 * _eased(12 * (aside - 0.72)), _eased(9 * (1 - aside))),
        _layer(1 + 0.5 * np.tanh(2 * rows), _eased(12 * (1 - np.maximum(aside, ahead)))),
        _layer(1.0, _eased(1.25 * (1 - out))),
        _layer(1.0, _eased(1 - corner / 0.55)),
        _layer(1.0, _eased(1 - out) * (0.2 + 0.8 * np.exp(-14 * out**2))),
        _layer(1.0, np.maximum(1 - out**2, 0) ** 2),
        *(_letter(letter, font) for letter in LETTERS),
    ]
    return np.array([each.pixels() if isinstance(each, _Sheet) else each for each in layers])
