"""The lines of AVL's files, and the numbers on them as Fortran reads those."""

import re
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError, printable
from game.files.reading import read_text

LARGEST_FILE_BYTES = 2_000_000
_LARGEST_NUMBER = 1e18
_LONGEST_LINE = 1000  # the rest of one can only be a remark
_NUMBER = re.compile(
    r"(?:(?P<repeats>[1-9])\*)?(?P<digits>[-+]?(?:\d+(?:\.\d*)?|\.\d+))"
    r"(?:[edq](?P<power>[-+]?\d+)|(?P<bare_power>[-+]\d+))?",
    re.IGNORECASE | re.ASCII,
)


class Line(NamedTuple):
    path: Path
    number: int
    text: str  # without its comment
    unfinished: bool = False  # the file ends in it

    def fault(self, complaint: str) -> UserError:
        lines = [f"{self.path}, line {self.number}: {complaint}", f"    {self.text[:120]}"]
        return UserError("\n".join(map(printable, lines)).rstrip())

    @property
    def words(self) -> list[str]:
        text = re.split("[#/]", self.text.replace("\u2212", "-"))[0]
        return [word for word in re.split(r"[\s,;]+", text) if word]

    @property
    def leading_numbers(self) -> list[float]:
        """Up to the first word that is none."""
        numbers: list[float] = []
        for word in self.words:
            if not (found := _NUMBER.fullmatch(word)):
                break
            value = float(f"{found['digits']}e{found['power'] or found['bare_power'] or 0}")
            if abs(value) > _LARGEST_NUMBER:
                raise self.fault(f"{word[:40]} is too large a number.")
            numbers += [value] * int(found["repeats"] or 1)
        return numbers

    def numbers(self, needed: str, optional: int = 0) -> list[float]:
        """One for each word of `needed`, and those of the optional ones that it has."""
        numbers, least = self.leading_numbers, len(needed.split())
        most = least + optional
        # A comma parts numbers, so AVL would read each of these as two.
        groups = re.split(r"[\s;]+", re.split(r"[^-+\d\s,;.]", self.text)[0].strip())[:most]
        if any(re.fullmatch(r"[-+]?\d+,\d+", each) for each in groups) and (
            len(groups) > 1 or most == 1
        ):
            raise self.fault("write decimals with a point, as in 1.5, not a comma.")
        rest = self.words[len(numbers) :]
        if len(numbers) < most and is_broken_number(rest):
            raise self.fault(f"`{rest[0][:40]}` is not a number.")
        if len(numbers) < least:
            cut = " The file may be cut off." * self.unfinished
            count = "a number" if least == 1 else f"{least} numbers"
            raise self.fault(f"needs {count}, {needed}, but has {len(numbers)}.{cut}")
        return numbers[:most]


def is_broken_number(words: list[str]) -> bool:
    """Whether the first is a slip among numbers, and not the start of a remark."""
    if not words or not re.match(r"[-+\u2013]?\.?\d|[-+]?(nan|inf)$", words[0], re.IGNORECASE):
        return False
    return len(words) > 1 and bool(_NUMBER.fullmatch(words[1]))


class Lines:
    """Those of a file that say something, in turn."""

    def __init__(self, path: Path) -> None:
        self.comments: list[str] = []
        self._left: list[Line] = []
        rows = read_text(path, LARGEST_FILE_BYTES).split("\n")
        for number, row in enumerate(rows, start=1):
            row = row[:_LONGEST_LINE].strip().strip("\x1a")
            # XFLR5 puts its remarks after a bar.
            text, *remark = ("", row) if row.startswith("#") else re.split("[!|]", row, maxsplit=1)
            self.comments += remark
            if text := text.strip():
                self._left.append(Line(path, number, text, number == len(rows) and not remark))
        self.last = self._left[-1] if self._left else Line(path, 1, "")
        self._left.reverse()

    @property
    def next(self) -> Line | None:
        return self._left[-1] if self._left else None

    def take(self, wanted: str) -> Line:
        if not self._left:
            raise self.last.fault(f"the file ends here, before {wanted}. It may be cut off.")
        return self._left.pop()

    def numbers(self, needed: str, optional: int = 0) -> list[float]:
        return self.take(needed).numbers(needed, optional)
