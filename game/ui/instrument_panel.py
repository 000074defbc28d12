"""The cockpit's instruments, on the sheet that game/aircraft/mesh/panel_layout.py lays out.

Each instrument's function prints its face, once, and returns one that draws what moves.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.aircraft.aircraft import Aircraft
from game.aircraft.mesh.livery import registration
from game.aircraft.mesh.panel_layout import PITCH, SQUARE, Sheet
from game.physics.air import GRAVITY_M_S2
from game.sim.snapshot import Snapshot
from game.ui import gauges
from game.ui.canvas import AMBER, GREEN, RED, Canvas, Color, kept, shapes_first
from game.ui.dials import FACE, INK, RADIUS, TITLE, Dial, Scale
from game.units import Units

_Hands = Callable[[Snapshot], None]
_UNLIT: Color = (0.2, 0.21, 0.24, 1.0)
_PLATE: Color = (0.3, 0.31, 0.33, 1.0)
_STEEL: Color = (0.52, 0.53, 0.55, 1.0)
_ARC: Color = (0.2, 0.72, 0.36, 1.0)


class _Fit(NamedTuple):
    aircraft: Aircraft
    units: Units
    engine: int


class InstrumentPanel:
    def __init__(self, aircraft: Aircraft, sheet: Sheet) -> None:
        self._aircraft, self._sheet = aircraft, sheet
        self._printed_for: tuple[object, ...] = ()
        self._faces, self._words, self._hands = bytearray(), list[str](), list[_Hands]()

    def draw(self, canvas: Canvas, snapshot: Snapshot, units: Units) -> None:
        if self._printed_for == (key := (canvas, canvas.scale, canvas.atlas.edition, units)):
            canvas.quads += self._faces
            canvas.words += self._words
        else:
            quads, words = len(canvas.quads), len(canvas.words)
            self._hands = self._print(canvas, units)
            canvas.quads[quads:] = shapes_first(canvas.quads[quads:])  # which draws quicker
            self._faces, self._words = canvas.quads[quads:], canvas.words[words:]
            self._printed_for = key
        for hands in self._hands:
            hands(snapshot)

    def _print(self, canvas: Canvas, units: Units) -> list[_Hands]:
        sheet, hands = self._sheet, []
        rows = PITCH * len({cell.y for cell in sheet.cells})
        canvas.box(2.5, 2.5, sheet.width - 5, rows + 3.5, _PLATE, radius=16)
        for name, x, y, engine in sheet.cells:
            if name in SQUARE:
                canvas.box(x - 40, y - 40, 80, 80, FACE, radius=6)
            else:
                for turns in (0.125, 0.375, 0.625, 0.875):
                    canvas.circle(*Dial(canvas, x, y).at(turns, 47), 1.8, _STEEL)
            hands.append(
                _INSTRUMENTS[name](Dial(canvas, x, y), _Fit(self._aircraft, units, engine))
            )
        if not self._aircraft.is_car:
            _switches(canvas, sheet, registration(self._aircraft))
        return hands


def _switches(canvas: Canvas, sheet: Sheet, placard: str) -> None:
    y = sheet.height - 0.25 * PITCH
    canvas.box(10, y - 9, 56, 18, FACE, radius=3)
    canvas.text(38, y, placard, 11, INK, "center")
    canvas.box(sheet.width - 126, y - 11, 116, 22, FACE, radius=4)
    for at in range(6):
        color = (0.7, 0.2, 0.16, 1.0) if at == 0 else _STEEL
        canvas.box(sheet.width - 119 + 18 * at, y - 7 + 3 * (at in (3, 5)), 11, 11, color, radius=2)


def _within(value: float, most: float) -> float:
    return min(max(value, -most), most)


def _airspeed(dial: Dial, fit: _Fit) -> _Hands:
    unit, traits = fit.units.speed, fit.aircraft.traits
    never = fit.aircraft.never_exceed_m_s / unit.size
    scale, stall = Scale.reaching(1.04 * never), traits.stall_m_s / unit.size
    dial.face("KNOTS" if unit.symbol == "kt" else unit.symbol)
    dial.arc(scale.turns(stall), scale.turns(0.8 * never), _ARC)
    dial.arc(scale.turns(0.8 * never), scale.turns(never), AMBER)
    dial.scale(scale)
    dial.spoke(scale.turns(never), RADIUS - 7, RADIUS - 1, RED, 2.2)
    return lambda now: dial.needle(scale.turns(gauges.indicated_m_s(now) / unit.size))


def _speedometer(dial: Dial, fit: _Fit) -> _Hands:
    scale = Scale.reaching(160)
    dial.face("km/h")
    dial.scale(scale)
    return lambda now: dial.needle(scale.turns(3.6 * math.hypot(*now.velocity_ned_m_s)))


def _attitude(dial: Dial, fit: _Fit) -> _Hands:
    dial.face()

    def hands(now: Snapshot) -> None:
        nose, wing, floor = now.to_world[2].tolist()
        pitch_deg = math.degrees(math.asin(_within(-nose, 1)))
        gauges.attitude_ball(dial.canvas, dial.x, dial.y, math.atan2(wing, floor), pitch_deg)

    return hands


def _altimeter(dial: Dial, fit: _Fit) -> _Hands:
    unit = fit.units.height
    dial.face("FEET" if unit.symbol == "ft" else "METRES", -11)
    dial.marks(range(11), lambda at: at / 10, lambda at: f"{at:g}" * (at < 10))
    dial.canvas.box(dial.x - 12, dial.y + 4, 24, 10, _UNLIT, radius=2)

    def hands(now: Snapshot) -> None:
        altitude = -float(now.position_ned_m[2]) / unit.size
        dial.needle(altitude / 10_000, 0.5, 3.5)
        dial.needle(altitude / 1000)
        dial.canvas.text(dial.x, dial.y + 9, gauges.signed(round(altitude, -1)), 8, INK, "center")

    return hands


def _turn_and_slip(dial: Dial, fit: _Fit) -> _Hands:
    """The wings tilt to a mark in a two-minute turn. The ball slides as a passenger would."""
    dial.face("TURN", -20)
    for mark in (0.25, 0.3, -0.25, -0.3):
        dial.spoke(mark, RADIUS - 7, RADIUS - 1, width=2)
    dial.canvas.box(dial.x - 20, dial.y + 15, 40, 10, (0.8, 0.8, 0.68, 1.0), radius=5)

    def hands(now: Snapshot) -> None:
        tilt = _within(math.degrees(now.readings.rates_body_rad_s[2]) / 3 * 0.05, 0.11)
        dial.spoke(tilt + 0.25, -26, 26, width=2.5)
        dial.spoke(tilt, 0, 8, width=2.5)
        slide = _within(-now.readings.side_m_s2 / (0.2 * GRAVITY_M_S2), 1)
        dial.canvas.circle(dial.x + 15 * slide, dial.y + 20, 4.2, FACE)

    return hands


def _compass(dial: Dial, fit: _Fit) -> _Hands:
    dial.face()
    for x0, y0, x1, y1 in ((0, -13, 0, 11), (-11, 0, 11, 0), (-4, 10, 4, 10), (0, -36, 0, -32)):
        dial.canvas.line(dial.x + x0, dial.y + y0, dial.x + x1, dial.y + y1, AMBER, 2)

    def hands(now: Snapshot) -> None:
        heading = math.atan2(now.to_world[1, 0], now.to_world[0, 0]) / math.tau
        _compass_card(dial.canvas, dial.x, dial.y, gauges.stepped(heading, 1 / 2048))
        degrees = f"{round(360 * heading) % 360:03d}"
        dial.canvas.box(dial.x - 11, dial.y - 5.5, 22, 11, _UNLIT, radius=2)
        dial.canvas.text(dial.x, dial.y, degrees, 10, INK, "center")

    return hands


@kept
def _compass_card(canvas: Canvas, x: float, y: float, heading: float) -> None:
    dial = Dial(canvas, x, y)
    for at in range(12):
        dial.spoke(at / 12 - heading, RADIUS - 5, RADIUS - 1)
    for at, letter in enumerate("NESW"):
        canvas.text(*dial.at(at / 4 - heading, RADIUS - 13), letter, 11, INK, "center")


def _climb(dial: Dial, fit: _Fit) -> _Hands:
    unit = fit.units.climb
    most, per_label = (10, 1) if unit.size == 1 else (20, 100)
    dial.face("CLIMB", -9)
    marks = range(-most, most + 1, most // 2)
    dial.marks(marks, lambda at: 0.75 + at / (2.4 * most), lambda at: f"{abs(at):g}", 4)
    full_m_s = most * per_label * unit.size
    return lambda now: dial.needle(0.75 + _within(-now.velocity_ned_m_s[2] / full_m_s, 1.1) / 2.4)


def _variometer(dial: Dial, fit: _Fit) -> _Hands:
    dial.face("VARIO", -9)
    unit = fit.units.climb
    per_mark, per_label = (1, 1) if unit.size == 1 else (200, 2)
    symbol = unit.symbol if per_mark == 1 else "× 100 ft"
    dial.canvas.text(dial.x, dial.y + 10, symbol, 7, TITLE, "center")
    dial.arc(0.75, 0.75 + 5 / 12, _ARC)
    dial.marks(range(-5, 6), lambda at: 0.75 + at / 12, lambda at: f"{per_label * abs(at):g}")
    mark_m_s = per_mark * unit.size
    return lambda now: dial.needle(0.75 + _within(now.readings.vario_m_s / mark_m_s, 5.4) / 12)


def _load(dial: Dial, fit: _Fit) -> _Hands:
    dial.face("g")
    dial.marks(range(-4, 9, 2), lambda at: 0.75 + (at - 1) / 15, gauges.signed)
    return lambda now: dial.needle(0.75 + (_within(now.readings.load_factor - 2, 7) + 1) / 15)


def _alpha(dial: Dial, fit: _Fit) -> _Hands:
    dial.face("AoA")
    for start, end, color in ((-0.3, 0.15, _ARC), (0.15, 0.25, AMBER), (0.25, 0.35, RED)):
        dial.arc(start, end, color)
    for at in range(-6, 8):
        dial.spoke(at / 20, RADIUS - 9, RADIUS - 6)
    range_rad = fit.aircraft.traits.stall_lift_rad or 1.0

    def hands(now: Snapshot) -> None:
        spare = (now.readings.stall_alpha_rad - gauges.shown_alpha_rad(now)) / range_rad
        dial.needle(min(max(0.25 - 0.55 * spare, -0.35), 0.4))

    return hands


def _numbered(title: str, fit: _Fit) -> str:
    """As the pause menu numbers them."""
    engines = fit.aircraft.model.engines
    return f"{title} {engines[fit.engine]['number']}" if len(engines) > 1 else title


def _rpm(dial: Dial, fit: _Fit) -> _Hands:
    engines = fit.aircraft.model.engines
    rated_rev_s, reduction = engines[["rated_rev_s", "reduction"]][fit.engine].tolist()
    if not rated_rev_s:
        return _percent(dial, _numbered("POWER", fit), "output", 1.0, fit.engine)
    rated = 60 * rated_rev_s * reduction
    scale = Scale.reaching(1.1 * rated)
    dial.face("RPM × 100" if len(engines) == 1 else _numbered("RPM", fit))
    dial.arc(scale.turns(0.72 * rated), scale.turns(rated), _ARC)
    dial.scale(scale, 100)
    dial.spoke(scale.turns(rated), RADIUS - 7, RADIUS - 1, RED, 2.2)
    return lambda now: dial.needle(scale.turns(60 * now.engines_rev_s[fit.engine] * reduction))


def _power(dial: Dial, fit: _Fit) -> _Hands:
    engine = fit.aircraft.model.engines[fit.engine]
    if engine["rated_rev_s"]:
        return _percent(dial, _numbered("POWER", fit), "output", 1.0, fit.engine)
    most_n = float(engine["thrust_n"]) or 1.0
    return _percent(dial, _numbered("THRUST", fit), "thrust_n", most_n, fit.engine)


def _percent(dial: Dial, title: str, field: str, most: float, engine: int) -> _Hands:
    scale = Scale.reaching(100)
    dial.face(title)
    dial.scale(scale)
    return lambda now: dial.needle(scale.turns(100 * now.state.engines[engine][field] / most))


def _levers(dial: Dial, fit: _Fit) -> _Hands:
    """Where the levers are, for those who fly with keys, and the fuel that is left."""
    canvas, aircraft = dial.canvas, fit.aircraft
    full_kg = float(aircraft.model.stores["mass_kg"] @ aircraft.model.stores["is_fuel"])
    water_kg = aircraft.file.water_kg
    bars: list[tuple[str, bool, float, Callable[[Snapshot], float]]] = [
        ("THROT", bool(aircraft.file.engine), 0, lambda now: now.controls.throttle),
        ("BRAKE", aircraft.is_car, 0, lambda now: now.controls.brake),
        ("TRIM", not aircraft.is_car, -1, lambda now: now.controls.trim),
        ("FLAPS", aircraft.has("flaps"), aircraft.flap_notches[0], lambda now: now.readings.flaps),
        ("AIRBR", aircraft.has("airbrake"), 0, lambda now: now.controls.airbrake),
        ("FUEL", full_kg > 0, 0, lambda now: now.readings.fuel_kg / full_kg),
        ("WATER", water_kg > 0, 0, lambda now: now.readings.ballast_kg / water_kg),
    ]
    bars = [bar for bar in bars if bar[1]]
    rows = [dial.y + 70 * ((at + 0.5) / len(bars) - 0.5) for at in range(len(bars))]
    for y, (label, *_) in zip(rows, bars, strict=True):
        canvas.text(dial.x - 35, y, label, 9, TITLE)
        canvas.box(dial.x - 3, y - 3.5, 38, 7, _UNLIT, radius=2)

    def hands(now: Snapshot) -> None:
        for y, (label, _, least, read) in zip(rows, bars, strict=True):
            value = _within(read(now), 1)
            start, end = sorted(38 * (share - least) / (1 - least) for share in (0, value))
            color = RED if label == "FUEL" and value < 0.1 else GREEN
            canvas.box(dial.x - 3 + start, y - 3.5, max(end - start, 1.5), 7, color)

    return hands


def _radio(dial: Dial, fit: _Fit) -> _Hands:
    """Its lower window is the flight's clock."""
    canvas, x = dial.canvas, dial.x
    for y in (dial.y - 19, dial.y + 19):
        canvas.box(x - 36, y - 16, 72, 32, _UNLIT, radius=3)
        canvas.box(x - 33, y - 13, 46, 16, FACE, radius=2)
        canvas.circle(x + 24, y - 4, 7.5, _STEEL)
        canvas.circle(x + 24, y - 4, 4.5, FACE)
        for at in range(5):
            canvas.box(x - 33 + 13.5 * at, y + 7, 10, 5, _STEEL, radius=1.5)
    canvas.text(
        x - 10, dial.y - 24, "98.5" if fit.aircraft.is_car else "122.80", 12, AMBER, "center"
    )

    def hands(now: Snapshot) -> None:
        minutes, seconds = divmod(int(now.time_s), 60)
        canvas.text(x - 10, dial.y + 14, f"{minutes % 100:02d}:{seconds:02d}", 12, AMBER, "center")

    return hands


_INSTRUMENTS: dict[str, Callable[[Dial, _Fit], _Hands]] = {
    "airspeed": _airspeed,
    "speedometer": _speedometer,
    "attitude": _attitude,
    "altimeter": _altimeter,
    "turn": _turn_and_slip,
    "compass": _compass,
    "climb": _climb,
    "variometer": _variometer,
    "load": _load,
    "alpha": _alpha,
    "rpm": _rpm,
    "power": _power,
    "levers": _levers,
    "radio": _radio,
}
