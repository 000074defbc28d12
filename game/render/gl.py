"""Small wrappers round OpenGL 3.3 core."""

import contextlib
import ctypes
import os
import re
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from ctypes import c_char_p, c_float
from functools import cache
from typing import Any

import numpy as np
import OpenGL
from numpy.typing import NDArray
from PIL import Image

from game.errors import UserError
from game.files.folders import ASSETS
from game.render.advice import no_opengl

OpenGL.ERROR_CHECKING = False  # it doubles the cost of a call; the tests ask for errors instead

_video_driver = os.getenv("SDL_VIDEODRIVER")
try:
    from OpenGL import GL as GL
    from OpenGL import platform
    from OpenGL.error import NullFunctionError
    from OpenGL.raw.GL.VERSION import GL_1_1, GL_1_5, GL_2_0
except (ImportError, AttributeError, OSError) as error:  # by the platform, and the missing library
    raise no_opengl(error) from None
if not _video_driver:
    # In a Wayland session PyOpenGL has just named that driver, though only X11 may be in reach.
    os.environ.pop("SDL_VIDEODRIVER", None)


def _taking_bytes(raw: Any, place: int) -> Any:
    """The same call, with bytes for its array. PyOpenGL's conversions cost more than the driver."""
    kinds = [c_char_p if at == place else kind for at, kind in enumerate(raw.argtypes)]
    return platform.nullFunction(raw.__name__, raw.DLL, None, kinds, extension=raw.extension)


_buffer_data = _taking_bytes(GL_1_5.glBufferData, 2)
_texture_data = _taking_bytes(GL_1_1.glTexSubImage2D, 8)
_MOST_COPIED_BYTES = 50_000  # a copy of more takes longer than finding its address
_MATRICES = {9: struct.Struct("9f"), 16: struct.Struct("16f")}
_VECTOR_SETTERS = {
    2: GL_2_0.glUniform2f,
    3: GL_2_0.glUniform3f,
    4: GL_2_0.glUniform4f,
}

Call = tuple[Callable[..., None], tuple[Any, ...]]

_textures: dict[int, int] = {}
_litter: list[tuple[int, list[int]]] = []
_keep_answering: Callable[[], None]


def start_afresh(keep_answering: Callable[[], None]) -> None:
    """For a new context, in which the old handles mean nothing.

    Setting a scene up can take seconds, so its window gets a call between the steps.
    """
    global _litter, _keep_answering
    _litter, _keep_answering = [], keep_answering
    _textures.clear()
    program.cache_clear()
    vars(QUICK).clear()
    is_software.cache_clear()


def _raw(name: str) -> Any:
    """From under PyOpenGL's wrapper, if it has one."""
    return getattr(call := getattr(GL, name), "wrappedOperation", call)


class _Quick:
    """OpenGL's calls at half the cost, for those in every frame.

    They convert nothing and return nothing, so they take only ints, bytes and ctypes values.
    """

    def __getattr__(self, name: str) -> Callable[..., None]:
        # Only a draw is long enough to be worth letting another thread in.
        kind = ctypes.CFUNCTYPE if name.startswith("glDraw") else ctypes.PYFUNCTYPE
        call: Callable[..., None] = ctypes.cast(_raw(name).load(), kind(None))
        setattr(self, name, call)
        return call


QUICK = _Quick()


def sweep() -> None:
    """Free the vertex arrays that nothing uses any more."""
    while _litter:
        handle, buffers = _litter.pop()
        if buffers:
            GL.glDeleteBuffers(len(buffers), buffers)
        GL.glDeleteVertexArrays(1, [handle])


def shader_source(name: str, flags: Sequence[str] = ()) -> str:
    return "\n".join(["#version 330 core", *(f"#define {flag}" for flag in flags), _read(name)])


@cache
def _read(name: str) -> str:
    text = (ASSETS / "shaders" / name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda found: _read(found[1]), text)


def _refusal(what: str, log: bytes | str) -> UserError:
    """PyOpenGL gives an empty log as a str."""
    text = log.decode(errors="replace") if isinstance(log, bytes) else log
    return no_opengl(f"its driver refused {what}: {text}")


class Program:
    def __init__(self, vertex: str, fragment: str, *flags: str) -> None:
        _keep_answering()
        self.handle, sources = GL.glCreateProgram(), ""
        for kind, name in ((GL.GL_VERTEX_SHADER, vertex), (GL.GL_FRAGMENT_SHADER, fragment)):
            shader = GL.glCreateShader(kind)
            GL.glShaderSource(shader, source := shader_source(name, flags))
            sources += source
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise _refusal(name, GL.glGetShaderInfoLog(shader))
            GL.glAttachShader(self.handle, shader)
            GL.glDeleteShader(shader)
        GL.glLinkProgram(self.handle)
        if not GL.glGetProgramiv(self.handle, GL.GL_LINK_STATUS):
            raise _refusal(f"{vertex} with {fragment}", GL.glGetProgramInfoLog(self.handle))
        # Asking the driver for the names would take longer than all the rest.
        names = set(re.findall(r"\w+", " ".join(re.findall(r"\buniform ([^;{]+);", sources))))
        places = {name: int(GL.glGetUniformLocation(self.handle, name)) for name in names}
        self._locations = {name: at for name, at in places.items() if at >= 0}
        self._values: dict[str, Any] = {}
        self._uses = 0
        self.use(**_SAMPLERS)

    def use(self, **uniforms: Any) -> None:
        """Matrices are for row vectors, and may be flat tuples. Unused uniforms are skipped."""
        if self._uses < 2:  # the one before may have been compiled at its first draw
            self._uses += 1
            _keep_answering()
        QUICK.glUseProgram(self.handle)
        values, locations = self._values, self._locations
        for name, value in uniforms.items():
            # An array is new unless it is the same one, so none may be changed in place.
            if name not in locations or value is (last := values.get(name)):
                continue
            if (kind := type(value)) is np.ndarray:
                _set_floats(locations[name], value.ravel().tolist())
            elif kind is type(last) and value == last:
                continue
            elif kind is tuple or kind is list:
                _set_floats(locations[name], value)
            else:
                (GL.glUniform1i if kind is int else GL.glUniform1f)(locations[name], value)
            values[name] = value

    def setting(self, name: str, value: Any) -> Call | None:
        """For a uniform that is never given to `use`: a quick call that sets it, if it is used.

        It is a float or a tuple of them, and each may be a c_float that changes later.
        """
        if name not in self._locations:
            return None
        floats = value if type(value) is tuple else (value,)
        given = [each if type(each) is c_float else c_float(each) for each in floats]
        return getattr(QUICK, f"glUniform{len(floats)}f"), (self._locations[name], *given)


def _set_floats(location: int, floats: Sequence[float]) -> None:
    if len(floats) in _VECTOR_SETTERS:
        _VECTOR_SETTERS[len(floats)](location, *floats)
    else:
        call = QUICK.glUniformMatrix3fv if len(floats) == 9 else QUICK.glUniformMatrix4fv
        call(location, 1, 0, _MATRICES[len(floats)].pack(*floats))


@cache
def program(vertex: str, fragment: str, *flags: str) -> Program:
    return Program(vertex, fragment, *flags)


class Block:
    """The uniform block that every program shares. Its members are floats, vectors and mat4s."""

    def __init__(self, shader: str) -> None:
        self._members: dict[str, tuple[Callable[..., None], int]] = {}
        end = 0
        for kind, name in re.findall(r"(?m)^ +(float|vec\d|mat4) (\w+);", shader_source(shader)):
            size = {"float": 1, "mat4": 16}.get(kind) or int(kind[-1])
            start = end + -end % (size if size < 3 else 4)  # std140's alignment
            self._members[name], end = (
                (struct.Struct(f"{size}f").pack_into, 4 * start),
                start + size,
            )
        self._bytes = bytearray(4 * (end + -end % 4))
        self._buffer = int(GL.glGenBuffers(1))
        self.send((0.0,) * 16)
        GL.glBindBufferBase(GL.GL_UNIFORM_BUFFER, 0, self._buffer)

    def set(self, values: Mapping[str, Any]) -> None:
        members, held = self._members, self._bytes
        for name, value in values.items():
            pack, start = members[name]
            if (kind := type(value)) is tuple:
                pack(held, start, *value)
            elif kind is np.ndarray:
                pack(held, start, *value.tolist())
            else:
                pack(held, start, value)

    def send(self, view_projection: tuple[float, ...]) -> None:
        """For the draws that follow, which are all of one view."""
        pack, start = self._members["view_projection"]
        pack(self._bytes, start, *view_projection)
        QUICK.glBindBuffer(GL.GL_UNIFORM_BUFFER, self._buffer)
        _buffer_data(GL.GL_UNIFORM_BUFFER, len(self._bytes), bytes(self._bytes), GL.GL_STREAM_DRAW)


class VertexArray:
    def __init__(self) -> None:
        _keep_answering()
        self.handle = int(GL.glGenVertexArrays(1))
        self._attributes = 0
        self._buffers: list[int] = []
        self._indices = 0
        self._litter = _litter

    def __del__(self) -> None:
        self._litter.append((self.handle, self._buffers))  # this may run on any thread

    def bind(self) -> None:
        QUICK.glBindVertexArray(self.handle)

    def add_buffer(self, widths: Sequence[int], per_instance: bool = False) -> int:
        """A buffer of interleaved floats that feeds the next attribute locations."""
        self.bind()
        buffer = int(GL.glGenBuffers(1))
        self._buffers.append(buffer)
        QUICK.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        for index, width in enumerate(widths):
            offset = ctypes.c_void_p(4 * sum(widths[:index]))
            GL.glEnableVertexAttribArray(self._attributes)
            GL.glVertexAttribPointer(
                self._attributes, width, GL.GL_FLOAT, GL.GL_FALSE, 4 * sum(widths), offset
            )
            GL.glVertexAttribDivisor(self._attributes, int(per_instance))
            self._attributes += 1
        return buffer

    def set_indices(self, indices: NDArray[np.uint32]) -> None:
        self.bind()
        if not self._indices:
            self._indices = int(GL.glGenBuffers(1))
            self._buffers.append(self._indices)
        QUICK.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self._indices)
        raw = indices.tobytes()
        _buffer_data(GL.GL_ELEMENT_ARRAY_BUFFER, len(raw), raw, GL.GL_STATIC_DRAW)


def fill_buffer(
    buffer: int, floats: NDArray[np.float32] | bytearray, every_frame: bool = False
) -> None:
    QUICK.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
    usage = GL.GL_STREAM_DRAW if every_frame else GL.GL_STATIC_DRAW
    if isinstance(floats, np.ndarray) and floats.nbytes > _MOST_COPIED_BYTES:
        floats = np.ascontiguousarray(floats)
        _buffer_data(GL.GL_ARRAY_BUFFER, floats.nbytes, floats.ctypes.data_as(c_char_p), usage)
    else:
        raw = bytes(floats) if isinstance(floats, bytearray) else floats.tobytes()
        _buffer_data(GL.GL_ARRAY_BUFFER, len(raw), raw, usage)


def quad_array() -> VertexArray:
    """The corners of a square from −1 to 1, for a triangle strip."""
    array = VertexArray()
    fill_buffer(array.add_buffer([2]), np.array([-1, -1, 1, -1, -1, 1, 1, 1], np.float32))
    return array


def draw_triangles(count: int, first: int = 0) -> None:
    """Counts are of the bound array's indices."""
    QUICK.glDrawElements(GL.GL_TRIANGLES, count, GL.GL_UNSIGNED_INT, ctypes.c_void_p(4 * first))


# Each texture keeps a unit of its own, so nothing is rebound during a frame.
ATLAS_UNIT, SHADOW_UNIT, NOISE_UNIT, HEIGHTS_UNIT, LAND_UNIT, RIG_UNIT = range(6)
COVER_UNIT, PUFF_UNIT, PICTURE_UNIT = range(6, 9)
CASCADES_UNIT, MIRROR_UNIT, SKY_UNIT, CLOUD_MAP_UNIT = range(9, 13)
DIALS_UNIT, ALPHABET_UNIT, CABIN_SHADOW_UNIT = range(13, 16)
BILLOWS_UNIT, VAPOR_UNIT, VAPOR_DEPTH_UNIT, PATTERN_UNIT, TRACING_UNIT = range(16, 21)
# Every program finds these by their names.
_SAMPLERS = {
    "atlas": ATLAS_UNIT,
    "picture": PICTURE_UNIT,
    "rig": RIG_UNIT,
    "shadow_map": SHADOW_UNIT,
    "noise": NOISE_UNIT,
    "heights": HEIGHTS_UNIT,
    "land": LAND_UNIT,
    "cover": COVER_UNIT,
    "puff": PUFF_UNIT,
    "cascades": CASCADES_UNIT,
    "mirror": MIRROR_UNIT,
    "sky_map": SKY_UNIT,
    "cloud_map": CLOUD_MAP_UNIT,
    "billows": BILLOWS_UNIT,
    "vapor": VAPOR_UNIT,
    "vapor_nearness": VAPOR_DEPTH_UNIT,
    "patterns": PATTERN_UNIT,
}


def new_texture(
    unit: int, shrinking: int, growing: int, wrap: int, kind: int = GL.GL_TEXTURE_2D
) -> int:
    """It replaces the unit's last one."""
    _keep_answering()
    if unit in _textures:
        GL.glDeleteTextures([_textures[unit]])
    _textures[unit] = texture = int(GL.glGenTextures(1))
    GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
    GL.glBindTexture(kind, texture)
    GL.glTexParameteri(kind, GL.GL_TEXTURE_MIN_FILTER, shrinking)
    GL.glTexParameteri(kind, GL.GL_TEXTURE_MAG_FILTER, growing)
    for axis in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T, GL.GL_TEXTURE_WRAP_R):
        GL.glTexParameteri(kind, axis, wrap)
    GL.glPixelStorei(GL.GL_UNPACK_ALIGNMENT, 1)
    return texture


def blend_mipmaps(units: Sequence[int], blend: bool) -> None:
    shrinking = GL.GL_LINEAR_MIPMAP_LINEAR if blend else GL.GL_LINEAR_MIPMAP_NEAREST
    for unit in units:
        GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
        GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, shrinking)


def repeating_texture(unit: int, pixels: NDArray[np.uint8]) -> None:
    """RGBA, with mipmaps."""
    new_texture(unit, GL.GL_LINEAR_MIPMAP_NEAREST, GL.GL_LINEAR, GL.GL_REPEAT)
    fill_texture(pixels)


def fill_texture(pixels: NDArray[np.uint8]) -> None:
    """RGBA, with its mipmaps. To make those itself, Mesa would first compile for 0.1 s."""
    height, width = pixels.shape[:2]
    # In this mode Pillow treats the four channels alike.
    image = Image.frombuffer("CMYK", (width, height), np.ascontiguousarray(pixels))
    for level in range(max(width, height).bit_length()):
        if level:
            across, down = min(width, 2), min(height, 2)
            width, height = width // across, height // down
            image = image.reduce((across, down), (0, 0, across * width, down * height))
            pixels = np.asarray(image)
        layout = width, height, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE
        GL.glTexImage2D(GL.GL_TEXTURE_2D, level, GL.GL_RGBA8, *layout, pixels)


def refill_texture(unit: int, floats: NDArray[np.float32]) -> None:
    """The first rows of a texture of four floats, from [row, column, channel]."""
    GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
    rows, columns, _ = floats.shape
    layout = GL.GL_RGBA, GL.GL_FLOAT, floats.tobytes()
    _texture_data(GL.GL_TEXTURE_2D, 0, 0, 0, columns, rows, *layout)


class blending:
    """A context for see-through things, which hide nothing behind them."""

    def __init__(self, premultiplied: bool = False) -> None:
        self._own = GL.GL_ONE if premultiplied else GL.GL_SRC_ALPHA

    def __enter__(self) -> None:
        QUICK.glEnable(GL.GL_BLEND)
        QUICK.glBlendFuncSeparate(self._own, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ONE, GL.GL_ONE)
        QUICK.glDepthMask(GL.GL_FALSE)

    def __exit__(self, *_: object) -> None:
        QUICK.glDepthMask(GL.GL_TRUE)
        QUICK.glDisable(GL.GL_BLEND)


def check_version() -> None:
    try:
        name = (GL.glGetString(GL.GL_VERSION) or b"").decode(errors="replace")
    except NullFunctionError:  # SDL has found EGL, but PyOpenGL no libGL
        raise no_opengl("its library is missing") from None
    found = re.match(r"(\d+)\.(\d+)", name)
    if not found or tuple(map(int, found.groups())) < (3, 3):
        raise no_opengl(f"it has {name or 'none'}")


def renderer() -> str:
    return str((GL.glGetString(GL.GL_RENDERER) or b"").decode(errors="replace"))


@cache
def is_software() -> bool:
    name = renderer().lower()
    return any(word in name for word in ("llvmpipe", "softpipe", "software", "basic render"))


def flush() -> None:
    """Let a software renderer start on what it has while Python goes on. A GPU would lose."""
    if is_software():
        GL.glFlush()


def finish() -> None:
    GL.glFinish()


@contextlib.contextmanager
def not_drawing() -> Iterator[None]:
    """To time all that a frame costs but the drawing. The driver takes each call, and drops it."""
    query = int(GL.glGenQueries(1)[0])
    GL.glBeginQuery(GL.GL_SAMPLES_PASSED, query)
    GL.glEndQuery(GL.GL_SAMPLES_PASSED)
    GL.glBeginConditionalRender(query, GL.GL_QUERY_WAIT)
    try:
        yield
    finally:
        GL.glEndConditionalRender()
        GL.glDeleteQueries(1, [query])
