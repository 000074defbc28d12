"""What there is to find in a world, and noticing when the player has."""

import math
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from game.career.feats import Feat, Landing, Move, Underpass, Visit, feat_of
from game.physics.readings import Readings
from game.physics.records import FLYING, Floats
from game.sim.events import Event
from game.sim.simulation import Listener, Simulation
from game.world.description import StuntTable
from game.world.earthworks import axes_of
from game.world.footprints import nearest_repeat
from game.world.places import named_places, told_apart
from game.world.world import World

Kind = Literal["place", "strip", "stunt"]

SURVIVE_S = 2.0  # after a stunt, for it to count
_LOOK_EVERY_S = 0.05  # in which even a pull of 9 g strays only 3 cm from a straight line
_PASSAGES = {
    "bridge": ("Under", "Fly under its deck."),
    "barn": ("Through", "Fly in at one end and out at the other."),
    "arch": ("Through", "Fly through the hole in the rock."),
}


class Discovery(NamedTuple):
    key: str  # its own within its world, and the same for as long as its name is
    name: str
    kind: Kind
    about: str
    place_m: Floats  # north and east
    terms: str = ""  # of a stunt, with its height in braces


_Row = tuple[str, str, Floats, Feat, str]  # a name, what it is, where, how it is found, and terms
_known = WeakKeyDictionary[World, list[Discovery]]()


def discoveries_of(world: World) -> list[Discovery]:
    """Its strips, its stunts and its places."""
    if world not in _known:
        _known[world] = [discovery for discovery, _ in _with_feats(world)]
    return list(_known[world])


def tally(world: World, kind: Kind, found: Collection[str]) -> str:
    """Such as "3 of 9 stunts"."""
    keys = [each.key for each in discoveries_of(world) if each.kind == kind]
    return f"{sum(key in found for key in keys)} of {len(keys)} {kind}{'s' * (len(keys) != 1)}"


def _with_feats(world: World) -> Iterator[tuple[Discovery, Feat]]:
    strips = [
        (each.title, each.table.description, each.center_m, Landing(each.footprint), "")
        for each in world.runways[::2]
    ]
    places = [
        (name, about, place_m, Visit(radius_m, float(world.ground_m(place_m))), "")
        for name, _, place_m, radius_m, about in named_places(world)
    ]
    kinds: dict[Kind, list[_Row]]
    kinds = {"strip": [*strips], "stunt": [*_stunts(world)], "place": [*places]}
    for kind, rows in kinds.items():
        names = told_apart([row[0] for row in rows])
        for name, (_, about, place_m, feat, terms) in zip(names, rows, strict=True):
            key = f"{kind}:{name.casefold()}"
            yield Discovery(key, name, kind, about, place_m, terms), feat


def _stunts(world: World) -> Iterator[_Row]:
    marks = world.file.landmark
    built = [each for each in world.structures if each.kind not in ("village", "airfield")]
    for mark, structure in zip(marks, built, strict=True):
        if mark.kind in _PASSAGES:
            (way, about), (middle_m, along, right) = _PASSAGES[mark.kind], axes_of(mark)
            name = mark.name.strip() or f"the {mark.kind}"
            name = f"the {name[4:]}" if name.startswith("The ") else name
            feat = Underpass(structure.solids, middle_m, right if mark.kind == "bridge" else along)
            yield f"{way} {name}", about, middle_m, feat, ""
    for table in world.file.stunt:
        yield table.name, table.description, axes_of(table)[0], feat_of(table, world), _terms(table)


def _terms(table: StuntTable) -> str:
    under = f"under {{{table.height_m:.1f} m}}" + ", upside down" * table.inverted
    return {
        "gate": f"Pass {under}.",
        "skim": f"Keep {under} for {table.length_m:g} m.",
        "circle": f"Keep within {table.radius_m:g} m of it, and {under} above it.",
        "land": f"Stop within {table.radius_m:g} m.",
    }[table.kind]


class Spotter(Listener):
    """It watches the player's steps, so the frame rate and the pace of time don't matter."""

    longest_s = _LOOK_EVERY_S

    def __init__(self, world: World, found: Collection[str] = ()) -> None:
        self._period_m = world.period_m
        self._sought = [each for each in _with_feats(world) if each[0].key not in found]
        self._middles_m = np.reshape([each.place_m for each, _ in self._sought], (-1, 2))
        self._reaches_m = np.array([feat.reach_m for _, feat in self._sought])
        self._achieved: list[Discovery] = []
        self._near: list[int] = []
        self.forget()

    def forget(self) -> None:
        """What was under way is lost, as after a rewind or a restart."""
        self._last: tuple[float, Floats] | None = None
        self._pending_s: dict[int, float] = {}  # when each will count
        self._come_near([])

    def take(self, finished: bool = False) -> list[Discovery]:
        """What has been achieved since it was last asked. Each comes only once.

        A flight that has `finished` whole has nothing more to survive.
        """
        if finished:
            self._confirm(math.inf)
        achieved, self._achieved = self._achieved, []
        return achieved

    def watch(self, sim: Simulation, events: list[Event]) -> None:
        self.look(sim.player.motion, sim.time_s)

    def look(self, motion: Readings, time_s: float) -> None:
        if motion.outcome != FLYING:
            self.forget()
            return
        if self._last and 0 <= time_s - self._last[0] < _LOOK_EVERY_S - 1e-9:
            return
        here_m = motion.position_ned_m * (1, 1, -1)
        if self._last:
            elapsed_s, moved_m = time_s - self._last[0], math.dist(here_m, self._last[1])
            speed_m_s = math.hypot(*motion.velocity_ned_m_s)
            if 0 < elapsed_s < SURVIVE_S and moved_m < (2 * speed_m_s + 20) * elapsed_s:
                self._follow(Move(self._last[1], here_m, motion), moved_m, time_s)
            else:  # no flying explains it
                self.forget()
        self._last = time_s, here_m
        self._confirm(time_s)

    def _follow(self, move: Move, moved_m: float, time_s: float) -> None:
        offsets_m = nearest_repeat(move.end_m[:2] - self._middles_m, self._period_m)
        self._come_near(np.flatnonzero(np.hypot(*offsets_m.T) < self._reaches_m + moved_m).tolist())
        for index in self._near:
            end_m, feat = np.append(offsets_m[index], move.end_m[2]), self._sought[index][1]
            own = Move(end_m + move.start_m - move.end_m, end_m, move.motion)
            if index not in self._pending_s and feat.done_by(own):
                self._pending_s[index] = time_s + SURVIVE_S * feat.risky

    def _come_near(self, near: list[int]) -> None:
        for index in set(self._near) - set(near):
            self._sought[index][1].forget()
        self._near = near

    def _confirm(self, time_s: float) -> None:
        for index in [index for index, due_s in self._pending_s.items() if due_s <= time_s]:
            del self._pending_s[index]
            self._reaches_m[index] = -math.inf
            self._achieved.append(self._sought[index][0])
