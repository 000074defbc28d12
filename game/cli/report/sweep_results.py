"""A sweep's rows as a table, as JSON and as curves."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from game.cli.report.figures import BALANCE, MODES, PERFORMANCE, SIZE, Measure, figure
from game.cli.report.sweep import Row, Sweep
from game.cli.report.text import Page
from game.errors import printable

_UNBUILT = "can't be built: "
# Each with its heading, in two lines.
_COLUMNS = (
    ("", "Stall", PERFORMANCE["stall_clean_m_s"]),
    ("Top", "speed", PERFORMANCE["max_level_speed_m_s"]),
    ("Best", "climb", PERFORMANCE["best_climb_m_s"]),
    ("Best", "glide", PERFORMANCE["best_glide_ratio"]),
    ("Least", "sink", PERFORMANCE["min_sink_m_s"]),
    ("Take-", "off", PERFORMANCE["takeoff_roll_m"]),
    ("Roll", "rate", PERFORMANCE["roll_rate_deg_s"]),
    ("Static", "margin", BALANCE["margin"]),
    ("Up", "elev.", BALANCE["elevator"]),
    ("Dutch", "roll", MODES["dutch_roll_zeta"]._replace(label="Dutch roll's damping", unit="")),
)
_ALSO_PLOTTED = MODES["spiral"], SIZE["loading"]


def as_json(sweep: Sweep, rows: Sequence[Row]) -> dict[str, Any]:
    return {
        "name": sweep.name,
        "key": sweep.key,
        "rows": [
            {"value": value, "report": report and report.as_json(), "error": problem or None}
            for value, report, problem in rows
        ],
    }


def print_table(sweep: Sweep, rows: Sequence[Row]) -> None:
    page = Page()
    page.console.print(printable(f"{sweep.name}, by {sweep.key}"), style="bold")
    columns = [each for each in _COLUMNS if _applies(each[2], rows)]
    over, under, measures = zip(*columns, strict=True) if columns else ((), (), ())
    units = (each.unit or "damp." for each in measures)
    lines: list[tuple[str, ...]] = [("", *over), ("", *under), ("Value", *units)]
    warned: dict[str, list[str]] = {}
    for row, value in zip(rows, _spelled(sweep.values), strict=True):
        if not row.report:
            lines.append((value, _UNBUILT + row.problem))
            continue
        found = (each.of(row.report) for each in measures)
        cells = ["-" if each is None else figure(each) for each in found]
        lines.append((value, *cells, "!" * bool(row.report.warnings)))
        for warning in row.report.warnings:
            warned.setdefault(warning, []).append(value)
    page.console.print()
    page.columns(lines, range(3), _UNBUILT)
    notes = (note for row in rows if row.report and not columns for note in row.report.absences)
    page.section("Notes", ((each,) for each in dict.fromkeys(notes)))
    ranges = (
        ("all" if len(values) == len(rows) else ", ".join(values), warning)
        for warning, values in warned.items()
    )
    page.section("Warnings", [(f"At {at}: {warning}",) for at, warning in ranges] or [("None.",)])


def plot(sweep: Sweep, rows: Sequence[Row], path: Path) -> None:
    from game.analysis.plots import save_sweep

    curves = {
        each.label + f" ({each.unit})" * bool(each.unit): _figures(each, rows)
        for each in (*(column[2] for column in _COLUMNS), *_ALSO_PLOTTED)
        if _applies(each, rows)
    }
    save_sweep(sweep.name, sweep.key, sweep.values, curves, path)


def _spelled(values: Sequence[float]) -> list[str]:
    """With the digits that it takes to tell them apart."""
    for digits in range(5, 13):
        if len(set(words := [f"{each:.{digits}g}" for each in values])) == len(values):
            break
    return words


def _figures(measure: Measure, rows: Sequence[Row]) -> list[float | None]:
    return [measure.of(each.report) if each.report else None for each in rows]


def _applies(measure: Measure, rows: Sequence[Row]) -> bool:
    return any(each is not None for each in _figures(measure, rows))
