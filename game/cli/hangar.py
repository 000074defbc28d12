"""chandelle hangar"""

import argparse

from game.screens.destinations import ToHangar
from game.sim.free_flight import hangar_scenario


def run(options: argparse.Namespace) -> None:
    scenario = hangar_scenario(options.aircraft)
    from game.app import game  # after the files are checked, so that errors are quick

    with game.opened(scenario, options.size, options.quality) as app:
        app.router.open(ToHangar(options.aircraft))
        game.run(app)
