"""What a sketch is given once it has been measured: its speeds, dihedral, travel and wheels."""

from game.aircraft.aircraft import Aircraft
from game.analysis.balance import Airframe, Condition
from game.analysis.derivatives import measure_derivatives
from game.design.anatomy import fuselage
from game.design.edits import Edits
from game.design.figures import cruising, quick_figures
from game.design.fins import good_stiffness
from game.design.propulsion import pitched
from game.design.sketching.plan import Plan
from game.design.wheels import undercarriage
from game.files.schema import Keys
from game.units import significant

_CRUISE_STALLS = {"touring": 2.3, "aerobatic": 2.2, "soaring": 1.6}
_SPIRAL_SHARES = {"aerobatic": 0.75, "soaring": 0.85}  # of the dihedral effect that would hold it
_CL_BETA_PER_DEG = 0.013
_DEEPEST_STALL = 1.15  # of the angle from no lift to the stall, with the stick right back


def speeds(aircraft: Aircraft, plan: Plan) -> Edits:
    """Its cruise, and its propeller's pitch."""
    stall_m_s, top_m_s = aircraft.traits.stall_m_s, quick_figures(aircraft).top_speed_m_s
    cruise_m_s = _cruise_stalls(plan) * stall_m_s
    if not top_m_s:
        return {("cruise_m_s",): significant(cruise_m_s, 2)}
    cruise_m_s = min(cruise_m_s, 0.85 * top_m_s)
    return {("cruise_m_s",): significant(cruise_m_s, 2), **pitched(aircraft, 0.97 * top_m_s)}


def more_dihedral_deg(aircraft: Aircraft, plan: Plan) -> float:
    """What it takes not to tighten a turn by itself: Cl_beta·Cn_r must outweigh Cn_beta·Cl_r."""
    airframe, _ = cruising(aircraft)
    speed_m_s = _cruise_stalls(plan) * aircraft.traits.stall_m_s
    found = measure_derivatives(airframe, airframe.level(speed_m_s) or Condition(speed_m_s, 0.0))
    cl_beta, cl_r, cn_r = (found[name] or -1e-9 for name in ("Cl_beta", "Cl_r", "Cn_r"))
    # The fin is not yet sized, and a twin's will be larger.
    cn_beta = good_stiffness(aircraft) * (1.3 if plan.power == "twin" else 1)
    # A model's propeller is large enough for its torque and gyroscopic moment to tighten a turn.
    for_model = 1.05 if plan.power in ("none", "jet") else 1.4
    share = for_model if plan.model else _SPIRAL_SHARES.get(plan.purpose, 1.05)
    wanted = share * cn_beta * cl_r / cn_r
    wings = 1.6 if plan.layout == "biplane" else 1  # each lifts less than it would alone
    return min(max((cl_beta - wanted) / (wings * _CL_BETA_PER_DEG), -1.5), 4)


def more_margin(plan: Plan) -> float:
    """These layouts hold a spin if they are heavy, unless the nose is heavier too."""
    return 0.06 * (plan.layout in ("v-tail", "biplane", "canard") and plan.mass_kg > 450)


def _cruise_stalls(plan: Plan) -> float:
    usual = _CRUISE_STALLS.get(plan.purpose, 1.9)
    return 0.5 * (usual + 1.35) if plan.power == "none" else usual


def travel(aircraft: Aircraft) -> Edits:
    """The stick can stall it, but not so deeply that it holds a spin."""
    traits, edits = aircraft.traits, Edits()
    stalling = Condition(traits.stall_m_s, float(aircraft.model.airframe[0]["stall_clean_rad"]))
    needed = Airframe(aircraft, 0.0).balancing(stalling, 0.0) or 1.0
    reach = max(traits.alpha_per_elevator_rad / traits.stall_lift_rad, _DEEPEST_STALL)
    share = max(_DEEPEST_STALL / reach, 1.15 * needed, 0.6)
    for index, surface in enumerate(aircraft.file.surface):
        for at, control in enumerate(surface.control):
            if control.input == "elevator" and share < 0.9:
                edits["surface", index, "control", at, "max_deg"] = round(share * control.max_deg)
    return edits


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


def _sailplane_wheels(aircraft: Aircraft, plan: Plan) -> list[Keys]:
    """In line under the fuselage, with a skid under each wing tip."""
    shape, body = aircraft.shape, fuselage(aircraft.shape)
    assert body
    radius_m = 0.028 * aircraft.mass_kg**0.3
    bellies_m = body.centers_m[:, 2] + body.sizes_m[:, 1] / 2
    height_m, tip_m = bellies_m.max() + 1.2 * radius_m, shape.wing[0].point_m(0.98, 0.5)

    def wheel(name: str, at_m: tuple[float, ...], share: float, **keys: object) -> Keys:
        place = {"position_m": plan.at(*(at_m + shape.center_m).tolist())}
        return {"name": name, **place, "radius_m": significant(share * radius_m, 2), **keys}

    stiff = {
        "spring_n_m": significant(80 * aircraft.mass_kg, 1),
        "travel_m": significant(radius_m / 2, 1),
    }
    soft = stiff | {"spring_n_m": significant(18 * aircraft.mass_kg, 1)}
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
