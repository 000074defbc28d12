"""The edge of an observation zone, as a row of posts."""

import math

import numpy as np

from game.missions.goals.zone import Zone, spot_m
from game.missions.tables.zone import ZoneTable
from game.physics.records import Floats
from game.sim.frame import Part
from game.view.mark_shapes import LATER, NEXT, grounded_m, post
from game.world.world import World

_BEACON_M, _POST_M = (3000.0, 15.0), 800.0  # their heights, and the radius of the first
_ROUND, _ALONG = 12, 4  # the posts in a whole circle, and along a side


def _edge_m(table: ZoneTable) -> Floats:
    """Each post's north and east."""
    half_rad, near_m = math.radians(table.half_angle_deg), table.core_m or table.from_m or 0.0
    if table.line:
        posts_m = 1j * np.linspace(-table.radius_m, table.radius_m, 2 * _ALONG)
    else:
        count = math.ceil(_ROUND * half_rad / math.pi) + 1
        posts_m = table.radius_m * np.exp(1j * np.linspace(-half_rad, half_rad, count))
        if table.half_angle_deg < 180:
            side_m = np.linspace(near_m, table.radius_m, _ALONG, endpoint=False)
            posts_m = np.append(posts_m, np.outer(side_m, np.exp([-1j * half_rad, 1j * half_rad])))
        posts_m = np.append(
            posts_m, near_m * np.exp(1j * np.linspace(0, math.tau, _ROUND // 2 + 1))
        )
        posts_m = posts_m[posts_m != 0]
    posts_m = posts_m * np.exp(1j * math.radians(table.toward_deg))
    return np.column_stack([posts_m.real + table.north_m, posts_m.imag + table.east_m])


def zone_marks(goal: Zone, world: World) -> list[Part]:
    """A tall one stands at its own point or, so as not to be in the way, at each end of a line."""
    table, feet_m = goal.table, grounded_m(world, _edge_m(goal.table))
    tall_m = feet_m[[0, -1]] if table.line else [grounded_m(world, spot_m(table, 0))]
    radius_m = min(4 + table.radius_m / 300, 12)
    posts = [post(foot_m, _POST_M, radius_m, LATER) for foot_m in feet_m]
    return posts + [post(foot_m, *_BEACON_M, NEXT) for foot_m in tall_m]
