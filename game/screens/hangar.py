"""An aircraft on a turntable beside its report, and in a wind tunnel."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from game.aircraft.loading import load_aircraft
from game.analysis.report import flight_test
from game.audio.cues import Cues
from game.controls.bindings import Action
from game.errors import UserError
from game.physics import attitude
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3
from game.physics.instruments import read_instruments
from game.physics.probe import airflow_from_angles, steady_loads
from game.physics.readings import readings_of
from game.physics.vector import ZERO
from game.screens import destinations as to
from game.screens.reloading import Watcher
from game.screens.screen import Screen
from game.services.inputs import Inputs
from game.services.stage import Stage
from game.sim.commands import Controls
from game.sim.frame import frame_of
from game.sim.free_flight import free_flight
from game.sim.simulation import Simulation
from game.sim.snapshot import Snapshot, copy_state, interpolate
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, GREEN, WHITE
from game.ui.menu import Item, Page, slider, switch
from game.ui.panels import draw_problem
from game.units import Unit


class Hangar(Screen):
    def __init__(
        self, stage: Stage, inputs: Inputs, sim: Simulation, in_tunnel: bool = False
    ) -> None:
        super().__init__(stage, inputs, sim)
        self.picture.shows_airflow |= in_tunnel
        self.picture.camera.name = "orbit"
        self.picture.camera.zoom(-2)
        stage.show_progress(f"Flight-testing {sim.player.aircraft.name}", 0.9)
        self.report = flight_test(sim.player.aircraft)
        self.speed_m_s = sim.player.aircraft.cruise_m_s or 20.0
        self.alpha_deg = 4.0
        self.beta_deg = 0.0
        self._watcher, self._error, self._time_s = Watcher(sim.player.aircraft.path), "", 0.0

    def act(self, action: Action) -> None:
        self.picture.shows_airflow ^= action in ("airflow", "camera")

    def run(self, frame_s: float) -> None:
        frame_s = min(frame_s, 0.25)
        self._time_s += frame_s
        if self._watcher.changed(frame_s):
            self._reload()
        snapshot = self._in_the_tunnel(frame_s) if self.picture.shows_airflow else self._on_show()
        self.stage.speaker.hear(Cues())
        view = self.picture.camera.follow(snapshot, frame_s).turned(-0.2 if self.menu else -0.12)
        self.picture.draw_scene(frame_of(self.sim.vehicles, [snapshot]), view)
        if not self.menu:
            self._draw_report(snapshot)
        if self._error:
            draw_problem(self.stage.canvas, "Not reloaded", self._error)
        tunnel = (
            "   {throttle_up throttle_down} speed   {nose_up nose_down} angle of attack"
            "   {roll_left roll_right} sideslip"
        )
        self.draw_keys("{camera} wind tunnel" + tunnel * self.picture.shows_airflow)

    def visit_workshop(self) -> None:
        path = self.sim.player.aircraft.path
        self.go(to.ToWorkshopAgain() if self.from_workshop else to.ToWorkshop(str(path)))

    def pause(self) -> None:
        self.menu.open(Page("Hangar", self._items))

    def _items(self) -> list[Item]:
        def setter(name: str) -> Callable[[float], None]:
            return lambda value: setattr(self, name, value)

        speed_words = self.inputs.labels.units.speed.words(self.speed_m_s)
        tunnel = [
            slider(
                "Speed",
                self.speed_m_s,
                (2, 340, 0.1 * self.speed_m_s),
                speed_words,
                setter("speed_m_s"),
            ),
            slider(
                "Angle of attack",
                self.alpha_deg,
                (-85, 85, 1),
                f"{self.alpha_deg:.0f}°",
                setter("alpha_deg"),
            ),
            slider(
                "Sideslip", self.beta_deg, (-85, 85, 2), f"{self.beta_deg:.0f}°", setter("beta_deg")
            ),
        ]
        return [
            Item("Resume", self.menu.close),
            switch("Wind tunnel", self.picture.shows_airflow, lambda _: self.act("airflow")),
            *tunnel * self.picture.shows_airflow,
            self.way_to(
                "Fly it", to.ToFreeFlight(partial(free_flight, str(self.sim.player.aircraft.path)))
            ),
            *(self.way_to_workshop() or [Item("Edit it", self.visit_workshop)]),
            self.way_to("Main menu", to.ToTitle()),
        ]

    def _reload(self) -> None:
        path = self.sim.player.aircraft.path
        try:
            self.sim.swap_aircraft(load_aircraft(path))
        except UserError as error:
            self._error = str(error).replace(str(path), path.name)
            return
        self.picture = self.stage.picture_of(self.sim).framed_as(self.picture)
        self.report, self._error = flight_test(self.sim.player.aircraft), ""

    def _on_show(self) -> Snapshot:
        """Each control in turn goes through its travel."""
        names = ("aileron", "elevator", "rudder", "flaps", "airbrake")
        swing = math.sin(math.pi * self._time_s)
        name = names[int(self._time_s / 2) % len(names)]
        controls = Controls(**{name: swing if name in names[:3] else abs(swing)})
        state = copy_state(self.sim.player.state)
        steady_loads(
            self.sim.player.aircraft.model,
            state,
            controls.demands(False),
            ZERO,
            ZERO,
            SEA_LEVEL_DENSITY_KG_M3,
            math.inf,
        )
        return interpolate(state, state, 1.0, controls)

    def _in_the_tunnel(self, frame_s: float) -> Snapshot:
        frame_s *= not self.menu
        pushes, aircraft = self.inputs.pushes(), self.sim.player.aircraft
        self.speed_m_s = min(max(self.speed_m_s * (1 + 0.4 * pushes.throttle_up * frame_s), 2), 340)
        self.alpha_deg = min(max(self.alpha_deg + 8 * frame_s * pushes.nose_up, -85), 85)
        self.beta_deg = min(max(self.beta_deg + 8 * frame_s * pushes.roll_right, -85), 85)
        alpha_rad, beta_rad = math.radians(self.alpha_deg), math.radians(self.beta_deg)
        state = copy_state(self.sim.player.state)
        airflow = airflow_from_angles(self.speed_m_s, alpha_rad, beta_rad)
        motion, controls = readings_of(state), Controls(gear=float(not aircraft.has("gear")))
        motion.position_ned_m[2] -= aircraft.shape.radius_m
        motion.attitude = attitude.from_angles(0, alpha_rad, -beta_rad)
        motion.velocity_ned_m_s = np.array([self.speed_m_s, 0, 0])
        motion.on_ground, state.contacts["load_n"] = False, 0
        force_n, _ = steady_loads(
            aircraft.model,
            state,
            controls.demands(False),
            airflow,
            ZERO,
            SEA_LEVEL_DENSITY_KG_M3,
            math.inf,
        )
        read_instruments(aircraft.model, state, self.sim.environment, force_n)
        motion.strain_g = (force_n[0] * math.sin(alpha_rad) - force_n[2] * math.cos(alpha_rad)) / (
            aircraft.mass_kg * GRAVITY_M_S2
        )
        return interpolate(state, state, 1.0, controls)

    def _draw_report(self, snapshot: Snapshot) -> None:
        canvas, report = self.stage.canvas, self.report
        rows = [("Mass", f"{report.aircraft.mass_kg:g} kg")]
        speed, _, climb = self.inputs.labels.units
        for key, label, unit in (
            ("stall_clean_m_s", "Stall", speed),
            ("max_level_speed_m_s", "Top speed", speed),
            ("best_climb_m_s", "Climb", climb),
            ("best_glide_ratio", "Glide", Unit("to 1", 1, 1)),
            ("takeoff_roll_m", "Take-off roll", Unit("m", 1)),
            ("landing_roll_m", "Landing roll", Unit("m", 1)),
            ("roll_rate_deg_s", "Roll rate", Unit("°/s", 1)),
        ):
            if (value := report.performance[key]) is not None:
                rows.append((label, unit.words(value)))
        if (margin := report.derivatives["static_margin"]) is not None:
            rows.append(("Static margin", f"{margin:.0%}"))
        if self.picture.shows_airflow:
            rows += [
                ("Tunnel speed", speed.words(self.speed_m_s)),
                ("Angle of attack", f"{self.alpha_deg:.1f}°"),
                ("Sideslip", f"{self.beta_deg:.1f}°"),
                ("Lift over weight", f"{snapshot.readings.strain_g:.2f}"),
                ("Wing stalled", f"{snapshot.readings.stalled_share:.0%}"),
            ]
        advice = prose.lay_out(canvas, "\n".join(report.warnings) or "No warnings", 12, 196)
        if len(advice) > 10:
            advice[9:] = prose.lay_out(canvas, "… and more, in chandelle check", 12, 196)
        canvas.box(16, 16, 220, 54 + 18 * len(rows) + 18 * len(advice), DARK, radius=10)
        canvas.text(28, 36, report.aircraft.name[:22], 19)
        for index, (label, words) in enumerate(rows):
            canvas.text(28, 62 + 18 * index, label, 13, DIM)
            canvas.text(224, 62 + 18 * index, words, 13, WHITE, "right")
        prose.draw_lines(
            canvas, 28, 66 + 18 * len(rows), advice, 12, AMBER if report.warnings else GREEN
        )
