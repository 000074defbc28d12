"""The text of a challenge's file."""

from game.files.schema import FORMAT, Keys
from game.files.toml_text import pair


def toml_of(keys: Keys, aircraft: str, world: str) -> str:
    """With its small tables on one line each, as the shipped challenges are."""
    top = {"format": FORMAT, "name": keys["name"], "aircraft": aircraft, "world": world} | keys
    lists = {key: top.pop(key) for key in ("traffic", "goal") if key in top}
    parts = [_lines(top)]
    parts += [f"[[{key}]]\n{_lines(table)}" for key, tables in lists.items() for table in tables]
    return "\n".join(parts)


def _lines(table: Keys) -> str:
    return "".join(f"{pair(*each)}\n" for each in table.items())
