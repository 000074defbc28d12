import pytest

from game.design import cures
from game.design.edits import edited
from game.design.solving import rebuilt
from game.design.weights import estimated_mass_kg, mass_breakdown_kg, seats
from game.errors import UserError
from tests.support.flying import shipped


@pytest.mark.parametrize(
    "name", ["trainer", "cub", "bush", "glider", "tug", "twin", "canard", "v-tail", "biplane"]
)
def test_a_light_aircraft_is_estimated_within_a_fifth(name):
    assert estimated_mass_kg(shipped(name).file) == pytest.approx(shipped(name).mass_kg, rel=0.2)


@pytest.mark.parametrize("name", ["foamie", "slope-wing", "aerobat", "warbird"])
def test_the_extremes_are_estimated_within_about_a_factor_of_two(name):
    assert 0.45 < estimated_mass_kg(shipped(name).file) / shipped(name).mass_kg < 1.5


@pytest.mark.parametrize(("name", "count"), [("trainer", 4), ("cub", 2), ("tug", 1), ("foamie", 0)])
def test_seats_are_counted_from_the_cabin(name, count):
    assert seats(shipped(name).shape) == count


def test_it_grows_with_span_power_and_load_but_not_with_the_files_own_mass():
    file = shipped("trainer").file

    def gain_kg(key, value):
        return estimated_mass_kg(edited(file, {key: value})) - estimated_mass_kg(file)

    assert gain_kg(("mass", "mass_kg"), 5000) == 0
    assert gain_kg(("surface", 0, "sections", 2, "leading_edge_m", 1), 8) > 40
    assert gain_kg(("engine", 0, "power_kw"), 200) > 80
    assert 100 < gain_kg(("payload", 0), {"mass_kg": 100}) < 160  # and the structure to carry it
    assert mass_breakdown_kg(file)["fuel"] == 108


def test_the_cure_keeps_the_radii_of_gyration():
    heavy = rebuilt(shipped("trainer"), {("mass", "mass_kg"): 2000})
    cured = rebuilt(heavy, cures.MASS.edits(heavy))
    assert cured.mass_kg == pytest.approx(1089, rel=0.1)
    assert cured.file.mass.inertia_kg_m2.yy / cured.mass_kg == pytest.approx(1825 / 2000, rel=0.01)


def test_a_car_is_refused():
    with pytest.raises(UserError, match="no wing"):
        estimated_mass_kg(shipped("car").file)
