"""The five classical motions, as a pilot would meet them."""

import math
from typing import NamedTuple

from game.analysis.modes import root_of
from game.analysis.report import Figures

MEANINGS = {
    "short_period": "Nudge the stick, and the nose bobs.",
    "phugoid": "Let go at the wrong speed, and it trades speed for height and back.",
    "dutch_roll": "Kick the rudder, and the tail wags as the wings rock.",
    "roll": "Center the stick in a roll, and the air brakes the wings.",
    "spiral": "Let go in a bank, and the bank either fades or steepens.",
}
# A rule of thumb for each: the least damping that goes unnoticed, and what less of it is like.
_SWINGS = {
    "short_period": (0.35, "The nose overshoots where you point it."),
    "phugoid": (0.04, "It takes a touch of stick to stop it."),
    "dutch_roll": (0.08, "It will wallow in rough air."),
}
_SLOW_ROLL_S, _QUICK_SPIRAL_S = 1.0, 12.0
_NEUTRAL_PER_S = 1e-3


class Told(NamedTuple):
    words: str
    troubling: bool = False


def mode_words(modes: Figures, mode: str) -> Told:
    if (root := root_of(modes, mode)) is None:
        return Told("No such motion was found. It diverges, merges with another, or has no trim.")
    if abs(root.real) < _NEUTRAL_PER_S and mode not in _SWINGS:
        return Told("It stays as you leave it.", mode == "roll")
    change_s = math.log(2) / max(abs(root.real), 1e-9)
    change = f"{'doubles' if root.real > 0 else 'halves'} in {_seconds(change_s)}"
    if mode == "roll":
        if root.real > 0:
            return Told(f"A roll feeds itself: its rate {change}.", True)
        slow = change_s > _SLOW_ROLL_S
        feel = "so stop a roll early" if slow else "so it stops where you leave it"
        return Told(f"The rate of roll {change}, {feel}.", slow)
    if mode == "spiral":
        if root.real < 0:
            return Told(f"It levels its own wings: a bank {change}.")
        quick = change_s < _QUICK_SPIRAL_S
        feel = "so it must be flown all the time" if quick else "slowly enough to catch at leisure"
        return Told(f"A bank {change}, {feel}.", quick)
    least, feel = _SWINGS[mode]
    if not root.imag:
        grows = root.real > 0
        return Told(
            "It runs away without a swing." if grows else "It settles with no swing.", grows
        )
    swing = f"Each swing takes {_seconds(math.tau / root.imag)}, and the motion {change}."
    if root.real > 0:
        return Told(f"{swing} It grows until you stop it.", True)
    weak = -root.real / abs(root) < least
    return Told(f"{swing} {feel if weak else 'It dies away by itself.'}", weak)


def _seconds(time_s: float) -> str:
    return f"{time_s:.0f} s" if time_s >= 10 else f"{time_s:.2g} s"
