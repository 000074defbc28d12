"""chandelle sim"""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from os.path import realpath

from game.cli.output import remark, text_file, writing
from game.cli.streams import ReaderLeft
from game.errors import UserError, printable
from game.files.saving import write_whole
from game.physics.records import Records
from game.sim.commands import Controls
from game.sim.scenario import load_scenario, track_number


def run(options: argparse.Namespace) -> None:
    scenario = load_scenario(options.scenario)
    tracked = track_number([each.name for each in scenario.entries], options.track)
    to_file = options.output not in (None, "-")
    if to_file and options.replay and realpath(options.output) == realpath(options.replay):
        raise UserError(printable(f"{options.replay}: can't hold both the CSV and the replay."))
    # After the files are checked, so that errors are quick.
    from game.pilots.crew import crewed
    from game.replay.file import pack
    from game.replay.making import make_replay
    from game.replay.tape import Tape
    from game.services.dates import now_utc
    from game.sim.csv_log import CsvLog, StepRecorder
    from game.sim.remarks import closing_remarks, remark_on

    sim = crewed(scenario)
    vehicle = sim.vehicles[tracked]
    remark(vehicle.initial.remark)
    with text_file(options.output) if to_file else contextlib.nullcontext(sys.stdout) as stream:
        csv = CsvLog(stream, sim.world.globe)

        def write(log: Records, controls: Sequence[Controls], rates_hz: Sequence[float]) -> None:
            # A reader that leaves ends the CSV, but not a replay that was asked for.
            with contextlib.suppress(*[ReaderLeft] * bool(options.replay)):
                csv.write(log, controls, rates_hz)

        sim.ask_pilots()
        recorder = StepRecorder(write, vehicle)
        tape = Tape(sim, scripted=True) if options.replay else None
        sim.listeners = [recorder, *filter(None, [tape])]
        recorder.begin(sim)
        events = sim.run_to(scenario.file.duration_s, lambda: vehicle.ending)
        sim.ask_pilots()
        recorder.finish()
    if tape:
        tape.record(sim, always=True)
        title = scenario.file.name or sim.player.aircraft.name
        replay = make_replay(sim, tape, title, now_utc())
        with writing(options.replay) as path:
            write_whole(path, pack(replay))
    for line in [*(remark_on(each, vehicle) for each in events), *closing_remarks(vehicle)]:
        remark(line)
