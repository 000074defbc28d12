"""The figures of an aircraft that the planner of jobs keeps between runs."""

import pytest

from game.aircraft.reading import read_aircraft
from game.files import cache
from game.files.folders import find
from game.missions.jobs import performance


@pytest.mark.parametrize("changed", ["physics/wheels.py", "analysis/field.py", "airfoils.toml"])
def test_they_are_measured_again_once_the_model_has_changed(changed, tmp_path, monkeypatch):
    masses_kg = iter([100.0, 200.0])
    monkeypatch.setattr(performance, "build_aircraft", lambda *_: next(masses_kg))
    monkeypatch.setattr(performance, "_measure", performance.Performance)
    monkeypatch.setattr(cache, "_code_digest", cache._code_digest.__wrapped__)
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    for name in ("PACKAGE", "ASSETS"):
        monkeypatch.setattr(cache, name, tmp_path)
    (tmp_path / changed).parent.mkdir(exist_ok=True)
    (tmp_path / "airfoils.toml").touch()

    def in_a_new_run_kg():
        monkeypatch.setattr(performance, "_known", {})
        return performance.performance_of(path := find("aircraft", "cub"), read_aircraft(path))[0]

    assert [in_a_new_run_kg(), in_a_new_run_kg()] == [100, 100]
    (tmp_path / changed).write_text("changed = 1")
    assert in_a_new_run_kg() == 200
