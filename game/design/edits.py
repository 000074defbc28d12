"""Changes to an aircraft's file, as data."""

from itertools import pairwise
from typing import Any

from game.aircraft.description import AircraftFile

# The way to a value, by its own name and from 0, as ("surface", 0, "sections", 1, "chord_m").
Key = tuple[str | int, ...]
# Made in order, in the keys' own units. None removes a value, and a list's length appends to it.
Edits = dict[Key, Any]


def edited(file: AircraftFile, edits: Edits) -> AircraftFile:
    """Raises pydantic's ValidationError, a ValueError, if the format doesn't allow the result."""
    return AircraftFile.model_validate(edited_data(file, edits))


def edited_data(file: AircraftFile, edits: Edits) -> dict[str, Any]:
    data = file.model_dump(exclude_unset=True)
    for key, value in edits.items():
        holder: Any = data
        for step, inner in pairwise(key):
            if isinstance(step, str) and holder.get(step) is None:
                holder[step] = [] if isinstance(inner, int) else {}
            holder = holder[step]
        if value is None:
            holder.pop(key[-1], *[None] * isinstance(holder, dict))
        elif isinstance(holder, list) and key[-1] == len(holder):
            holder.append(value)
        else:
            holder[key[-1]] = value
    return data
