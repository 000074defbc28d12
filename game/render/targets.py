"""Framebuffers: where a frame is drawn."""

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.render.gl import GL

Size = tuple[int, int]


class _Framebuffer:
    def __init__(self, size: Size, samples: int) -> None:
        self.handle = int(GL.glGenFramebuffers(1))
        self._buffers = GL.glGenRenderbuffers(2)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.handle)
        formats = (GL.GL_RGBA8, GL.GL_DEPTH_COMPONENT24)
        places = (GL.GL_COLOR_ATTACHMENT0, GL.GL_DEPTH_ATTACHMENT)
        for buffer, layout, place in zip(self._buffers, formats, places, strict=True):
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
            GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, samples, layout, *size)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, place, GL.GL_RENDERBUFFER, buffer)
        self.usable = GL.glCheckFramebufferStatus(GL.GL_FRAMEBUFFER) == GL.GL_FRAMEBUFFER_COMPLETE

    def delete(self) -> None:
        GL.glDeleteFramebuffers(1, [self.handle])
        GL.glDeleteRenderbuffers(2, self._buffers)


class Target:
    """The window or, when `offscreen`, an image. With samples, the scene is antialiased."""

    def __init__(self, samples: int, offscreen: bool) -> None:
        self.size: Size = (0, 0)
        self._samples = min(samples, int(GL.glGetIntegerv(GL.GL_MAX_SAMPLES)))
        self._offscreen = offscreen
        self._sampled: _Framebuffer | None = None
        self._image: _Framebuffer | None = None

    def resize(self, size: Size) -> None:
        if size == self.size:
            return
        self.size = size
        for old in filter(None, (self._sampled, self._image)):
            old.delete()
        self._sampled = _Framebuffer(size, self._samples) if self._samples > 1 else None
        if self._sampled and not self._sampled.usable:
            self._sampled.delete()
            self._sampled = None
        # Samples can be resolved only into the same format, which the window's may not be.
        self._image = _Framebuffer(size, 0) if self._sampled or self._offscreen else None
        if self._image and not self._image.usable:
            raise UserError(f"the graphics driver can't draw {size[0]}x{size[1]}; try less.")

    def begin_scene(self) -> None:
        first = self._sampled or self._image
        self._bind(first.handle if first else 0)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)

    def end_scene(self) -> None:
        if self._sampled and self._image:
            self._copy(self._sampled.handle, self._image.handle)
            if not self._offscreen:
                self._copy(self._image.handle, 0)

    def begin_overlay(self) -> None:
        self._bind(self._image.handle if self._image and self._offscreen else 0)

    def read(self) -> NDArray[np.uint8]:
        """The finished frame as [row, column, rgb], from the top."""
        self.begin_overlay()
        width, height = self.size
        raw = GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(raw, np.uint8).reshape(height, width, 4)[::-1, :, :3].copy()

    def _bind(self, handle: int) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, handle)
        GL.glViewport(0, 0, *self.size)

    def _copy(self, source: int, destination: int) -> None:
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, source)
        GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, destination)
        whole = (0, 0, *self.size)
        GL.glBlitFramebuffer(*whole, *whole, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
