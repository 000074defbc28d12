"""What a flight adds to the logbook and the career."""

import secrets
import weakref
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.career.catalog import licence_examined_by
from game.career.discoveries import Discovery
from game.career.logbook import Entry, thinned
from game.career.market import money_words
from game.career.work import Terms
from game.files.folders import name_for
from game.missions.challenge import Challenge
from game.missions.judge import Outcome
from game.physics.readings import Readings, readings_of
from game.play.play import Play
from game.replay.tape import Tape
from game.screens import destinations as to
from game.screens.steps import Step, next_step, step_after
from game.services.archive import Archive
from game.services.dates import file_stamp, now_utc
from game.world.runways import VERGE_M
from game.world.world import World

_SHORTEST_S, _WRITTEN_EVERY_S, _MOVING_M_S = 5.0, 30.0, 0.5
_FINDERS_PRIZES = {"place": 20, "strip": 50, "stunt": 150}


class Reward(NamedTuple):
    lines: tuple[tuple[str, str], ...] = ()  # such as ("Pay", "$420"); plain text
    licence: str = ""  # the name of one that this flight has earned
    opens: str = ""  # what that licence allows
    step: Step | None = None


@dataclass
class _Flight:
    key: str = field(default_factory=lambda: f"{file_stamp()}-{secrets.token_hex(3)}")
    started: str = field(default_factory=now_utc)
    written_s: float = 0.0
    finds_paid: int = 0
    settled: Outcome | None = None
    reward: Reward = field(default_factory=Reward)


# A flight is as long as its tape, which outlasts its screen while its replay is watched.
_flights = weakref.WeakKeyDictionary[Tape, _Flight]()


class Journal:
    def __init__(self, archive: Archive, play: Play) -> None:
        self._archive, self._career, self._play = archive, archive.career, play

    @property
    def _flight(self) -> _Flight:
        tape = self._play.tape
        return _flights.get(tape) or _flights.setdefault(tape, _Flight())

    @property
    def reward(self) -> Reward:
        return self._flight.reward

    def tend(self) -> None:
        """Each frame, so that a long flight outlasts a kill."""
        if abs(self._play.tape.duration_s - self._flight.written_s) > _WRITTEN_EVERY_S:
            self.write()

    def write(self) -> None:
        """Enter the flight in the logbook, as it stands."""
        play, flight, sim = self._play, self._flight, self._play.sim
        player, path, flight.written_s = sim.player, play.tape.tracks[0].path, play.tape.duration_s
        steps = np.diff(path, axis=0)
        moving = np.linalg.norm(steps[:, 1:], axis=1) > _MOVING_M_S * steps[:, 0]
        duration_s, motion = float(steps[moving, 0].sum()), player.motion
        if play.demo or player.aircraft.is_car or duration_s < _SHORTEST_S:
            return
        world_path, (north_m, east_m) = sim.scenario.world_path, thinned(path[:, 1:])
        entry = Entry(
            started=flight.started,
            title=(play.challenge.name if play.challenge else "Free flight")[:200],
            aircraft=player.aircraft.name[:200],
            world=name_for("world", world_path)[:2000].lstrip("\\"),
            world_name=sim.world.name[:200],
            duration_s=round(duration_s, 1),
            landings=max(motion.landings - bool(player.ending and motion.rolling_out), 0),
            departed=_strip_at(sim.world, readings_of(player.initial.state)),
            arrived="" if player.ending else _strip_at(sim.world, motion),
            ending=self._ending_words(),
            north_m=north_m,
            east_m=east_m,
        )
        self._archive.log(flight.key, entry)

    def _ending_words(self) -> str:
        play = self._play
        if ending := play.sim.player.ending:
            return ending.title
        if not (play.challenge and play.judge and (outcome := play.judge.outcome)):
            return ""
        if outcome.failure or not play.challenge.file.medals:
            return "Not finished" if outcome.failure else "Passed"
        return play.challenge.file.score_words(outcome.score) + f", {outcome.medal}" * bool(
            outcome.medal
        )

    def settle(self) -> None:
        """At a flight's end, after its record is kept."""
        play, flight = self._play, self._flight
        self.write()
        outcome = play.judge.outcome if play.judge else None
        if outcome is flight.settled:
            return
        flight.settled, flight.reward = outcome, Reward()
        if not (play.challenge and outcome) or outcome.failure or play.demo:
            return
        if terms := self._archive.work.terms(play.challenge):
            flight.reward = self._pay(play.challenge, outcome, terms)
        else:
            flight.reward = self._award(play.challenge)
        if flight.finds_paid:
            earned = [each for each in flight.reward.lines if each[0] != "You have"]
            finds = "Discoveries", money_words(flight.finds_paid)
            total = "You have", money_words(self._career.file.money)
            flight.reward = flight.reward._replace(lines=(*earned, finds, total))

    def _pay(self, job: Challenge, outcome: Outcome, terms: Terms) -> Reward:
        career, lines = self._career, list[tuple[str, str]]()
        if not terms.paid:
            return Reward()
        helped = not self._play.sets_records and outcome.medal in ("silver", "gold")
        earned = career.pay(job, "bronze" if helped else outcome.medal, terms.world)
        label = "Pay, as for bronze" if helped else "Pay"
        lines.append((label, money_words(earned) if earned else "Already paid"))
        lines.append(("You have", money_words(career.file.money)))
        step = next_step(career)
        label = "Next job" if step.destination == to.ToTitle("jobs") else f"Next: {step.label}"
        return Reward(tuple(lines), step=step._replace(label=label, first=not terms.daily))

    def _award(self, challenge: Challenge) -> Reward:
        career, held = self._career, self._career.licences
        prize = career.catch_up([challenge])
        lines = ("Prize", money_words(prize)), ("You have", money_words(career.file.money))
        reward = Reward(lines if prize else (), step=step_after(career, challenge))
        if new := next((each for each in career.licences if each not in held), None):
            return reward._replace(licence=f"{new.name} licence", opens=new.opens)
        if (licence := licence_examined_by(challenge)) and not career.holds(licence):
            return Reward((("The licence", "takes bronze, with no rewind"),))
        return reward

    def found(self, world: World) -> set[str]:
        """The keys of what has been discovered there."""
        return set(self._career.file.found.get(world.name, ()))

    def discover(self, world: World, discovery: Discovery) -> str:
        """Returns words about its reward, if it has one."""
        prize = _FINDERS_PRIZES[discovery.kind]
        earned = self._career.discover(world.name, discovery.key[:200], prize)
        self._flight.finds_paid += earned
        return f"+{money_words(earned)}" if earned else ""


def _strip_at(world: World, motion: Readings) -> str:
    """The one that it stands on or beside, if any."""
    place_m = motion.position_ned_m[None, :2]
    for strip in world.runways[::2] if motion.on_ground else ():
        if strip.footprint.distances_m(place_m, world.period_m)[0] < VERGE_M:
            return strip.title[:200]
    return ""
