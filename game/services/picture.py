"""The picture of a flight: scene and HUD, the same in the game and in `shot`."""

from collections.abc import Sequence
from typing import Self

from game.aircraft.aircraft import Aircraft
from game.aircraft.mesh.assembly import cached_mesh
from game.analysis.climbs import Recording
from game.analysis.glide_computer import GlideComputer, Route
from game.audio.ear import Cues, Ear
from game.choices import DEFAULT_RATE_HZ
from game.play.trace import RateTrace
from game.render.scene import Scene
from game.services.dashboard import Dashboard
from game.services.display import Display
from game.sim.frame import Frame
from game.sim.landing import latest_landing
from game.sim.simulation import Simulation
from game.sim.snapshot import Snapshot
from game.ui.airflow import AirflowView
from game.ui.glide_panel import draw_glide_panel
from game.ui.hud import draw_cockpit_hud, draw_hud
from game.ui.name_tags import draw_name_tags
from game.ui.rate_panel import draw_rate_panel
from game.ui.status import draw_landing
from game.view.camera import Camera, View
from game.view.effects import SkyEffects

_CARD_S = 12.0  # after the roll-out


class Picture:
    """Its camera, HUD and ear are with one of a frame's things, the one that is `followed`."""

    def __init__(self, display: Display, sim: Simulation, scene: Scene) -> None:
        self._display, self._sim, self.scene = display, sim, scene
        fleet = dict.fromkeys(each.aircraft for each in sim.vehicles)
        self._meshes = {each: cached_mesh(each, display.quality.fine) for each in fleet}
        self.camera = Camera(self._meshes[sim.player.aircraft], sim.world, sim.environment)
        self.followed, self.shows_airflow = 0, sim.scenario.file.view.airflow
        scene.show(sim, self._meshes, display.quality)
        self._airflow: AirflowView | None = None
        self._ear = Ear(sim.scenario.file.weather, float(sim.environment.site[0]["cloud_base_m"]))
        self.effects = SkyEffects(sim.environment, self._meshes)
        self._dashboard: Dashboard | None = None
        self._computers: dict[int, GlideComputer] = {}

    def framed_as(self, other: Self) -> Self:
        other.camera.mesh = self.camera.mesh
        self.camera, self.shows_airflow = other.camera, other.shows_airflow
        self.set_followed(other.followed)
        return self

    def set_followed(self, number: int) -> None:
        """Follow another of the simulation's vehicles. After the last comes the player's."""
        sim, old = self._sim, self.camera
        if (number := number % len(sim.vehicles)) != self.followed:
            self.followed, self._airflow = number, None
            self.camera = Camera(self._meshes[self._aircraft], sim.world, sim.environment)
            self.camera.name, self.camera.field_of_view_deg = old.name, old.field_of_view_deg

    @property
    def _aircraft(self) -> Aircraft:
        return self._sim.vehicles[self.followed].aircraft

    def computer(self, number: int) -> GlideComputer:
        """Of one of the simulation's vehicles."""
        if number not in self._computers:
            vehicle = self._sim.vehicles[number]
            thrown_s = vehicle.initial.thrown_s
            self._computers[number] = GlideComputer(vehicle.aircraft, self._sim.world, thrown_s)
        return self._computers[number]

    def follow(self, frame: Frame, dt_s: float) -> View:
        """Move the camera on by `dt_s`, and the effects to the frame's time."""
        self.effects.follow(frame, self.followed)
        return self.camera.follow(frame.things[self.followed].snapshot, dt_s)

    def cues(self, frame: Frame, view: View) -> Cues:
        """What its camera hears."""
        return self._ear.hear(frame, self.followed, view)

    def shows_dials(self, view: View) -> bool:
        return view.inside and self._meshes[self._aircraft].cockpit is not None

    def reset(self) -> None:
        self.camera.reset()
        self.effects.reset()

    def draw_scene(self, frame: Frame, view: View) -> None:
        canvas, snapshot = self._display.canvas, frame.things[self.followed].snapshot
        brightness = self.scene.brightness
        sprites = self.effects.sprites(frame, self.followed, view, brightness)
        if view.inside and (cockpit := self._meshes[self._aircraft].cockpit):
            if not self._dashboard or self._dashboard.cockpit is not cockpit:
                self._dashboard = Dashboard(self._display, cockpit)
            self._dashboard.draw(snapshot, view, self._sim.player.units, brightness)
        littered = self.effects.littered(frame)
        self.scene.draw(self._display.target, littered, self.followed, view, sprites)
        if self.shows_airflow:
            self._airflow = self._airflow or AirflowView(self._aircraft, self._sim.environment)
            self._airflow.draw(canvas, snapshot, view)

    def draw_hud(
        self, frame: Frame, view: View, marks: Sequence[str] = (), judged: bool = False
    ) -> None:
        sim, canvas, thing = self._sim, self._display.canvas, frame.things[self.followed]
        readings, marks = thing.snapshot.readings, [] if self.followed else marks
        others = frame.others(self.followed)
        if self.shows_dials(view) and (dashboard := self._dashboard):
            others = [
                each
                for each in others
                if not dashboard.hides(
                    thing.snapshot, each.snapshot.position_ned_m - view.position_m
                )
            ]
        if others:
            draw_name_tags(canvas, view, others)
        if self.shows_dials(view):
            draw_cockpit_hud(canvas, thing.aircraft, thing.snapshot, sim.player.units, marks)
        else:
            draw_hud(canvas, thing.aircraft, thing.snapshot, view, sim.player.units, marks)
        landing = None if judged else latest_landing(readings, sim.world)
        if landing and readings.on_ground and readings.grounded_s - readings.rollout_s < _CARD_S:
            draw_landing(canvas, landing, sim.player.units)

    def draw_glide(
        self,
        frame: Frame,
        view: View,
        recordings: Sequence[Recording],
        route: Route | None = None,
        aside: bool = False,
    ) -> None:
        """The glide computer, which stands `aside` if the bottom of the picture is taken."""
        snapshot, own = frame.things[self.followed].snapshot, recordings[self.followed]
        route = None if self.followed else route
        if advice := self.computer(self.followed).advice(snapshot.readings, own, route):
            shown = advice, snapshot, self._sim.player.units
            draw_glide_panel(self._display.canvas, *shown, self.shows_dials(view), aside)

    def draw_physics(self, snapshot: Snapshot, trace: RateTrace, always: bool = False) -> None:
        """Unless `always`, only at an unusual rate or stepping."""
        sim, damping_per_s = self._sim, snapshot.readings.damping_per_s
        if always or (sim.rate_hz, sim.stepping) != (DEFAULT_RATE_HZ, "auto"):
            canvas = self._display.canvas
            draw_rate_panel(canvas, sim.rate_hz, sim.stepping, damping_per_s, trace)
