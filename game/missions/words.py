"""Names from files, among the game's own words."""


def plain(name: str) -> str:
    """A user's name, fit to stand among hints, where braces name a key."""
    return " ".join(name.translate(str.maketrans("{}", "()")).split())[:60]
