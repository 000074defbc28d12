"""The fuzzer's trials of the game's own files, and of what is typed or sent to it."""

import contextlib
import copy
import io
import json
import shutil
import struct
import tomllib
import zipfile
from functools import reduce
from operator import getitem

import numpy as np
import tomlkit
from PIL import Image

from benchmarks.damage import EDGES, ODD_TEXTS, any_of, make_odd, mistyped, scrambled
from game.aircraft.description import AircraftFile
from game.aircraft.reading import read_aircraft
from game.aircraft.sections.names import identify
from game.career.career import Career
from game.career.records import Records
from game.cli.main import main
from game.cli.report.sweep import Sweep
from game.controls.bindings import Bindings, over_the_defaults
from game.errors import UserError
from game.files.folders import CONFIGS
from game.files.saving import Store
from game.files.toml_text import literal
from game.mapping.coordinates import parse_degrees
from game.missions.challenge import load_challenge
from game.pilots.crew import seat_pilots
from game.replay.export import WRITERS
from game.replay.file import read_replay
from game.screens import destinations as to
from game.screens.menus.career import open_career
from game.screens.title import Title
from game.services.head_tracker import _pose_in
from game.services.settings import Settings
from game.sim.free_flight import free_flight
from game.sim.scenario import load_scenario
from game.sim.simulation import Simulation
from game.workshop.memory import WorkshopFile
from game.workshop.quantities import value_in, words_for
from game.workshop.rewriting import rewritten
from tests.support import SAMPLES
from tests.support.flying import SHIPPED, data_of

ODD_NUMBERS = (0, 1, -1, 2, 7, 1e-30, 1e5, -1e5, 9e11, -9e11, np.nan, np.inf)
REPLAYS = "format-1/flight", "shared-run/dash", "ballast/dump", "sections/fails", "traffic/tow"
TOML_FILES = {
    "aircraft": (
        *("every-key/aircraft/mule", "every-key/aircraft/plank", "format-1/aircraft/kept"),
        *("sections/geared", "ballast/wet"),
    ),
    "scenario": ("every-key/scenarios/weather", "traffic/tow", "sections/fails", "ballast/dump"),
    "world": ("every-key/worlds/shore", "format-1/worlds/island"),
}
STORES = {"format-1/controls.toml": Bindings, "workshop/workshop.toml": WorkshopFile}
STORES |= dict.fromkeys(("format-1/settings.toml", "every-key/settings.toml"), Settings)
TYPED = {
    "degrees": (
        *("46.68, 7.88", "46°40'48\"N 7°52'48\"E", "S 16 30,5 W 179 59,9", "geo:46.6,7.8"),
        *("x/@46.6,7.8,12z/data=!3d46.7!4d7.9", "x?mlat=1.5&mlon=2", "Lat: 5, Long: 6"),
    ),
    "quantity": ("5 ft 6 in", "1,5 m", "-2e3", "60hp", "3 m²", "12'"),
    "airfoil": ("NACA 2412", "NACA 23112", "65-415 a=0.5", "FX 61-163", "64A010", "Clark Y"),
    "sweep": ("surface.wing.span_ft=9:12:4", "mass.center_m.x=-1:1", "wheel.all.radius_m=.1:.3"),
    "hint": ("{nose_up} at {60 kt}", "{-300.5 m} {flaps_up flaps_down}"),
}


def bad_replay(random):
    """Damaged as bytes, or a sound archive with an odd heading or odd numbers."""
    raw, way = (SAMPLES / f"{any_of(REPLAYS, random)}.replay").read_bytes(), random.integers(4)
    if way == 0:
        return scrambled(raw, random)
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        members = {name: bytearray(archive.read(name)) for name in archive.namelist()}
    heading = json.loads(members.pop("replay.json"))
    if way < 3:
        make_odd(heading.get("course") or heading if way == 1 else heading, random)
    else:
        tracks = zip([heading, *heading.get("traffic", ())], members.values(), strict=True)
        for recording, numbers in tracks:
            start = 0
            for table in recording["channels"].values():
                count = recording["frames"] * table["width"]
                values = np.frombuffer(numbers, table["type"], count, start)
                if random.random() < 0.03:
                    chosen = random.random(count) < random.choice([0.1, 1])
                    values[chosen] = random.choice(ODD_NUMBERS)
                start += values.nbytes
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in (members | {"replay.json": json.dumps(heading)}).items():
            archive.writestr(name, content)
    return packed.getvalue()


def look_round(app, actions):
    for action in actions:
        app.frame([], 0.25)
        if not app.router.screen.menu:
            app.router.screen.act(action)


def try_replay(app, folder, random):
    """One that holds its course is raced too."""
    (path := folder / "x.replay").write_bytes(bad_replay(random))
    replay = read_replay(path)
    for write in WRITERS.values():
        write(replay, text := io.StringIO())
        text.getvalue().encode()
    app.router.open(to.ToReplay(lambda: replay))
    for action in ("camera", "airflow", "follow", "camera", "camera", "camera"):
        app.router.screen.seek(random.random())
        look_round(app, [action])
    if replay.heading.course:
        app.router.open(to.ToFile(path))
        look_round(app, ["map", "camera"] * 2)


def write_odd(path, sample, random):
    data = tomllib.loads(sample.read_text("utf-8"))
    for _ in range(random.integers(1, 3)):
        make_odd(data, random)
    path.parent.mkdir(exist_ok=True)
    try:
        path.write_text(tomlkit.dumps(data), "utf-8")
    except (TypeError, ValueError):  # TOML has no such value
        path.write_bytes(scrambled(sample.read_bytes(), random))
    return path


def try_challenge(app, folder, random):
    shutil.copytree(SAMPLES / "every-key" / "aircraft", folder / "aircraft", dirs_exist_ok=True)
    samples = [*sorted(SAMPLES.glob("every-key/challenges/*")), *[SAMPLES / "job.toml"] * 4]
    app.router.open(to.ToFile(write_odd(folder / "x.toml", any_of(samples, random), random)))
    look_round(app, ["map", "map", "map", "camera", "help", "help"])


def try_toml(app, folder, random):
    """An aircraft, world or scenario, which is flown for a moment."""
    own = folder / "samples"
    for name in ("every-key", "format-1", "place", "sections", "traffic", "ballast"):
        if not (own / name).exists():
            shutil.copytree(SAMPLES / name, own / name)
    shutil.copytree(SAMPLES / "every-key" / "aircraft", folder / "aircraft", dirs_exist_ok=True)
    kind = any_of(["aircraft"] * 4 + ["scenario"] * 2 + ["world"], random)
    sample = own / f"{any_of(TOML_FILES[kind], random)}.toml"
    path = write_odd(sample.with_stem("x"), sample, random)
    if kind == "scenario":
        scenario = load_scenario(str(path))
    else:
        scenario = free_flight(*{"world": ("cub", str(path))}.get(kind, (str(path), "flat")))
    seat_pilots(sim := Simulation(scenario))
    sim.run_to(0.2)
    assert np.isfinite(sim.player.motion.position_ned_m).all()


def try_settings(app, folder, random):
    """And what else the game remembers. One that can't be read is set aside at the next save."""
    name, table = any_of(list(STORES.items()), random)
    path = write_odd(folder / "stores" / "x.toml", SAMPLES / name, random)
    store = Store(path, table, (complaints := []).append)
    before = store.value
    store.edit(lambda data: data.update(format=1))
    assert Store(path, table, complaints.append).value.model_dump() == before.model_dump()
    if table is Bindings:
        over_the_defaults(before)
    shutil.rmtree(path.parent)
    if complaints:
        raise UserError(complaints[0])


def restyled(value, random, key=()):
    """TOML's lines for a table, in any of the ways that it allows."""

    def space():
        return any_of(["", " ", " ", "\t"], random)

    def name(step):
        return any_of([step, step, step, f'"{step}"', f"'{step}'"], random)

    def remark():
        return any_of(["", "", "", " # [mass] 'a' = \"é", "\n# [[surface]]", "\n"], random)

    lines, below = [], []
    for step, each in value.items():
        heading = f"{space()}.{space()}".join(map(name, (*key, step)))
        tables = isinstance(each, list) and each and isinstance(each[0], dict)
        if tables and random.random() < 0.7:
            for table in each:
                below += [f"{space()}[[{space()}{heading}]]{remark()}"]
                below += restyled(table, random, (*key, step))
        elif isinstance(each, dict) and random.random() < 0.5:
            below += [f"[{heading}{space()}]{remark()}", *restyled(each, random, (*key, step))]
        elif isinstance(each, dict) and each and random.random() < 0.5:
            lines += [f"{name(step)}.{name(at)} = {literal(it)}" for at, it in each.items()]
        elif isinstance(each, list) and random.random() < 0.3:
            rows = (f"{space()}{literal(it)},{remark()}" for it in each)
            lines += [f"{name(step)} = [{remark()}", *rows, "]"]
        else:
            lines += [f"{space()}{name(step)}{space()}={space()}{literal(each)}{remark()}"]
    return lines + below


def keys_in(value, key=()):
    for step in value if isinstance(value, dict) else range(len(value)):
        yield (*key, step)
        if isinstance(value[step], dict | list):
            yield from keys_in(value[step], (*key, step))


def try_rewriting(app, folder, random):
    """However an aircraft is written, the workshop's edit changes its own value and no other."""
    data = data_of(any_of(SHIPPED, random))
    data = AircraftFile.model_validate(data).model_dump(exclude_unset=True)
    text = "\n".join(restyled(data, random))
    for _ in range(4):
        key = any_of(list(keys_in(data)), random)
        holder, step = reduce(getitem, key[:-1], data), key[-1]
        old = holder[step]
        if random.random() < 0.3 and not (isinstance(step, int) and len(holder) == 1):
            new = None
            del holder[step]
        elif isinstance(old, list) and old and isinstance(old[0], dict):
            key, new = (*key, len(old)), copy.deepcopy(old[0])
            old.append(new)
        elif isinstance(old, dict):
            key, new, old["name"] = (*key, "name"), "]\n[x", "]\n[x"
        else:
            others = {bool: not old, str: any_of(ODD_TEXTS, random), float: 1.5, int: 3}
            new = holder[step] = others.get(type(old), [1.0, 2.0])
        text = rewritten(text, {key: new})
        if holder == {}:  # a table of dotted keys goes with the last of them
            break
        assert tomllib.loads(text) == data, (key, new)


def try_place(app, folder, random):
    """Its keys, its picture's bytes, or its picture as an editor might save it."""
    path, picture, way = folder / "tarn.toml", folder / "tarn.png", random.integers(3)
    for each in (path, picture):
        shutil.copy(SAMPLES / "place" / each.name, folder)
    if way == 0:
        write_odd(path, SAMPLES / "place" / path.name, random)
    elif way == 1:
        picture.write_bytes(scrambled(picture.read_bytes(), random))
    else:
        pixels = np.array(Image.open(picture))
        chosen = random.random(pixels.shape[:2]) < random.choice([0.001, 0.5, 1])
        pixels[chosen, random.integers(4)] = random.choice([0, 86, 127, 128, 162, 255])
        image = Image.fromarray(pixels[: random.choice([128, 128, 128, 100])])
        image.convert(random.choice(["RGBA", "RGBA", "RGB", "P", "LA"])).save(picture)
    app.router.open(to.ToFreeFlight(lambda: free_flight("glider", str(path), sky="wave")))
    look_round(app, ["map", "map", "map"])


def try_career(app, folder, random):
    """With its logbook and records: their pages, the command, and each change to them."""
    shutil.copytree(SAMPLES / "career", folder, dirs_exist_ok=True)
    shutil.copy(SAMPLES / "format-1" / "records.toml", folder)
    path = any_of([folder / "career.toml", folder / "records.toml", folder / "logbook"], random)
    if path.is_dir():
        entry = json.loads(next((SAMPLES / "career" / "logbook").iterdir()).read_bytes())
        make_odd(entry, random)
        raw = json.dumps(entry).encode()
        (path / "x.json").write_bytes(scrambled(raw, random) if random.random() < 0.2 else raw)
    else:
        write_odd(path, path, random)
    try:  # none of these has anywhere to show a refusal
        if not isinstance(app.router.screen, Title):
            app.router.open(to.ToTitle())
        title, page = app.router.screen, any_of(["aircraft", "travel", "logbook"], random)
        open_career(title, app.archive, title.feature, "logbook" if path.is_dir() else page)
        for move in ("choose", "down", "back", "down", "choose", "down"):
            app.frame([], 0.1)
            title.menu.move(move)
        del title.menu.pages[1:]
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            assert main(["logbook", *["--json"] * random.integers(2)]) == 0
        career = Career(Records(len), len)
        career.pay(load_challenge(str(SAMPLES / "job.toml")), "gold", "hills")
        career.discover("Hills", "strip:eyrie", 100), career.buy("owned", "twin", 1)
    except UserError as error:
        raise AssertionError("a refusal would have ended the game") from error
    finally:
        for name in ("career.toml", "records.toml", "logbook/x.json"):
            (folder / name).unlink(missing_ok=True)


def try_typed(app, folder, random):
    kind = any_of(list(TYPED), random)
    text = mistyped(any_of(TYPED[kind], random), random)
    if kind == "degrees":
        assert (np.abs(parse_degrees(text)) <= (90, 180)).all()
    elif kind == "quantity":
        words_for(value_in(text, "_m", "_ft"), "_m", "_ft")
    elif kind == "airfoil":
        with contextlib.suppress(ValueError):  # which the file's check reports
            identify(text)
    elif kind == "sweep":
        path = CONFIGS / "aircraft" / "cub.toml"
        Sweep(text, path, read_aircraft(path)).rows(lambda file: None)
    else:
        app.inputs.labels.fill(text)


def try_packet(app, folder, random):
    """From a head tracker."""
    raw = struct.pack("<6d", *random.choice([*EDGES[:9] * 5, *ODD_NUMBERS], 6))
    pose = _pose_in(scrambled(raw, random) if random.random() < 0.3 else raw, ["yaw"])
    if pose is None:
        raise UserError("dropped")
    assert np.abs(pose).max() <= 10
