"""The commands, and the flags of each. It imports nothing heavy, so that --help is quick."""

import argparse
import math
import re
from collections.abc import Callable, Sequence

from game import choices

_SIZE_LIMITS_PX = (16, 8192)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"chandelle {version('chandelle')}")
        parser.exit()


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chandelle",
        description="A small flight game with real aerodynamics. With no command: the menu.",
        epilog="An aircraft, world or scenario is a name from `chandelle list`, or a file's path.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, module: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        added.set_defaults(module=module)
        return added

    fly = command("fly", "fly", "go straight into flight")
    fly.add_argument("aircraft", nargs="?", default="trainer", help="default: trainer")
    fly.add_argument("--world", default="hills", help="default: hills")
    _one_of(
        fly,
        "--start",
        ["air", "runway", "aerotow", "final", "ridge"],
        help="default: air; runway for a car, ridge for a model glider",
    )
    fly.add_argument(
        "--physics-hz",
        type=_number(choices.LOWEST_RATE_HZ, choices.HIGHEST_RATE_HZ),
        default=choices.DEFAULT_RATE_HZ,
        metavar="N",
        help="physics steps a second (default: %(default)g)",
    )
    _one_of(fly, "--stepping", choices.STEPPINGS, default="auto")
    _one_of(fly, "--quality", choices.QUALITIES, help="default: by the time that frames take")
    _one_of(fly, "--assists", choices.ASSIST_LEVELS, help="default: as in the settings")
    fly.add_argument("--runway", metavar="NAME", help="default: the world's first")
    _one_of(fly, "--sky", choices.SKY_NAMES, default="usual", help="default: the world's usual one")
    limits: tuple[float, float]
    for flag, limits, unit, purpose in (
        ("--time", (0, 24), "HOUR", "of day"),
        ("--wind", (0, 150), "M_S", "10 m above the ground"),
        ("--wind-from", (-360, 360), "DEG", "its direction"),
        ("--turbulence", (0, 1), "SHARE", "from 0 to 1"),
        ("--thermals", (0, 15), "M_S", "their strength"),
        ("--visibility", (20, 1e6), "M", "how far one can see"),
        ("--cloud-cover", (0, 1), "SHARE", "from 0 to 1, which is overcast"),
        ("--cloud-base", (200, 12_000), "M", "above sea level"),
        ("--rain", (0, 1), "SHARE", "from 0 to 1"),
        ("--ballast", (0, 1), "SHARE", "how full the water tanks are"),
    ):
        fly.add_argument(flag, type=_number(*limits), metavar=unit, help=purpose)
    for flag, purpose in (
        ("--sun-thermals", "thermals follow the ground and the sun, and not a grid"),
        ("--wave", "a strong wind makes wave behind mountains"),
        ("--rotor", "the wind parts from the ground behind a crest"),
    ):
        fly.add_argument(flag, action=argparse.BooleanOptionalAction, help=purpose)
    fly.add_argument("--size", type=_size, metavar="WxH", help="of the window")
    fly.add_argument("--log", metavar="FILE.csv", help="write every physics step here")

    sim = command("sim", "sim", "fly a scenario with no window, and write it as CSV")
    sim.add_argument("scenario")
    sim.add_argument("-o", "--output", metavar="FILE.csv", help="default: standard output")

    sim.add_argument("--track", metavar="NAME", help="write this traffic's CSV instead")
    sim.add_argument("--replay", metavar="FILE.replay", help="also write the flight as a replay")

    shot = command("shot", "shot", "draw one frame of a scenario, with no display")
    shot.add_argument("scenario")
    shot.add_argument("-o", "--output", metavar="FILE.png", required=True)
    shot.add_argument("--track", metavar="NAME", help="follow this traffic instead")
    shot.add_argument(
        "--at",
        type=_number(0, choices.LONGEST_FLIGHT_S),
        metavar="SECONDS",
        help="default: the scenario's, or 0",
    )
    _one_of(shot, "--camera", choices.CAMERAS, help="default: the scenario's, or chase")
    shot.add_argument(
        "--size", type=_size, default=(1280, 720), metavar="WxH", help="default: 1280x720"
    )
    _one_of(shot, "--quality", choices.QUALITIES, default="high")

    check = command("check", "check", "flight-test an aircraft, and report")
    check.add_argument("aircraft")
    check.add_argument("other", nargs="?", help="a second aircraft, to compare with the first")
    check.add_argument("--json", action="store_true", help="write the figures as JSON")
    check.add_argument("--plot", metavar="FILE.png", help="draw a three-view and the curves")
    check.add_argument("--html", metavar="FILE.html", help="write the report as one web page")
    check.add_argument(
        "--sweep",
        metavar="KEY=FROM:TO[:COUNT]",
        help="test it at several values of one key, as in surface.wing.span_m=9:12:4",
    )
    for flag, limits, unit, purpose in (
        (
            "--airspeed",
            choices.CHECK_AIRSPEEDS_M_S,
            "M_S",
            "for the modes, derivatives and roll rate",
        ),
        ("--altitude", choices.CHECK_ALTITUDES_M, "M", "default: sea level"),
        ("--mass", choices.MASSES_KG, "KG", "default: the file's"),
        (
            "--alpha",
            choices.CHECK_ALPHAS_DEG,
            "DEG",
            "measure derivatives here, with controls neutral",
        ),
    ):
        check.add_argument(flag, type=_number(*limits), metavar=unit, help=purpose)

    lab = command("lab", "lab", "compare the ways of stepping the physics, side by side")
    lab.add_argument("--plot", metavar="FILE.png", help="draw error against rate, with no window")
    hangar = command("hangar", "hangar", "look an aircraft over, and put it in a wind tunnel")
    hangar.add_argument("aircraft", nargs="?", default="trainer", help="default: trainer")
    edit = command("edit", "edit", "open the workshop, to build or change an aircraft")
    edit.add_argument("aircraft", nargs="?", default="", help="default: it asks")
    challenge = command("challenge", "challenge", "fly a challenge, a lesson or a soaring task")
    challenge.add_argument(
        "name", help="a name, a path, a .cup task, or a replay or .igc log to race as a ghost"
    )
    challenge.add_argument(
        "--aircraft", help="your design, for a design challenge; any aircraft, for a .cup or .igc"
    )
    challenge.add_argument("--task", metavar="NAME|N", help="of a .cup file; default: its first")
    challenge.add_argument("--world", help="for a .cup or .igc; default: yours that holds it")
    challenge.add_argument(
        "--write", metavar="FILE.toml", help="write a .cup or .igc's course as a challenge file"
    )
    challenge.add_argument("--demo", action="store_true", help="the built-in pilot flies it")
    challenge.add_argument(
        "--json", action="store_true", help="with --demo: no window, and the result as JSON"
    )
    replay = command("replay", "replay", "watch a replay, or an IGC log over its place")
    replay.add_argument("file")
    for room in (
        command("menu", "menu", "open the main menu"),
        lab,
        hangar,
        edit,
        challenge,
        replay,
    ):
        room.add_argument("--size", type=_size, metavar="WxH", help="of the window")
        _one_of(room, "--quality", choices.QUALITIES)

    jobs = command("jobs", "jobs", "make jobs for any aircraft and world, as challenge files")
    jobs.add_argument("--write", metavar="FOLDER", help="default: only list them")
    jobs.add_argument(
        "--count", type=_whole(1, choices.MOST_JOBS), default=6, metavar="N", help="default: 6"
    )
    jobs.add_argument("--seed", type=_whole(0, 10**18), default=1, metavar="N", help="default: 1")
    jobs.add_argument("--world", default="hills", help="default: hills")
    jobs.add_argument("--aircraft", default="trainer", help="default: trainer")
    jobs.add_argument("--daily", action="store_true", help="today's job, and no other")
    jobs.add_argument("--json", action="store_true", help="list them as JSON")

    logbook = command("logbook", "logbook", "show your hours, licences and bests")
    logbook.add_argument("--json", action="store_true", help="write them as JSON")

    importing = command("import", "importing", "turn an AVL or XFLR5 design into an aircraft file")
    importing.add_argument("file", metavar="FILE.avl", help="its .mass and airfoils are used too")
    importing.add_argument(
        "-o", "--output", metavar="FILE.toml", help="default: a new aircraft in your folder"
    )
    importing.add_argument(
        "--mass",
        type=_number(*choices.MASSES_KG),
        metavar="KG",
        help="default: the .mass file's, or a guess",
    )
    _one_of(
        importing,
        "--unit",
        ["m", "mm", "cm", "in", "ft"],
        help="of its lengths; default: the .mass file's, or a guess",
    )

    place = command("place", "place", "make a real place into a world of your own")
    place.add_argument("name", nargs="?", help="of the new world; it is needed")
    middle = place.add_mutually_exclusive_group()
    middle.add_argument("--at", nargs="+", metavar="LAT,LON", help="its middle, as a map gives it")
    middle.add_argument("--airport", metavar="ICAO", help="its middle: an airfield's code or name")
    place.add_argument(
        "--size-km", type=_number(*choices.PLACE_SIZES_KM), metavar="N", help="default: 40"
    )
    place.add_argument("--elevation", nargs="+", metavar="FILE", help="in place of a download")
    place.add_argument("--runways", metavar="FILE.csv", help="in place of a download")
    place.add_argument("--no-sea", action="store_true", help="ground below sea level is dry")
    place.add_argument("--replace", action="store_true", help="a world of yours with this name")

    export = command(
        "export", "export", "write a replay as CSV, ACMI or IGC, or an aircraft as AVL or glTF"
    )
    export.add_argument("file", help="a replay, an IGC log or an aircraft")
    export.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="a replay's .csv, .acmi or .igc (default: standard output); "
        "an aircraft's .avl, .glb or .gltf",
    )
    _one_of(export, "--format", ["csv", "acmi", "igc"], help="default: by the output's name")

    export.add_argument("--track", metavar="NAME", help="write only this traffic")
    for playing in (replay, export):
        playing.add_argument("--world", help="for an IGC log; default: yours that holds it")
        playing.add_argument("--aircraft", help="for an IGC log; default: glider")

    bench = command("bench", "bench", "fly a fixed route, and report speed and memory")
    bench.add_argument("--json", action="store_true", help="write the figures as JSON")
    bench.add_argument(
        "--size", type=_size, default=(960, 540), metavar="WxH", help="default: 960x540"
    )
    _one_of(bench, "--quality", choices.QUALITIES, default="low")

    schema = command("schema", "schema", "print the JSON Schema of a kind of file, for editors")
    schema.add_argument(
        "kind",
        choices=[
            "aircraft",
            "world",
            "scenario",
            "challenge",
            "controls",
            "settings",
            "records",
            "career",
        ],
    )

    new = command("new", "new", "write an aircraft file of your own to start from")
    new.add_argument("name")
    new.add_argument("--from", dest="source", metavar="AIRCRAFT", help="copy this one")

    command("list", "listing", "list the aircraft, worlds, scenarios, lessons and challenges")
    return parser


def _one_of(
    command: argparse.ArgumentParser,
    flag: str,
    words: Sequence[str],
    default: str | None = None,
    help: str | None = None,
) -> None:
    """In any letter case."""
    help = help or (default and f"default: {default}")
    command.add_argument(flag, type=str.lower, choices=words, default=default, help=help)


def _number(least: float, most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise argparse.ArgumentTypeError(
                f"{text!r} must be a number from {least:g} to {most:g}"
            )
        return value

    return parse


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,19}", text.strip()) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"{text!r} must be a whole number from {least} to {most}"
            )
        return int(text)

    return parse


def _size(text: str) -> tuple[int, int]:
    least, most = _SIZE_LIMITS_PX
    found = re.fullmatch(r"(\d{1,6})\s*[xX×]\s*(\d{1,6})", text.strip())
    if not found or not all(least <= int(side) <= most for side in found.groups()):
        raise argparse.ArgumentTypeError(
            f"{text!r} must be like 1280x720, with sides from {least} to {most}"
        )
    return int(found[1]), int(found[2])
