import pytest

from game.aircraft.tunnel import Tunnel
from tests.support.avl import design, fin, imported, surface, tailplane, wing
from tests.support.flying import built


def control(name, mirror_sign=1, hinge=0.75, gain=1):
    return f"CONTROL;{name} {gain} {hinge} 0 0 0 {mirror_sign}"


def inputs(data):
    return {
        table["name"]: " ".join(each["input"] for each in table["control"])
        for table in data["surface"]
        if "control" in table
    }


def two_flaps(inner, outer):
    sections = "0 0 0 1.5 0", inner, "0 3 0 1.5 0", inner, outer, "0 5 0 1.5 0", outer
    return surface("wing", "YDUP;0", *sections)


USUAL = {"wing": "aileron flaps", "tail": "elevator", "fin": "rudder"}
VEE = {"wing": "aileron", "tail": "elevator rudder"}
AILERONS = wing(control("aileron", -1))
CASES = {
    "names that say nothing": (
        [two_flaps(control("a"), control("b", -1)), tailplane(control("c")), fin(control("d"))],
        USUAL,
    ),
    "XFLR5, which makes all antisymmetric": (
        [
            two_flaps(control("Main_Wing_Flap_1", -1), control("Main_Wing_Flap_2", -1)),
            tailplane(control("Elevator_Flap_1", -1)),
            fin(control("_Flap_1", -1)),
        ],
        USUAL,
    ),
    "all called flap": (
        [
            two_flaps(control("flap1"), control("flap2", -1)),
            tailplane(control("flap3")),
            fin(control("flap4")),
        ],
        USUAL,
    ),
    "mixes": (
        [
            two_flaps(control("flap"), control("aileron", -1)),
            tailplane(control("elevator"), control("flap", gain=-0.2)),
            fin(control("rudder"), control("aileron", gain=0.3)),
        ],
        USUAL,
    ),
    "none": ([wing(), tailplane(), fin()], USUAL | {"wing": "aileron"}),
    "V-tail": ([AILERONS, tailplane(control("x"), control("y", -1), rise=1.2)], VEE),
    "ruddervator": ([AILERONS, tailplane(control("ruddervator"), rise=1.2)], VEE),
    "inverted V with none": ([wing(), tailplane(rise=-1.2)], VEE),
    "elevons": ([wing(control("p"), control("q", -1))], {"wing": "aileron elevator"}),
    "one elevon": ([wing(control("elevon"))], {"wing": "aileron elevator"}),
    "rudder and elevator": (
        [wing(control("spoiler")), tailplane(control("elevator")), fin(control("rudder"))],
        USUAL | {"wing": "airbrake"},
    ),
    "canard": (
        [
            AILERONS,
            surface("front", "YDUP;0", "-3 0 0 .6 0", control("c"), "-3 2 0 .6 0", control("c")),
        ],
        {"wing": "aileron", "front": "elevator"},
    ),
    "one for each side": (
        [
            surface("wing", "0 -5 0 1.5 0", control("s1"), "0 -2 0 1.5 0", control("s1"))
            + "".join(f"SECTION\n0 {y} 0 1.5 0\nCONTROL\ns2 1 .75\n" for y in (2, 5)),
            tailplane(control("s3")),
        ],
        {"wing": "aileron", "tail": "elevator"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_each_control_is_found_and_turns_the_aircraft_the_right_way(tmp_path, case):
    parts, expected = CASES[case]
    data, _ = imported(tmp_path, design(*parts, xref=-0.3 if case == "canard" else 0.3))
    assert inputs(data) == expected
    tunnel = Tunnel(built(data).model, 1.225)
    for axis, name in enumerate(("aileron", "elevator", "rudder")):
        if name in " ".join(expected.values()):
            moved, still = (tunnel.loads(30, 0.05, **{name: each})[1] for each in (0.5, 0))
            assert moved[axis] - still[axis] > 100


def test_span_chord_and_gain_are_kept(tmp_path):
    main = two_flaps(control("ail", -1, 0.8, -0.5), "CONTROL;x 0 .5")
    tips = surface(
        "tip", "YDUP;0", *[f"0 {y} 0 1.5 0;{control('ail', -1, 0.7, -1)}" for y in (5, 7)]
    )
    data, said = imported(tmp_path, design(main, tips, tailplane("CONTROL;stab")))
    assert [each["control"] for each in data["surface"]] == [
        [{"input": "aileron", "span": [0, 0.6], "flap_fraction": 0.2, "max_deg": 10}],
        [{"input": "aileron", "flap_fraction": 0.3}],
        [{"input": "elevator", "flap_fraction": 1, "max_deg": 12}],
    ]
    assert '"x" on "wing", where it moves nothing' in said


def test_an_old_xflr5_flap_is_named_at_one_section_only(tmp_path):
    sections = "0 0 0 1.5 0", "0 3 0 1.5 0", control("Wing_Flap_1", -1), "0 5 0 1.5 0"
    data, _ = imported(tmp_path, design(surface("wing", "YDUP;0", *sections), tailplane()))
    assert data["surface"][0]["control"][0]["span"] == [0.6, 1]


def test_a_slat_is_left_out_and_what_is_added_is_said(tmp_path):
    data, said = imported(tmp_path, design(wing(control("slat", hinge=-0.1)), tailplane()))
    assert inputs(data) == {"wing": "aileron", "tail": "elevator"}
    assert '"slat" on a leading edge' in said
    assert 'no elevator of its own, so one is added on "tail"' in said
