import pytest

from game.errors import UserError
from game.files.folders import CONFIGS, find
from game.files.reading import read_toml
from game.world.finding import read_world

TEXT = 'name = "Éole"\n[mass]\nmass_kg = 3\n'


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_editors_save_it_reads_like_a_clean_one(tmp_path, encoding, ending):
    path = tmp_path / "saved.toml"
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_toml(path) == {"name": "Éole", "mass": {"mass_kg": 3}}


def test_names_ignore_case_and_the_users_file_comes_first(home):
    assert find("aircraft", "Trainer") == CONFIGS / "aircraft" / "trainer.toml"
    (home / "aircraft").mkdir()
    (home / "aircraft" / "Trainer.toml").write_text(TEXT, encoding="utf-8")
    assert find("aircraft", "trainer") == home / "aircraft" / "Trainer.toml"


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(UserError, match="Did you mean `trainer`"):
        find("aircraft", "traner")


def test_a_file_is_checked_again_whenever_its_text_changes(tmp_path):
    path, names = tmp_path / "mine.toml", []
    for name in "ABA":
        path.write_text(f'name = "{name}"')
        names.append(read_world(path).name)
    assert names == [*"ABA"]
    assert read_world(path) is read_world(path)
