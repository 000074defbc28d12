"""Wind, gusts and the sun."""

import math

import numpy as np

from game.physics.records import GUST, Floats, Records
from game.world.description import Weather

_GUST_COUNT = 16
_GUST_WAVELENGTHS_M = (25.0, 1200.0)
_STRONGEST_GUSTS_M_S = 3.0  # the standard deviation along each axis at turbulence = 1
_LATITUDE_RAD = math.radians(45.0)
_SUN_DECLINATION_RAD = math.radians(12.0)


def wind_ned_m_s(weather: Weather) -> Floats:
    from_rad = math.radians(weather.wind_from_deg)
    return np.array([math.cos(from_rad), math.sin(from_rad), 0.0], np.float64) * -weather.wind_m_s


def gust_records(weather: Weather) -> Records:
    """Seeded waves that shear the air without squeezing it, with Kolmogorov's spectrum."""
    gusts = np.zeros(_GUST_COUNT if weather.turbulence > 0 else 0, GUST)
    if not len(gusts):
        return gusts
    random = np.random.RandomState(weather.seed % 2**32)  # the stream that numpy never changes
    wavelengths_m = np.geomspace(*_GUST_WAVELENGTHS_M, _GUST_COUNT)
    directions = random.normal(size=(_GUST_COUNT, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    across = np.cross(directions, random.normal(size=(_GUST_COUNT, 3)))
    across *= (np.cbrt(wavelengths_m) / np.linalg.norm(across, axis=1))[:, None]
    deviation = math.sqrt(np.sum(across**2) / 6)
    gusts["amplitude_ned_m_s"] = across * weather.turbulence * _STRONGEST_GUSTS_M_S / deviation
    gusts["wave_ned_rad_m"] = directions * (math.tau / wavelengths_m)[:, None]
    gusts["frequency_rad_s"] = 2.0 * math.tau / wavelengths_m  # eddies turn over at about 2 m/s
    gusts["phase_rad"] = random.uniform(0, math.tau, _GUST_COUNT)
    return gusts


def sun_ned(weather: Weather) -> Floats:
    """The direction toward the sun."""
    hour_rad = math.tau * (weather.time_of_day_h - 12) / 24
    to_pole = math.sin(_SUN_DECLINATION_RAD)
    to_equator = math.cos(_SUN_DECLINATION_RAD) * math.cos(hour_rad)
    return np.array(
        [
            to_pole * math.cos(_LATITUDE_RAD) - to_equator * math.sin(_LATITUDE_RAD),
            -math.cos(_SUN_DECLINATION_RAD) * math.sin(hour_rad),
            -to_pole * math.sin(_LATITUDE_RAD) - to_equator * math.cos(_LATITUDE_RAD),
        ]
    )
