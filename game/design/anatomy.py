"""Which of a file's surfaces is the tail or the fin, by their shapes and places."""

import numpy as np

from game.aircraft.fuselage import Shell
from game.aircraft.planform import Half
from game.aircraft.shape import Shape
from game.physics.records import Floats

_FLAT, _UPRIGHT = 0.35, 0.9  # sines of a surface's slope; a V-tail's lies between


def slope_of(half: Half) -> float:
    """As seen from ahead: 0 if it is level, and 1 if it is upright."""
    return float(np.abs(np.diff(half.leading_edges_m[:, 2])).sum() / half.length_m)


def middle_m(half: Half) -> Floats:
    """About where its lift acts, from the center of mass."""
    return half.point_m(0.45, 0.25)


def _others(shape: Shape) -> list[Half]:
    """One half of each surface but the wing."""
    return list(
        {half.surface_index: half for half in shape.halves[::-1] if half not in shape.wing}.values()
    )[::-1]


def stabilizers(shape: Shape) -> list[Half]:
    """A half of each surface of the tailplane or the canard. A biplane's other wing is not one."""
    if not shape.reference:
        return []
    wing_m = float(middle_m(shape.wing[0])[0])
    arms_m = {half: float(middle_m(half)[0]) - wing_m for half in _others(shape)}
    found = [
        half
        for half, arm_m in arms_m.items()
        if slope_of(half) < _UPRIGHT and abs(arm_m) > 1.1 * shape.reference.chord_m
    ]
    found = [half for half in found if has_control(half, "elevator")] or found
    if not found:
        return []
    chief = max(found, key=lambda half: abs(arms_m[half]) * half.area_m2(0, 1))
    return [half for half in found if arms_m[half] * arms_m[chief] > 0]


def fins(shape: Shape) -> list[Half]:
    """A half of each fin, winglet or V-tail that steadies it. The strongest comes first."""
    behind = [half for half in _others(shape) if middle_m(half)[0] < 0]
    found = [half for half in behind if slope_of(half) >= _UPRIGHT]
    found = found or [half for half in behind if is_vee(half)]
    return sorted(found, key=lambda half: half.area_m2(0, 1) * float(middle_m(half)[0]))


def is_vee(half: Half) -> bool:
    """One with a rudder is meant for a V, however shallow."""
    return _FLAT * (0.1 if has_control(half, "rudder") else 1) < slope_of(half) < _UPRIGHT


def has_control(half: Half, name: str) -> bool:
    return any(control.input == name for control in half.surface.control)


def fuselage(shape: Shape) -> Shell | None:
    """The stoutest body that has no mirror image."""
    central = [shell for shell in shape.shells if not shell.body.mirror]
    return max(central, key=lambda shell: shell.frontal_m2, default=None)
