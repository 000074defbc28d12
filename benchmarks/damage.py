"""Ways to damage bytes, tables and lines of text."""

from tests.sim.test_any_aircraft import places_in

ODD_VALUES = (None, -1, 0, 1, 1e308, 10**30, "", "\0../x", "\ud800", [], {}, True)
ODD_WORDS = ("0", "0", "1", "-1", "-3", "90", "1e-9", "1e5", "1e17", "nan", "", '"', "\0", "1,5")
ODD_TEXTS = ("", " ", "{x}\t'\"é\\", "\0", "../x", "hills", "car", "x" * 200, "{pause} {9 kt}", "²")
EDGES = (0, 1, -1, 1e-9, 0.5, 2, 90, 360, 1e3, 1e4, 86_400, 1e5, -1e5, 1e7, -1e7, 1e12, 10**15)
SIGNS = "0123456789" * 3 + ".,-+ e" * 4 + "°'\"\u2032NSEW@!#/:;=&?%{}()\0\n\t²٣½−\u202e\U0001f6e9"


def any_of(choices, random):
    return choices[random.integers(len(choices))]


def scrambled(raw, random):
    raw = bytearray(raw)
    for _ in range(random.integers(1, 5)):
        at = int(len(raw) * random.random() ** random.choice([0.05, 1, 6]))
        raw[at : at + random.choice([1, 1, 4, 99, len(raw)])] = random.bytes(
            random.choice([0, 1, 4])
        )
    return bytes(raw)


def make_odd(data, random):
    """One value in it, mostly of the right type, so that it gets past the checks."""
    holder, key = any_of([*places_in(data)] or [(data, "x")], random)
    old, roll = holder[key] if data else None, random.random()
    if roll < 0.1:
        holder[key] = any_of(ODD_VALUES, random)
    elif isinstance(old, bool):
        holder[key] = not old
    elif isinstance(old, int | float):
        holder[key] = any_of(EDGES, random)
    elif isinstance(old, str):
        holder[key] = any_of(ODD_TEXTS, random)
    elif isinstance(old, list) and roll < 0.6:
        holder[key] = old[: random.integers(3)] * int(random.choice([1, 2, 9]))
    else:
        del holder[key]


def mistyped(text, random):
    letters = list(text)
    for _ in range(random.integers(4)):
        at, count = random.integers(len(letters) + 1), any_of((0, 1, 1, 1, 2, 400, 3000), random)
        letters[at : at + random.integers(3)] = any_of(SIGNS, random) * count
    return "".join(letters)
