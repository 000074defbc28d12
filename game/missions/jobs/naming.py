"""What a job's file calls its aircraft and its world, so that it loads from any folder."""

from pathlib import Path

from game.files.folders import CONFIGS, FOLDER_NAMES, Kind, named_files


def name_for(kind: Kind, path: Path) -> str:
    """Its plain name if that leads to it, and otherwise its whole path."""
    return (
        path.stem if named_files(kind).get(path.stem.casefold()) == path else str(path.absolute())
    )


def shipped(kind: Kind, name: str) -> str:
    """The shipped one, even where a user's file hides it."""
    return name_for(kind, CONFIGS / FOLDER_NAMES[kind] / f"{name}.toml")
