"""chandelle challenge"""

import argparse
import json
import re
from pathlib import Path

from game.cli.output import remark
from game.cli.replay_files import log_at
from game.errors import UserError, printable
from game.files.folders import find, named_files
from game.files.saving import write_new
from game.missions.challenge import Challenge, load_challenge
from game.replay.file import Replay, find_replay, read_replay
from game.replay.sharing import challenge_in
from game.screens.destinations import ToChallenge

_FOR_KINDS = {"task": [".cup"], "world": [".cup", ".igc"], "write": [".cup", ".igc"]}


def run(options: argparse.Namespace) -> None:
    if options.json and not options.demo:
        raise UserError("--json reports the built-in pilot's flight, so it needs --demo too.")
    challenge, rival = _named(options)
    if options.write is not None:
        _write(challenge, Path(options.write))
        return
    if options.json:
        _report(challenge)
        return
    from game.app import game  # after the files are checked, so that errors are quick

    with game.opened(challenge.scenario, options.size, options.quality) as app:
        if rival:
            app.archive.runs.race(challenge, rival)
        app.router.open(ToChallenge(challenge, options.demo))
        game.run(app)


def _named(options: argparse.Namespace) -> tuple[Challenge, Replay | None]:
    """With the run to race, if it is one."""
    name, rival = options.name, None
    kind = Path(name).suffix.casefold()
    for flag, kinds in _FOR_KINDS.items():
        if getattr(options, flag) is not None and kind not in kinds:
            raise UserError(printable(f"--{flag} is for a {' or '.join(kinds)} file, not {name}."))
    if kind == ".cup":
        return _task(find_replay(name), options), None
    if kind == ".igc":
        from game.replay.igc.racing import race_of

        return race_of(log_at(find_replay(name), options))
    if kind == ".replay":
        challenge = challenge_in(rival := read_replay(find_replay(name)))
    else:
        lessons = named_files("lesson").keys() - named_files("challenge").keys()
        challenge = load_challenge(name, "lesson" if name.casefold() in lessons else "challenge")
    if options.aircraft is not None or (challenge.awaits_design and options.demo):
        challenge = _with_design(challenge, options.aircraft)
    return challenge, rival


def _task(path: Path, options: argparse.Namespace) -> Challenge:
    from game.missions.tasks.cup import Cup

    cup = Cup(path)
    number = 1 if options.task is None else cup.number_of(options.task)
    if options.task is None and len(cup.names) > 1:
        remark(f"{path}: this is its first task. --task chooses among them: {cup.listed()}.")
    from game.missions.tasks.setting import cup_challenge

    challenge, words = cup_challenge(cup, number, options.world, options.aircraft)
    remark(words and f"{path}: {words}")
    return challenge


def _write(challenge: Challenge, path: Path) -> None:
    from game.missions.writing import toml_of

    if path.suffix.casefold() != ".toml":
        raise UserError(printable(f"{path}: must end in .toml."))
    file = challenge.file
    write_new(path, toml_of(file.model_dump(exclude_unset=True), file.aircraft, file.world))
    print(printable(f"Wrote {path}"))


def _with_design(challenge: Challenge, name: str | None) -> Challenge:
    from game.missions.budget import entered

    starter = challenge.scenario.aircraft_path
    return entered(challenge, starter if name is None else find("aircraft", name))


def _report(challenge: Challenge) -> None:
    from game.missions.crew import demonstrate

    outcome = demonstrate(challenge).outcome
    assert outcome
    result = {
        "finished": not outcome.failure,
        "score": None if outcome.failure else outcome.score,
        "medal": outcome.medal,
        "failure": _plain(outcome.failure) or None,
    }
    print(json.dumps(result, indent=2, allow_nan=False))


def _plain(text: str) -> str:
    """With no keys to name, {nose_up} is "the nose-up control", and {100.0 m} is "100 m"."""
    text = re.sub(r"\{([a-z_]+)\}", lambda found: f"the {found[1].replace('_', '-')} control", text)
    return re.sub(r"\.0(?= \S+\})|[{}]", "", text)
