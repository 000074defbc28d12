"""An imported aircraft as TOML, laid out as the shipped ones are."""

import json
import textwrap
from typing import Any

from game.errors import printable
from game.exchange.notes import Notes
from game.exchange.surfaces import Table

_WIDTH = 100


def aircraft_text(data: Table, source_name: str, notes: Notes) -> str:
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
            rows = textwrap.wrap(", ".join(_value(each).replace(" ", "_") for each in points), 96)
            lines += [f"{_value(name)} = [", *(f"  {row}".replace("_", " ") for row in rows), "]"]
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


def _keys(table: Table) -> list[str]:
    lines = []
    for key, value in sorted(table.items(), key=lambda pair: isinstance(pair[1], list)):
        if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict):
            lines += [f"{key} = [", *(f"  {_value(each)}," for each in value), "]"]
        else:
            lines.append(f"{key} = {_value(value)}")
    return lines


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, float):
        return f"{value:.10g}"
    # JSON's escapes are TOML's too, but leave some letters that an editor would not show.
    letters = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in letters)
