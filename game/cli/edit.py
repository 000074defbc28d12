"""chandelle edit"""

import argparse

from game.aircraft.reading import read_aircraft
from game.files.folders import find
from game.screens.destinations import ToWorkshop
from game.sim.free_flight import title_scenario


def run(options: argparse.Namespace) -> None:
    if options.aircraft:
        read_aircraft(find("aircraft", options.aircraft))
    from game.app import game  # after the file is checked, so that errors are quick

    with game.opened(title_scenario(), options.size, options.quality) as app:
        app.router.open(ToWorkshop(options.aircraft))
        game.run(app)
