"""A three-view picture behind the aircraft, with a place of its own in each view."""

import contextlib
import os
import warnings
from pathlib import Path

import numpy as np
import platformdirs
from numpy.typing import NDArray
from PIL import Image, ImageOps

from game.errors import UserError, printable
from game.physics.records import Floats
from game.units import significant
from game.workshop.memory import FlatView, Placing, TracingTable

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
MOST_PIXELS, _SHOWN_PX, _MOST_LISTED = 64_000_000, 4096, 40


def read_picture(path: Path) -> NDArray[np.uint8]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise UserError(printable(f"{path}: is over {MOST_PIXELS:,} pixels.")) from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is no whole PNG, JPEG, GIF, BMP or WebP"
        raise UserError(printable(f"{path}: can't be read: {cause}.")) from None
    upright.thumbnail((_SHOWN_PX, _SHOWN_PX))
    return np.asarray(upright)


def pictures_near(aircraft: Path) -> list[Path]:
    """The newest in the folders where one is likely to have been saved."""
    usual = platformdirs.user_downloads_path, platformdirs.user_pictures_path
    folders = aircraft.parent, Path.cwd(), platformdirs.user_desktop_path(), *(f() for f in usual)
    found: dict[Path, float] = {}
    for folder in folders:
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            named = (each for each in entries if each.name.casefold().endswith(PICTURE_ENDINGS))
            found |= {Path(each.path): each.stat().st_mtime for each in named}
    return sorted(found, key=lambda path: -found[path])[:_MOST_LISTED]


class Tracing:
    """Places are in metres from the datum: to the right of a view, and down it."""

    def __init__(self, table: TracingTable) -> None:
        self.path, self.pixels = Path(table.picture), read_picture(Path(table.picture))
        self.width_m, self.views = table.width_m, dict(table.views)
        self.marks = np.array([[-0.5, 0.0], [0.5, 0.0]])  # on the picture, in its half widths

    def table(self) -> TracingTable:
        return TracingTable(picture=str(self.path), width_m=self.width_m, views=self.views)

    def placing(self, view: FlatView) -> Placing:
        return self.views.get(view) or Placing(middle_m=[0.0, 0.0])

    def frame_m(self, view: FlatView) -> Floats:
        """Its middle, and half its width along each of its sides."""
        placing = self.placing(view)
        turn = np.linalg.matrix_power([[0, 1], [-1, 0]], placing.quarter_turns)
        sides = turn * (-1 if placing.flipped else 1, 1)
        return np.vstack([placing.middle_m, sides * self.width_m / 2])

    def sheet_m(self, view: FlatView) -> Floats:
        """Its middle, and the way from there to its right edge and to its bottom."""
        height, width = self.pixels.shape[:2]
        sheet_m: Floats = self.frame_m(view) * np.array([[1], [1], [height / width]])
        return sheet_m

    def marks_m(self, view: FlatView) -> Floats:
        frame_m = self.frame_m(view)
        places_m: Floats = frame_m[0] + self.marks @ frame_m[1:]
        return places_m

    @property
    def between_marks_m(self) -> float:
        return float(np.linalg.norm(self.marks[1] - self.marks[0])) * self.width_m / 2

    def move_mark(self, view: FlatView, mark: int, by_m: Floats) -> None:
        self.marks[mark] += np.linalg.solve(self.frame_m(view)[1:].T, by_m)

    def move(self, view: FlatView, by_m: Floats) -> None:
        self._place(view, middle_m=np.round(self.placing(view).middle_m + by_m, 5).tolist())

    def turn(self, view: FlatView, quarters: int) -> None:
        self._place(view, quarter_turns=(self.placing(view).quarter_turns + quarters) % 4)

    def flip(self, view: FlatView) -> None:
        self._place(view, flipped=not self.placing(view).flipped)

    def measure(self, between_marks_m: float) -> None:
        """Scale it about the datum, in every view, so that the marks are this far apart."""
        ratio = between_marks_m / max(self.between_marks_m, 1e-9)
        if not 1e-3 <= ratio * self.width_m <= 1e5:
            raise UserError("Put the marks on two points far apart, and give their real distance.")
        self.width_m = significant(ratio * self.width_m, 6)
        for view, placing in list(self.views.items()):
            self.move(view, (ratio - 1) * np.array(placing.middle_m))

    def _place(self, view: FlatView, **changes: object) -> None:
        self.views[view] = self.placing(view).model_copy(update=changes)
