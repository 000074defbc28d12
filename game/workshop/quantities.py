"""Numbers with units, as people type and read them."""

import math
import re

from game.errors import UserError
from game.files.other_units import OTHER_UNITS

# By a key's ending: the size of each unit that may be typed, by its plainest spelling.
_SIZES = {own: {own: 1.0, **others} for own, others in OTHER_UNITS.items()} | {
    "_deg": {"_deg": 1.0, "_rad": math.degrees(1)},
    "%": {"%": 0.01},
}
_SYMBOLS = {
    **{"_deg": "°", "_kw": "kW", "_w": "W", "_n": "N", "_kn": "kN", "_nm": "N·m", "_hz": "Hz"},
    **{"_kg_m2": "kg·m²", "_slug_ft2": "slug·ft²", "_lbf_ft": "lbf·ft", "_n_m": "N/m"},
    **{"_deg_s": "°/s"},
}
_WORDS = {
    **{"'": "ft", "’": "ft", "′": "ft", "feet": "ft", "foot": "ft", "lbs": "lb", "kts": "kt"},  # noqa: RUF001
    **{'"': "in", "”": "in", "″": "in", "inch": "in", "inches": "in", "knots": "kt"},
    **{"metre": "m", "metres": "m", "meter": "m", "meters": "m", "kph": "km/h", "kmh": "km/h"},
    **{"degree": "°", "degrees": "°", "deg": "°", "pounds": "lb", "grams": "g"},
}
_TERM = re.compile(r"\s*((?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?)\s*((?:[^\d\s.,]+(?:2\b)?)?)")
_LARGEST = 1e100
OTHER_ENDINGS = ("_deg_s", "_kg_h", "_deg", "_rpm", "_hz", "_s")


def symbol_of(ending: str) -> str:
    return _SYMBOLS.get(ending) or ending.lstrip("_").replace("_", "/").replace("2", "²")


def size_of(own: str, ending: str) -> float:
    return _SIZES.get(own, {}).get(ending, 1.0)


def figure(value: float) -> str:
    """To four figures, with no exponent."""
    if abs(value) < 5e-5:
        return "0"
    decimals = min(max(3 - math.floor(math.log10(abs(value))), 0), 4)
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".") if decimals else f"{value:.0f}"


def words_for(value: float, own: str, shown: str) -> str:
    """A value in the unit `own`, written in the unit `shown`."""
    symbol, value = symbol_of(shown), round(value, 2) if own == "_deg" else value
    return figure(value / size_of(own, shown)) + " " * (symbol not in ("", "°", "%")) + symbol


def value_in(text: str, own: str, shown: str) -> float:
    """In the unit `own`. A bare number is in the unit `shown`, and 5 ft 6 in is a sum."""
    rest = text.strip().casefold().replace("−", "-")
    sign, rest = -1 if rest.startswith("-") else 1, rest.lstrip("+-")
    sizes = {_plain(symbol_of(end)): size for end, size in _SIZES.get(own, {own: 1.0}).items()}
    terms = _TERM.findall(rest)
    bare = any(not unit for _, unit in terms)
    if not terms or _TERM.sub("", rest).strip() or (len(terms) > 1 and bare):
        raise UserError(f"“{text[:40]}” is not a number, such as {words_for(2.5, shown, shown)}.")
    total = 0.0
    for number, unit in terms:
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", number):
            raise UserError(
                f"“{number}” could mean two things: leave out the comma, or use a point."
            )
        size = sizes.get(_plain(_WORDS.get(unit, unit))) if unit else size_of(own, shown)
        if size is None:
            known = ", ".join(map(symbol_of, _SIZES.get(own, [own])))
            raise UserError(f"This is not measured in “{unit}”." + f" Use {known}." * bool(known))
        total += float(number.replace(",", ".")) * size
    if not total < _LARGEST:
        raise UserError(f"“{text[:40]}” is too large.")
    return sign * total


def _plain(symbol: str) -> str:
    return symbol.casefold().replace("²", "2").replace("·", "")
