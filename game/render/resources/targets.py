"""Framebuffers: where a frame is drawn."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.render import gl
from game.render.gl import GL
from game.render.quality import Quality

Size = tuple[int, int]


class _Framebuffer:
    def __init__(self, size: Size, samples: int) -> None:
        self.size = size
        self.handle = int(GL.glGenFramebuffers(1))
        self._buffers = GL.glGenRenderbuffers(2)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.handle)
        formats = (GL.GL_RGBA8, GL.GL_DEPTH_COMPONENT24)
        places = (GL.GL_COLOR_ATTACHMENT0, GL.GL_DEPTH_ATTACHMENT)
        for buffer, layout, place in zip(self._buffers, formats, places, strict=True):
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
            GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, samples, layout, *size)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, place, GL.GL_RENDERBUFFER, buffer)
        self.usable = _is_complete()

    def delete(self) -> None:
        GL.glDeleteFramebuffers(1, [self.handle])
        GL.glDeleteRenderbuffers(2, self._buffers)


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
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self._handle)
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

    The scene may be antialiased, or drawn smaller and stretched. The overlay is always sharp.
    """

    def __init__(self, quality: Quality, offscreen: bool) -> None:
        self.set_quality(quality)
        self._offscreen, self.edition = offscreen, 0  # which counts its framebuffers' remakings
        self._stages: list[_Framebuffer] = []  # the scene passes through these, in order
        self._image: _Framebuffer | None = None
        self._resolved = False  # the last stage already holds the scene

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
        self._stages = [_Framebuffer(scene_size, self._samples)] if self._samples > 1 else []
        if self._stages and not self._stages[0].usable:
            self._stages.pop().delete()
        # Samples can be resolved only into the same size and format.
        if self._stages or scene_size != size:
            self._stages.append(_Framebuffer(scene_size, 0))
        self._image = _Framebuffer(size, 0) if self._offscreen else None
        if not all(each.usable for each in filter(None, (*self._stages, self._image))):
            raise UserError(f"the graphics driver can't draw {size[0]}x{size[1]}; try less.")

    def begin_scene(self) -> None:
        self.resume_scene()
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)

    @property
    def keeps_scene(self) -> bool:
        """Whether the last frame's scene is still there, to be shown again."""
        return bool(self._stages)

    @property
    def scene_size(self) -> Size:
        return self._route()[0][1]

    def resume_scene(self) -> None:
        self._resolved = False
        _bind(*self._route()[0])

    def begin_overlay(self) -> None:
        route, self._resolved = self._route()[-2 if self._resolved else 0 :], True
        for (source, old), (destination, new) in pairwise(route):
            GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, source)
            GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, destination)
            blend = GL.GL_NEAREST if old == new else GL.GL_LINEAR
            GL.glBlitFramebuffer(0, 0, *old, 0, 0, *new, GL.GL_COLOR_BUFFER_BIT, blend)
        _bind(*self._route()[-1])

    def read(self) -> NDArray[np.uint8]:
        """The finished frame as [row, column, rgb], from the top."""
        _bind(*self._route()[-1])
        width, height = self.size
        raw = GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(raw, np.uint8).reshape(height, width, 4)[::-1, :, :3].copy()

    def _route(self) -> list[tuple[int, Size]]:
        last = self._image.handle if self._image else 0
        return [*((stage.handle, stage.size) for stage in self._stages), (last, self.size)]


def _bind(handle: int, size: Size) -> None:
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, handle)
    GL.glViewport(0, 0, *size)


def _is_complete() -> bool:
    return bool(GL.glCheckFramebufferStatus(GL.GL_FRAMEBUFFER) == GL.GL_FRAMEBUFFER_COMPLETE)
