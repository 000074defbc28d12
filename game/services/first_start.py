"""Filling an empty cache in other processes, side by side.

They only save time, so nothing is lost if one fails. The compiler's memory goes when they end.
"""

import contextlib
import json
import os
import subprocess
import sys
import threading
from collections import deque
from typing import Any

from game.physics.compiler.folders import checksum_path, kernels_folder
from game.world.description import WorldFile
from game.world.land_cache import is_generated

Job = dict[str, Any]

# All that a flight calls. The order is such that two helpers and the picture finish together.
_FOR_THE_PICTURE = (
    "game.physics.aerodynamics:air_loads",
    "game.physics.wind:_wind_in",
    "game.physics.engines:engine_loads",
    "game.physics.derivatives:derivative_loads",
    "game.physics.probe:steady_loads",
    "game.physics.instruments:read_instruments",
    "game.physics.convection:list_thermals",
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
_FOR_THE_STEP = (
    "game.physics.step:advance",
    "game.physics.stores:use_stores",
    "game.physics.contact:meet_ground",
)
KERNELS = _FOR_THE_PICTURE + _FOR_THE_STEP
_MOST_HELPERS = 4  # each takes 300 MB, and more couldn't beat the longest job


def jobs_for(world: WorldFile) -> list[Job]:
    """What isn't in the cache yet, if that can be written."""
    if not os.access(kernels_folder(), os.W_OK):
        return []
    missing = [name for name in KERNELS if not checksum_path(*name.split(":")).exists()]
    jobs: list[Job] = [{"kernel": name} for name in missing]
    if world.terrain.invented and not is_generated(world):
        jobs.insert(0, {"world": world.model_dump(mode="json", exclude_unset=True)})
    return jobs


class Helpers:
    """They take the jobs in order, so the picture can be set up while they compile the step."""

    def __init__(self, jobs: list[Job]) -> None:
        self._for_the_picture = [job for job in jobs if job.get("kernel") not in _FOR_THE_STEP]
        self.compile_the_step = self._for_the_picture != jobs
        self._most = min(_cores(), _MOST_HELPERS)
        # With cores to spare, the longest needn't wait its turn.
        longest = [job for job in jobs if job.get("kernel") == _FOR_THE_STEP[0] and self._most > 2]
        self._waiting = deque(longest + [job for job in jobs if job not in longest])
        firsts = [self._waiting.popleft() for _ in jobs[: self._most]]
        self._change, self._alive = threading.Condition(), len(firsts)
        for job in firsts:
            threading.Thread(target=self._feed, args=[job], daemon=True).start()

    @property
    def busy(self) -> bool:
        return self._alive > 0

    def wait_for_the_picture(self) -> None:
        with self._change:
            self._change.wait_for(lambda: not (self._for_the_picture and self._alive))

    def wait(self) -> None:
        with self._change:
            self._change.wait_for(lambda: not self._alive)

    def _feed(self, job: Job) -> None:
        leaving = False
        with contextlib.suppress(OSError), _start_helper() as helper:
            assert helper.stdin and helper.stdout
            while not leaving:
                helper.stdin.write(json.dumps(job).encode() + b"\n")
                answered = helper.stdout.readline()
                with self._change:
                    self._for_the_picture = [each for each in self._for_the_picture if each != job]
                    if leaving := not (answered and self._waiting) or self._in_the_way():
                        self._alive -= 1
                    else:
                        job = self._waiting.popleft()
                    self._change.notify_all()
        with self._change:
            self._alive -= not leaving
            self._change.notify_all()

    def _in_the_way(self) -> bool:
        """One leaves the last job to the others, so the picture has its core and its memory."""
        last = len(self._waiting) == 1 and self._waiting[0] not in self._for_the_picture
        return last and self._alive == self._most > 1


def _start_helper() -> subprocess.Popen[bytes]:
    # -P keeps a folder named `game`, where the player happens to stand, from being run.
    command, pipe = [sys.executable, "-P", "-m", "game.services.helper"], subprocess.PIPE
    variables = os.environ | {"OPENBLAS_THREAD_TIMEOUT": "4"}  # or its idle threads spin
    return subprocess.Popen(
        command, 0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=variables
    )


def _cores() -> int:
    """That this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
