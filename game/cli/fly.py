"""chandelle fly"""

import argparse
import contextlib
import dataclasses

from game.cli.output import text_file
from game.errors import UserError, printable
from game.flight.scenario import Physics, Scenario, ScenarioFile, Start, gather
from game.world.runways import both_ends


def run(options: argparse.Namespace) -> None:
    physics = Physics(rate_hz=options.physics_hz, stepping=options.stepping)
    file = ScenarioFile.model_construct(
        aircraft=options.aircraft, world=options.world, physics=physics
    )
    scenario = gather(file)
    file = file.model_copy(update={"start": _start(scenario, options.start)})
    from game.app.game import run_game  # after the files are checked, so that errors are quick

    log = text_file(options.log) if options.log else contextlib.nullcontext()
    run_game(dataclasses.replace(scenario, file=file), options.size, options.quality, log)


def _start(scenario: Scenario, where: str | None) -> Start:
    runways = both_ends(scenario.world.runway)
    if where is None and scenario.aircraft.wheel and not scenario.aircraft.surface:
        where = "runway"
    if where == "runway":
        return Start(on_ground=True, runway="" if runways else None, trim=True)
    if where == "final" and not runways:
        raise UserError(printable(f"{scenario.world_path} has no runway to start on final to."))
    if where == "final":
        return Start(final=True)
    if not runways or scenario.world.terrain.kind == "plane":
        return Start(on_ground=False)
    # With the airfield in sight.
    north_m, east_m = runways[0].place_m(-2200, 700).tolist()
    heading_deg = runways[0].heading_deg
    return Start(on_ground=False, north_m=north_m, east_m=east_m, heading_deg=heading_deg)
