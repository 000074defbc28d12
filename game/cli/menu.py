"""chandelle"""

import argparse

from game.career.career import Career
from game.career.records import Records
from game.screens.backdrop import usual_scene
from game.screens.destinations import ToTitle


def run(options: argparse.Namespace) -> None:
    from game.app import game

    problems: list[str] = []  # the game reads these files again, and reports them then
    scene = usual_scene(Career(Records(problems.append), problems.append))
    with game.opened(scene.scenario(), options.size, options.quality) as app:
        app.router.open(ToTitle())
        game.run(app)
