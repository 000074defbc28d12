"""What is kept between runs is never stale, and a bad cache does no harm."""

import dataclasses

import numpy as np
import pytest

from game.aircraft.loading import build_aircraft, cached_aircraft
from game.aircraft.mesh.assembly import build_mesh, cached_mesh
from game.aircraft.reading import read_aircraft
from game.files import cache
from game.files.cache import Key, cached
from game.files.folders import find
from game.files.schema import facts_of

KEY = Key("tests", 1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def stored(values, key=KEY):
    return cached(key, lambda: np.array(values)).tolist()


def test_it_is_made_once_for_each_key():
    assert [stored([1]), stored([2]), stored([3], Key("tests", 2))] == [[1], [1], [3]]


def test_a_change_to_a_result_stays_out_of_the_cache():
    for _ in range(2):
        cached(KEY, lambda: np.array([1]))[0] = 2
    assert stored([3]) == [1]


def test_damage_to_any_byte_or_a_cut_at_any_length_has_it_made_again():
    stored([1, 2])
    whole = KEY.path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            KEY.path.write_bytes(damaged)
            assert stored([5]) == [5]


def test_with_nowhere_to_write_it_is_made_each_time(folder):
    folder.write_text("not a folder")
    assert [stored([1]), stored([2])] == [[1], [2]]


@pytest.mark.parametrize(("limit", "value"), [("_MOST_FILES", 2), ("_MOST_BYTES", 12_000)])
def test_the_least_lately_used_of_a_kind_are_dropped(limit, value, monkeypatch):
    monkeypatch.setattr(cache, limit, value)
    first, second, third, other = *(Key("tests", each) for each in range(3)), Key("others", 0)
    for used_s, key in enumerate((other, first, second)):
        stored([0.0] * 1000, key)
        cache.os.utime(key.path, (used_s, used_s))
    for key in (first, third):
        stored([0.0] * 1000, key)
    assert [*map(cache.is_cached, (first, second, third, other))] == [True, False, True, True]


def test_only_a_change_to_its_own_packages_makes_it_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_code_digest", cache._code_digest.__wrapped__)
    monkeypatch.setattr(cache, "PACKAGE", tmp_path)
    key, found = Key("tests", 1, ("world",)), []
    for number, module in enumerate(("world/land.py", "ui/hud.py", "world/elevation/png.py")):
        (tmp_path / module).parent.mkdir(exist_ok=True)
        (tmp_path / module).write_text("changed = 1")
        found += stored([number], key)
    assert found == [0, 0, 2]


def test_a_default_that_is_given_is_another_fact():
    surface = read_aircraft(find("aircraft", "trainer")).surface[0]
    assert "suction" not in surface.model_fields_set
    assert facts_of(surface.model_copy(update={"suction": surface.suction})) != facts_of(surface)


@pytest.mark.parametrize("name", ["trainer", "glider", "foamie"])
def test_an_aircraft_and_its_mesh_come_back_as_they_were_built(name):
    file = read_aircraft(path := find("aircraft", name))
    built = build_aircraft(path, file)
    mesh = build_mesh(built, False)
    cached_mesh(cached_aircraft(path, file), False)
    again = cached_aircraft(path, file)
    assert (again.file, again.traits) == (file, built.traits)
    for ours, theirs in zip(again.model, built.model, strict=True):
        assert ours.dtype.isalignedstruct == theirs.dtype.isalignedstruct
        assert ours.flags.writeable and ours.flags.c_contiguous
        np.testing.assert_array_equal(ours, theirs, strict=True)
    np.testing.assert_array_equal(cached_mesh(again, False).solid, mesh.solid, strict=True)
    repainted = dataclasses.replace(again, file=file.model_copy(update={"color": "#123456"}))
    assert cached_mesh(repainted, False).solid.tobytes() != mesh.solid.tobytes()
