"""chandelle lab"""

import argparse

from game.cli.output import check_plot_name, writing
from game.screens.destinations import ToLab


def run(options: argparse.Namespace) -> None:
    check_plot_name(options.plot)
    if options.plot:
        from game.analysis.stepping import save_error_plot

        with writing(options.plot) as path:
            save_error_plot(path)
        return
    from game.app import game
    from game.sim.free_flight import lab_scenario

    with game.opened(lab_scenario(), options.size, options.quality) as app:
        app.router.open(ToLab())
        game.run(app)
