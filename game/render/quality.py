"""The graphics presets."""

from typing import NamedTuple

from game.choices import QualityName
from game.render import gl


class Quality(NamedTuple):
    samples: int  # for antialiasing
    patch_cells: int  # along one side of a terrain patch
    shadow_px: int
    fine_textures: bool


PRESETS: dict[QualityName, Quality] = {
    "low": Quality(samples=0, patch_cells=8, shadow_px=512, fine_textures=False),
    "medium": Quality(samples=2, patch_cells=16, shadow_px=1024, fine_textures=True),
    "high": Quality(samples=4, patch_cells=32, shadow_px=2048, fine_textures=True),
}


def choose_quality(name: QualityName | None) -> Quality:
    return PRESETS[name or ("low" if gl.is_software() else "high")]
