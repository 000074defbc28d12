"""A TOML file as the blocks under its headings, so that an edit touches one and moves none."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from typing import Any

from game.design.edits import Key

_HEADING = re.compile(r"(?m)^[ \t]*\[.*\n?")
_LEADING_COMMENTS = re.compile(r"(?m)(?:^[ \t]*\n)*(?:^[ \t]*#.*\n)*\Z")


@dataclass
class Block:
    key: Key
    lead: str  # the blank lines and comments just above its heading
    heading: str
    body: str

    def is_under(self, key: Key) -> bool:
        return self.key[: len(key)] == key


def blocks_of(text: str) -> list[Block]:
    """The first is the top of the file, with no heading. The text must be valid TOML."""
    blocks, start, counts = [Block((), "", "", "")], 0, Counter[Key]()
    for found in _HEADING.finditer(text):
        body = text[start : found.start()]
        try:
            tomllib.loads(body)
        except ValueError:
            continue  # this line is inside a list or a string
        lead = next(_LEADING_COMMENTS.finditer(body))[0]
        # A file's opening comments are its own, even with a heading right after them.
        lead = lead if start or lead != body else ""
        blocks[-1].body, start = body.removesuffix(lead), found.end()
        blocks.append(Block(_key_of(found[0], counts), lead, found[0], ""))
    blocks[-1].body = text[start:]
    return blocks


def text_of(blocks: list[Block]) -> str:
    return "".join(each.lead + each.heading + each.body for each in blocks)


def _key_of(heading: str, counts: Counter[Key]) -> Key:
    key: Key = ()
    inside: Any = tomllib.loads(heading)
    while inside:
        ((name, inside),) = inside.items()
        key += (name,)
        if isinstance(inside, list):
            counts[key] += 1
            inside = None
        if key in counts:
            key += (counts[key] - 1,)
    return key
