"""The game as it reaches people: from a clone by the README's first line, or as a package."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from tests import test_launcher
from tests.support import ROOT, environment, missing
from tests.test_launcher import launch, readme_commands

source = test_launcher.source
EXAMPLES = ROOT / "examples"
PIP = sys.executable, "-m", "pip"


def run(*command, cwd, **variables):
    variables = environment(PYTHONPATH=None, VIRTUAL_ENV=None, **variables)
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    if "needs OpenGL" in done.stderr:
        missing(done.stderr)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_wheel(source):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", "dist", ".", cwd=source)
    return f"{next(source.glob('dist/*.whl'))}[rl]"


def as_git_url(source):
    if not shutil.which("git"):
        missing("git is not installed")
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *author, *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.skipif(os.name == "nt", reason="Windows has another first line")
def test_the_readmes_first_line_needs_only_the_systems_python_and_keeps_to_the_clone(source, home):
    found = shutil.which("python3", path="/usr/bin:/bin")
    if not found or subprocess.call([found, "-c", "import tomllib"]):
        missing("the system has no Python 3.11")
    bare = {"PATH": "/usr/bin:/bin", "HOME": str(home), "XDG_CACHE_HOME": None}
    first = readme_commands()[0]
    assert "trainer" in run("sh", "-c", f"{first} list", cwd=source, **bare)
    assert {each.name for each in home.iterdir()} <= {".cache"}
    # The second start installs nothing, and the game's advice names a command that works here.
    said = run("sh", "-c", f"{first} new mine", cwd=source, PIP_NO_INDEX="1", **bare)
    assert f"{first} fly mine" in said


def test_an_install_that_fails_says_why_and_is_tried_again(source):
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": None, "PIP_CONFIG_FILE": os.devnull}
    for _ in range(2):
        # As on Debian with python3-pip but no python3-venv.
        done = launch(source, "list", before="sys.modules['ensurepip'] = None", **offline)
        assert done.returncode == 2
        assert "takes a network" in done.stderr.splitlines()[-1]
        assert "hatchling" in (source / ".packages" / "install.log").read_text("utf-8")


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_runs_in_another_folder(tmp_path, source, package):
    venv, elsewhere = tmp_path / "venv", tmp_path / "elsewhere"
    elsewhere.mkdir()
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    run(*PIP, "--python", venv, "install", "--no-compile", package(source), cwd=tmp_path)
    shutil.rmtree(source, ignore_errors=True)

    command = venv / ("Scripts" if os.name == "nt" else "bin") / "chandelle"
    assert len(run(command, "sim", "turn", cwd=elsewhere).splitlines()) == 2 + 12 * 120
    run(command, "shot", "turn", "-o", "frame.png", "--size", "160x90", cwd=elsewhere, DISPLAY=None)
    with Image.open(elsewhere / "frame.png") as image:
        assert len(image.getcolors(1 << 20)) > 500
    if package is as_wheel:
        python = command.with_name("python")
        for name in ("altitude_hold", "lqr", "span_sweep"):
            assert run(python, shutil.copy(EXAMPLES / f"{name}.py", elsewhere), cwd=elsewhere)
        landing = "env = gymnasium.make('game.envs:Chandelle/Land-v0'); print(env.reset()[0].shape)"
        assert run(python, "-c", f"import gymnasium; {landing}", cwd=elsewhere) == "(19,)\n"
