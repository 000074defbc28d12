"""What an import assumed, and what it left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.units import list_words

_MOST_LISTED = 6


@dataclass
class Notes:
    assumed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumed:
            self.assumed.append(sentence)

    def leave_out(self, sentence: str) -> None:
        if sentence not in self.left_out:
            self.left_out.append(sentence)

    @property
    def headed(self) -> tuple[tuple[str, list[str]], ...]:
        return ("Assumed:", self.assumed), ("Left out:", self.left_out)


def quoted(name: str) -> str:
    return f'"{name[:60]}"'


def listed(words: Iterable[str]) -> str:
    """Each once, and only the first few."""
    once = list(dict.fromkeys(words))
    if len(once) > _MOST_LISTED:
        once[_MOST_LISTED - 1 :] = [f"{len(once) - _MOST_LISTED + 1} more"]
    return list_words(once)


def lines_numbered(numbers: list[int]) -> str:
    return f"Line{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"
