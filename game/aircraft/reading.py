"""Reading an aircraft's file, with the airfoils' files that it names."""

import os
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from game.aircraft.description import AircraftFile, Section, Surface
from game.aircraft.sections.coordinates import points_in
from game.aircraft.sections.names import names_a_file
from game.errors import UserError
from game.files import checking
from game.files.reading import read_text

P = TypeVar("P", Surface, Section)

_LARGEST_AIRFOIL_BYTES = 500_000


def read_aircraft(path: Path) -> AircraftFile:
    return with_airfoils(path, checking.load_shared(path, AircraftFile))


def with_airfoils(path: Path, file: AircraftFile) -> AircraftFile:
    """The airfoils' coordinates are taken in, and their folders forgotten."""
    outlines, problems = dict(file.coordinates), list[str]()

    def taken_in(part: P, place: str) -> P:
        if not (name := part.airfoil) or not names_a_file(name) or name in file.coordinates:
            return part
        try:
            points = points_in(read_text(_airfoil_path(name, path), _LARGEST_AIRFOIL_BYTES))
        except (UserError, ValueError) as error:
            cause = error if isinstance(error, UserError) else f"{name} {error}."
            problems.append(f"{place}, airfoil: {cause}")
            return part
        key = PureWindowsPath(name.strip()).name
        while outlines.setdefault(key, points) != points:
            key = f"other {key}"
        return part.model_copy(update={"airfoil": key})

    surfaces = []
    for number, surface in enumerate(file.surface, start=1):
        place = f"surface {number}" + f" ({surface.name})" * bool(surface.name)
        sections = [
            taken_in(section, f"{place}, sections {at}")
            for at, section in enumerate(surface.sections, start=1)
        ]
        surfaces.append(taken_in(surface, place).model_copy(update={"sections": sections}))
    if problems:
        raise checking.file_error(path, problems)
    return (
        file.model_copy(update={"surface": surfaces, "coordinates": outlines}) if outlines else file
    )


def airfoil_files(path: Path) -> list[Path]:
    """Those that this aircraft names; none if it can't be read."""
    try:
        file = checking.load_shared(path, AircraftFile)
    except UserError:
        return []
    names = (name for each in file.surface for name in each.airfoils)
    own = (name for name in names if names_a_file(name) and name not in file.coordinates)
    return list(dict.fromkeys(_airfoil_path(name, path) for name in own))


def _airfoil_path(name: str, aircraft_path: Path) -> Path:
    """A path from another machine is looked for beside the aircraft."""
    written = aircraft_path.parent / os.path.expanduser(name.strip().replace("\\", "/"))  # noqa: PTH111
    beside = aircraft_path.parent / written.name
    return next(filter(os.path.isfile, (written, beside)), written)
