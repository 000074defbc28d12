import json
import re
import tomllib

import jsonschema
import pytest

from docs import write_reference
from game.analysis.report import flight_test
from game.cli.main import main
from game.files.folders import CONFIGS
from tests.support import ROOT
from tests.support.flying import built, fly

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def example():
    blocks = re.findall(r"```toml\n(.*?)```", (DOCS / "aircraft.md").read_text("utf-8"), re.S)
    return tomllib.loads("\n".join(blocks))


def test_the_manuals_aircraft_passes_its_test_and_takes_off():
    assert flight_test(built(example())).warnings == []
    flown = fly(example(), duration_s=50, autopilot="circuit", start={"runway": ""})
    assert flown.height_m[-1] > 50


def test_the_readmes_script_banks_to_the_right(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGES[0].read_text("utf-8"), re.S)[1], {})
    assert 5 < float(capsys.readouterr().out) < 60


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_each_link_leads_to_a_file_and_a_heading(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file(), link
        assert not anchor or anchor in anchors(target), link


def test_the_contents_list_every_page():
    assert {each.name for each in PAGES} - set(links(DOCS / "README.md")) == {"README.md"}


def test_the_pages_that_code_and_shipped_files_name_exist():
    files = [*ROOT.glob("game/**/*.py"), *ROOT.glob("assets/*.toml"), *CONFIGS.rglob("*.toml")]
    text = "\n".join(each.read_text("utf-8") for each in files)
    assert set(re.findall(r"(?<!/)docs/([\w-]+\.md)", text)) <= {each.name for each in PAGES}


def test_the_reference_is_up_to_date():
    assert (DOCS / "reference.md").read_text("utf-8") == write_reference.page()


@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("aircraft", "aircraft/*"),
        ("world", "worlds/*"),
        ("scenario", "scenarios/*"),
        ("challenge", "challenges/*"),
        ("controls", "*.toml"),
    ],
)
def test_each_schema_takes_the_shipped_files_and_refuses_a_misspelt_key(kind, files, capsys):
    assert main(["schema", kind]) == 0
    checker = jsonschema.Draft202012Validator(json.loads(capsys.readouterr().out))
    good = [tomllib.loads(path.read_text("utf-8")) for path in CONFIGS.glob(files)]
    for data in good + [example()] * (kind == "aircraft"):
        checker.validate(data)
        assert not checker.is_valid(data | {"colour": 1})


@pytest.mark.parametrize("name", ["canard", "v-tail", "biplane"])
def test_the_examples_are_short(name):
    assert len((CONFIGS / "aircraft" / f"{name}.toml").read_text("utf-8").splitlines()) < 60
