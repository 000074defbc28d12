"""Where shipped data, the user's files and the cache live, and finding a file by its name."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

from game.errors import UserError, closest, printable

Kind = Literal["aircraft", "world", "scenario", "lesson", "challenge"]
FOLDER_NAMES: dict[Kind, str] = {
    "aircraft": "aircraft",
    "world": "worlds",
    "scenario": "scenarios",
    "lesson": "lessons",
    "challenge": "challenges",
}

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package; a checkout keeps it beside.
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent
ASSETS = _DATA / "assets"
CONFIGS = _DATA / "configs"


def user_folder() -> Path:
    moved = os.environ.get("CHANDELLE_HOME")
    if moved:
        return Path(moved).expanduser()
    return platformdirs.user_data_path("chandelle", appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("chandelle", appauthor=False)


def named_files(kind: Kind) -> dict[str, Path]:
    """Shipped and user files by lower-case name. A user's file hides a shipped one."""
    return {
        path.stem.casefold(): path
        for root in (CONFIGS, user_folder())
        for path in sorted((root / FOLDER_NAMES[kind]).glob("*.[tT][oO][mM][lL]"))
        if not path.name.startswith(".")
    }


def find(kind: Kind, name: str, beside: Path = Path()) -> Path:
    """Resolve a path, relative to the folder `beside`, or else a user's or shipped name."""
    known = named_files(kind)
    path = beside / os.path.expanduser(name)  # noqa: PTH111 (Path's version can raise)
    folded = name.casefold()
    if folded in known:
        return known[folded]
    # Files written on Windows separate folders with backslashes.
    for candidate in (path, Path(f"{path}.toml"), beside / name.replace("\\", "/")):
        if os.path.isfile(candidate):  # noqa: PTH113 (Path's version raises on odd names)
            return candidate
    if folded.removesuffix(".toml") in known:
        return known[folded.removesuffix(".toml")]
    guess = closest(Path(name).stem, known)
    hint = f"Did you mean `{guess}`? " if guess else ""
    raise UserError(
        printable(
            f"there is no {kind} named `{name}`, and no file {path}. "
            f"{hint}Known names: {', '.join(sorted(known))}."
        )
    )


def name_for(kind: Kind, path: Path) -> str:
    """What another file calls it: its plain name if that leads to it, or else its whole path."""
    return (
        path.stem if named_files(kind).get(path.stem.casefold()) == path else str(path.absolute())
    )


def shipped(kind: Kind, name: str) -> str:
    """The shipped one, even where a user's file hides it."""
    return name_for(kind, CONFIGS / FOLDER_NAMES[kind] / f"{name}.toml")
