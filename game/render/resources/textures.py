"""Pixels for the ground and the sky, made from the world's data."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.files.cache import made_once
from game.world.cover import to_bytes
from game.world.grids import Grid, blurred, ease, noise, slopes

NOISE_PX, PUFF_PX = 256, 128
BILLOWS_PX = 64


def height_pyramid(heights_m: Grid) -> list[Grid]:
    """Each level is smoothed about every other point of the one before."""
    levels = [heights_m]
    while len(levels[-1]) > 1:
        level = levels[-1]
        level = 0.5 * level[::2] + 0.25 * (level[1::2] + np.roll(level[1::2], 1, axis=0))
        odd = level[:, 1::2]
        levels.append(0.5 * level[:, ::2] + 0.25 * (odd + np.roll(odd, 1, axis=1)))
    return levels


def halved(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The next mipmap of [..., row, column, channel]."""
    pairs = pixels[..., ::2, :, :].astype(np.uint16) + pixels[..., 1::2, :, :]
    return np.asarray((pairs[..., ::2, :] + pairs[..., 1::2, :] + 2) >> 2, np.uint8)


@made_once
def noise_pixels() -> NDArray[np.uint8]:
    """Repeating noise, from billowy in the first channel to grainy in the last."""
    random = np.random.RandomState(7)
    kinds = ((3, 1.9), (5, 1.5), (12, 1.1), (48, 0.6))
    return to_bytes(np.stack([noise(random, NOISE_PX, *kind) / 3 for kind in kinds], axis=-1))


@made_once
def puff_pixels() -> NDArray[np.uint8]:
    """A ragged tuft of cloud: its slope across and up, its cover once torn, and when whole."""
    random = np.random.RandomState(3)
    up, across = np.meshgrid(*[np.linspace(-1, 1, PUFF_PX, dtype=np.float32)] * 2, indexing="ij")
    billows, out = 0.8 - np.abs(noise(random, PUFF_PX, 2.0, 3.0)), np.hypot(up, across)
    depth = 0.78 - out - 0.085 * billows + 0.01 * noise(random, PUFF_PX, 6, 1.8)
    dome = (depth + out * (1 - 0.8 * out)).astype(np.float32)
    rise_up, rise_across = slopes(blurred(dome, 3), 2 / PUFF_PX)
    cover = ease((depth + 0.12) / 0.36) * ease((0.93 - out) / 0.12)
    torn = (
        0.6
        * ease(0.7 - 0.8 * out + 0.27 * noise(random, PUFF_PX, 1.2, 2.5))
        * ease((0.93 - out) / 0.3)
    )
    slope = np.tanh(-0.6 * rise_across), np.tanh(-0.6 * rise_up)
    channels = *slope, 2 * torn - 1.01, 2 * cover - 1.01
    return to_bytes(np.stack(channels, axis=-1))


@cache
def billow_voxels() -> NDArray[np.uint8]:
    """Repeating cells at three sizes, highest in their middles (Worley's noise)."""
    random, cells = np.random.RandomState(11), 4
    side = BILLOWS_PX // cells
    nearest = np.full((BILLOWS_PX,) * 3, side**2, np.float32)
    for cell in np.ndindex(cells, cells, cells):
        point = (cell + random.uniform(0.1, 0.9, 3)) * side
        around = np.arange(-side, side) + point.astype(int)[:, None]
        x, y, z = ((around - point[:, None]) ** 2).astype(np.float32)
        box = np.ix_(*around % BILLOWS_PX)
        nearest[box] = np.minimum(nearest[box], x[:, None, None] + y[:, None] + z)
    round_top = 1 - nearest / side**2
    smaller = [np.tile(round_top.T[::each, ::each, ::each], (each,) * 3) for each in (2, 4)]
    heaped = round_top + 0.45 * smaller[0] + 0.2 * smaller[1][::-1]
    return to_bytes((heaped - heaped.mean()) / (3 * heaped.std()))
