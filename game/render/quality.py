"""The graphics presets."""

import math
from typing import NamedTuple

from game.choices import QualityName
from game.render import gl


class Quality(NamedTuple):
    samples: int  # for antialiasing
    patch_cells: int  # along one side of a terrain patch
    shadow_px: int
    fine_textures: bool
    scene_pixels: float  # in a larger window the scene is stretched


PRESETS: dict[QualityName, Quality] = {
    "low": Quality(0, patch_cells=8, shadow_px=512, fine_textures=False, scene_pixels=960 * 600),
    "medium": Quality(2, patch_cells=16, shadow_px=1024, fine_textures=True, scene_pixels=2.4e6),
    "high": Quality(4, patch_cells=32, shadow_px=2048, fine_textures=True, scene_pixels=math.inf),
}


def choose_quality(name: QualityName | None) -> Quality:
    return PRESETS[name or ("low" if gl.is_software() else "high")]
