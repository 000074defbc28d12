"""Reading AVL's .mass file, and adding up its rows."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.exchange.lines import Line, Lines
from game.physics.records import Floats

_COLUMNS = 10


@dataclass(frozen=True, eq=False)
class MassFile:
    """In its own units, and in axes aft, right and up."""

    path: Path
    length_unit: Line | None  # what follows `Lunit =`
    mass_unit: Line | None
    comments: list[str]
    skipped: list[int]  # the numbers of unknown lines
    first_row: Line
    rows: Floats  # mass x y z Ixx Iyy Izz Ixy Ixz Iyz

    @property
    def mass(self) -> float:
        return float(self.rows[:, 0].sum())

    @property
    def center(self) -> Floats:
        center: Floats = self.rows[:, 0] @ self.rows[:, 1:4] / self.mass
        return center

    @property
    def inertia(self) -> dict[str, float]:
        """About the center of mass. The products are integrals, as ∫xz dm."""
        x, y, z = (self.rows[:, 1:4] - self.center).T
        arms = np.array([y * y + z * z, x * x + z * z, x * x + y * y, x * y, x * z, y * z])
        totals = arms @ self.rows[:, 0] + self.rows[:, 4:].sum(axis=0)
        return dict(zip(("xx", "yy", "zz", "xy", "xz", "yz"), totals.tolist(), strict=True))


def read_mass(path: Path) -> MassFile:
    lines, units, skipped, rows, first_row = Lines(path), {}, [], [], None
    factors, adders = np.ones(_COLUMNS), np.zeros(_COLUMNS)
    while lines.next:
        line = lines.take("a row")
        if setting := re.fullmatch(r"([a-zA-Z]+)\s*=\s*(.*)", line.text):
            units[setting[1].casefold()] = line._replace(text=setting[2])
        elif line.text.startswith("*"):
            factors = _padded(line._replace(text=line.text[1:]).numbers("mass", 9), 1.0)
        elif line.text.startswith("+"):
            adders = _padded(line._replace(text=line.text[1:]).numbers("mass", 9), 0.0)
        elif re.match(r"[-\u2212]?\.?\d", line.text):
            numbers = line.numbers("mass x y z", 6)
            if line.unfinished and len(numbers) in (5, 6):
                raise line.fault("the file ends in the middle of a row. It may be cut off.")
            rows.append(_padded(numbers, 0.0) * factors + adders)
            first_row = first_row or line
        elif sum(bool(re.search(r"\d", word)) for word in line.words) >= 3:
            raise line.fault("a row must start with its mass; put any name after a `!`.")
        else:
            skipped.append(line.number)
    if not first_row:
        raise lines.last.fault(
            "the file ends here, with no row of mass x y z. It may be cut off. "
            "To import without it, move it away."
        )
    file = MassFile(
        path,
        units.get("lunit"),
        units.get("munit"),
        lines.comments,
        skipped,
        first_row,
        np.array(rows),
    )
    if file.mass <= 1e-12:
        raise lines.last.fault(f"the masses add up to {file.mass:g}, but must be more than 0.")
    return file


def _padded(numbers: list[float], missing: float) -> Floats:
    return np.array(numbers + [missing] * (_COLUMNS - len(numbers)))
