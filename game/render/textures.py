"""Pixels for the ground and the sky, made from the world's data."""

import numpy as np
from numpy.typing import NDArray

Heights = NDArray[np.float32]

NOISE_PX = 256
_SHORE_RANGE_M = 16.0


def height_pyramid(heights_m: Heights) -> list[Heights]:
    """Each level is smoothed about every other point of the one before."""
    levels = [heights_m]
    while len(levels[-1]) > 1:
        level = levels[-1]
        for _ in range(2):
            odd = level[1::2]
            level = (0.5 * level[::2] + 0.25 * (odd + np.roll(odd, 1, axis=0))).T
        levels.append(np.ascontiguousarray(level))
    return levels


def land_pixels(elevation_m: Heights, cell_m: float) -> NDArray[np.uint8]:
    """The normal's north and east parts, how far a place stands proud, and the shoreline."""
    north, east = (
        (np.roll(elevation_m, 1, axis) - np.roll(elevation_m, -1, axis)) / (2 * cell_m)
        for axis in (0, 1)
    )
    length = np.sqrt(1 + north * north + east * east)
    proud = (elevation_m - _blurred(elevation_m, 4)) / 40
    channels = [north / length, east / length, np.tanh(proud), elevation_m / _SHORE_RANGE_M]
    return _to_bytes(np.stack(channels, axis=-1))


def noise_pixels() -> NDArray[np.uint8]:
    """Repeating noise, from billowy in the first channel to grainy in the last."""
    random = np.random.RandomState(7)
    waves = np.fft.fftfreq(NOISE_PX, 1 / NOISE_PX)
    frequency = np.hypot(waves[:, None], waves)
    channels = []
    for longest, falloff in ((3, 1.9), (5, 1.5), (12, 1.1), (48, 0.6)):
        spectrum = np.fft.fft2(random.normal(size=frequency.shape))
        spectrum *= (frequency > 0) * (frequency**2 + longest**2) ** (-falloff / 2)
        field = np.fft.ifft2(spectrum * np.exp(-((frequency / 90) ** 2))).real
        channels.append(field / (3 * field.std()))
    return _to_bytes(np.stack(channels, axis=-1))


def _blurred(heights_m: Heights, doublings: int) -> Heights:
    for reach in 2 ** np.arange(doublings):
        for axis in (0, 1):
            sides = np.roll(heights_m, reach, axis) + np.roll(heights_m, -reach, axis)
            heights_m = 0.5 * heights_m + 0.25 * sides
    return heights_m


def _to_bytes(signed: NDArray[np.floating]) -> NDArray[np.uint8]:
    return np.clip(signed * 127 + 128.5, 0, 255).astype(np.uint8)
