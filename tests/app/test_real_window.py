"""The game as a player starts it, in a window on a virtual X display."""

import csv
import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.support import chandelle, environment, missing


@pytest.fixture
def display():
    for tool in ("Xvfb", "xdotool", "setxkbmap"):
        if not shutil.which(tool):
            missing(f"{tool} is not installed")
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "800x600x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        os.close(writing)
        with os.fdopen(reading) as pipe:
            name = f":{pipe.readline().strip()}"
        yield name
        server.terminate()


class RealGame:
    def __init__(self, display, log, **variables):
        self.log = log
        self.variables = environment(DISPLAY=display, WAYLAND_DISPLAY=None, **variables)
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "tests.support.remote_game",
                "fly",
                "--size",
                "320x200",
                "--log",
                log,
            ],
            env=self.variables,
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def rows(self):
        lines = self.log.read_text().split("\n")[:-1] if self.log.exists() else []
        return [{name: float(text) for name, text in row.items()} for row in csv.DictReader(lines)]

    def wait_for(self, condition):
        """Until a row that is written from now on meets the condition."""
        skipped, deadline = len(self.rows()), time.monotonic() + 300
        while not any(map(condition, self.rows()[skipped:])):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *words], env=self.variables, check=True, capture_output=True)

    def pad(self, line):
        print(line, file=self.process.stdin, flush=True)

    def quit(self):
        self.xdotool("key", "--delay", "300", "Escape", "Up", "Return")
        assert self.process.wait(60) == 0
        assert self.process.stderr.read() == ""


@pytest.fixture
def start(display, tmp_path):
    started = []

    def begin(**variables):
        started.append(game := RealGame(display, tmp_path / "log.csv", **variables))
        game.wait_for(lambda row: row["time_s"] > 0)
        game.xdotool("search", "--class", "chandelle", "windowfocus", "--sync")
        return game

    yield begin
    for game in started:
        game.process.kill()
        game.process.communicate()


def test_it_answers_real_keys(start):
    game = start()
    for key, effect in (
        ("Right", lambda row: row["aileron"] > 0 and row["roll_deg"] > 5),
        ("Down", lambda row: row["elevator"] > 0 and row["q_deg_s"] > 3),
        ("w", lambda row: row["throttle"] == 1),
    ):
        game.xdotool("keydown", key)
        game.wait_for(effect)
        game.xdotool("keyup", key)
    game.xdotool("key", "bracketleft")
    game.wait_for(lambda row: row["rate_hz"] == 60)
    game.xdotool("key", "r")
    game.wait_for(lambda row: row["roll_deg"] < 2 and row["throttle"] < 1)
    game.quit()


def test_it_answers_a_gamepad_plugged_in_flight(start):
    game = start()
    game.pad("plug")
    game.pad("axis 0 -1")
    game.wait_for(lambda row: row["aileron"] == -1 and row["roll_deg"] < -5)
    game.pad("button 10 1")
    game.wait_for(lambda row: row["flaps"] > 0)
    game.quit()


@pytest.mark.parametrize("driver", [None])
def test_it_starts_under_a_wayland_session_on_x11_with_no_sound_device(start, driver):
    game = start(XDG_SESSION_TYPE="wayland", SDL_VIDEODRIVER=driver, SDL_AUDIODRIVER="absent")
    game.quit()


@pytest.mark.parametrize(("layout", "labels"), [("fr", "Z / S")])
def test_keys_go_by_position_and_help_shows_the_printed_letter(display, start, layout, labels):
    subprocess.run(["setxkbmap", "-display", display, layout], check=True)
    game = start()
    game.xdotool("keydown", "25")  # X's code for the key that is W on a US keyboard
    game.wait_for(lambda row: row["throttle"] == 1)
    program = (
        "from game.services.window import open_window; open_window((64, 64));"
        "from game.controls import labels, rebinding;"
        "names = labels.Labels(rebinding.Rebinder(print).devices);"
        "print(ascii(names.of('throttle_up', 'throttle_down')))"
    )
    shown = subprocess.check_output([sys.executable, "-c", program], env=game.variables, text=True)
    assert ascii(labels) in shown


def without(folder, *libraries):
    """Variables under which these can't be loaded, since an empty file is found first."""
    for name in libraries:
        for version in ("", ".0", ".1", ".2", ".6"):
            (folder / f"lib{name}.so{version}").touch()
    return {"LD_LIBRARY_PATH": str(folder)}


def refusal(*arguments, **variables):
    result = chandelle(*arguments, WAYLAND_DISPLAY=None, XDG_RUNTIME_DIR=None, **variables)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    *remarks, line = result.stderr.splitlines()
    assert len(remarks) == (arguments[0] == "bench")  # it says what it is about to do
    return line


@pytest.mark.parametrize("command", ["menu"])
def test_opengl_2_gets_one_clear_message(display, tmp_path, command):
    rest = ("cruise", "-o", tmp_path / "shot.png") * (command == "shot")
    line = refusal(command, *rest, DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert "needs OpenGL 3.3" in line
    assert "update the graphics driver" in line


@pytest.mark.parametrize(
    ("libraries", "package"),
    [(("GL", "OpenGL", "EGL", "GLX", "GLESv2", "GLESv1_CM"), "libgl1"), (("X11",), "libx11-6")],
)
def test_a_missing_library_gets_the_name_of_its_package(display, tmp_path, libraries, package):
    assert package in refusal("menu", DISPLAY=display, **without(tmp_path, *libraries)).split()


def test_missing_mesa_drivers_get_the_name_of_their_package(display, tmp_path):
    """Xlib would end the process, with a page about X_GLXCreateContext."""
    hidden = {"LIBGL_DRIVERS_PATH": str(tmp_path), "GALLIUM_DRIVER": "absent"}
    assert "libgl1-mesa-dri" in refusal("menu", DISPLAY=display, **hidden)


@pytest.mark.parametrize("platform", ["osmesa"])
def test_pyopengl_failing_to_load_gets_one_clear_message(display, tmp_path, platform):
    """The first fails at its first call, and the second as it is imported."""
    hidden = without(tmp_path, "OSMesa", "OpenGL", "GL")
    arguments = "shot", "cruise", "-o", tmp_path / "shot.png"
    assert "needs OpenGL" in refusal(*arguments, PYOPENGL_PLATFORM=platform, **hidden)


def driver_of_the_hidden_window(before, **variables):
    program = (
        "import sys, pygame; from game.services.window import open_hidden_window;"
        f"{before}; open_hidden_window(); print(pygame.display.get_driver())"
    )
    variables = environment(WAYLAND_DISPLAY=None, **variables)
    return subprocess.check_output(
        [sys.executable, "-c", program], env=variables, text=True
    ).strip()


def test_the_hidden_window_opens_on_a_system_with_no_offscreen_driver(display):
    assert driver_of_the_hidden_window("sys.platform = 'darwin'", DISPLAY=display) == "x11"


def test_the_hidden_window_opens_on_the_display_where_there_is_no_egl(display, tmp_path):
    assert driver_of_the_hidden_window("pass", DISPLAY=display, **without(tmp_path, "EGL")) == "x11"


def test_the_window_opens_with_no_console(display):
    closed = "import os; os.close(2); sys.stderr = sys.__stderr__ = None"
    assert driver_of_the_hidden_window(closed, DISPLAY=display) == "offscreen"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gets_one_clear_message():
    result = chandelle(DISPLAY=None, WAYLAND_DISPLAY=None, XDG_RUNTIME_DIR=None)
    assert result.returncode == 2
    assert result.stderr.count("\n") == 1
    assert "no display" in result.stderr
