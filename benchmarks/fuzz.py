"""Feed each reader damaged input. Only a UserError may come of them.

./chandelle --dev python -m benchmarks.fuzz [SECONDS [SEED [KIND ...]]]

KIND is the name of one of the TRIALS without its `try_`. Those here are of outside formats.
"""

import gzip
import io
import os
import re
import sys
import tempfile
import time
import tomllib
import traceback
import warnings
import zipfile
from collections import Counter
from dataclasses import astuple
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.damage import EDGES, ODD_TEXTS, ODD_WORDS, any_of, mistyped, scrambled
from benchmarks.fuzz_own import (
    try_career,
    try_challenge,
    try_packet,
    try_place,
    try_replay,
    try_rewriting,
    try_settings,
    try_toml,
    try_typed,
)
from game.aircraft.loading import load_aircraft
from game.aircraft.mesh.assembly import build_mesh
from game.app.bench import bare_app
from game.errors import UserError
from game.exchange.avl_export import export_avl
from game.exchange.avl_import import import_avl
from game.mapping.airfields import site_runways
from game.mapping.airports import search
from game.mapping.gathering import Wish, airfield_lists
from game.mapping.siting import Ground, graded
from game.missions.tasks.cup import Cup
from game.missions.tasks.setting import cup_challenge
from game.render import gl
from game.replay.export import WRITERS
from game.replay.file import pack, read_replay
from game.replay.igc.playing import played_log
from game.replay.igc.racing import race_of
from game.screens import destinations as to
from game.workshop.tracing import read_picture
from game.world.description import TerrainTable, WorldFile
from game.world.globe import Tangent
from game.world.heightmap import load_heightmap
from tests.support import SAMPLES
from tests.support.flying import built
from tests.support.services import AIRPORT_COLUMNS, RUNWAY_COLUMNS, airport, listing, runway

ODD_FIELDS = ("46.2", "7.3", "-180", "999999999", "36", "00", "09L", "H1", "XA", "SW", "water")
ODD_PLACES = ("9000.000N", "4700.000S", "17200.000W", "18000.000E", "Heimfeld", "???", "999km")
ODD_CONTROLS = ("x", "flap", "aileron", "elevator", "rudder", "elevon", "spoiler", "_Flap_1")
ODD_LINES = (
    *("NOWAKE", "NOLOAD", "YDUP\n1", "YDUP\n0", "SCALE\n-1 1 1", "SCALE\n1 -1 0", "SCALE\n1 0 1"),
    *("SECTION\n0 0 0 0 0", "AIRFOIL\n1 0\n0 0\n1 0", "NACA .7 1\n9950", "AFIL\n.", "CLAF\n1.9"),
    *("CONTROL\nrudder", "CONTROL\n_Flap_1 1 .5", "BODY\nb\n9 1\nBFIL\nswept.dat", "* 1 -9 0"),
)


def try_png(app, folder, random):
    shape = random.choice([1, 2, 3, 40, 3000]), random.choice([1, 2, 40])
    image = Image.fromarray(random.integers(0, 3000, random.permutation(shape)).astype(np.uint16))
    mode = random.choice(["I;16", "L", "P", "1", "RGBA", "LA"])
    (image if mode == "I;16" else image.convert("L").convert(mode)).save(png := io.BytesIO(), "PNG")
    raw = scrambled(png.getvalue(), random) if random.random() < 0.8 else png.getvalue()
    (path := folder / "x.png").write_bytes(raw)
    width_m = float(random.choice([100, 3000]))
    encoding = str(random.choice(["gray", "gray", "terrarium", "mapbox"]))
    terrain = TerrainTable(kind="heightmap", file="x.png", width_m=width_m, encoding=encoding)
    assert np.isfinite(load_heightmap(path, terrain)[0]).all()


def try_geotiff(app, folder, random):
    sample = random.choice(sorted((SAMPLES / "geotiff").glob("*.tif")))
    (path := folder / "x.tif").write_bytes(scrambled(sample.read_bytes(), random))
    assert np.isfinite(load_heightmap(path, TerrainTable())[0]).all()


def try_tile(app, folder, random):
    samples = random.integers(-32768, 32768, (1201, 1201)) // random.choice([1, 10, 32768])
    samples[random.random(samples.shape) < random.choice([0, 0.5, 0.999999, 1])] = -32768
    raw = samples.astype(">i2").tobytes()
    path = folder / random.choice(["N44W072.hgt", "s85e179.HGT", "N99W999.hgt", "N85E000.hgt"])
    if (packing := random.choice(["", ".gz", ".zip"])) == ".gz":
        raw = gzip.compress(raw, 1)
    elif packing:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(path.name, raw)
        raw = packed.getvalue()
    path = path.with_name(path.name + packing)
    path.write_bytes(scrambled(raw, random) if random.random() < 0.5 else raw)
    grid, _ = load_heightmap(path, TerrainTable(kind="heightmap", file="x"))
    assert np.isfinite(grid).all()


def bad_text(text, random):
    """With lines lost, repeated, added or cut off, or with odd numbers."""
    lines = text.split("\n")
    for _ in range(random.integers(1, 4)):
        at, way = random.integers(len(lines)), random.integers(7)
        if way == 0:
            lines[at : at + random.choice([1, 2, 6])] = [""]
        elif way == 1:
            lines[at:at] = lines[random.integers(len(lines)) :][: random.choice([2, 4, 30])]
        elif way == 2:
            lines[at:] = [lines[at][: random.integers(20)]]
        elif way == 3:
            # Before a keyword, where it will be read as one.
            keywords = [row for row, line in enumerate(lines) if line[:4].upper() in "SECT SURF"]
            lines.insert(random.choice([*keywords, len(lines)]), random.choice(ODD_LINES))
        else:
            share = random.choice([0.01, 0.03]) / 3
            lines = re.sub(
                r"-?\d*\.?\d+",
                lambda old, odds=share: (
                    random.choice(ODD_WORDS) if random.random() < odds else old[0]
                ),
                "\n".join(lines),
            ).split("\n")
    return "\n".join(lines)


def odd_design(random):
    """Sound as a file, but with its few numbers falling on each other in every way."""

    def pick(count, values=(0, 0, 0, 1, 1, -1, 2, -2, 0.001, 5, 0.5)):
        return " ".join(map(str, random.choice(values, count)))

    lines = ["odd", "0", f"{pick(1, (0, 0, 1))} 0 0", "1 1 1", pick(3)]
    for _ in range(random.integers(1, 4)):
        lines += ["SURFACE", pick(1, ("wing", "fuselage", "left")), "1 1"]
        controls = [f"CONTROL\n{pick(1, ODD_CONTROLS)} {pick(1)} .7 {pick(4)}" for _ in range(2)]
        for _ in range(random.integers(2, 5)):
            lines += ["SECTION", f"{pick(3)} {pick(1, (0, 0.01, 1, 1, 1, 9))} {pick(1)}"]
            lines += [each for each in (*controls, "NACA\n4412") if random.random() < 0.6]
        lines += random.choice([*ODD_LINES[:7], *["YDUP\n0"] * 8], random.integers(2)).tolist()
    return "\n".join(lines) + "\n"


def try_avl(app, folder, random):
    """What imports must load, and must export again."""
    design = random.choice(sorted((SAMPLES / "avl").glob("*.avl")))
    others = sorted(set((SAMPLES / "avl").glob(f"{design.stem}*")) - {design})
    damaged = random.choice(others) if others and random.random() < 0.3 else design
    for path in (design, *others, SAMPLES / "avl" / "swept.dat"):
        raw = path.read_bytes()
        if path == damaged:
            as_text = random.random() < 0.85
            raw = bad_text(raw.decode(), random).encode() if as_text else scrambled(raw, random)
        (folder / path.name).write_bytes(raw)
    if random.random() < 0.3:
        (folder / design.name).write_text(odd_design(random), "utf-8")
    text = import_avl(folder / design.name).text
    try:
        export_avl(built(tomllib.loads(text.encode().decode())), "x")
    except UserError as error:
        raise AssertionError("an import doesn't load") from error


def bad_log(random):
    """A part of one, with whole columns of its fixes or single digits gone wrong."""
    lines = (SAMPLES / "logs" / "quirks.igc").read_text("ascii").split("\n")
    first, count = random.integers(16, 300), random.choice([2, 3, 5, 12, 60, 300])
    lines[16:] = lines[first if count < 300 else 16 :: random.choice([1, 1, 3, 14])][:count]
    for _ in range(random.integers(4)):
        column, words = random.integers(1, 35), random.choice([*"0159NSEWV- ", "00000", "99999"])
        begin = random.integers(len(lines))
        for row in range(begin, min(begin + random.choice([1, 1, 4, 50, 300]), len(lines))):
            lines[row] = lines[row][:column] + words + lines[row][column + len(words) :]
    text = "\n".join(lines)
    way = random.integers(4)
    raw = (bad_text(text, random) if way == 0 else text).encode()
    return scrambled(raw, random) if way == 1 else raw


def try_igc(app, folder, random):
    """What plays must make a sound replay, and export as a log that plays."""
    (path := folder / "x.igc").write_bytes(bad_log(random))
    aircraft = random.choice([None, "car", "twin"], p=[0.9, 0.05, 0.05])
    played = played_log(path, random.choice([None, None, "flat"]), aircraft)
    (kept := folder / "x.replay").write_bytes(pack(played))
    with (again := folder / "y.igc").open("w", newline="") as file:
        WRITERS["igc"](played, file)
    try:
        read_replay(kept), played_log(again)
    except UserError as error:
        raise AssertionError("what was played doesn't load") from error
    race_of(played)


def try_cup(app, folder, random):
    text = (SAMPLES / "logs" / "tasks.cup").read_text("utf-8")
    text = re.sub(
        r"(?<=[=,])[^,=\n]*",
        lambda old: random.choice([*ODD_WORDS, *ODD_PLACES]) if random.random() < 0.02 else old[0],
        text,
    )
    raw = (bad_text(text, random) if random.random() < 0.3 else text).encode()
    (path := folder / "x.cup").write_bytes(scrambled(raw, random) if random.random() < 0.2 else raw)
    cup = Cup(path)
    cup_challenge(cup, int(random.integers(len(cup.names))) + 1, random.choice([None, "flat"]))


def try_airfoil(app, folder, random):
    sample = any_of(sorted(SAMPLES.glob("*/*.dat")), random)
    raw = bad_text(sample.read_text("utf-8"), random).encode()
    (folder / "x.dat").write_bytes(scrambled(raw, random) if random.random() < 0.2 else raw)
    plank = (SAMPLES / "every-key" / "aircraft" / "plank.toml").read_text("utf-8")
    (path := folder / "x.toml").write_text(plank + 'airfoil = "x.dat"', "utf-8")
    aircraft = load_aircraft(path)
    assert np.isfinite([*astuple(aircraft.traits), build_mesh(aircraft, False).radius_m]).all()


def bad_list(columns, rows, random):
    for row in rows:
        for key in (key for key in columns.split() if random.random() < 0.05):
            row[key] = any_of([*ODD_FIELDS, *EDGES, *ODD_TEXTS], random)
    raw = listing(columns, rows)
    return scrambled(raw, random) if random.random() < 0.1 else raw


def try_airports(app, folder, random):
    """What the two lists give must be a sound world."""
    fields = [airport("XA", "Alp Airport", (46.2, 7.3)), airport("XB", "Tarn", (46.22, 7.33))]
    ends = (46.196, 7.29), (46.203, 7.31)
    strips = [runway("XA", "07L/25R", 5000, ends=ends), runway("XA", "07R/25L", 2000, "TURF")]
    strips.append(runway("XB", "N/S", 1500, le_elevation_ft=1640, he_elevation_ft=1660))
    (folder / "airports.csv").write_bytes(bad_list(AIRPORT_COLUMNS, fields, random))
    (path := folder / "runways.csv").write_bytes(bad_list(RUNWAY_COLUMNS, strips, random))
    airports, runways = airfield_lists(Wish("x", runways=path), None)
    search(airports, mistyped("alp", random))
    sited, _ = site_runways(airports, runways, Tangent((46.2, 7.3)), 20_000)
    ground = Ground(np.full((64, 64), 500, np.float32), np.zeros((64, 64), bool), 400.0)
    tables = [each.model_dump(exclude_none=True) for each in graded(sited, ground)]
    WorldFile.model_validate({"terrain": {"kind": "generated"}, "runway": tables})


def try_picture(app, folder, random):
    """To trace in the workshop."""
    kind = any_of(["PNG", "JPEG", "GIF", "BMP", "WEBP"], random)
    image = Image.fromarray(random.integers(0, 256, (random.choice([1, 30]), 40, 3), np.uint8))
    (turned := Image.Exif())[0x112] = int(random.integers(10))
    image.save(saved := io.BytesIO(), kind, exif=turned)
    (path := folder / "x.picture").write_bytes(scrambled(saved.getvalue(), random))
    assert read_picture(path).shape[2] == 4


TRIALS = (
    *(try_png, try_geotiff, try_tile, try_avl, try_airfoil, try_igc, try_cup, try_airports),
    *(try_picture, try_replay, try_challenge, try_place, try_career, try_typed, try_packet),
    *(try_toml, try_settings, try_rewriting),
)
SLOW_S = 5.0  # of processor time for one input


def main(duration_s=60, seed=0, *only):
    """Each kind gets the same share of the processor's time."""
    warnings.simplefilter("error", RuntimeWarning)
    trials = {each.__name__[4:]: each for each in TRIALS if not only or each.__name__[4:] in only}
    counts, faults = {kind: Counter() for kind in trials}, set()
    spent_s = dict.fromkeys(trials, 0.0)
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHANDELLE_HOME"] = home
        with bare_app((96, 54), "low") as (app, _), gl.not_drawing():
            app.router.open(to.ToTitle())
            app.stage.notices.tell = lambda *_, **__: None
            while sum(spent_s.values()) < duration_s:
                kind, began_s = min(spent_s, key=spent_s.get), time.process_time()
                number = seed + counts[kind].total()
                try:
                    trials[kind](app, Path(home), np.random.default_rng(number))
                    counts[kind]["read"] += 1
                except UserError:
                    counts[kind]["refused"] += 1
                except Exception as error:
                    counts[kind]["FAILED"] += 1
                    cause = error.__cause__ or error
                    if (place := str(traceback.extract_tb(cause.__traceback__)[-1])) not in faults:
                        faults.add(place)
                        print(f"{kind} {number}:", *traceback.format_exception(error, limit=-4))
                spent_s[kind] += (taken_s := time.process_time() - began_s)
                if taken_s > SLOW_S:
                    print(f"{kind} {number} took {taken_s:.0f} s")
    for kind, count in counts.items():
        print(f"{kind:10}", ", ".join(f"{many} {fate}" for fate, many in sorted(count.items())))
    print(f"{len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3]), *sys.argv[3:]))
