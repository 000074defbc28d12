"""A sketch's fuselage, booms and struts."""

from game.design.sketching.frame import Frame
from game.design.sketching.plan import Plan
from game.design.sketching.surfaces import boom_end_m
from game.files.schema import Keys

# How far forward a section is, and its top, belly and width in shares of the cabin's.
Ring = tuple[float, float, float, float]


def station(plan: Plan, center_m: tuple[float, ...], width_m: float, height_m: float) -> Keys:
    return {
        "center_m": plan.at(*center_m),
        "width_m": plan.rounded(width_m),
        "height_m": plan.rounded(height_m),
    }


def strut(plan: Plan, from_m: tuple[float, ...], to_m: tuple[float, ...], width_m: float) -> Keys:
    mirror = {"mirror": True} if from_m[1] or to_m[1] else {}
    ends = {"from_m": plan.at(*from_m), "to_m": plan.at(*to_m)}
    return {**ends, **mirror, "width_m": plan.rounded(width_m)}


def fuselage(frame: Frame) -> Keys:
    plan, (width_m, height_m, _) = frame.plan, frame.plan.cabin
    stations = [
        station(
            plan, (at_m, 0, (top + belly) / 2 * height_m), wide * width_m, (belly - top) * height_m
        )
        for at_m, top, belly, wide in _nose(frame) + _rear(frame)
    ]
    _, trim, dark = plan.livery
    paint: list[Keys] = [
        {"height": [0, 0.22], "color": dark},
        {"height": [0.3, 0.42], "color": trim},
    ]
    if plan.soaring:
        paint = [
            {"height": [0.38, 0.45], "color": dark},
            {"forward_m": plan.at(frame.nose_m, frame.nose_m - 0.4 * height_m), "color": trim},
        ]
    squareness = {"trainer": 0.4, "cargo": 0.55, "soaring": 0.0}.get(plan.purpose, 0.2)
    return {
        "name": "fuselage",
        **({"squareness": squareness} if squareness else {}),
        "stations": stations,
        "paint": paint,
        "window": _windows(frame),
    }


def _nose(frame: Frame) -> list[Ring]:
    plan, nose_m, front_m = frame.plan, frame.nose_m, frame.cabin_m[0]
    height_m = plan.cabin.height_m
    if plan.power == "front" and not plan.soaring:
        return [
            (nose_m, -0.05, 0.21, 0.26 * min(height_m / plan.cabin.width_m, 1.6)),
            (nose_m - 0.14 * height_m, -0.11, 0.34, 0.68),
            (front_m + 0.55 * height_m, -0.15, 0.49, 0.96),
            (front_m, -0.48, 0.5, 1),
        ]
    tip = 0.1 if plan.power == "front" else 0.02
    shoulder = -0.3 if plan.soaring else -0.18
    return [
        (nose_m, 0.12 - tip, 0.12 + tip, 2.4 * tip),
        (nose_m - 0.18 * height_m, -0.02 - tip / 2, 0.28, 0.4),
        (front_m + 0.6 * height_m, shoulder, 0.46, 0.88),
        (front_m, -0.48, 0.5, 1),
    ]


def _rear(frame: Frame) -> list[Ring]:
    plan, (front_m, back_m), (end_m, down_m) = frame.plan, frame.cabin_m, frame.tail_m
    height_m = plan.cabin.height_m
    level, round_ = down_m / height_m, height_m / plan.cabin.width_m
    rings = [((front_m + back_m) / 2, -0.5, 0.5, 1.0), (back_m, -0.47, 0.46, 0.94)]
    if plan.pod:
        half = {"pusher": 0.13, "jet": 0.17}.get(plan.power, 0.04)
        middle = (back_m + end_m) / 2, (level - half - 0.58) / 2, (level + half + 0.58) / 2, 0.72
        return [*rings, middle, (end_m, level - half, level + half, 2 * half * round_)]
    if plan.power == "pusher":  # a low boom, under the propeller
        waist = back_m - min(0.9 * height_m, 0.4 * (back_m - end_m)), 0.04, 0.4, 0.42
    elif plan.soaring:
        waist = back_m - 0.3 * (back_m - end_m), -0.26, 0.16, 0.44
    else:
        waist = back_m - 0.35 * (back_m - end_m), -0.29, 0.28, 0.6
    return [*rings, waist, (end_m, level - 0.08, level + 0.08, 0.1)]


def _windows(frame: Frame) -> list[Keys]:
    plan, front_m, (_, height_m, length_m) = frame.plan, frame.cabin_m[0], frame.plan.cabin

    def pane(from_m: float, to_m: float, low: float, high: float) -> Keys:
        return {"forward_m": plan.at(from_m, to_m), "height": [low, high]}

    roofed = frame.wing_level < -0.45 or (length_m > 1.2 * height_m and plan.cabin.width_m > 1)
    if not roofed:
        back_m = front_m - 0.8 * length_m
        back_m = (
            max(back_m, min(0.02 * height_m, front_m - 0.3 * height_m))
            if frame.high_wing
            else back_m
        )
        return [pane(front_m + (0.9 if plan.soaring else 0.54) * height_m, back_m, 0.64, 1)]
    count = max(round(length_m / (0.62 * height_m) - 0.2), 1) + 2 * (length_m > 2 * height_m)
    pitch_m = length_m / count
    panes = [pane(front_m + 0.54 * height_m, front_m, 0.67, 1)]
    for at in range(count):
        start_m, cabin = front_m - (at + 0.08) * pitch_m, count > 3 and at > 0
        width_m = (0.55 if cabin else 0.86) * pitch_m
        panes.append(
            pane(
                start_m - 0.2 * pitch_m * cabin,
                start_m - 0.2 * pitch_m * cabin - width_m,
                0.6,
                0.8 if cabin else 0.9,
            )
        )
    return panes


def booms(frame: Frame) -> list[Keys]:
    """A twin's booms begin as its nacelles, which `engines` adds."""
    plan = frame.plan
    if plan.layout != "twin-boom":
        return []
    end_m, out_m, down_m = boom_end_m(frame)
    back_m, size_m = frame.wing_at(out_m)[1], 0.06 * frame.arm_m * (0.6 if plan.soaring else 1)
    rings = [(0.12 * back_m, 0.2), (0.4 * back_m, 0.95), (back_m, 1.0), (end_m, 0.5)]
    stations = [
        station(
            plan,
            (at_m, out_m, down_m + 0.3 * size_m * (at_m > end_m)),
            0.8 * share * size_m,
            share * size_m,
        )
        for at_m, share in rings
    ]
    paint = [{"height": [0, 0.35], "color": plan.livery.trim}]
    return [{"name": "booms", "mirror": True, "stations": stations, "paint": paint}]


def struts(frame: Frame) -> list[Keys]:
    plan, (width_m, height_m, _), chord_m = frame.plan, frame.plan.cabin, frame.plan.chord_m
    if plan.layout == "biplane":
        (ahead_m, above_m), out_m = frame.upper_wing_m, 0.34 * plan.span_m
        down_m, roof_m = frame.wing_at(out_m)[2], frame.wing_at(0)[2] - above_m
        return [
            *(
                strut(
                    plan,
                    (at_m, out_m, down_m),
                    (at_m + ahead_m, out_m, down_m - above_m),
                    0.06 * chord_m,
                )
                for at_m in (-0.2 * chord_m, -0.65 * chord_m)
            ),
            strut(
                plan,
                (ahead_m - 0.3 * chord_m, 0.4 * width_m, 0),
                (ahead_m - 0.3 * chord_m, 0.75 * width_m, roof_m - 0.05 * width_m),
                0.06 * chord_m,
            ),
        ]
    braced = plan.purpose in ("trainer", "cargo") and plan.layout != "twin-boom"
    if not (braced and frame.high_wing and plan.power != "twin"):
        return []
    out_m = 0.23 * plan.span_m
    foot_m = (-0.2 * chord_m, 0.42 * width_m, 0.32 * height_m)
    head_m = (-0.28 * chord_m, out_m, frame.wing_at(out_m)[2])
    return [strut(plan, foot_m, head_m, 0.065 * chord_m)]
