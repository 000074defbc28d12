"""The workshop's picture: one aircraft under lamps, on squared paper or over a drawing."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.aircraft.mesh.assembly import Mesh
from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL
from game.render.quality import PRESETS, Quality
from game.render.resources.targets import Target
from game.view.drawing_view import DrawingView
from game.workshop.spelling import round_step

_WALL = np.array([0.075, 0.11, 0.16, 1], np.float32)
_LEAST_SQUARE = 16.0  # on the canvas
_TRACING_OPACITY = 0.42


class Sheet(NamedTuple):
    """A picture's place among the aircraft's parts."""

    pixels: NDArray[np.uint8]
    frame_m: Floats  # rows: its middle, and the way from there to its right edge and its bottom


def studio_quality(restless: bool) -> Quality:
    """At full size. A software renderer can afford smooth edges only on a picture that is still."""
    return PRESETS["high"]._replace(samples=0 if restless and gl.is_software() else 4)


class Studio:
    def __init__(self) -> None:
        self._model, self._quad = gl.VertexArray(), gl.quad_array()
        self._buffer = self._model.add_buffer([3, 3, 4, 2, 4])
        self._mesh: Mesh | None = None
        self._pixels: NDArray[np.uint8] | None = None
        self._drawn: tuple[object, ...] = ()

    def draw(
        self,
        target: Target,
        view: DrawingView,
        matrix: Floats,
        model: tuple[Mesh, Floats] | None,
        sheet: Sheet | None,
    ) -> None:
        """`model` is a mesh, and its center of mass. A picture that is unchanged is not redrawn."""
        placed = sheet and (id(sheet.pixels), sheet.frame_m.tobytes())
        state = target.edition, matrix.tobytes(), model and model[0], placed
        if state == self._drawn:
            return
        self._drawn = state
        gl.sweep()
        target.begin_scene()
        GL.glClearBufferfv(GL.GL_COLOR, 0, _WALL)
        GL.glDisable(GL.GL_DEPTH_TEST)
        if model and model[0] is not self._mesh:
            self._mesh = model[0]
            gl.fill_buffer(self._buffer, model[0].solid.view(np.float32))
            self._lowest_m = float(model[0].solid["position_m"][:, 2].max() + model[1][2])
        over_floor = model and not view.flat and view.axes[2, 2] > 0.02
        if view.flat:
            reach_m = 0.9 * math.hypot(*view.area[2:]) / view.scale
            self._draw_paper(view, matrix, np.vstack([view.middle_m, reach_m * view.axes[:2]]))
        elif model and over_floor:
            middle_m, reach_m = (*model[1][:2], self._lowest_m), 2.4 * model[0].radius_m
            self._draw_paper(view, matrix, np.vstack([middle_m, reach_m * np.eye(3)[:2]]))
        if sheet:
            self._draw_picture(matrix, sheet)
        if model:
            self._draw_model(view, matrix, *model, bool(over_floor), see_through=bool(sheet))

    def _draw_paper(self, view: DrawingView, matrix: Floats, frame_m: Floats) -> None:
        self._draw_sheet(gl.program("paper.vert", "paper.frag"), matrix, frame_m, square_m(view))

    def _draw_picture(self, matrix: Floats, sheet: Sheet) -> None:
        if sheet.pixels is not self._pixels:
            self._pixels = sheet.pixels
            filters = GL.GL_LINEAR_MIPMAP_LINEAR, GL.GL_LINEAR, GL.GL_CLAMP_TO_EDGE
            gl.new_texture(gl.TRACING_UNIT, *filters)
            gl.fill_texture(sheet.pixels)
        self._draw_sheet(
            gl.program("paper.vert", "paper.frag", "PICTURE"), matrix, sheet.frame_m, 1
        )

    def _draw_sheet(
        self, program: gl.Program, matrix: Floats, frame_m: Floats, by_m: float
    ) -> None:
        places = dict(zip(("middle_m", "across_m", "along_m"), frame_m, strict=True))
        program.use(view_projection=matrix, square_m=float(by_m), picture=gl.TRACING_UNIT, **places)
        self._quad.bind()
        with gl.blending():
            GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)

    def _draw_model(
        self,
        view: DrawingView,
        matrix: Floats,
        mesh: Mesh,
        center_m: Floats,
        shadowed: bool,
        see_through: bool,
    ) -> None:
        placed = {"view_projection": matrix, "center_m": center_m, "floor_m": self._lowest_m}
        self._model.bind()
        GL.glEnable(GL.GL_CULL_FACE)
        if shadowed:
            gl.program("studio.vert", "studio.frag", "SHADOW").use(**placed)
            GL.glDrawArrays(GL.GL_TRIANGLES, 0, len(mesh.solid))
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LEQUAL)
        gl.program("studio.vert", "studio.frag").use(
            to_view=view.axes.T.copy(),
            seam_m=0.0011 * mesh.radius_m + 0.7 / view.scale,
            opacity=_TRACING_OPACITY if see_through else 1.0,
            **placed,
        )
        GL.glColorMask(*[not see_through] * 4)  # then only its nearest skin is blended
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, len(mesh.solid))
        GL.glColorMask(*[True] * 4)
        if see_through:
            with gl.blending():
                GL.glDrawArrays(GL.GL_TRIANGLES, 0, len(mesh.solid))
        GL.glDisable(GL.GL_CULL_FACE)


def square_m(view: DrawingView) -> float:
    """The side of the paper's small squares."""
    return round_step(2.5 * _LEAST_SQUARE / view.scale)
