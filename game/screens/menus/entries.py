"""Aircraft and worlds, as a menu lists them."""

from game.errors import UserError
from game.files.folders import Kind, named_files
from game.files.reading import read_toml


def named_entries(kind: Kind, first: str) -> list[tuple[str, str, str]]:
    """Each file's name, its title and its description."""
    entries = []
    for name, path in sorted(
        named_files(kind).items(), key=lambda each: (each[0] != first, each[0])
    ):
        try:
            data = read_toml(path)
        except UserError as error:
            data = {"description": str(error)}
        entries.append(
            (name, str(data.get("name") or name), str(data.get("description") or "")[:600])
        )
    return entries
