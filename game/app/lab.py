"""The physics lab: steppings side by side, and two kinds of friction."""

import dataclasses
import math
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from game.app.lab_runs import TRACE_S, Run
from game.app.screen import Screen
from game.audio.mix import Cues
from game.choices import RATE_LADDER_HZ, Stepping
from game.controls.bindings import Action
from game.errors import UserError
from game.files.folders import named_files
from game.flight.autopilot import sense
from game.flight.commands import Controls
from game.flight.flight import Flight
from game.flight.scenario import Physics, ScenarioFile, Start, gather
from game.flight.snapshot import Snapshot
from game.physics.records import STEPPING_CODES
from game.physics.step import LIMITS
from game.render.scene import Extras
from game.ui.camera import View
from game.ui.canvas import AMBER, DARK, DIM, FAINT, GREEN, RED, WHITE
from game.ui.menu import Item, Page
from game.ui.rate_panel import verdict
from game.world.description import Weather

if TYPE_CHECKING:
    from game.app.app import App

_FINE_HZ = 960.0
_MATCH_EVERY_S, _RESTART_EVERY_S, _NUDGE_M_S = 4.0, 12.0, 0.5


class Lab(Screen):
    def __init__(self, app: "App", flight: Flight) -> None:
        super().__init__(app, flight)
        self.rate_hz, self.speed_share, self.name = 30.0, 1.05, "foamie"
        self.stepping: Stepping = "plain"
        self.coupled, self.cars, self.demonstrating = True, False, True
        self._build()

    def act(self, action: Action) -> None:
        step = 1 if action in ("rate_up", "throttle_up", "flaps_down") else -1
        names = [name for name in sorted(named_files("aircraft")) if name != "car"]
        match action:
            case "rate_down" | "rate_up":
                index = RATE_LADDER_HZ.index(self.rate_hz) + step
                self.rate_hz = RATE_LADDER_HZ[min(max(index, 0), len(RATE_LADDER_HZ) - 1)]
            case "throttle_down" | "throttle_up":
                self.speed_share = min(max(self.speed_share + 0.15 * step, 0.75), 1.65)
            case "flaps_down" | "flaps_up":
                self.name = names[(names.index(self.name) + step) % len(names)]
            case "stepping":
                self.stepping = "adams-bashforth" if self.stepping == "plain" else "plain"
            case "airbrake":
                self.coupled ^= True
            case "camera":
                self.cars ^= True
            case "restart":
                self.demonstrating = True
            case _:
                return
        self._build()

    def _build(self) -> None:
        self._problem = ""
        try:
            flight = self._parked_car() if self.cars else self._flying()
        except UserError as error:  # a user's aircraft may be broken
            self._problem = str(error).splitlines()[0]
            return
        self.flight, self.picture = flight, self.app.picture_of(flight)
        self._restart()

    def _parked_car(self) -> Flight:
        return Flight(
            gather(ScenarioFile(aircraft="car", world="ramp", start=Start(heading_deg=180.0)))
        )

    def _flying(self) -> Flight:
        file = ScenarioFile(
            aircraft=self.name,
            world="hills",
            physics=Physics(coupled=self.coupled),
            weather=Weather(time_of_day_h=15.5),
        )
        speed_m_s = (
            self.speed_share
            * Flight(gather(file.model_copy(update={"world": "flat"}))).aircraft.cruise_m_s
        )
        return Flight(
            gather(
                file.model_copy(update={"start": Start(airspeed_m_s=speed_m_s, altitude_m=450.0)})
            )
        )

    def _restart(self) -> None:
        self._time_s = self._matched_s = 0.0
        if self.cars:
            self.runs = [
                Run(title, self.flight, 120.0, "auto")
                for title in ("Cancels forces only", "The game's friction")
            ]
            self.runs[0].with_friction_that_only_cancels_forces()
            north, east = self.flight.world.rise
            downhill = np.array([-north, -east, north**2 + east**2])
            for run in self.runs:
                run.flight.motion["velocity_ned_m_s"] += (
                    _NUDGE_M_S * downhill / math.hypot(*downhill)
                )
            return
        self.runs = [
            Run(f"{self.stepping}, {self.rate_hz:g} Hz", self.flight, self.rate_hz, self.stepping),
            Run(f"averaged, {self.rate_hz:g} Hz", self.flight, self.rate_hz, "averaged"),
            Run(f"reference, {_FINE_HZ:g} Hz", self.flight, _FINE_HZ, "averaged"),
        ]

    def _controls(self) -> Controls:
        axes = self.app.devices.axes()
        aileron = 0.3 * self.app.devices.push("roll_left", "roll_right") + axes.get("aileron", 0)
        elevator = 0.2 * self.app.devices.push("nose_down", "nose_up") + axes.get("elevator", 0)
        self.demonstrating &= not (aileron or elevator) or bool(self.menu)
        if self.demonstrating:
            aileron = 0.3 * (1, 0, -1, -1, 0, 1)[int(self._time_s / 0.25) % 6]
            now = sense(self.runs[-1].flight.motion)  # rocking would let the nose fall
            aileron, elevator = aileron - 0.1 * now.roll_rad, -0.4 * now.climb_m_s / now.true_m_s
        return self.flight.beginning.controls._replace(aileron=aileron, elevator=elevator)

    def run(self, frame_s: float) -> None:
        frame_s = min(frame_s, 0.25)
        self._time_s += frame_s
        controls, reference = self._controls(), self.runs[-1]
        for run in self.runs:
            run.run(frame_s, controls)
        if reference.flight.over or (
            self._time_s > _RESTART_EVERY_S and (self.cars or self.demonstrating)
        ):
            self._restart()
        elif not self.cars:
            due = self._time_s > self._matched_s + _MATCH_EVERY_S
            self._matched_s += _MATCH_EVERY_S * due
            for run in self.runs[:-1]:
                run.blow_ups += run.flight.over
                if due or run.flight.over:
                    run.match(reference)
        snapshots, view = self._lined_up([run.snapshot(controls) for run in self.runs])
        self.picture.draw_scene(snapshots[-1], view, Extras(snapshots[:-1]))
        self.app.speaker.hear(Cues())
        if self.menu:
            return
        for index, run in enumerate(self.runs):
            self._draw_card(index, run)
        self._draw_words()

    def _lined_up(self, snapshots: list[Snapshot]) -> tuple[list[Snapshot], View]:
        """Side by side before the camera, each in its own attitude. Cars keep their own travel."""
        canvas, size_m, last = (
            self.app.display.canvas,
            self.flight.aircraft.shape.radius_m,
            snapshots[-1],
        )
        nose = last.to_world[:, 0]
        heading_rad = math.atan2(nose[1], nose[0]) + self.cars * (math.pi + 0.12)
        level, right = (
            np.array([math.cos(at), math.sin(at), 0])
            for at in (heading_rad, heading_rad + math.pi / 2)
        )
        down, distance_m = np.array([0, 0, 1.0]), (8 if self.cars else 5) * size_m
        gap_m = 2 * distance_m * math.tan(math.radians(20)) * canvas.width / canvas.height / 3
        placed = [
            dataclasses.replace(
                each,
                position_ned_m=(each if self.cars else last).position_ned_m
                + right * gap_m * (index - (len(snapshots) - 1) / 2),
            )
            for index, each in enumerate(snapshots)
        ]
        tilt_rad = 0.55 if self.cars else 0.2
        forward, up = (
            level * math.cos(tilt_rad) + down * math.sin(tilt_rad),
            level * math.sin(tilt_rad) - down * math.cos(tilt_rad),
        )
        return placed, View(
            last.position_ned_m - distance_m * (forward + 0.13 * up),
            forward,
            up,
            40.0,
            0.2 * size_m,
        )

    def _draw_card(self, index: int, run: Run) -> None:
        canvas, flight = self.app.display.canvas, run.flight
        width = canvas.width / 3 - 20
        middle, top = (
            canvas.width / 2 + (index - (len(self.runs) - 1) / 2) * canvas.width / 3,
            canvas.height - 232,
        )
        left, base = middle - width / 2 + 12, top + 122
        canvas.box(middle - width / 2, top, width, 192, DARK, radius=10)
        canvas.text(left, top + 19, run.title, 16)
        if self.cars:
            speed_m_s = run.trace[-1][3] if run.trace else 0.0
            word, color = ("drifts", RED) if speed_m_s > 0.005 else ("stopped", GREEN)
            facts, columns, most = (
                f"speed {100 * speed_m_s:.1f} cm/s, with the brakes on",
                [(3, color)],
                1.1 * _NUDGE_M_S,
            )
        else:
            damping_per_s = float(self.runs[-1].flight.motion["damping_per_s"])
            word, color = verdict(flight.rate_hz, flight.stepping, damping_per_s)
            limit = LIMITS[STEPPING_CODES[flight.stepping]]
            z = damping_per_s / flight.rate_hz
            facts = f"λ·dt {z:.2f}, limit {limit:g}  ·  {run.step_us:.0f} µs a step"
            columns = [(2, DIM), (1, color)]
            most = 2.6 * max([0.02, *(abs(row[1]) for row in self.runs[-1].trace)])
            canvas.text(left, top + 56, "roll rate, and pitch rate (thin)", 10, DIM)
            canvas.text(
                left + width - 24,
                top + 56,
                f"blew up {run.blow_ups}×" if run.blow_ups > 0 else "",
                10,
                AMBER,
                "right",
            )
        canvas.text(left + width - 24, top + 19, word, 15, color, "right")
        canvas.text(left, top + 39, facts, 12, DIM)
        canvas.line(left, base, left + width - 24, base, FAINT, 1)
        for column, ink in columns:
            points = [
                (
                    left + (width - 24) * max(1 - (run.trace[-1][0] - row[0]) / TRACE_S, 0),
                    base - 60 * min(max(row[column] / most, -1), 1),
                )
                for row in run.trace
            ]
            for first, second in pairwise(points):
                canvas.line(*first, *second, ink, 1 if ink is DIM else 2)

    def _draw_words(self) -> None:
        canvas, aircraft = self.app.display.canvas, self.flight.aircraft
        title = "Two parked cars, both nudged"
        if not self.cars:
            strips = "" if self.coupled else ", independent strips"
            stick = "Move the stick to take over." if self.demonstrating else "You have the stick."
            speed = f"{self.speed_share * aircraft.cruise_m_s:.0f} m/s"
            title = f"The same {aircraft.name} at {speed}{strips}, simulated three ways. {stick}"
        canvas.pill(canvas.width / 2, 30, self._problem[:110] or title, 15, WHITE, DARK)
        flying = (
            "{rate_down rate_up} rate   {throttle_up throttle_down} speed   "
            "{flaps_down flaps_up} aircraft   {stepping} method   {airbrake} strips   "
        )
        self.draw_keys(("" if self.cars else flying) + "{camera} other scene   {restart} again")

    def pause(self) -> None:
        self.menu.open(Page("Lab", self._items))

    def _items(self) -> list[Item]:
        def row(label: str, value: str, less: Action, more: Action) -> Item:
            return Item(
                label, None, value, change=lambda step: self.act(more if step > 0 else less)
            )

        flying = [
            row("Rate", f"{self.rate_hz:g} Hz", "rate_down", "rate_up"),
            row("Speed", f"{self.speed_share:.0%} of cruise", "throttle_down", "throttle_up"),
            row("Aircraft", self.name, "flaps_up", "flaps_down"),
            row("First method", self.stepping, "stepping", "stepping"),
            row("Strips", "coupled" if self.coupled else "independent", "airbrake", "airbrake"),
        ]
        return [
            Item("Resume", self.menu.close),
            row("Scene", "Friction" if self.cars else "Stepping", "camera", "camera"),
            *([] if self.cars else flying),
            Item("Main menu", self.app.home),
        ]
