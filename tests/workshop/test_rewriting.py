import difflib
import tomllib

import pytest

from game.aircraft.reading import read_aircraft
from game.files.folders import CONFIGS
from game.workshop.rewriting import Inserted, rewritten

ODD = '''\
# Mine.
description = """
[[surface]]
is only words here"""
mass.mass_lb = 1_400 # wet
mass.center_ft = [-1.40, 0, 2]

# The wing, first.
[[ surface ]] # "wing"
mirror = true
  [[surface.sections]]
  leading_edge_ft = [
    0, 0, 0,
  ]
  chord_ft = 5

  # The tip.
  [[surface.sections]]
  leading_edge_ft = [0, 16, -0.5]
  chord_in = 60

[[engine]]
kind = 'piston'
power_hp = 1e2

[engine.propeller]
diameter_in = 69

# The tail, out of order.
[[surface]]
sections = [
  # root
  {leading_edge_ft=[-13,0,1.8],chord_ft=4}, # deep
  { leading_edge_ft = [-15, 0, -2.5], chord_ft = 2 }
]'''


def changes(old, new):
    lines = difflib.ndiff(old.splitlines(), new.splitlines())
    return [line for line in lines if line[0] in "+-"]


@pytest.mark.parametrize("path", sorted(CONFIGS.glob("aircraft/*.toml")), ids=lambda p: p.stem)
def test_writing_every_value_again_changes_no_letter(path):
    values = read_aircraft(path).model_dump(exclude_unset=True)
    text = path.read_text("utf-8")
    assert rewritten(text, {(name,): value for name, value in values.items()}, 0.1) == text


@pytest.mark.parametrize(
    ("key", "value", "old", "new"),
    [
        (("mass", "mass_kg"), 453.59237, "1_400 # wet", "1000 # wet"),
        (("mass", "center_m"), [-1.4 * 0.3048, 0, 0.3048], "[-1.40, 0, 2]", "[-1.40, 0, 1]"),
        (("surface", 0, "sections", 1, "chord_m"), 1.27, "chord_in = 60", "chord_in = 50"),
        (("surface", 1, "sections", 0, "chord_m"), 0.9144, "chord_ft=4}", "chord_ft=3}"),
        (("engine", 0, "propeller", "diameter_m"), 2.032, "_in = 69", "_in = 80"),
        (("engine", 0, "kind"), "electric", "'piston'", '"electric"'),
    ],
)
def test_a_value_changes_in_its_own_unit_and_nothing_else_does(key, value, old, new):
    assert rewritten(ODD, {key: value}) == ODD.replace(old, new)


def test_a_dragged_length_is_round_in_the_files_unit():
    text = rewritten(ODD, {("surface", 0, "sections", 0, "chord_m"): 1.9}, grain_m=0.04)
    assert changes(ODD, text) == ["-   chord_ft = 5", "+   chord_ft = 6.2"]


def test_a_new_part_takes_the_files_units_and_goes_with_its_kind():
    text = rewritten(ODD, {("engine", 1): {"kind": "electric", "position_m": [0.3048, 0, 0]}})
    added = ["[[engine]]", 'kind = "electric"', "position_ft = [1, 0, 0]", ""]
    assert sorted(changes(ODD, text)) == sorted(f"+ {line}" for line in added)
    assert text.index("diameter_in") < text.index("electric") < text.index("# The tail")


def test_a_load_factor_is_not_taken_for_a_habit_of_grams():
    text = "strength = { positive_g = 6, negative_g = -3 }\n[mass]\nmass_kg = 900\n"
    assert "fuel_kg = 80" in rewritten(text, {("tank", 0): {"fuel_kg": 80.0}})


def test_a_removed_part_takes_its_own_comments_and_leaves_the_next_ones():
    text = rewritten(ODD, {("engine", 0): None})
    assert "engine" not in text
    assert "chord_in = 60\n\n# The tail, out of order.\n[[surface]]" in text
    text = rewritten(ODD, {("surface", 0): None})
    assert all(words not in text for words in ("The wing", "The tip", "mirror"))
    assert len(tomllib.loads(text)["surface"]) == 1


@pytest.mark.parametrize("surface", [0, 1])
def test_a_section_goes_between_two_however_they_are_written(surface):
    new = {"leading_edge_m": [0, 0.6096, 0], "chord_m": 0.9144}
    text = rewritten(ODD, {("surface", surface, "sections", 1): Inserted(new)})
    assert all(line.startswith("+") for line in changes(ODD, text))
    sections = tomllib.loads(text)["surface"][surface]["sections"]
    assert len(sections) == 3
    assert sections[1] == {"leading_edge_ft": [0, 2, 0], "chord_ft": 3}


def test_a_name_stays_text():
    name = 'a"\n[[engine]]\n\\ \x1b[31m # é'
    data = tomllib.loads(rewritten(ODD, {("name",): name, ("surface", 1, "name"): name}))
    assert (data["name"], data["surface"][1]["name"], len(data["engine"])) == (name, name, 1)
