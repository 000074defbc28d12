"""Framebuffers: where a frame is drawn."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.quality import Quality

Size = tuple[int, int]

_SCENE_UNIT = 21
_TWO_TRIANGLES = np.array([-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1], np.float32)


class _Framebuffer:
    """Its colors are in a `texture`, unless it is `antialiased` or resolves one that is."""

    def __init__(self, size: Size, antialiased: bool, samples: int, depth: bool) -> None:
        self.size, self.texture, self._buffers = size, 0, list[int]()
        self.handle = int(GL.glGenFramebuffers(1))
        QUICK.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.handle)
        if antialiased:
            self._attach_buffer(GL.GL_COLOR_ATTACHMENT0, GL.GL_RGBA8, samples)
        else:
            self._attach_texture()
        if depth:
            self._attach_buffer(GL.GL_DEPTH_ATTACHMENT, GL.GL_DEPTH_COMPONENT24, samples)
        self.usable = _is_complete()

    def _attach_buffer(self, place: int, layout: int, samples: int) -> None:
        self._buffers.append(buffer := int(GL.glGenRenderbuffers(1)))
        GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
        GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, samples, layout, *self.size)
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, place, GL.GL_RENDERBUFFER, buffer)

    def _attach_texture(self) -> None:
        self.texture, flat = int(GL.glGenTextures(1)), GL.GL_TEXTURE_2D
        self.bind_texture()
        GL.glTexParameteri(flat, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
        for axis in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T):
            GL.glTexParameteri(flat, axis, GL.GL_CLAMP_TO_EDGE)
        GL.glTexImage2D(flat, 0, GL.GL_RGBA, *self.size, 0, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, None)
        GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, flat, self.texture, 0)

    def bind_texture(self) -> None:
        GL.glActiveTexture(GL.GL_TEXTURE0 + _SCENE_UNIT)
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.texture)

    def delete(self) -> None:
        GL.glDeleteFramebuffers(1, [self.handle])
        GL.glDeleteTextures([self.texture])
        for buffer in self._buffers:
            GL.glDeleteRenderbuffers(1, [buffer])


class Layer:
    """Textures that a pass draws into, for a later one to read. Each is a unit and a format."""

    def __init__(self, *textures: tuple[int, int], depth_test: bool = False) -> None:
        self._textures, self.size = textures, (0, 0)
        self._handle = int(GL.glGenFramebuffers(1))
        self._depth = int(GL.glGenRenderbuffers(1)) if depth_test else None
        self.resize((1, 1))

    def resize(self, size: Size) -> None:
        if size == self.size:
            return
        self.size, colors = size, list[int]()
        QUICK.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._handle)
        for unit, layout in self._textures:
            texture = gl.new_texture(unit, GL.GL_LINEAR, GL.GL_LINEAR, GL.GL_CLAMP_TO_EDGE)
            if layout == GL.GL_DEPTH_COMPONENT16:
                place, kind = GL.GL_DEPTH_ATTACHMENT, GL.GL_DEPTH_COMPONENT
                compare = GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE
                GL.glTexParameteri(GL.GL_TEXTURE_2D, *compare)
            else:
                place, kind = GL.GL_COLOR_ATTACHMENT0 + len(colors), GL.GL_RGBA
                colors.append(place)
            GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, layout, *size, 0, kind, GL.GL_FLOAT, None)
            GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, place, GL.GL_TEXTURE_2D, texture, 0)
        if self._depth:
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, self._depth)
            GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, GL.GL_DEPTH_COMPONENT24, *size)
            place = GL.GL_DEPTH_ATTACHMENT
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, place, GL.GL_RENDERBUFFER, self._depth)
        GL.glDrawBuffers(colors or [GL.GL_NONE])
        GL.glReadBuffer(GL.GL_NONE)
        self.usable = _is_complete()

    def begin(self) -> None:
        _bind(self._handle, self.size)


class Target:
    """The window or, when `offscreen`, an image.

    The scene has a framebuffer of its own, which may be antialiased, or smaller and stretched.
    The overlay is always sharp.
    """

    def __init__(self, quality: Quality, offscreen: bool) -> None:
        self.set_quality(quality)
        self._offscreen, self.edition = offscreen, 0  # which counts its framebuffers' remakings
        self._stages: list[_Framebuffer] = []  # the scene passes through these, in order
        self._image: _Framebuffer | None = None
        self._resolved = False  # the last stage already holds the scene
        self._square = gl.VertexArray()
        gl.fill_buffer(self._square.add_buffer([2]), _TWO_TRIANGLES)

    def set_quality(self, quality: Quality) -> None:
        self.size: Size = (0, 0)
        self._samples = min(quality.samples, int(GL.glGetIntegerv(GL.GL_MAX_SAMPLES)))
        self._most_pixels = quality.scene_pixels

    def resize(self, size: Size) -> None:
        if size == self.size:
            return
        self.size, self.edition = size, self.edition + 1
        for old in filter(None, (*self._stages, self._image)):
            old.delete()
        shrink = min(math.sqrt(self._most_pixels / (size[0] * size[1])), 1.0)
        scene_size = math.ceil(size[0] * shrink), math.ceil(size[1] * shrink)
        self._stages = []
        if self._samples > 1:
            # Samples can be resolved only into the same size and format.
            self._stages = [
                _Framebuffer(scene_size, True, self._samples, depth=True),
                _Framebuffer(scene_size, True, 0, depth=False),
            ]
        if not (self._stages and self._stages[0].usable):
            for unusable in self._stages:
                unusable.delete()
            self._stages = [_Framebuffer(scene_size, False, 0, depth=True)]
        self._image = _Framebuffer(size, False, 0, depth=False) if self._offscreen else None
        if not all(each.usable for each in filter(None, (*self._stages, self._image))):
            raise UserError(f"the graphics driver can't draw {size[0]}x{size[1]}; try less.")
        last = self._image.handle if self._image else 0
        self._route = [*((stage.handle, stage.size) for stage in self._stages), (last, size)]

    def begin_scene(self) -> None:
        self.resume_scene()
        # The ground and the sky cover every pixel, but a GPU packs samples better if it clears.
        QUICK.glClear(GL.GL_DEPTH_BUFFER_BIT | GL.GL_COLOR_BUFFER_BIT * (self._samples > 1))

    @property
    def scene_size(self) -> Size:
        return self._route[0][1]

    def resume_scene(self) -> None:
        self._resolved = False
        _bind(*self._route[0])

    def begin_overlay(self) -> None:
        if self._stages[0].texture:
            self._stretch(self._stages[0])
            return
        route, self._resolved = self._route[-2 if self._resolved else 0 :], True
        for (source, old), (destination, new) in pairwise(route):
            QUICK.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, source)
            QUICK.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, destination)
            blend = GL.GL_NEAREST if old == new else GL.GL_LINEAR
            QUICK.glBlitFramebuffer(0, 0, *old, 0, 0, *new, GL.GL_COLOR_BUFFER_BIT, blend)
        _bind(*self._route[-1])

    def _stretch(self, scene: _Framebuffer) -> None:
        """Three times as quick as a blit, by llvmpipe's path for desktops' windows.

        That takes two triangles of a BGRA texture, with no depth buffer and nothing drawn over
        them before a flush. It is quickest if it never reads past the texture's edge.
        """
        _bind(*self._route[-1])
        inset_px = 0.0 if scene.size == self.size else 0.6
        shown = tuple(1 - 2 * inset_px / side_px for side_px in scene.size)
        QUICK.glDisable(GL.GL_DEPTH_TEST)
        scene.bind_texture()
        gl.program("stretch.vert", "stretch.frag").use(scene=_SCENE_UNIT, shown=shown)
        self._square.bind()
        QUICK.glDrawArrays(GL.GL_TRIANGLES, 0, 6)
        gl.flush()

    def read(self) -> NDArray[np.uint8]:
        """The finished frame as [row, column, rgb], from the top."""
        _bind(*self._route[-1])
        width, height = self.size
        raw = GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(raw, np.uint8).reshape(height, width, 4)[::-1, :, :3].copy()


def _bind(handle: int, size: Size) -> None:
    QUICK.glBindFramebuffer(GL.GL_FRAMEBUFFER, handle)
    QUICK.glViewport(0, 0, *size)


def _is_complete() -> bool:
    return bool(GL.glCheckFramebufferStatus(GL.GL_FRAMEBUFFER) == GL.GL_FRAMEBUFFER_COMPLETE)
