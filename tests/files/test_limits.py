"""What would take long to read, or can't be opened, is refused first."""

import pytest

from game.aircraft.reading import read_aircraft
from game.errors import UserError
from game.missions.tasks.cup import Cup
from game.world.loading import load_world
from tests.support import SAMPLES


def test_an_airfoil_s_file(tmp_path):
    (tmp_path / "a.dat").write_text("0.5 0.01\n" * 60_000)
    plank = (SAMPLES / "every-key/aircraft/plank.toml").read_text("utf-8")
    (path := tmp_path / "a.toml").write_text(plank + 'airfoil = "a.dat"')
    with pytest.raises(UserError, match=r"a\.dat: is over the limit of 500,000 bytes"):
        read_aircraft(path)


def test_a_file_of_tasks(tmp_path):
    (path := tmp_path / "a.cup").write_text("a\n" * 200_001)
    with pytest.raises(UserError, match="over the limit of 200,000 lines"):
        Cup(path)


def test_a_file_s_name_with_a_nul(tmp_path):
    text = r'terrain = { kind = "heightmap", file = "a\u0000.png", width_m = 3000 }'
    (path := tmp_path / "a.toml").write_text(text)
    with pytest.raises(UserError, match=r"terrain\.file: holds a NUL"):
        load_world(path)
