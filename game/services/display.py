"""A frame's size, its canvas and its target, kept in step."""

from game.render.overlay import Overlay
from game.render.quality import Quality
from game.render.resources.targets import Size, Target
from game.ui.canvas import Canvas


class Display:
    def __init__(self, quality: Quality, offscreen: bool = False) -> None:
        self.quality = self._drawn_at = quality
        self.target = Target(quality, offscreen)
        self.canvas = Canvas()
        self.overlay = Overlay()

    def set_quality(self, quality: Quality) -> None:
        self.quality = self._drawn_at = quality
        self.target.set_quality(quality)

    def begin(self, size_px: Size, quality: Quality | None = None) -> None:
        """A `quality` is for this frame's size and antialiasing alone."""
        if (quality := quality or self.quality) != self._drawn_at:
            self._drawn_at = quality
            self.target.set_quality(quality)
        size_px = max(size_px[0], 1), max(size_px[1], 1)  # a minimized window may have none
        self.target.resize(size_px)
        self.canvas.begin(size_px)

    def finish(self) -> None:
        while self.canvas.lastly:
            self.canvas.lastly.pop(0)()
        self.overlay.draw(self.target, self.canvas)
