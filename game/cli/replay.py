"""chandelle replay"""

import argparse

from game.cli.replay_files import replay_named
from game.screens.destinations import ToReplay


def run(options: argparse.Namespace) -> None:
    replay = replay_named(options)
    from game.app import game  # after the file is checked, so that errors are quick

    with game.opened(replay.scenario(), options.size, options.quality) as app:
        app.router.open(ToReplay(lambda: replay))
        game.run(app)
