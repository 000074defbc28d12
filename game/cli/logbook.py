"""chandelle logbook"""

import argparse
import json

from game.career.career import Career
from game.career.catalog import everything
from game.career.licences import LICENCES
from game.career.logbook import Logbook, totals_of
from game.career.market import money_words
from game.career.records import Records
from game.cli.output import remark
from game.errors import printable


def run(options: argparse.Namespace) -> None:
    """It changes no file."""
    records, challenges = Records(remark), everything()
    career, (entries, damaged) = Career(records, remark), Logbook().read()
    for path in damaged:
        remark(f"{path} can't be read, and is left out.")
    results = career.file.result | career.results_due(challenges)
    licences = [each for each in LICENCES.values() if f"lessons/{each.check_ride}" in results]
    totals, standings = totals_of(entries), records.all_standings(challenges)
    if options.json:
        report = {
            "hours": round(totals.hours, 4),
            "flights": totals.flights,
            "landings": totals.landings,
            "licences": [each.key for each in licences],
            "money": career.file.money,
            "jobs": career.file.jobs_done,
            "found": career.file.found,
            "bests": [
                {"challenge": each.best.challenge, "score": each.best.score, "medal": each.medal}
                | {"date": each.best.date, "earlier": each.earlier}
                for each in standings
            ],
        }
        print(json.dumps(report, indent=2, allow_nan=False))
        return
    for label, value in (
        ("Hours", f"{totals.hours:.1f}"),
        ("Flights", totals.flights),
        ("Landings", totals.landings),
        ("Jobs", career.file.jobs_done),
        ("Money", money_words(career.file.money)),
        ("Found", sum(map(len, career.file.found.values()))),
        ("Licences", ", ".join(each.name for each in licences) or "none yet"),
    ):
        print(f"{label:10}{value}")
    print("\nBests" if standings else "\nNo bests yet.")
    for each in standings:
        name = " ".join(each.best.challenge.split()) + " (earlier course)" * each.earlier
        print(printable(f"  {name:40} {each.words:>12}  {each.medal or ''}".rstrip()))
