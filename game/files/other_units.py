"""Keys in the units that handbooks use, such as `span_ft` for `span_m`."""

from collections.abc import Collection
from typing import Any

from game.units import FOOT_M, KNOT_M_S, POUND_KG

_INCH_M, _POUND_FORCE_N = 0.0254, 4.4482216152605
# For the end of a key's name, the ends that may stand in its place, and their sizes.
OTHER_UNITS = {
    "_kg_m2": {"_slug_ft2": _POUND_FORCE_N * FOOT_M},
    "_m_s": {"_kt": KNOT_M_S, "_mph": 0.44704, "_km_h": 1 / 3.6, "_ft_s": FOOT_M},
    "_n_m": {"_lbf_in": _POUND_FORCE_N / _INCH_M},
    "_m2": {"_ft2": FOOT_M**2, "_in2": _INCH_M**2, "_dm2": 0.01},
    "_m": {"_ft": FOOT_M, "_in": _INCH_M, "_cm": 0.01, "_mm": 0.001, "_km": 1000.0},
    "_kg": {"_lb": POUND_KG, "_oz": POUND_KG / 16, "_g": 0.001},
    "_kw": {"_hp": 0.74569987158227, "_w": 0.001},
    "_nm": {"_lbf_ft": _POUND_FORCE_N * FOOT_M},
    "_n": {"_lbf": _POUND_FORCE_N, "_kn": 1000.0},
}


def spellings(key: str) -> dict[str, float]:
    """The other names of a key, each with the factor that turns its value into the key's unit."""
    ending = next((ending for ending in OTHER_UNITS if key.endswith(ending)), "")
    stem = key.removesuffix(ending)
    return {stem + other: size for other, size in OTHER_UNITS.get(ending, {}).items()}


def in_own_units(table: dict[str, Any], keys: Collection[str]) -> dict[str, Any]:
    if all(given in keys for given in table):
        return table
    table = dict(table)
    for key in keys:
        sizes = spellings(key)
        given = [name for name in (key, *sizes) if name in table]
        if len(given) > 1:
            raise ValueError(f"gives one value twice, as `{given[0]}` and `{given[1]}`; keep one")
        if given and given != [key]:
            table[key] = _scaled(table.pop(given[0]), sizes[given[0]])
    return table


def _scaled(value: Any, size: float) -> Any:
    """What is no number is left for the key's own check to name."""
    if isinstance(value, list):
        return [_scaled(each, size) for each in value]
    if isinstance(value, dict):
        return {name: _scaled(each, size) for name, each in value.items()}
    return (
        value * size
        if type(value) is float or (type(value) is int and abs(value) < 1e300)
        else value
    )
