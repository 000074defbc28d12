"""The pictures of the report's web page, each as markup that needs no other file."""

import base64
import io
import math
from collections.abc import Callable, Sequence
from html import escape

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.analysis.plots import COLORS, ruled
from game.analysis.report import Report
from game.analysis.three_view import Drawing
from game.units import significant

_SHEET_IN, _SHEET_DPI = 10.0, 180
_TRACE_WIDTH, _TRACE_HEIGHT = 240, 64


def three_views(reports: Sequence[Report]) -> list[str]:
    """To one scale. They have too many triangles to be small as SVG."""
    drawings, pictures = [Drawing(each) for each in reports], []
    wide_m = max(max(each.sheet_m[0], 1.5 * each.sheet_m[1]) for each in drawings)
    for drawing in drawings:
        high_m = max(drawing.sheet_m[1], 0.06 * wide_m) + 0.03 * wide_m
        figure = Figure(figsize=(_SHEET_IN, _SHEET_IN * high_m / wide_m), dpi=_SHEET_DPI)
        pane = figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])
        drawing.draw_sheet(pane)
        pane.set(xlim=(-wide_m / 2, wide_m / 2), ylim=(-high_m / 2, high_m / 2))
        pictures.append(_image(figure, "png", "The aircraft from above, the left and ahead"))
    return pictures


def charts(draw: Callable[..., None], count: int = 1, wide_in: float = 3.7) -> list[str]:
    """`draw` is handed that many axes."""
    figures = [Figure(figsize=(wide_in, 3.5), layout="constrained") for _ in range(count)]
    panes: list[Axes] = [ruled(each.add_subplot()) for each in figures]
    draw(*panes)
    return [
        _image(each, "svg", pane.get_title()) for each, pane in zip(figures, panes, strict=True)
    ]


def _image(figure: Figure, kind: str, words: str) -> str:
    data = io.BytesIO()
    with rc_context({"svg.hashsalt": "chandelle"}):  # so that one aircraft gives one page
        figure.savefig(data, format=kind, metadata={"Date": None} if kind == "svg" else None)
    media = "svg+xml" if kind == "svg" else kind
    source = f"data:image/{media};base64,{base64.b64encode(data.getvalue()).decode()}"
    return f'<img alt="{escape(words)}" src="{source}">'


def trace(roots: Sequence[complex | None]) -> str:
    """How a disturbance goes on, for each aircraft, over one stretch of time."""
    if not (known := [each for each in roots if each is not None]):
        return ""
    long_s = max(map(_telling_s, known))
    times_s, lines = np.linspace(0, long_s, 161), []
    grows, middle = any(each.real > 0 for each in known), _TRACE_HEIGHT / 2
    for root, color in zip(roots, COLORS, strict=False):
        if root is not None:
            sizes = np.exp(np.minimum(root.real * times_s, 5)) * np.cos(root.imag * times_s)
            heights = middle - (0.3 if grows else 0.9) * middle * sizes
            points = zip(_TRACE_WIDTH * times_s / long_s, heights, strict=True)
            spelled = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            lines.append(f'<polyline points="{spelled}" stroke="{color}"/>')
    return (
        f'<svg viewBox="0 0 {_TRACE_WIDTH} {_TRACE_HEIGHT}" fill="none" stroke-width="1.6" '
        f'role="img" aria-label="A disturbance over {long_s:g} seconds">'
        f'<path d="M0 {middle}H{_TRACE_WIDTH}" stroke="#dfe4ea"/>{"".join(lines)}'
        f'<text x="{_TRACE_WIDTH}" y="{_TRACE_HEIGHT - 3}" text-anchor="end" font-size="11" '
        f'fill="#5b6573">over {long_s:g} s</text></svg>'
    )


def _telling_s(root: complex) -> float:
    """Long enough to fade or to treble, but no more than four swings, or two minutes."""
    fading_s = (1.1 if root.real > 0 else 5) / max(abs(root.real), 1e-6)
    return significant(min(fading_s, 4 * math.tau / root.imag if root.imag else 120), 2)
