"""The physics lab: steppings side by side, and two kinds of friction."""

import dataclasses
import math

import numpy as np

from game.audio.cues import Cues
from game.choices import RATE_LADDER_HZ, Stepping
from game.controls.bindings import Action
from game.errors import UserError
from game.files.folders import named_files
from game.pilots.autopilot import sense
from game.screens import destinations as to
from game.screens import lab_cards
from game.screens.lab_runs import Run
from game.screens.screen import Screen
from game.services.inputs import Inputs
from game.services.stage import Stage
from game.sim.commands import Controls
from game.sim.frame import Frame, Thing
from game.sim.scenario import Physics, ScenarioFile, Start, gather
from game.sim.simulation import Simulation
from game.sim.snapshot import Snapshot
from game.ui import prose
from game.ui.menu import Item, Page
from game.view.camera import View
from game.world.description import Weather

_FINE_HZ = 960.0
_METHODS = {
    "plain": "Simple steps",
    "averaged": "Averaged steps",
    "adams-bashforth": "Guessing ahead",
}
_MATCH_EVERY_S, _RESTART_EVERY_S, _NUDGE_M_S = 4.0, 12.0, 0.5


class Lab(Screen):
    def __init__(self, stage: Stage, inputs: Inputs, sim: Simulation) -> None:
        super().__init__(stage, inputs, sim)
        self.rate_hz, self.speed_share, self.name = 30.0, 0.95, "foamie"
        self.stepping: Stepping = "plain"
        self.coupled, self.cars, self.demonstrating = True, False, True
        self._build()

    def act(self, action: Action) -> None:
        step = 1 if action in ("rate_up", "throttle_up", "flaps_down") else -1
        match action:
            case "rate_down" | "rate_up":
                index = RATE_LADDER_HZ.index(self.rate_hz) + step
                self.rate_hz = RATE_LADDER_HZ[min(max(index, 0), len(RATE_LADDER_HZ) - 1)]
            case "throttle_down" | "throttle_up":
                self.speed_share = min(max(self.speed_share + 0.15 * step, 0.8), 1.7)
            case "flaps_down" | "flaps_up":
                # The chosen one's file may have been deleted meanwhile.
                names = sorted({*named_files("aircraft"), self.name} - {"car"})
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
            sim = self._parked_car() if self.cars else self._flying()
        except UserError as error:  # a user's aircraft may be broken
            self._problem = str(error).splitlines()[0]
            return
        self.sim, self.picture = sim, self.stage.picture_of(sim)
        self._restart()

    def _parked_car(self) -> Simulation:
        return Simulation(
            gather(ScenarioFile(aircraft="car", world="ramp", start=Start(heading_deg=180.0)))
        )

    def _flying(self) -> Simulation:
        file = ScenarioFile(
            aircraft=self.name,
            world="hills",
            physics=Physics(coupled=self.coupled),
            weather=Weather(time_of_day_h=15.5),
        )
        speed_m_s = (
            self.speed_share
            * Simulation(
                gather(file.model_copy(update={"world": "flat"}))
            ).player.aircraft.cruise_m_s
        )
        return Simulation(
            gather(
                file.model_copy(update={"start": Start(airspeed_m_s=speed_m_s, altitude_m=450.0)})
            )
        )

    def _restart(self) -> None:
        self._time_s = self._matched_s = 0.0
        if self.cars:
            self.runs = [
                Run(title, self.sim, 120.0, "auto")
                for title in ("Simple tires", "The game's tires")
            ]
            self.runs[0].with_friction_that_only_cancels_forces()
            north, east = self.sim.world.rise
            downhill = np.array([-north, -east, north**2 + east**2])
            for run in self.runs:
                run.sim.player.motion.velocity_ned_m_s += (
                    _NUDGE_M_S * downhill / math.hypot(*downhill)
                )
            return
        self.runs = [
            Run(_METHODS[self.stepping], self.sim, self.rate_hz, self.stepping),
            Run(_METHODS["averaged"], self.sim, self.rate_hz, "averaged"),
            Run("How it should fly", self.sim, _FINE_HZ, "averaged"),
        ]

    def _controls(self) -> Controls:
        axes = self.inputs.devices.axes()
        aileron = 0.3 * self.inputs.devices.push("roll_left", "roll_right") + axes.get("aileron", 0)
        elevator = 0.2 * self.inputs.devices.push("nose_down", "nose_up") + axes.get("elevator", 0)
        self.demonstrating &= not (aileron or elevator) or bool(self.menu)
        if self.demonstrating:
            aileron = 0.3 * (1, 0, -1, -1, 0, 1)[int(self._time_s / 0.25) % 6]
            now = sense(self.runs[-1].sim.player.motion)  # rocking would let the nose fall
            aileron, elevator = aileron - 0.1 * now.roll_rad, -0.4 * now.climb_m_s / now.true_m_s
        return self.sim.player.initial.controls._replace(aileron=aileron, elevator=elevator)

    def run(self, frame_s: float) -> None:
        frame_s = min(frame_s, 0.25)
        self._time_s += frame_s
        controls, reference = self._controls(), self.runs[-1]
        for run in self.runs:
            run.run(frame_s, controls)
        if reference.sim.player.over or (
            self._time_s > _RESTART_EVERY_S and (self.cars or self.demonstrating)
        ):
            self._restart()
        elif not self.cars:
            due = self._time_s > self._matched_s + _MATCH_EVERY_S
            self._matched_s += _MATCH_EVERY_S * due
            for run in self.runs[:-1]:
                run.blow_ups += run.sim.player.over
                if due or run.sim.player.over:
                    run.match(reference)
        snapshots, view = self._lined_up([run.snapshot(controls) for run in self.runs])
        things = [Thing("", self.sim.player.aircraft, each) for each in reversed(snapshots)]
        self.picture.draw_scene(Frame(things), view)
        self.stage.speaker.hear(Cues())
        if self.menu:
            return
        self._draw_cards()

    def _lined_up(self, snapshots: list[Snapshot]) -> tuple[list[Snapshot], View]:
        """Side by side before the camera, each in its own attitude. Cars keep their own travel."""
        canvas = self.stage.canvas
        size_m = self.sim.player.aircraft.shape.radius_m
        last = snapshots[-1]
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
        forward = level * math.cos(tilt_rad) + down * math.sin(tilt_rad)
        up = level * math.sin(tilt_rad) - down * math.cos(tilt_rad)
        return placed, View(
            last.position_ned_m - distance_m * (forward + 0.13 * up),
            forward,
            up,
            40.0,
            0.2 * size_m,
        )

    def _draw_cards(self) -> None:
        canvas, runs = self.stage.canvas, self.runs
        for index, run in enumerate(runs):
            middle = canvas.width / 2 + (index - (len(runs) - 1) / 2) * canvas.width / 3
            if self.cars:
                terms = "friction as a force", "friction as a constraint on velocity"
                lab_cards.draw_car_card(canvas, middle, run, terms[index], 1.1 * _NUDGE_M_S)
            else:
                lab_cards.draw_flying_card(canvas, middle, run, runs[-1])
        words = lab_cards.CAR_WORDS
        if not self.cars:
            speed = f"{{{self.speed_share * self.sim.player.aircraft.cruise_m_s:.0f} m/s}}"
            wakes = "" if self.coupled else ", with no wakes,"
            name = f"{self.sim.player.aircraft.name} at {speed}{wakes}"
            words = lab_cards.flying_words(name, runs[0], runs[-1], self.demonstrating)
        words = self._problem[:110] or self.inputs.labels.fill(words)
        prose.draw_plate(canvas, 14, words, 16, canvas.width - 220)
        self.draw_keys(lab_cards.CAR_KEYS if self.cars else lab_cards.FLYING_KEYS)

    def pause(self) -> None:
        self.menu.open(Page("Lab", self._items))

    def _items(self) -> list[Item]:
        def row(label: str, value: str, less: Action, more: Action) -> Item:
            return Item(
                label, None, value, change=lambda step: self.act(more if step > 0 else less)
            )

        flying = [
            row("Steps a second", f"{self.rate_hz:g}", "rate_down", "rate_up"),
            row("Speed", f"{self.speed_share:.0%} of cruise", "throttle_down", "throttle_up"),
            row("Aircraft", self.name, "flaps_up", "flaps_down"),
            row("Left one", _METHODS[self.stepping], "stepping", "stepping"),
            row(
                "Wakes between wing strips", "On" if self.coupled else "Off", "airbrake", "airbrake"
            ),
        ]
        return [
            Item("Resume", self.menu.close),
            row("Scene", "Parked cars" if self.cars else "Aircraft", "camera", "camera"),
            *([] if self.cars else flying),
            self.way_to("Main menu", to.ToTitle()),
        ]
