"""Filling an empty cache in other processes, side by side.

They only save time, so nothing is lost if one fails. The compiler's memory goes when they end.
"""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
from typing import Any

from game.physics.compiler.folders import checksum_path, kernels_folder
from game.world.description import WorldFile
from game.world.land_cache import is_generated

Job = dict[str, Any]

# All that a flight calls. The longest come first, so that the helpers finish together.
KERNELS = (
    "game.physics.step:advance",
    "game.physics.contact:meet_ground",
    "game.physics.aerodynamics:air_loads",
    "game.physics.wind:_wind_in",
    "game.physics.engines:engine_loads",
    "game.physics.convection:list_thermals",
    "game.physics.stores:use_stores",
    "game.physics.probe:steady_loads",
    "game.physics.derivatives:derivative_loads",
    "game.physics.instruments:read_instruments",
    "game.render.resources.cumulus:_paint",
    "game.physics.rotor:lee_at",
    "game.physics.scenery:list_trees",
    "game.physics.ground:clearance",
    "game.physics.ground:ground_altitude",
    "game.physics.ground:ground_at",
    "game.physics.ground:surface_at",
    "game.physics.convection:by_day",
    "game.physics.wind:wind_at",
    "game.physics.air:density_at",
)
_MOST_HELPERS = 4  # each takes 250 MB, and more couldn't beat the longest job


def jobs_for(world: WorldFile) -> list[Job]:
    """What isn't in the cache yet, if that can be written."""
    if not os.access(kernels_folder(), os.W_OK):
        return []
    missing = [name for name in KERNELS if not checksum_path(*name.split(":")).exists()]
    jobs: list[Job] = [{"kernel": name} for name in missing]
    if world.terrain.invented and not is_generated(world):
        jobs.insert(0, {"world": world.model_dump(mode="json", exclude_unset=True)})
    return jobs


def share_out(jobs: list[Job]) -> list[threading.Thread]:
    """Each thread feeds one helper, and ends when no job is left."""
    waiting = queue.SimpleQueue[Job]()
    for job in jobs:
        waiting.put(job)
    count = min(os.cpu_count() or 1, _MOST_HELPERS, len(jobs))
    threads = [threading.Thread(target=_feed, args=[waiting], daemon=True) for _ in range(count)]
    for thread in threads:
        thread.start()
    return threads


def _feed(waiting: queue.SimpleQueue[Job]) -> None:
    # -P keeps a folder named `game`, where the player happens to stand, from being run.
    command, pipe = [sys.executable, "-P", "-m", "game.services.helper"], subprocess.PIPE
    with (
        contextlib.suppress(OSError, queue.Empty),
        subprocess.Popen(command, 0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as helper,
    ):
        assert helper.stdin and helper.stdout
        while helper.stdout.readline():
            helper.stdin.write(json.dumps(waiting.get_nowait()).encode() + b"\n")
