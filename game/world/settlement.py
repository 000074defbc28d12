"""Where villages stand, and the roads that join them."""

import heapq
import math
from typing import NamedTuple

import numpy as np

from game.physics.records import Floats
from game.world.grids import Grid, Mask, blurred, slopes

_COARSE_CELLS = 256
_STEPS = [(n, e) for n in range(-2, 3) for e in range(-2, 3) if math.gcd(n, e) == 1]
_DEAREST_ROAD = 150

Cell = tuple[int, int]


class Settlement(NamedTuple):
    villages_m: Floats  # north and east
    roads_m: list[Floats]  # each a line of points


def settle(
    elevation_m: Grid,
    cell_m: float,
    open_land: Mask,
    count: int,
    stops_m: list[Floats],
    random: np.random.RandomState,
) -> Settlement:
    """Roads also reach `stops_m`. Nothing is built but on `open_land`."""
    stride = max(len(elevation_m) // _COARSE_CELLS, 1)
    coarse_m, step_m = elevation_m[::stride, ::stride], stride * cell_m
    size = len(coarse_m)
    blocks = (size, stride, size, stride)
    usable = np.roll(open_land, stride // 2, (0, 1)).reshape(blocks).min(axis=(1, 3))
    steepness = np.hypot(*slopes(coarse_m, step_m))
    places_m = ((np.mgrid[:size, :size] + size // 2) % size - size // 2) * step_m

    # People settle on low, level, dry ground, and more of them near the middle of the world.
    appeal = (
        -12 * blurred(steepness) - (coarse_m - coarse_m.min()) / 900 - np.hypot(*places_m) / 22_000
    )
    appeal += 0.3 * random.rand(size, size) - 100 * (blurred(usable.astype(np.float32)) < 0.8)
    villages: list[Floats] = []
    while len(villages) < count and appeal.max() > -50:
        villages.append(places_m.reshape(2, -1)[:, appeal.argmax()])
        appeal[np.hypot(*(places_m - villages[-1][:, None, None])) < 2900] = -100

    costs = np.where(usable, 1 + 250 * steepness**2 + random.rand(size, size), np.inf)
    nodes = [(round(north / step_m), round(east / step_m)) for north, east in [*villages, *stops_m]]
    roads = [smoothed(np.array(path) * step_m) for path in _network(costs, nodes)]
    return Settlement(np.reshape(villages, (-1, 2)), roads)


def _network(costs: Floats, nodes: list[Cell]) -> list[list[Cell]]:
    """Spread out from every node at once, and join regions where they meet most cheaply."""
    size, steps = len(costs), _step_costs(costs)
    queue = [(0.0, node, node, owner) for owner, node in enumerate(nodes)]
    cheapest = [{node: 0.0} for node in nodes]  # each owner's way to each cell, so far
    reached: dict[Cell, tuple[float, Cell, int]] = {}
    meetings: dict[tuple[int, int], tuple[float, Cell, Cell]] = {}
    while queue:
        cost, cell, last, owner = heapq.heappop(queue)
        if cell in reached:
            pair, total = (reached[cell][2], owner), cost + reached[cell][0]
            if pair[0] != owner and total < meetings.get(pair, (math.inf,))[0]:
                meetings[pair] = total, cell, last
            continue
        reached[cell] = cost, last, owner
        (row, column), known = cell, cheapest[owner]
        totals = (cost + steps[row % size, column % size]).tolist()
        for (north, east), total in zip(_STEPS, totals, strict=True):
            if (
                total < _DEAREST_ROAD
                and total <= known.get(ahead := (row + north, column + east), total)
                and max(map(abs, ahead)) < size // 2
            ):
                known[ahead] = total
                heapq.heappush(queue, (total, ahead, cell, owner))

    def home(cell: Cell) -> list[Cell]:
        path = [cell]
        while reached[path[-1]][1] != path[-1]:
            path.append(reached[path[-1]][1])
        return path

    groups, paths = list(range(len(nodes))), []
    for (first, second), (_, cell, last) in sorted(meetings.items(), key=lambda item: item[1]):
        if groups[first] != groups[second]:
            old = groups[second]
            groups = [groups[first] if group == old else group for group in groups]
            paths.append(home(cell)[::-1] + home(last))
    return paths


def _step_costs(costs: Floats) -> Floats:
    """Of each of `_STEPS` from each cell, by the cell half way and the one at its end."""

    def away(north: int, east: int) -> Floats:
        return np.roll(costs, (-north, -east), (0, 1))

    steps = [math.hypot(n, e) * (away(n // 2, e // 2) + away(n, e)) / 2 for n, e in _STEPS]
    return np.stack(steps, axis=-1)


def smoothed(points_m: Floats, rounds: int = 3) -> Floats:
    """Chaikin's corner cutting."""
    for _ in range(rounds):
        cuts = [
            0.75 * points_m[:-1] + 0.25 * points_m[1:],
            0.25 * points_m[:-1] + 0.75 * points_m[1:],
        ]
        between_m = np.stack(cuts, axis=1).reshape(-1, points_m.shape[1])
        points_m = np.vstack([points_m[:1], between_m, points_m[-1:]])
    return points_m
