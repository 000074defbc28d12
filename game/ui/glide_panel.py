"""The glide computer's display: the climb, the speed to fly or the core, and the final glide."""

import cmath
import math
from collections.abc import Callable

import numpy as np

from game.analysis.climbs import Thermal
from game.analysis.glide_computer import AVERAGE_S, CIRCUIT_M, Advice
from game.sim.snapshot import Snapshot
from game.ui import gauges, prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, GREEN, PANEL, RED, WHITE, Canvas, Color
from game.ui.hud import MARGIN, PANEL_WIDTH
from game.ui.map_marks import arrival_words
from game.units import Units, distance_words

_WIDTH, _HEIGHT, _GAP = 116.0, 86.0, 4.0
_COLUMN_TOP = 140.0
_SINKING: Color = (0.45, 0.68, 1.0, 1.0)
_NEAR_ENOUGH = 0.06  # of the speed to fly
_MOST_DOTS = 24
_Cell = Callable[[Canvas, float, float, Advice, Snapshot, Units], None]


def draw_glide_panel(
    canvas: Canvas, advice: Advice, snapshot: Snapshot, units: Units, inside: bool, aside: bool
) -> None:
    """In a row between the HUD's corners. From `inside`, where the dials have that place, or if it
    must stand `aside` for something else, it is a column on the left.
    """
    cells: list[_Cell] = [_climb]
    cells += [_core] if advice.thermal else [_speed] * (advice.speed_m_s is not None)
    cells += [_arrival] * bool(advice.arrival)
    if inside or aside:
        left = MARGIN if inside else MARGIN + gauges.TAPE_WIDTH + 8
        room = canvas.height - _COLUMN_TOP - MARGIN - (0 if inside else _HEIGHT + 2 * _GAP)
        zoom = min(room / (3 * (_HEIGHT + _GAP)), 1)
        corners = [(left / zoom, _COLUMN_TOP / zoom + at * (_HEIGHT + _GAP)) for at in range(3)]
    else:
        zoom = min((canvas.width - 2 * (MARGIN + PANEL_WIDTH) - _GAP) / (3 * (_WIDTH + _GAP)), 1)
        left = (canvas.width / zoom - len(cells) * (_WIDTH + _GAP) + _GAP) / 2
        top = (canvas.height - MARGIN) / zoom - _HEIGHT
        corners = [(left + at * (_WIDTH + _GAP), top) for at in range(3)]
        canvas.foot_px = (_HEIGHT + _GAP) * zoom * canvas.scale
    with canvas.zoomed(zoom):
        for cell, (x, y) in zip(cells, corners, strict=False):
            canvas.box(x, y, _WIDTH, _HEIGHT, PANEL, radius=8)
            cell(canvas, x + _WIDTH / 2, y, advice, snapshot, units)


def _line(canvas: Canvas, x: float, y: float, words: str, size: float, color: Color) -> None:
    canvas.text(x, y, prose.shortened(canvas, words, size, _WIDTH - 8), size, color, "center")


def _figure(canvas: Canvas, x: float, y: float, number: str, symbol: str, color: Color) -> None:
    """Large, with its unit."""
    width = canvas.text_width(number, 24)
    left = x - (width + 3 + canvas.text_width(symbol, 10)) / 2
    canvas.text(left, y + 35, number, 24, color)
    canvas.text(left + width + 3, y + 39.5, symbol, 10, DIM)


def _climb(
    canvas: Canvas, x: float, y: float, advice: Advice, snapshot: Snapshot, units: Units
) -> None:
    _line(canvas, x, y + 13, f"AVERAGE OF {AVERAGE_S:g} s", 10, DIM)
    number = gauges.climb_words(advice.average_m_s, units.climb)
    _figure(canvas, x, y, number, units.climb.symbol, GREEN if number[0] == "+" else WHITE)
    if climb := advice.climb:
        which = "This" if advice.thermal else "Last"
        mean = gauges.climb_words(climb.mean_m_s, units.climb)
        _line(canvas, x, y + 59, f"{which} thermal {mean}", 11, WHITE)
        gained = (
            f"{units.height.words(abs(climb.gain_m))} {'gained' if climb.gain_m > 0 else 'lost'}"
        )
        _line(canvas, x, y + 74, gained, 11, DIM)
    elif snapshot.readings.height_m > CIRCUIT_M:
        _line(canvas, x, y + 74, "Circle where it lifts", 11, DIM)


def _speed(
    canvas: Canvas, x: float, y: float, advice: Advice, snapshot: Snapshot, units: Units
) -> None:
    assert advice.speed_m_s is not None
    _line(canvas, x, y + 13, "FINAL GLIDE SPEED" if advice.on_final else "SPEED TO FLY", 10, DIM)
    _figure(canvas, x, y, f"{advice.speed_m_s / units.speed.size:.0f}", units.speed.symbol, WHITE)
    off = gauges.indicated_m_s(snapshot) / advice.speed_m_s - 1
    if abs(off) > _NEAR_ENOUGH:
        _line(canvas, x, y + 59, "Ease back: slower" if off > 0 else "Nose down: faster", 11, AMBER)
    else:
        words = _lever_words(advice)
        _line(canvas, x, y + 59, words or "On speed", 11, AMBER if words else GREEN)
    setting = gauges.climb_words(advice.maccready_m_s, units.climb).removeprefix("+")
    _line(canvas, x, y + 74, f"MacCready {setting}{' auto' * advice.automatic}", 11, DIM)


def _lever_words(advice: Advice) -> str:
    if advice.gear_down:
        return "Raise the wheel"
    return {1: "Flaps down a notch", -1: "Flaps up a notch"}.get(advice.flaps, "")


def _heading(snapshot: Snapshot) -> complex:
    return cmath.rect(1, math.atan2(snapshot.to_world[1, 0], snapshot.to_world[0, 0]))


def _core(canvas: Canvas, x: float, y: float, advice: Advice, snapshot: Snapshot, _: Units) -> None:
    """The last circle from above with the nose up, so that the core lies where it is to be seen."""
    thermal = advice.thermal
    assert thermal
    drift_m = advice.wind_m_s * (snapshot.time_s - thermal.time_s)
    middle_m, scale = thermal.trail_m.mean(), 23 / thermal.radius_m / _heading(snapshot)

    def spot(place_m: complex) -> tuple[float, float]:
        offset = (place_m - middle_m) * scale
        offset /= max(abs(offset.imag) / 48, abs(offset.real) / 27, 1)
        return x + offset.imag, y + 36 - offset.real

    lifts_m_s, every = thermal.lift_m_s, math.ceil(len(thermal.trail_m) / _MOST_DOTS)
    shares = 1 - (lifts_m_s.max() - lifts_m_s) / max(float(np.ptp(lifts_m_s)), 1.0)
    for at in range(len(shares) - 1, -1, -every):
        color = _SINKING if lifts_m_s[at] < 0 else GREEN if shares[at] > 0.5 else DIM
        canvas.circle(*spot(thermal.trail_m[at]), 1.3 + 2 * shares[at], color)
    here_m = complex(*snapshot.position_ned_m[:2]) - drift_m
    if thermal.core_m is not None:
        canvas.line(*spot(thermal.center_m), *spot(thermal.core_m), FAINT, 1.2)
        canvas.circle(*spot(thermal.core_m), 7.5, DARK)
        canvas.circle(*spot(thermal.core_m), 6.5, AMBER, outline=1.8)
        canvas.circle(*spot(thermal.core_m), 2.2, AMBER)
    nose_x, nose_y = spot(here_m)
    for color, width in ((DARK, 4.2), (WHITE, 1.8)):
        canvas.line(nose_x - 8, nose_y - 1, nose_x + 8, nose_y - 1, color, width)
        canvas.line(nose_x, nose_y - 4, nose_x, nose_y + 6, color, width)
    _line(canvas, x, y + 76, *_centering(thermal, advice, _heading(snapshot)))


def _centering(thermal: Thermal, advice: Advice, heading: complex) -> tuple[str, float, Color]:
    if thermal.core_m is None:
        return "Too weak to center" if thermal.lifts else "No lift here", 11, DIM
    if not thermal.off_center_m:
        words = _lever_words(advice)
        return words or "Well centered", 11, AMBER if words else GREEN
    if thermal.widen(heading):
        return "Widen the turn now", 11, AMBER
    return "Shift toward the core", 11, WHITE


def _arrival(
    canvas: Canvas, x: float, y: float, advice: Advice, snapshot: Snapshot, units: Units
) -> None:
    arrival = advice.arrival
    assert arrival
    _line(canvas, x, y + 13, arrival.name.upper(), 10, DIM)
    short = arrival.height_m < 0 or arrival.blocked
    color = RED if short else AMBER if arrival.height_m < CIRCUIT_M else GREEN
    _figure(canvas, x, y, arrival_words(arrival.height_m, units.height), units.height.symbol, color)
    words = "Under the glide" if short else "Height on arrival"
    _line(canvas, x, y + 59, "High ground ahead" if arrival.blocked else words, 11, WHITE)
    distance = distance_words(arrival.distance_m)
    canvas.text(x + 8, y + 74, distance, 11, DIM, "center")
    way = complex(*(arrival.place_m - snapshot.position_ned_m[:2])) / _heading(snapshot)
    gauges.arrow(canvas, x - canvas.text_width(distance, 11) / 2 - 2, y + 74, cmath.phase(way), 5.5)
