"""A process that first_start.py feeds. It writes an empty line after each job."""

import gc
import json
import os
import sys
from pkgutil import resolve_name
from typing import Any


def do(job: dict[str, Any]) -> None:
    if "kernel" in job:
        from game.physics.kernel import compile_alone

        compile_alone(resolve_name(job["kernel"]))
    else:
        from game.world.description import WorldFile
        from game.world.loading import store_world

        store_world(WorldFile.model_validate(job["world"]))


if __name__ == "__main__":
    gc.disable()  # the compiler keeps most of its objects, and the search costs an eighth
    for line in sys.stdin:
        do(json.loads(line))
        print(flush=True)
    os._exit(0)  # freeing them one by one takes half a second
