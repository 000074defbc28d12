"""The banner that tells of a discovery."""

from game.career.discoveries import Discovery
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, GREEN, WHITE, Canvas, faded
from game.ui.map_marks import STUNT

BANNER_S = 4.5
_RISE_S, _FADE_S = 0.35, 0.6
_HEADINGS = {"place": "PLACE FOUND", "strip": "FIRST LANDING", "stunt": "STUNT"}
_INKS = {"place": AMBER, "strip": GREEN, "stunt": STUNT}


def draw_banner(
    canvas: Canvas, top: float, discovery: Discovery, tally: str, reward: str, age_s: float
) -> None:
    arrived = 1 - (1 - min(age_s / _RISE_S, 1)) ** 3
    strength, ink = min(arrived, (BANNER_S - age_s) / _FADE_S), _INKS[discovery.kind]
    most = min(canvas.width - 120, 380)
    name = prose.shortened(canvas, discovery.name, 22, most)
    foot = prose.shortened(canvas, "  ·  ".join(filter(None, (tally, reward))), 12, most)
    width = max(canvas.text_width(name, 22), canvas.text_width(foot, 12), 110) + 88
    x, y = (canvas.width - width) / 2, top + 14 * (1 - arrived)
    canvas.box(x, y, width, 70, faded(DARK, strength), radius=12)
    canvas.box(x, y, width, 70, faded(ink, 0.7 * strength), radius=12, outline=1.2)
    middle = x + 35, y + 35
    canvas.circle(*middle, 19 + 26 * age_s, faded(ink, 0.8 - 1.1 * age_s), outline=2)
    canvas.circle(*middle, 19 * arrived, faded(ink, strength))
    for start, end in (((-8, 1), (-2, 7)), ((-2, 7), (9, -6))):
        ends = [
            at + arrived * by
            for point in (start, end)
            for at, by in zip(middle, point, strict=True)
        ]
        canvas.line(ends[0], ends[1], ends[2], ends[3], faded(DARK, strength), 3.6)
    canvas.text(x + 68, y + 15, _HEADINGS[discovery.kind], 9, faded(ink, strength))
    canvas.text(x + 68, y + 34, name, 22, faded(WHITE, strength))
    canvas.text(x + 68, y + 56, foot, 12, faded(DIM, strength))
