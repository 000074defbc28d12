"""Getting a flight ready behind a progress screen."""

import contextlib
import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from game.errors import UserError
from game.services.display import Display
from game.services.first_start import Helpers, jobs_for
from game.services.progress import Progress
from game.services.window import Window
from game.sim.scenario import Scenario, Start

if TYPE_CHECKING:
    from game.sim.simulation import Simulation

Crew = Callable[["Simulation"], None]  # it seats the pilots, and may add traffic

_PLACING = {"north_m", "east_m", "latitude_deg", "longitude_deg", "runway", "ballast"}
_FIRST_START_S = 12.0  # roughly, for the progress bar


class Loading:
    """Its helpers start at once, on whatever the cache lacks."""

    def __init__(
        self, window: Window, display: Display, scenario: Scenario, quiet_s: float = 0.0
    ) -> None:
        self.progress = Progress(window, display, "Getting ready", quiet_s)
        if jobs := jobs_for(scenario.world):
            self.progress.doing = (
                "Making the world" if "world" in jobs[0] else "Compiling the physics"
            )
            self.progress.expected_s = _FIRST_START_S
        self._scenario, self.helpers = scenario, Helpers(jobs)

    def stand_in(self) -> "Simulation | None":
        """Something to draw while the step is compiled, if it has to be."""

        def load() -> "Simulation | None":
            self.helpers.wait_for_the_picture()
            self.progress.doing = "Compiling the physics"
            return stand_in_for(self._scenario)

        return self.progress.during(load) if self.helpers.compile_the_step else None

    def flight(self, crew: Crew | None = None) -> "Simulation":
        def load() -> "Simulation":
            self.helpers.wait()
            self.progress.doing = "Getting ready"
            sim = _ready(self._scenario)
            if crew:
                crew(sim)
            return sim

        return self.progress.during(load)


def stand_in_for(scenario: Scenario) -> "Simulation | None":
    """Its aircraft alone, hung in its sky. Placing that takes no step, as parking it would."""
    from game.sim.simulation import Simulation

    place = scenario.file.start.model_dump(include=_PLACING)
    hung = Start(on_ground=False, trim=False).model_copy(update=place)
    file = scenario.file.model_copy(update={"start": hung})
    alone = dataclasses.replace(scenario, file=file, traffic=(), tows=None, in_wave=False)
    with contextlib.suppress(UserError):  # the flight itself will say what is wrong
        return Simulation(dataclasses.replace(alone, display_only=True))
    return None


def _ready(scenario: Scenario) -> "Simulation":
    """Each kernel takes a moment on its first call, which would otherwise fall in flight."""
    from game.physics.ground import clearance
    from game.physics.scenery import list_trees
    from game.physics.wind import wind_at
    from game.render.resources.cumulus import Cumulus
    from game.sim.simulation import Simulation  # importing numba takes a while too

    sim = Simulation(scenario)
    sim.player.advance(0.0, 0, 0.0)
    list_trees(sim.environment, 0, 0, 0, np.empty((0, 4)))
    clearance(sim.environment, (0.0, 0.0, 0.0))
    wind_at(sim.environment, (0.0, 0.0, 0.0), 0.0)
    if len(sim.environment.convection):
        clouds = Cumulus(sim.scenario.file.weather, sim.environment)
        clouds.heaps_near(np.zeros(2), 0.0, 1.0)
        clouds.drawn(0.0, np.zeros(2))
    return sim
