"""An aircraft that flies well at once, from the answers to four questions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import AircraftFile
from game.aircraft.loading import build_aircraft
from game.design.balancing import balance, set_incidence
from game.design.edits import Edits, edited
from game.design.fins import size_fin
from game.design.sketching import rigging
from game.design.sketching.bodies import booms, fuselage, struts
from game.design.sketching.engines import powerplant
from game.design.sketching.frame import Frame
from game.design.sketching.plan import plan_for
from game.design.sketching.surfaces import surfaces
from game.design.sketching.writing import text_of
from game.design.solving import rebuilt
from game.errors import UserError, printable
from game.files import checking
from game.files.schema import Keys
from game.units import significant

LAYOUTS = {
    "high-wing": ("High wing", "The usual tail, under a wing that rights itself."),
    "low-wing": ("Low wing", "The usual tail, with a clear view above and short legs."),
    "t-tail": ("T-tail", "The tailplane sits on the fin, clear of the wing's wake."),
    "v-tail": ("V-tail", "Two surfaces do the work of three."),
    "twin-boom": ("Twin boom", "Two booms carry the tail, and leave room for a propeller."),
    "canard": ("Canard", "The tail is in front, where it helps to lift."),
    "flying-wing": ("Flying wing", "One swept wing, with elevons and no tail."),
    "biplane": ("Biplane", "Two wings on a short span: slow, draggy and quick to roll."),
}
POWERS = {
    "none": ("None", "A glider, which needs a launch and rising air."),
    "front": ("Propeller in front", "One engine in the nose; a model's is electric."),
    "pusher": ("Pusher", "One propeller behind the wing, out of your view."),
    "twin": ("Twin propellers", "An engine on each wing, and a fin to cope if one stops."),
    "jet": ("Jet", "Fast, but slow to get going; a model's is an electric fan."),
}
PURPOSES = {
    "trainer": ("Trainer", "Slow, steady and forgiving."),
    "touring": ("Touring", "A smaller, smoother wing, for going places."),
    "aerobatic": ("Aerobatic", "Strong, powerful and as happy upside down."),
    "soaring": ("Soaring", "Long, slim wings that lose height slowly."),
    "cargo": ("Cargo or bush", "Big tires and a lot of lift, for loads and short strips."),
}
SIZES = {
    "model-1m": ("1 m model", "A park flyer of half a kilogram or so."),
    "model-2m": ("2 m model", "A club model of one to three kilograms."),
    "ultralight": ("Ultralight", "One seat, and about 300 kg with you in it."),
    "two-seater": ("Two-seater", "About 650 kg."),
    "four-seater": ("Four-seater", "A little over a tonne."),
    "transport": ("Small transport", "Five or six tonnes, with room for a dozen."),
}


@dataclass(frozen=True)
class Answers:
    layout: str
    size: str
    power: str
    purpose: str
    span_m: float | None = None  # in place of the size's usual one


def sketch(answers: Answers, name: str) -> str:
    """The text of an aircraft file. Raises UserError for a span that is far from the size's."""
    for given, known in (
        (answers.layout, LAYOUTS),
        (answers.size, SIZES),
        (answers.power, POWERS),
        (answers.purpose, PURPOSES),
    ):
        if given not in known:
            raise UserError(printable(f"`{given}` is not known; use one of {', '.join(known)}."))
    plan = plan_for(answers.layout, answers.size, answers.power, answers.purpose, answers.span_m)
    path = Path("sketch.toml")
    aircraft = build_aircraft(path, checking.check(path, _drawn(Frame(plan), name), AircraftFile))
    # Steps that barely affect each other share a round, since each round builds it again.
    frame = Frame(plan, rigging.more_dihedral_deg(aircraft, plan))
    balanced = partial(balance, more_margin=rigging.more_margin(plan))
    first = _tried(balanced, aircraft) | rigging.wheels(aircraft, plan)
    aircraft = build_aircraft(path, edited(AircraftFile(**_drawn(frame, name)), first))
    aircraft = rebuilt(aircraft, _tried(size_fin, aircraft) | rigging.speeds(aircraft, plan))
    aircraft = rebuilt(aircraft, _tried(set_incidence, aircraft))
    aircraft = rebuilt(aircraft, _tried(balanced, aircraft))
    return text_of(edited(aircraft.file, rigging.wheels(aircraft, plan) | rigging.travel(aircraft)))


def _tried(cure: Callable[[Aircraft], Edits], aircraft: Aircraft) -> Edits:
    """If it fails, the rule of thumb stands, and the editor's advice says what is left to do."""
    try:
        return cure(aircraft)
    except UserError:
        return {}


def _drawn(frame: Frame, name: str) -> Keys:
    plan = frame.plan
    power, finish = powerplant(frame), plan.style.finish
    if finish == "riveted" and (
        plan.model or plan.size == "ultralight" or plan.layout == "biplane"
    ):
        finish = "foam" if plan.model else "fabric"
    about = SIZES[plan.size], LAYOUTS[plan.layout], PURPOSES[plan.purpose]
    kind = "Glider" if plan.power == "none" else POWERS[plan.power][0]
    down_m = 0.25 * frame.wing_level * plan.cabin.height_m
    if plan.layout == "biplane":
        down_m = -0.1 * plan.cabin.height_m
    parts = {
        "surface": surfaces(frame),
        "body": [fuselage(frame), *booms(frame), *power.bodies],
        "strut": struts(frame) + power.struts,
        "engine": power.engines,
    }
    if plan.purpose == "cargo":
        parts["payload"] = [{"name": "cargo", "mass_kg": significant(0.12 * plan.mass_kg, 2)}]
    return {
        "name": name,
        "description": f"{'. '.join(label for label, _ in about)}. {kind}.",
        "color": plan.livery.ground,
        "finish": finish,
        **(
            {"eye_m": plan.at(frame.cabin_m[0], 0, -0.9 * plan.cabin.height_m)}
            if plan.model
            else {}
        ),
        "mass": {"mass_kg": plan.mass_kg, "center_m": plan.at(frame.center_m, 0, down_m)},
        **{table: listed for table, listed in parts.items() if listed},
    }
