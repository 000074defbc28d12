"""The way from one screen to another. Most are imported when they open, to keep the start short."""

from typing import TYPE_CHECKING, assert_never

from game.errors import UserError
from game.pilots.crew import seat_pilots
from game.pilots.traffic.populate import populate
from game.play.play import Play
from game.screens import destinations as to
from game.screens.backdrop import usual_scene
from game.screens.flight import FlightScreen
from game.screens.screen import Screen
from game.screens.title import Title
from game.services.archive import Archive
from game.services.inputs import Inputs
from game.services.loading import Crew
from game.services.settings import Preferences
from game.services.stage import Stage
from game.sim.free_flight import hangar_scenario, lab_scenario
from game.sim.scenario import Scenario
from game.sim.simulation import Simulation

if TYPE_CHECKING:
    from game.screens.workshop.work import Work


class Router:
    screen: Screen

    def __init__(
        self, stage: Stage, inputs: Inputs, preferences: Preferences, archive: Archive
    ) -> None:
        self._stage, self._inputs, self._preferences = stage, inputs, preferences
        self._archive, self._title_focus = archive, 0
        self.finished = self._open = False
        self.loaded: Simulation | None = None  # for the first screen
        self._beneath: Screen | None = None  # photo mode
        self._work: Work | None = None  # in the workshop, or waiting there during a test flight

    def follow(self) -> None:
        """Go where the screen asks. A file that can't be used leaves the player where they were."""
        if destination := self.screen.destination:
            self.screen.destination = None
            try:
                self.open(destination)
            except UserError as error:
                self._stage.notices.tell(str(error), again=True)

    def open(self, destination: to.Destination, loaded: Simulation | None = None) -> None:
        """`loaded` is the destination's own simulation, where that is at hand already."""
        loaded, self.loaded = loaded or self.loaded, None
        if isinstance(destination, to.ToPhoto):
            from game.screens.photo import PhotoScreen

            self._beneath, self.screen = self.screen, PhotoScreen(self.screen, destination.frame())
        elif isinstance(destination, to.ToScreenBeneath):
            self._uncover()
        elif screen := self._screen_for(destination, loaded):
            self.close()
            self.screen, self._open = screen, True
            self._work = None if isinstance(screen, Title) else self._work
            if self._work and not screen.indoors:
                screen.mark_as_test_flight()
        else:
            self.finished = True

    def _uncover(self) -> None:
        if self._beneath:
            self.screen.close()
            self.screen, self._beneath = self._beneath, None
            self.screen.uncover()

    def close(self) -> None:
        self._uncover()
        if self._open:
            self._open = False
            self.screen.close()
            if isinstance(self.screen, Title):
                self._title_focus = self.screen.focus_on_return

    def _screen_for(self, destination: to.Elsewhere, loaded: Simulation | None) -> Screen | None:
        stage, inputs = self._stage, self._inputs
        every = stage, inputs, self._preferences, self._archive

        def load(scenario: Scenario, crew: Crew | None = None) -> Simulation:
            if loaded and crew:
                crew(loaded)
            return loaded or stage.load(scenario, crew)

        match destination:
            case to.ToTitle(page, elevation):
                scene = usual_scene(self._archive.career)
                sim = load(scene.scenario())
                return Title(*every, sim, scene, self._title_focus, page, elevation)
            case to.ToFreeFlight(scenario, log):
                return FlightScreen(*every, Play(load(scenario(), self._crew_free_flight), log))
            case to.ToChallenge(challenge, False) if challenge.awaits_design:
                starter = str(challenge.scenario.aircraft_path)
                return self._screen_for(to.ToWorkshop(starter, challenge), None)
            case to.ToChallenge(challenge, demo):
                from game.missions.budget import entered
                from game.missions.crew import seat_crew

                if challenge.awaits_design:
                    challenge = entered(challenge, challenge.scenario.aircraft_path)
                painted = self._archive.career.painted(challenge)
                sim = load(painted.scenario, lambda sim: seat_crew(sim, challenge))
                return FlightScreen(*every, Play(sim, challenge=challenge, demo=demo))
            case to.ToPausedFlight(play, watcher):
                (screen := FlightScreen(*every, play, watcher)).pause()
                return screen
            case to.ToReplay(read, back):
                from game.screens.replay import ReplayScreen

                replay = stage.wait_for(read, "Reading the flight")
                sim = load(stage.wait_for(replay.scenario, "Finding its land"))
                return ReplayScreen(*every, sim, replay, back)
            case to.ToRace(read):
                from game.replay.sharing import challenge_in

                replay = stage.wait_for(read, "Reading the flight")
                challenge = challenge_in(replay)
                self._archive.runs.race(challenge, replay)
                return self._screen_for(to.ToChallenge(challenge), loaded)
            case to.ToFile(path):
                from game.app.dropped import destination_of

                onward = stage.wait_for(lambda: destination_of(path), "Reading the file")
                return self._screen_for(onward, loaded)
            case to.ToLab():
                from game.screens.lab import Lab

                return Lab(stage, inputs, load(lab_scenario()))
            case to.ToHangar(aircraft, in_tunnel):
                from game.screens.hangar import Hangar

                return Hangar(stage, inputs, load(hangar_scenario(aircraft)), in_tunnel)
            case to.ToWorkshop() | to.ToWorkshopAgain():
                return self._workshop(destination, loaded)
            case to.ToDesktop():
                return None
        assert_never(destination)

    def _workshop(
        self, wanted: to.ToWorkshop | to.ToWorkshopAgain, loaded: Simulation | None
    ) -> Screen:
        from game.screens.workshop.door import Door
        from game.screens.workshop.editor import Editor
        from game.screens.workshop.work import Work

        stage = self._stage
        sim, picture = (
            (loaded, stage.picture_of(loaded)) if loaded else (self.screen.sim, self.screen.picture)
        )
        if isinstance(wanted, to.ToWorkshop):
            self._work = Work(wanted, stage.notices.tell) if wanted.aircraft else None
        if self._work:
            return Editor(stage, self._inputs, sim, picture, self._work)
        challenge = wanted.challenge if isinstance(wanted, to.ToWorkshop) else None
        return Door(stage, self._inputs, sim, picture, challenge)

    def _crew_free_flight(self, sim: Simulation) -> None:
        seat_pilots(sim)
        if self._preferences.settings.traffic:
            populate(sim)
