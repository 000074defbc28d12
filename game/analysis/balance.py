"""Wings-level trim of the bare airframe, with a thrust that simply equals the drag."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.tunnel import Tunnel, without_engines
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3, density_at
from game.physics.records import Floats


class Condition(NamedTuple):
    airspeed_m_s: float
    alpha_rad: float
    elevator: float = 0.0


def stability_axes(alpha_rad: float) -> Floats:
    """Its rows are forward along the airflow, right and down, in body axes."""
    sine, cosine = math.sin(alpha_rad), math.cos(alpha_rad)
    return np.array([[cosine, 0, sine], [0, 1, 0], [-sine, 0, cosine]])


class Airframe:
    def __init__(self, aircraft: Aircraft, altitude_m: float) -> None:
        self.aircraft = aircraft
        self.tunnel = Tunnel(without_engines(aircraft.model), density_at(float(altitude_m)))
        self.weight_n = aircraft.mass_kg * GRAVITY_M_S2

    def lift_and_pitch(self, at: Condition, flaps: float = 0.0) -> tuple[float, float]:
        force_n, moment_nm = self.tunnel.loads(
            at.airspeed_m_s, at.alpha_rad, elevator=at.elevator, flaps=flaps, gear=flaps
        )
        return -float(stability_axes(at.alpha_rad)[2] @ force_n), float(moment_nm[1])

    def level(self, airspeed_m_s: float) -> Condition | None:
        """The elevator may come out past its travel. With none, the pitch is left unbalanced."""
        values, nudge = np.zeros(2), 1e-6
        count = 2 if self.aircraft.has("elevator") else 1
        sizes = self.weight_n * np.array([1, self.aircraft.shape.radius_m])

        def errors(guess: Floats) -> Floats:
            loads = self.lift_and_pitch(Condition(airspeed_m_s, *guess.tolist()))
            return (np.subtract(loads, (self.weight_n, 0)) / sizes)[:count]  # type: ignore[no-any-return]

        for _ in range(40):
            error = errors(values)
            if np.abs(error).max() < 1e-10:
                return (
                    None
                    if self.tunnel.wing_is_stalled()
                    else Condition(airspeed_m_s, *values.tolist())
                )
            slopes = [(errors(values + step) - error) / nudge for step in nudge * np.eye(2)[:count]]
            change = np.linalg.lstsq(np.transpose(slopes), -error, rcond=None)[0]
            values[:count] += change / max(np.abs(change / (0.1, 0.5)[:count]).max(), 1)
        return None

    def stall_m_s(self, flaps: float) -> tuple[float, bool]:
        """The least speed of balanced flight, and whether the elevator's travel is what sets it."""
        airframe, traits = self.aircraft.model.airframe[0], self.aircraft.traits
        first_rad = airframe["stall_clean_rad"]
        first_rad += flaps * (airframe["stall_flaps_rad"] - first_rad)
        true_per_indicated = math.sqrt(SEA_LEVEL_DENSITY_KG_M3 / self.tunnel.density_kg_m3)
        speed_m_s = traits.stall_speed_m_s(flaps) * true_per_indicated
        most_n, limited = 0.0, False
        offsets = np.concatenate([np.linspace(-0.9, -0.1, 17), np.linspace(-0.05, 0.3, 29)])
        for alpha_rad in (first_rad + traits.stall_lift_rad * offsets).tolist():
            elevator = self.balancing(Condition(speed_m_s, alpha_rad), flaps)
            if elevator is None:
                limited |= bool(most_n) and alpha_rad < first_rad and not self._foreplane_stalled()
                if most_n and alpha_rad > first_rad:
                    break
                continue
            lift_n, _ = self.lift_and_pitch(Condition(speed_m_s, alpha_rad, elevator), flaps)
            most_n, limited = max(most_n, lift_n), False
        return speed_m_s * math.sqrt(self.weight_n / most_n) if most_n else math.nan, limited

    def _foreplane_stalled(self) -> bool:
        """In the last measurement. A canard is meant to, before its wing can."""
        strips = self.aircraft.model.strips
        ahead = (strips["of_wing"] == 0) & (strips["quarter_chord_m"][:, 0] > 0)
        return bool(self.tunnel.state.flow["stalled"][ahead].any())

    def balancing(self, at: Condition, flaps: float) -> float | None:
        """The elevator that holds this angle of attack, if its travel allows."""

        def pitch_nm(elevator: float) -> float:
            return self.lift_and_pitch(at._replace(elevator=elevator), flaps)[1]

        if not self.aircraft.has("elevator"):
            return 0.0
        # In steps, since a tail can stall short of its travel.
        tried = ((each, pitch_nm(each)) for each in (-1.0, 0.0, 0.35, 0.7, 1.0))
        pairs = (pair for pair in itertools.pairwise(tried) if pair[0][1] < 0 <= pair[1][1])
        if not (bracket := next(pairs, None)):
            return None
        (low, low_nm), (high, high_nm) = bracket
        for _ in range(5):
            middle = low - low_nm * (high - low) / (high_nm - low_nm)
            if (middle_nm := pitch_nm(middle)) < 0:
                low, low_nm = middle, middle_nm
            else:
                high, high_nm = middle, middle_nm
        return middle
