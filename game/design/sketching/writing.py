"""A sketch as the text of an aircraft file."""

from typing import Any

from game.aircraft.description import AircraftFile
from game.files.toml_text import literal, pair

_HEADER = """\
# A first sketch: sized by rules of thumb, then balanced and trimmed with the flight model.
# Positions are metres forward, right and down from the cabin's middle line, at the front of the
# wing's root. docs/aircraft.md explains every key.
"""
_TABLES = "mass", "surface", "body", "strut", "engine", "wheel", "payload"
_ORDER = (
    *("format", "name", "description", "input", "kind", "mirror", "airfoil", "mass_kg", "fuel_kg"),
    *("position_m", "leading_edge_m", "center_m", "from_m", "to_m", "forward_m", "span"),
    "height",
)
_NOTES = {
    "cruise_m_s": "it is trimmed for this speed",
    "eye_m": "a camera on its back",
    "mass.mass_kg": "as flown, with everything aboard",
    "mass.center_m": "further forward is steadier, and further aft is livelier",
    "surface.sections": "root to tip",
    "body.stations": "nose to tail",
    "body.window": "height runs from belly to top",
    "engine.right_thrust_deg": "against the propeller's swirl",
    "engine.down_thrust_deg": "so that power doesn't push the nose down",
    "wheel.position_m": "the bottom of the tire",
}


def text_of(file: AircraftFile) -> str:
    data = {"format": file.format, **file.model_dump(exclude_unset=True)}
    top = {key: data.pop(key) for key in list(data) if key not in _TABLES}
    blocks = [_HEADER + _pairs(top, ""), f"[mass]\n{_pairs(data.pop('mass'), 'mass.')}"]
    for name, tables in data.items():
        blocks += [f"[[{name}]]\n{_pairs(each, f'{name}.')}" for each in tables]
    return "\n".join(blocks)


def _ordered(value: Any) -> Any:
    """In each table, what names and places a part comes first, and its long lists last."""

    def rank(key: str) -> int:
        is_long = isinstance(value[key], list | dict)
        return _ORDER.index(key) if key in _ORDER else len(_ORDER) + is_long

    if isinstance(value, dict):
        return {key: _ordered(value[key]) for key in sorted(value, key=rank)}
    return [*map(_ordered, value)] if isinstance(value, list) else value


def _pairs(table: dict[str, Any], prefix: str) -> str:
    lines = []
    for key, value in _ordered(table).items():
        note = f" # {_NOTES[prefix + key]}" if prefix + key in _NOTES else ""
        if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict):
            lines += [f"{key} = [{note}", *(f"  {literal(each)}," for each in value), "]"]
        else:
            lines.append(pair(key, value) + note)
    return "".join(f"{line}\n" for line in lines)
