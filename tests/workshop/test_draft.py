import os
import shutil

import pytest

from game.aircraft.reading import read_aircraft
from game.errors import UserError
from game.files import saving
from game.files.folders import CONFIGS
from game.workshop.draft import Draft, unsaved_path

TRAINER = CONFIGS / "aircraft/trainer.toml"
MASS = ("mass", "mass_kg")


@pytest.fixture
def mine(tmp_path):
    return shutil.copyfile(TRAINER, tmp_path / "mine.toml")


def opened(path, told=None):
    return Draft(path, pytest.fail if told is None else told.append)


def test_undo_and_redo_go_all_the_way_and_a_drag_is_one_step(mine):
    draft = opened(mine)
    for mass_kg in range(1100, 1130):
        draft.change({MASS: mass_kg})
    for mass_kg in (900, 910, 920):
        draft.drag({MASS: mass_kg})
    draft.let_go()
    seen = []
    while draft.can_undo:
        draft.undo()
        seen.append(draft.file.mass.mass_kg)
    assert seen == [*range(1129, 1099, -1), 1089]
    assert not draft.unsaved
    assert not unsaved_path(mine).exists()
    while draft.can_redo:
        draft.redo()
    assert draft.file.mass.mass_kg == 920


def test_a_value_that_the_format_refuses_changes_nothing(mine):
    draft = opened(mine)
    with pytest.raises(UserError, match="mass_kg: is -1, but must be more than 0"):
        draft.change({MASS: -1})
    assert not (draft.unsaved or draft.can_undo)


def test_unsaved_work_is_back_after_a_kill_and_the_file_is_untouched(mine):
    opened(mine).change({MASS: 1000})
    assert mine.read_bytes() == TRAINER.read_bytes()
    draft = opened(mine)
    assert (draft.recovered, draft.unsaved, draft.file.mass.mass_kg) == (True, True, 1000)
    draft.save()
    assert read_aircraft(mine).mass.mass_kg == 1000
    assert not opened(mine).recovered


@pytest.mark.parametrize("edited", [True, False])
def test_a_shipped_aircraft_is_copied(home, edited):
    before, draft = TRAINER.read_bytes(), opened(TRAINER)
    assert not list(home.iterdir())
    draft.change({MASS: 1000 if edited else 1089})
    draft.save()
    assert TRAINER.read_bytes() == before
    copy = read_aircraft(home / "aircraft/my-trainer.toml")
    assert (copy.name, copy.mass.mass_kg) == ("My Trainer", 1000 if edited else 1089)
    (other := opened(TRAINER)).save()
    assert other.path.name == "my-trainer-2.toml"


def test_a_save_keeps_windows_line_ends(mine):
    mine.write_bytes(windows := TRAINER.read_bytes().replace(b"\n", b"\r\n"))
    (draft := opened(mine)).change({MASS: 1000})
    draft.save()
    assert mine.read_bytes() == windows.replace(b"= 1089", b"= 1000")


@pytest.mark.parametrize("meanwhile", ["open", "shut"])
def test_an_edit_from_outside_shows_and_the_unsaved_version_is_kept(mine, meanwhile):
    told = []
    (draft := opened(mine, told)).change({MASS: 1000})
    os.utime(unsaved_path(mine), (1, 1))
    mine.write_text(TRAINER.read_text("utf-8").replace("= 1089", "= 1200"), "utf-8")
    if meanwhile == "open":
        assert draft.reload()
    else:
        draft = opened(mine, told)
    assert (draft.file.mass.mass_kg, draft.unsaved) == (1200, False)
    assert read_aircraft(mine.with_name("mine-unsaved.toml")).mass.mass_kg == 1000
    assert "mine-unsaved.toml" in told[0]


def test_a_save_over_a_half_made_edit_from_outside_keeps_that(mine):
    draft = opened(mine, [])
    mine.write_text("mass = [", "utf-8")
    with pytest.raises(UserError, match="not valid TOML"):
        draft.reload()
    draft.save()
    assert mine.with_name("mine-kept.toml").read_text("utf-8") == "mass = ["
    assert read_aircraft(mine) == draft.file


def test_on_a_full_disk_the_work_goes_on_and_the_file_stays_whole(mine, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    told, draft = [], None
    monkeypatch.setattr(saving.os, "fsync", full)
    (draft := opened(mine, told)).change({MASS: 1000})
    with pytest.raises(UserError, match="No space left"):
        draft.save()
    assert "hold until you quit" in told[0]
    assert (draft.unsaved, mine.read_bytes()) == (True, TRAINER.read_bytes())


def test_a_copy_elsewhere_carries_its_airfoils(mine, tmp_path):
    upper = [(1, 0), (0.7, 0.05), (0.4, 0.08), (0.15, 0.06), (0.03, 0.03), (0, 0)]
    points = upper + [(x, -y / 3) for x, y in upper[-2::-1]]
    (tmp_path / "foils").mkdir()
    (tmp_path / "foils/own.dat").write_text("\n".join(f"{x} {y:.4f}" for x, y in points), "utf-8")
    (draft := opened(mine)).change({("surface", 0, "airfoil"): "foils/own.dat"})
    (elsewhere := tmp_path / "home/copy.toml").write_text(draft.standing_alone(), "utf-8")
    assert [*read_aircraft(elsewhere).coordinates.values()] == [*draft.file.coordinates.values()]
