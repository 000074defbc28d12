"""Where an aircraft can fly: by speed and load, and by speed and altitude."""

import math
from typing import NamedTuple

import numpy as np

from game.analysis import performance
from game.analysis.balance import Airframe
from game.analysis.report import Report
from game.physics.air import true_per_indicated
from game.physics.records import Floats

_LEVELS = 9
_GLIDERS_TOP_M = 6000.0  # about as high as a glider goes without oxygen; nothing else stops it


class LoadEnvelope(NamedTuple):
    """The V-n diagram, with flaps up. Speeds are indicated, and the limits are where it breaks."""

    stall_m_s: float
    inverted_stall_m_s: float  # infinite if it can't lift upside down
    most_g: float
    least_g: float
    fastest_m_s: float

    @property
    def corner_m_s(self) -> float:
        """Slower than this, it stalls before a pull can break it."""
        return self.stall_m_s * math.sqrt(self.most_g)

    def loads_g(self, speeds_m_s: Floats) -> tuple[Floats, Floats]:
        """The least and the most."""
        least_g = np.maximum(-((speeds_m_s / self.inverted_stall_m_s) ** 2), self.least_g)
        return least_g, np.minimum((speeds_m_s / self.stall_m_s) ** 2, self.most_g)


class Level(NamedTuple):
    """The true airspeeds that it can keep up at one altitude: level, or else gliding."""

    altitude_m: float
    slowest_m_s: float
    best_m_s: float  # for climbing, or else for gliding
    fastest_m_s: float


def load_envelope(report: Report) -> LoadEnvelope | None:
    if (stall_m_s := _indicated_stall_m_s(report)) is None:
        return None
    tunnel, limits = Airframe(report.aircraft, 0.0).tunnel, report.aircraft.model.airframe[0]
    lifts_n = [tunnel.lift_n(stall_m_s, each) for each in np.radians(range(-30, 36)).tolist()]
    inverted = math.sqrt(max(lifts_n) / -min(lifts_n)) if min(lifts_n) < 0 else math.inf
    strengths = (float(limits[f"strongest_{each}"]) for each in ("g", "negative_g", "m_s"))
    return LoadEnvelope(stall_m_s, stall_m_s * inverted, *strengths)


def speed_envelope(report: Report) -> list[Level]:
    """From sea level up to the service ceiling. One that can't climb is taken as a glider."""
    if (stall_m_s := _indicated_stall_m_s(report)) is None:
        return []
    aircraft, levels = report.aircraft, []
    ceiling_m = service_ceiling_m(report)
    # They crowd toward the top, where the speeds close in.
    shares = np.sin(np.linspace(0, np.pi / 2, _LEVELS))
    for altitude_m in (shares * (ceiling_m or _GLIDERS_TOP_M)).tolist():
        slowest_m_s = stall_m_s * true_per_indicated(altitude_m)
        breaking_m_s = aircraft.model.airframe[0]["strongest_m_s"] * true_per_indicated(altitude_m)
        if ceiling_m:
            climb = performance.measure_climb(aircraft, altitude_m, slowest_m_s)
            if not (climb.best_speed_m_s and climb.best_m_s and climb.best_m_s > 0):
                continue
            speeds_m_s, rates_m_s = np.transpose(climb.curve)
            if first := int((rates_m_s > 0).argmax()):  # it lacks the power to fly near the stall
                near = slice(first - 1, first + 1)
                slowest_m_s = float(np.interp(0, rates_m_s[near], speeds_m_s[near]))
            best_m_s, top_m_s = climb.best_speed_m_s, climb.top_speed_m_s or speeds_m_s[-1]
        else:
            glide = performance.measure_glide(aircraft, altitude_m, slowest_m_s)
            if not glide.best_speed_m_s:
                continue
            best_m_s, top_m_s = glide.best_speed_m_s, breaking_m_s
        if (fastest_m_s := float(min(top_m_s, breaking_m_s))) > slowest_m_s:
            levels.append(Level(altitude_m, slowest_m_s, min(best_m_s, fastest_m_s), fastest_m_s))
    return levels


def service_ceiling_m(report: Report) -> float | None:
    """For one that climbs on past the highest that is tried, that highest."""
    climbs = (report.performance["best_climb_m_s"] or 0) > 1
    return report.performance["ceiling_m"] or (performance.HIGHEST_CEILING_M if climbs else None)


def _indicated_stall_m_s(report: Report) -> float | None:
    stall_m_s = report.performance["stall_clean_m_s"]
    return stall_m_s and stall_m_s / true_per_indicated(report.field_altitude_m)
