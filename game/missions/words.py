"""Names from files, among the game's own words."""


def plain_words(text: str, most: int = 80) -> str:
    """One line of a file's text, with no braces for a hint to take for a key's name."""
    shown = "".join(each if each.isprintable() else " " for each in text[: 10 * most])
    return " ".join(shown.replace("{", "(").replace("}", ")").split())[:most]


def plain_name(name: str) -> str:
    """Short enough to stand in a sentence."""
    return plain_words(name, 60)
