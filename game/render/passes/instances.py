"""Vertex arrays that draw a mesh once for each of many rows, as planting.py makes them."""

import numpy as np

from game.physics.records import Floats
from game.render import gl
from game.render.passes.looks import Script
from game.render.resources import planting, shapes
from game.render.resources.shapes import Indexed


class Instances:
    """It draws any part of its mesh for its first so many rows."""

    def __init__(self, mesh: Indexed) -> None:
        self._array, self._count, self._rows = gl.VertexArray(), len(mesh[1]), 0
        gl.fill_buffer(self._array.add_buffer(shapes.WIDTHS), mesh[0])
        self._buffer = self._array.add_buffer(planting.WIDTHS, per_instance=True)
        self._array.set_indices(mesh[1])

    def fill(self, rows: Floats) -> None:
        self._rows = len(rows)
        gl.fill_buffer(self._buffer, rows.astype(np.float32, copy=False))

    def draw(self, script: Script) -> None:
        if self._rows:
            self.draw_part(script, 0, self._count, self._rows)

    def draw_part(self, script: Script, first: int, count: int, rows: int) -> None:
        script.draw(self._array, count, first, rows)


class Copies:
    """For a mesh of a few triangles, where a software renderer's cost for each instance tells."""

    def __init__(self, mesh: Indexed) -> None:
        self._mesh, self._room, self._rows = mesh, 0, 0

    def fill(self, rows: Floats) -> None:
        (vertices, indices), self._rows = self._mesh, len(rows)
        if len(rows) > self._room:
            self._room, self._array = len(rows) + 500, gl.VertexArray()
            copies = np.tile(vertices, (self._room, 1))
            gl.fill_buffer(self._array.add_buffer(shapes.WIDTHS), copies)
            self._buffer = self._array.add_buffer(planting.WIDTHS)
            firsts = len(vertices) * np.arange(self._room, dtype=np.uint32)
            self._array.set_indices(np.add.outer(firsts, indices).ravel())
        if len(rows):
            gl.fill_buffer(self._buffer, rows.astype(np.float32).repeat(len(vertices), axis=0))

    def draw(self, script: Script) -> None:
        if self._rows:
            script.draw(self._array, self._rows * len(self._mesh[1]))
