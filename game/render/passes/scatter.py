"""Drawing what there are many of: trees, hedges, rocks, cars and boats.

Near things are chosen one by one, every few frames. Far trees are drawn a whole tile at a time.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from ctypes import c_float
from itertools import pairwise
from typing import Any

import numpy as np

from game.physics.environment import Environment
from game.physics.records import Floats
from game.render.gl import GL, QUICK
from game.render.passes.instances import Copies, Instances
from game.render.passes.looks import Outlook, Script, Sight, slack_for
from game.render.passes.tiles import Key, Tiles
from game.render.quality import Quality
from game.render.resources import planting
from game.render.resources.journeys import BOAT_M_S, CAR_M_S, Journeys
from game.render.resources.models import Drawn, Models, models_for
from game.render.resources.planting import Kind
from game.render.resources.shapes import Look
from game.render.resources.villages import Village
from game.world.world import World

_TILE_M, _FAR_TILE_M = 512.0, 1024.0
# Cars are placed afresh in this time, for each metre to the nearest, and go straight meanwhile.
_STRAIGHT_S_M, _LONGEST_STRAIGHT_S = 1 / 1500, 0.25
_LEAF_SHADOWS_M, _BOUGH_SHADOWS_M = 300.0, 1200.0
_NO_ROWS = np.zeros((0, sum(planting.WIDTHS)))
_KIND_M = 1e5  # more than any distance, so that one number sorts by both
_KINDS_M = _KIND_M * np.arange(len(Kind) + 1)


class _Cores:
    """Of trees, in their two shapes."""

    def __init__(self, models: Models, fine: bool) -> None:
        self._shapes = [(Instances if fine else Copies)(mesh) for mesh in models.cores]
        self.from_m = np.zeros(3)

    def fill(self, rows: Floats, from_m: Floats) -> None:
        self.from_m, (rounded, pointed) = from_m, self._shapes
        rounded.fill(rows[rows[:, 12] < Kind.SPRUCE])
        pointed.fill(rows[rows[:, 12] == Kind.SPRUCE])

    def draw(self, script: Script, folds_m: tuple[float, float], *drawn_m: float) -> None:
        origin_m = tuple((self.from_m - script.outlook.camera_m).tolist())
        script.use(Look.SMOOTH, True, origin_m, folds_m=folds_m, drawn_m=drawn_m, leafy=1.0)
        for each in self._shapes:
            each.draw(script)


class _Choice:
    """The things in one view, by their kinds and nearest first.

    So each level of a kind's detail is drawn for its first so many.
    """

    def __init__(self, models: Models, fine: bool) -> None:
        self._models, self._kinds = models, dict[int, Instances]()
        self.cores, self.whole = _Cores(models, fine), False
        self.draws: dict[Look, list[tuple[int, Drawn, int]]] = {}

    def fill(self, rows: Floats, slack_m: float) -> None:
        """`rows` are from the camera."""
        self.draws = {}
        if not len(rows):
            return
        keys = rows[:, 12] * _KIND_M + np.sqrt(np.einsum("ij,ij->i", rows[:, :3], rows[:, :3]))
        order = np.argsort(keys)
        rows, keys = rows.take(order, axis=0), keys[order]
        for kind, (first, last) in enumerate(pairwise(keys.searchsorted(_KINDS_M).tolist())):
            if last == first:
                continue
            parts, most = self._models.parts[kind], 0
            ends = keys.searchsorted([_KIND_M * kind + each.reach_m + slack_m for each in parts])
            for part, end in zip(parts, ends.tolist(), strict=True):
                if end > first:
                    self.draws.setdefault(part.look, []).append((kind, part, end - first))
                    most = max(most, end)
            if most:
                self._instances(kind).fill(rows[first:most])

    def _instances(self, kind: int) -> Instances:
        """Each kind has an array of its own, since OpenGL 3.3 can't start from a later row."""
        if kind not in self._kinds:
            (vertices, indices), parts = self._models.mesh, self._models.parts[kind]
            own = indices[parts[0].first : parts[-1].first + parts[-1].length]
            self._kinds[kind] = Instances((vertices[own.min() : own.max() + 1], own - own.min()))
        return self._kinds[kind]

    def draw(self, script: Script, look: Look, gone_m: Mapping[int, c_float] | None = None) -> None:
        for kind, part, count in self.draws.get(look, ()):
            script.use(
                look, True, (0.0, 0.0, 0.0), gone_m[kind] if gone_m else 0.0, **part.uniforms
            )
            first = part.first - self._models.parts[kind][0].first
            self._kinds[kind].draw_part(script, first, part.length, count)


class Travellers:
    """Cars and boats."""

    def __init__(self, journeys: Journeys, quality: Quality) -> None:
        self._journeys, self._models = journeys, models_for(quality.fine, quality.trees_m)
        self._choice, self._scripts = _Choice(self._models, quality.fine), dict[Look, Script]()
        self._driven_m, self._sailed_m = c_float(), c_float()
        self._gone_m: dict[int, c_float] = {
            kind: self._driven_m if kind < Kind.YACHT else self._sailed_m for kind in Kind
        }
        self._placed_for: tuple[Outlook, bool] | None = None
        self._placed_s = self._lasts_s = 0.0

    def follow(self, sight: Sight, time_s: float, dark: bool) -> None:
        stale = abs(time_s - self._placed_s) > self._lasts_s
        if stale or self._placed_for != (sight.outlook, dark):
            self._place(sight, time_s, dark)
        gone_s = time_s - self._placed_s
        self._driven_m.value, self._sailed_m.value = CAR_M_S * gone_s, BOAT_M_S * gone_s

    def draw(self, look: Look) -> None:
        if look in self._scripts:
            self._scripts[look].run()

    def _place(self, sight: Sight, time_s: float, dark: bool) -> None:
        models, outlook, slack_m = self._models, sight.outlook, CAR_M_S * _LONGEST_STRAIGHT_S
        lights_m = models.parts[Kind.CAR][-1].reach_m * dark
        reaches_m = (max(float(models.reaches_m[at]), lights_m) for at in (Kind.CAR, Kind.YACHT))
        rows = self._journeys.rows(outlook.camera_m, time_s, tuple(reaches_m))
        rows = rows[outlook.may_see(rows[:, :3], 10 + slack_m)] if len(rows) else rows
        nearest_m = float(np.abs(rows[:, :3]).max(axis=1).min(initial=math.inf))
        self._placed_for, self._placed_s = (outlook, dark), time_s
        self._lasts_s = min(nearest_m * _STRAIGHT_S_M, _LONGEST_STRAIGHT_S)
        self._choice.fill(rows, outlook.slack_m + slack_m)
        shown = (look for look in self._choice.draws if dark or look is not Look.GLOW)
        self._scripts = {look: Script(sight, outlook) for look in shown}
        for look, script in self._scripts.items():
            self._choice.draw(script, look, self._gone_m)


class Scatter:
    """Its `draw` methods write scripts, and may build `allowance` new tiles between them."""

    def __init__(self, world: World, environment: Environment, quality: Quality) -> None:
        self._world, self._environment = world, environment
        self._fine, self._trees_m = quality.fine, float(quality.trees_m)
        self._models = models = models_for(quality.fine, quality.trees_m)
        self.looks = {part.look for parts in models.parts for part in parts}
        self._near_m = float(models.reaches_m[Kind.OAK])
        self._slack_m = slack_for(quality.fine)[0]
        self._tiles = Tiles(world, _TILE_M, self._near_m + self._slack_m, self._tile)
        self._far_tiles = Tiles(world, _FAR_TILE_M, quality.trees_m * quality.fine, self._far_tile)
        self._gardens: dict[int, Floats] = {}
        self._near: dict[Sight, _Choice] = defaultdict(lambda: _Choice(models, quality.fine))
        self.allowance = 0.0

    def draw(self, script: Script) -> None:
        self._draw_near(script, leaves=True)
        self._draw_far(script, self._near_m, self._trees_m)

    def draw_shadows(self, script: Script, reach_m: float) -> None:
        """A wide map's texels are too coarse for leaves, and a wider one's for boughs."""
        if self._fine and reach_m > _BOUGH_SHADOWS_M:
            self._draw_far(script, 0.0, reach_m)
        else:
            self._draw_near(script, leaves=reach_m < _LEAF_SHADOWS_M)
            self._draw_far(script, self._near_m, reach_m)

    def draw_mirrored(self, script: Script) -> None:
        self._draw_far(script, 0.0, self._trees_m)

    def draw_ground(self, script: Script) -> None:
        """After `draw`."""
        choice = self._near[script.sight]
        choice.draw(script, Look.DECAL)
        script.whole = choice.whole or self._world.paved

    def build_ahead(self, camera_m: list[float]) -> None:
        """With time to spare, so that nothing is missing when the camera turns."""
        for tiles in () if self._world.paved else (self._tiles, self._far_tiles):
            if 0 < self.allowance < math.inf and (key := tiles.next_wanted(camera_m)):
                self._has(tiles, key)

    def _draw_near(self, script: Script, leaves: bool) -> None:
        if self._world.paved:
            return
        choice = self._near[script.sight]
        if not (choice.whole and choice.cores.from_m is script.outlook.camera_m):
            self._choose(choice, script.outlook)
        script.whole &= choice.whole
        if leaves and Look.CUTOUT in choice.draws:
            script.add(QUICK.glDisable, GL.GL_CULL_FACE)
            if not script.sight.depth:
                script.add(QUICK.glEnable, GL.GL_SAMPLE_ALPHA_TO_COVERAGE)
            choice.draw(script, Look.CUTOUT)
            script.add(QUICK.glDisable, GL.GL_SAMPLE_ALPHA_TO_COVERAGE)
            script.add(QUICK.glEnable, GL.GL_CULL_FACE)
        for look in (Look.SOLID, Look.FACETED, Look.SMOOTH):
            choice.draw(script, look)
        choice.cores.draw(script, self._models.core_folds_m, 0.0, self._trees_m)

    def _draw_far(self, script: Script, from_m: float, to_m: float) -> None:
        if self._world.paved or not self._fine or to_m <= from_m:
            return
        tiles = self._far_tiles
        for key in tiles.seen(script.outlook, to_m + script.outlook.slack_m):
            if self._has(tiles, key):
                tiles.made[key].draw(script, (-2.0, -1.0), from_m, self._trees_m)
            else:
                script.whole = False

    def _choose(self, choice: _Choice, outlook: Outlook) -> None:
        found, choice.whole = [_NO_ROWS], True
        for key in self._tiles.seen(outlook):
            if not self._has(self._tiles, key):
                choice.whole = False
                continue
            rows, bounds_m = self._tiles.made[key]
            offsets_m = bounds_m[:3] - outlook.camera_m[:, None]
            near = np.flatnonzero(np.einsum("ij,ij->j", offsets_m, offsets_m) < bounds_m[4])
            if len(near):
                seen = outlook.may_see(offsets_m.take(near, axis=1).T, bounds_m[3].take(near))
                found.append(rows.take(near[seen], axis=0))
        rows = np.concatenate(found)
        rows[:, :3] -= outlook.camera_m
        choice.fill(rows, outlook.slack_m)
        if not self._fine:  # nearest first, so that hidden pixels are never shaded
            rows = rows.take(np.argsort(np.einsum("ij,ij->i", rows[:, :3], rows[:, :3])), axis=0)
        choice.cores.fill(rows, outlook.camera_m)

    def _has(self, tiles: Tiles[Any], key: Key) -> bool:
        if key not in tiles.made and self.allowance > 0:
            self.allowance -= 1
            tiles.make(key)
        return key in tiles.made

    def _far_tile(self, corner_m: Floats) -> _Cores:
        rows = planting.trees(self._world, self._environment, corner_m, _FAR_TILE_M)
        rows[:, :2] -= corner_m
        cores = _Cores(self._models, fine=True)
        cores.fill(rows, np.append(corner_m, 0))
        return cores

    def _tile(self, corner_m: Floats) -> tuple[Floats, Floats]:
        """Its rows, and for culling a column for each: its middle, radius and squared reach."""
        world = self._world
        found = [planting.trees(world, self._environment, corner_m, _TILE_M)]
        found += [each(world, corner_m, _TILE_M) for each in (planting.hedges, planting.scrub)]
        for index, offset_m in planting.villages_near(world, corner_m + _TILE_M / 2, _TILE_M / 2):
            village = world.structures[index]
            if index not in self._gardens:
                self._gardens[index] = Village(village, world, self._fine).gardens()
            rows = self._gardens[index].copy()
            rows[:, :2] += corner_m + _TILE_M / 2 + offset_m - village.place_m
            found.append(rows[((rows[:, :2] - corner_m) // _TILE_M == 0).all(axis=1)])
        rows = np.concatenate(found)
        kinds = rows[:, 12].astype(int)
        rows[:, 12], reaches_m = self._models.stand_ins[kinds], self._models.reaches_m[kinds]
        if not self._fine:  # or else far tiles take over, all at one distance
            reaches_m *= 1 + np.minimum(rows[:, 11], 0)
        return rows, np.vstack(
            [rows[:, :3].T, np.maximum(rows[:, 3], 7), (reaches_m + self._slack_m) ** 2]
        )
