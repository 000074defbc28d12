"""A frame's size, its canvas and its target, kept in step."""

from game.render.overlay import Overlay
from game.render.quality import PRESETS, Quality
from game.render.resources.targets import Size, Target
from game.ui.canvas import Canvas


class Display:
    def __init__(self, quality: Quality, offscreen: bool = False) -> None:
        self.quality, self._sharp = quality, False
        self.target = Target(quality, offscreen)
        self.canvas = Canvas()
        self.overlay = Overlay()

    def set_quality(self, quality: Quality) -> None:
        self.quality, self._sharp = quality, False
        self.target.set_quality(quality)

    def begin(self, size_px: Size, sharp: bool = False) -> None:
        """A `sharp` scene is antialiased and at full size, whatever the preset."""
        if sharp != self._sharp:
            self._sharp = sharp
            self.target.set_quality(PRESETS["high"] if sharp else self.quality)
        size_px = max(size_px[0], 1), max(size_px[1], 1)  # a minimized window may have none
        self.target.resize(size_px)
        self.canvas.begin(size_px)

    def finish(self) -> None:
        while self.canvas.lastly:
            self.canvas.lastly.pop(0)()
        self.overlay.draw(self.target, self.canvas)
