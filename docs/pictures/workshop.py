"""Redraw the workshop's picture: ./chandelle --dev python -m docs.pictures.workshop"""

import os
import tempfile
from pathlib import Path

from PIL import Image

from tests.support.workshop import Designer

with tempfile.TemporaryDirectory() as home:
    os.environ.update(CHANDELLE_HOME=home, SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    shop = Designer((1280, 720))
    shop.open()
    shop.pick("New aircraft", "Layout", "Twin boom", "Power", "Pusher", "Build it")
    shop.settle()
    shop.click("Wing")
    shop.drag_handle("Tip:", [0.75, 0.6, 0])
    shop.click("3D")
    shop.move((0, 0))
    shop.settle()
    Image.fromarray(shop.pixels().astype("uint8")).save(
        Path(__file__).with_suffix(".jpg"), quality=88
    )
    shop.close()
