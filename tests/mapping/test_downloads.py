"""Whatever a service does, the player gets a world or one clear line."""

import gzip
import socket

import pytest

from game.cli.main import main
from game.mapping import download
from game.mapping.gathering import Wish
from game.mapping.making import make_place
from game.mapping.progress import Cancelled
from tests.support.services import Surveyed, airport, rolling_m, tile_of

TILE = "skadi/N46/N46E007.hgt.gz"
PAGE = b"\n<!DOCTYPE html><html><body>Please sign in to the hotel's network</body></html>"
PLACE = ["place", "alps", "--at", "46.5,7.5", "--size-km", "3"]
PACKED = gzip.compress(tile_of(rolling_m, 46, 7), 1)


def drip(handler):
    handler.reply(b"", Content_Length=len(PACKED))
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b"x")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "no such file (HTTP 404)"),
        (lambda handler: handler.reply(PAGE, 503), "HTTP 503"),
        (PAGE, "a web page came in its place"),
        (b"", "holds 0 bytes"),
        (PACKED[:9000], "cut off"),
        (lambda handler: handler.reply(PACKED[:9000], Content_Length=len(PACKED)), "cut off"),
        (lambda handler: handler.server.closing.wait(), "timed out"),
        (drip, "too slowly"),
        (lambda handler: handler.reply(b"", Content_Length=10**10), "over the limit"),
        (lambda handler: handler.reply(bytes(3_000_000), Content_Length=None), "over the limit"),
        (gzip.compress(bytes(30_000_000)), "holds over"),
    ],
    ids=range(11),
)
def test_a_failure_is_one_line_and_leaves_nothing(
    services, home, tmp_path, monkeypatch, capsys, answer, words
):
    if words in ("timed out", "too slowly"):
        monkeypatch.setattr(download, "SILENCE_S", 0.3 if words == "timed out" else 1.0)
    monkeypatch.setattr(download, "LARGEST_DOWNLOAD_BYTES", 2_900_000)
    services.files[TILE] = answer
    assert main(PLACE) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert all(each in line for each in ("N46E007", f"127.0.0.1:{services.server_port}", words))
    assert not [each for each in tmp_path.rglob("*") if each.is_file()]
    assert not list(home.iterdir())


def test_a_service_that_is_not_there(services, monkeypatch, capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for root, words in (
            (f"http://127.0.0.1:{deaf.getsockname()[1]}", "can't be reached"),
            ("not a url", "no web address"),
        ):
            monkeypatch.setenv("CHANDELLE_ELEVATION_URL", root)
            assert main(PLACE) == 2
            assert words in capsys.readouterr().err


def test_downloads_are_kept_and_a_damaged_one_is_fetched_again(services):
    first = Surveyed((46.5, 7.5))
    assert services.asked == [TILE, "airports.csv", "runways.csv"]
    Surveyed((46.6, 7.4))
    assert len(services.asked) == 3
    download.ELEVATION.cached(TILE).write_bytes(PACKED[:500])
    assert (Surveyed((46.5, 7.5)).ground.heights_m == first.ground.heights_m).all()
    assert services.asked[3:] == [TILE]


def test_the_cache_lets_the_oldest_go(services, monkeypatch):
    monkeypatch.setattr(download, "CACHE_BYTES", 1.5 * len(PACKED))
    for east_deg in (7.5, 8.5):
        Surveyed((46.5, east_deg))
    kept = [each.name for each in download.ELEVATION.cached(TILE).parent.glob("*.gz")]
    assert kept == ["N46E008.hgt.gz"]


@pytest.mark.parametrize("answer", [None, PAGE, b'ident,name,latitude_deg,longitude_deg\n"LS'])
def test_with_no_airport_data_a_place_is_still_made(services, capsys, answer):
    services.files["airports.csv"] = answer
    place = Surveyed((46.5, 7.5))
    assert len(place.keys["runway"]) == 1
    assert ["airports.csv couldn't be fetched" in each for each in place.notes] == [True]
    assert main(["place", "sion", "--airport", "LSGS"]) == 2
    assert "airports.csv couldn't be fetched" in capsys.readouterr().err


def test_a_redirect_to_another_host_is_told(services):
    from tests.support.services import Services

    with Services() as other:
        services.files[TILE] = lambda handler: handler.reply(b"", 302, Location=other.root + TILE)
        assert f"on to 127.0.0.1:{other.server_port}" in Surveyed((46.5, 7.5)).notes[0]


@pytest.mark.parametrize("task", ["Fetching", "Planting"])
def test_cancelling_leaves_no_world(services, home, task):
    class Impatient:
        def doing(self, doing, share):
            if doing.startswith(task):
                raise Cancelled

    with pytest.raises(Cancelled):
        make_place(Wish("alps", at_deg=(46.5, 7.5), width_m=3000), Impatient())
    assert not [each for each in home.rglob("*") if each.is_file()]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["hills", "--at", "1,1"], "the game has a world named"),
        (["../up", "--at", "1,1"], "can't name a file"),
        (["mine", "--at", "1,1"], "--replace"),
        (["--at", "1,1", "mine"], "--replace"),
        (["--at", "N46", "40.8", "E7", "52.8", "hills"], "the game has a world named `hills`"),
        (["--at", "-89.9,", "0", "new", "--size-km", "3"], "too near the pole"),
        (["--at", "1,1", "--elevation", "N00E000.hgt", "mine"], "--replace"),
        (["--at", "46.68", "N", "7.88", "E"], "needs a name"),
        (["--elevation", "N00E000.hgt", "N00E001.hgt"], "needs a name"),
        (["new"], "say where it is"),
        (["new", "--at", "-89.9,", "0"], "too near the pole"),
        (["new", "--at", "-83.5,-5", "--size-km", "200"], "smaller size"),
        (["new", "--at", "here"], "no latitude and longitude"),
        (["new", "--elevation", "N00E000.hgt"], "can't be read"),
    ],
)
def test_a_bad_wish_is_refused_before_any_download(services, home, capsys, arguments, words):
    (home / "worlds").mkdir()
    (home / "worlds" / "Mine.toml").write_text("")
    assert main(["place", *arguments]) == 2
    assert words in capsys.readouterr().err
    assert not services.asked


def test_an_airport_by_code_or_name(services, capsys):
    fields = [
        airport("LSGS", "Sion Airport", (46.22, 7.33), "medium_airport", iata_code="SIR"),
        airport("LSZH", "Zürich Airport", (47.46, 8.55), "large_airport"),
        airport("LSMD", "Dübendorf Air Base", (47.4, 8.65), municipality="Zurich"),
        airport("SION", "Rio Negro", (-19.5, -56.2)),
    ]
    services.list(fields, [])
    for text in ("lsgs", "SIR", "Sion"):
        assert Surveyed(airport=text).globe.origin_deg == (46.22, 7.33)
    for text, words in (
        ("zurich", "LSZH (Zürich Airport), LSMD"),
        ("Dübend", "such as LSMD"),
        ("XXXX", "no airfield"),
    ):
        assert main(["place", "new", "--airport", text]) == 2
        assert words in capsys.readouterr().err
