"""What the water reflects: the scene upside down, in a picture of half the size."""

from game.render import gl
from game.render.gl import GL, QUICK
from game.render.resources.targets import Layer, Size
from game.view.axes import Matrix

_MOST_ROWS = 540


class Mirror:
    def __init__(self, block: gl.Block) -> None:
        self._block = block
        self.layer = Layer((gl.MIRROR_UNIT, GL.GL_RGBA8), depth_test=True)

    def begin(self, size_px: Size, over_water_m: float, view_projection: Matrix) -> Matrix:
        """It returns the mirrored view. Where nothing is drawn, the water shows the sky."""
        share = min(0.5, _MOST_ROWS / size_px[1])
        self.layer.resize((int(share * size_px[0]) + 1, int(share * size_px[1]) + 1))
        self.layer.begin()
        QUICK.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)  # to clear black
        (x, y, z, w), down_m = view_projection[8:12], 2 * over_water_m
        shift = down_m * x, down_m * y, down_m * z + view_projection[14], down_m * w
        self._block.send(flipped := (*view_projection[:8], -x, -y, -z, -w, *shift))
        # The water's own surface is seen from beneath, and so is culled.
        QUICK.glFrontFace(GL.GL_CW)
        return flipped

    def end(self) -> None:
        QUICK.glFrontFace(GL.GL_CCW)
