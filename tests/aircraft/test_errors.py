import pytest

from game.aircraft.loading import load_aircraft
from game.errors import UserError
from tests.support import SAMPLES
from tests.support.flying import built

EXAMPLE = (SAMPLES / "example.toml").read_text()


def complaint(tmp_path, *changes):
    text = EXAMPLE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(UserError) as caught:
        load_aircraft(path)
    assert "mine.toml" in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("mass_kg = 1000", "mass_kg = -5", ["mass.mass_kg", "-5", "more than 0"]),
        ("mass_kg = 1000", "mass_kg = nan", ["mass.mass_kg", "finite"]),
        ("mass_kg = 1000", "", ["mass.mass_kg", "missing"]),
        ("chord_m = 1.63", "chord_m = inf", ["surface 1 (wing)", "chord_m", "finite"]),
        ("chord_m = 1.63", "cord_m = 1.63", ["cord_m", "did you mean `chord_m`?"]),
        ("chord_m = 1.63", "chord = 1.63", ["did you mean `chord_m`?"]),
        ("power_kw = 119", 'power_kw = "119"', ["power_kw", "a number", "without quotes"]),
        ("power_kw = 119", "power_kw = true", ["power_kw", "a number"]),
        ("power_kw = 119", "", ["engine 1", "needs `power_kw`"]),
        ("[-0.12, 5.5, -0.97]", "[-1, 0, -0.8]", ["sections", "zero area", "leading_edge_m"]),
        ("[-0.45, 0, 0]", "[-0,45, 0, 0]", ["center_m", "3 numbers", "point"]),
        ('"aileron"', '"ailerons"', ["input", "Did you mean `aileron`?"]),
        ('input = "rudder"', 'input = "elevator"', ["surface 3 (fin)", "can't pitch"]),
        ("zz = 2667", "zz = 26670", ["inertia_kg_m2", "sum of the other two"]),
        ("[0.5, 0.95]", "[0.95, 0.5]", ["span", "smaller"]),
        ('name = "Example"', "format = 2", ["format", "newer"]),
        ("lift_slope = 6.28", "lift_slope = 6,28", ["line 15", "with a point"]),
        ('"Example"', "“Example”", ["line 1", "straight quotes"]),
    ],
)
def test_a_fault_is_named_with_its_key_and_remedy(tmp_path, old, new, words):
    message = complaint(tmp_path, (old, new))
    assert [word for word in words if word not in message] == [], message


def test_a_surface_that_folds_back_along_itself_is_refused():
    sections = [{"leading_edge_m": [0, right_m, 0], "chord_m": 1} for right_m in (0, 2, 0)]
    wing = {"sections": sections, "strips": 1}
    with pytest.raises(UserError, match=r"surface 1 .* folds back"):
        built({"mass": {"mass_kg": 10, "center_m": [0, 0, 0]}, "surface": [wing]})


def test_all_faults_come_at_once(tmp_path):
    changes = ("mass_kg = 1000", "mass_kg = 0"), ("chord_m", "cord_m"), ("= 119", '= "lots"')
    assert "3 problems" in complaint(tmp_path, *changes)


def test_text_from_a_file_cannot_drive_the_terminal(tmp_path):
    assert "\x1b" not in complaint(tmp_path, ("lift_slope", '"\\u001b[2J"'))
