"""The game as it reaches people who never clone it."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image
from uv import find_uv_bin

from tests.support import ROOT, environment, missing

SHIPPED = ("game", "assets", "configs", "pyproject.toml", "README.md", "LICENSE")


def run(*command, cwd, **variables):
    variables = environment(PYTHONPATH=None, VIRTUAL_ENV=None, **variables)
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    if "needs OpenGL" in done.stderr:
        missing(done.stderr)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_wheel(source):
    run(find_uv_bin(), "build", "--wheel", cwd=source)
    return str(next(source.glob("dist/*.whl")))


def as_git_url(source):
    if not shutil.which("git"):
        missing("git is not installed")
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *author, *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_runs_in_another_folder(tmp_path, package):
    source, venv, elsewhere = (tmp_path / name for name in ("source", "venv", "elsewhere"))
    source.mkdir()
    elsewhere.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=lambda *_: ["__pycache__"])
        else:
            shutil.copy(ROOT / name, source)
    run(find_uv_bin(), "venv", "--python", sys.executable, venv, cwd=tmp_path)
    run(find_uv_bin(), "pip", "install", "--python", venv, package(source), cwd=tmp_path)
    shutil.rmtree(source, ignore_errors=True)

    command = venv / ("Scripts" if os.name == "nt" else "bin") / "chandelle"
    assert len(run(command, "sim", "turn", cwd=elsewhere).splitlines()) == 2 + 12 * 120
    run(command, "shot", "turn", "-o", "frame.png", "--size", "160x90", cwd=elsewhere, DISPLAY=None)
    with Image.open(elsewhere / "frame.png") as image:
        assert len(image.getcolors(1 << 20)) > 500
