"""Hammer the workshop with clicks, drags and typing, in a window with no display.

./chandelle --dev python -m benchmarks.random_designer [SECONDS [SEED]]
"""

import os
import random
import sys
import tempfile
import time

import pygame

from game.files.folders import named_files
from game.screens.destinations import ToWorkshop
from game.screens.workshop.editor import Editor
from tests.support.workshop import Designer

TEXTS = ["0", "-1", "1e-4", "999", "0.01", "3 ft", "45", "90", "", "NACA 4412", "red", "{x}\"'\\é"]
KEYS = ["Delete", "Tab", "Return", "Up", "Down", "Left", "Right", "1", "2", "3", "4", "Z", "Y", "S"]


def meddle(shop, chance):
    editor, roll = shop.screen, chance.random()

    def anywhere():
        return tuple(chance.uniform(0, side) for side in editor.canvas_size)

    if editor.form.entry and roll < 0.8:
        shop.post(pygame.TEXTINPUT, text=chance.choice(TEXTS))
        shop.stroke("Return")
    elif roll < 0.55:
        spots = [
            each for each in editor.form.spots if each.box and each.row.name not in ("fly", "menu")
        ]
        box = chance.choice([each for each in spots if each.group == "popup"] or spots).box
        at = box.x + chance.random() * box.width, box.y + box.height / 2
        shop.drag(at, (at[0] + chance.choice([0, 0, 0, -150, 80]), at[1]))
    elif roll < 0.75 and (handles := editor.viewport.handles()):
        shop.drag(shop.place_of(chance.choice(handles).at_m), anywhere())
    elif roll < 0.82:
        shop.drag(anywhere(), anywhere(), chance.choice([1, 3]))
    elif roll < 0.86:
        shop.post(pygame.MOUSEWHEEL, y=chance.randint(-9, 9))
    elif roll < 0.97:
        shop.stroke(chance.choice(KEYS), chance.choice([0, pygame.KMOD_LCTRL]))
    else:
        shop.settle()


def main(duration_s=600, seed=0):
    chance, end_s, moves = random.Random(seed), time.monotonic() + duration_s, 0
    shop = Designer((320, 200))
    while time.monotonic() < end_s:
        shop.go(ToWorkshop(chance.choice(sorted(named_files("aircraft")))))
        shop.run(0.1)
        for _ in range(80):
            if isinstance(shop.screen, Editor) and not shop.screen.menu:
                meddle(shop, chance)
                moves += 1
    shop.close()
    print(f"No traceback in {moves} moves")


if __name__ == "__main__":
    home = tempfile.mkdtemp()  # it stays after a fault, with the draft that caused it
    os.environ.update(CHANDELLE_HOME=home, SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    main(*map(int, sys.argv[1:]))
