"""chandelle challenge"""

import argparse
import json
import re

from game.errors import UserError
from game.files.folders import find, named_files
from game.missions.challenge import Challenge, load_challenge
from game.replay.file import find_replay, read_replay
from game.replay.sharing import challenge_in
from game.screens.destinations import ToChallenge


def run(options: argparse.Namespace) -> None:
    if options.json and not options.demo:
        raise UserError("--json reports the built-in pilot's flight, so it needs --demo too.")
    rival = None
    if options.name.casefold().endswith(".replay"):
        challenge = challenge_in(rival := read_replay(find_replay(options.name)))
    else:
        lessons = named_files("lesson").keys() - named_files("challenge").keys()
        is_lesson = options.name.casefold() in lessons
        challenge = load_challenge(options.name, "lesson" if is_lesson else "challenge")
    if options.aircraft is not None or (challenge.awaits_design and options.demo):
        challenge = _with_design(challenge, options.aircraft)
    if options.json:
        _report(challenge)
        return
    from game.app import game  # after the files are checked, so that errors are quick

    with game.opened(challenge.scenario, options.size, options.quality) as (app, sim):
        if rival:
            app.archive.runs.race(challenge, rival)
        app.router.open(ToChallenge(challenge, options.demo), sim)
        game.run(app)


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
