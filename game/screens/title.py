"""The live scene behind the main menu."""

import math
from pathlib import Path
from typing import Any

import pygame

from game.audio.cues import Cues
from game.controls.devices import Change
from game.errors import UserError
from game.pilots.autopilot import sense
from game.play.play import Play
from game.screens.backdrop import Backdrop, usual_scene
from game.screens.menus.career import open_career
from game.screens.menus.free_flight import place_maker
from game.screens.menus.front import front_page
from game.screens.menus.typed_line import TypingPage
from game.screens.screen import Screen
from game.services.archive import Archive
from game.services.inputs import Inputs
from game.services.settings import Preferences
from game.services.stage import Stage
from game.services.window import set_typing
from game.sim.simulation import Simulation

_AGAIN_AFTER_S, _AGAIN_BELOW_M = 150.0, 5.0


class Title(Screen):
    def __init__(
        self,
        stage: Stage,
        inputs: Inputs,
        preferences: Preferences,
        archive: Archive,
        sim: Simulation,
        scene: Backdrop,
        focus: int = 0,
        page: str = "",
        elevation: Path | None = None,
    ) -> None:
        """`sim` is of the `scene`, and `page` is one of the career's. `elevation` was dropped."""
        super().__init__(stage, inputs, sim)
        self._archive, self._asked, self._featured = archive, scene, scene.resolved()
        self._elevation_deg, self._typing = 11.0, False
        self.notify("")
        self._start()
        archive.runs.race_alone()
        archive.career.refresh()
        if not archive.career.begun:  # the records may be older than careers are
            archive.career.catch_up()
        self.menu.open(front_page(self, preferences, archive, self.feature))
        self.menu.pages[0].focus = focus
        if page:
            open_career(self, archive, self.feature, page)
        if elevation:
            place_maker(self, preferences, self.feature).open_files(elevation)

    def intercept(self, event: pygame.event.Event) -> bool:
        page = self.menu.pages[-1]
        return isinstance(page, TypingPage) and page.take(event)

    def _follow_typing(self, typing: bool) -> None:
        if typing != self._typing:
            self._typing = typing
            set_typing(typing)

    def close(self) -> None:
        self._follow_typing(False)

    @property
    def focus_on_return(self) -> int:
        """After a flight of the career, that is the next thing to do."""
        focus = self.menu.pages[0].focus
        return 0 if self.menu.pages[0].items()[focus].label == "Career" else focus

    def _start(self) -> None:
        self._play = Play(self.sim)
        self._play.set_assists("beginner")
        if not self.sim.scenario.file.start.final:
            self._play.assists.altitude_m = -float(self.sim.player.motion.position_ned_m[2])
        self.picture.camera.name = "orbit"
        self.picture.reset()

    def feature(self, **changes: Any) -> None:
        """Takes a `Backdrop`'s fields. A broken file is reported when it is flown."""
        usual = usual_scene(self._archive.career)
        asked = (usual._replace(livery="") if "aircraft" in changes else usual)._replace(**changes)
        if asked == self._asked:
            return
        self._asked, wanted = asked, asked.resolved()
        if wanted != self._featured:
            self._featured = wanted
            try:
                self.sim = self.stage.load(wanted.scenario())
            except UserError:
                return
            self.picture = self.stage.picture_of(self.sim)
            self._start()

    def change(self, change: Change) -> None:
        if change == Change("pause", True) and len(self.menu.pages) == 1:
            self.menu.move("choose")  # a gamepad's Start

    def run(self, frame_s: float) -> None:
        page = self.menu.pages[-1]
        self._follow_typing(isinstance(page, TypingPage) and bool(page.line))
        motion, on_final = self.sim.player.motion, self.sim.scenario.file.start.final
        landing = on_final and motion.height_m < _AGAIN_BELOW_M
        if self._play.finished or landing or motion.time_s > _AGAIN_AFTER_S:
            self._start()
        play, camera = self._play, self.picture.camera
        play.assists.heading_rad = sense(self.sim.player.motion).heading_rad - 0.02 * (not on_final)
        play.run(frame_s)
        frame = play.frame()
        # The camera sinks while a sky is being chosen, to show more of it.
        wanted_deg = 11.0 if self._featured.time_of_day_h is None else 2.0
        self._elevation_deg += (wanted_deg - self._elevation_deg) * -math.expm1(-3 * frame_s)
        bearing_deg = 14.0 if on_final else 62 + 25 * math.sin(frame.snapshot.time_s / 9)
        camera.frame(bearing_deg, self._elevation_deg + 7 * on_final, 1.25)
        self.stage.speaker.hear(Cues(rain=0.6 * self.sim.scenario.file.weather.rain))
        self.picture.draw_scene(frame, camera.follow(frame.snapshot, frame_s).turned(-0.23))
