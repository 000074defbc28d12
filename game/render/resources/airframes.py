"""An aircraft's mesh on the GPU, and the letters of its registration."""

import numpy as np
from PIL import Image, ImageDraw

from game.aircraft.mesh import builder
from game.aircraft.mesh.assembly import Mesh
from game.aircraft.mesh.coarse import coarse_indices, distinct_rows
from game.aircraft.mesh.livery import ALPHABET, LETTER_ASPECT
from game.render import gl
from game.render.gl import GL, QUICK
from game.ui.glyphs import font

COARSE_PX = 14.0  # in a picture of this radius, the coarse mesh is out by a pixel
# Triangles are in this order, so that one call draws any run of these.
BLADES, SKIN, DARK_GLASS, CLEAR_GLASS, LETTERS, CABIN, FURNITURE, PILOT, DISCS = range(9)
_GROUPS = {builder.BLADE: BLADES, builder.GLASS: DARK_GLASS, builder.CLEAR: CLEAR_GLASS}
_LETTER_PX = 64


class Airframe:
    def __init__(self, mesh: Mesh) -> None:
        self.mesh, self.array = mesh, gl.VertexArray()
        layout = builder.VERTEX
        buffer = self.array.add_buffer([layout[name].shape[0] for name in layout.names or ()])
        materials, groups = mesh.solid["finish"][:, 3], np.full(len(mesh.solid), SKIN)
        for material, group in _GROUPS.items():
            groups[materials == material] = group
        parts = [mesh.solid[groups == group] for group in range(LETTERS)]
        parts += [mesh.letters, *np.split(mesh.cabin, [len(mesh.cabin) - mesh.furniture])]
        parts += [mesh.pilot, mesh.translucent]
        rows = np.concatenate([each.view(np.float32) for each in parts])
        rows = rows.reshape(-1, layout.itemsize // 4)
        firsts, indices = distinct_rows(rows)
        gl.fill_buffer(buffer, distinct := rows[firsts])
        starts = np.cumsum([0, *map(len, parts)])
        outside = indices[: starts[LETTERS]]
        coarse = coarse_indices(distinct.view(layout).ravel(), outside, mesh.radius_m / COARSE_PX)
        kept = coarse.ravel() >= 0
        self.array.set_indices(np.concatenate([indices, coarse.ravel()[kept]]).astype(np.uint32))
        few = len(indices) + np.append(0, np.cumsum(kept))[np.minimum(starts, len(kept))]
        self._starts: list[list[int]] = [starts.tolist(), few.tolist()]

    def draw(self, first: int, last: int, coarse: bool = False, culled: bool = True) -> None:
        start, end = self._starts[coarse][first], self._starts[coarse][last + 1]
        if culled:
            QUICK.glEnable(GL.GL_CULL_FACE)
        gl.draw_triangles(end - start, start)
        if culled:
            QUICK.glDisable(GL.GL_CULL_FACE)


def upload_alphabet() -> None:
    width_px = round(LETTER_ASPECT * _LETTER_PX)
    image = Image.new("L", (width_px * len(ALPHABET), _LETTER_PX))
    pen, face = ImageDraw.Draw(image), font(round(0.86 * _LETTER_PX))
    for at, letter in enumerate(ALPHABET):
        pen.text(
            ((at + 0.5) * width_px, (0.7 if letter == "-" else 0.78) * _LETTER_PX),
            letter,
            255,
            face,
            "ms",
        )
    gl.new_texture(gl.ALPHABET_UNIT, GL.GL_LINEAR_MIPMAP_NEAREST, GL.GL_LINEAR, GL.GL_CLAMP_TO_EDGE)
    gl.fill_texture(np.asarray(image.convert("RGBA")))
