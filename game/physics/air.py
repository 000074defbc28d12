"""The US Standard Atmosphere 1976."""

import math

from game.physics.kernel import kernel
from game.physics.vector import clamp

GRAVITY_M_S2 = 9.80665
SEA_LEVEL_DENSITY_KG_M3 = 1.225
KINEMATIC_VISCOSITY_M2_S = 1.461e-5  # at sea level
REYNOLDS_POWER = -0.2  # of turbulent skin friction

_GAS_CONSTANT_J_KG_K = 287.05287
_EARTH_RADIUS_M = 6_356_766.0
# The top of each layer in geopotential metres, and its temperature gradient in K/m.
_LAYERS = (
    (11_000.0, -0.0065),
    (20_000.0, 0.0),
    (32_000.0, 0.001),
    (47_000.0, 0.0028),
    (51_000.0, 0.0),
    (71_000.0, -0.0028),
    (84_852.0, -0.002),
    (math.inf, 0.0),
)


@kernel
def atmosphere(altitude_m: float) -> tuple[float, float, float]:
    """Temperature (K), pressure (Pa) and density (kg/m³) at a geometric altitude."""
    altitude_m = clamp(altitude_m, -5_000.0, 1e6)
    geopotential_m = _EARTH_RADIUS_M * altitude_m / (_EARTH_RADIUS_M + altitude_m)
    base_m, temperature_k, pressure_pa = 0.0, 288.15, 101_325.0
    for top_m, gradient_k_m in _LAYERS:
        rise_m = (geopotential_m if geopotential_m < top_m else top_m) - base_m
        if gradient_k_m == 0.0:
            pressure_pa *= math.exp(-GRAVITY_M_S2 * rise_m / (_GAS_CONSTANT_J_KG_K * temperature_k))
        else:
            ratio = 1.0 + gradient_k_m * rise_m / temperature_k
            pressure_pa *= ratio ** (-GRAVITY_M_S2 / (_GAS_CONSTANT_J_KG_K * gradient_k_m))
            temperature_k *= ratio
        if geopotential_m <= top_m:
            break
        base_m = top_m
    return temperature_k, pressure_pa, pressure_pa / (_GAS_CONSTANT_J_KG_K * temperature_k)


@kernel
def density_at(altitude_m: float) -> float:
    return atmosphere(altitude_m)[2]


def plate_friction(speed_m_s: float, length_m: float) -> float:
    """Prandtl's turbulent skin friction, for each unit of wetted area, at sea level."""
    return float(0.074 * (speed_m_s * length_m / KINEMATIC_VISCOSITY_M2_S) ** REYNOLDS_POWER)


@kernel
def viscosity_ratio(density_ratio: float) -> float:
    """Over that at sea level. It follows the temperature, which stops falling at 11 km."""
    return float(max(density_ratio, 0.297) ** 0.19)


@kernel
def sound_m_s(density_ratio: float) -> float:
    """It follows the temperature too."""
    return float(340.294 * max(density_ratio, 0.297) ** 0.1175)


@kernel
def wave_drag(excess_mach: float) -> float:
    """Lock's law, for so much past the critical Mach number. It is held past the drag's rise."""
    return 20.0 * clamp(excess_mach, 0.0, 0.25) ** 4


def true_per_indicated(altitude_m: float) -> float:
    return math.sqrt(SEA_LEVEL_DENSITY_KG_M3 / density_at(float(altitude_m)))
