import json
import shutil
import tomllib

import numpy as np
import pygame
import pytest

from benchmarks import fuzz
from benchmarks.imported import compared
from game.cli.main import main
from game.errors import UserError
from game.exchange.avl_import import import_avl
from game.files.folders import CONFIGS
from game.screens import destinations as to
from tests.support.avl import DESIGNS, design, surface, tailplane, wing
from tests.support.flying import fly

PUBLISHED = tomllib.loads((DESIGNS / "derivatives.toml").read_text("utf-8"))
# AVL has no drag of the sections, which damps yaw. The other figures are small ones.
MISSES = {
    "soarer": {"Cn_r"},
    "swept": {"static_margin", "Cn_r"},
    "lifter": {"static_margin", "Cl_beta"},
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_design_matches_avl_and_glides_hands_off(name):
    imported = import_avl(DESIGNS / PUBLISHED[name]["file"])
    rows = compared(imported, PUBLISHED[name])
    assert len(rows) == 8
    assert {row.figure for row in rows if not row.met} <= MISSES.get(name, set())
    assert all(row._replace(or_within=0.016).met for row in rows)
    flown = fly(tomllib.loads(imported.text), duration_s=10, start={"altitude_m": 500})
    assert flown.north_m[-1] / (500 - flown.altitude_m[-1]) > 12
    assert abs(flown.roll_deg).max() < 5


def test_the_file_stands_alone_and_says_what_the_terminal_does(tmp_path, capsys):
    shutil.copytree(DESIGNS, source := tmp_path / "source")
    path = tmp_path / "new" / "folder" / "mine.toml"
    assert main(["import", str(source / "soarer.avl"), "-o", str(path)]) == 0
    shutil.rmtree(source)
    text, said = path.read_text("utf-8"), " ".join(capsys.readouterr().out.split())
    comments = " ".join(" ".join(each[1:] for each in text.splitlines() if each[:1] == "#").split())
    for words in ("in inches", "1.1 kg", "center of mass", '"d3" as elevator', "CDp", "An engine"):
        assert words in said
        assert words in comments
    assert len(text.splitlines()) < 80
    assert main(["check", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["performance"]["best_glide_ratio"] > 15


def test_nothing_is_overwritten_and_no_shipped_aircraft_is_hidden(tmp_path, home, capsys):
    (source := tmp_path / "glider.avl").write_text(design(wing(), tailplane()))
    (kept := tmp_path / "kept.toml").write_text("mine")
    for output in (kept, source, tmp_path / "new.avl"):
        assert main(["import", str(source), "-o", str(output)]) == 2
    assert "exists already" in capsys.readouterr().err
    assert kept.read_text() == "mine"
    assert [main(["import", str(source)]) for _ in range(2)] == [0, 0]
    assert sorted(each.name for each in (home / "aircraft").iterdir()) == [
        "glider-2.toml",
        "glider-3.toml",
    ]


GOOD = design(wing("NACA;2412", "CONTROL;aileron 1 .75 0 0 0 -1"))
STRIPS_OF_FLAP = "".join(
    surface("w", "YDUP;0", *(f"{x} {y} 0 1 0;CONTROL;flap{y // 2} 1 .7" for y in range(20)))
    for x in range(3, 33, 3)
)


@pytest.mark.parametrize(
    ("text", "files", "words"),
    [
        ("", {}, "x.avl, line 1: the file ends"),
        (GOOD[: GOOD.index("SURF")], {}, "line 5: the file ends here, with no SURFACE"),
        (GOOD[: GOOD.index("0 5 .3") + 6], {}, "line 18: needs 5 numbers"),
        (GOOD[: GOOD.rindex("SECTION")], {}, 'line 7: the SURFACE "wing" needs two'),
        (GOOD[: GOOD.rindex("CONTROL") + 2], {}, "line 21: the file ends in the middle"),
        (GOOD[: GOOD.rindex("CONTROL") + 8], {}, "line 21: the file ends here"),
        (GOOD[: GOOD.rindex(" .75")], {}, "line 22: the file ends in the middle"),
        (GOOD[: GOOD.rindex("2412") + 2], {}, "line 20: the file ends in the middle"),
        (GOOD.replace("0 5 .3 1.5", "0 5 0,3 1,5"), {}, "line 18: write decimals with a point"),
        (GOOD.replace("0 5 .3", "0 5 nan"), {}, "line 18: `nan` is not a number"),
        (GOOD.replace("0 5 .3", "0 5 1e999"), {}, "line 18: 1e999 is too large"),
        (GOOD.replace("0 5 .3", "0 5 3000"), {}, "line 18: lies over 1000 m"),
        (GOOD.replace(".3 1.5", ".3 -1.5"), {}, "line 18: its chord comes to -1.5 m"),
        (GOOD.replace("0 5 .3", "1 0 0"), {}, 'line 7: the SURFACE "wing" has next to no area'),
        (GOOD.replace("1 .75", "1 .7.5"), {}, "line 16: `.7.5` is not a number"),
        (GOOD.replace("2412", "wing"), {}, "line 14: needs the digits"),
        (GOOD.replace("YDUP\n0", "NACA\n12"), {}, "line 9: NACA must follow a SECTION"),
        (GOOD.replace("NACA\n2412", "AFIL\na.dat"), {"a.dat": "a\n1 0\n.5 .1\n"}, "line 14: a.dat"),
        (
            GOOD + "BODY\nb\n9 1\nBFIL\nb.dat\n",
            {"b.dat": "b\n3 0\n2 1\n1 1\n0 0\n"},
            "b.dat, line 5",
        ),
        (GOOD, {"x.mass": "Lunit = 1 m\n5 1 0\n"}, "x.mass, line 2: needs 4 numbers"),
        (GOOD, {"x.mass": "Lunit = 1 furlong\n5 1 0 0\n"}, "x.mass, line 1: Lunit's unit"),
        (GOOD, {"x.mass": "5 1 0 0\nwing 5 1 0 0\n"}, "x.mass, line 2: a row must start"),
        (GOOD, {"x.mass": "5 1 0 0\n-5 1 0 0\n"}, "x.mass, line 2: the masses add up to 0"),
        (GOOD + "#" * 2_000_000, {}, "over the limit of 2,000,000 bytes"),
        (GOOD + "SECTION\n0 0 0 1 0\n" * 1000, {}, "over the limit of 1000 sections"),
        (GOOD + "CONTROL\nflap 1 .7\n" * 501, {}, "over the limit of 500 controls"),
        (GOOD + "AIRFOIL\n" + "1 0\n" * 2001, {}, "over the limit of 2000 points"),
        (GOOD + STRIPS_OF_FLAP, {}, "moving panels, over the limit of 160"),
        (GOOD + wing() * 120, {}, "over the limit of 120 surfaces and bodies"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_input_names_its_line_and_writes_nothing(tmp_path, home, capsys, text, files, words):
    for name, content in (files | {"x.avl": text}).items():
        (tmp_path / name).write_text(content)
    before = set(tmp_path.rglob("*"))
    assert main(["import", str(tmp_path / "x.avl"), "-o", str(tmp_path / "out" / "x.toml")]) == 2
    assert words in capsys.readouterr().err
    assert set(tmp_path.rglob("*")) == before


def test_names_stay_text(tmp_path, capsys):
    title, name = "A \"b\" \\n ''' [mass] Ωmega {0}", '"\x1b[2J\u2028mass_kg = 1\x85\x7f'
    main_wing = surface(name, "YDUP;0", "0 0 0 1 0", f"AFIL;{name}", "0 5 0 1 0", f"CONTROL;{name}")
    (source := tmp_path / "x.avl").write_text(design(main_wing, title=title), "utf-8")
    path = tmp_path / "x.toml"
    assert main(["import", str(source), "-o", str(path)]) == 0
    data = tomllib.loads(path.read_text("utf-8"))
    assert (data["name"], data["surface"][0]["name"]) == (title, name)
    assert capsys.readouterr().out.replace("\n", "").isprintable()
    assert path.read_text("utf-8").replace("\n", "").isprintable()


@pytest.mark.parametrize("seeds", [range(15)])
def test_damaged_designs_are_read_or_refused(tmp_path, seeds):
    outcomes = set()
    for seed in seeds:
        try:
            fuzz.try_avl(None, tmp_path, np.random.default_rng(seed))
            outcomes.add("read")
        except UserError as error:
            outcomes.add("refused")
            assert ", line " in str(error)
    assert outcomes == {"read", "refused"}


def test_a_dropped_design_or_aircraft_opens_the_workshop(game, home, tmp_path, monkeypatch):
    running, opened = game(size=(96, 54), menu=True), []
    router = running.app.router
    usual = router._screen_for
    monkeypatch.setattr(router, "_screen_for", lambda *way: opened.append(way[0]) or usual(*way))

    def drop(path):
        running.post(pygame.DROPFILE, file=str(path))
        return opened[-1]

    (bad := tmp_path / "bad.avl").write_text("Title\n")
    drop(bad)
    running.run(0.1)
    assert "line 1" in running.words
    assert not (home / "aircraft").exists()
    before, destination = running.screen, drop(DESIGNS / "swept.avl")
    assert destination.aircraft == str(home / "aircraft" / "swept.toml")
    assert "millimetres" in destination.notes[0]
    assert running.screen is not before
    assert drop(own := CONFIGS / "aircraft" / "cub.toml") == to.ToWorkshop(str(own))
