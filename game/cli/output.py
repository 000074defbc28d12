"""Writing a command's results."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from game.cli.streams import ReaderLeft
from game.errors import UserError, printable

_PLOT_SUFFIXES = (".png", ".jpg", ".svg", ".pdf")


def check_plot_name(name: str | None) -> None:
    if name and Path(name).suffix.casefold() not in _PLOT_SUFFIXES:
        raise UserError(printable(f"{name}: must end in {', '.join(_PLOT_SUFFIXES)}."))


def own_command() -> str:
    """What the player types to run this, which in a clone is its launcher."""
    return os.environ.get("CHANDELLE_COMMAND", "chandelle")


def remark(text: str) -> None:
    if text:
        print(f"chandelle: {printable(text)}", file=sys.stderr)


@contextlib.contextmanager
def writing(name: str) -> Iterator[Path]:
    """Turn a failure to write into a message. Missing folders are made."""
    path = Path(name)
    if path.suffix.casefold() == ".toml":
        raise UserError(printable(f"{path}: results are not TOML; choose another name."))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield path
    except BrokenPipeError:
        raise ReaderLeft from None
    except OSError as error:
        reason = error.strerror or error
        raise UserError(printable(f"{path}: can't be written: {reason}.")) from None


@contextlib.contextmanager
def text_file(name: str) -> Iterator[TextIO]:
    with writing(name) as path, path.open("w", encoding="utf-8", newline="") as file:
        yield file
