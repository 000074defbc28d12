"""`check` on two aircraft, over a range of one key, and as a web page."""

import base64
import json
import math
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image

from game.aircraft.loading import build_aircraft, load_aircraft
from game.aircraft.reading import read_aircraft
from game.analysis.envelope import load_envelope, speed_envelope
from game.analysis.mode_words import mode_words
from game.analysis.report import flight_test
from game.cli.main import main
from game.cli.report.key_paths import setter_of
from game.design.edits import edited
from game.files.folders import find
from game.physics.air import density_at
from game.sim.trim import steady_climb_m_s

NASTY = '</title><script>alert(1)</script>"[bold]$\\frac$\x1b[2J'


def printed(capsys, *arguments):
    assert main(["check", *map(str, arguments)]) == 0
    return capsys.readouterr().out


def copy_of(name, path, *swaps):
    text = find("aircraft", name).read_text("utf-8")
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")
    return path


def changed(name, key, value):
    file = read_aircraft(find("aircraft", name))
    return edited(file, setter_of(file, key)(value))


def test_two_versions_are_told_apart_and_differ_as_physics_says(tmp_path, capsys):
    heavy = copy_of("slope-wing", tmp_path / "heavy.toml", ("mass_kg = 0.85", "mass_kg = 1.224"))
    found = json.loads(printed(capsys, "slope-wing", heavy, "--json"))
    assert found["aircraft"][0] == json.loads(printed(capsys, "slope-wing", "--json"))
    stall_m_s, change = found["aircraft"][0]["performance"]["stall_clean_m_s"], found["difference"]
    assert change["performance"]["stall_clean_m_s"] == pytest.approx(0.2 * stall_m_s, rel=0.1)
    assert (change["reference"]["span_m"], change["performance"]["ceiling_m"]) == (0, None)
    text = printed(capsys, "slope-wing", heavy, "--plot", tmp_path / "both.png")
    rows = [line.split() for line in text.splitlines()]
    assert rows[0] == ["slope-wing", "heavy", "Difference"]
    assert ["Mass", "0.85", "kg", "1.22", "kg", "+0.374", "kg", "+44%"] in rows
    assert ["Span", "1.5", "m", "1.5", "m", "same"] in rows
    assert Image.open(tmp_path / "both.png").size == (1400, 1000)


def test_a_sweep_of_the_balance_moves_the_margin_by_as_much_over_the_chord(capsys):
    key = "mass.center_cm.forward"
    found = json.loads(printed(capsys, "slope-wing", "--sweep", f"{key}=-22:-20:3", "--json"))
    assert (found["key"], [row["value"] for row in found["rows"]]) == (key, [-22, -21, -20])
    reports = [row["report"] for row in found["rows"]]
    steps = np.diff([each["derivatives"]["static_margin"] for each in reports])
    assert steps == pytest.approx(0.01 / reports[0]["reference"]["chord_m"], rel=0.05)


def test_a_value_that_cannot_be_built_has_its_own_row(tmp_path, capsys):
    sweep = "--sweep", "surface.wing.sections.2.chord_m=-0.16:0.16:2"
    text = printed(capsys, "slope-wing", *sweep, "--plot", tmp_path / "sweep.png")
    assert "can't be built: surface 1 (wing), sections 2, chord_m: is -0.16, but must be" in text
    assert any(line.startswith("0.16 ") for line in text.splitlines())
    assert Image.open(tmp_path / "sweep.png").width > 600
    (row, _) = json.loads(printed(capsys, "cub", "--sweep", "mass.mass_kg=5:9:2", "--json"))["rows"]
    assert row["report"] is None and "includes fuel and payload" in row["error"]


@pytest.mark.parametrize(
    ("key", "value", "place", "wanted"),
    [
        ("mass.mass_lb", 1000, "mass mass_kg", 453.59237),
        ("mass.inertia_slug_ft2.xx", 500, "mass inertia_kg_m2 xx", 677.909),
        ("mass.center_m.down", 0.2, "mass center_m", [-0.52, 0, 0.2]),
        ("engine.propeller.blades", 3, "engine 0 propeller blades", 3),
        ("engine.1.critical_altitude_km", 2, "engine 0 critical_altitude_m", 2000),
        ("Surface.FIN.sections.tip.chord_in", 10, "surface 2 sections 2 chord_m", 0.254),
        ("surface.wing.control.aileron.span.to", 1, "surface 0 control 0 span", [0.46, 1]),
        ("surface.2.sections.all.twist_deg", 3, "surface 1 sections 1 twist_deg", 3),
    ],
)
def test_a_key_takes_names_numbers_and_other_units(key, value, place, wanted):
    found = changed("cub", key, value).model_dump()
    for step in place.split():
        found = found[int(step) if step.isdigit() else step]
    assert found == pytest.approx(wanted)


def test_a_longer_wing_keeps_its_sweep_and_its_winglets():
    path = find("aircraft", "slope-wing")
    new = build_aircraft(path, changed(path.stem, "surface.wing.span_m", 3))
    assert new.reference.span_m == pytest.approx(3, abs=0.02)
    assert new.file.surface[0].sections[1].leading_edge_m == pytest.approx([-0.8, 1.5, -0.04])
    assert new.file.surface[1].sections[0].leading_edge_m == pytest.approx([-0.81, 1.505, -0.02])
    fin = changed("cub", "surface.fin.span_m", 2).surface[2]
    assert fin.sections[-1].leading_edge_m[2] == pytest.approx(-2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--sweep mass.mass_kg", "KEY=FROM:TO"),
        ("--sweep mass.mass_kg=1:nan", "as numbers"),
        ("--sweep mass.mass_kg=1:2:2.5", "whole number"),
        ("--sweep mass.mass_kg=2:2", "the same"),
        ("--sweep mass.mass=1:2", "did you mean `mass_kg`"),
        ("--sweep mass=1:2", "mass_kg, center_m"),
        ("--sweep mass.center_m=1:2", "`.forward`"),
        ("--sweep mass.mass_kg.x=1:2", "one number"),
        ("--sweep surface.wnig.span_m=1:2", "1 (wing), 2 (tailplane), 3 (fin)"),
        ("--sweep surface.wing.sections.0.chord_m=1:2", "1, 2, 3, 4, or all"),
        ("--sweep surface.wing.airfoil=1:2", "not a number"),
        ("--sweep surface.wing.mirror=0:1", "not a number"),
        ("--sweep derivatives.CL_alpha=1:2", "doesn't give `derivatives`"),
        ("--sweep surface.wing.paint.1.span.to=1:2", "has no `paint`"),
        ("--sweep mass.mass_lb=900:1200 --mass 500", "--mass would undo"),
        ("trainer --sweep mass.mass_kg=1:2", "one aircraft"),
        ("--html page.toml", "must end in .html"),
        ("trianer", "Did you mean `trainer`"),
    ],
)
def test_a_slip_is_named(capsys, arguments, words):
    assert main(["check", "cub", *arguments.split()]) == 2
    assert words in capsys.readouterr().err


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_keeps_a_files_words_as_text(tmp_path, capsys):
    nasty = json.dumps(NASTY)
    swaps = ('"Slope wing"', nasty), ('"wing"', nasty), ('"An RC', f"{nasty[:-1]} An RC")
    path = copy_of("slope-wing", tmp_path / "odd.toml", *swaps, ("0.755", "0.78"))
    for others in ([], ["car"]):
        assert "\x1b" not in printed(capsys, path, *others, "--html", tmp_path / "page.html")
        page = Page(tmp_path / "page.html")
        assert not page.tags & {"script", "link", "iframe"}
        assert page.text.count("<script>alert(1)</script>") >= 4 and "\x1b" not in page.text
        assert len(page.sources) == 6 + len(others)
        for source in page.sources:
            assert source.startswith("data:image/")
            assert len(base64.b64decode(source.partition(",")[2])) > 5000
        assert all(each in page.text for each in ("Flight envelope", "Dutch roll", "Best glide"))
        assert "url(" not in page.text and "@import" not in page.text


def test_the_envelope_is_what_the_model_can_fly():
    cub = load_aircraft(find("aircraft", "cub"))
    report = flight_test(cub)
    loads, stall_m_s = load_envelope(report), report.performance["stall_clean_m_s"]
    least_g, most_g = loads.loads_g(np.array([stall_m_s, 2 * stall_m_s, 70]))
    assert most_g == pytest.approx([1, 4, 6.2])
    assert -1 < least_g[0] < -0.4 and least_g[2] == pytest.approx(-3.5)  # its wing is cambered
    assert load_envelope(flight_test(cub, altitude_m=3000)) == pytest.approx(loads, rel=0.02)
    levels = speed_envelope(report)
    assert levels[-1].altitude_m == report.performance["ceiling_m"]
    for altitude_m, slowest_m_s, best_m_s, fastest_m_s in levels[::4]:
        assert slowest_m_s == pytest.approx(stall_m_s * (1.225 / density_at(altitude_m)) ** 0.5)
        assert steady_climb_m_s(cub, fastest_m_s, altitude_m, 1.0) == pytest.approx(0, abs=0.02)
        assert slowest_m_s < best_m_s < fastest_m_s
    assert steady_climb_m_s(cub, best_m_s, altitude_m, 1.0) == pytest.approx(0.508, abs=0.03)


def test_a_mode_is_told_by_its_period_and_its_growth():
    swinging = {"dutch_roll_wn_rad_s": math.pi, "dutch_roll_zeta": -math.log(2) / (10 * math.pi)}
    words, troubling = mode_words(swinging, "dutch_roll")
    assert troubling and "takes 2 s" in words and "doubles in 10 s" in words
    words, troubling = mode_words({"spiral_root_per_s": -math.log(2) / 30}, "spiral")
    assert not troubling and "halves in 30 s" in words
