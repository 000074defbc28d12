"""A flight being played: the fixed-step loop's work, with no window."""

import bisect
import math
from collections.abc import Callable
from functools import partial

from game.aircraft.aircraft import Aircraft
from game.analysis.jitter import Jitter
from game.choices import ASSIST_LEVELS, RATE_LADDER_HZ, AssistLevel, Stepping
from game.controls.player import PlayerPilot
from game.errors import UserError
from game.missions.challenge import Challenge
from game.missions.demonstration.pilot import DemonstrationPilot
from game.missions.goals.laps import Laps
from game.missions.instructor.trail import Trail
from game.missions.judge import Judge
from game.pilots.assists import Assists
from game.pilots.lap import guided
from game.pilots.throw import is_being_thrown, thrown
from game.play.clock import LONGEST_FRAME_S, StepClock
from game.play.history import History, Instant
from game.play.ideal import IdealFlight
from game.play.trace import RateTrace
from game.replay.tape import Tape
from game.sim.commands import Controls
from game.sim.csv_log import CsvLog, StepRecorder
from game.sim.events import Event
from game.sim.frame import Frame, frame_between, frame_of, poses_of
from game.sim.simulation import Simulation
from game.sim.snapshot import interpolate

_NEXT_STEPPING: dict[Stepping, Stepping] = {
    "auto": "plain",
    "plain": "averaged",
    "averaged": "auto",
    "adams-bashforth": "averaged",
}
_LOG_EVERY_S = 0.05


class Play:
    def __init__(
        self,
        sim: Simulation,
        log: CsvLog | None = None,
        challenge: Challenge | None = None,
        demo: bool = False,
    ) -> None:
        """The player takes the first seat, unless it is a `demo`. Traffic keeps its pilots."""
        self.sim, self.challenge, self.demo = sim, challenge, demo
        self.pilot = PlayerPilot(sim.player.aircraft, sim.player.initial.controls)
        self.jitter: Jitter | None = None
        self.remark = ""  # for the player, until the screen takes it
        self._usual_physics = sim.scenario.file.physics
        self.physics_touched = self._rate_touched = False
        self.level: AssistLevel = "none"
        self._log = log and StepRecorder(log.write, sim.player, _LOG_EVERY_S)
        self._fresh_judge = Judge(challenge, sim) if challenge else None
        self.ideal = IdealFlight(challenge, sim) if challenge else None
        if challenge and demo:
            sim.player.seat(DemonstrationPilot(challenge, sim, sim.player))
            self.remark = "Watch its stick"
        self._start()

    @property
    def controls(self) -> Controls:
        """As flown, with the assists."""
        return self.sim.player.controls

    def restart(self) -> None:
        """After a demonstration, it is the player's turn."""
        self.demo = False
        self._start()

    def _start(self) -> None:
        sim, physics = self.sim, self._usual_physics
        self.end_jitter()
        self.finish_log()
        sim.restart()
        self.pilot.restart(sim.player.initial.controls)
        self.judge = self._fresh_judge and self._fresh_judge.copy()
        self.sets_records = (sim.rate_hz, sim.stepping) == (physics.rate_hz, physics.stepping)
        self.sets_records &= not self.demo
        self._start_recording()

    def finish_log(self) -> None:
        if self._log:
            self._log.finish()

    def _start_recording(self) -> None:
        player = self.sim.player
        self.assists = Assists(player.aircraft, self.pilot.controls, self.level, self.pilot)
        if not self.demo:
            player.seat(self.assists)
        self.tape, self._history, self.trace = Tape(self.sim), History(), RateTrace()
        self.trail = Trail()  # of a challenge
        self._rewound: float | None = None  # a place in the history
        self.ready_s = 0.0  # for which it stands still, so that the player can get ready
        self._fly_from_here()
        self._remember()

    def _fly_from_here(self) -> None:
        sim = self.sim
        sim.listeners = [each for each in (self.judge, self.tape, self._log) if each]
        if self._log:
            self._log.begin(sim)
        self._clock, self._before = StepClock(), poses_of(sim.vehicles)
        self._trail_ended = False  # a wreck tumbles on, but is no part of it
        self._shown_s = 1 / sim.rate_hz  # the length of the step that is in the picture

    def set_assists(self, wanted: AssistLevel) -> None:
        """A challenge may allow less."""
        most = self.challenge.file.assists if self.challenge else wanted
        self.assists.level = self.level = max(wanted, most, key=ASSIST_LEVELS.index)

    def swap_aircraft(self, aircraft: Aircraft) -> None:
        """The trim moves by as much as the new aircraft needs, so that it stays in balance."""
        player = self.sim.player
        was_over, old = player.over, player.initial.controls
        self.sim.swap_aircraft(aircraft)
        self.end_jitter()
        self.pilot.aircraft = aircraft
        if was_over:
            self.restart()
            return
        new, held = player.initial.controls, self.pilot.controls
        player.controls = self.pilot.controls = held._replace(
            trim=min(max(held.trim + new.trim - old.trim, -1), 1),
            aileron_trim=new.aileron_trim,
            rudder_trim=new.rudder_trim,
            release=0.0,
        )
        self._start_recording()

    @property
    def now_s(self) -> float:
        """The present on the pilot's clock, which is part of a step ahead of the physics."""
        return self.pilot.time_s + self._clock.spare_s

    @property
    def counts(self) -> bool:
        """A lesson, which has no medals, is passed even with a rewind."""
        return not self.demo and (
            self.sets_records or not (self.challenge and self.challenge.file.medals)
        )

    @property
    def finished(self) -> bool:
        return self.sim.player.over or bool(self.judge and self.judge.outcome)

    def run(self, frame_s: float, pace: float = 1.0) -> list[Event]:
        """A step is taken when the picture has used the last one up, however long that was."""
        sim, clock, events = self.sim, self._clock, list[Event]()
        self.sets_records &= pace >= 1
        if self.ready_s > 0:
            self.ready_s = max(self.ready_s - min(frame_s, LONGEST_FRAME_S), 0.0)
            self.pilot.catch_up()
            return events
        clock.add(frame_s, pace)
        while clock.has(self._shown_s):
            clock.spend(self._shown_s)
            self._tend_jitter()
            self._shown_s = 1 / sim.rate_hz
            if self.finished and not sim.player.over:  # it stands still, though a wreck tumbles on
                continue
            if not clock.has(self._shown_s):
                self._before = poses_of(sim.vehicles)
            self.assists.levelling = self.pilot.holds("level")
            self.assists.in_its_place = self._other_help()
            events += (happened := sim.step())
            self.trace.watch(sim, happened)
            self._remember()
        return events

    def _other_help(self) -> Callable[[Controls], Controls] | None:
        """What flies in the place of the usual assists just now, if anything."""
        player, pilot = self.sim.player, self.pilot
        if self.jitter:
            return self.jitter.steadied
        if is_being_thrown(player):
            return partial(thrown, player)
        goal = self.judge and self.judge.goal
        guiding = self.level == "beginner" and not pilot.holds("level")
        if not (guiding and isinstance(goal, Laps) and goal.is_near(player.motion)):
            return None
        pull = pilot.holds("nose_up") - pilot.holds("nose_down") + pilot.axes.get("elevator", 0.0)
        roll = pilot.holds("roll_right") - pilot.holds("roll_left") + pilot.axes.get("aileron", 0.0)
        stick = (-pull if pilot.inverted else pull) + goal.lap.inward * roll
        return partial(guided, goal.lap, player.aircraft, player.motion, stick)

    def _remember(self) -> None:
        sim = self.sim
        if self.judge and not self._trail_ended:
            self._trail_ended = self.finished
            self.trail.note(self.judge, always=self._trail_ended)
        if self.finished and not sim.player.over:
            self.tape.record(sim, always=True)
        elif not self.finished and self._history.due(sim.time_s):
            self._history.add(
                Instant(sim.time_s, sim.checkpoint(), self.judge and self.judge.copy())
            )

    @property
    def rewinding(self) -> bool:
        return self._rewound is not None

    def rewind(self, instants: float) -> None:
        """Only the picture goes back, until `fly_on`."""
        place = len(self._history) - 1 if self._rewound is None else self._rewound
        self._rewound, self.sets_records, self.ready_s = max(place - instants, 0.0), False, 0.0

    def instants_back_to(self, time_s: float) -> int:
        """What `rewind` needs to reach this time, or the nearest before it that is remembered."""
        later = bisect.bisect_right(self._history, time_s, key=lambda each: each.time_s)
        return len(self._history) - max(later, 1)

    def fly_on(self) -> None:
        if self._rewound is None:
            return
        del self._history[int(self._rewound) + 1 :]
        then, self._rewound = self._history[-1], None
        self.finish_log()
        self.sim.restore(then.checkpoint)
        self.assists.level, self.judge = self.level, then.judge and then.judge.copy()
        self.tape.cut(then.time_s)
        self.trail.cut(then.time_s)
        self._fly_from_here()
        if self.jitter:
            self.jitter.forget()

    def single_step(self) -> None:
        """And show its end."""
        self._clock.spare_s, self.sets_records = self._shown_s, False
        self.run(0.0)
        self._before = poses_of(self.sim.vehicles)

    def frame(self) -> Frame:
        """The instant that is to be seen, between two steps or two instants of the rewind."""
        vehicles = self.sim.vehicles
        if self._rewound is None:
            frozen = self.finished and not self.sim.player.over
            share = 1.0 if frozen else self._clock.share(self._shown_s)
            return frame_between(vehicles, self._before, share)
        first, second = (
            self._history[at].checkpoint.vehicles
            for at in (int(self._rewound), math.ceil(self._rewound))
        )
        snapshots = [
            interpolate(each.state_in(old), each.state_in(new), self._rewound % 1, old.controls)
            for each, old, new in zip(vehicles, first, second, strict=True)
        ]
        return frame_of(vehicles, snapshots)

    def change_rate(self, up: bool) -> None:
        self.end_jitter()
        sim, old_hz = self.sim, self.sim.rate_hz
        # `auto` would hide the jitter that the player is looking for.
        if not self._rate_touched and sim.stepping == "auto":
            sim.stepping = "plain"
        self._rate_touched = self.physics_touched = True
        self.sets_records = False
        if up:
            sim.rate_hz = min((hz for hz in RATE_LADDER_HZ if hz > old_hz), default=old_hz)
        else:
            sim.rate_hz = max((hz for hz in RATE_LADDER_HZ if hz < old_hz), default=old_hz)

    def next_stepping(self) -> None:
        if self.jitter:
            self.next_jitter_stage()
            return
        self.physics_touched, self.sets_records = True, False
        self.sim.stepping = _NEXT_STEPPING[self.sim.stepping]

    def next_jitter_stage(self) -> None:
        """Jitter, its cure, and normal again. `remark` says why, if it can't be shown."""
        if self.jitter and self.jitter.cured:
            self.end_jitter(f"Back to normal: {self._usual_physics.rate_hz:g} steps a second")
        elif self.jitter:
            self.jitter.cure()
            self.trace.hold()
        else:
            try:
                self.jitter = Jitter(self.sim)
            except UserError as error:
                self.remark = str(error)
                return
            self.trace, self.sets_records = RateTrace(), False

    def end_jitter(self, remark: str = "") -> None:
        if self.jitter:
            self.sim.rate_hz = self._usual_physics.rate_hz
            self.sim.stepping = self._usual_physics.stepping
            self.jitter, self.trace, self.remark = None, RateTrace(), remark
            self._rate_touched = self.physics_touched = False

    def _tend_jitter(self) -> None:
        if self.jitter and (self.finished or self.jitter.too_low):
            self.end_jitter("" if self.finished else "Back to normal physics: the ground is near")
        elif self.jitter:
            self.jitter.set_rate()
