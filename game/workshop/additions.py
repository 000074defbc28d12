"""New parts, sized and placed to suit the aircraft that they join."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from game.aircraft.description import AircraftFile
from game.aircraft.planform import DOWN, FORWARD
from game.aircraft.shape import shape_of
from game.aircraft.stand_ins import plain_fuselage
from game.design.edits import Edits, Key
from game.design.propulsion import new_engine
from game.files.schema import Keys
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3
from game.physics.records import Floats
from game.units import significant
from game.workshop.outlines import reach_of, skins_of
from game.workshop.parts import table_at
from game.workshop.rewriting import Inserted
from game.workshop.shaping import Hull, Panel

_POWER_KW_KG, _THRUST_PER_WEIGHT = 0.12, 0.35  # a brisk light aircraft's, and a small jet's
_TOP_SPEED = 2.6  # with that power, over the speed for a lift coefficient of 1
_GLASS = [0.6, 0.95]


class Addition(NamedTuple):
    label: str
    part: Key  # that it will be
    edits: Edits


class _Room:
    """The measures by which things are placed."""

    def __init__(self, file: AircraftFile) -> None:
        self.file, self.reach_m, self.center_m = file, reach_of(file), np.array(file.mass.center_m)
        hull = Hull(file, 0) if file.body else None
        self.nose_m = hull.centers_m[0] if hull else self.at(0.35, 0, 0)
        self.tail_m = hull.centers_m[-1] if hull else self.at(-0.8, 0, 0)
        wing = Panel(file, 0) if file.surface else None
        self.root_m = wing.root_m * (1, 0, 1) if wing else self.at(0.08, 0, 0)
        self.chord_m = float(wing.chords_m.max()) if wing else 0.3 * self.reach_m
        self.tip_m = wing.edges_m[-1] if wing else self.at(0.08, 1, 0)
        self.tip_chord_m = max(float(wing.chords_m[-1]) if wing else 0, 0.3 * self.chord_m)
        self._wing_m2 = 1.6 * self.reach_m * (self.chord_m or self.tip_chord_m)  # roughly

    def on_wing_m(self, outward: float, chords_ahead: float) -> Floats:
        edge_m: Floats = self.root_m + outward * (self.tip_m - self.root_m)
        return edge_m + chords_ahead * self.chord_m * FORWARD

    def at(self, *shares: float) -> Floats:
        at_m: Floats = self.center_m * (1, 0, 1) + self.reach_m * np.array(shares)
        return at_m

    @property
    def floor_m(self) -> float:
        if self.file.wheel:
            return max(each.position_m[2] for each in self.file.wheel)
        lowest_m = [skin[..., 2].max() for _, skin in skins_of(self.file)]
        return float(max([self.center_m[2], *lowest_m]) + 0.08 * self.reach_m)

    def surface(
        self, name: str, root_m: Floats, reach: Sequence[float], chord_m: float, does: str = ""
    ) -> Keys:
        tip_m = root_m + np.array(reach) * self.reach_m - (0.25 * chord_m, 0, 0)
        sections = [
            {"leading_edge_m": edge_m.tolist(), "chord_m": share * chord_m}
            for edge_m, share in ((root_m, 1), (tip_m, 0.65))
        ]
        table = {"name": name, "mirror": bool(tip_m[1]) or None, "sections": sections}
        outer = {"span": [0.55, 0.95]} if does == "aileron" else {"flap_fraction": 0.35}
        return table | ({"control": [{"input": does, **outer}]} if does else {})

    def body(self, name: str, nose_m: Floats, length_m: float, size_m: float, end: float) -> Keys:
        stations = [
            {
                "center_m": (nose_m - (along * length_m, 0, 0)).tolist(),
                "width_m": share * size_m,
                "height_m": share * size_m * (1 + 0.15 * (name == "fuselage")),
            }
            for along, share in ((0, 0.2), (0.08, 0.7), (0.28, 1), (0.6, 0.6 + 0.4 * end), (1, end))
        ]
        return {"name": name, "mirror": bool(nose_m[1]) or None, "stations": stations}

    def propeller(self, at_m: Floats) -> Keys:
        mass_kg, count = self.file.mass.mass_kg, 1 + bool(at_m[1])
        power_kw = significant(_POWER_KW_KG * mass_kg / count, 2)
        loading_pa = mass_kg * GRAVITY_M_S2 / self._wing_m2
        top_m_s = _TOP_SPEED * math.sqrt(2 * loading_pa / SEA_LEVEL_DENSITY_KG_M3)
        top_m_s = max(top_m_s, 1.1 * (self.file.cruise_m_s or 0))
        place = {"position_m": at_m.tolist(), "mirror": count > 1 or None}
        return new_engine(power_kw, mass_kg, top_m_s) | place


def additions(file: AircraftFile) -> list[Addition]:
    room = _Room(file)
    kinds = {"surface": _surfaces, "body": _bodies, "engine": _engines, "wheel": _wheels}
    tables = [(kind, *each) for kind, make in kinds.items() for each in make(room).items()]
    at_m, mass_kg = room.center_m.tolist(), file.mass.mass_kg
    strut = {
        "from_m": room.at(0, 0.06, 0.06).tolist(),
        "to_m": room.on_wing_m(0.45, -0.3).tolist(),
        "mirror": True,
        "width_m": 0.018 * room.reach_m,
    }
    water = {
        "water_kg": significant(0.2 * mass_kg, 2),
        "position_m": [at_m[0], *room.on_wing_m(0.3, -0.3).tolist()[1:]],
        "mirror": True,
        "length_m": significant(0.4 * room.reach_m, 2),
    }
    tables += [
        ("strut", "Wing struts", strut),
        ("tank", "Fuel tank", {"fuel_kg": significant(0.08 * mass_kg, 2), "position_m": at_m}),
        ("ballast", "Water ballast", water),
        ("payload", "Load", {"mass_kg": significant(0.1 * mass_kg, 2), "position_m": at_m}),
    ]
    return [_appended(file, (kind,), label, table) for kind, label, table in tables]


def _surfaces(room: _Room) -> dict[str, Keys]:
    chord_m, reach_m = min(0.7 * room.chord_m, 0.2 * room.reach_m), room.reach_m
    upper_m = room.root_m - 0.22 * reach_m * DOWN * bool(room.file.surface)
    wing = room.surface("wing", upper_m, (0, 1, -0.04), room.chord_m, "aileron")
    rear_m, front_m = room.tail_m + chord_m * FORWARD, room.nose_m - 0.08 * reach_m * FORWARD
    fin_m = rear_m + 0.2 * chord_m * FORWARD
    return {
        "Wing": wing | {"airfoil": "NACA 2412"},
        "Tailplane": room.surface("tailplane", rear_m, (0, 0.3, 0), chord_m, "elevator"),
        "Fin": room.surface("fin", fin_m, (-0.05, 0, -0.26), 1.2 * chord_m, "rudder"),
        "Canard": room.surface("canard", front_m, (0, 0.3, 0), 0.6 * chord_m, "elevator"),
        "Winglets": room.surface("winglet", room.tip_m, (-0.03, 0.02, -0.12), room.tip_chord_m),
    }


def _bodies(room: _Room) -> dict[str, Keys]:
    reach_m, pod_m = room.reach_m, room.on_wing_m(0.3, 0.6)
    fuselage = room.body("fuselage", room.at(0.4, 0, 0), 1.3 * reach_m, 0.17 * reach_m, 0.15)
    for drawn in [] if room.file.body else plain_fuselage(shape_of(room.file)):
        fuselage = {"name": "fuselage", **drawn.body.model_dump(exclude_unset=True)}
        for station in fuselage["stations"]:  # the one that is drawn in its absence, made real
            station["center_m"] = (station["center_m"] + room.center_m * (1, 0, 1)).tolist()
    return {
        "Fuselage": fuselage,
        "Twin booms": room.body("boom", room.on_wing_m(0.3, 0), reach_m, 0.045 * reach_m, 0.6),
        "Pods on the wing": room.body("pod", pod_m, 1.6 * room.chord_m, 0.1 * reach_m, 0.1),
    }


def _engines(room: _Room) -> dict[str, Keys]:
    clear_m = 0.012 * room.reach_m * FORWARD
    thrust_n = significant(_THRUST_PER_WEIGHT * room.file.mass.mass_kg * GRAVITY_M_S2, 2)
    return {
        "Propeller in front": room.propeller(room.nose_m + clear_m),
        "Pusher propeller": room.propeller(room.tail_m - clear_m),
        "Propellers on the wing": room.propeller(room.on_wing_m(0.3, 0.6) + clear_m),
        "Jet": {"kind": "jet", "position_m": room.center_m.tolist(), "thrust_n": thrust_n},
    }


def _wheels(room: _Room) -> dict[str, Keys]:
    main_m, nose_m = (
        [*room.at(*at, 0)[:2].tolist(), room.floor_m] for at in ((-0.07, 0.23), (0.25, 0))
    )
    skid_m = (room.tail_m + room.reach_m * np.array([0.04, 0, 0.05])).tolist()
    return {
        "Main wheels": {"name": "main", "position_m": main_m, "mirror": True, "brake": True},
        "Nose wheel": {"name": "nose", "position_m": nose_m, "steer_deg": 15},
        "Tail skid": {"name": "tail", "position_m": skid_m, "skid": True},
    }


def _appended(file: AircraftFile, key: Key, label: str, table: Keys) -> Addition:
    part = *key, len(table_at(file, key))
    return Addition(label, part, {part: table})


def piece_additions(file: AircraftFile, part: Key) -> list[Addition]:
    """What can be added to a surface or a body."""
    owner = part[:2]

    def piece(kind: str, label: str, **table: Any) -> Addition:
        return _appended(file, (*owner, kind), label, table)

    if part[:1] == ("surface",):
        return [
            piece("control", "Ailerons", input="aileron", span=[0.55, 0.95]),
            piece("control", "Flaps", input="flaps", span=[0.12, 0.52], max_deg=35),
            piece("control", "Elevator", input="elevator", flap_fraction=0.35, max_deg=25),
            piece("control", "Rudder", input="rudder", flap_fraction=0.35, max_deg=25),
            piece("control", "Airbrakes", input="airbrake", span=[0.3, 0.5], max_deg=80),
            _between(file, part, "sections", "Section"),
            piece("paint", "Stripe", span=[0.85, 1], color="#e8622a"),
        ]
    if part[:1] == ("body",):
        hull = Hull(file, int(part[1]))
        ends_m = (hull.centers_m[0, 0] - hull.length_m * np.array([0.15, 0.35])).tolist()
        return [
            _between(file, part, "stations", "Station"),
            piece("window", "Window", forward_m=ends_m, height=_GLASS),
            piece("paint", "Stripe", height=[0.35, 0.5], color="#e8622a"),
        ]
    return []


def _between(file: AircraftFile, part: Key, kind: str, label: str) -> Addition:
    """Halfway from the chosen section or station to the next, or else in the widest gap."""
    rows = [each.model_dump(exclude={"airfoil"}) for each in table_at(file, (*part[:2], kind))]
    places_m = [next(iter(row.values())) for row in rows]
    widest = int(np.linalg.norm(np.diff(places_m, axis=0), axis=1).argmax())
    at = min(int(part[3]), len(rows) - 2) if part[2:3] == (kind,) else widest
    middle = {name: (np.add(rows[at][name], rows[at + 1][name]) / 2).tolist() for name in rows[at]}
    new = *part[:2], kind, at + 1
    return Addition(label, new, {new: Inserted(middle)})
