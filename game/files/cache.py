"""Things that are slow to make, kept between runs."""

import contextlib
import hashlib
import io
import os
import pickle
import sys
import threading
import zlib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import BinaryIO, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np
import pydantic

from game.files.folders import ASSETS, PACKAGE, cache_folder

P = ParamSpec("P")
T = TypeVar("T")

_MOST_FILES, _MOST_BYTES = 256, 250_000_000  # of each kind
_CHECKSUM_BYTES = 4


class Key(NamedTuple):
    """All that a thing depends on."""

    kind: str
    facts: object  # whose repr tells them in full, as an array's doesn't
    packages: tuple[str, ...] = ("",)  # whose code has a say in it: by default, all

    @property
    def path(self) -> Path:
        told = repr((self.facts, *map(_code_digest, self.packages)))
        return cache_folder() / "made" / self.kind / hashlib.sha256(told.encode()).hexdigest()[:32]


def is_cached(key: Key) -> bool:
    return os.path.isfile(key.path)  # noqa: PTH113 (Path's version can raise)


def cached(key: Key, make: Callable[[], T], shared: object = None) -> T:
    """The result of `make`, from the disk if it is there.

    Each call gives a copy of its own, but for `shared`, a large thing that it refers to.
    """
    path = key.path
    # However it is missing or damaged, it is made again.
    with contextlib.suppress(Exception), path.open("rb") as file:
        if file.read(_CHECKSUM_BYTES) == _checksum(file):
            with contextlib.suppress(OSError):
                os.utime(path)
            file.seek(_CHECKSUM_BYTES)
            return cast(T, _Reader(file, shared).load())
    made = make()
    with contextlib.suppress(OSError):
        _write(path, made, shared)
        _drop_oldest(path.parent)
    return made


def made_once(make: Callable[P, T]) -> Callable[P, T]:
    """As functools' `cache`, but between runs too. For a pure function of a few plain values."""

    @cache
    @wraps(make)
    def look_up(*given: P.args, **named: P.kwargs) -> T:
        key = Key("constants", (make.__module__, make.__qualname__, given, named))
        return cached(key, lambda: make(*given, **named))

    return cast(Callable[P, T], look_up)


class _Writer(pickle.Pickler):
    def __init__(self, file: BinaryIO, shared: object) -> None:
        super().__init__(file, protocol=5)  # which reads and writes arrays in place
        self._shared = shared

    def persistent_id(self, part: object) -> str | None:
        return "shared" if part is self._shared is not None else None


class _Reader(pickle.Unpickler):
    def __init__(self, file: BinaryIO, shared: object) -> None:
        super().__init__(file)
        self._shared = shared

    def persistent_load(self, _: object) -> object:
        return self._shared


def _write(path: Path, made: object, shared: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    try:
        with unfinished.open("w+b") as file:
            file.seek(_CHECKSUM_BYTES)
            _Writer(file, shared).dump(made)
            checksum = _checksum(file)
            file.seek(0)
            file.write(checksum)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _checksum(file: io.BufferedIOBase) -> bytes:
    file.seek(_CHECKSUM_BYTES)
    piece, checksum = memoryview(bytearray(1 << 18)), 0
    while size := file.readinto(piece):
        checksum = zlib.crc32(piece[:size], checksum)
    return checksum.to_bytes(_CHECKSUM_BYTES)


def _drop_oldest(folder: Path) -> None:
    total_bytes = 0
    for number, path in enumerate(sorted(folder.iterdir(), key=os.path.getmtime, reverse=True)):
        if number >= _MOST_FILES or total_bytes > _MOST_BYTES:
            path.unlink()
        else:
            total_bytes += path.stat().st_size


@cache
def _code_digest(package: str) -> str:
    digest = hashlib.sha256(f"{sys.version} {np.__version__} {pydantic.VERSION}".encode())
    for source in [ASSETS / "airfoils.toml", *sorted((PACKAGE / package).rglob("*.py"), key=str)]:
        digest.update(source.read_bytes())
    return digest.hexdigest()
