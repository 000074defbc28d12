"""The HUD's instruments, one function each.

What slides or turns does so in steps of about a tenth of a pixel, so most frames keep it as it was.
"""

import math

from game.physics.air import SEA_LEVEL_DENSITY_KG_M3, density_at
from game.sim.commands import Controls
from game.sim.snapshot import Snapshot
from game.ui.canvas import (
    AMBER,
    DARK,
    DIM,
    FAINT,
    GREEN,
    PANEL,
    RED,
    WHITE,
    Canvas,
    Color,
    faded,
    kept,
)
from game.units import Unit

TAPE_WIDTH = 68.0
_TICK_SPACING = 15.0
_SKY: Color = (0.24, 0.52, 0.82, 0.95)
_EARTH: Color = (0.47, 0.33, 0.2, 1.0)
_COMPASS_POINTS = {0: "N", 90: "E", 180: "S", 270: "W"}


def signed(value: float, decimals: int = 0) -> str:
    """With a real minus sign, and none on zero."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def plus_or_minus(value: float, decimals: int = 0) -> str:
    return "+" * (round(value, decimals) > 0) + signed(value, decimals)


def climb_words(rising_m_s: float, unit: Unit) -> str:
    """With no symbol. Feet a minute go by tens."""
    return plus_or_minus(round(rising_m_s / unit.size, unit.decimals or -1), unit.decimals)


def stepped(value: float, step: float) -> float:
    return step * round(value / step) if abs(value) < math.inf else value


def indicated_m_s(snapshot: Snapshot) -> float:
    """The wing stalls at the same indicated airspeed at any height."""
    thinness = density_at(-float(snapshot.position_ned_m[2])) / SEA_LEVEL_DENSITY_KG_M3
    return snapshot.readings.airspeed_m_s * math.sqrt(thinness)


def shown_alpha_rad(snapshot: Snapshot) -> float:
    """A breeze over a parked aircraft means nothing."""
    readings = snapshot.readings
    parked = readings.on_ground and math.hypot(*snapshot.velocity_ned_m_s.tolist()) < 3
    return 0.0 if parked or readings.airspeed_m_s < 1 else readings.alpha_rad


def tape(
    canvas: Canvas,
    reach: float,
    x: float,
    y: float,
    title: str,
    value: float,
    tick: float,
    ticks_right: bool,
    red_below: float = -math.inf,
    least: float = -math.inf,
) -> None:
    """A scale that slides past a window. `y` is its middle, and `reach` half its height."""
    slid, red_below = stepped(value, tick / 128), stepped(red_below, tick / 128)
    _scale(canvas, x, y, reach, title, slid, tick, ticks_right, red_below, least)
    _window(canvas, x + TAPE_WIDTH / 2, y, TAPE_WIDTH + 6, signed(value), 21)


@kept
def _window(canvas: Canvas, x: float, y: float, width: float, words: str, size: float) -> None:
    canvas.box(x - width / 2, y - 15, width, 30, (*DARK[:3], 1.0), radius=6)
    canvas.box(x - width / 2, y - 15, width, 30, WHITE, radius=6, outline=1.2)
    canvas.text(x, y, words, size, WHITE, "center")


@kept
def _scale(
    canvas: Canvas,
    x: float,
    y: float,
    reach: float,
    title: str,
    value: float,
    tick: float,
    ticks_right: bool,
    red_below: float,
    least: float,
) -> None:
    canvas.box(x, y - reach - 22, TAPE_WIDTH, 2 * reach + 26, PANEL, radius=7)
    canvas.text(x + TAPE_WIDTH / 2, y - reach - 11, title, 11, DIM, "center")
    edge = x + TAPE_WIDTH - 4 if ticks_right else x + 4
    inward = -1 if ticks_right else 1
    red_top = max(y + (value - red_below) / tick * _TICK_SPACING, y - reach)
    red_bottom = min(y + (value - least) / tick * _TICK_SPACING, y + reach)
    if red_top < red_bottom:
        canvas.box(edge - 2, red_top, 4, red_bottom - red_top, RED)
    for index in range(round(value / tick) - 6, round(value / tick) + 7):
        offset = (value / tick - index) * _TICK_SPACING
        color = faded(WHITE, (reach - 4 - abs(offset)) / 14)
        if index * tick < least or color[3] == 0:
            continue
        length = 5 if index % 2 else 9
        canvas.line(edge, y + offset, edge + inward * length, y + offset, color, 1.2)
        if index % 2 == 0 and abs(offset) > 12:
            label = signed(index * tick)
            canvas.text(
                edge + inward * 14, y + offset, label, 13, color, "right" if ticks_right else "left"
            )


@kept
def readout(canvas: Canvas, x: float, y: float, label: str, value: str) -> None:
    """A small labelled number, as wide as a tape."""
    canvas.box(x, y, TAPE_WIDTH, 34, PANEL, radius=7)
    canvas.text(x + TAPE_WIDTH / 2, y + 9, label, 10, DIM, "center")
    canvas.text(x + TAPE_WIDTH / 2, y + 23, value, 15, WHITE, "center")


def variometer(canvas: Canvas, x: float, y: float, rising_m_s: float, unit: Unit) -> None:
    """A bar that grows up or down from `y`, as far as 5 m/s."""
    reach = 64.0
    canvas.box(x, y - reach - 22, 34, 2 * reach + 46, PANEL, radius=7)
    canvas.text(x + 17, y - reach - 11, unit.symbol, 10, DIM, "center")
    length = reach * min(max(rising_m_s / 5, -1), 1)
    canvas.box(x + 11, y - max(length, 0), 12, abs(length), GREEN if length > 0 else AMBER)
    for mark in range(-4, 5, 2):
        canvas.line(
            x + 7, y - mark * reach / 5, x + 27, y - mark * reach / 5, FAINT if mark else WHITE, 1
        )
    canvas.text(x + 17, y + reach + 12, climb_words(rising_m_s, unit), 12, WHITE, "center")


def compass(canvas: Canvas, x: float, y: float, heading_deg: float) -> None:
    _points(canvas, x, y, stepped(heading_deg, 1 / 32))
    _window(canvas, x, y + 14, 50, f"{round(heading_deg) % 360:03d}°", 17)


@kept
def _points(canvas: Canvas, x: float, y: float, heading_deg: float) -> None:
    reach, per_deg = 140.0, 3.0
    canvas.box(x - reach, y, 2 * reach, 28, PANEL, radius=7)
    nearest = round(heading_deg / 10) * 10
    for mark_deg in range(nearest - 50, nearest + 51, 10):
        offset = (mark_deg - heading_deg) * per_deg
        color = faded(WHITE, (reach - 10 - abs(offset)) / 20)
        canvas.line(x + offset, y + 21, x + offset, y + 25, color, 1.2)
        if mark_deg % 30 == 0 and color[3] > 0 and abs(offset) > 36:
            label = _COMPASS_POINTS.get(mark_deg % 360, str(mark_deg % 360))
            canvas.text(x + offset, y + 11, label, 13, color, "center")


def arrow(
    canvas: Canvas, x: float, y: float, turn_rad: float, reach: float, color: Color = WHITE
) -> None:
    """About its middle, turned clockwise from up."""
    tip, *tails = (
        (x + share * reach * math.sin(turn_rad + by), y - share * reach * math.cos(turn_rad + by))
        for share, by in ((1, 0), (1, math.pi), (0.62, 1.1), (0.62, -1.1))
    )
    for tail in tails:
        canvas.line(*tip, *tail, color, 0.23 * reach)


def attitude_ball(canvas: Canvas, x: float, y: float, roll_rad: float, pitch_deg: float) -> None:
    _ball(canvas, x, y, stepped(roll_rad, 1 / 256), stepped(pitch_deg, 1 / 8))


@kept
def _ball(canvas: Canvas, x: float, y: float, roll_rad: float, pitch_deg: float) -> None:
    radius, per_deg = 34.0, 1.0
    canvas.circle(x, y, radius, _SKY)
    horizon = min(max(pitch_deg * per_deg, 5 - radius), radius - 5)
    canvas.segment(x, y, radius, _EARTH, -roll_rad, horizon)
    cosine, sine = math.cos(roll_rad), math.sin(roll_rad)
    for rung_deg in range(-90, 91, 10):
        below = (pitch_deg - rung_deg) * per_deg
        if abs(below) < radius - 7:
            reach = math.sqrt(radius**2 - below**2) - 1 if rung_deg == 0 else 6.0
            center_x, center_y = x + below * sine, y + below * cosine
            dx, dy = reach * cosine, -reach * sine
            color = WHITE if rung_deg == 0 else faded(WHITE, 0.7)
            canvas.line(center_x - dx, center_y - dy, center_x + dx, center_y + dy, color, 1.0)
    for side in (-1, 1):
        canvas.line(x + side * 9, y, x + side * 22, y, AMBER, 2.5)
    canvas.circle(x, y, 2, AMBER)
    canvas.circle(x, y, radius, faded(WHITE, 0.8), outline=1.2)


def alpha_gauge(
    canvas: Canvas, x: float, y: float, alpha_deg: float, warning_deg: float, stall_deg: float
) -> None:
    """The angle of attack against the stall. `y` is the top of its 40 units."""
    color = RED if alpha_deg >= stall_deg else AMBER if alpha_deg >= warning_deg else WHITE
    angles_deg = (stepped(each, 0.02) for each in (alpha_deg, warning_deg, stall_deg))
    _alpha_gauge(canvas, x, y, color, *angles_deg)


@kept
def _alpha_gauge(
    canvas: Canvas,
    x: float,
    y: float,
    color: Color,
    alpha_deg: float,
    warning_deg: float,
    stall_deg: float,
) -> None:
    width, lowest_deg, highest_deg = 132.0, -0.3 * abs(stall_deg) - 1, 1.35 * abs(stall_deg) + 1

    def place(angle_deg: float) -> float:
        return x + width * min(max((angle_deg - lowest_deg) / (highest_deg - lowest_deg), 0), 1)

    canvas.text(x, y + 7, "ANGLE OF ATTACK", 10, DIM)
    canvas.text(x + width, y + 7, f"{signed(alpha_deg, 1)}°", 15, color, "right")
    edges = (x, place(warning_deg), place(stall_deg), x + width)
    for start, end, band in zip(edges, edges[1:], (GREEN, AMBER, RED), strict=False):
        canvas.box(start, y + 21, end - start - 1, 6, faded(band, 0.9))
    canvas.text(place(stall_deg), y + 37, f"stall {signed(stall_deg)}°", 10, DIM, "center")
    canvas.line(place(alpha_deg), y + 19, place(alpha_deg), y + 29, DARK, 6)
    canvas.line(place(alpha_deg), y + 19, place(alpha_deg), y + 29, WHITE, 3)


def lever(
    canvas: Canvas, x: float, y: float, label: str, value: float, least: float, wanted: float
) -> None:
    """A labelled bar from `least` to 1, filled from 0, with a mark where it is headed."""
    _lever(canvas, x, y, label, stepped(value, 0.002), least, stepped(wanted, 0.002))


@kept
def _lever(
    canvas: Canvas, x: float, y: float, label: str, value: float, least: float, wanted: float
) -> None:
    width = 62.0

    def place(share: float) -> float:
        return x + 54 + width * (share - least) / (1 - least)

    canvas.text(x, y, label, 10, DIM)
    canvas.box(place(least), y - 3, width, 6, FAINT, radius=2)
    start, end = sorted((place(0), place(value)))
    canvas.box(start, y - 3, end - start, 6, GREEN, radius=2)
    canvas.line(place(wanted), y - 4, place(wanted), y + 4, WHITE, 2)
    canvas.text(x + 152, y, f"{signed(100 * value)}%", 12, WHITE, "right")


def stick(canvas: Canvas, x: float, y: float, controls: Controls) -> None:
    """The stick from above, so back is down, with the rudder under it."""
    moved = controls.aileron, controls.elevator, controls.rudder
    _stick(canvas, x, y, *[stepped(each, 0.004) for each in moved])


@kept
def _stick(
    canvas: Canvas, x: float, y: float, aileron: float, elevator: float, rudder: float
) -> None:
    reach = 26.0
    canvas.box(x - reach, y - reach, 2 * reach, 2 * reach, FAINT, radius=4, outline=1)
    canvas.line(x - reach, y, x + reach, y, FAINT, 1)
    canvas.line(x, y - reach, x, y + reach, FAINT, 1)
    canvas.circle(x + (reach - 4) * aileron, y + (reach - 4) * elevator, 4, WHITE)
    canvas.box(x - reach, y + reach + 8, 2 * reach, 4, FAINT, radius=2)
    pedal = x + (reach - 2) * rudder
    canvas.line(pedal, y + reach + 7, pedal, y + reach + 13, WHITE, 3)
