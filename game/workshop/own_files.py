"""Making aircraft files in the player's folder."""

import tomllib
from pathlib import Path

from game.aircraft.description import AircraftFile
from game.aircraft.sections.names import names_a_file
from game.design.edits import Edits
from game.errors import UserError
from game.files.folders import CONFIGS, user_folder
from game.files.saving import (
    cannot_save,
    safe_stem,
    write_numbered,
    write_whole,
)
from game.workshop.rewriting import rewritten


def write_new_aircraft(name: str, text: str) -> Path:
    """Under a name that is free, and that hides no shipped aircraft."""
    stem = safe_stem(name).lower() or "aircraft"
    stem = f"my-{stem}" if (CONFIGS / "aircraft" / f"{stem}.toml").exists() else stem
    return write_numbered(user_folder() / "aircraft", stem, ".toml", text.encode())


def new_aircraft(name: str, text: str) -> Path:
    try:
        return write_new_aircraft(name, text)
    except OSError as error:
        raise UserError(cannot_save(user_folder() / "aircraft", error)) from None


def write_test_copy(stem: str, text: str) -> Path:
    """What a test flight flies, so that trying a change doesn't save it."""
    path = user_folder() / "drafts" / "flown" / f"{stem}.toml"
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise UserError(cannot_save(path, error)) from None
    return path


def self_contained(text: str, file: AircraftFile) -> str:
    """`file` is the text as it was read, with its airfoils' files."""
    written = AircraftFile.model_validate(tomllib.loads(text))
    edits: Edits = {
        ("coordinates", name): [list(point) for point in file.coordinates[read]]
        for given, taken in zip(written.surface, file.surface, strict=True)
        for name, read in zip(given.airfoils, taken.airfoils, strict=True)
        if names_a_file(name) and name not in written.coordinates
    }
    return rewritten(text, edits)
