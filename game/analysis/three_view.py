"""An aircraft as seen from above, the left and ahead, on matplotlib's axes."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from game.aircraft.mesh.assembly import build_mesh
from game.analysis.report import Report
from game.physics.records import Floats

# Each view's rightward and upward directions, in body axes.
VIEWS = {
    "From above": ((0, 1, 0), (1, 0, 0)),
    "From the left": ((-1, 0, 0), (0, 0, -1)),
    "From ahead": ((0, -1, 0), (0, 0, -1)),
}
_INK = "#5b6573"


class Drawing:
    def __init__(self, report: Report) -> None:
        solid = build_mesh(report.aircraft, fine=False).solid
        self._corners_m = solid["position_m"].reshape(-1, 3, 3)
        self._normals = solid["normal"].reshape(-1, 3, 3).mean(axis=1)
        self._colors = np.clip(solid["finish"][::3, :3], 0, 1) ** (1 / 2.2)
        margin, reference = report.derivatives["static_margin"], report.aircraft.reference
        self._neutral_m = -margin * reference.chord_m if margin is not None and reference else None
        self._extremes_m = report.aircraft.shape.extremes_m

    def draw(self, pane: Axes, view: str, at_m: Sequence[float] | Floats = (0, 0)) -> None:
        """With its center of mass at `at_m`."""
        right, up = VIEWS[view]
        toward = np.cross(right, up)
        order = np.argsort(self._corners_m.mean(axis=1) @ toward)
        shades = self._colors * (0.55 + 0.38 * np.abs(self._normals @ toward))[:, None]
        flat_m = self._flat_m(view) + at_m
        faces = PolyCollection(list(flat_m[order]), facecolors=shades[order], edgecolors="face")
        faces.set_linewidth(0.3)
        pane.add_collection(faces)
        pane.plot(*at_m, "o", color="black", mfc="white", label="center of mass")
        if self._neutral_m is not None:
            point_m = self._neutral_m * np.array([right[0], up[0]]) + at_m
            pane.plot(*point_m, "X", color="black", mfc="gold", label="neutral point")

    def _flat_m(self, view: str) -> Floats:
        return np.asarray(self._corners_m @ np.transpose(VIEWS[view]))

    @property
    def sheet_m(self) -> Floats:
        """The width and height that `draw_sheet` takes."""
        length_m, span_m, height_m = np.ptp(self._corners_m.reshape(-1, 3), axis=0)
        gap_m = 0.12 * max(length_m, span_m, height_m)
        wide_m, high_m = span_m + max(span_m, length_m), max(length_m, 2 * height_m + gap_m)
        return np.array([wide_m + 2.5 * gap_m, high_m + 1.5 * gap_m])

    def draw_sheet(self, pane: Axes) -> None:
        """All three to one scale about the pane's origin, with their overall sizes."""
        sizes_m = np.ptp(self._corners_m.reshape(-1, 3), axis=0)
        (length_m, span_m, height_m), gap_m = sizes_m, 0.12 * sizes_m.max()
        left_m, right_m = -(max(span_m, length_m) + gap_m) / 2, (span_m + gap_m) / 2
        apart_m = (height_m + gap_m) / 2
        middles_m = (left_m, 0), (right_m, apart_m), (right_m, -apart_m)
        for number, (view, middle_m) in enumerate(zip(VIEWS, middles_m, strict=True)):
            flat_m = self._flat_m(view).reshape(-1, 2)
            at_m = middle_m - (flat_m.min(axis=0) + flat_m.max(axis=0)) / 2 + (0, 0.2 * gap_m)
            self.draw(pane, view, at_m)
            seen_m = self._extremes_m @ np.transpose(VIEWS[view]) + at_m
            (x0, y0), (x1, y1) = seen_m.min(axis=0), seen_m.max(axis=0)
            if number < 2:
                under_m = flat_m[:, 1].min() + at_m[1] - 0.35 * gap_m
                _dimension(pane, (x0, under_m), (x1, under_m))
            else:
                _dimension(pane, (x1 + 0.35 * gap_m, y0), (x1 + 0.35 * gap_m, y1))


def _dimension(pane: Axes, start_m: tuple[float, float], end_m: tuple[float, float]) -> None:
    level, size_m = start_m[1] == end_m[1], np.hypot(*np.subtract(end_m, start_m))
    xs, ys = np.transpose([start_m, end_m])
    pane.plot(xs, ys, color=_INK, linewidth=0.7, marker="|" if level else "_")
    pane.annotate(
        f"{size_m:.3g} m",
        (xs.mean(), ys.mean()),
        (0, -4) if level else (4, 0),
        textcoords="offset points",
        ha="center" if level else "left",
        va="top" if level else "center",
        rotation=0 if level else 90,
        color=_INK,
    )
