"""chandelle hangar"""

import argparse
import contextlib

from game.flight.scenario import ScenarioFile, Start, gather


def run(options: argparse.Namespace) -> None:
    scenario = gather(ScenarioFile(aircraft=options.aircraft, start=Start(on_ground=True)))
    from game.app.game import run_game  # after the files are checked, so that errors are quick

    run_game(scenario, options.size, options.quality, contextlib.nullcontext(), "hangar")
