"""chandelle sim"""

import argparse
import contextlib
import sys

from game.cli.output import remark, text_file
from game.flight.log import CsvLog
from game.flight.scenario import load_scenario


def run(options: argparse.Namespace) -> None:
    scenario = load_scenario(options.scenario)
    # After the files are checked, so that errors are quick.
    from game.flight.ending import damage_words
    from game.flight.flight import Flight
    from game.flight.landing import latest_landing
    from game.flight.script import Script

    flight = Flight(scenario)
    script = Script(flight)
    remark(flight.beginning.remark)
    to_file = options.output not in (None, "-")
    with text_file(options.output) if to_file else contextlib.nullcontext(sys.stdout) as stream:
        log = CsvLog(stream)
        log.write(flight.state.motion, [script.controls], [flight.rate_hz])
        for rows, controls in script.fly_to(scenario.file.duration_s):
            log.write(rows, [controls], [flight.rate_hz])
    if landing := latest_landing(flight.motion, flight.world):
        facts = f"sink {landing.sink_m_s:.2f} m/s, {landing.offset}, bounces: {landing.bounces}"
        remark(f"{landing.verdict}: {facts}.")
    remark(", ".join(damage_words(flight.motion)))
    if flight.ending:
        remark(f"The flight ended at {flight.motion['time_s']:.2f} s. {flight.ending.message}")
