"""Finding the number in an aircraft's file that a dotted path names."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.aircraft.description import AircraftFile, Surface
from game.design.edits import Edits, Key
from game.errors import UserError, closest
from game.files.other_units import spellings
from game.files.schema import Table, kinds_in, table_in
from game.workshop.stretching import with_span

Setter = Callable[[float], Edits]  # from a value in the unit that the path ends in

_AXES = {"forward": 0, "right": 1, "down": 2, "x": 0, "y": 1, "z": 2}
_ENDS = {"root": 0, "nose": 0, "from": 0, "first": 0, "tip": -1, "tail": -1, "to": -1, "last": -1}


def setter_of(file: AircraftFile, path: str) -> Setter:
    setters = list(_in_table(file, file, (), path.strip().split("."), 1.0))
    return lambda value: {key: new for each in setters for key, new in each(value).items()}


def _in_table(
    file: AircraftFile, table: Table, key: Key, steps: Sequence[str], size: float
) -> Iterator[Setter]:
    """`size` is that of the unit so far, since `inertia_slug_ft2.xx` has it before its end."""
    own = [*type(table).model_fields, *["span_m"] * isinstance(table, Surface)]
    names = {name: (name, 1.0) for name in own}
    names |= {other: (name, each) for name in own for other, each in spellings(name).items()}
    if not steps:
        raise UserError(f"it needs one of these keys after it: {', '.join(own)}.")
    if (step := steps[0].strip().casefold()) not in names:
        guess = closest(step, own)
        hint = f"did you mean `{guess}`?" if guess else f"the keys are: {', '.join(own)}."
        raise UserError(f"`{steps[0]}` is no key there; {hint}")
    name, rest, size = names[step][0], steps[1:], size * names[step][1]
    key, value = (*key, name), getattr(table, name, None)
    field = type(table).model_fields.get(name)  # a surface's span is none
    kinds = set(kinds_in(field.annotation) if field else ())
    if isinstance(value, Table):
        yield from _in_table(file, value, key, rest, size)
    elif isinstance(value, list) and not kinds & {float}:
        for number, after in _picked(name, value, rest):
            yield from _in_table(file, value[number], (*key, number), after, size)
    elif isinstance(value, list):
        yield partial(_in_list, key, value, _component(name, value, rest), size)
    elif value is None and field and (list in kinds or table_in(field.annotation)):
        raise UserError(f"the file doesn't give `{name}`; add it there first.")
    elif field and not kinds & {float, int}:
        raise UserError(f"`{name}` is not a number, so it has no range.")
    elif rest:
        raise UserError(f"`{name}` is one number, so nothing comes after it.")
    elif field:
        yield lambda new: {key: new * size}
    else:
        yield lambda new: with_span(file, int(key[1]), new * size)


def _picked(kind: str, parts: list[Table], steps: Sequence[str]) -> list[tuple[int, Sequence[str]]]:
    """The parts that the first steps name, each with the steps that are left."""
    if not parts:
        raise UserError(f"the file has no `{kind}` there.")
    titles = [str(getattr(each, "name", "") or getattr(each, "input", "")) for each in parts]
    for taken in range(len(steps) - 1, 0, -1):  # a name may have dots in it
        wanted = ".".join(steps[:taken]).strip().casefold()
        if found := [at for at, title in enumerate(titles) if title.strip().casefold() == wanted]:
            return [(at, steps[taken:]) for at in found]
    step = steps[0].strip().casefold() if steps else ""
    if step == "all":
        return [(at, steps[1:]) for at in range(len(parts))]
    if (number := _place(step, len(parts), ends=kind in ("sections", "stations"))) is not None:
        return [(number, steps[1:])]
    if len(parts) == 1 and not step.isdecimal() and step not in titles:
        return [(0, steps)]
    known = ", ".join(f"{at} ({each})" if each else str(at) for at, each in enumerate(titles, 1))
    raise UserError(f"after `{kind}` it needs a name or a number, and then a key: {known}, or all.")


def _place(step: str, count: int, ends: bool) -> int | None:
    """People count from one."""
    numbers = {str(at + 1): at for at in range(count)}
    return _ENDS[step] % count if ends and step in _ENDS else numbers.get(step)


def _component(name: str, values: list[float], steps: Sequence[str]) -> int:
    step, is_place = ".".join(steps).strip().casefold(), len(values) == 3
    number = _AXES[step] if is_place and step in _AXES else _place(step, len(values), not is_place)
    if number is None:
        parts = "`.forward`, `.right` or `.down`" if is_place else "`.from` or `.to`"
        raise UserError(f"`{name}` holds {len(values)} numbers; end with {parts}.")
    return number


def _in_list(key: Key, values: list[float], number: int, size: float, new: float) -> Edits:
    return {key: [new * size if at == number else old for at, old in enumerate(values)]}
