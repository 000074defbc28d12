"""Writing AVL's files so that an export replaces only its own earlier ones, and none with edits."""

import os
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

from game.errors import UserError, printable
from game.exchange.lines import LARGEST_FILE_BYTES
from game.files.reading import read_text

_STAMP = re.compile(r" *! chandelle export ([0-9a-f]{8})$", re.MULTILINE)


def stamped(text: str) -> str:
    """With a checksum of itself, as a remark on its first line."""
    first, _, rest = text.partition("\n")
    return f"{first}  ! chandelle export {_checksum(text)}\n{rest}"


def refuse_to_replace(paths: Iterable[Path]) -> None:
    if theirs := [str(path) for path in paths if os.path.lexists(path) and not _is_ours(path)]:
        raise UserError(
            printable(
                f"{', '.join(theirs)}: would be replaced, and is no export or has been edited "
                "since; choose another name, or move it."
            )
        )


def _is_ours(path: Path) -> bool:
    text = read_text(path, LARGEST_FILE_BYTES) if path.is_file() else ""
    stamp = _STAMP.search(text)
    return bool(stamp and stamp[1] == _checksum(_STAMP.sub("", text, count=1)))


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
