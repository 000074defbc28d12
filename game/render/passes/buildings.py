"""Drawing villages, airfields and landmarks, each as a few meshes."""

import math
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from game.physics.records import Floats
from game.render.passes.batch import Batch
from game.render.passes.looks import Outlook, Script, Sight
from game.render.quality import Quality
from game.render.resources import shapes
from game.render.resources.landmarks import Meshes, beams, build_landmark, lantern_m
from game.render.resources.shapes import Look, folding_m
from game.render.resources.villages import Village
from game.world.runways import nearest_repeat
from game.world.world import World

_LANDMARKS_M, _LAMPS_M = 16_000.0, 9000.0
_PATTERNS_M = 700.0  # with no GPU, they are left off past this, where a window is half a pixel
_AHEAD_M, _SURVEYS_APART_M = 1500.0, 50.0


class _Layer(IntEnum):
    BODY = 0
    TRIM = 1
    GROUND = 2
    LAMPS = 3
    POOLS = 4


class _Seen(NamedTuple):
    structure: int
    origin_m: tuple[float, ...]  # of its nearest repeat, from the camera
    reach_m: float
    gap_m: float


class Buildings:
    """Its `draw` methods write scripts, and may build `allowance` steps of new meshes in all."""

    def __init__(self, world: World, quality: Quality) -> None:
        self._world, self._fine, structures = world, quality.fine, world.structures
        self.allowance, self._batches = 0.0, dict[tuple[int, int], Batch]()
        self._jobs: dict[tuple[int, int], Iterator[dict[int, shapes.Indexed]]] = {}
        self._wanted, self._surveyed_m = list[tuple[int, _Layer]](), [math.inf] * 3
        self._in_view: dict[Sight, tuple[Outlook, list[list[_Seen]]]] = {}
        self._lanterns_m = [lantern_m(each) for each in structures if each.kind == "lighthouse"]
        self._beams = Batch(shapes.joined([]))
        self._origins_m = np.reshape([(*each.place_m, 0) for each in structures], (-1, 3))
        self._middles_m, self._halves_m = np.zeros((2, len(structures), 3))
        self._reaches_m = np.zeros((len(structures), len(_Layer)))
        near_m = quality.trees_m
        for index, each in enumerate(structures):
            solids, room_m = each.solids, 130 if each.kind == "airfield" else 45
            least_m = np.append(solids["center_m"].min(axis=0), -solids["top_m"].max())
            most_m = np.append(solids["center_m"].max(axis=0), -solids["bottom_m"].min())
            self._middles_m[index] = (least_m + most_m) / 2
            self._halves_m[index] = (most_m - least_m) / 2 + (room_m, room_m, 10)
            body_m = 2000 + 3.6 * near_m if each.kind in ("village", "airfield") else _LANDMARKS_M
            trim_m = {"village": 0.45 * near_m, "bridge": 3 * near_m}.get(
                each.kind, 100 + near_m / 2
            )
            ground_m = 100 + 0.7 * near_m
            self._reaches_m[index] = body_m, trim_m, ground_m, max(body_m, _LAMPS_M), ground_m

    def draw(self, script: Script, trim: bool = True) -> None:
        for layer in (_Layer.BODY, _Layer.TRIM)[: 1 + trim]:
            self._draw(script, layer, Look.SOLID)

    def draw_ground(self, script: Script) -> None:
        self._draw(script, _Layer.GROUND, Look.DECAL)

    def draw_pools(self, script: Script) -> None:
        self._draw(script, _Layer.POOLS, Look.GLOW)

    def draw_lamps(self, script: Script) -> None:
        self._draw(script, _Layer.LAMPS, Look.GLOW)

    def draw_beams(self, sight: Sight, time_s: float) -> None:
        """Of lighthouses, at once."""
        outlook = sight.outlook
        for lantern in self._lanterns_m:
            offset_m = lantern - outlook.camera_m
            offset_m[:2] = nearest_repeat(offset_m[:2], self._world.period_m)
            if np.abs(offset_m).max() < _LANDMARKS_M and outlook.may_see(offset_m[None], 900):
                self._beams.fill(beams(offset_m, time_s))
                script = Script(sight, outlook)
                script.use(Look.GLOW, False, folds_m=(1.0, 2.0))
                self._beams.draw(script)
                script.run()

    def build_ahead(self) -> None:
        """With time to spare, so that nothing near is missing when the camera turns."""
        if self._wanted and 0 < self.allowance < math.inf:
            if self._wanted[0] in self._batches:
                del self._wanted[0]
            else:
                self._build(*self._wanted[0])

    def _seen(self, outlook: Outlook) -> list[list[_Seen]]:
        """What there is to draw of each layer, nearest first."""
        centers_m = self._middles_m - outlook.camera_m
        centers_m[:, :2] = nearest_repeat(centers_m[:, :2], self._world.period_m)
        origins_m = (centers_m + self._origins_m - self._middles_m).tolist()
        gaps_m = np.linalg.norm(np.maximum(np.abs(centers_m) - self._halves_m, 0), axis=1)
        seen = outlook.may_see_boxes(centers_m, self._halves_m)
        found: list[list[_Seen]] = [[] for _ in _Layer]
        order = np.argsort(gaps_m, kind="stable")
        within = seen[order, None] & (
            gaps_m[order, None] < self._reaches_m[order] + outlook.slack_m
        )
        ranks, layers = np.nonzero(within)
        indices = order[ranks]
        columns = indices, layers, self._reaches_m[indices, layers], gaps_m[indices]
        for index, layer, reach_m, gap_m in zip(*(each.tolist() for each in columns), strict=True):
            found[layer].append(_Seen(index, tuple(origins_m[index]), reach_m, gap_m))
        if math.dist(outlook.at_m, self._surveyed_m) > _SURVEYS_APART_M:
            self._surveyed_m = outlook.at_m
            self._survey(gaps_m[:, None])
        return found

    def _survey(self, gaps_m: Floats) -> None:
        """It forgets the meshes that are far, and lists those that will soon be wanted."""
        kept = (gaps_m < 1.3 * self._reaches_m + 500).tolist()
        self._batches = {key: each for key, each in self._batches.items() if kept[key[0]][key[1]]}
        soon = np.argwhere(gaps_m < np.minimum(self._reaches_m + 200, _AHEAD_M)).tolist()
        self._wanted = [(at, _Layer(own)) for at, own in soon if (at, own) not in self._batches]

    def _draw(self, script: Script, layer: _Layer, look: Look) -> None:
        known = self._in_view.get(script.sight)
        if not known or known[0] is not script.outlook:
            self._in_view[script.sight] = known = script.outlook, self._seen(script.outlook)
        for index, origin_m, reach_m, gap_m in known[1][layer]:
            while (index, layer) not in self._batches and self.allowance > 0:
                self.allowance -= 1
                self._build(index, layer)
            if not (batch := self._batches.get((index, layer))):
                script.whole = False
            elif batch.count:
                plain = look is Look.SOLID and not self._fine and gap_m > _PATTERNS_M
                shown = Look.SMOOTH if plain else look
                script.use(shown, False, origin_m, folds_m=folding_m(reach_m), leafy=0.0)
                batch.draw(script)

    def _build(self, index: int, layer: _Layer) -> None:
        """One step of it, since a whole village or airfield would hold up a frame."""
        # A landmark's layers are all built together.
        key = index, layer if self._world.structures[index].kind == "village" else _Layer.BODY
        steps = self._jobs.setdefault(key, self._steps(*key))
        if self.allowance < math.inf:
            meshes = next(steps)
        else:
            meshes = self._world.cached(
                "buildings", lambda: next(filter(None, steps)), key, self._fine
            )
        if meshes:
            self._batches |= {(index, own): Batch(mesh) for own, mesh in meshes.items()}
            del self._jobs[key]

    def _steps(self, index: int, layer: _Layer) -> Iterator[dict[int, shapes.Indexed]]:
        """Only the last gives any meshes, by their layers."""
        structure = self._world.structures[index]
        if structure.kind != "village":
            meshes = Meshes([], [], [], [], [])
            for _ in build_landmark(structure, self._world, meshes):
                yield {}
            yield dict(enumerate(map(shapes.joined, meshes)))
            return
        village, pieces = Village(structure, self._world, self._fine), []
        makers = village.bodies, village.trim, village.ground, village.lamps, village.pools
        for piece in makers[layer]():
            pieces.append(piece)
            yield {}
        yield {layer: shapes.joined(pieces)}
