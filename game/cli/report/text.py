"""The flight-test report, for reading."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from game.analysis.advice import length_words
from game.analysis.report import Figures, Report
from game.cli.report.figures import BALANCE, DERIVATIVES, MODES, PERFORMANCE, SIZE, Measure
from game.errors import printable

Row = tuple[str, ...]

_SWINGS = {
    "short_period": ("Short period", "the nose bobs after a nudge"),
    "phugoid": ("Phugoid", "speed and height trade places"),
    "dutch_roll": ("Dutch roll", "the tail wags as the wings rock"),
}


class Page:
    """The terminal, which takes every word as text."""

    def __init__(self) -> None:
        self.console = Console(markup=False, highlight=False, emoji=False)

    def section(self, title: str, rows: Iterable[Row]) -> None:
        table = Table.grid(padding=(0, 3))
        for row in rows:
            table.add_row(*row)
        if table.row_count:
            self.console.print(f"\n{title}", style="bold")
            self.console.print(Padding(table, (0, 2), expand=False))

    def columns(self, rows: Sequence[Row], headings: Container[int], spill: str = "") -> None:
        """No figure is cut short, however narrow the terminal is.

        A cell that starts with `spill` ends its row, and takes all the room that it needs.
        """
        widths = [
            max(cell_len(cell) for cell in column if not (spill and cell.startswith(spill)))
            for column in zip_longest(*rows, fillvalue="")
        ]
        for number, (label, *cells) in enumerate(rows):
            line = label + " " * (widths[0] - cell_len(label))
            for cell, width in zip(cells, widths[1:], strict=False):
                line += " " * (2 + max(width - cell_len(cell), 0)) + cell
            style = "bold" if number in headings else None
            self.console.print(line.rstrip(), style=style, soft_wrap=True)


def print_report(report: Report) -> None:
    page, aircraft, at = Page(), report.aircraft, report.condition
    console, section = page.console, page.section
    console.print(printable(aircraft.name), style="bold")
    facts = f"{aircraft.mass_kg:g} kg"
    if aircraft.reference:
        facts += ", wing {:.4g} m2, span {:.4g} m, chord {:.3g} m".format(*aircraft.reference)
    console.print(facts)
    section(f"Performance at {report.field_altitude_m:g} m", _performance(report))
    if at:
        section(
            f"Balance at {at.airspeed_m_s:.4g} m/s and {report.altitude_m:g} m", _balance(report)
        )
        section("Drag there, as areas", _drag(report.drag_m2))
        section("Modes", _modes(report.modes))
        section("Derivatives (stability axes, per radian)", _derivatives(report.derivatives))
    section("Notes", ((note,) for note in report.absences))
    section("Warnings", _warnings(report))


def print_comparison(first: Report, second: Report) -> None:
    page, reports = Page(), (first, second)
    names = [printable(each) for each in distinct_names(reports)]
    rows: list[Row] = [("", *(each[:20] for each in names), "Difference", "")]
    headings = [0]
    for title, measures in sections(reports).items():
        if found := list(_compared(measures, first, second)):
            headings.append(len(rows) + (len(rows) > 1))
            rows += [("",)] * (len(rows) > 1) + [(title,), *found]
    page.columns(rows, headings)
    for name, report in zip(names, reports, strict=True):
        page.section(f"Notes on {name}", ((note,) for note in report.absences))
        page.section(f"Warnings for {name}", _warnings(report))


def distinct_names(reports: Sequence[Report]) -> list[str]:
    """Two versions of one design often share a name, and then their files' names stand in."""
    for names in (
        [each.aircraft.name for each in reports],
        [each.aircraft.path.stem for each in reports],
    ):
        if len({each[:20] for each in names}) == len(reports):
            return names
    return [f"{at}: {each.aircraft.name}" for at, each in enumerate(reports, start=1)]


def sections(reports: Sequence[Report]) -> dict[str, dict[str, Measure]]:
    altitudes = " and ".join(dict.fromkeys(f"{each.altitude_m:g}" for each in reports))
    return {
        "Size": SIZE,
        f"Performance at {reports[0].field_altitude_m:g} m": PERFORMANCE,
        f"Balance at {altitudes} m": BALANCE,
        "Modes": MODES,
        "Derivatives": DERIVATIVES,
    }


def _compared(measures: dict[str, Measure], first: Report, second: Report) -> Iterator[Row]:
    for measure in measures.values():
        if (values := (measure.of(first), measure.of(second))) != (None, None):
            label = f"  {measure.label}"
            yield label, *map(measure.words, values), *measure.change_words(*values)


def _warnings(report: Report) -> list[Row]:
    return [("!", warning) for warning in report.warnings] or [("None.",)]


def _performance(report: Report) -> Iterator[Row]:
    for measure in PERFORMANCE.values():
        if (value := measure.of(report)) is not None:
            yield measure.label, measure.words(value), measure.other_words(value)


def _balance(report: Report) -> Iterator[Row]:
    at, reference = report.condition, report.aircraft.reference
    assert at and reference
    yield "Angle of attack", f"{math.degrees(at.alpha_rad):.1f} deg"
    yield "Elevator", f"{abs(at.elevator):.0%} nose {'up' if at.elevator >= 0 else 'down'}"
    if (margin := report.derivatives["static_margin"]) is not None:
        gap = length_words(abs(margin) * reference.chord_m)
        side = "behind" if margin > 0 else "ahead of"
        yield "Static margin", f"{margin:.0%}: neutral point {gap} {side} the center of mass"


def _drag(areas_m2: dict[str, float]) -> Iterator[Row]:
    total_m2 = sum(areas_m2.values())
    if total_m2 > 0 and len(areas_m2) > 1:
        for part, area_m2 in areas_m2.items():
            yield printable(part), f"{area_m2:.3g} m2", f"{area_m2 / total_m2:4.0%}"
    yield "in all", f"{total_m2:.3g} m2"


def _decay(growth_per_s: float) -> str:
    if abs(growth_per_s) < 1e-4:
        return "neutral"
    return (
        f"{'doubles' if growth_per_s > 0 else 'halves'} in {math.log(2) / abs(growth_per_s):.3g} s"
    )


def _modes(modes: Figures) -> Iterator[Row]:
    for name, (label, meaning) in _SWINGS.items():
        frequency, ratio = modes[f"{name}_wn_rad_s"], modes[f"{name}_zeta"]
        if frequency is None or ratio is None:
            continue
        beat = "no overshoot"
        if abs(ratio) < 1:
            beat = f"every {math.tau / (frequency * math.sqrt(1 - ratio**2)):.3g} s"
        yield label, f"{meaning}: {beat}, {_decay(-ratio * frequency)} (damping {ratio:.2f})"
    for name, meaning in (("roll", "a roll rate"), ("spiral", "a bank, left alone,")):
        if (root := modes[f"{name}_root_per_s"]) is not None:
            yield name.capitalize(), f"{meaning} {_decay(root).replace('neutral', 'stays')}"


def _derivatives(found: Figures) -> Iterator[Row]:
    for names, variables in (
        (("CL", "CD", "Cm"), ("", "alpha", "alphadot", "q", "u", "de")),
        (("CY", "Cl", "Cn"), ("", "beta", "p", "r", "da", "dr")),
    ):
        yield ("", *(f"{by:>8}" for by in variables))
        for name in names:
            values = (found.get(f"{name}_{by}".rstrip("_")) for by in variables)
            yield (
                name,
                *("" if value is None else f"{round(value, 4) + 0:8.4f}" for value in values),
            )
