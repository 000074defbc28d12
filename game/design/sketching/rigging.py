"""What a sketch can only be given once it has been measured: its speeds, travel and wheels."""

from game.aircraft.aircraft import Aircraft
from game.design.anatomy import fuselage
from game.design.edits import Edits
from game.design.figures import quick_figures
from game.design.propulsion import pitched
from game.design.sketching.plan import Plan, Table
from game.design.solving import figures
from game.design.wheels import undercarriage

_CRUISE_STALLS = {"touring": 2.3, "aerobatic": 2.2, "soaring": 1.55}


def speeds(aircraft: Aircraft, plan: Plan) -> Edits:
    """Its cruise, and its propeller's pitch."""
    stall_m_s, top_m_s = aircraft.traits.stall_m_s, quick_figures(aircraft).top_speed_m_s
    if not top_m_s:
        return {("cruise_m_s",): figures(1.45 * stall_m_s, 2)}
    cruise_m_s = min(_CRUISE_STALLS.get(plan.purpose, 1.9) * stall_m_s, 0.85 * top_m_s)
    return {("cruise_m_s",): figures(cruise_m_s, 2), **pitched(aircraft, 0.97 * top_m_s)}


def dihedral(aircraft: Aircraft, plan: Plan) -> Edits:
    return {}


def travel(aircraft: Aircraft, plan: Plan) -> Edits:
    return {}


def wheels(aircraft: Aircraft, plan: Plan) -> Edits:
    """A model glider is thrown, and lands on its belly."""
    if plan.power == "none" and plan.model:
        return {}
    if plan.power == "none" and plan.soaring and not plan.pod and plan.layout != "biplane":
        return {("wheel",): _sailplane_wheels(aircraft, plan)}
    sporting = plan.layout == "biplane" or plan.purpose in ("aerobatic", "cargo")
    tailwheel = sporting and plan.power == "front" and not plan.pod and plan.size != "transport"
    keys = {}
    if plan.purpose in ("touring", "aerobatic", "soaring"):
        quick = plan.soaring or plan.power in ("twin", "jet") or plan.size == "transport"
        keys = {"retract" if quick and not tailwheel else "fairing": True}
    tire = 1.35 if plan.purpose == "cargo" else 1.0
    return {
        ("wheel",): undercarriage(aircraft, tailwheel, tire * (1.25 if plan.model else 1), **keys)
    }


def _sailplane_wheels(aircraft: Aircraft, plan: Plan) -> list[Table]:
    """In line under the fuselage, with a skid under each wing tip."""
    shape, body = aircraft.shape, fuselage(aircraft.shape)
    assert body
    radius_m = 0.028 * aircraft.mass_kg**0.3
    bellies_m = body.centers_m[:, 2] + body.sizes_m[:, 1] / 2
    height_m, tip_m = bellies_m.max() + 1.2 * radius_m, shape.wing[0].point_m(0.98, 0.5)

    def wheel(name: str, at_m: tuple[float, ...], share: float, **keys: object) -> Table:
        place = {"position_m": plan.at(*(at_m + shape.center_m).tolist())}
        return {"name": name, **place, "radius_m": figures(share * radius_m, 2), **keys}

    stiff = {"spring_n_m": figures(80 * aircraft.mass_kg, 1), "travel_m": figures(radius_m / 2, 1)}
    soft = stiff | {"spring_n_m": figures(18 * aircraft.mass_kg, 1)}
    nose_m = 0.55 * body.centers_m[0, 0], 0, height_m - 0.3 * radius_m
    tail_m = 0.95 * body.centers_m[-1, 0], 0, bellies_m[-1] + 0.8 * radius_m
    return [
        wheel("main", (-0.25 * height_m, 0, height_m), 1, frequency_hz=2.8, brake=True),
        wheel("nose", nose_m, 0.7, **stiff, steer_deg=5),
        wheel("tail", tail_m, 0.5, **stiff),
        wheel(
            "tip skid",
            (*tip_m[:2], tip_m[2] + 0.7 * radius_m),
            0.25,
            **soft,
            mirror=True,
            skid=True,
        ),
    ]
