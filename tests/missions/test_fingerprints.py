"""Players' bests are kept under these, so a change here loses them."""

import pytest

from game.files.folders import CONFIGS
from game.missions.challenge import load_challenge
from tests.missions.courses import course

PINNED = {
    ("challenge", "aerobatics"): "5871e05eaaf41318",
    ("challenge", "airfield-run"): "4b2d5b35d43caf6e",
    ("challenge", "bridge"): "4766693e8445ae7a",
    ("challenge", "cross-country"): "5c3dc562ffc5ea28",
    ("challenge", "crosswind"): "148d85bbf06bc047",
    ("challenge", "engine-out"): "1416bd69ee29d981",
    ("challenge", "formation"): "ee4a031aa8829950",
    ("challenge", "jumbo"): "da42fd93025de36d",
    ("challenge", "mountain-strip"): "c10910d14b94e62a",
    ("challenge", "pylons"): "9c2d1cd2f75c4db5",
    ("challenge", "race"): "cb86826eab5af118",
    ("challenge", "ridge"): "f64d6f3e6a3dca96",
    ("challenge", "spot-landing"): "b7fea5159b43c147",
    ("challenge", "supply-drop"): "7a0b4eca2c62ebc4",
    ("challenge", "thermal"): "e01bda8a4dd19834",
    ("challenge", "tour"): "631699bc0b9bb840",
    ("challenge", "valley"): "29f699d30ef405a4",
    ("lesson", "crosswind"): "61a53e686b4a17f8",
    ("lesson", "landing"): "84ff4eb639310cc2",
    ("lesson", "soaring"): "81684f6e3ecb097b",
    ("lesson", "stall"): "550f8024860db8c8",
    ("lesson", "take-off"): "f534a83589e32e22",
    ("lesson", "turns"): "1d4636aec08dae84",
}
# How these were scored when they were released, and their marks from bronze to gold.
REWORKED = {
    "crosswind": ("points", 50, 70, 85),
    "engine-out": ("points", 45, 65, 85),
    "spot-landing": ("points", 55, 75, 90),
    "thermal": ("time", 360, 240, 175),
}


@pytest.mark.parametrize(("kind", "name"), PINNED)
def test_a_shipped_course_keeps_its_fingerprint(kind, name):
    challenge = load_challenge(name, kind)
    if name in REWORKED and kind == "challenge":
        (earlier,) = challenge.file.earlier
        assert earlier.course == PINNED[kind, name] != challenge.course
        assert (earlier.score, *earlier.medals.model_dump().values()) == REWORKED[name]
    else:
        assert challenge.course == PINNED[kind, name]


def following(name="Lead", **changes):
    leader = {"name": name, "aircraft": "cub", "route": {}} | changes
    return course(traffic=[leader], goal=[{"formation": {"leader": name}}]).course


def test_traffic_counts_but_its_name_does_not():
    changes = {}, {"aircraft": "twin"}, {"route": {"bank_deg": 30}}, {"start": {"east_m": 99}}
    assert len({following(**each) for each in changes}) == len(changes)
    assert following("Red one") == following()


def test_a_players_own_traffic_counts_by_what_is_in_its_file(tmp_path):
    text = (CONFIGS / "aircraft/cub.toml").read_text("utf-8")
    for name, written in (("a", text), ("b", text), ("c", text.replace("_kw = ", "_kw = 1"))):
        (tmp_path / f"{name}.toml").write_text(written, "utf-8")
    a, b, c = (following(aircraft=str(tmp_path / f"{name}.toml")) for name in "abc")
    assert a == b != c
