"""Flight-testing an aircraft at each of several values of one key."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pydantic import ValidationError

from game.aircraft.description import AircraftFile
from game.cli.report.key_paths import setter_of
from game.design.edits import edited
from game.errors import UserError, printable
from game.files.checking import problems_in

if TYPE_CHECKING:
    from game.analysis.report import Report

_USUAL_COUNT, _MOST_COUNT = 7, 101


class Row(NamedTuple):
    value: float
    report: "Report | None"
    problem: str = ""  # why there is none


class Sweep:
    def __init__(self, text: str, path: Path, file: AircraftFile) -> None:
        """`text` is KEY=FROM:TO or KEY=FROM:TO:COUNT."""
        key, _, reach = text.rpartition("=")
        self.key, self.name, self._file = key.strip(), file.name or path.stem, file
        try:
            if not self.key:
                raise UserError("write it as KEY=FROM:TO, such as mass.mass_kg=900:1200.")
            self.values, self._edits = _values(reach), setter_of(file, key)
        except UserError as error:
            raise UserError(printable(f"--sweep {text}: {error}")) from None

    @property
    def sets_the_mass(self) -> bool:
        return self.key.casefold().startswith("mass.mass_")

    def rows(self, test: Callable[[AircraftFile], "Report"]) -> list[Row]:
        return [self._row(value, test) for value in self.values]

    def _row(self, value: float, test: Callable[[AircraftFile], "Report"]) -> Row:
        try:
            return Row(value, test(edited(self._file, self._edits(value))))
        except ValidationError as error:
            problems = problems_in(error, self._file.model_dump(), AircraftFile)
        except UserError as error:
            first, *problems = str(error).splitlines()  # a list of them comes under the file's name
            problems = problems or [first]
        return Row(value, None, printable(" ".join(each.strip() for each in problems[:2])))


def _values(reach: str) -> list[float]:
    try:
        first, last, *rest = (float(each) for each in reach.split(":"))
    except ValueError:
        first, last, rest = math.nan, math.nan, []
    if len(rest) > 1 or not math.isfinite(last - first):
        raise UserError("after `=` it needs FROM:TO or FROM:TO:COUNT, as numbers with no unit.")
    if first == last:
        raise UserError("FROM and TO are the same.")
    if (count := rest[0] if rest else _USUAL_COUNT) not in range(2, _MOST_COUNT + 1):
        raise UserError(f"COUNT must be a whole number from 2 to {_MOST_COUNT}.")
    shares = (at / (count - 1) for at in range(int(count)))
    digits = 11 - math.floor(math.log10(max(abs(first), abs(last))))  # so that 0 comes out as 0
    return [round(first + share * (last - first), digits) + 0.0 for share in shares]
