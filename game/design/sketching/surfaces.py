"""A sketch's wings and tail."""

import math

from game.design.sketching.frame import Frame
from game.design.sketching.plan import Plan
from game.files.schema import Keys

Corner = tuple[float, float, float, float]  # a leading edge's forward, right and down, and a chord

_VEE_DEG = 36.0
_SERVO_DEG_S = 400


def surfaces(frame: Frame) -> list[Keys]:
    layout = frame.plan.layout
    if layout == "flying-wing":
        return [_wing(frame), _winglets(frame)]
    if layout == "canard":
        return [_wing(frame), _canard(frame), _winglets(frame)]
    tail = {"v-tail": _vee, "twin-boom": _twin_tail}.get(layout, _plain_tail)(frame)
    return [_wing(frame), *([_upper_wing(frame)] if layout == "biplane" else []), *tail]


def _surface(plan: Plan, name: str, corners: list[Corner], **keys: object) -> Keys:
    sections = [
        {"leading_edge_m": plan.at(*edge_m), "chord_m": plan.rounded(chord_m)}
        for *edge_m, chord_m in corners
    ]
    mirror = {"mirror": True} if corners[-1][1] else {}
    return {"name": name, **mirror, **keys, "sections": sections}


def _control(plan: Plan, name: str, max_deg: float, **keys: object) -> Keys:
    quick = {"rate_deg_s": _SERVO_DEG_S} if plan.model and name not in ("flaps", "airbrake") else {}
    return {"input": name, **keys, "max_deg": max_deg, **quick}


def _tips(plan: Plan, start: float) -> list[Keys]:
    return [{"span": [start, 1], "color": plan.livery.trim}]


def _wing(frame: Frame) -> Keys:
    plan, aerobatic = frame.plan, frame.plan.purpose == "aerobatic"
    airfoil = plan.style.model_airfoil if plan.model else plan.style.airfoil
    root_deg, tip_deg = (0.0, 0.0) if aerobatic else (1.5, -0.5)
    if plan.layout == "flying-wing":
        airfoil, root_deg, tip_deg = "MH 45" if plan.model else "NACA 23112", 0.0, -3.0
    elif plan.layout == "canard":
        airfoil, root_deg, tip_deg = "NACA 2412" if plan.model else "NACA 1415", 0.0, -1.0
    name = "lower wing" if plan.layout == "biplane" else "wing"
    wing = _surface(plan, name, frame.outline, airfoil=airfoil)
    for section in wing["sections"]:
        if twist_deg := tip_deg if section is wing["sections"][-1] else root_deg:
            section["twist_deg"] = twist_deg
    wing["paint"] = [{"span": [0.8, 0.84], "color": plan.livery.dark}, *_tips(plan, 0.87)]
    wing["control"] = _wing_controls(frame)
    return wing


def _wing_controls(frame: Frame) -> list[Keys]:
    plan = frame.plan
    if plan.layout == "flying-wing":
        roll_deg = 18 if plan.purpose == "aerobatic" else 12
        return [
            _control(plan, "elevator", 14, span=[0.4, 0.96]),
            _control(plan, "aileron", roll_deg, span=[0.4, 0.96]),
        ]
    if plan.purpose == "aerobatic":
        return [_control(plan, "aileron", 22, span=[0.42, 0.96])]
    controls = [_control(plan, "aileron", 20, span=[0.58, 0.96], max_down_deg=13)]
    root = max(0.12, round(1.2 * plan.cabin.width_m / plan.span_m, 2))
    if plan.layout == "twin-boom":
        root = round(2 * frame.boom_m / plan.span_m + 0.04, 2)
    if plan.soaring:
        brake = {"span": [0.36, 0.52], "flap_fraction": 0.15, "color": plan.livery.trim}
        controls.append(_control(plan, "airbrake", 80, **brake))
    elif plan.layout not in ("canard", "biplane") and plan.size != "model-1m" and root < 0.45:
        slotted = {"slotted": True} if plan.purpose == "cargo" and not plan.model else {}
        controls.append(_control(plan, "flaps", 30, span=[root, 0.56], **slotted))
    return controls


def _upper_wing(frame: Frame) -> Keys:
    (ahead_m, above_m), plan, upper = frame.upper_wing_m, frame.plan, _wing(frame)
    for section, (forward_m, right_m, down_m, _) in zip(
        upper["sections"], frame.outline, strict=True
    ):
        section["leading_edge_m"] = plan.at(forward_m + ahead_m, right_m, down_m - above_m)
    return upper | {"name": "upper wing", "control": upper["control"][:1]}


def _tapered(area_m2: float, length_m: float, taper: float) -> tuple[float, float]:
    root_m = 2 * area_m2 / (length_m * (1 + taper))
    return root_m, taper * root_m


def _elevator(plan: Plan) -> Keys:
    return _control(plan, "elevator", 22, flap_fraction=0.38)


def _rudder(plan: Plan) -> Keys:
    strong = plan.power == "twin" or plan.layout in ("v-tail", "biplane")
    return _control(plan, "rudder", 28 if strong else 24, flap_fraction=0.45 if strong else 0.4)


def _fin(
    plan: Plan, name: str, root_m: tuple[float, float, float], area_m2: float, taper: float
) -> tuple[Keys, Corner]:
    """With its tip. `root_m` is at its trailing edge."""
    height_m = math.sqrt((1.4 if taper > 0.6 else 1.6) * area_m2)
    (back_m, right_m, down_m), (base_m, top_m) = root_m, _tapered(area_m2, height_m, taper)
    tip = back_m - 0.16 * height_m + top_m, right_m, down_m - height_m, top_m
    fin = _surface(plan, name, [(back_m + base_m, right_m, down_m, base_m), tip], thickness=0.09)
    fin["paint"] = [{"span": [0.42, 0.5], "color": plan.livery.dark}, *_tips(plan, 0.56)]
    return fin | {"control": [_rudder(plan)]}, tip


def _tailplane(plan: Plan, corners: list[Corner]) -> Keys:
    tailplane = _surface(plan, "tailplane", corners, thickness=0.09)
    return tailplane | {"paint": _tips(plan, 0.8), "control": [_elevator(plan)]}


def _plain_tail(frame: Frame) -> list[Keys]:
    plan, (end_m, down_m), area_m2 = frame.plan, frame.tail_m, frame.tailplane_m2
    on_top = plan.layout == "t-tail"
    area_m2 *= 0.88 if on_top else 1  # it is clear of the wing's downwash, and further aft
    half_m = math.sqrt((5.0 if plan.soaring else 4.2) * area_m2) / 2
    root_m, tip_m = _tapered(area_m2 / 2, half_m, 0.64)
    fin, top = _fin(plan, "fin", (end_m, 0, down_m), frame.fin_m2, 0.72 if on_top else 0.5)
    # A low tailplane sits ahead of the rudder, which so stays out of its wake in a spin.
    front_m = top[0] + 0.05 * root_m if on_top else end_m + 1.2 * root_m
    down_m = top[2] if on_top else down_m
    corners = [(front_m, 0, down_m, root_m), (front_m - 0.22 * root_m, half_m, down_m, tip_m)]
    return [_tailplane(plan, corners), fin]


def _vee(frame: Frame) -> list[Keys]:
    """It needs the area of the tailplane and the fin together (Purser and Campbell, NACA 823)."""
    plan, (end_m, down_m) = frame.plan, frame.tail_m
    each_m2, slope_rad = (frame.tailplane_m2 + frame.fin_m2) / 2, math.radians(_VEE_DEG)
    length_m = math.sqrt(2.5 * each_m2)
    root_m, tip_m = _tapered(each_m2, length_m, 0.62)
    out_m, up_m = length_m * math.cos(slope_rad), length_m * math.sin(slope_rad)
    corners = [
        (end_m + root_m, 0, down_m, root_m),
        (end_m + 0.66 * root_m, out_m, down_m - up_m, tip_m),
    ]
    elevator = _elevator(plan) | {"flap_fraction": _rudder(plan)["flap_fraction"]}
    tail = _surface(plan, "V-tail", corners, thickness=0.09)
    return [tail | {"paint": _tips(plan, 0.7), "control": [elevator, _rudder(plan)]}]


def boom_end_m(frame: Frame) -> tuple[float, float, float]:
    chord_m = frame.tailplane_m2 / (2 * frame.boom_m)
    return frame.center_m - frame.arm_m - 0.75 * chord_m, frame.boom_m, frame.wing_at(0)[2]


def _twin_tail(frame: Frame) -> list[Keys]:
    plan, (end_m, out_m, down_m) = frame.plan, boom_end_m(frame)
    chord_m = frame.tailplane_m2 / (2 * out_m)
    fins, top = _fin(plan, "fins", (end_m, out_m, down_m), 0.6 * frame.fin_m2, 0.62)
    front_m = end_m + chord_m
    if plan.power == "jet":  # clear of the blast
        front_m, down_m = top[0], top[2]
    corners = [(front_m, 0, down_m, chord_m), (front_m, out_m, down_m, chord_m)]
    return [_tailplane(plan, corners), fins]


def _canard(frame: Frame) -> Keys:
    """It is slender and well cambered, since it must carry more than its share."""
    plan = frame.plan
    front_m = frame.nose_m - 0.55 * plan.cabin.height_m
    if plan.power == "front":
        front_m = frame.nose_m - 0.4 * plan.cabin.height_m
    area_m2 = 0.56 * plan.area_m2 * plan.chord_m / (front_m - frame.wing_at(0.22 * plan.span_m)[0])
    area_m2 = min(max(area_m2, 0.12 * plan.area_m2), 0.2 * plan.area_m2)
    half_m = math.sqrt((6.5 if plan.model else 9) * area_m2) / 2
    chord_m, down_m = area_m2 / (2 * half_m), 0.02 * plan.cabin.height_m
    corners = [(front_m, 0, down_m, chord_m), (front_m, half_m, down_m, chord_m)]
    canard = _surface(plan, "canard", corners, airfoil="Clark Y" if plan.model else "GA(W)-1")
    elevator = _control(plan, "elevator", 25, flap_fraction=0.3)
    return canard | {"paint": _tips(plan, 0.8), "control": [elevator]}


def _winglets(frame: Frame) -> Keys:
    plan = frame.plan
    forward_m, right_m, down_m, chord_m = frame.outline[-1]
    area_m2 = (0.06 if plan.layout == "canard" else 0.04) * plan.area_m2
    return _fin(plan, "winglets", (forward_m - chord_m, right_m, down_m), area_m2, 0.5)[0]
