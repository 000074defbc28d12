import base64
import json
import struct
import tomllib

import numpy as np
import pytest

from benchmarks.imported import as_avl_scales_them
from game.cli.main import main
from game.exchange.avl_file import read_avl
from game.exchange.avl_import import import_avl
from game.files.folders import CONFIGS
from tests.support import SAMPLES
from tests.support.flying import data_of, shipped


def export(aircraft, path):
    return main(["export", str(aircraft), "-o", str(path)])


@pytest.mark.parametrize("name", ["cub", "v-tail", "canard", "slope-wing", "twin"])
def test_an_export_imports_as_the_same_aircraft(tmp_path, name):
    assert export(name, tmp_path / "my plane.avl") == 0
    back, aircraft = tomllib.loads(import_avl(tmp_path / "my plane.avl").text), shipped(name)
    given = data_of(name)
    given["surface"][1] |= {"strips": 8} if name == "v-tail" else {}  # as an import gives one
    first, second = (
        as_avl_scales_them(data, *aircraft.reference, aircraft.file.mass.center_m)
        for data in (given, back)
    )
    for key in ("CL", "CL_alpha", "Cm_alpha", "Cm_q", "Cl_beta", "Cn_beta", "Cl_p", "Cn_r"):
        assert second[key] == pytest.approx(first[key], rel=0.05, abs=0.005), key
    for key in ("Cm_de", "Cl_da", "Cn_dr"):
        assert second[key] == pytest.approx(first[key], rel=0.02), key
    tensor = aircraft.model.balance[0]["inertia_kg_m2"]
    assert (back["name"], back["mass"]["mass_kg"]) == (aircraft.name, aircraft.mass_kg)
    assert back["mass"]["center_m"] == pytest.approx(aircraft.file.mass.center_m, abs=1e-3)
    assert back["mass"]["inertia_kg_m2"]["yy"] == pytest.approx(tensor[1, 1], rel=1e-3)
    assert back["mass"]["inertia_kg_m2"].get("xz", 0) == pytest.approx(-tensor[0, 2], rel=1e-3)


def test_axes_and_signs_are_avls(tmp_path):
    export("v-tail", tmp_path / "v.avl")
    wing, tail = read_avl(tmp_path / "v.avl").surfaces
    assert tail.sections[-1].leading_edge == [4.2, 1.6, 1.35]
    # Positive is trailing edge down: the right aileron rises, and the right tail yaws it left.
    moves = {
        each.name: (each.gain, each.mirror_sign)
        for section in (*wing.sections, *tail.sections)
        for each in section.controls
    }
    assert moves == {"aileron": (-1, -1), "elevator": (1, 1), "rudder": (-1, -1)}


def test_names_stay_one_line_of_data(tmp_path):
    text = (CONFIGS / "aircraft" / "v-tail.toml").read_text("utf-8")
    for name in ("V-tail", "wing", "tail", "fuselage"):
        text = text.replace(f'name = "{name}"', 'name = "#!\\nSECTION\\n../é"')
    (source := tmp_path / "odd.toml").write_text(text, "utf-8")
    assert export(source, tmp_path / "out" / "odd.avl") == 0
    file = read_avl(tmp_path / "out" / "odd.avl")
    assert (len({part.name for part in file.parts}), file.skipped) == (3, [])
    assert {each.name for each in tmp_path.iterdir()} == {"home", "odd.toml", "out"}


@pytest.mark.parametrize("name", ["a.avl", "a.mass", "a-fuselage.dat", "a.glb"])
def test_only_an_unedited_export_is_replaced(tmp_path, capsys, name):
    path, own = tmp_path / ("a.glb" if name == "a.glb" else "a.avl"), tmp_path / name
    own.write_text("mine")
    assert export("v-tail", path) == 2
    assert name in capsys.readouterr().err
    assert ([each for each in tmp_path.iterdir() if each.is_file()], own.read_text()) == (
        [own],
        "mine",
    )
    own.unlink()
    assert [export(each, path) for each in ("canard", "v-tail")] == [0, 0]
    if name != "a.glb":
        own.write_text(edited := own.read_text("utf-8") + "# mine\n", "utf-8")
        assert (export("v-tail", path), own.read_text("utf-8")) == (2, edited)


def test_what_cannot_be_exported_says_why(tmp_path, capsys):
    assert export("car", tmp_path / "a.avl") == 2
    assert export("cub", tmp_path / "a.csv") == 2
    assert export(SAMPLES / "format-1" / "flight.replay", tmp_path / "a.glb") == 2
    first, second, third = capsys.readouterr().err.splitlines()
    assert ("no surfaces" in first, ".avl" in second, ".csv" in third) == (True, True, True)
    assert not list(tmp_path.glob("a*"))


def read_gltf(raw):
    """Each material's name, with its triangles and their normals."""
    if raw[:4] == b"glTF":
        version, length, text_length = struct.unpack("<III", raw[4:16])
        assert (version, length, text_length % 4) == (2, len(raw), 0)
        document, numbers = json.loads(raw[20 : 20 + text_length]), raw[28 + text_length :]
    else:
        document = json.loads(raw)
        numbers = base64.b64decode(document["buffers"][0]["uri"].partition(",")[2])

    def values(number):
        accessor = document["accessors"][number]
        kind, width = ("<f4", 3) if accessor["type"] == "VEC3" else ("<u4", 1)
        offset = document["bufferViews"][accessor["bufferView"]]["byteOffset"]
        return np.frombuffer(numbers, kind, accessor["count"] * width, offset).reshape(-1, width)

    return {
        document["materials"][each["material"]]["name"]: [
            values(each["attributes"][key])[values(each["indices"]).reshape(-1, 3)]
            for key in ("POSITION", "NORMAL")
        ]
        for each in document["meshes"][0]["primitives"]
    }


@pytest.mark.parametrize("suffix", ["glb", "gltf"])
def test_a_model_has_gltfs_axes_and_winding_and_its_own_colors(tmp_path, suffix):
    (source := tmp_path / "lopsided.toml").write_text(
        'mass = { mass_kg = 5 }\n[[body]]\ncolor = "#d8402f"\nstations = [\n'
        "{ center_m = [3, 2, -1], width_m = 0.4, height_m = 0.2 },\n"
        "{ center_m = [1, 2, -1], width_m = 0.4, height_m = 0.2 }]\n"
    )
    path = tmp_path / f"a.{suffix}"
    assert export(source, path) == 0
    corners_m, normals = read_gltf(path.read_bytes())["paint #d8402f"]
    # +X is its left, +Y up and +Z forward.
    assert corners_m.min(axis=(0, 1)) == pytest.approx([-2.2, 0.9, 1], abs=0.02)
    assert corners_m.max(axis=(0, 1)) == pytest.approx(
        [-1.8, 1.1, 3], abs=0.02
    )  # with rounded ends
    # It is positive only if the faces run counter-clockwise from outside.
    assert np.linalg.det(corners_m).sum() / 6 == pytest.approx(2 * np.pi * 0.2 * 0.1, rel=0.03)
    assert np.linalg.norm(normals, axis=2) == pytest.approx(1, abs=1e-5)
