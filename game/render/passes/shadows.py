"""The shadows of trees and buildings: three maps round the camera, each wider than the last."""

from collections.abc import Callable

from pygame import Vector3

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.passes.looks import Outlook
from game.render.resources.targets import Layer
from game.view.axes import onto_cube, orthonormal, vector
from game.view.camera import View

# Each one's uniform and reach, and in which of so many frames it is drawn again.
_CASCADES = (
    ("near_cascade", 70.0, 0, 3),
    ("middle_cascade", 330.0, 1, 6),
    ("far_cascade", 1500.0, 2, 12),
)
_DEPTH_REACHES = 4.0  # as in light.glsl
_NORTH = Vector3(1, 0, 0)

Caster = Callable[[Outlook, float], None]


class Shadows:
    """What casts them stands still, so they are drawn again in turn, a wider one less often."""

    def __init__(self, block: gl.Block) -> None:
        self._block = block
        self._layer = Layer((gl.CASCADES_UNIT, GL.GL_DEPTH_COMPONENT16))

    def set_size(self, size_px: int) -> None:
        """With 0, or with a driver that can't hold them, there are none."""
        widest_px = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_SIZE))
        self._size_px = min(size_px, widest_px // len(_CASCADES))
        self._layer.resize((max(len(_CASCADES) * self._size_px, 1), max(self._size_px, 1)))
        self._middles_m: dict[str, Vector3] = {}  # along the maps' axes
        self._sun: list[float] = []
        self._frames = 0
        self._block.set({"far_cascade": (0, 0, 0, 0)})

    def draw(self, view: View, sun: Floats, cast: Caster) -> None:
        if not (self._size_px and self._layer.usable):
            return
        if turned := sun.tolist() != self._sun:
            self._turn_to(sun)
        self._frames += 1
        right, up, sunward = self._axes
        camera_m, forward = [
            Vector3(right.dot(each), up.dot(each), sunward.dot(each))
            for each in (vector(view.position_m), view.axes.forward)
        ]
        for number, (name, reach_m, turn, frames) in enumerate(_CASCADES):
            wanted_m = camera_m + 0.7 * reach_m * forward
            middle_m = self._middles_m.setdefault(name, wanted_m)
            moved_m = wanted_m - middle_m
            if turned or self._frames % frames == turn or max(map(abs, moved_m)) > 0.1 * reach_m:
                # It moves by whole texels, so that no shadow's edge crawls.
                texel_m = 2 * reach_m / self._size_px
                middle_m += Vector3([round(each / texel_m) * texel_m for each in moved_m])
                self._draw_map(number, view.position_m, middle_m - camera_m, reach_m, cast)
            self._block.set({name: (*(middle_m - camera_m), 1 / reach_m)})

    def _turn_to(self, sun: Floats) -> None:
        sunward, up = orthonormal(vector(sun), _NORTH)
        self._sun, self._middles_m = sun.tolist(), {}
        self._axes = up.cross(sunward), up, sunward
        self._block.set({"shadow_right": tuple(self._axes[0]), "shadow_up": tuple(up)})

    def _draw_map(
        self, number: int, camera_m: Floats, middle_m: Vector3, reach_m: float, cast: Caster
    ) -> None:
        """Its middle is from the camera."""
        square = number * self._size_px, 0, self._size_px, self._size_px
        self._layer.begin()
        QUICK.glEnable(GL.GL_SCISSOR_TEST)
        QUICK.glEnable(GL.GL_DEPTH_CLAMP)
        QUICK.glViewport(*square)
        QUICK.glScissor(*square)
        QUICK.glClear(GL.GL_DEPTH_BUFFER_BIT)
        (right, up, sun), deep_m = self._axes, -_DEPTH_REACHES * reach_m
        center_m = middle_m.x * right + middle_m.y * up + middle_m.z * sun
        to_shadow = onto_cube(right / reach_m, up / reach_m, sun / deep_m, center_m)
        self._block.send(to_shadow)
        cast(Outlook(camera_m, to_shadow), 2 * reach_m)
        QUICK.glDisable(GL.GL_DEPTH_CLAMP)
        QUICK.glDisable(GL.GL_SCISSOR_TEST)
