"""Six degrees of freedom, with a full inertia tensor."""

from game.physics.air import GRAVITY_M_S2
from game.physics.kernel import Record, kernel
from game.physics.quaternion import quaternion, to_world, turned
from game.physics.vector import Vector, add_scaled, mean, scale, solve, store, transform, vector


@kernel
def velocities_after(
    balance: Record, motion: Record, force_body_n: Vector, moment_body_nm: Vector, dt_s: float
) -> tuple[Vector, Vector]:
    """Linear (world) and angular (body) velocity after these loads and gravity act for `dt_s`."""
    force_ned_n = to_world(quaternion(motion["attitude"]), force_body_n)
    acceleration = add_scaled((0.0, 0.0, GRAVITY_M_S2), force_ned_n, 1.0 / balance["mass_kg"])
    velocity = add_scaled(vector(motion["velocity_ned_m_s"]), acceleration, dt_s)
    rates = _rates_after(balance, vector(motion["rates_body_rad_s"]), moment_body_nm, dt_s)
    return velocity, rates


@kernel
def _rates_after(balance: Record, rates: Vector, moment_nm: Vector, dt_s: float) -> Vector:
    """Euler's equation by the implicit midpoint rule.

    Each pass holds the angular momentum in ω × Iω and solves for ω, so the gyroscopic term does
    no work at any step length, converged or not.
    """
    inertia = balance["inertia_kg_m2"]
    impulse = add_scaled(transform(inertia, rates), moment_nm, 0.5 * dt_s)
    middle = rates
    for _ in range(3):
        x, y, z = scale(transform(inertia, middle), 0.5 * dt_s)
        rows = (
            (inertia[0, 0], inertia[0, 1] + z, inertia[0, 2] - y),
            (inertia[1, 0] - z, inertia[1, 1], inertia[1, 2] + x),
            (inertia[2, 0] + y, inertia[2, 1] - x, inertia[2, 2]),
        )
        middle = solve(rows, impulse)
    return add_scaled(scale(middle, 2.0), rates, -1.0)


@kernel
def move(
    motion: Record, velocity_ned_m_s: Vector, rates_body_rad_s: Vector, touched: bool, dt_s: float
) -> None:
    """Take on new velocities, and move the pose with the mean of the old and the new.

    On the ground it moves with the new ones, which are those that the contacts allow.
    """
    mean_velocity, mean_rates = velocity_ned_m_s, rates_body_rad_s
    if not touched:
        mean_velocity = mean(vector(motion["velocity_ned_m_s"]), velocity_ned_m_s)
        mean_rates = mean(vector(motion["rates_body_rad_s"]), rates_body_rad_s)
    position = add_scaled(vector(motion["position_ned_m"]), mean_velocity, dt_s)
    store(motion["position_ned_m"], position)
    store(motion["attitude"], turned(quaternion(motion["attitude"]), scale(mean_rates, dt_s)))
    store(motion["velocity_ned_m_s"], velocity_ned_m_s)
    store(motion["rates_body_rad_s"], rates_body_rad_s)
