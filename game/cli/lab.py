"""chandelle lab"""

import argparse
import contextlib

from game.cli.output import check_plot_name, writing


def run(options: argparse.Namespace) -> None:
    check_plot_name(options.plot)
    if options.plot:
        from game.analysis.stepping import save_error_plot

        with writing(options.plot) as path:
            save_error_plot(path)
        return
    from game.app.game import run_game
    from game.flight.scenario import ScenarioFile, gather

    scenario = gather(ScenarioFile(aircraft="foamie", world="hills"))
    run_game(scenario, options.size, options.quality, contextlib.nullcontext(), "lab")
