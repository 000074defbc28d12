import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Many tests start the game afresh, and each would spend seconds compiling its source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# Its idle threads would spin on the other workers' cores. Fewer of them would change last digits.
os.environ["OPENBLAS_THREAD_TIMEOUT"] = "4"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"

from game.files import cache
from game.mapping.download import AIRPORTS, ELEVATION

sys.dont_write_bytecode = False
# The tests make more worlds and aircraft than a player does, and should find them all next time.
cache._MOST_FILES, cache._MOST_BYTES = 1000, 1_000_000_000

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


def pytest_configure(config):
    config.addinivalue_line("markers", "drawn: the game draws every frame, from its first")


def pytest_addoption(parser):
    parser.addoption("--draw", action="store_true", help="draw every frame, looked at or not")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user folder, so that no test sees the real one."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("CHANDELLE_HOME", str(folder))
    for service in (AIRPORTS, ELEVATION):  # no test goes on the network
        monkeypatch.setenv(service.variable, "offline:")
    return folder


@pytest.fixture
def drawn(request):
    """Whether a game draws from its first frame, rather than from when its picture is looked at."""
    return request.config.getoption("--draw") or bool(request.node.get_closest_marker("drawn"))


@pytest.fixture
def game(monkeypatch, drawn):
    """Starts the flight screen in a window that needs no display."""
    from tests.support.screen import OffscreenGame

    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    started = []

    def start(*size_and_quality, **options):
        started.append(OffscreenGame(*size_and_quality, drawn=drawn, **options))
        return started[-1]

    yield start
    for each in reversed(started):
        each.close()


@pytest.fixture
def services(monkeypatch, tmp_path):
    """The elevation and airport services, on this machine, and an empty cache of downloads."""
    from tests.support.services import Services

    monkeypatch.setattr("game.mapping.download.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Services() as server:
        for service in (AIRPORTS, ELEVATION):
            monkeypatch.setenv(service.variable, server.root)
        yield server
