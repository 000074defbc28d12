"""Turning an AVL design into an aircraft's file. docs/workshop.md gives the rules."""

import itertools
import os
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import AircraftFile, Body, Control, Surface
from game.aircraft.linkage import direction_of, find_panels
from game.aircraft.loading import MOST_PANELS, build_aircraft
from game.aircraft.planform import halves_of
from game.aircraft.shape import shape_of
from game.errors import UserError, printable
from game.exchange import as_in_avl, balancing
from game.exchange.aircraft_text import aircraft_text
from game.exchange.airfoils import Airfoils
from game.exchange.avl_file import AvlFile, read_avl
from game.exchange.bodies import bodies_of, is_plate
from game.exchange.controls import with_inputs
from game.exchange.finding import in_any_case
from game.exchange.layout import Layout, root_to_tip
from game.exchange.lines import Line
from game.exchange.mass_file import MassFile, read_mass
from game.exchange.notes import Notes, lines_numbered, quoted
from game.exchange.pieces import body_axes_m, pieces_of
from game.exchange.sizing import sizes_of, usual_mass_kg
from game.exchange.surfaces import ALL_MOVING_TRAVEL_DEG, USUAL_TRAVEL_DEG, surfaces_of
from game.files import checking, schema
from game.files.folders import named_files, user_folder
from game.files.saving import safe_stem
from game.files.schema import Keys
from game.units import significant

_MOST_OF_A_KIND = 60  # as an aircraft's file takes
_WEAK_HELIX_RAD = 0.02  # pb/2V at full aileron, where 0.07 is the usual least


class Imported(NamedTuple):
    text: str
    notes: Notes
    length_m: float  # of the .avl's unit

    @property
    def sentences(self) -> tuple[str, ...]:
        left_out = (f"Left out: {each[0].lower()}{each[1:]}" for each in self.notes.left_out)
        return tuple(map(printable, (*self.notes.assumed, *left_out)))


def import_avl(path: Path, mass_kg: float | None = None, unit: str | None = None) -> Imported:
    """Nothing is written. What is returned has been loaded once, to be sure that it does."""
    file, notes, airfoils = read_avl(path), Notes(), Airfoils()
    mass_path = in_any_case(path.parent, f"{path.stem}.mass")
    masses = read_mass(mass_path) if mass_path else None
    sizes = sizes_of(file, masses, unit, mass_kg, notes)
    pieces = pieces_of(file, sizes.length_m, airfoils, notes)
    plates = [piece for piece in pieces if is_plate(piece, pieces)]
    if len(plates) == len(pieces):
        raise file.surfaces[0].line.fault("no SURFACE makes lift, so there is nothing to fly.")
    pieces = root_to_tip([piece for piece in pieces if piece not in plates])
    layout = Layout(pieces)
    decimals = 4 if layout.half_span_m < 3 else 3
    balance_at = len(notes.assumed)
    airfoils.report(notes)
    surfaces = surfaces_of(with_inputs(pieces, notes), airfoils, decimals, notes)
    bodies = bodies_of(file, plates, sizes.length_m, decimals, notes)
    data: Keys = {
        "format": schema.FORMAT,
        "name": printable(file.title)[:200],
        "surface": _checked([(piece.part.line, table) for piece, table in surfaces], Surface),
        "body": _checked(bodies, Body),
        "coordinates": airfoils.coordinates,
    }
    weighing = Notes(left_out=notes.left_out)
    data["mass"] = _mass(file, masses, sizes.mass_kg, sizes.length_m, layout, weighing)
    _count_panels(path, data)
    shaped = _built(path, data | {"surface": _without_controls(data["surface"])})
    parts = [piece.part for piece, _ in surfaces]
    as_in_avl.keep_components_apart(shaped, parts, data["surface"], notes)
    as_in_avl.keep_suction(shaped, data["surface"], notes)
    _balance(path, data, None if masses else file.center[0], decimals, weighing)
    notes.assumed[balance_at:balance_at] = weighing.assumed
    _say_how_it_flies(_built(path, data), notes)
    _say_the_rest(file, masses, data, notes)
    return Imported(aircraft_text(data, path.name, notes), notes, sizes.length_m)


def free_path(source: Path) -> Path:
    """In the user's folder, by a name that hides no shipped aircraft."""
    stem, taken = safe_stem(source.stem) or "imported", named_files("aircraft")
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (user_folder() / "aircraft" / f"{name}.toml" for name in names)
    return next(p for p in paths if p.stem.casefold() not in taken and not os.path.lexists(p))


def _checked(parts: list[tuple[Line, Keys]], kind: type[schema.Table]) -> list[Keys]:
    for number, (line, table) in enumerate(parts):
        if number == _MOST_OF_A_KIND:
            raise line.fault(f"is over the limit of {_MOST_OF_A_KIND} of its kind in an aircraft.")
        try:
            checking.check(line.path, table, kind)
        except UserError as error:
            problem = str(error).splitlines()[1].strip()
            raise line.fault(f"{quoted(line.text)} can't be imported: {problem}") from None
    return [table for _, table in parts]


def _mass(
    file: AvlFile,
    masses: MassFile | None,
    known_kg: float | None,
    length_m: float,
    layout: Layout,
    notes: Notes,
) -> Keys:
    mass_kg = significant(known_kg, 6) if known_kg else usual_mass_kg(layout.wing.area_m2)
    if not known_kg:
        mass_kg = float(np.clip(significant(mass_kg, 2), 1e-3, 1e7))
        notes.assume(
            f"The mass is {mass_kg:g} kg, a guess from the wing's area. Set `mass_kg`, or import "
            "it with --mass."
        )
    if not masses:
        center_m = body_axes_m(file.center, length_m, file.center_line)
        if abs(center_m[1] - layout.middle_m) > 0.1 * layout.half_span_m and not center_m[1]:
            center_m[1] = layout.middle_m
            notes.assume(
                "The wing lies to one side of Yref, so it is balanced about its own middle. If it "
                "is only a half, give it a YDUPLICATE."
            )
        notes.assume("The inertia is estimated from the shape, since there is no .mass file.")
        return {"mass_kg": mass_kg, "center_m": center_m.tolist()}
    if not 1e-4 <= mass_kg <= 1e8:
        raise masses.first_row.fault(f"the masses come to {mass_kg:g} kg. Check them, and Munit.")
    center_m = body_axes_m(masses.center.tolist(), length_m, masses.first_row)
    inertia = balancing.inertia_of(masses, mass_kg, length_m, 2 * layout.half_span_m, notes)
    notes.assume(f"The mass is {mass_kg:.4g} kg, spread as in {masses.path.name}.")
    return {"mass_kg": mass_kg, "center_m": center_m.tolist()} | inertia


def _count_panels(path: Path, data: Keys) -> None:
    """Building it with its controls would find this too, but that comes after all the slow work."""
    count = len(find_panels(shape_of(checking.check(path, data, AircraftFile)).halves))
    if count > MOST_PANELS:
        problem = f"its controls make {count} moving panels, over the limit of {MOST_PANELS}"
        raise UserError(printable(f"{path}: {problem}."))


def _without_controls(surfaces: list[Keys]) -> list[Keys]:
    """Which of them work depends on the center of mass, so they wait until that is settled."""
    return [{key: each[key] for key in each.keys() - {"control"}} for each in surfaces]


def _balance(path: Path, data: Keys, xref: float | None, decimals: int, notes: Notes) -> None:
    """Settle the center of mass. `xref` is None if a .mass file gave it."""
    center_m = data["mass"]["center_m"]
    bare = _without_controls(data["surface"])

    def measured() -> balancing.Stability | None:
        return balancing.stability_of(_built(path, data | {"surface": bare}))

    words = "The center of mass is " + ("that file's." if xref is None else "at Xref, Yref, Zref.")
    stability = measured()
    if stability and xref is not None and not balancing.is_meant(stability, xref):
        given_m, given_margin = center_m[0], stability.margin
        for _ in range(2):  # a long way is not quite linear
            if stability:
                center_m[0] += balancing.shift_forward_m(stability)
                stability = measured()
        shift_m = center_m[0] - given_m
        words = (
            f"The center of mass is {abs(shift_m):.3g} m {'ahead of' if shift_m > 0 else 'behind'} "
            f"Xref, since the static margin about that is {given_margin:.0%}."
        )
    notes.assume(f"{words} {balancing.margin_words(stability.margin)}" if stability else words)
    center_m[:] = [round(each, decimals) + 0.0 for each in center_m]
    _drop_powerless_controls(data, notes)


def _drop_powerless_controls(data: Keys, notes: Notes) -> None:
    center_m = np.array(data["mass"]["center_m"])
    for table in data["surface"]:
        halves = halves_of(Surface.model_validate(table), 0, center_m, data["coordinates"])
        for control in table.pop("control", ()):
            if any(direction_of(half, Control.model_validate(control)) for half in halves):
                table.setdefault("control", []).append(control)
            else:
                notes.leave_out(
                    f"The {control['input']} on {quoted(table['name'])}, which has no leverage."
                )


def _built(path: Path, data: Keys) -> Aircraft:
    return build_aircraft(path, checking.check(path, data, AircraftFile))


def _say_how_it_flies(aircraft: Aircraft, notes: Notes) -> None:
    assert aircraft.reference
    helix_rad = aircraft.traits.roll_per_aileron_rad_m * aircraft.reference.span_m / 2
    if aircraft.has("aileron") and helix_rad < _WEAK_HELIX_RAD:
        notes.assume("The ailerons are kept as designed, but barely roll it: widen their `span`.")
    if not balancing.can_be_trimmed(aircraft):
        notes.assume(
            "It is kept as designed, though its elevator can't trim it for a flight's start. "
            "`check` says what to change."
        )


def _say_the_rest(file: AvlFile, masses: MassFile | None, data: Keys, notes: Notes) -> None:
    controls = [each for surface in data["surface"] for each in surface.get("control", ())]
    if controls:
        all_moving = any(each["flap_fraction"] > 0.9 for each in controls)
        notes.assume(
            f"AVL gives controls no travel, so they move {USUAL_TRAVEL_DEG}°"
            + f", and a whole surface {ALL_MOVING_TRAVEL_DEG}°" * all_moving
            + ". `max_deg` sets it."
        )
    if file.unfinished:
        notes.assume("The file is whole, though it stops with no line end, as one cut off would.")
    if file.half_given:
        notes.assume("iYsym says that only half is given, so it is mirrored.")
    if file.ground_plane:
        notes.leave_out("The ground plane of iZsym: the game has its own ground.")
    if file.profile_drag:
        notes.leave_out(f"CDp, {file.profile_drag:g}: drag comes from the shape and the airfoils.")
    if any(
        section.airfoil and (section.least_drag or part.least_drag)
        for part in file.surfaces
        for section in part.sections
    ):
        notes.leave_out("CDCL where there is an airfoil, which gives its own drag and stall.")
    if file.skipped:
        notes.leave_out(f"{lines_numbered(file.skipped)}, with no keyword of AVL's.")
    if masses and masses.skipped:
        notes.leave_out(f"{lines_numbered(masses.skipped)} of {masses.path.name}, with no mass.")
    notes.leave_out("An engine and wheels, which AVL has no word for. Until then it is a glider.")
