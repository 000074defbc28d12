"""What the water reflects: the scene upside down, in a picture of half the size."""

import contextlib
from collections.abc import Iterator
from typing import Any

from game.render import gl
from game.render.gl import GL, QUICK
from game.render.resources.targets import Layer, Size

_MOST_ROWS = 540


class Mirror:
    def __init__(self, block: gl.Block) -> None:
        self._block = block
        self.layer = Layer((gl.MIRROR_UNIT, GL.GL_RGBA8), depth_test=True)

    @contextlib.contextmanager
    def drawing(
        self, size_px: Size, over_water_m: float, shared: dict[str, Any]
    ) -> Iterator[dict[str, Any]]:
        """It gives the uniforms to draw with. Where nothing is drawn, the water shows the sky."""
        share = min(0.5, _MOST_ROWS / size_px[1])
        self.layer.resize((int(share * size_px[0]) + 1, int(share * size_px[1]) + 1))
        self.layer.begin()
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)  # to clear black
        flipped = shared["view_projection"].copy()
        flipped[3] += 2 * over_water_m * flipped[2]
        flipped[2] *= -1
        self._block.send(flipped)
        # The water's own surface is seen from beneath, and so is culled.
        QUICK.glFrontFace(GL.GL_CW)
        yield shared | {"view_projection": flipped}
        QUICK.glFrontFace(GL.GL_CCW)
