"""The script that starts a clone. benchmarks/sweeps/test_install.py lets it install."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, environment

SHIPPED = ("game", "assets", "configs", "pyproject.toml", "README.md", "LICENSE", "chandelle")


@pytest.fixture
def source(tmp_path):
    source = tmp_path / "a clône"
    source.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=lambda *_: ["__pycache__"])
        else:
            shutil.copy(ROOT / name, source)
    return source


def launch(source, *arguments, before="", **variables):
    """`before` runs first, to make this Python seem another."""
    code = f"import runpy, sys\n{before}\nrunpy.run_path('chandelle', run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-c", code, *arguments],
        cwd=source,
        env=environment(PYTHONPATH=None, **variables),
        capture_output=True,
        text=True,
    )


def readme_commands():
    """To play, and to test."""
    blocks = re.findall(r"```\w*\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    return [line.partition("#")[0].strip() for line in blocks[0].splitlines()]


def test_ci_runs_the_readmes_test_command():
    assert (ROOT / ".ci/run").read_text("utf-8").splitlines()[-1] == readme_commands()[1]


@pytest.mark.parametrize(
    ("before", "advice"),
    [
        ("sys.version_info = (3, 9, 18)", "needs Python 3.11 or later"),
        ("sys.modules.update(ensurepip=None, pip=None)", "apt install python3-venv"),
    ],
)
def test_a_python_that_wont_do_gets_one_line_that_says_what_to_install(source, before, advice):
    done = launch(source, before=before)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert advice in done.stderr
