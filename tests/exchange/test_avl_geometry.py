import math

import numpy as np
import pytest

from benchmarks.imported import as_avl_scales_them
from game.aircraft.sections.families import named_contour
from game.exchange.airfoils import outline_of
from tests.support.avl import DESIGNS, design, fin, imported, surface, tailplane, wing
from tests.support.flying import built

ROOT_DAT = (DESIGNS / "soarer-root.dat").read_text()


def edges(table):
    return [each["leading_edge_m"] for each in table["sections"]]


def twists(table):
    return [each.get("twist_deg", 0) for each in table["sections"]]


def bulge(contour):
    return contour.camber[30] - contour.camber[[0, -1]].mean()


def camber(data, number=0):
    """Of the first half's root, toward its lift side."""
    half = next(each for each in built(data).shape.halves if each.surface_index == number)
    return bulge(half.contours[0])


def test_scale_comes_before_translate_wherever_they_stand_and_the_last_wins(tmp_path):
    lines = "TRANSLATE;9 9 9", "0 0 0 1 1", "SCALE;2 3 .5", "ANGLE;7", "1 2 1 1 1"
    text = design(surface("w", *lines, "translate;1 0 2", "Angle;2", "ydup;0"))
    (table,) = imported(tmp_path, text)[0]["surface"]
    assert edges(table) == [[-1, 0, -2], [-3, 6, -2.5]]
    assert [each["chord_m"] for each in table["sections"]] == [2, 2]
    assert (twists(table), table["mirror"]) == ([3, 3], True)


def test_fortran_numbers_and_remarks_read_like_plain_ones(tmp_path):
    odd = (
        "\ufeff# a comment\r\nTest\r\n0.  Mach\r\n3*0\r\n15., 1.5, 1.D1 | Sref\r\n5.0-1 0 0 ! x\r\n"
        "surf | (keyword)\r\nwing\r\n8 1.0\r\nYduplicate\r\n\t0.0\r\n\r\n"
        "CORE\r\n0 1 1\r\nnonsense\r\n"
        "SECTION\r\n0,0,0,1.5+0,0 12 -2 root\r\nDESIGN\r\ntwist 1\r\n  sect\r\n-0. +5 .3 15E-1 0."
    )
    data, said = imported(tmp_path, odd)
    assert data == imported(tmp_path, design(wing()))[0]
    assert "line 15, with no keyword" in said


def test_the_wing_comes_first_and_a_fin_runs_from_its_root(tmp_path):
    top_down = surface("fin", "4.2 0 1.4 .8 2", "4 0 0 1 2")
    data, _ = imported(tmp_path, design(top_down, tailplane(), wing()))
    assert [each["name"] for each in data["surface"]] == ["wing", "fin", "tail"]
    assert edges(data["surface"][1]) == [[-4, 0, 0], [-4.2, 0, -1.4]]
    # Right-handed about a run downward, which turns its nose to the right. Ours lifts to the left.
    assert twists(data["surface"][1]) == [-2, -2]


ROOT, TIP = "0 0 0 1.5 2;NACA;4412", "0 {} .3 1.5 2;NACA;4412"


@pytest.mark.parametrize(
    "text",
    [
        design(surface("wing", TIP.format(-5), ROOT, TIP.format(5))),
        design(surface("Left wing", TIP.format(-5), ROOT), surface("wing R", ROOT, TIP.format(5))),
        design(surface("wing", ROOT, TIP.format(-5)), surface("wing", ROOT, TIP.format(5))),
        design(surface("wing", "YDUP;0", TIP.format(-5), ROOT)),
        design(surface("wing", ROOT, TIP.format(5)), symmetry=1),
        design(surface("wing", "YDUP;0", TIP.format(-5), ROOT, TIP.format(5))),
    ],
    ids=["tip to tip", "halves", "halves from the root", "left half", "iYsym", "doubled"],
)
def test_each_way_to_write_a_wing_gives_one_mirrored_surface(tmp_path, text):
    usual = design(surface("wing", "YDUP;0", ROOT, TIP.format(5)))
    assert imported(tmp_path, text)[0]["surface"] == imported(tmp_path, usual)[0]["surface"]


def test_a_wing_that_runs_right_to_left_is_upside_down_as_in_avl(tmp_path):
    data, said = imported(tmp_path, design(surface("wing", "YDUP;0", TIP.format(5), ROOT)))
    assert twists(data["surface"][0]) == [-2, -2]
    assert camber(data) == pytest.approx(-bulge(named_contour("NACA 4412")), abs=2e-4)
    assert "upside down" in said


def test_a_mirror_plane_off_center_and_a_fin_that_lies_in_one(tmp_path):
    on_boom = surface("tail", "YDUP;2", "4 2 0 1 0", "4 3 0 1 0")
    data, _ = imported(tmp_path, design(wing(), on_boom, fin("YDUP;0")))
    tips = [edges(each)[-1][1] for each in data["surface"] if each["name"] == "tail"]
    reach = {edge[1] for each in data["surface"] if each["name"] == "tail" for edge in edges(each)}
    assert (len(tips), reach) == (2, {1, 2, 3})
    assert [each.get("mirror") for each in data["surface"] if each["name"] == "fin"] == [None]


def test_repeated_sections_are_dropped_and_a_step_in_the_chord_is_kept(tmp_path):
    sections = "0 0 0 2 0", "0 1 0 2 0", "0 2 0 2 0", "0 2 0 2 0", "0 2 0 1 0", "0 5 0 1 0"
    data, _ = imported(tmp_path, design(surface("wing", "YDUP;0", *sections, "0 5 0 .2 0")))
    assert [each["chord_m"] for each in data["surface"][0]["sections"]] == [2, 2, 1, 1]
    assert built(data).reference.area_m2 == pytest.approx(14, rel=1e-3)


def test_twist_on_a_tapered_panel_follows_straight_edges(tmp_path):
    data, _ = imported(tmp_path, design(surface("wing", "YDUP;0", "0 0 0 3 0", "0 5 0 1 -4")))
    # Half way, the trailing edge has risen half as far as the tip's, on a chord of 2.
    rise = 0.5 * math.sin(math.radians(4))
    halfway_rad = built(data).shape.halves[0].twist_rad(0.5)
    assert halfway_rad == pytest.approx(-math.asin(rise / 2), abs=1e-3)


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("NACA;12", "NACA 0012"),
        ("NACA 0.0 1.0;2412 ! root", "NACA 2412"),
        ("NACA;23012", "NACA 23012"),
        ("AFIL; NACA 4415", "NACA 4415"),
        ("AFILE;C:\\my foils\\sd7037.dat", "SD7037"),
        ('AFILE;"a copy.dat"', "Clark Y"),
        ("AFIL 0.0 1.0;soarer root.dat", "soarer root.dat"),
        ("AFILE;d:\\area de trabalho\\Soarer Root.DAT", "Soarer Root.dat"),
        ("AFILE;../elsewhere/foils/deep.dat", "deep.dat"),
        ("AFILE;\\\\server\\share\\soarer root.dat", "soarer root.dat"),
        ("AFILE;naca0012.dat", "naca0012.dat"),  # whatever its name, the file's shape counts
        ("AIRFOIL;" + ";".join(ROOT_DAT.splitlines()[1:]), "airfoil.dat"),
    ],
)
def test_an_airfoil_is_named_if_it_is_known_and_else_taken_in(tmp_path, lines, name):
    clark = "CLARK Y\n" + "".join(f"{x} {y}\n" for x, y in outline_of(named_contour("Clark Y")))
    files = dict.fromkeys(["soarer root.dat", "foils/deep.dat", "naca0012.dat"], ROOT_DAT)
    data, _ = imported(tmp_path, design(wing(lines)), files | {"a copy.dat": clark})
    assert data["surface"][0]["airfoil"] == name
    if name.endswith(".dat"):
        assert camber(data) == pytest.approx(0.13 * 0.25 * 0.75, abs=2e-4)


def test_a_missing_airfoil_is_named_and_a_section_with_none_is_flat(tmp_path):
    data, said = imported(tmp_path, design(wing("AFILE;ag35.dat")))
    assert camber(data) == 0
    assert '"ag35.dat"' in said
    data, _ = imported(tmp_path, design(surface("w", "YDUP;0", "0 0 0 1.5 2", TIP.format(5))))
    assert abs(camber(data)) < 1e-6


def test_a_range_of_the_chord_takes_that_part_of_the_camber_line(tmp_path):
    # NACA 4512's is a parabola, whose rear half falls 0.04 in 0.5 and bulges by 0.01.
    data, _ = imported(tmp_path, design(wing("NACA .5 1;4512")))
    assert twists(data["surface"][0])[0] == pytest.approx(math.degrees(math.atan(0.08)), abs=0.15)
    assert camber(data) == pytest.approx(0.02, abs=0.002)


def test_a_sections_lift_slope_and_drag_are_kept(tmp_path):
    data, _ = imported(tmp_path, design(wing("CLAF;1.1", "CDCL;-.5 .03 .2 .008 1.2 .04")))
    assert data["surface"][0]["lift_slope"] == pytest.approx(1.1 * math.tau, abs=0.01)
    assert data["surface"][0]["skin_friction"] == 0.008


def test_a_body_keeps_its_volume_and_its_place(tmp_path):
    turns = np.linspace(0, math.tau, 61)
    outline = "pod\n" + "".join(f"{1 + math.cos(at)} {0.2 * math.sin(at)}\n" for at in turns)
    body = "BODY\npod\n12 1\nYDUP\n0\nSCALE\n2 1.5 1\nTRANSLATE\n-1 -2 .5\nBFILE\npod.dat\n"
    data, _ = imported(tmp_path, design(body, wing()), {"pod.dat": outline})
    right, left = built(data).shape.shells
    forward_m = np.linspace(*right.centers_m[[-1, 0], 0], 200)
    sizes_m = np.ptp(right.skin_m(forward_m, np.arange(4) * np.pi / 2), axis=1)[:, 1:]
    volume_m3 = np.trapezoid(np.pi / 4 * sizes_m.prod(axis=1), forward_m)
    assert volume_m3 == pytest.approx(4 / 3 * np.pi * 2 * 0.3 * 0.2, rel=0.03)
    stations = data["body"][0]["stations"]
    assert [each["center_m"] for each in stations[:: len(stations) - 1]] == [
        [1, 2, -0.5],
        [-3, 2, -0.5],
    ]
    assert left.centers_m[0, 1] == -2
    (tmp_path / "pod.dat").unlink()
    data, said = imported(tmp_path, design(body, wing()))
    assert "body" not in data
    assert '"pod.dat" is missing' in said


def test_plates_become_a_body_and_what_is_not_the_aircraft_is_left_out(tmp_path):
    across = surface("Fuselage H", "YDUP;0", "-2 0 0 7 0", "-1 .5 0 3 0")
    upright = surface("side", "NOWAKE", "-1 0 -.7 3 0", "-2 0 0 7 0", "-1 0 .7 3 0")
    wall = surface("floor", "NOLOAD", "-9 -20 -2 20 0", "-9 20 -2 20 0")
    data, said = imported(tmp_path, design(across, upright, wall, wing(), tailplane()))
    assert [each["name"] for each in data["surface"]] == ["wing", "tail"]
    (body,) = data["body"]
    assert max(each["width_m"] for each in body["stations"]) == pytest.approx(1, abs=0.02)
    assert max(each["height_m"] for each in body["stations"]) == pytest.approx(1.4, abs=0.02)
    assert '"floor", which is NOLOAD' in said


def test_the_middle_of_a_blended_wing_is_no_body(tmp_path):
    middle = surface("center body", "YDUP;0", "0 0 0 5 0", "2 1 0 2 0")
    data, _ = imported(tmp_path, design(middle, surface("w", "YDUP;0", "2 1 0 2 0", "4 6 0 1 0")))
    assert built(data).reference.area_m2 == pytest.approx(22)


def test_a_fin_gains_from_its_tailplane_only_if_they_share_a_component(tmp_path):
    def stiffness(*extra):
        tail = surface("tail", *extra, "YDUP;0", "4 0 0 1 0", "4 1.5 0 1 0")
        upright = surface("fin", *extra, "4 0 0 1 0", "4.2 0 1.4 .8 0")
        data, said = imported(tmp_path, design(wing(), tail, upright))
        assert ('`joined = false` from "fin"' in said) == (not extra)
        return as_avl_scales_them(data, 15, 10, 1.5, [-0.5, 0, 0])["Cn_beta"]

    assert 1.15 < stiffness("COMPONENT;2") / stiffness() < 1.5


@pytest.mark.parametrize(("digits", "suction"), [("0012", 1), ("0004", None)])
def test_a_slender_wing_keeps_its_suction_if_it_is_thick(tmp_path, digits, suction):
    foil = f"NACA;{digits}"
    delta = surface("wing", "YDUP;0", "0 0 0 6 0", foil, "5.8 2.5 0 .2 0", foil)
    data, said = imported(tmp_path, design(delta, xref=3))
    assert (data["surface"][0].get("suction"), "vortex lift" in said) == (suction, True)
