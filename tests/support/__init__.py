"""What the tests share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests" / "samples"


def missing(reason):
    """A user's machine may lack OpenGL or X. CI may not."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def environment(**changes):
    """This process's variables, where None removes one."""
    merged = {**os.environ, "PYTHONPATH": str(ROOT), "SDL_VIDEODRIVER": None, **changes}
    return {name: value for name, value in merged.items() if value is not None}


def chandelle(*arguments, cwd=None, **variables):
    return subprocess.run(
        [sys.executable, "-m", "game", *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
