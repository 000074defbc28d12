"""A sketch's engines, with the nacelles and pylons that hold them."""

from typing import NamedTuple

from game.design.sketching.bodies import station, strut
from game.design.sketching.frame import Frame
from game.design.sketching.plan import Plan
from game.files.schema import Keys
from game.units import significant

Place = tuple[float, float, float]

_JET_N_KG, _FAN_N_KG = 2.8, 4.6  # in place of a trainer's 120 W/kg
_COWLING = (0, 0.45), (0.1, 0.85), (0.35, 1), (1, 0.2)  # shares of the length, and of the girth
_JET_POD = (0, 0.85), (0.3, 1), (1, 0.65)


class Powerplant(NamedTuple):
    engines: list[Keys]
    bodies: list[Keys]
    struts: list[Keys]


def powerplant(frame: Frame) -> Powerplant:
    mount = {"front": _in_the_nose, "pusher": _pusher, "twin": _twin, "jet": _jet}
    return mount[frame.plan.power](frame) if frame.plan.power in mount else Powerplant([], [], [])


def _placed(frame: Frame, hub_m: Place, **keys: object) -> Keys:
    engine = dict(frame.engine)
    propeller = engine.pop("propeller") | {"spinner_color": frame.plan.livery.trim}
    return {**engine, "position_m": frame.plan.at(*hub_m), **keys, "propeller": propeller}


def _nacelle(
    plan: Plan,
    from_m: Place,
    length_m: float,
    girth_m: float,
    outline: tuple[tuple[float, float], ...],
) -> Keys:
    """It runs aft from `from_m`, or forward if its length is negative."""
    forward_m, *across_m = from_m
    rings = sorted(
        ((forward_m - along * length_m, size * girth_m) for along, size in outline), reverse=True
    )
    stations = [station(plan, (at_m, *across_m), size_m, size_m) for at_m, size_m in rings]
    named = {"name": "nacelles", "mirror": True} if across_m[0] else {"name": "nacelle"}
    return {**named, "color": plan.livery.trim, "stations": stations}


def _girth_m(frame: Frame) -> float:
    return (
        0.2 if frame.plan.model else 0.3 if frame.plan.size == "transport" else 0.38
    ) * frame.propeller_m


def _in_the_nose(frame: Frame) -> Powerplant:
    plan = frame.plan
    level = 0.12 if plan.soaring else 0.08
    hub_m = frame.nose_m + 0.025 * frame.propeller_m, 0, level * plan.cabin.height_m
    # As on the trainer, it offsets the swirl on the fin.
    aimed = {} if plan.tailless else {"right_thrust_deg": 2}
    return Powerplant([_placed(frame, hub_m, **aimed)], [], [])


def _pusher(frame: Frame) -> Powerplant:
    plan, diameter_m, (end_m, down_m) = frame.plan, frame.propeller_m, frame.tail_m
    if plan.pod:
        return Powerplant([_placed(frame, (end_m - 0.025 * diameter_m, 0, down_m))], [], [])
    height_m, back_m = plan.cabin.height_m, frame.cabin_m[1]
    forward_m = min(frame.wing_at(0)[1] - 0.15 * diameter_m, back_m - 0.95 * height_m)
    down_m, girth_m = 0.04 * height_m - 0.56 * diameter_m, _girth_m(frame)
    length_m = max(back_m - forward_m + 0.4 * height_m, 2.6 * girth_m)
    nacelle = _nacelle(plan, (forward_m, 0, down_m), -length_m, girth_m, _COWLING)
    pylon = strut(
        plan, (back_m, 0, -0.2 * height_m), (forward_m + 0.45 * length_m, 0, down_m), 0.4 * length_m
    )
    pylon["drag_area_m2"] = significant(0.02 * girth_m**2, 1)
    # It is tilted toward the center of mass, so that power doesn't push the nose down.
    engine = _placed(frame, (forward_m - 0.025 * diameter_m, 0, down_m), down_thrust_deg=4)
    return Powerplant([engine], [nacelle], [pylon])


def _twin(frame: Frame) -> Powerplant:
    plan, diameter_m, out_m = frame.plan, frame.propeller_m, frame.nacelle_m
    (front_m, back_m, down_m), girth_m = frame.wing_at(out_m), _girth_m(frame)
    down_m += (0.2 if frame.high_wing else -0.2) * girth_m
    if plan.layout == "canard":
        end_m = frame.wing_at(out_m + diameter_m / 2)[1] - 0.15 * diameter_m
        length_m, hub_m = end_m - front_m + 0.2 * (front_m - back_m), end_m - 0.025 * diameter_m
    else:
        ahead_m = frame.upper_wing_m[0] if plan.layout == "biplane" else 0.0
        end_m = max(
            front_m + 0.5 * diameter_m,
            frame.wing_at(out_m - diameter_m / 2)[0] + ahead_m + 0.2 * diameter_m,
        )
        length_m, hub_m = end_m - back_m, end_m + 0.025 * diameter_m
    nacelles = _nacelle(plan, (end_m, out_m, down_m), length_m, girth_m, _COWLING)
    return Powerplant([_placed(frame, (hub_m, out_m, down_m), mirror=True)], [nacelles], [])


def _jet(frame: Frame) -> Powerplant:
    plan, (width_m, height_m, _) = frame.plan, frame.plan.cabin
    paired = not plan.pod and plan.layout != "v-tail"
    all_n = (_FAN_N_KG if plan.model else _JET_N_KG) * plan.mass_kg
    thrust_n = significant(all_n * (plan.style.power_w_kg / 120) ** 0.7 / (1 + paired), 2)
    engine: Keys = {"kind": "jet", "thrust_n": thrust_n}
    if plan.model:
        engine = {"name": "electric ducted fan", **engine, "fuel_kg_h": 0}
    if plan.pod:
        end_m, down_m = frame.tail_m
        return Powerplant([engine | {"position_m": plan.at(end_m, 0, down_m)}], [], [])
    girth_m = 0.033 * thrust_n**0.35
    front_m = min(frame.cabin_m[1], 0.85 * frame.wing_at(0)[1]) - 0.1 * height_m
    out_m, down_m = 0.0, -0.45 * height_m - 0.55 * girth_m
    if paired:
        out_m, down_m = 0.45 * width_m + 0.6 * girth_m, -0.3 * height_m
        engine["mirror"] = True
    middle_m = front_m - 1.2 * girth_m
    return Powerplant(
        [engine | {"position_m": plan.at(middle_m, out_m, down_m)}],
        [_nacelle(plan, (front_m, out_m, down_m), 2.8 * girth_m, girth_m, _JET_POD)],
        [strut(plan, (middle_m, 0, -0.1 * height_m), (middle_m, out_m, down_m), girth_m)],
    )
