"""The head-up display's layout."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import Vector3

from game.aircraft.aircraft import Aircraft
from game.sim.snapshot import Snapshot
from game.ui import gauges, status
from game.ui.canvas import DIM, GREEN, PANEL, RED, SHADOW, WHITE, Canvas, Color, faded
from game.units import Units
from game.view.axes import columns, vector
from game.view.camera import View

MARGIN = 16.0
PANEL_WIDTH, _PANEL_HEIGHT = 236.0, 86.0


def draw_hud(
    canvas: Canvas,
    aircraft: Aircraft,
    snapshot: Snapshot,
    view: View,
    units: Units,
    marks: Sequence[str],
) -> None:
    nose, wing, floor = columns(snapshot.to_world)
    heading_rad = math.atan2(nose[1], nose[0])
    if view.axes.forward.dot(nose) > 0.5 and not (
        view.standing or snapshot.readings.on_ground or aircraft.is_car
    ):
        _horizon(canvas, view, heading_rad)
        _flight_path(canvas, view, vector(snapshot.velocity_ned_m_s))
    gauges.compass(canvas, canvas.width / 2, MARGIN, math.degrees(heading_rad))
    _tapes(canvas, aircraft, snapshot, units)

    top = canvas.height - MARGIN - _PANEL_HEIGHT
    canvas.box(MARGIN, top, PANEL_WIDTH, _PANEL_HEIGHT, PANEL, radius=8)
    pitch_deg = math.degrees(math.atan2(-nose[2], math.hypot(nose[0], nose[1])))
    gauges.attitude_ball(canvas, MARGIN + 44, top + 43, math.atan2(wing[2], floor[2]), pitch_deg)
    _loading(canvas, MARGIN + 92, top + 8, aircraft, snapshot)
    _controls(canvas, canvas.width - MARGIN - PANEL_WIDTH, top, aircraft, snapshot)
    status.draw_marks(
        canvas, canvas.width - MARGIN - gauges.TAPE_WIDTH - 6, top - 14, aircraft, snapshot, marks
    )
    status.draw_warning(canvas, aircraft, snapshot)


def draw_cockpit_hud(
    canvas: Canvas, aircraft: Aircraft, snapshot: Snapshot, units: Units, marks: Sequence[str]
) -> None:
    """What can't wait for a glance at the dials. It keeps to the top of the frame."""
    x, speed = canvas.width / 2, units.speed
    if aircraft.traits.stall_m_s:
        indicated_m_s, readings = gauges.indicated_m_s(snapshot), snapshot.readings
        slow = indicated_m_s < aircraft.stall_now_m_s(readings)
        color = RED if slow and not readings.on_ground else WHITE
        canvas.box(x - 118, 6, 236, 50, PANEL, radius=8)
        canvas.text(x - 76, 17, f"SPEED {speed.symbol}", 10, DIM, "center")
        canvas.text(x - 76, 37, gauges.signed(indicated_m_s / speed.size), 24, color, "center")
        _alpha(canvas, x - 26, 10, aircraft, snapshot)
    status.draw_marks(canvas, canvas.width - MARGIN, 58, aircraft, snapshot, marks, gauged=True)
    status.draw_warning(canvas, aircraft, snapshot)


def _tapes(canvas: Canvas, aircraft: Aircraft, snapshot: Snapshot, units: Units) -> None:
    readings, reach = snapshot.readings, min(88, (canvas.height - 298) / 2)
    y = min(canvas.height / 2 - 18, canvas.height - 184 - reach)
    under, (speed, height, climb) = y + reach + 8, units
    tape = partial(gauges.tape, canvas, reach)
    altitude_m, metric = -float(snapshot.position_ned_m[2]), height.size == 1
    true = readings.airspeed_m_s / speed.size
    if aircraft.is_car:
        over_ground = math.sqrt(snapshot.velocity_ned_m_s @ snapshot.velocity_ned_m_s) / speed.size
        tape(MARGIN, y, f"SPEED {speed.symbol}", over_ground, 5, True, least=0)
        return
    indicated = gauges.indicated_m_s(snapshot) / speed.size
    stall = aircraft.stall_now_m_s(readings) / speed.size
    tape(
        MARGIN,
        y,
        f"SPEED {speed.symbol}",
        indicated,
        10 if metric else 5,
        True,
        stall,
        least=0,
    )
    gauges.readout(canvas, MARGIN, under, f"TRUE {speed.symbol}", gauges.signed(true))

    x = canvas.width - MARGIN - gauges.TAPE_WIDTH
    tape(x, y, f"ALT {height.symbol}", altitude_m / height.size, 25 if metric else 50, False)
    words = gauges.climb_words(-float(snapshot.velocity_ned_m_s[2]), climb)
    gauges.readout(canvas, x, under, f"CLIMB {climb.symbol}", words)
    if aircraft.is_glider:
        gauges.variometer(canvas, x - 40, y, readings.vario_m_s, climb)
    height_m = 0 if readings.on_ground else max(readings.height_m - aircraft.legs_m, 0)
    gauges.readout(
        canvas, x, under + 38, f"HEIGHT {height.symbol}", gauges.signed(height_m / height.size)
    )


def _alpha(canvas: Canvas, x: float, y: float, aircraft: Aircraft, snapshot: Snapshot) -> None:
    stall_rad = snapshot.readings.stall_alpha_rad
    warning_rad = stall_rad - status.limits_of(aircraft).warning_margin_rad
    angles_rad = gauges.shown_alpha_rad(snapshot), warning_rad, stall_rad
    gauges.alpha_gauge(canvas, x, y, *map(math.degrees, angles_rad))


def _loading(canvas: Canvas, x: float, y: float, aircraft: Aircraft, snapshot: Snapshot) -> None:
    readings = snapshot.readings
    if aircraft.traits.stall_m_s:
        _alpha(canvas, x, y, aircraft, snapshot)
    canvas.text(x, y + 62, "LOAD", 10, DIM)
    canvas.text(x + 132, y + 62, f"{gauges.signed(readings.load_factor, 1)} g", 15, WHITE, "right")


def _controls(canvas: Canvas, x: float, y: float, aircraft: Aircraft, snapshot: Snapshot) -> None:
    controls = snapshot.controls
    canvas.box(x, y, PANEL_WIDTH, _PANEL_HEIGHT, PANEL, radius=8)
    levers: list[tuple[str, float, float, float]] = [
        ("THROTTLE", controls.throttle, 0, controls.throttle),
        ("TRIM", controls.trim, -1, controls.trim),
    ]
    if not aircraft.file.engine and not aircraft.is_car:
        del levers[0]
    if aircraft.is_car:
        levers[1] = ("BRAKE", controls.brake, 0, controls.brake)
    if aircraft.has("flaps"):
        levers.append(("FLAPS", snapshot.readings.flaps, aircraft.flap_notches[0], controls.flaps))
    if aircraft.has("airbrake"):
        levers.append(("AIRBRAKE", controls.airbrake, 0, controls.airbrake))
    for row, lever in enumerate(levers):
        gauges.lever(canvas, x + 11, y + 5 + (row + 0.5) * 76 / len(levers), *lever)
    gauges.stick(canvas, x + 200, y + 36, controls)


def _stroke(canvas: Canvas, x0: float, y0: float, x1: float, y1: float, color: Color) -> None:
    """A line that shows against sky and ground alike."""
    canvas.line(x0, y0, x1, y1, faded(SHADOW, color[3]), 3.2)
    canvas.line(x0, y0, x1, y1, color, 1.4)


def _horizon(canvas: Canvas, view: View, heading_rad: float) -> None:
    """The horizon where it really is and, from on board, a ladder of pitch angles."""
    north, east = math.cos(heading_rad), math.sin(heading_rad)
    level, right = Vector3(north, east, 0.0), Vector3(-east, north, 0.0)
    for pitch_deg in range(-80, 81, 10) if view.inside else (0,):
        pitch_rad = math.radians(pitch_deg)
        middle = level * math.cos(pitch_rad) - Vector3(0, 0, math.sin(pitch_rad))
        color = faded(WHITE, (middle.dot(view.axes.forward) - 0.92) / 0.05)
        if color[3] == 0:
            continue
        for side in (-1, 1):
            inner, outer = (
                view.project(middle + right * side * reach, canvas.width, canvas.height)
                for reach in (0.07, 0.13 if pitch_deg else 0.26)
            )
            if inner and outer:
                _stroke(canvas, *inner, *outer, color)
                if pitch_deg:
                    x, y = (
                        1.35 * far - 0.35 * near for near, far in zip(inner, outer, strict=True)
                    )
                    canvas.text(x, y, gauges.signed(pitch_deg), 11, color, "center")


def _flight_path(canvas: Canvas, view: View, velocity_m_s: Vector3) -> None:
    """Where the aircraft is going, which is not where it points."""
    speed_m_s = velocity_m_s.length()
    place = speed_m_s > 1 and view.project(velocity_m_s / speed_m_s, canvas.width, canvas.height)
    if not place:
        return
    x, y = place
    canvas.circle(x, y, 7.7, PANEL, outline=4.4)
    for dx, dy in ((-1, 0), (1, 0), (0, -0.8)):  # longer wings would hide the PAPI
        _stroke(canvas, x + 7.5 * dx, y + 8 * dy, x + 11 * dx, y + 15 * dy, GREEN)
    canvas.circle(x, y, 6.5, GREEN, outline=2)
