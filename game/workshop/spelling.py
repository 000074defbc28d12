"""The units in which a file gives its values."""

import math
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from game.design.edits import Key
from game.files.other_units import OTHER_UNITS, spellings
from game.units import significant

_ENDINGS = sorted(
    ((other, own) for own, others in OTHER_UNITS.items() for other in (own, *others)),
    key=lambda pair: -len(pair[0]),
)
_FIGURES = 6
_LOAD_FACTORS = {"positive_g", "negative_g"}  # which are not in grams


class Spelled(NamedTuple):
    key: Key  # as the file has it, or would have it
    size: float  # of its unit, in the key's own unit
    value: Any  # in the file's unit; None if it is absent


def own_ending(name: str) -> str:
    """As `_m` for `chord_m`; empty if the key takes no other units."""
    return next((ending for ending in OTHER_UNITS if name.endswith(ending)), "")


class Spelling:
    def __init__(self, data: dict[str, Any]) -> None:
        self._data, uses = data, Counter[tuple[str, str]]()
        _count_units(data, uses)
        self._habits = {own: other for (other, own), _ in reversed(uses.most_common())}

    def usual(self, ending: str) -> str:
        """The ending that this file most often has in place of that one."""
        return self._habits.get(ending, ending)

    def name_for(self, name: str, table: object = None) -> tuple[str, float]:
        """The spelling that the table has, or else the file's usual one, and its unit's size."""
        sizes, ending = {name: 1.0} | spellings(name), own_ending(name)
        given = (each for each in sizes if isinstance(table, dict) and each in table)
        spelled = next(given, name.removesuffix(ending) + self.usual(ending))
        return spelled, sizes[spelled]

    def of(self, key: Key) -> Spelled:
        steps, size = list[str | int](), 1.0
        value: Any = self._data
        for step in key:
            if isinstance(step, str):
                step, factor = self.name_for(step, value)
                size, value = size * factor, value.get(step) if value else None
            else:
                value = value[step] if value and step < len(value) else None
            steps.append(step)
        return Spelled(tuple(steps), size, value)


def round_step(most: float) -> float:
    """The largest of 1, 2 and 5, times a power of ten, that is no more than this."""
    power = 10.0 ** math.floor(math.log10(most))
    return max(each * power for each in (1, 2, 5) if each * power <= most * (1 + 1e-9))


def rounded(value: float, grain: float = 0.0) -> float:
    """To a round step of no more than `grain`, and to six figures."""
    if grain > 0:
        value = round(value / round_step(grain)) * round_step(grain)
    return significant(value, _FIGURES) + 0.0


@lru_cache(512)
def _unit_of(name: str) -> tuple[tuple[str, str], ...]:
    return tuple(pair for pair in _ENDINGS if name.endswith(pair[0]))[:1]


def _count_units(value: object, uses: Counter[tuple[str, str]]) -> None:
    if isinstance(value, dict):
        for name in [each for each in value if each not in _LOAD_FACTORS]:
            uses.update(_unit_of(name))
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        _count_units(each, uses)
