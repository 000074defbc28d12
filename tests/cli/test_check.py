import json

import pytest
from PIL import Image

from game.cli.main import main
from tests.support import SAMPLES


def checked(capsys, *arguments):
    assert main(["check", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("name", ["glider", "twin", "car", SAMPLES / "example.toml"])
def test_every_report_has_the_same_keys_and_explains_what_is_missing(capsys, name):
    report, usual = checked(capsys, name), checked(capsys, "trainer")
    for part in ("reference", "derivatives", "modes", "performance"):
        assert report[part].keys() == usual[part].keys()
        for_twins = {"single_engine_climb_m_s", "minimum_control_m_s"}
        assert {key for key, value in usual[part].items() if value is None} <= for_twins
        missing = {key for key, value in report[part].items() if value is None}
        assert report["warnings"] or missing <= for_twins


def test_options_change_what_physics_says_they_should(capsys):
    usual = checked(capsys, "trainer")["performance"]
    light = checked(capsys, "trainer", "--mass", 1089 * 0.81)["performance"]
    assert light["stall_clean_m_s"] == pytest.approx(0.9 * usual["stall_clean_m_s"], rel=0.005)
    high = checked(capsys, "trainer", "--altitude", 3000)["performance"]
    assert high["stall_clean_m_s"] == pytest.approx(
        usual["stall_clean_m_s"] / 0.7422**0.5, rel=0.005
    )
    assert high["takeoff_roll_m"] > 1.8 * usual["takeoff_roll_m"]
    slow = checked(capsys, "trainer", "--airspeed", 39)["performance"]
    assert slow["roll_rate_deg_s"] == pytest.approx(usual["roll_rate_deg_s"] * 39 / 52, rel=0.05)
    assert checked(capsys, "trainer", "--alpha", 30)["derivatives"]["Cl_p"] > -0.2


def test_the_text_and_the_plot_keep_a_name_as_text(tmp_path, capsys):
    path, name = tmp_path / "odd.toml", "[bold]$\\frac$ :smile:"
    path.write_text((SAMPLES / "example.toml").read_text().replace('"Example"', f"'{name}'"))
    assert main(["check", str(path), "--plot", str(tmp_path / "sheet.png")]) == 0
    text = capsys.readouterr().out
    assert all(word in text for word in (name, "Stall", "Static margin", "Dutch roll", "Spiral"))
    with Image.open(tmp_path / "sheet.png") as image:
        assert image.size == (1400, 800)
