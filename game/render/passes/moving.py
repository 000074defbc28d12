"""Drawing the small things that move: turbine blades, windsocks, birds, cables and marks."""

import math
from ctypes import c_float

from game.physics.environment import Environment
from game.render.passes.batch import Batch
from game.render.passes.looks import Outlook, Script, Sight
from game.render.resources.movers import Movers
from game.render.resources.shapes import Indexed, Look, joined
from game.sim.frame import Frame
from game.view.camera import View
from game.world.world import World

_MOST_MOVE_M, _MOST_TURN = 30.0, 0.2  # of the camera, and of its unit vector


class Moving:
    """Those that follow from the time are built for two instants, which the shader blends."""

    def __init__(self, world: World, environment: Environment) -> None:
        self._movers, self._share = Movers(world, environment), c_float()
        self._timed, self._flown = Batch(joined([])), Batch(joined([]))
        self._script: Script | None = None
        self._forward, self._from_s, self._lasts_s = [0.0], 0.0, 1.0

    def draw(self, sight: Sight, outlook: Outlook, frame: Frame, view: View) -> None:
        time_s, forward, script = frame.snapshot.time_s, view.forward.tolist(), self._script
        if not (
            script
            and script.sight is sight
            and 0 <= time_s - self._from_s <= self._lasts_s
            and math.dist(outlook.at_m, script.outlook.at_m) < _MOST_MOVE_M
            and math.dist(forward, self._forward) < _MOST_TURN
        ):
            mesh, self._lasts_s = self._movers.timed(
                time_s, view.position_m, view.forward, view.fov_deg
            )
            self._forward, self._from_s = forward, time_s
            self._script = script = self._written(Script(sight, outlook), self._timed, mesh)
        self._share.value = (time_s - self._from_s) / self._lasts_s
        script.run()
        if flown := self._movers.flown(frame, view.position_m):
            self._written(Script(sight, outlook), self._flown, flown).run()

    def _written(self, script: Script, batch: Batch, mesh: Indexed | None) -> Script:
        if mesh:
            batch.fill(mesh)
            script.use(Look.SMOOTH, False, onward=self._share, folds_m=(1e6, 2e6), leafy=0.0)
            batch.draw(script)
        return script
