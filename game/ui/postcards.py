"""Pictures of the shipped aircraft, courses and strips, for the menus."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.files.folders import ASSETS, CONFIGS
from game.files.saving import safe_stem
from game.missions.challenge import Challenge, JobKind
from game.ui.canvas import FAINT, WHITE, Canvas, Color, faded
from game.ui.menu import Box, Card, draw_card

FOLDER = ASSETS / "postcards"
_THUMBNAIL_PX = (160, 90)
_SHADED: Color = (0.42, 0.45, 0.52, 1.0)


def aircraft_postcard(name: str) -> Path:
    return FOLDER / f"aircraft-{safe_stem(name)}.jpg"


def strip_postcard(world: str, strip: str) -> Path:
    return FOLDER / f"{safe_stem(world)}-{safe_stem(strip).lower()}.jpg"


def kind_postcard(kind: JobKind) -> Path:
    return FOLDER / f"job-{kind}.jpg"


def course_postcard(challenge: Challenge) -> Path:
    """A trip's is of where it ends, and that of a player's own course is of its aircraft."""
    path, scenario, job = challenge.path, challenge.scenario, challenge.file.job
    own = FOLDER / f"{path.parent.name}-{path.stem}.jpg"
    if path.is_relative_to(CONFIGS) and own.exists():
        return own
    trip = job and job.kind in ("cargo", "passengers", "medical", "failure")
    if job and trip and (there := strip_postcard(scenario.world_path.stem, job.ends_at)).exists():
        return there
    return kind_postcard(job.kind) if job else aircraft_postcard(scenario.aircraft_path.stem)


def draw_postcard(canvas: Canvas, box: Box, path: Path, radius: float = 8) -> bool:
    """False if there is no such picture."""
    if (pixels := _large(path)) is not None:
        canvas.picture(*box, pixels, radius, crop=True)
    return pixels is not None


def draw_framed(canvas: Canvas, area: Box, path: Path) -> None:
    """As a card of its own, if there is such a picture."""
    if path.exists():
        high = min(0.56 * area.width, area.height - 20)
        draw_card(canvas, area, high + 20)
        draw_postcard(canvas, Box(area.x + 10, area.y + 10, area.width - 20, high), path)


def thumbnail(path: Path, locked: bool = False) -> Card:
    def draw(canvas: Canvas, box: Box) -> None:
        if (pixels := _small(path)) is None:
            canvas.box(*box, faded(FAINT, 0.5), radius=4)
            canvas.text(
                box.x + box.width / 2, box.y + box.height / 2, "yours", 11, _SHADED, "center"
            )
        else:
            canvas.picture(*box, pixels, 4, _SHADED if locked else WHITE, crop=True)

    return draw


def _read(path: Path, size_px: tuple[int, int] | None) -> NDArray[np.uint8] | None:
    try:
        with Image.open(path) as image:
            image.draft("RGB", size_px)
            return np.asarray(image.convert("RGBA"))
    except OSError:
        return None


@lru_cache(4)
def _large(path: Path) -> NDArray[np.uint8] | None:
    return _read(path, None)


@lru_cache(64)
def _small(path: Path) -> NDArray[np.uint8] | None:
    return _read(path, _THUMBNAIL_PX)
