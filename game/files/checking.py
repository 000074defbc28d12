"""Checking a file against its format, and saying what is wrong in the author's terms."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.errors import UserError, closest, printable
from game.files.other_units import spellings
from game.files.reading import parse_toml, read_text, read_toml
from game.files.schema import Table, table_in

T = TypeVar("T", bound=Table)
Location = Sequence[int | str]

_MOST_PROBLEMS_SHOWN = 40
_REQUIREMENTS = {
    "greater_than": "more than {gt:g}",
    "greater_than_equal": "at least {ge:g}",
    "less_than": "less than {lt:g}",
    "less_than_equal": "at most {le:g}",
    "finite_number": "a finite number",
    "float_type": "a number",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "string_too_long": "at most {max_length} characters long",
    "literal_error": "{expected}",
    "list_type": "a list: [a, b], or tables headed with [[double brackets]]",
    "model_type": "a table: {{ key = value }}, or keys under a [single-bracket] heading",
    "dict_type": "a table: {{ key = value }}, or keys under a [single-bracket] heading",
    "too_short": "a list of at least {min_length}",
    "too_long": "a list of at most {max_length}",
}


def load(path: Path, table: type[T]) -> T:
    return check(path, read_toml(path), table)


def load_shared(path: Path, table: type[T]) -> T:
    """For files that many others name. While its text stays the same, it is checked only once."""
    return cast(T, _checked(path, read_text(path), table))


@lru_cache(maxsize=128)
def _checked(path: Path, text: str, table: type[Table]) -> Table:
    return check(path, parse_toml(path, text), table)


def check(path: Path, data: dict[str, Any], table: type[T]) -> T:
    """Validate `data`, or raise one error that lists every problem."""
    try:
        return table.model_validate(data)
    except ValidationError as error:
        raise file_error(path, _problems(error.errors(), data, table)) from None


def problems_in(error: ValidationError, data: dict[str, Any], table: type[Table]) -> list[str]:
    """`data` gives its parts their names."""
    return _problems(error.errors(), data, table)


def file_error(path: Path, problems: Iterable[str]) -> UserError:
    lines = list(dict.fromkeys(problems))
    shown = [f"  {line}" for line in lines[:_MOST_PROBLEMS_SHOWN]]
    heading = f"{path}: {len(lines)} problem{'' if len(lines) == 1 else 's'}"
    if len(lines) > len(shown):
        heading += f", of which the first {len(shown)} are"
    return UserError("\n".join(printable(line) for line in [heading + ":", *shown]))


def _problems(errors: list[ErrorDetails], data: dict[str, Any], table: type[Table]) -> list[str]:
    guesses = {
        error["loc"]: closest(str(error["loc"][-1]), _keys_at(table, error["loc"][:-1]))
        for error in errors
        if error["type"] == "extra_forbidden"
    }
    # A misspelt key is one problem, not an unknown key and a missing one.
    misspelt = {(*location[:-1], guess) for location, guess in guesses.items()}
    problems = []
    for error in errors:
        location = error["loc"]
        if error["type"] == "missing" and location in misspelt:
            continue
        if error["type"] != "extra_forbidden":
            complaint = _complaint(error, table)
        elif guesses[location]:
            complaint = f"is not a known key; did you mean `{guesses[location]}`?"
        else:
            known = ", ".join(_keys_at(table, location[:-1]))
            complaint = f"is not a known key. The keys here are: {known}."
        written = _as_written(location, data)
        if written != location and ", but" in complaint and type(error["input"]) is float:
            own = next(key for key, given in zip(location, written, strict=True) if key != given)
            complaint = complaint.replace(", but", f" as `{own}`, but", 1)
        problems.append(f"{_spell_location(written, data)}: {complaint}")
    return problems


def _as_written(location: Location, data: Any) -> Location:
    """With each key in the unit that the file gave it in."""
    written = []
    for part in location:
        if isinstance(data, dict) and isinstance(part, str) and part not in data:
            part = next((name for name in spellings(part) if name in data), part)
        written.append(part)
        try:
            data = data[part]
        except (LookupError, TypeError):
            data = None
    return tuple(written)


def _complaint(error: ErrorDetails, table: type[Table]) -> str:
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "missing":
        inner = _table_at(table, error["loc"])
        fields = inner.model_fields.items() if inner else ()
        needed = [f"`{key}`" for key, field in fields if field.is_required()]
        return f"is missing; add it{', with ' + ' and '.join(needed) if needed else ''}."
    if kind == "value_error":
        text = str(context["error"])
        return text if text.endswith("?") else text + "."
    if kind not in _REQUIREMENTS:
        return error["msg"] + "."
    complaint = f"is {_spell_value(value)}, but must be {_REQUIREMENTS[kind].format(**context)}."
    if isinstance(value, str) and kind == "literal_error":
        guess = closest(value, context["expected"].split("'")[1::2])
        return complaint + (f" Did you mean `{guess}`?" if guess else "")
    if isinstance(value, str) and kind in ("float_type", "int_type", "bool_type"):
        return complaint + " Write it without quotes or a unit."
    return complaint


def _spell_value(value: object) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return "a table"
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
    return text if len(text) <= 40 else text[:37] + "..."


def _spell_location(location: Location, data: Any) -> str:
    """As in `surface 1 (wing), sections 2, chord_m`. People count from one."""
    text = ""
    after_item = False
    for part in location:
        try:
            data = data[part]
        except (LookupError, TypeError):
            data = None
        if isinstance(part, int):
            name = data.get("name") if isinstance(data, dict) else None
            text += f" {part + 1}" + (f" ({name[:40]})" if isinstance(name, str) else "")
        elif part != "[key]":
            text += (", " if after_item else "." if text else "") + part
        after_item = isinstance(part, int)
    return text or "the file"


def _keys_at(table: type[Table], location: Location) -> list[str]:
    inner = _table_at(table, location)
    return list(inner.model_fields) if inner else []


def _table_at(table: type[Table], location: Location) -> type[Table] | None:
    """The table type at a location, looking through lists, mappings and optional values."""
    for part in location:
        if part in table.model_fields:
            inner = table_in(table.model_fields[str(part)].annotation)
            if inner is None:
                return None
            table = inner
    return table
