"""A whole aircraft's 3D model, in body axes about the center of mass."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.aircraft.aircraft import Aircraft
from game.aircraft.fuselage import Shell
from game.aircraft.mesh import fittings, livery
from game.aircraft.mesh.bodies import add_body, skin_of
from game.aircraft.mesh.builder import Builder, Joint, finish
from game.aircraft.mesh.cabin import add_cabin, shade_cabin
from game.aircraft.mesh.cockpit import Cockpit, cockpit_of
from game.aircraft.mesh.cowlings import add_cowling
from game.aircraft.mesh.crew import add_pilot
from game.aircraft.mesh.fillets import add_fillet
from game.aircraft.mesh.flight_controls import FlightControls
from game.aircraft.mesh.gear import add_gear
from game.aircraft.mesh.rig import Rig, joint_numbers
from game.aircraft.mesh.wings import add_half
from game.aircraft.planform import FORWARD, placed
from game.aircraft.stand_ins import plain_box_m, plain_fuselage
from game.aircraft.stores import payload_size_m
from game.files.cache import Key, cached
from game.files.schema import facts_of
from game.physics.records import Floats


@dataclass(frozen=True, eq=False)
class Mesh:
    solid: NDArray[np.void]  # three VERTEX records a triangle
    translucent: NDArray[np.void]  # propellers' discs
    letters: NDArray[np.void]
    cabin: NDArray[np.void]
    furniture: int  # how many of the cabin's vertices, at its end, matter from outside
    pilot: NDArray[np.void]
    fine: bool
    radius_m: float
    depth_m: float  # from top to bottom
    eye_m: Floats
    cockpit: Cockpit | None
    rig: Rig


def cached_mesh(aircraft: Aircraft, fine: bool) -> Mesh:
    """For one that is likely to be wanted again."""
    facts = aircraft.path, facts_of(aircraft.file), aircraft.traits, aircraft.mass_kg, fine
    return cached(Key("meshes", facts), lambda: build_mesh(aircraft, fine))


def build_mesh(aircraft: Aircraft, fine: bool = True) -> Mesh:
    """One that is not `fine` has few triangles, for a software renderer."""
    file, shape, first = aircraft.file, aircraft.shape, joint_numbers(aircraft)
    solid = Builder(fine)
    translucent, letters, cabin, small, pilot = (Builder(fine, solid.joints) for _ in range(5))
    shells = shape.shells or plain_fuselage(shape)
    cockpit, gains = cockpit_of(aircraft, shells), None
    for piece, half in enumerate(shape.halves, start=first.pieces):
        add_half(
            solid, half, aircraft.panels, file.color, piece, half.surface.finish or file.finish
        )
    for shell in shells:
        stripes = livery.stripes(aircraft, shell)
        skin = skin_of(shell, shape.center_m, file.color, stripes, cockpit, fine)
        riveted = (shell.body.finish or file.finish) == "riveted"
        add_body(solid, skin, add_cowling(solid, skin, shape.engines), riveted)
        for half in shape.halves if fine else []:
            add_fillet(solid, half, skin, file.color)
        if cockpit and cockpit.shell is shell:
            add_cabin(cabin, small, cockpit, skin)
            gains = FlightControls(small, cockpit, skin, first.controls).gains
            add_pilot(pilot, cockpit)
            if not aircraft.is_car:
                livery.add_registration(letters, aircraft, skin)
    if not shells and not shape.halves:
        _add_box(solid, aircraft)
    add_gear(solid, aircraft, shells, first)
    _add_fittings(solid, translucent, aircraft)

    vertices, furniture, aboard = solid.vertices(), cabin.vertices(), pilot.vertices()
    inside = np.concatenate([small.vertices(), furniture])
    if cockpit:
        shade_cabin(inside, cockpit)
        shade_cabin(aboard, cockpit)
    reach_m = float(np.linalg.norm(vertices["position_m"], axis=1).max())
    return Mesh(
        vertices,
        translucent.vertices(),
        letters.vertices(),
        inside,
        len(furniture),
        aboard,
        fine,
        max(reach_m, shape.radius_m),
        float(np.ptp(vertices["position_m"][:, 2])),
        cockpit.eye_m if cockpit else _eye_m(shells, aircraft),
        cockpit,
        Rig(aircraft, solid.joints, gains, vertices),
    )


def _add_fittings(solid: Builder, translucent: Builder, aircraft: Aircraft) -> None:
    file, shape, first = aircraft.file, aircraft.shape, joint_numbers(aircraft)
    for strut in file.strut:
        ends = (placed(end, strut.mirror, shape.center_m) for end in (strut.from_m, strut.to_m))
        look = finish(strut.color or file.color)
        for from_m, to_m in zip(*ends, strict=True):
            fittings.add_strut(solid, from_m, to_m, strut.width_m, look)
    loads = [load for load in file.payload for _ in range(1 + load.mirror)]
    for index, load in enumerate(loads):
        joint = Joint(first.payloads + index, aircraft.model.stores[index]["position_m"], FORWARD)
        fittings.add_canister(solid, joint, payload_size_m(load), finish(load.color))
    for index, mount in enumerate(shape.engines):
        if mount.engine.propeller:
            numbers = first.engines + index, first.blades + index
            fittings.add_propeller(solid, translucent, mount, *numbers, file.color)


def _eye_m(shells: list[Shell], aircraft: Aircraft) -> Floats:
    """With no cockpit: behind the first window, or else over everything in the middle."""
    if aircraft.file.eye_m:
        return placed(aircraft.file.eye_m, False, aircraft.shape.center_m)[0]
    for shell in shells:
        if shell.body.window:
            ends_m = np.array(shell.body.window[0].forward_m) - aircraft.shape.center_m[0]
            seat_m = np.array([0.75 * ends_m.min() + 0.25 * ends_m.max()])
            belly_m, roof_m = shell.skin_m(seat_m, np.array([0, np.pi]))[0]
            eye_m: Floats = belly_m + 0.9 * (roof_m - belly_m)
            return eye_m
    roofs_m = [float((shell.centers_m[:, 2] - shell.sizes_m[:, 1] / 2).min()) for shell in shells]
    return np.array([0.0, 0.0, min(roofs_m, default=0.0) - 0.08 * aircraft.shape.radius_m])


def _add_box(builder: Builder, aircraft: Aircraft) -> None:
    least_m, most_m = plain_box_m(aircraft.model.balance, aircraft.model.wheels)
    corners = [(1, 1), (1, -1), (1, -1), (-1, -1), (-1, -1), (-1, 1), (-1, 1), (1, 1)]
    rings = np.array([[(end, *corner) for corner in corners] for end in (1, -1)])
    builder.solid(np.where(rings > 0, most_m, least_m), finish(aircraft.file.color))
