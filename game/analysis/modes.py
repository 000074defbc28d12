"""The five classical motions, from the linearized model with thrust, density and controls held."""

import math
from collections.abc import Mapping

import numpy as np

from game.analysis.balance import Airframe, Condition, stability_axes
from game.analysis.derivatives import alpha_rate_loads
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats

MODE_NAMES = (
    *(
        f"{mode}_{part}"
        for mode in ("short_period", "phugoid", "dutch_roll")
        for part in ("wn_rad_s", "zeta")
    ),
    "roll_root_per_s",
    "spiral_root_per_s",
)
MODE_TITLES = {
    "short_period": "Short period",
    "phugoid": "Phugoid",
    "dutch_roll": "Dutch roll",
    "roll": "Roll",
    "spiral": "Spiral",
}
# The state is u, v, w, p, q, r, roll and pitch, in stability axes.
_U, _V, _W, _P, _Q, _R, _ROLL, _PITCH = range(8)
_LONGITUDINAL, _LATERAL = [_U, _W, _Q, _PITCH], [_V, _P, _R, _ROLL]


def motion_matrix(speed_m_s: float) -> Floats:
    """The part of the system by which rates turn the attitude, and so the airflow."""
    matrix = np.zeros((8, 8))
    matrix[_W, _Q], matrix[_V, _R] = speed_m_s, -speed_m_s
    matrix[_ROLL, _P] = matrix[_PITCH, _Q] = 1
    return matrix


def system_matrix(airframe: Airframe, at: Condition, lagging: bool = True) -> Floats:
    """Unless `lagging`, wakes arrive at once."""
    axes, speed_m_s = stability_axes(at.alpha_rad), at.airspeed_m_s
    balance = airframe.aircraft.model.balance[0]

    def loads(change: Floats) -> Floats:
        u, v, w = (change[:3] + np.array([speed_m_s, 0, 0])) @ axes
        flow = math.hypot(u, v, w), math.atan2(w, u), math.atan2(v, math.hypot(u, w))
        both = airframe.tunnel.loads(*flow, change[3:] @ axes, elevator=at.elevator)
        return (np.array(both) @ axes.T).ravel()

    forcing, inertia = np.zeros((8, 8)), np.eye(8)
    steps = 1e-4 * speed_m_s / np.repeat([1, airframe.aircraft.shape.radius_m], 3)
    for index, step in enumerate(np.diag(steps)):
        forcing[:6, index] = (loads(step) - loads(-step)) / (2 * steps[index])
    mass_kg = balance["mass_kg"]
    forcing[_U, _PITCH], forcing[_V, _ROLL] = -mass_kg * GRAVITY_M_S2, mass_kg * GRAVITY_M_S2
    inertia[:3, :3] *= mass_kg
    inertia[3:6, 3:6] = axes @ balance["inertia_kg_m2"] @ axes.T
    forcing += inertia @ motion_matrix(speed_m_s)
    if lagging:
        lag = alpha_rate_loads(airframe, at).reshape(2, 3) @ axes.T
        inertia[:6, _W] -= lag.ravel() / speed_m_s
    return np.linalg.solve(inertia, forcing).astype(float)


def rudder_column(airframe: Airframe, at: Condition) -> Floats:
    """How fast the state changes, for the rudder's full travel."""
    left, right = (
        np.array(
            airframe.tunnel.loads(at.airspeed_m_s, at.alpha_rad, elevator=at.elevator, rudder=side)
        )
        for side in (-0.01, 0.01)
    )
    force_n, moment_nm = (right - left) / 0.02
    balance, axes = airframe.aircraft.model.balance[0], stability_axes(at.alpha_rad)
    linear, angular = force_n / balance["mass_kg"], balance["inverse_inertia"] @ moment_nm
    return np.concatenate([axes @ linear, axes @ angular, [0, 0]])


def find_roots(airframe: Airframe, at: Condition) -> tuple[list[complex], list[complex]]:
    """The longitudinal and the lateral ones, slowest first."""
    matrix = system_matrix(airframe, at)
    first, second = (
        sorted(map(complex, np.linalg.eigvals(matrix[np.ix_(part, part)])), key=abs)
        for part in (_LONGITUDINAL, _LATERAL)
    )
    return first, second


def name_modes(longitudinal: list[complex], lateral: list[complex]) -> dict[str, float | None]:
    """A motion that the roots don't show is None."""
    swinging = [root for root in lateral if root.imag]
    plain = [root.real for root in lateral if not root.imag]
    roll = spiral = None
    if plain:
        roll, spiral = plain[-1], plain[0]
    dutch_roll = swinging[-2:] or lateral[1:3]
    values = *_pair(longitudinal[2:]), *_pair(longitudinal[:2]), *_pair(dutch_roll), roll, spiral
    return dict(zip(MODE_NAMES, values, strict=True))


def root_of(modes: Mapping[str, float | None], mode: str) -> complex | None:
    """Its growth and its frequency, a second. Of two real roots it is their mean."""
    frequency, ratio = (modes.get(f"{mode}_{part}") for part in ("wn_rad_s", "zeta"))
    if frequency is not None and ratio is not None:
        return frequency * complex(-ratio, math.sqrt(max(1 - ratio**2, 0)))
    growth = modes.get(f"{mode}_root_per_s")
    return None if growth is None else complex(growth)


def _pair(roots: list[complex]) -> tuple[float | None, float | None]:
    """Frequency and damping ratio. Two real roots give a ratio past 1."""
    product, total = roots[0] * roots[1], roots[0] + roots[1]
    if abs(total.imag) > 1e-9 or product.real <= 1e-12:
        return None, None
    return math.sqrt(product.real), -total.real / (2 * math.sqrt(product.real))
