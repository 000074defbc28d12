"""The one kind of error that users see."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """Something the user can put right. It is shown as a message, never as a traceback."""


def printable(text: str) -> str:
    """Escape control characters, so that text from a file can't drive the terminal."""
    return "".join(
        letter if letter.isprintable() else letter.encode("unicode_escape").decode()
        for letter in text
    )


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant, if any is near."""
    by_folded = {name.casefold(): name for name in known}
    folded = word.casefold()
    # A key without its unit is the commonest slip.
    near = sorted((name for name in by_folded if name.startswith(folded + "_")), key=len)
    near += difflib.get_close_matches(folded, by_folded, n=1, cutoff=0.6)
    return by_folded[near[0]] if near else None
