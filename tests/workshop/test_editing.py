import os
import re
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.aircraft.reading import read_aircraft
from game.aircraft.shape import shape_of
from game.aircraft.stand_ins import plain_fuselage
from game.design.edits import edited
from game.errors import UserError
from game.files.folders import ASSETS, CONFIGS
from game.workshop import parts
from game.workshop.additions import additions, piece_additions
from game.workshop.draft import Draft
from game.workshop.forms import form_of
from game.workshop.handles import handles_of
from game.workshop.outlines import outlines_of, reach_of
from game.workshop.quantities import value_in
from game.workshop.rewriting import Inserted
from tests.support import ROOT
from tests.support.flying import built
from tests.workshop.test_rewriting import ODD

FILES = [*sorted(CONFIGS.glob("aircraft/*.toml")), ASSETS / "new_aircraft.toml"]
FILES += [ROOT / "tests/samples/lattice_flying_wing.toml"]
TEXTS = [ODD, "mass = { mass_kg = 1 }", *(path.read_text("utf-8") for path in FILES)]


def every_part(file):
    whole = parts.parts_of(file)
    return [(), *whole, *(piece for part in whole for piece in parts.pieces_of(file, part))]


def draft_of(name, tmp_path):
    return Draft(shutil.copyfile(CONFIGS / f"aircraft/{name}.toml", tmp_path / "a.toml"), print)


def field(draft, part, label):
    return next(f for f in form_of(draft.file, draft.spelling, part).usual if f.label == label)


def type_in(draft, part, label, text):
    found = field(draft, part, label)
    draft.change(parts.with_loads_carried(draft.file, found.typed(text)), found.grain_m)


def any_edits(draft, draw):
    file, pick = draft.file, lambda options: draw(st.sampled_from(options))
    part, reach_m = pick(every_part(file)), reach_of(file)
    assert all(np.isfinite(each.skin).all() for each in outlines_of(file, part))
    match pick(["type", "step", "drag", "add", "remove", "copy"]):
        case "add":
            return pick(additions(file) + 3 * piece_additions(file, part)).edits
        case "remove" if parts.can_remove(file, part):
            return {part: None}
        case "copy" if len(part) == 2:
            return parts.duplicated(file, part, reach_m)[0]
        case "drag":
            by = [draw(st.integers(-30, 30)) / 100 for _ in range(3)]
            return pick(handles_of(file, part)).edits(reach_m * np.array(by))
        case "type":
            numbers = st.floats(-50, 50).map(str) | st.sampled_from(["", "0", "3 ft", "1e99"])
            one = pick([f for each in form_of(file, draft.spelling, part) for f in each])
            return one.typed(draw(st.text(max_size=9) if one.kind == "text" else numbers))
    fields = [f for each in form_of(file, draft.spelling, part) for f in each]
    steppable = [f for f in fields if f.kind not in ("text", "color")]
    return pick(steppable).stepped(draw(st.integers(-9, 9)))


def flattened(value, key=()):
    if not isinstance(value, dict | list):
        return {key: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for step, each in items for k, v in flattened(each, (*key, step)).items()}


@settings(max_examples=int(os.environ.get("EXAMPLES", 80)))
@given(st.sampled_from(TEXTS), st.data())
def test_any_edits_saved_and_reopened_give_the_same_aircraft(text, data):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "any.toml")).write_text(text, "utf-8")
        draft, removed = Draft(path, pytest.fail), False
        for _ in range(data.draw(st.integers(1, 8))):
            before = draft.file
            try:
                edits = parts.with_loads_carried(before, any_edits(draft, data.draw))
                draft.change(edits)
            except UserError:
                assert draft.file is before
                continue
            removed |= None in edits.values()
            if not any(isinstance(each, Inserted) for each in edits.values()):
                meant = edited(before, {k: _without_none(v) for k, v in edits.items()})
                assert flattened(draft.file.model_dump()) == {
                    key: pytest.approx(each, rel=1e-5, abs=1e-11) if type(each) is float else each
                    for key, each in flattened(meant.model_dump()).items()
                }
        assert Draft(path, pytest.fail).file == draft.file  # as after a kill
        draft.save()
        assert read_aircraft(path) == draft.file
        if not removed:
            comments = iter(re.findall("# .*", path.read_text("utf-8")))
            assert all(each in comments for each in re.findall("# .*", text))
        while draft.can_undo:
            draft.undo()
        draft.save()
        assert path.read_text("utf-8") == text


def _without_none(value):
    return {k: v for k, v in value.items() if v is not None} if isinstance(value, dict) else value


@pytest.mark.parametrize("name", ["trainer", "v-tail", "jumbo"])
def test_each_measure_becomes_what_was_typed(name, tmp_path):
    draft = draft_of(name, tmp_path)
    for part in [p for p in parts.parts_of(draft.file) if p[0] in ("surface", "body")][:4]:
        for old in form_of(draft.file, draft.spelling, part).usual:
            if old.kind == "number" and old.label != "Right":
                wanted = old.value + {"_m": 0.11, "_deg": 2, "%": 0.06}[old.own]
                draft.change(old.edits(wanted), old.grain_m)
                assert field(draft, part, old.label).value == pytest.approx(wanted, abs=0.05)
                draft.undo()


def test_every_field_has_a_label_of_its_own_in_plain_words(tmp_path):
    for name in ("trainer", "racer", "jumbo", "bush", "twin", "car", "tug"):
        draft = draft_of(name, tmp_path)
        for part in every_part(draft.file):
            labels = [f.label for each in form_of(draft.file, draft.spelling, part) for f in each]
            assert len(set(labels)) == len(labels)
            for label in labels:
                assert re.fullmatch(r"[A-Z][^_]+|C[LDYlmn]_[a-z]+", label)


def test_a_longer_wing_keeps_its_sweep_dihedral_and_chords(tmp_path):
    draft, wing = draft_of("trainer", tmp_path), ("surface", 0)
    labels = "Sweep", "Dihedral", "Root chord", "Tip chord"
    before = [field(draft, wing, label).value for label in labels]
    type_in(draft, wing, "Span", "40 ft")
    assert built(draft.file.model_dump(exclude_unset=True)).reference.span_m == pytest.approx(
        12.192
    )
    assert [field(draft, wing, label).value for label in labels] == pytest.approx(before, abs=0.01)


def test_a_scaled_aircraft_stalls_at_the_speed_that_froude_gives(tmp_path):
    draft = draft_of("trainer", tmp_path)
    full = built(draft.file.model_dump(exclude_unset=True))
    type_in(draft, (), "Scale to span", "2.745")
    quarter = built(draft.file.model_dump(exclude_unset=True))
    assert quarter.mass_kg == pytest.approx(full.mass_kg / 64, rel=1e-3)
    assert 0.5 < quarter.traits.stall_m_s / full.traits.stall_m_s < 0.6  # a small wing lifts less


def test_a_load_changes_the_mass_and_moves_the_balance_by_the_lever_rule(tmp_path):
    draft = draft_of("trainer", tmp_path)
    load = next(each for each in additions(draft.file) if each.label == "Load")
    draft.change(parts.with_loads_carried(draft.file, load.edits))
    type_in(draft, load.part, "Mass", "121 kg")
    type_in(draft, load.part, "Forward", "-2.47")
    assert draft.file.mass.mass_kg == 1210
    assert draft.file.mass.center_m == pytest.approx([-0.67, 0, 0], abs=1e-3)


@pytest.mark.parametrize("name", ["foamie"])
def test_every_addition_and_mirror_gives_an_aircraft_that_can_be_built(name, tmp_path):
    draft = draft_of(name, tmp_path)
    for each in additions(draft.file):
        draft.change(parts.with_loads_carried(draft.file, each.edits))
        draft.change(parts.mirrored(draft.file, each.part, True, reach_of(draft.file)))
        assert parts.table_at(built(draft.file.model_dump(exclude_unset=True)).file, each.part)
        draft.revert()


def test_a_file_with_no_body_is_offered_the_one_that_it_is_drawn_with(tmp_path):
    draft = draft_of("trainer", tmp_path)
    draft.change({("body", 0): None})
    (drawn,) = plain_fuselage(shape_of(draft.file))
    draft.change(next(each for each in additions(draft.file) if each.label == "Fuselage").edits)
    assert shape_of(draft.file).shells[0].centers_m == pytest.approx(drawn.centers_m, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "own", "shown", "value"),
    [
        *[(each, "_m", "_m", 1.6764) for each in ("5'6\"", "5 ft 6 in", "5.5FT", "167,64 cm")],
        (" 2 ", "_m", "_in", 0.0508),
        ("−.5", "_m", "_m", -0.5),
        ("100 hp", "_kw", "_kw", 74.57),
        ("36 km/h", "_m_s", "_kt", 10),
        ("8 oz", "_kg", "_kg", 0.2268),
        ("10 dm2", "_m2", "_m2", 0.1),
        ("3°", "_deg", "_deg", 3),
        ("25", "%", "%", 0.25),
        ("2700 rpm", "_rpm", "_rpm", 2700),
    ],
)
def test_a_number_may_be_typed_in_any_unit(text, own, shown, value):
    assert value_in(text, own, shown) == pytest.approx(value, rel=1e-4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(("3 kg", "Use m, ft"), ("nan", "not a number"), ("1 2", "not a")),
        *(("1,200", "two things"), ("9" * 400, "too large")),
    ],
)
def test_what_is_no_length_is_refused_with_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        value_in(text, "_m", "_m")
