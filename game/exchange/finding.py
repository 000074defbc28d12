"""Finding the files that an .avl names, though it was written on another machine."""

import contextlib
import os
import re
from pathlib import Path

from game.exchange.lines import Line
from game.files.schema import names_a_share

_DEEPEST = 3  # of a path's last folders


def written_name(line: Line) -> str:
    inside = re.match(r""""([^"]*)"|'([^']*)'""", line.text)
    return (inside[1] or inside[2] or "") if inside else re.split(r"\s+#", line.text)[0]


def last_part(line: Line) -> str:
    return re.split(r"[/\\]", written_name(line))[-1].strip()


def named_file(line: Line) -> Path | None:
    """As written, or else by the end of its path beside the .avl, in any letter case."""
    folder, written = line.path.parent, written_name(line).replace("\\", "/")
    if not names_a_share(written) and os.path.isfile(folder / written):  # noqa: PTH113
        return folder / written
    steps = [step.strip() for step in written.split("/")]
    ways = [steps[-count:] for count in range(1, _DEEPEST + 1)]
    ways += [["airfoils", steps[-1]], [f"{steps[-1]}.dat"], written.split()[:1]]
    return next(filter(None, (in_any_case(folder, *way) for way in ways)), None)


def in_any_case(folder: Path, *steps: str) -> Path | None:
    path = folder
    for step in steps:
        names = []
        with contextlib.suppress(OSError):
            names = sorted(each.name for each in path.iterdir())
        alike = [name for name in names if name.casefold() == step.casefold()]
        if not alike:
            return None
        path /= step if step in alike else alike[0]
    return path if os.path.isfile(path) else None  # noqa: PTH113 (Path's version raises on odd names)
