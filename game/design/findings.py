"""What is wrong with a design: the part at fault, what will happen, and the cure."""

from dataclasses import dataclass
from typing import get_args

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import HEAVIEST_MODEL_KG
from game.analysis.advice import Fault, Kind
from game.analysis.report import Report
from game.design import cures
from game.design.anatomy import fins, stabilizers
from game.design.attachment import adrift
from game.design.balancing import good_margin
from game.design.controls import missing_controls
from game.design.cures import Cure
from game.design.edits import Key
from game.design.fins import good_stiffness
from game.design.propulsion import propeller_faults
from game.design.wheels import propeller_clearances_m
from game.errors import printable

_MOST_TRIM = 0.35  # of the elevator's travel
_CURES: dict[Kind, Cure] = {
    "tail-heavy": cures.BALANCE,
    "nose-heavy": cures.BALANCE,
    "no control": cures.CONTROLS,
    "no rudder": cures.CONTROLS,
    "much trim": cures.INCIDENCE,
    "no fin": cures.FIN,
    "engine out": cures.FIN,
    "tips": cures.WHEELS,
    "propeller strike": cures.WHEELS,
    "no wheels": cures.WHEELS,
    "propeller": cures.PROPELLER,
}
_IN_PITCH = "no trim", "weak elevator", "no glide", "much trim"
_IN_YAW = "no fin", "dutch roll", "engine out", "spin", "no rudder"


@dataclass(frozen=True)
class Finding:
    part: Key  # as ("surface", 2) or ("mass",), or () for the whole
    words: str
    cure: Cure | None


def findings(aircraft: Aircraft, report: Report) -> list[Finding]:
    """The most serious first."""
    faults = sorted(
        report.faults + _further_faults(aircraft, report),
        key=lambda fault: get_args(Kind).index(fault.kind),
    )
    usable, found = cures.cures_for(aircraft), []
    for fault in faults:
        cure = _CURES.get(fault.kind) or _likely_cure(aircraft, report, fault.kind, faults)
        part = fault.part or _part(aircraft, fault.kind)
        found.append(Finding(part, fault.words, cure if cure in usable else None))
    return list(dict.fromkeys(found))


def _further_faults(aircraft: Aircraft, report: Report) -> list[Fault]:
    """Those that the flight test doesn't look for."""
    faults, file = [], aircraft.file

    def add(kind: Kind, words: str, *part: str | int) -> None:
        faults.append(Fault(kind, words, words, part))

    if not aircraft.traits.stall_m_s:
        if not any(wheel.driven for wheel in file.wheel):
            add("no wing", "It has no wing that can carry it, so it will fall.")
        return faults
    for at, gap_m in propeller_clearances_m(aircraft).items():
        if gap_m <= 0:
            add("propeller strike", "The propeller will strike the ground.", "engine", at)
    for at, words in propeller_faults(aircraft).items():
        add("propeller", words, "engine", at)
    if file.engine and not file.wheel and aircraft.mass_kg > HEAVIEST_MODEL_KG:  # or it is thrown
        add("no wheels", "It has no wheels, so it can't take off, and lands on its belly.")
    for table, at in adrift(aircraft):
        name = getattr(getattr(file, table)[at], "name", "")
        what = f"“{printable(name)}”" if name else f"This {table}"
        add("adrift", f"{what} is joined to nothing. It flies here, but can't be built.", table, at)
    if "rudder" in missing_controls(aircraft) and not file.derivatives:
        add("no rudder", "It has no rudder, so it skids in turns and can't meet a crosswind.")
    elevator = report.condition.elevator if report.condition else 0.0
    if _MOST_TRIM < abs(elevator) <= 1:
        way = "back" if elevator > 0 else "forward"
        add("much trim", f"It cruises with the stick {abs(elevator):.0%} of the way {way}.")
    return faults


def _likely_cure(
    aircraft: Aircraft, report: Report, kind: Kind, faults: list[Fault]
) -> Cure | None:
    """For a fault with several causes: the cure of one that this aircraft shows."""
    if not aircraft.reference:
        return None
    kinds, margin = {fault.kind for fault in faults}, report.derivatives["static_margin"]
    spare = 0.0 if margin is None else margin - good_margin(aircraft)
    stiffness = (report.derivatives["Cn_beta"] or 0) / good_stiffness(aircraft)
    elevator = abs(report.condition.elevator) if report.condition else 0.0
    in_pitch = [
        (not aircraft.has("elevator"), cures.CONTROLS),
        (abs(spare) > 0.08, cures.BALANCE),
        (elevator > 0.15 or "no trim" in kinds, cures.INCIDENCE),
    ]
    wheels = bool(kinds & {"tips", "propeller strike"}), cures.WHEELS
    propeller, fin = ("propeller" in kinds, cures.PROPELLER), (stiffness < 0.8, cures.FIN)
    suspects = {
        **dict.fromkeys(_IN_PITCH, in_pitch),
        "phugoid": in_pitch[1:2],
        "no mode": [(spare < -0.08, cures.BALANCE), fin],
        "spin": [(spare < -0.03, cures.BALANCE), fin],
        "dutch roll": [fin],
        "spiral": [(stiffness > 1.3, cures.FIN)],
        "no power": [propeller],
        "no take-off": [wheels, propeller, *in_pitch],
        "no landing": [wheels, *in_pitch],
    }
    return next((cure for shown, cure in suspects.get(kind, []) if shown), None)


def _part(aircraft: Aircraft, kind: Kind) -> Key:
    shape, file = aircraft.shape, aircraft.file
    if kind in ("tail-heavy", "nose-heavy", "phugoid"):
        return ("mass",)
    if kind in ("no power", "thrust line") and file.engine:
        return "engine", 0
    halves = []
    if kind in _IN_PITCH:
        halves = stabilizers(shape) or shape.wing
    elif kind in _IN_YAW:
        halves = fins(shape)
    elif kind == "no control":
        halves = (not aircraft.has("elevator") and stabilizers(shape)) or shape.wing
    elif kind in ("no dihedral", "spiral"):
        halves = shape.wing
    # A table of derivatives is drawn with surfaces that its file may not have.
    return ("surface", halves[0].surface_index) if halves and not file.derivatives else ()
