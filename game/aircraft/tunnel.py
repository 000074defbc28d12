"""Measuring a model in a steady airflow."""

import math

import numpy as np

from game.physics.kernel import pinned
from game.physics.probe import airflow_from_angles, steady_loads
from game.physics.records import DEMANDS, Floats, Model, new_state
from game.physics.vector import ZERO, Vector


def without_engines(model: Model) -> Model:
    return model._replace(
        engines=model.engines[:0], wash=model.wash[:0], propellers=model.propellers[:0]
    )


def demands_from(named: dict[str, float]) -> Floats:
    return np.array([named.get(name, 0.0) for name in DEMANDS], dtype=float)


class Tunnel:
    def __init__(self, model: Model, density_kg_m3: float) -> None:
        self.model = model
        self.density_kg_m3 = density_kg_m3
        self.wing_height_m = math.inf  # above the ground
        self.state = new_state(model)
        still = np.zeros(len(DEMANDS)), ZERO, ZERO, 1.0, 1.0
        self._steady_loads = pinned(steady_loads, model, new_state(model), *still)

    def loads(
        self,
        airspeed_m_s: float,
        alpha_rad: float = 0.0,
        beta_rad: float = 0.0,
        rates_rad_s: Floats | None = None,
        **demands: float,
    ) -> tuple[Floats, Floats]:
        """Force and moment in body axes. Controls are centered and engines off, unless given."""
        p, q, r = (0.0, 0.0, 0.0) if rates_rad_s is None else rates_rad_s.tolist()
        airflow_m_s = airflow_from_angles(float(airspeed_m_s), alpha_rad, beta_rad)
        force_n, moment_nm = self.measure(demands_from(demands), airflow_m_s, (p, q, r))
        return np.array(force_n), np.array(moment_nm)

    def measure(
        self, demands: Floats, airflow_m_s: Vector, rates_rad_s: Vector = ZERO
    ) -> tuple[Vector, Vector]:
        air = self.density_kg_m3, self.wing_height_m
        return self._steady_loads(self.model, self.state, demands, airflow_m_s, rates_rad_s, *air)

    def lift_n(self, airspeed_m_s: float, alpha_rad: float, **demands: float) -> float:
        force_n, _ = self.loads(airspeed_m_s, alpha_rad, 0.0, None, **demands)
        return float(force_n[0] * np.sin(alpha_rad) - force_n[2] * np.cos(alpha_rad))

    def wing_is_stalled(self) -> bool:
        """In the last measurement."""
        return bool(self.state.air[0]["stalled_share"] > 0)
