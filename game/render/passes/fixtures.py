"""Drawing the fixtures of the runways that the camera is near."""

import math

from game.render.passes.batch import Batch
from game.render.passes.looks import Script
from game.render.resources.fixtures import fixtures
from game.render.resources.shapes import Look, folding_m
from game.world.footprints import repeat_from
from game.world.world import World

_REACH_M = 500.0


class Fixtures:
    def __init__(self, world: World) -> None:
        self._world, self._batches = world, dict[int, Batch]()

    def draw(self, script: Script) -> None:
        world, camera_m = self._world, script.outlook.at_m
        for index, runway in enumerate(world.runways):
            offset_m = repeat_from(camera_m, runway.center_m.tolist(), world.period_m)
            if (
                math.hypot(*offset_m)
                > runway.table.length_m / 2 + _REACH_M + script.outlook.slack_m
            ):
                continue
            if index not in self._batches:
                self._batches[index] = Batch(fixtures(runway, world))
            if (batch := self._batches[index]).count:
                origin_m = *offset_m, -camera_m[2]
                script.use(Look.SMOOTH, False, origin_m, folds_m=folding_m(_REACH_M), leafy=0.0)
                batch.draw(script)
