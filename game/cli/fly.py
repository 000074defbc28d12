"""chandelle fly"""

import argparse
import contextlib

from game.cli.output import text_file
from game.flight.scenario import Physics, ScenarioFile, gather


def run(options: argparse.Namespace) -> None:
    physics = Physics(rate_hz=options.physics_hz, stepping=options.stepping)
    file = ScenarioFile.model_construct(
        aircraft=options.aircraft, world=options.world, physics=physics
    )
    scenario = gather(file)
    from game.app.game import run_game  # after the files are checked, so that errors are quick

    log = text_file(options.log) if options.log else contextlib.nullcontext()
    run_game(scenario, options.size, options.quality, log)
