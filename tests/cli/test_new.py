import pytest

from game.aircraft.loading import load_aircraft
from game.analysis.report import flight_test
from game.cli.main import main
from tests.support.flying import fly, shipped


def test_a_new_aircraft_passes_its_flight_test_and_flies_a_circuit(home, capsys):
    assert main(["new", "Éole"]) == 0
    assert "chandelle check Éole" in capsys.readouterr().out
    aircraft = load_aircraft(home / "aircraft" / "Éole.toml")
    assert (aircraft.name, flight_test(aircraft).warnings) == ("Éole", [])
    flown = fly("éole", duration_s=380, autopilot="circuit", start={"runway": ""})
    assert flown.height_m.max() > 100
    assert (flown.damage[-1], flown.ground_speed_m_s[-1]) == pytest.approx((0, 0), abs=0.01)


def test_a_copy_keeps_its_comments_and_all_but_its_name(home):
    assert main(["new", "my cub", "--from", "cub"]) == 0
    path = home / "aircraft" / "my cub.toml"
    assert "# bungee cords" in path.read_text("utf-8")
    assert load_aircraft(path).file == shipped("cub").file.model_copy(update={"name": "my cub"})


@pytest.mark.parametrize("name", ["mine", "MINE", "trainer", "../out", "a/b", "nul", ""])
def test_it_never_overwrites_or_writes_outside_the_folder(home, name, capsys):
    (home / "aircraft").mkdir()
    (home / "aircraft" / "mine.toml").write_text("precious")
    assert main(["new", name]) == 2
    assert capsys.readouterr().err
    assert [path.read_text() for path in home.parent.rglob("*.toml")] == ["precious"]
