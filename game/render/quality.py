"""The graphics presets, and choosing one by the time that frames take."""

import math
import statistics
from typing import NamedTuple

from game.choices import QUALITIES, QualityName


class Quality(NamedTuple):
    samples: int
    patch_cells: int  # along one side of a terrain patch
    shadow_px: int
    fine: bool  # smoother textures, high cloud and fuller trees
    scene_pixels: float  # in a larger window the scene is stretched
    trees_m: float
    cloud_cells: int


PRESETS: dict[QualityName, Quality] = {
    "low": Quality(0, 8, 512, False, scene_pixels=768 * 432, trees_m=620, cloud_cells=5),
    "medium": Quality(2, 16, 1024, True, scene_pixels=2.4e6, trees_m=1400, cloud_cells=7),
    "high": Quality(4, 32, 2048, True, scene_pixels=math.inf, trees_m=2600, cloud_cells=10),
}

_SLOW_S, _QUICK_S = 1 / 40, 1 / 110
_WATCH_S, _LEAST_FRAMES = 1.5, 5


class Governor:
    """Steps down while frames are slow. It steps up if they are quick and never were slow."""

    def __init__(self, name: QualityName) -> None:
        self.name = name
        self._frames_s: list[float] = []
        self._was_slow = False

    def watch(self, frame_s: float) -> bool:
        """Whether the preset has changed."""
        self._frames_s.append(frame_s)
        if sum(self._frames_s) < _WATCH_S or len(self._frames_s) < _LEAST_FRAMES:
            return False
        usual_s, self._frames_s = statistics.median(self._frames_s), []
        self._was_slow |= usual_s > _SLOW_S
        step = -1 if usual_s > _SLOW_S else int(usual_s < _QUICK_S and not self._was_slow)
        old, index = self.name, QUALITIES.index(self.name) + step
        self.name = QUALITIES[min(max(index, 0), len(QUALITIES) - 1)]
        return self.name != old
