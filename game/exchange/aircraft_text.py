"""An imported aircraft as TOML, laid out as the shipped ones are."""

import textwrap
from typing import Any

from game.errors import printable
from game.exchange.notes import Notes
from game.files.schema import Keys
from game.files.toml_text import literal, pair
from game.units import significant

_WIDTH = 100


def aircraft_text(data: Keys, source_name: str, notes: Notes) -> str:
    data = _rounded(data)
    lines = _comment(f"Imported from {source_name}.")
    lines += _comment("Positions are metres forward, right and down from that file's origin.")
    for heading, sentences in notes.headed:
        lines += ["#", f"# {heading}"]
        lines += [line for each in sentences for line in _comment(each, "- ")]
    lines += [
        "",
        *_keys({key: value for key, value in data.items() if isinstance(value, str | int)}),
    ]
    lines += ["", "[mass]", *_keys(data["mass"])]
    for kind in ("surface", "body"):
        for table in data.get(kind, ()):
            lines += ["", f"[[{kind}]]", *_keys(table)]
    if data.get("coordinates"):
        lines += ["", "# The airfoils that the game doesn't know by name.", "[coordinates]"]
        for name, points in data["coordinates"].items():
            rows = textwrap.wrap(", ".join(literal(each).replace(" ", "_") for each in points), 96)
            lines += [f"{literal(name)} = [", *(f"  {row}".replace("_", " ") for row in rows), "]"]
    return "\n".join(lines) + "\n"


def _comment(text: str, bullet: str = "") -> list[str]:
    first, later = f"# {bullet}", "# " + " " * len(bullet)
    return textwrap.wrap(
        printable(text),
        _WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
    )


def _keys(table: Keys) -> list[str]:
    in_order = sorted(table.items(), key=lambda each: isinstance(each[1], list))
    return [pair(key, value, isinstance(value, list) and len(value) > 1) for key, value in in_order]


def _rounded(value: Any) -> Any:
    """Without the last digits that a change of units leaves."""
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [*map(_rounded, value)]
    return significant(value, 10) if isinstance(value, float) else value
