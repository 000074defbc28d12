"""Changes that put a design right, each solved with the model that the game flies."""

from collections.abc import Callable
from dataclasses import dataclass

from game.aircraft.aircraft import Aircraft
from game.design import balancing, controls, fins, propulsion, weights, wheels
from game.design.edits import Edits
from game.errors import UserError


@dataclass(frozen=True)
class Cure:
    label: str
    edits: Callable[[Aircraft], Edits]  # raises UserError if it can't help, or isn't needed


def _cure(label: str, solve: Callable[[Aircraft], Edits], unneeded: str) -> Cure:
    def edits(aircraft: Aircraft) -> Edits:
        if reason := _obstacles(aircraft).get(cure):
            raise UserError(reason)
        if not (found := solve(aircraft)):
            raise UserError(unneeded)
        return found

    cure = Cure(label, edits)
    return cure


BALANCE = _cure("Balance it", balancing.balance, "It is well balanced already.")
INCIDENCE = _cure(
    "Set the tail's incidence",
    balancing.set_incidence,
    "It cruises with the stick centered already.",
)
FIN = _cure("Size the fin", fins.size_fin, "The fin is a good size already.")
WHEELS = _cure("Place the wheels", wheels.place_wheels, "The wheels are well placed already.")
PROPELLER = _cure(
    "Match the propeller", propulsion.match_propellers, "The propeller suits it already."
)
ENGINE = _cure("Add an engine", propulsion.add_engine, "It has an engine already.")
CONTROLS = _cure("Add the missing controls", controls.add_controls, "It has all its controls.")
MASS = _cure("Estimate the mass", weights.estimate_mass, "Its mass is the estimate already.")
_CURES = BALANCE, INCIDENCE, FIN, WHEELS, PROPELLER, ENGINE, CONTROLS, MASS


def cures_for(aircraft: Aircraft) -> list[Cure]:
    """Those that apply to this kind of aircraft, whether it needs them or not."""
    obstacles = _obstacles(aircraft)
    return [cure for cure in _CURES if cure not in obstacles]


def _obstacles(aircraft: Aircraft) -> dict[Cure, str]:
    if not (aircraft.reference and aircraft.traits.stall_m_s):
        return dict.fromkeys(_CURES, "It has no wing to fly on.")
    file, found = aircraft.file, {}
    if not any(engine.propeller for engine in file.engine):
        found[PROPELLER] = "It has no propeller."
    if file.engine:
        found[ENGINE] = "It has an engine already."
    if not controls.missing_controls(aircraft):
        found[CONTROLS] = "It has all its controls."
    if file.derivatives:
        reason = "It flies by a table of derivatives, which its shape doesn't change."
        found |= dict.fromkeys((BALANCE, INCIDENCE, FIN, CONTROLS, MASS), reason)
    return found
