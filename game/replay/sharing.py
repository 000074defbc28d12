"""A run as one file, with all that a friend needs to race it."""

import contextlib
import dataclasses
from typing import Any

from game.errors import UserError, printable
from game.missions.budget import design_challenges
from game.missions.challenge import Challenge, ChallengeFile, challenge_of
from game.missions.tasks.plains import saved_plain
from game.replay.file import CourseTable, Replay
from game.sim.scenario import Start
from game.world.finding import bare_name


def without_folders(file: ChallengeFile) -> ChallengeFile:
    """Those of its files are nobody else's business."""
    names: dict[str, Any] = {"aircraft": bare_name(file.aircraft), "world": bare_name(file.world)}
    names["start"] = _bare(file.start)
    if file.traffic:
        names["traffic"] = [
            each.model_copy(
                update={"aircraft": bare_name(each.aircraft), "start": _bare(each.start)}
            )
            for each in file.traffic
        ]
    return file.model_copy(update=names)


def _bare(start: Start) -> Start:
    return start.model_copy(
        update={"tug": bare_name(start.tug)} if start.launch == "aerotow" else {}
    )


def to_share(run: Replay, challenge: Challenge, score: float) -> Replay:
    """A ghost from before replays held their course gets it now."""
    flown = run.heading.course
    course = CourseTable(
        challenge=without_folders(challenge.file),
        passed_s=flown.passed_s if flown else [],
        hoops=bool(flown and flown.hoops),
        score=score,
        fingerprint=challenge.course,
    )
    heading = run.heading.model_copy(update={"course": course, "title": challenge.name[:200]})
    return dataclasses.replace(run, heading=heading)


def score_in(run: Replay) -> float | None:
    """None if it didn't finish, or doesn't say."""
    if not (course := run.heading.course):
        return None
    timed = course.challenge.score == "time" and len(course.passed_s) == len(course.challenge.goal)
    return round(course.passed_s[-1], 1) if course.score is None and timed else course.score


def challenge_in(run: Replay) -> Challenge:
    """From the player's own files where they make the same course, so that its bests count."""
    if not (course := run.heading.course):
        raise UserError(printable(f"{run.path}: is a free flight, with no course to race."))
    file = course.challenge
    file = file.model_copy(update={"name": file.name or run.heading.title})
    if plain := saved_plain(run.heading.world):
        file = file.model_copy(update={"world": str(plain)})
    for own in design_challenges() if file.design else ():
        # Its starter's folder is gone from the name, and the player's file knows where that is.
        with contextlib.suppress(UserError):
            theirs = challenge_of(file.model_copy(update={"aircraft": own.file.aircraft}), own.path)
            if own.course == (course.fingerprint or theirs.course):
                return own
    with contextlib.suppress(UserError):
        own = challenge_of(file, run.path)
        same_files = (own.scenario.world, own.scenario.aircraft.mass) == (
            run.heading.world,
            run.heading.aircraft.mass,
        )
        if own.course == course.fingerprint if course.fingerprint else same_files:
            return own
    return challenge_of(file, run.path, run.scenario())
