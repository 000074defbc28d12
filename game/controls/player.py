"""The player as a pilot: one Controls record a step, from keys and axes.

It runs on the physics' clock, so the flight doesn't depend on the frame rate.
"""

import bisect
import copy
from dataclasses import dataclass
from typing import Literal

from game.aircraft.aircraft import Aircraft
from game.controls.bindings import Action, AxisRole
from game.controls.brakes import Brakes, Pedals
from game.controls.feel import Reach, key_reach
from game.physics.readings import Readings
from game.sim.commands import Controls
from game.sim.pilot import Memory, Pilot

_SHORTEST_TAP_S = 0.03
_THROTTLE_PER_S = 0.6
_TRIM_PER_S = 0.2
_LEVER_JITTER = 0.02


@dataclass
class _Ramp:
    """A pair of keys that eases a stick over, and lets it back."""

    less: Action
    more: Action
    out_s: float
    back_s: float
    position: float = 0.0

    def run(self, held: set[Action], duration_s: float) -> float:
        """Move on, and return the integral of the position over that time."""
        if not (self.position or self.less in held or self.more in held):
            return 0.0
        target = _push(held, self.less, self.more)
        area = 0.0
        if self.position and self.position * target <= 0:
            area, duration_s = self._glide(0.0, self.back_s, duration_s)
        more, resting_s = self._glide(target, self.out_s, duration_s)
        return area + more + self.position * resting_s

    def _glide(self, target: float, full_s: float, duration_s: float) -> tuple[float, float]:
        """Returns the integral, and the time left over."""
        start, needed_s = self.position, abs(target - self.position) * full_s
        used_s = min(needed_s, duration_s)
        self.position = (
            target if used_s == needed_s else start + (target - start) * used_s / needed_s
        )
        return (start + self.position) / 2 * used_s, duration_s - used_s


def _push(held: set[Action], less: Action, more: Action) -> float:
    return float(more in held) - float(less in held)


def _limit(value: float, least: float = -1.0) -> float:
    return least if value < least else 1.0 if value > 1.0 else value


class PlayerPilot(Pilot):
    def __init__(self, aircraft: Aircraft, controls: Controls) -> None:
        self.aircraft, self.inverted = aircraft, False
        self._levers: dict[AxisRole, float] = {}
        self.time_s = 0.0
        self.axes: dict[AxisRole, float] = {}
        self._held: set[Action] = set()
        self._queue: list[tuple[float, Action, bool]] = []
        self._latest_s: dict[Action, float] = {}
        self._lever: float | None = None
        self.restart(controls)

    def restart(self, controls: Controls) -> None:
        """Keys that are still down keep working. A throttle lever must move to take over."""
        self.controls = controls
        self.brakes = Brakes(parked=controls.brake > 0)
        self._lever_in_charge = False
        self._ramps: tuple[_Ramp, ...] = (
            _Ramp("nose_down", "nose_up", out_s=0.45, back_s=0.2),
            _Ramp("roll_left", "roll_right", out_s=0.3, back_s=0.15),
            _Ramp("rudder_left", "rudder_right", out_s=0.4, back_s=0.25),
        )

    def save(self) -> Memory:
        """Not the keys and axes, which are as they are now whatever the flight's time."""
        moving = copy.copy(self.brakes), tuple(map(copy.copy, self._ramps))
        return {"time_s": self.time_s, "controls": self.controls, "moving": moving}

    def restore(self, saved: Memory) -> None:
        self.catch_up()
        self.time_s, self.controls, (brakes, ramps) = (
            saved["time_s"],
            saved["controls"],
            saved["moving"],
        )
        self.brakes, self._ramps = copy.copy(brakes), tuple(map(copy.copy, ramps))

    def steps_to_hold(self, time_s: float, rate_hz: float) -> int:
        return 1

    def take_trim(self, trim: float) -> None:
        self.controls = self.controls.but(trim=trim)

    def holds(self, action: Action) -> bool:
        return action in self._held

    def change(self, action: Action, down: bool, at_s: float) -> None:
        """A key or button goes down or up. A tap shorter than a frame still counts."""
        earliest_s = self._latest_s.get(action, -1.0) + (0.0 if down else _SHORTEST_TAP_S)
        self._latest_s[action] = at_s = max(at_s, earliest_s)
        bisect.insort(self._queue, (at_s, action, down), key=lambda entry: entry[0])

    def catch_up(self) -> None:
        """While no ticks run: note what is held, without acting on taps."""
        while self._queue:
            self._take_next_change()
        self._latest_s.clear()

    def fly(self, motion: Readings, dt_s: float) -> Controls:
        end_s = self.time_s + dt_s
        sticks = [0.0, 0.0, 0.0]
        throttle_s = trim_s = 0.0
        while True:
            due = bool(self._queue) and self._queue[0][0] < end_s
            duration_s = max((self._queue[0][0] if due else end_s) - self.time_s, 0.0)
            for index, ramp in enumerate(self._ramps):
                sticks[index] += ramp.run(self._held, duration_s) / dt_s
            if self._held:
                throttle_s += duration_s * _push(self._held, "throttle_down", "throttle_up")
                trim_s += duration_s * _push(self._held, "trim_down", "trim_up")
            self.time_s += duration_s
            if not due:
                break
            self._take_next_change()

        # The reach only scales what keys ask for, and says how it rolls on the ground.
        needed = any(sticks) or trim_s or motion.on_ground or self.aircraft.is_car
        axes, reach = self.axes, key_reach(self.aircraft, motion) if needed else Reach()
        if self.aircraft.is_car:
            return self._drive(sticks, dt_s, reach)
        pull = sticks[0] * reach.elevator + axes.get("elevator", 0.0)
        throttle_s += dt_s * (axes.get("throttle_up", 0.0) - axes.get("throttle_down", 0.0))
        self.controls = self.controls.but(
            elevator=_limit(-pull if self.inverted else pull) + 0.0,
            aileron=_limit(sticks[1] * reach.aileron + axes.get("aileron", 0.0)),
            rudder=_limit(sticks[2] * reach.rudder + axes.get("rudder", 0.0)),
            trim=_limit(self.controls.trim + trim_s * _TRIM_PER_S * reach.elevator),
            throttle=self._throttle(throttle_s * _THROTTLE_PER_S),
        )
        if axes:
            self.controls = self.controls._replace(**self._moved_levers())
        self.controls = self.brakes.apply(self.controls, self._pedals(), reach.rolling_m_s, dt_s)
        return self.controls

    def _moved_levers(self) -> dict[str, float]:
        moved = {}
        for role in ("flaps", "airbrake", "gear"):
            position = self.axes.get(role)
            if position is not None and abs(position - self._levers.get(role, 9)) > _LEVER_JITTER:
                self._levers[role] = position
                least = self.aircraft.flap_notches[0] if role == "flaps" else 0.0
                share = round(least + (1 - least) * (position + 1) / 2, 1) + 0.0
                moved[role] = float(position > 0) if role == "gear" else share
        return {str(role): position for role, position in moved.items()}

    def _pedals(self) -> Pedals:
        held, axes = self._held, self.axes
        left = max(float("brake_left" in held), (axes.get("brake_left", -1.0) + 1) / 2)
        right = max(float("brake_right" in held), (axes.get("brake_right", -1.0) + 1) / 2)
        return Pedals(float("brake" in held), left, right)

    def _drive(self, sticks: list[float], dt_s: float, reach: Reach) -> Controls:
        """Pedals spring back, either stick steers, and holding back at rest reverses."""
        axes, held = self.axes, self._held
        go = max(-sticks[0], "throttle_up" in held, axes.get("throttle_up", 0.0))
        back = max(sticks[0], "throttle_down" in held, axes.get("throttle_down", 0.0))
        reverse = self.controls.reverse
        if abs(reach.rolling_m_s) < 0.3 and bool(go) != bool(back):
            reverse = float(back > 0)
        drive, stop = (back, go) if reverse else (go, back)
        steering = sticks[1] + sticks[2] + axes.get("aileron", 0.0) + axes.get("rudder", 0.0)
        # Tires that are cornering have less grip to spare, and a key can't be pressed gently.
        cornering = abs(_limit(steering)) * min(abs(reach.rolling_m_s) / 6, 1)
        drive, stop = drive * (1 - 0.45 * cornering), stop * (1 - 0.7 * cornering)
        wanted = Controls(rudder=_limit(steering) * reach.rudder, throttle=drive, reverse=reverse)
        wanted = wanted._replace(fail_engine=self.controls.fail_engine)
        # Short of locking the wheels, which the brake key does.
        pedals = Pedals(max(0.75 * stop, "brake" in held), 0.0, 0.0)
        self.controls = self.brakes.apply(wanted, pedals, reach.rolling_m_s, dt_s, steers=False)
        return self.controls

    def _throttle(self, change: float) -> float:
        """Whichever moved last rules: the lever, or the keys and triggers."""
        lever = self.axes.get("throttle")
        if lever is None:
            self._lever = None
        elif self._lever is None or abs(lever - self._lever) > _LEVER_JITTER:
            self._lever, self._lever_in_charge = lever, True
        if change:
            self._lever_in_charge = False
        if lever is not None and self._lever_in_charge:
            return (lever + 1) / 2
        return _limit(self.controls.throttle + change, least=0.0)

    def _take_next_change(self) -> None:
        _, action, down = self._queue.pop(0)
        (self._held.add if down else self._held.discard)(action)

    def move_flaps(self, notches: int) -> None:
        settings, now = self.aircraft.flap_notches, self.controls.flaps
        notch = settings.index(min(settings, key=lambda each: abs(each - now))) + notches
        self.controls = self.controls._replace(
            flaps=settings[min(max(notch, 0), len(settings) - 1)]
        )

    def stop_engine(self, number: int) -> None:
        """0 lets them all run."""
        self.controls = self.controls._replace(fail_engine=number, feather=0.0)

    def release(self) -> None:
        self.controls = self.controls._replace(release=self.controls.release + 1)

    def toggle(self, lever: Literal["airbrake", "gear", "smoke", "feather", "dump"]) -> None:
        self.controls = self.controls._replace(
            **{lever: float(getattr(self.controls, lever) < 0.5)}
        )
