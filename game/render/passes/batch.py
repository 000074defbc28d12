"""A mesh of props, held by the driver."""

from game.render import gl
from game.render.passes.looks import Script
from game.render.resources.shapes import WIDTHS, Indexed


class Batch:
    def __init__(self, mesh: Indexed) -> None:
        self._array = gl.VertexArray()
        self._buffer, self.count = self._array.add_buffer(WIDTHS), -1
        self.fill(mesh)

    def fill(self, mesh: Indexed) -> None:
        """As many indices as before are taken to be the same ones."""
        gl.fill_buffer(self._buffer, mesh[0])
        if len(mesh[1]) != self.count:
            self.count = len(mesh[1])
            self._array.set_indices(mesh[1])

    def draw(self, script: Script) -> None:
        script.draw(self._array, self.count)
