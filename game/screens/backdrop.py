"""What flies behind the main menu."""

import contextlib
from functools import cache
from typing import NamedTuple, Self

from game.career.career import FIRST_WORLD, Career
from game.career.market import FIRST_AIRCRAFT, in_livery
from game.choices import SkyName
from game.errors import UserError
from game.files.folders import CONFIGS, FOLDER_NAMES, Kind, find
from game.sim.free_flight import title_scenario
from game.sim.scenario import Scenario


class Backdrop(NamedTuple):
    aircraft: str
    world: str
    livery: str = ""
    time_of_day_h: float | None = None
    sky: SkyName = "usual"

    def resolved(self) -> Self:
        """With paths for names, so that two that look the same are equal."""
        with contextlib.suppress(UserError):
            aircraft, world = find("aircraft", self.aircraft), find("world", self.world)
            return self._replace(aircraft=str(aircraft), world=str(world))
        return self

    def scenario(self) -> Scenario:
        scenario = title_scenario(self.aircraft, self.world, self.time_of_day_h, self.sky)
        return in_livery(scenario, self.livery)


def career_scene(career: Career) -> Backdrop:
    return Backdrop(career.file.aircraft, career.file.world, career.livery)


def usual_scene(career: Career) -> Backdrop:
    """The career's, of shipped files, so that a player's broken one can't keep the menu shut."""
    aircraft = _shipped("aircraft", career.file.aircraft, FIRST_AIRCRAFT)
    return Backdrop(aircraft, _shipped("world", career.file.world, FIRST_WORLD), career.livery)


@cache
def _shipped(kind: Kind, name: str, otherwise: str) -> str:
    paths = {path.stem: path for path in (CONFIGS / FOLDER_NAMES[kind]).glob("*.toml")}
    return str(paths.get(name, paths[otherwise]))
