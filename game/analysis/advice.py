"""What is wrong with a design, and what to change."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.joints import near_misses
from game.aircraft.undercarriage import load_shares, resting_plane
from game.errors import printable

Figures = Mapping[str, float | None]
# The most serious first.
Kind = Literal[
    "no wing", "too light", "tail-heavy", "no control", "no trim", "no fin", "nose-heavy",
    "weak elevator", "no power", "thrust line", "tips", "propeller strike", "no wheels", "adrift",
    "leak", "no dihedral", "propeller", "no take-off", "no landing", "no glide", "dutch roll",
    "spiral", "engine out", "spin", "much trim", "phugoid", "no mode", "no rudder", "no body",
]  # fmt: skip

_LEAST_MARGIN, _GOOD_MARGIN, _MOST_MARGIN = 0.02, 0.1, 0.45
FASTEST_TIP_M_S = 325.0
_SAFE_TIP_RAD = math.radians(12)
_MOTIONS = {
    "short period": "Its nose won't settle after a nudge.",
    "phugoid": "Left alone, it dives or climbs away and doesn't come back.",
    "dutch roll": "Its nose won't swing back after a skid.",
}


class Fault(NamedTuple):
    kind: Kind
    warning: str  # for `check`: what is wrong, and which keys to change
    words: str  # for the editor: what will happen
    part: tuple[str | int, ...] = ()  # as ("wheel", 0), if the kind doesn't tell


NO_BODY = Fault(
    "no body",
    "It has no `[[body]]`, so no fuselage drag: add one, or expect too much.",
    "It has no fuselage, so it glides better here than it would if you built it.",
)
NO_BALANCE = Fault(
    "no trim",
    "The elevator can't balance it at any speed, so it has no performance: enlarge the "
    "elevator, or move the center of mass.",
    "The stick can't hold its nose level at any speed.",
)
NO_GLIDE = Fault(
    "no glide",
    "No steady glide was found: check its controls and its balance.",
    "It won't settle into a glide.",
)
NO_TAKEOFF = Fault(
    "no take-off",
    "It failed to take off: check its power, wheels and elevator.",
    "It won't get off the runway.",
)
NO_LANDING = Fault(
    "no landing",
    "It failed to land and stop: check its wheels, brakes and elevator.",
    "It won't land and stop in one piece.",
)
THRUST_LINE = Fault(
    "thrust line",
    "It can't be trimmed at full throttle: check its thrust line.",
    "At full throttle the engine turns it harder than the controls can hold.",
)
NO_POWER = Fault(
    "no power",
    "It can't hold its height at full throttle: add power, or lose mass.",
    "It sinks even at full throttle. It needs more power or less mass.",
)
ENGINE_OUT = Fault(
    "engine out",
    "With an engine out, it can't be held straight near its take-off speed: enlarge the "
    "fin or the rudder, or move the engines inward.",
    "If an engine stops just after take-off, the rudder can't keep it straight.",
)


def length_words(metres: float) -> str:
    if metres < 0.02:
        return f"{1000 * metres:.0f} mm"
    return f"{100 * metres:.0f} cm" if metres < 2 else f"{metres:.1f} m"


def balance_advice(aircraft: Aircraft, derivatives: Figures) -> list[Fault]:
    assert aircraft.reference
    advice, margin = [], derivatives["static_margin"]
    if margin is not None:
        shift = length_words(abs(_GOOD_MARGIN - margin) * aircraft.reference.chord_m)
        if margin < _LEAST_MARGIN:
            place = "behind" if margin < 0 else "almost on"
            warning = (
                f"It is tail-heavy, with the center of mass {place} the neutral point: "
                f"move the center of mass {shift} forward."
            )
            result = "rear up or tuck under by itself" if margin < 0 else "wander up and down"
            advice.append(
                Fault("tail-heavy", warning, f"It is tail-heavy: its nose will {result}.")
            )
        elif margin > _MOST_MARGIN:
            warning = f"It is nose-heavy: move the center of mass up to {shift} aft."
            words = "It is nose-heavy: it will be hard to lift off and to flare."
            advice.append(Fault("nose-heavy", warning, words))
    if (derivatives["Cn_beta"] or 0) < 1e-3:
        warning = "It doesn't turn into a sideslip: enlarge the fin, or move it aft."
        words = "It has too little fin: it will skid sideways and swap ends."
        advice.append(Fault("no fin", warning, words))
    if (derivatives["Cl_beta"] or 0) > 0.01:
        warning = "It rolls further into a sideslip: raise the wing tips for more dihedral."
        words = "Once a wing drops, it keeps rolling over. Its wing tips are too low."
        advice.append(Fault("no dihedral", warning, words))
    return advice


def control_advice(aircraft: Aircraft) -> list[Fault]:
    lost = {"elevator": "raise or lower its nose", "aileron": "bank it"}
    if not (missing := [name for name in lost if not aircraft.has(name)]):
        return []
    lacks = f"It has no {' or '.join(missing)}"
    words = f"{lacks}, so the stick won't {' or '.join(lost[name] for name in missing)}."
    return [Fault("no control", f"{lacks}: add a control with that `input`.", words)]


def untrimmed(airspeed_m_s: float, slow: bool) -> Fault:
    remedy = "that is too slow" if slow else "enlarge the elevator, or move the center of mass"
    warning = (
        f"It can't be trimmed at {airspeed_m_s:.3g} m/s: {remedy}. So it has no modes or roll "
        "rate, and the derivatives are at zero angle of attack."
    )
    why = "that is too slow for its wing" if slow else "the stick can't hold its nose"
    return Fault("no trim", warning, f"It can't fly level at its cruising speed: {why}.")


def elevator_advice(elevator: float, airspeed_m_s: float) -> list[Fault]:
    if abs(elevator) <= 1:
        return []
    warning = (
        f"The elevator is too small to trim it at {airspeed_m_s:.3g} m/s, where it needs "
        f"{abs(elevator):.0%} of its travel: raise its `max_deg` or `flap_fraction`, or move the "
        f"center of mass {'aft' if elevator > 0 else 'forward'}."
    )
    result = "dives with the stick right back" if elevator > 0 else "rears with the stick forward"
    return [Fault("no trim", warning, f"At its cruising speed it {result}.")]


def short_of_the_stall(airspeed_m_s: float) -> Fault:
    return Fault(
        "weak elevator",
        f"The elevator is too small to trim it below {airspeed_m_s:.3g} m/s, short of the stall: "
        "raise its `max_deg`, or move the center of mass toward the neutral point.",
        "The stick runs out before the wing does, so it must land fast.",
    )


def slow_recovery(turns: float) -> Fault:
    manner = "is slow to" if turns < math.inf else "does not"
    return Fault(
        "spin",
        f"It {manner} recover from a spin: move the center of mass forward, or give it more "
        "rudder below or behind the tailplane.",
        f"It {manner} come out of a spin. More rudder or a heavier nose would help.",
    )


def mode_advice(modes: Figures) -> list[Fault]:
    advice = []
    for name, value in modes.items():
        if value is None and not name.endswith("zeta"):
            motion = name.removesuffix("_wn_rad_s").removesuffix("_root_per_s").replace("_", " ")
            warning = f"It has no distinct {motion} mode: it diverges, or two motions merge."
            words = _MOTIONS.get(motion, "It wallows from side to side, and answers late in roll.")
            advice.append(Fault("no mode", warning, words))
    dutch, spiral, phugoid = (
        modes[name] for name in ("dutch_roll_zeta", "spiral_root_per_s", "phugoid_zeta")
    )
    if dutch is not None and dutch < 0.02:
        warning = "Its Dutch roll doesn't die away: enlarge the fin, or use less dihedral."
        words = "It wags its tail and rocks its wings, and doesn't stop."
        advice.append(Fault("dutch roll", warning, words))
    if spiral is not None and spiral > math.log(2) / 4:
        warning = "It tightens quickly into a spiral dive: add dihedral, or shrink the fin."
        words = "Left alone, it winds into a spiral dive. It needs higher wing tips or less fin."
        advice.append(Fault("spiral", warning, words))
    if phugoid is not None and phugoid < -0.05:
        warning = "Its phugoid grows: move the center of mass aft a little, or add drag."
        advice.append(
            Fault("phugoid", warning, "Left alone, it swoops higher and lower each time.")
        )
    return advice


def shape_advice(aircraft: Aircraft) -> list[Fault]:
    """Slips in a file that would otherwise only show as poor figures."""
    advice = []
    for mount, engine in zip(aircraft.shape.engines, aircraft.model.engines, strict=True):
        tip_m_s = math.tau * engine["rated_rev_s"] * engine["radius_m"]
        if tip_m_s > FASTEST_TIP_M_S:
            warning = (
                f"A propeller's tips reach {tip_m_s:.0f} m/s, too near the speed of sound: if "
                "`rated_rpm` is a geared engine's, give the propeller its `gear_ratio`."
            )
            words = (
                "The propeller's tips near the speed of sound, and make noise in place of thrust."
            )
            index = aircraft.file.index_of(mount.engine)
            advice.append(Fault("propeller", warning, words, ("engine", index)))
    for one, other, gap_m in near_misses(aircraft.shape.sheets):
        first, second = (
            place.half.surface.name or f"surface {place.half.surface_index + 1}"
            for place in (one, other)
        )
        between = f"the halves of {first}" if first == second else f"{first} and {second}"
        leak = printable(
            f"Air leaks through a gap of {length_words(gap_m)} between {between}, so they "
            "lift as two short wings"
        )
        part = "surface", other.half.surface_index
        advice.append(Fault("leak", f"{leak}: make their ends meet.", f"{leak}.", part))
    return list({fault.warning: fault for fault in advice}.values())


def wheel_advice(aircraft: Aircraft) -> list[Fault]:
    """Whether the center of mass stands well inside the wheels."""
    wheels = aircraft.model.wheels
    if not len(wheels):
        return []
    owners = [at for at, each in enumerate(aircraft.file.wheel) for _ in range(1 + each.mirror)]

    def tipping(how: str, remedy: str, wheel: np.intp) -> Fault:
        words = f"On the ground it {how}"
        return Fault("tips", f"{words}: {remedy}.", f"{words}.", ("wheel", owners[wheel]))

    bottoms_m = wheels["bottom_m"]
    down, height_m = resting_plane(bottoms_m)
    if height_m <= 0:
        warning = "Its wheels are above its center of mass: `position_m` counts down as positive."
        return [
            Fault("tips", warning, "Its wheels are too high to reach the ground.", ("wheel", 0))
        ]
    ahead = np.cross([0, 1, 0], down)
    along_m, across_m = bottoms_m @ ahead, bottoms_m[:, 1]
    wanted_m = height_m * math.tan(_SAFE_TIP_RAD)
    advice = []
    for rooms_m, tips, which, way in (
        (-along_m, "onto its tail", "rear", "aft"),
        (along_m, "onto its nose", "front", "forward"),
    ):
        if (room_m := rooms_m.max()) < 0.5 * wanted_m:
            how = f"{'tips' if room_m <= 0 else 'easily tips'} {tips}"
            remedy = f"move the {which} wheels {length_words(wanted_m - room_m)} {way}"
            advice.append(tipping(how, remedy, rooms_m.argmax()))
    widest = np.abs(across_m).argmax()
    # A glider is meant to rest on a wing tip.
    if aircraft.file.engine and min(across_m.max(), -across_m.min()) < 1.5 * wanted_m:
        remedy = f"set wheels {length_words(2.5 * wanted_m)} out on each side"
        advice.append(tipping("tips sideways", remedy, widest))
    elif not advice and len(wheels) == 3 and load_shares(bottoms_m).min() < 0:
        advice.append(tipping("tips over a corner", "center the wheels under it", widest))
    return advice
