"""Drawing all that stands on the land."""

import contextlib
import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from game.physics.environment import Environment
from game.render import gl
from game.render.gl import GL, QUICK
from game.render.passes.batch import Batch
from game.render.passes.buildings import Buildings
from game.render.passes.fixtures import Fixtures
from game.render.passes.instances import Copies, Instances
from game.render.passes.looks import Outlook, Script, Sight, slack_for
from game.render.passes.scatter import Scatter, Travellers
from game.render.quality import Quality
from game.render.resources import planting, shapes
from game.render.resources.journeys import Journeys
from game.render.resources.patterns import pattern_levels
from game.render.resources.shapes import Look
from game.world.world import World

_DUSK = 0.02
_NEW_MESHES_A_FRAME = 1
_LEAP_M, _HASTE = 300.0, 24
# These views have less to draw, so they can afford a choice that lasts longer. The sun's is fixed.
_MIRROR_SLACK, _SHADOW_SLACK = (80.0, 0.14), (60.0, 0.005)
_TRIM_SHADOWS_M = 1200.0  # a wider map is too coarse to show a chimney


def _load_patterns() -> None:
    layers = GL.GL_TEXTURE_2D_ARRAY
    gl.new_texture(gl.PATTERN_UNIT, GL.GL_LINEAR_MIPMAP_NEAREST, GL.GL_LINEAR, GL.GL_REPEAT, layers)
    for level, pixels in enumerate(pattern_levels()):
        layout = *pixels.shape[2::-1], 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE
        GL.glTexImage3D(layers, level, GL.GL_RGBA8, *layout, pixels)


def _add_light() -> None:
    """The picture has been through the tone curve, so light adds less to what is bright."""
    QUICK.glBlendFuncSeparate(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_COLOR, GL.GL_ONE, GL.GL_ONE)


class Props:
    def __init__(self, world: World, environment: Environment) -> None:
        self._world, self._environment = world, environment
        self._journeys = world.cached("journeys", lambda: Journeys(world))
        self._fixtures = Fixtures(world)
        self._quality: Quality | None = None
        self._haste, self._camera_m = 0, [0.0] * 3
        _load_patterns()

    def set_quality(self, quality: Quality) -> None:
        if quality == self._quality:
            return
        self._quality = quality
        self._buildings = Buildings(self._world, quality)
        self._scatter = Scatter(self._world, self._environment, quality)
        self._travellers = Travellers(self._journeys, quality)
        self.sight, self._mirror = (
            Sight(quality.fine, slack=slack_for(quality.fine)),
            Sight(quality.fine, slack=_MIRROR_SLACK),
        )
        self._mirrored = partial(self._buildings.draw, trim=False), self._scatter.draw_mirrored
        self._cascades: dict[float, tuple[Sight, tuple[Callable[[Script], None], ...]]] = {}
        shrinking = GL.GL_LINEAR_MIPMAP_LINEAR if quality.fine else GL.GL_LINEAR_MIPMAP_NEAREST
        GL.glActiveTexture(GL.GL_TEXTURE0 + gl.PATTERN_UNIT)
        GL.glTexParameteri(GL.GL_TEXTURE_2D_ARRAY, GL.GL_TEXTURE_MIN_FILTER, shrinking)

    def draw_plants(self, outlook: Outlook, wait_for_tiles: bool) -> None:
        """Unless it is to `wait_for_tiles`, a frame builds only a few new meshes."""
        # After a cut to another place, a few slow frames are better than a slow filling in.
        leapt = math.dist(outlook.at_m, self._camera_m) > _LEAP_M
        self._camera_m, self._haste = outlook.at_m, _HASTE if leapt else self._haste // 2
        allowance = math.inf if wait_for_tiles else _NEW_MESHES_A_FRAME + self._haste
        self._buildings.allowance = self._scatter.allowance = allowance
        _draw_solid(self.sight, outlook, self._scatter.draw)
        self._scatter.build_ahead(outlook.at_m)

    def draw_buildings(self, outlook: Outlook) -> None:
        """After the plants."""
        _draw_solid(self.sight, outlook, self._buildings.draw, self._fixtures.draw)
        self._buildings.build_ahead()

    def draw_shadows(self, outlook: Outlook, reach_m: float) -> None:
        """Only their depth, as the sun sees it. Trees count out to `reach_m`."""
        if reach_m not in self._cascades:
            self._cascades[reach_m] = (
                Sight(fine=False, depth=True, slack=_SHADOW_SLACK),
                (
                    partial(self._buildings.draw, trim=reach_m < _TRIM_SHADOWS_M),
                    partial(self._scatter.draw_shadows, reach_m=reach_m),
                ),
            )
        sight, writers = self._cascades[reach_m]
        _draw_solid(sight, outlook, *writers)

    def draw_mirrored(self, outlook: Outlook, night: float) -> None:
        """Buildings, their lamps and the cores of trees, for a view mirrored in the water."""
        _draw_solid(self._mirror, outlook, *self._mirrored)
        if night > _DUSK:
            with gl.blending():
                _add_light()
                self._mirror.draw(self._buildings.draw_lamps)

    def draw_see_through(self, time_s: float, night: float) -> None:
        """After the ground: cars and boats, then streets and shade, then lights."""
        sight, buildings, travellers = self.sight, self._buildings, self._travellers
        travellers.follow(sight, time_s, dark := night > _DUSK)
        QUICK.glEnable(GL.GL_CULL_FACE)
        travellers.draw(Look.SMOOTH)
        QUICK.glDisable(GL.GL_CULL_FACE)
        with gl.blending():
            sight.draw(buildings.draw_ground)
            sight.draw(self._scatter.draw_ground)
            travellers.draw(Look.DECAL)
            if dark:
                _add_light()
                sight.draw(buildings.draw_pools)
                sight.draw(buildings.draw_lamps)
                buildings.draw_beams(sight, time_s)
                travellers.draw(Look.GLOW)

    def warm_up(self, night: float) -> Iterator[None]:
        """Each step draws nothing with one more program, or from another kind of array."""
        if self._world.paved:
            return
        point = np.zeros((1, sum(shapes.WIDTHS)), np.float32), np.zeros(3, np.uint32)
        batch, instances, copies = Batch(point), Instances(point), Copies(point)
        for each in (instances, copies):
            each.fill(np.zeros((1, sum(planting.WIDTHS))))
        draws: list[tuple[Look, Batch | Instances | Copies]] = [
            *((look, batch) for look in (Look.SOLID, Look.SMOOTH, Look.DECAL, Look.GLOW)),
            *((look, instances) for look in sorted(self._scatter.looks)),
            (Look.SMOOTH, copies),
        ]
        for look, mesh in draws:
            if look is Look.GLOW and night <= _DUSK:
                continue
            script = Script(self.sight, self.sight.outlook)
            script.use(look, scattered=mesh is not batch)
            mesh.draw(script)
            with gl.blending() if look in (Look.DECAL, Look.GLOW) else contextlib.nullcontext():
                script.run()
            yield


def _draw_solid(sight: Sight, outlook: Outlook, *writers: Callable[[Script], None]) -> None:
    sight.follow(outlook)
    QUICK.glEnable(GL.GL_CULL_FACE)
    for write in writers:
        sight.draw(write)
    QUICK.glDisable(GL.GL_CULL_FACE)
