"""Where a screen is seen and heard."""

from collections.abc import Callable
from typing import TypeVar

from game.audio.speaker import Speaker
from game.choices import QualityName
from game.render.gl import is_software
from game.render.quality import PRESETS, Governor
from game.render.scene import Scene
from game.services.display import Display
from game.services.drivers import quiet_drivers
from game.services.loading import Crew, Loading
from game.services.notices import Notices
from game.services.picture import Picture
from game.services.progress import Progress, show_progress
from game.services.window import Window
from game.sim.frame import frame_between, poses_of
from game.sim.scenario import Scenario
from game.sim.simulation import Simulation
from game.ui.chart import Chart
from game.world.world import World

T = TypeVar("T")

_QUIET_S = 0.3
_REHEARSED_STEPS = 3  # between frames of the progress screen


class Stage:
    def __init__(self, window: Window, display: Display, graphics: str) -> None:
        self.window, self.display, self.canvas = window, display, display.canvas
        self.notices, self.wants_screenshot = Notices(), False
        self._scene, self._charts = Scene(), dict[World, Chart]()
        with quiet_drivers():
            self.speaker = Speaker()
        self._choose_quality(graphics)

    def set_graphics(self, wanted: str) -> None:
        self._choose_quality(wanted)
        self._scene.set_quality(self.display.quality)

    def _choose_quality(self, wanted: str) -> None:
        first: QualityName = "low" if is_software() else "high"
        self._governor = Governor(first, self.window.refresh_s) if wanted == "auto" else None
        name = self._governor.name if self._governor else wanted
        self.display.set_quality(next(each for key, each in PRESETS.items() if key == name))

    def time_frame(self, frame_s: float) -> None:
        if self._governor and self._governor.watch(frame_s):
            self.display.set_quality(PRESETS[self._governor.name])
            self._scene.set_quality(self.display.quality)

    def find_sound(self) -> None:
        """While it has no device, SDL can't tell that one has been plugged in."""
        with quiet_drivers():
            self.speaker.open()

    def picture_of(self, sim: Simulation) -> Picture:
        """There is one at a time."""
        self.find_sound()
        self._charts = {world: each for world, each in self._charts.items() if world is sim.world}
        return Picture(self.display, sim, self._scene)

    def rehearse(self, sim: Simulation, progress: Progress, waiting: Callable[[], bool]) -> None:
        """While the game is `waiting`, draw it unseen, so that the driver compiles its shaders."""
        picture = self.picture_of(sim)
        frame = frame_between(sim.vehicles, poses_of(sim.vehicles), 1.0)
        self._scene.warm_up_steps = _REHEARSED_STEPS
        while self._scene.warming_up and waiting():
            progress.show()
            picture.draw_scene(frame, picture.follow(frame, 0.0))
        self._scene.warm_up_steps = 1

    def chart_of(self, world: World) -> Chart:
        self._charts = {world: self._charts.get(world) or Chart(world)}
        return self._charts[world]

    def show_progress(self, task: str, share: float) -> None:
        show_progress(self.window, self.display, task, share, "")

    def load(self, scenario: Scenario, crew: Crew | None = None) -> Simulation:
        return Loading(self.window, self.display, scenario, _QUIET_S).flight(crew)

    def wait_for(self, task: Callable[[], T], doing: str) -> T:
        """Behind the progress screen, if it takes long: as it does to make a world."""
        return Progress(self.window, self.display, doing, _QUIET_S).during(task)
