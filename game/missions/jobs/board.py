"""A board of jobs, and the job of the day."""

import contextlib
import itertools
import random
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from game.aircraft.reading import read_aircraft
from game.choices import MOST_JOBS
from game.errors import UserError, printable
from game.files import checking
from game.files.folders import find, name_for, shipped
from game.files.saving import safe_stem
from game.files.schema import Keys
from game.missions.challenge import Challenge, ChallengeFile, JobKind, challenge_of
from game.missions.jobs.days import ANY
from game.missions.jobs.kinds import KINDS
from game.missions.jobs.land import Land
from game.missions.jobs.levels import LEVELS
from game.missions.jobs.order import Order, Setting
from game.missions.jobs.performance import Performance, performance_of
from game.missions.jobs.route import NoWayError
from game.missions.jobs.strips import End, usable_ends
from game.missions.jobs.terms import keys_of
from game.missions.writing import toml_of
from game.world.loading import load_world
from game.world.places import told_apart
from game.world.world import World

KIND_WORDS: dict[JobKind, str] = {kind: each.words for kind, each in KINDS.items()}

# A kind's turn ends after so many tries or looks at the land. No clock would repeat exactly.
_TRIES, _LOOKS = 18, 90
_BARREN_TURNS = 2  # in a row, after which a kind is given up; more for a long board, or few kinds
_DAILY_KINDS = [kind for kind in KINDS if kind not in ("cargo", "passengers")]  # too everyday
_DAILY_WORLDS = "hills", "islands"
_DAILY_AIRCRAFT = "trainer", "cub", "bush", "trainer", "tug", "twin", "aerobat", "glider"

_strips = WeakKeyDictionary[World, dict[Performance, dict[str, list[End]]]]()


class Job(NamedTuple):
    challenge: Challenge
    text: str  # the TOML, which loads to the same course


def offer(
    aircraft: str,
    world: str,
    seed: int,
    count: int,
    at: str = "",
    kinds: Collection[JobKind] | None = None,
    hardest: int = 3,
    repeats: bool = True,
) -> list[Job]:
    """Up to `count` jobs that start at the strip titled `at`, or anywhere.

    Without `repeats`, no two have one name, or take freight to one place.
    """
    setting = _setting(aircraft, world, at)
    if not setting.performance.stall_m_s or (at and at not in setting.strips):
        return []
    planned = _planned(setting, f"{seed} {at}", KINDS if kinds is None else kinds, hardest, count)
    planned = planned if repeats else _unrepeated(itertools.islice(planned, 2 * count))
    found = list(itertools.islice(planned, min(max(count, 0), MOST_JOBS)))
    names = told_apart([keys["name"] for keys in found])
    files = (
        name_for("aircraft", find("aircraft", aircraft)),
        name_for("world", find("world", world)),
    )
    return [_job(keys | {"name": name}, *files) for keys, name in zip(found, names, strict=True)]


def daily(date: str) -> Job:
    """`date` is like "2026-12-29"."""
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", date):
        raise UserError(printable(f"`{date}` is not a date like 2026-12-29."))
    luck = random.Random(date)
    world = shipped("world", _DAILY_WORLDS[int(luck.random() * len(_DAILY_WORLDS))])
    while True:
        aircraft = shipped("aircraft", _DAILY_AIRCRAFT[int(luck.random() * len(_DAILY_AIRCRAFT))])
        for keys in _planned(
            _setting(aircraft, world, ""), f"{date} {luck.random()}", _DAILY_KINDS, 3, 1
        ):
            return _job(keys, aircraft, world)


def usable_strips(aircraft: str, world: str) -> list[str]:
    """The titles of those that it can land on and leave."""
    return list(_setting(aircraft, world, "").strips)


def why_none(aircraft: str, world: str) -> str:
    """For when no job is on offer anywhere."""
    _, own, strips, *_ = setting = _setting(aircraft, world, "")
    name = read_aircraft(path := find("aircraft", aircraft)).name or path.stem
    if not own.stall_m_s:
        reason = "jobs need a wing, an elevator and ailerons"
    elif own.engines and own.climb_slope < 0.045:
        reason = f"its climb, of {own.climb_slope:.1%}, is too shallow to clear the land safely"
    elif own.endurance_s < 400:
        reason = f"its fuel lasts only {own.endurance_s:.0f} s at full throttle"
    else:
        reason = "no route was found that it can fly in 3 to 12 minutes, with room for its turns"
        reason += ", and it can use none of the runways" * (not strips)
    return printable(f"there are no jobs for {name} in {setting.land.world.name}: {reason}.")


def _setting(aircraft: str, world: str, at: str) -> Setting:
    path = find("aircraft", aircraft)
    own, land = performance_of(path, read_aircraft(path)), Land(load_world(find("world", world)))
    known = _strips.setdefault(land.world, {})
    if own not in known:
        known[own] = usable_ends(land, own) if own.stall_m_s else {}
    return Setting(land, own, known[own], at, Counter())


def _planned(
    setting: Setting, seed: str, kinds: Collection[JobKind], hardest: int, count: int
) -> Iterator[Keys]:
    """The kinds take turns, so that a board is varied, and so do the levels and the days."""
    luck, hardest = random.Random(seed), min(max(hardest, 1), len(LEVELS))
    waiting = [kind for kind in KINDS if kind in kinds and KINDS[kind].suits(setting.performance)]
    barren, turn = Counter[JobKind](), int(luck.random() * hardest)
    patience = max(_BARREN_TURNS + min(count // 5, 6), 4 * _BARREN_TURNS // max(len(kinds), 1))
    deck = sorted(ANY, key=lambda _: luck.random())
    while waiting := [kind for kind in waiting if barren[kind] < patience]:
        for kind in sorted(waiting, key=lambda _: luck.random()):
            barren[kind] += 1
            looks, days = setting.land.looks, [each for each in deck if each in KINDS[kind].days]
            for attempt in range(_TRIES):
                if (spent := max(attempt / _TRIES, (setting.land.looks - looks) / _LOOKS)) >= 1:
                    break
                level = LEVELS[1 + (turn + int(3 * spent)) % hardest]
                day = days[int(2 * spent) % len(days)]  # its wind may be what is in the way
                order = Order(setting, level, day, random.Random(luck.random()))
                with contextlib.suppress(NoWayError):
                    keys = keys_of(kind, order, draft := KINDS[kind].draft(order))
                    setting.visits.update([keys["job"]["ends_at"], *draft.sights])
                    deck.append(deck.pop(deck.index(day)))
                    barren[kind], turn = 0, turn + 1
                    yield keys
                    break


def _unrepeated(planned: Iterator[Keys]) -> Iterator[Keys]:
    seen = set[str]()
    for keys in planned:
        job = keys["job"]
        trip = job["ends_at"] if job["kind"] == "cargo" else keys["name"].rpartition(" drop ")[2]
        if trip not in seen:
            seen.add(trip)
            yield keys


def _job(keys: Keys, aircraft: str, world: str) -> Job:
    text, path = toml_of(keys, aircraft, world), Path(f"{safe_stem(keys['name']).lower()}.toml")
    return Job(challenge_of(checking.check(path, tomllib.loads(text), ChallengeFile), path), text)
