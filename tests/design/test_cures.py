"""Each spoils an aircraft, sees the finding appear, applies its cure, and sees it go."""

import re

import pytest

from game.analysis.report import flight_test
from game.design import cures
from game.design.figures import quick_figures
from game.design.findings import findings
from game.design.propulsion import propeller_faults
from game.design.solving import rebuilt
from game.errors import UserError
from game.workshop.additions import additions
from tests.support.flying import built, data_of, shipped


def advice(aircraft):
    return findings(aircraft, flight_test(aircraft))


def cured(aircraft, words, part, cure):
    """The flight test of what the cure leaves, which must need no more advice, and its edits."""
    found = advice(aircraft)
    (finding, *_) = (each for each in found if re.search(words, each.words))
    assert (finding.part, finding.cure) == (part, cure)
    assert not any(re.search(r"`|_m\b|_deg", each.words) for each in found)
    edits = cure.edits(aircraft)
    report = flight_test(rebuilt(aircraft, edits))
    assert findings(report.aircraft, report) == []
    return report, edits


def turned(name, surface, by_deg):
    data = data_of(name)
    for section in data["surface"][surface]["sections"]:
        section["twist_deg"] = section.get("twist_deg", 0) + by_deg
    return data


@pytest.mark.parametrize("name", ["trainer", "car"])
def test_a_sound_aircraft_gets_no_advice(name):
    assert advice(shipped(name)) == []


def test_every_warning_is_a_finding_and_the_worst_comes_first():
    data = data_of("twin")
    data["mass"]["center_m"][0] = -1.3
    del data["surface"][2], data["surface"][0]["control"]
    report = flight_test(aircraft := built(data))
    words = [finding.words for finding in findings(aircraft, report)]
    assert len(report.warnings) >= 4
    assert {fault.words for fault in report.faults} <= set(words)
    assert "tail-heavy" in words[0]


@pytest.mark.parametrize(("name", "forward_m", "words"), [("trainer", -1.0, "tail-heavy")])
def test_balancing(name, forward_m, words):
    data = data_of(name)
    data["mass"]["center_m"][0] = forward_m
    report, edits = cured(built(data), words, ("mass",), cures.BALANCE)
    assert 0.07 < report.derivatives["static_margin"] < 0.16
    assert list(edits) == [("mass", "center_m", 0)]


@pytest.mark.parametrize(("name", "by_deg"), [("canard", -6)])
def test_setting_the_incidence(name, by_deg):
    spoiled = built(turned(name, 1, by_deg))
    report, edits = cured(spoiled, "cruises with the stick", ("surface", 1), cures.INCIDENCE)
    assert abs(report.condition.elevator) < 0.03
    assert {(key[1], key[-1]) for key in edits} == {(1, "twist_deg")}


def test_a_flying_wing_is_trimmed_by_its_washout():
    data = data_of("slope-wing")
    data["surface"][0]["sections"][1]["twist_deg"] = 3
    report, edits = cured(built(data), "cruises with the stick", ("surface", 0), cures.INCIDENCE)
    assert abs(report.condition.elevator) < 0.03
    assert edits == {("surface", 0, "sections", 1, "twist_deg"): pytest.approx(-2, abs=0.5)}


def shrunk(name, surface, share):
    data = data_of(name)
    root, tip = data["surface"][surface]["sections"]
    tip["leading_edge_m"][2] += (1 - share) * (root["leading_edge_m"][2] - tip["leading_edge_m"][2])
    return data


@pytest.mark.parametrize(
    ("name", "surface", "share", "words"), [("twin", 2, 0.55, "If an engine stops")]
)
def test_sizing_the_fin(name, surface, share, words):
    spoiled = built(shrunk(name, surface, share))
    report, edits = cured(spoiled, words, ("surface", surface), cures.FIN)
    assert 0.06 < report.derivatives["Cn_beta"] < 0.13
    assert {key[:2] for key in edits} == {("surface", surface)}


def test_a_missing_fin_is_added():
    data = data_of("trainer")
    del data["surface"][2]
    report, _ = cured(built(data), "too little fin", (), cures.FIN)
    assert report.derivatives["Cn_beta"] == pytest.approx(0.073, rel=0.1)
    assert report.aircraft.has("rudder")


def test_a_t_tail_stays_on_top_of_its_fin():
    glider = shipped("glider")
    _, tailplane, fin = rebuilt(glider, cures.FIN.edits(glider)).file.surface
    top_m = fin.sections[-1].leading_edge_m[2]
    assert top_m < -1.35
    assert tailplane.sections[0].leading_edge_m[2] == pytest.approx(top_m, abs=0.03)


@pytest.mark.parametrize(
    ("name", "axis", "place_m", "words"),
    [
        ("trainer", 0, -0.3, "onto its tail"),
        ("cub", 0, -0.9, "onto its nose"),
        ("canard", 1, 0.15, "sideways"),
    ],
)
def test_placing_wheels_moves_only_what_is_wrong(name, axis, place_m, words):
    data = data_of(name)
    data["wheel"][0]["position_m"][axis] = place_m
    _, edits = cured(built(data), words, ("wheel", 0), cures.WHEELS)
    assert list(edits) == [("wheel", 0, "position_m", axis)]


def test_legs_are_lengthened_until_the_propeller_clears():
    data = data_of("trainer")
    for wheel in data["wheel"]:
        wheel["position_m"][2] -= 0.45
    report, _ = cured(built(data), "strike the ground", ("engine", 0), cures.WHEELS)
    assert report.performance["takeoff_roll_m"] < 300


@pytest.mark.parametrize("name", ["canard"])
def test_an_undercarriage_is_added(name):
    report, _ = cured(built(data_of(name) | {"wheel": []}), "no wheels", (), cures.WHEELS)
    assert report.performance["takeoff_roll_m"] and report.performance["landing_roll_m"]


@pytest.mark.parametrize(
    ("name", "propeller", "engine", "words"), [("trainer", {"pitch_m": 4}, {}, "too coarse")]
)
def test_matching_the_propeller(name, propeller, engine, words):
    data = data_of(name)
    data["engine"][0] |= engine
    data["engine"][0]["propeller"] |= propeller
    report, _ = cured(built(data), words, ("engine", 0), cures.PROPELLER)
    top_m_s = quick_figures(shipped(name)).top_speed_m_s
    assert report.performance["max_level_speed_m_s"] == pytest.approx(top_m_s, rel=0.08)


@pytest.mark.parametrize("name", ["slope-wing", "foamie", "glider", "cub", "trainer", "warbird"])
def test_a_propeller_that_is_added_by_hand_suits_it(name):
    bare = built(data_of(name) | {"engine": []})
    (added,) = (each for each in additions(bare.file) if each.label == "Propeller in front")
    (engine,) = added.edits.values()
    powered = built(data_of(name) | {"engine": [engine | {"mirror": False}]})
    assert propeller_faults(powered) == {}
    assert quick_figures(powered).climb_m_s > 2


@pytest.mark.parametrize(("name", "power_kw"), [("slope-wing", 0.1)])
def test_matching_helps_an_engine_that_gives_no_rpm(name, power_kw):
    propeller = {"diameter_m": (diameter_m := 0.6 * power_kw**0.27), "pitch_m": 3 * diameter_m}
    engine = {"kind": "electric", "power_kw": power_kw, "propeller": propeller}
    coarse = built(data_of(name) | {"engine": [engine | {"position_m": [0, 0, 0]}]})
    matched = rebuilt(coarse, cures.PROPELLER.edits(coarse))
    assert propeller_faults(coarse) and not propeller_faults(matched)
    assert quick_figures(matched).climb_m_s > quick_figures(coarse).climb_m_s


def test_a_model_needs_no_wheels_but_can_have_them():
    bare = built(data_of("foamie") | {"wheel": []})
    assert advice(bare) == []
    report = flight_test(wheeled := rebuilt(bare, cures.WHEELS.edits(bare)))
    assert findings(wheeled, report) == []
    assert report.performance["takeoff_roll_m"] and report.performance["landing_roll_m"]


@pytest.mark.parametrize(("name", "kind", "ahead"), [("canard", "piston", False)])
def test_an_added_engine_makes_it_climb(name, kind, ahead):
    bare = built(data_of(name) | {"engine": []})
    report = flight_test(powered := rebuilt(bare, cures.ENGINE.edits(bare)))
    (engine,) = powered.file.engine
    assert (engine.kind, engine.position_m[0] > 0) == (kind, ahead)
    assert report.warnings == []
    assert 0.1 < report.performance["best_climb_m_s"] / powered.traits.stall_m_s < 1


@pytest.mark.parametrize(("name", "part"), [("v-tail", 1)])
def test_missing_controls_are_added(name, part):
    data = data_of(name)
    for surface in data["surface"]:
        surface.pop("control", None)
    report, _ = cured(built(data), "no elevator or aileron", ("surface", part), cures.CONTROLS)
    aircraft, roll_rad_s = report.aircraft, report.performance["roll_rate_deg_s"] / 57.3
    helix = roll_rad_s * aircraft.reference.span_m / (2 * report.condition.airspeed_m_s)
    assert 0.07 < helix < 0.13
    assert aircraft.has("rudder") == (name != "slope-wing")


@pytest.mark.parametrize(
    ("key", "place_m", "part"),
    [
        (("engine", 0, "position_m", 0), 2.4, ("engine", 0)),
        (("body", 0, "stations", 9, "center_m", 0), -4.1, ("surface", 1)),
    ],
)
def test_a_part_that_floats_is_pointed_at(key, place_m, part):
    found = advice(rebuilt(shipped("trainer"), {key: place_m}))
    assert part in [each.part for each in found if "joined to nothing" in each.words]


def test_only_cures_that_apply_are_offered_and_the_rest_say_why():
    def labels(name):
        return [cure.label for cure in cures.cures_for(shipped(name))]

    assert labels("car") == []
    assert labels("navion") == ["Place the wheels", "Match the propeller"]
    assert "Add an engine" in labels("glider")
    assert "Match the propeller" not in labels("glider")
    with pytest.raises(UserError, match="derivatives"):
        cures.BALANCE.edits(shipped("navion"))
    with pytest.raises(UserError, match="well placed already"):
        cures.WHEELS.edits(shipped("trainer"))


def test_twist_cant_trim_a_straight_wing():
    data = data_of("slope-wing")
    data["surface"][0]["airfoil"] = "NACA 6412"
    data["surface"][0]["sections"][1] |= {"leading_edge_m": [0, 0.75, 0], "chord_m": 0.32}
    data["mass"]["center_m"][0] = -0.05
    with pytest.raises(UserError, match="reflexed airfoil"):
        cures.INCIDENCE.edits(built(data))
