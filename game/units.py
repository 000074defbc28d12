"""Conversions for what people read."""

from collections.abc import Sequence
from typing import NamedTuple

from game.choices import UnitsName

KNOT_M_S = 1852.0 / 3600.0
FOOT_M = 0.3048
POUND_KG = 0.45359237


def significant(value: float, figures: int = 3) -> float:
    return float(f"{value:.{figures}g}")


class Unit(NamedTuple):
    symbol: str
    size: float  # in SI
    decimals: int = 0

    def words(self, value: float) -> str:
        return f"{round(value / self.size, self.decimals) + 0.0:.{self.decimals}f} {self.symbol}"


class Units(NamedTuple):
    speed: Unit
    height: Unit
    climb: Unit


UNITS: dict[UnitsName, Units] = {
    "aviation": Units(Unit("kt", KNOT_M_S), Unit("ft", FOOT_M), Unit("ft/min", FOOT_M / 60, 0)),
    "metric": Units(Unit("km/h", 1 / 3.6), Unit("m", 1.0), Unit("m/s", 1.0, 1)),
}


def list_words(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def distance_words(metres: float) -> str:
    return f"{metres:.0f} m" if metres < 995 else f"{metres / 1000:.1f} km"


def radar_words(speed_m_s: float) -> str:
    return UNITS["metric"].speed.words(speed_m_s)


def clock_words(seconds: float, decimals: int = 0) -> str:
    minutes, rest = divmod(round(seconds, decimals), 60)
    return f"{minutes:.0f}:{rest:0{2 + decimals + bool(decimals)}.{decimals}f}"
