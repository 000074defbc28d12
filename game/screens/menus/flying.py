"""Rows that the menus of a flight share."""

from functools import partial

from game.screens import destinations as to
from game.screens.flying import Flying
from game.ui.menu import Item

_JUMP_BACK_INSTANTS = 80


def replay_item(screen: Flying) -> Item:
    return screen.way_to(
        "Watch the replay",
        to.ToReplay(screen.replay, to.ToPausedFlight(screen.play, screen.watcher)),
    )


def demo_items(screen: Flying) -> list[Item]:
    challenge, demo = screen.play.challenge, screen.play.demo
    label = "Fly it yourself" if demo else "Show me"
    about = "" if demo else "The built-in pilot shows one way to do it."
    return [screen.way_to(label, to.ToChallenge(challenge, not demo), about)] if challenge else []


def rewind_item(screen: Flying) -> Item:
    about = "Or hold {rewind} at any time."
    about += f" A run that was rewound {screen.rewind_cost}." if screen.rewind_cost else ""
    return Item(
        "Rewind a little",
        partial(screen.rewind, _JUMP_BACK_INSTANTS),
        screen.inputs.labels.of("rewind"),
        about,
    )
