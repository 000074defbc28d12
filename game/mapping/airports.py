"""OurAirports' two lists, and finding an airfield in them."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError, printable
from game.files.reading import read_text, separator_of
from game.mapping.coordinates import Degrees
from game.mapping.download import LARGEST_DOWNLOAD_BYTES
from game.units import FOOT_M

AIRPORTS_FILE, RUNWAYS_FILE = "airports.csv", "runways.csv"
_RANKS = {"large_airport": 0, "medium_airport": 1, "small_airport": 2}
_CODES = "ident", "icao_code", "gps_code", "iata_code", "local_code"
_NUMBER = re.compile(r"[-+]?(\d{1,9}\.?\d*|\.\d+)([eE](-\d+|\+?0*\d))?")
_GENERIC = (
    r"(?i)\s+(international\s+|regional\s+|municipal\s+)?(airport|airfield|aerodrome|airstrip)$"
)


class Airport(NamedTuple):
    codes: tuple[str, ...]  # the first is what runways know it by
    name: str
    town: str
    country: str
    degrees: Degrees
    rank: int  # 0 for the largest; 3 for a heliport, a seaplane base or a closed field
    words: str  # to search in

    @property
    def short_name(self) -> str:
        return re.sub(_GENERIC, "", self.name)[:60] or self.codes[0]

    @property
    def in_use(self) -> bool:
        return self.rank < len(_RANKS)


class End(NamedTuple):
    ident: str
    degrees: Degrees | None
    altitude_m: float | None
    heading_deg: float | None  # true


class ListedRunway(NamedTuple):
    airport: str
    length_m: float | None
    width_m: float | None
    surface: str
    ends: tuple[End, End]


def read_airports(path: Path) -> list[Airport]:
    airports = []
    for row in _rows(path, "airports", ("ident", "name", "latitude_deg", "longitude_deg")):
        codes = tuple(filter(None, dict.fromkeys(row.get(key, "").upper() for key in _CODES)))
        if codes and (degrees := _degrees(row, "")):
            name, town = _line(row["name"]), _line(row.get("municipality", ""))
            rank = _RANKS.get(row.get("type") or "small_airport", len(_RANKS))
            words = f" {_folded(' '.join([name, town, row.get('keywords', '')]))} "
            airports.append(
                Airport(codes, name, town, row.get("iso_country", ""), degrees, rank, words)
            )
    return airports


def read_runways(path: Path) -> list[ListedRunway]:
    """Those that are open."""
    needed = (
        "airport_ident",
        "length_ft",
        "surface",
        "le_ident",
        "le_latitude_deg",
        "he_longitude_deg",
    )
    return [
        ListedRunway(
            row["airport_ident"].upper(),
            _number(row, "length_ft", FOOT_M),
            _number(row, "width_ft", FOOT_M),
            _line(row.get("surface", "")),
            (_end(row, "le_"), _end(row, "he_")),
        )
        for row in _rows(path, "runways", needed)
        if row.get("closed", "").casefold() not in ("1", "1.0", "true", "yes")
    ]


def search(airports: list[Airport], text: str) -> list[Airport]:
    """By a code, or by the beginnings of words in its name or town. The likeliest come first."""
    code, words = text.strip().upper(), _folded(text).split()
    found = [
        each
        for each in airports
        if code in each.codes or (words and all(f" {word}" in each.words for word in words))
    ]

    def unlikeliness(airport: Airport) -> tuple[int, ...]:
        whole = code in airport.codes or _has_words(airport, text)
        # "Sion" is more likely the town than the strip in Brazil whose code it is.
        coded = code in airport.codes and text.isupper()
        in_name = all(word in _folded(airport.name) for word in words) or code in airport.codes
        ranks = not airport.in_use, not coded, not whole, airport.rank, not in_name
        return (code != airport.codes[0] or not coded, *ranks, len(airport.name))

    return sorted(found, key=unlikeliness)


def airport_named(airports: list[Airport], text: str) -> Airport:
    found, code = search(airports, text), text.strip().upper()
    if not found:
        advice = "Give its ICAO code or its name, or a place with --at"
        raise UserError(printable(f"there is no airfield `{text[:80]}` in the list. {advice}."))
    whole = [each for each in found if _has_words(each, text)]
    rivals = [each for each in whole if each.in_use] or whole
    if code in found[0].codes or len(rivals) == 1:
        return found[0] if code in found[0].codes else rivals[0]
    rivals = rivals or found
    some = ", ".join(f"{each.codes[0]} ({each.name})" for each in rivals[:5])
    raise UserError(
        printable(f"`{text[:80]}` is no one airfield's name; give a code, such as {some}.")
    )


def _has_words(airport: Airport, text: str) -> bool:
    return all(f" {word} " in airport.words for word in _folded(text).split())


def airports_of(runways: list[ListedRunway]) -> list[Airport]:
    """For when there is no list of them: each is where its first runway is."""
    airports: dict[str, Airport] = {}
    for runway in reversed(runways):
        if ends := [end.degrees for end in runway.ends if end.degrees]:
            (north, east), (far_north, far_east) = ends[0], ends[-1]
            middle = (north + far_north) / 2, east + math.remainder(far_east - east, 360) / 2
            code = runway.airport
            airports[code] = Airport((code,), _line(code), "", "", middle, 2, "")
    return list(airports.values())


def _rows(path: Path, what: str, needed: tuple[str, ...]) -> Iterator[dict[str, str]]:
    """By column name. Each field with a unit is empty or a number."""
    text = read_text(path, LARGEST_DOWNLOAD_BYTES)
    rows = csv.reader(io.StringIO(text), delimiter=separator_of(text), strict=True)
    written = filter(any, ([each.strip() for each in row] for row in rows))
    try:
        names = [each.casefold() for each in next(written, [])]
        if missing := [each for each in needed if each not in names]:
            fault = f"its first line has no column `{missing[0]}`"
            raise UserError(printable(f"{path}: is not OurAirports' list of {what}: {fault}."))
        with_units = [each for each in names if each.endswith(("_deg", "_degt", "_ft"))]
        for row in written:
            if len(row) < len(names):
                raise csv.Error(f"it has {len(row)} of {len(names)} fields")
            fields = dict(zip(names, row, strict=False))
            for key in with_units:
                if fields[key] and not _NUMBER.fullmatch(fields[key]):
                    raise csv.Error(f"{key} is `{fields[key][:40]}`, but must be like -12.5")
            yield fields
    except csv.Error as error:
        fault = f"is cut off or damaged at line {rows.line_num}: {error}"
        raise UserError(printable(f"{path}: {fault}.")) from None


def _end(row: dict[str, str], prefix: str) -> End:
    return End(
        row.get(f"{prefix}ident", "").upper().removesuffix(".0"),
        _degrees(row, prefix),
        _number(row, f"{prefix}elevation_ft", FOOT_M),
        _number(row, f"{prefix}heading_degt"),
    )


def _degrees(row: dict[str, str], prefix: str) -> Degrees | None:
    north, east = _number(row, f"{prefix}latitude_deg"), _number(row, f"{prefix}longitude_deg")
    if north is None or east is None or abs(north) > 90 or abs(east) > 180 or north == east == 0:
        return None
    return north, east


def _number(row: dict[str, str], key: str, unit: float = 1.0) -> float | None:
    return float(row[key]) * unit if row.get(key) else None


def _line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text[:150]).split())


def _folded(text: str) -> str:
    """So that "zurich" finds Zürich."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.sub(r"\W+", " ", plain.replace("ø", "o").replace("ł", "l"))
