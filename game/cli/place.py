"""chandelle place"""

import argparse
import re
import shlex
import sys
import textwrap
from pathlib import Path

from game.cli.output import own_command
from game.errors import UserError, printable
from game.files.saving import is_stem
from game.mapping.coordinates import parse_degrees
from game.mapping.gathering import Wish
from game.mapping.making import make_place

_PART_OF_AN_ANGLE = re.compile(r"[\W\dº]*[NSEW]?[\W\dº]*", re.IGNORECASE)


class _Terminal:
    """A line for each task, which counts up where there is a terminal to show that."""

    def __init__(self) -> None:
        self._task, self._line, self._said = "", "", set[str]()

    def doing(self, task: str, share: float) -> None:
        if task != self._task:
            self.end_line()
        self._task = task
        if sys.stdout.isatty() and (line := f"\r{task}  {min(share, 1):4.0%}") != self._line:
            self._line = line
            print(line, end="", flush=True)
        elif not sys.stdout.isatty() and task not in self._said:
            print(task, flush=True)
        self._said.add(task)

    def note(self, sentence: str) -> None:
        self.end_line()
        print(f"chandelle: {sentence}", file=sys.stderr)

    def end_line(self) -> None:
        if self._line:
            print(f"\r{self._task}      ", flush=True)
        self._line = ""


def _take_name(at: list[str], elevation: list[str]) -> str:
    """Those two flags take every word after them, and so a name that comes last."""
    if at[1:] and not _PART_OF_AN_ANGLE.fullmatch(at[-1]):
        return at.pop()
    if elevation[1:] and is_stem(elevation[-1]) and not Path(elevation[-1]).exists():
        return elevation.pop()
    raise UserError("the new world needs a name, as in `place alps --at 46.68,7.88`.")


def run(options: argparse.Namespace) -> None:
    at, elevation = options.at or [], options.elevation or []
    name = _take_name(at, elevation) if options.name is None else options.name
    name = name.strip().removesuffix(".toml")
    wish = Wish(
        name=name,
        title=name[:1].upper() + name[1:],
        at_deg=parse_degrees(" ".join(at)) if at else None,
        airport=options.airport or "",
        width_m=options.size_km and 1000 * options.size_km,
        elevation=tuple(map(Path, elevation)),
        runways=options.runways and Path(options.runways),
        has_sea=not options.no_sea,
        replace=options.replace,
    )
    terminal = _Terminal()
    try:
        path, file = make_place(wish, terminal)
    finally:
        terminal.end_line()

    print(printable(f"Wrote {path}"))
    fields = list(dict.fromkeys(each.name for each in file.runway))
    for text in (f"{file.description} Airfields: {', '.join(fields)}.", file.credit):
        print(textwrap.fill(printable(text), 100, break_on_hyphens=False, break_long_words=False))
    command = own_command()
    word = shlex.quote(path.stem)
    print("\nIt needs no network from now on. Find it under Free flight, or:")
    print(f"  {command} fly --world {word}")
    print(f"  {command} fly glider --world {word} --start aerotow")
