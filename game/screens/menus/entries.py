"""Aircraft and worlds, as a menu lists them."""

from typing import NamedTuple

from game.errors import UserError
from game.files.folders import Kind, named_files
from game.files.reading import read_toml


class Listed(NamedTuple):
    name: str  # as `find` takes it
    title: str
    about: str


def aircraft_entries() -> list[Listed]:
    return _entries("aircraft", first="trainer")


def world_entries() -> list[Listed]:
    return _entries("world", first="hills")


def chosen(entries: list[Listed], name: str) -> Listed:
    """Or the first, if that file has gone."""
    return next((each for each in entries if each.name == name.casefold()), entries[0])


def _entries(kind: Kind, first: str) -> list[Listed]:
    entries = []
    for name, path in named_files(kind).items():
        try:
            data = read_toml(path)
        except UserError as error:
            data = {"description": str(error)}
        title, about = data.get("name") or name, data.get("description") or ""
        entries.append(Listed(name, str(title), str(about)[:600]))
    return sorted(entries, key=lambda each: (each.name != first, each.name))
