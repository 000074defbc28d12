"""Reading TOML as editors really save it."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from game.errors import UserError, printable

LARGEST_FILE_BYTES = 20_000_000

_SYNTAX_HINTS = (
    (r"[“”‘’„]", 'Use straight quotes ("), not curly ones.'),
    (r"=\s*[-+]?\d+,\d", "Write decimals with a point, as in 1.5, and no thousands separator."),
    (r"[\u2212\u2013\u2014]\s*\d", "Use a plain hyphen (-) as the minus sign."),
    (r"[\u00a0\u202f]", "The line holds a no-break space; retype it with ordinary spaces."),
    (r"=\s*[-+]?\.\d", "Put a digit before the point, as in 0.5."),
    (r'"[^"]*\\', "Write paths with forward slashes (/)."),
    (r"=\s*[-+]?[\d.]+\s*[a-zA-Z°%]", "Give the number alone; the unit is in the key's name."),
    (r"=\s*(True|False|TRUE|FALSE|[yY]es|[nN]o)\b", "Write true or false, in lower case."),
    (r"=\s*[a-zA-Z#]", 'Text goes in quotes, as in name = "wing".'),
)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(path, read_text(path))


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(_explain_syntax(path, text, str(error))) from error


def read_text(path: Path, most_bytes: int = LARGEST_FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(min(path.stat().st_size, most_bytes) + 1)
    except OSError as error:
        raise UserError(printable(f"{path}: can't be read: {error.strerror}.")) from error
    if len(raw) > most_bytes:
        raise UserError(printable(f"{path}: is over the limit of {most_bytes:,} bytes."))
    return _decode(raw).replace("\r\n", "\n").replace("\r", "\n")


def separator_of(table: str) -> str:
    """A spreadsheet saves with the separator of its country."""
    return max(",;\t", key=table[:2000].count)


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def _explain_syntax(path: Path, text: str, complaint: str) -> str:
    lines = [f"{path}: is not valid TOML: {complaint}."]
    place = re.search(r"at line (\d+)", complaint)
    if place:
        source = text.split("\n")[int(place[1]) - 1].strip()[:200]
        lines.append(f"    {source}")
        hints = [hint for pattern, hint in _SYNTAX_HINTS if re.search(pattern, source)]
        lines += [f"  {hint}" for hint in hints[:1]]
    return "\n".join(printable(line) for line in lines)
