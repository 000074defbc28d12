"""Sorting things into the groups that hang together."""

import itertools
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def clusters(things: Sequence[T], joined: Callable[[T, T], bool]) -> list[list[T]]:
    """Two are in one cluster if a chain of joined pairs links them. Their order is kept."""
    numbers = list(range(len(things)))
    for (first, one), (second, other) in itertools.combinations(enumerate(things), 2):
        if numbers[first] != numbers[second] and joined(one, other):
            old, new = numbers[second], numbers[first]
            numbers = [new if number == old else number for number in numbers]
    return [
        [thing for thing, own in zip(things, numbers, strict=True) if own == number]
        for number in dict.fromkeys(numbers)
    ]
