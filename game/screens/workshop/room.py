"""What the workshop's screens share: the studio, and the survey of the aircraft in it."""

import sys

import numpy as np

from game.aircraft.description import AircraftFile
from game.audio.cues import Cues
from game.missions.challenge import Challenge
from game.physics.records import Floats
from game.render.studio import Sheet, Studio
from game.screens.screen import Screen
from game.services.inputs import Inputs
from game.services.picture import Picture
from game.services.stage import Stage
from game.sim.simulation import Simulation
from game.view.drawing_view import DrawingView
from game.workshop.outlines import reach_of, skins_of
from game.workshop.survey import Survey

# Each OpenGL call lets the survey's threads run, for this long. Python's usual 5 ms stalls a frame.
_SWITCH_S, _USUAL_SWITCH_S = 0.0002, sys.getswitchinterval()


class Room(Screen):
    indoors = True

    def __init__(
        self,
        stage: Stage,
        inputs: Inputs,
        sim: Simulation,
        picture: Picture,
        challenge: Challenge | None,
    ) -> None:
        """It keeps the picture of the screen before, so that the land stays ready to fly over."""
        super().__init__(stage, inputs, sim, picture)
        self.survey, self._studio = Survey(challenge), Studio()
        self.notify("")

    def close(self) -> None:
        self.survey.close()
        sys.setswitchinterval(_USUAL_SWITCH_S)

    def draw_studio(self, view: DrawingView, sheet: Sheet | None = None) -> None:
        sys.setswitchinterval(_SWITCH_S)
        self.stage.speaker.hear(Cues())
        canvas, drawn = self.stage.canvas, self.survey.drawn
        model = drawn and (drawn[1], drawn[0].shape.center_m)
        matrix = view.matrix(canvas.width, canvas.height)
        self._studio.draw(self.stage.display.target, view, matrix, model, sheet)


def extent_m(file: AircraftFile) -> Floats:
    """Points that bound the aircraft."""
    skins_m = [skin_m.reshape(-1, 3) for _, skin_m in skins_of(file)]
    size_m = reach_of(file) * (0.05 if file.surface or file.body else 1)
    return np.vstack([*skins_m, file.mass.center_m + size_m * np.vstack([np.eye(3), -np.eye(3)])])
