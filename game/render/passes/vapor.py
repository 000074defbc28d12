"""Clouds as a volume, marched through in a small picture that is then laid over the scene."""

import math

from game.render import gl
from game.render.gl import GL, QUICK
from game.render.resources.targets import Layer, Target
from game.render.resources.textures import billow_voxels
from game.view.camera import View

_MOST_PIXELS, _LARGEST_SHARE = 800 * 450, 0.6


class Vapor:
    def __init__(self) -> None:
        self.layer = Layer((gl.VAPOR_UNIT, GL.GL_RGBA8), (gl.VAPOR_DEPTH_UNIT, GL.GL_R32F))
        self._march = gl.program("screen.vert", "vapor.frag")
        self._lay = gl.program("screen.vert", "vapor_over.frag")
        self._array, voxels = gl.quad_array(), billow_voxels()
        filters = GL.GL_LINEAR_MIPMAP_LINEAR, GL.GL_LINEAR
        gl.new_texture(gl.BILLOWS_UNIT, *filters, GL.GL_REPEAT, GL.GL_TEXTURE_3D)
        layout = *voxels.shape, 0, GL.GL_RED, GL.GL_UNSIGNED_BYTE, voxels
        GL.glTexImage3D(GL.GL_TEXTURE_3D, 0, GL.GL_R8, *layout)
        GL.glGenerateMipmap(GL.GL_TEXTURE_3D)

    def march(self, target: Target, view: View) -> None:
        width, height = target.scene_size
        share = min(math.sqrt(_MOST_PIXELS / (width * height)), _LARGEST_SHARE)
        self.layer.resize((math.ceil(share * width), math.ceil(share * height)))
        rise, aspect = math.tan(math.radians(view.fov_deg) / 2), target.size[0] / target.size[1]
        self._to_ray = (
            *(view.axes.right * (rise * aspect)),
            *(view.axes.up * rise),
            *view.axes.forward,
        )
        self.layer.begin()
        self._march.use(to_ray=self._to_ray)
        self._array.bind()
        QUICK.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)

    def draw(self, nearest_m: float) -> None:
        """It hides nothing within `nearest_m`."""
        self._lay.use(to_ray=self._to_ray, nearest_m=nearest_m)
        self._array.bind()
        with gl.blending(premultiplied=True):
            QUICK.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)
