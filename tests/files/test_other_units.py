import pytest

from game.errors import UserError
from tests.support.flying import built, data_of, fly


def test_a_handbooks_units_give_the_same_aircraft():
    data = data_of("trainer")
    inertia = {"xx": 948, "yy": 1346, "zz": 1967}
    data["mass"] = {"mass_lb": 2400, "center_in": [-18.5, 0, 0], "inertia_slug_ft2": inertia}
    data["engine"][0]["power_hp"] = 160
    del data["engine"][0]["power_kw"]
    file = built(data).file
    assert (file.mass.mass_kg, file.mass.center_m[0]) == pytest.approx((1088.62, -0.4699), rel=1e-5)
    assert (file.mass.inertia_kg_m2.xx, file.engine[0].power_kw) == pytest.approx(
        (1285.3, 119.31), rel=1e-4
    )


def test_scenarios_take_them_too():
    flown = fly(duration_s=0, start={"airspeed_kt": 100, "altitude_ft": 1000})
    assert (flown.airspeed_m_s[0], flown.altitude_m[0]) == pytest.approx((51.444, 304.8), rel=1e-4)


@pytest.mark.parametrize(
    ("mass", "words"),
    [
        ({"mass_kg": 5, "mass_lb": 11}, "twice, as `mass_kg` and `mass_lb`"),
        ({"mass_g": 5, "mass_lb": 11}, "twice"),
        ({"mass_lb": "heavy"}, 'mass_lb: is "heavy", but must be a number'),
        ({"mass_lb": -11}, r"mass_lb: is -4.9\d* as `mass_kg`, but must be more than 0"),
    ],
)
def test_faults_are_named_by_the_key_that_was_written(mass, words):
    with pytest.raises(UserError, match=words):
        built({"mass": mass})
