"""chandelle check"""

import argparse
import json
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.aircraft.description import AircraftFile
from game.aircraft.reading import read_aircraft
from game.cli.output import check_plot_name, text_file, writing
from game.errors import UserError, printable
from game.files.folders import find

if TYPE_CHECKING:  # it imports numba, which the first errors mustn't wait for
    from game.analysis.report import Report

_COMPARED = "condition", "reference", "derivatives", "modes", "performance"


def run(options: argparse.Namespace) -> None:
    check_plot_name(options.plot)
    if options.html is not None and Path(options.html).suffix.casefold() not in (".html", ".htm"):
        raise UserError(printable(f"--html {options.html}: must end in .html."))
    names = [options.aircraft] if options.other is None else [options.aircraft, options.other]
    files = [(path := find("aircraft", name), read_aircraft(path)) for name in names]
    if options.sweep is not None:
        _sweep(options, *files[0])
        return
    reports = [_test(options, *each) for each in files]
    if options.plot:
        from game.analysis.plots import save_plots

        with writing(options.plot) as plot_path:
            save_plots(reports, plot_path)
    if options.html:
        from game.cli.report.web_page import page_of

        page = page_of(reports)  # first, so that a failure leaves an old page whole
        with text_file(options.html) as file:
            file.write(page)
    if options.json:
        found = [each.as_json() for each in reports]
        _print_json(found[0] if len(found) == 1 else _comparison(*found))
    else:
        from game.cli.report.text import print_comparison, print_report

        if len(reports) == 1:
            print_report(reports[0])
        else:
            print_comparison(*reports)


def _test(options: argparse.Namespace, path: Path, file: AircraftFile) -> "Report":
    from game.aircraft.loading import build_aircraft, with_mass
    from game.analysis.report import flight_test

    aircraft = build_aircraft(path, file)
    if options.mass:
        aircraft = with_mass(aircraft, options.mass)
    alpha_rad = None if options.alpha is None else math.radians(options.alpha)
    return flight_test(aircraft, options.airspeed, options.altitude, alpha_rad)


def _comparison(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """Each difference is the second's figure less the first's."""

    def change(part: str, key: str) -> float | None:
        old, new = first[part][key], second[part][key]
        return None if old is None or new is None else float(new - old)

    difference = {
        part: {key: change(part, key) for key in first[part] if key != "glide_polar"}
        for part in _COMPARED
    }
    return {"aircraft": [first, second], "difference": difference}


def _sweep(options: argparse.Namespace, path: Path, file: AircraftFile) -> None:
    from game.cli.report.sweep import Sweep

    if options.other is not None or options.html:
        raise UserError("--sweep takes one aircraft, and writes a table, --json or --plot.")
    sweep = Sweep(options.sweep, path, file)
    if options.mass and sweep.sets_the_mass:
        raise UserError("--mass would undo a sweep of the mass; leave it out.")
    from game.cli.report import sweep_results as results

    rows = sweep.rows(lambda changed: _test(options, path, changed))
    if options.plot:
        with writing(options.plot) as plot_path:
            results.plot(sweep, rows, plot_path)
    if options.json:
        _print_json(results.as_json(sweep, rows))
    else:
        results.print_table(sweep, rows)


def _print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))
