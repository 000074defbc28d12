"""The next thing to do."""

import contextlib
from typing import NamedTuple

from game.career.career import FIRST_WORLD, Career
from game.career.catalog import following, shipped_key
from game.career.licences import LICENCES, TRAVEL_LICENCE, Licence, licence_with
from game.career.market import aircraft_for_sale, money_words
from game.controls.labels import literal
from game.errors import UserError
from game.missions.challenge import Challenge, load_challenge
from game.screens import destinations as to


class Step(NamedTuple):
    label: str
    about: str
    destination: to.Destination
    first: bool = False  # it comes before trying again


def next_step(career: Career) -> Step:
    """A licence that is due, then what one has just opened, and else a job."""
    for licence in LICENCES.values():
        due = career.may_try_for(licence) and career.file.jobs_done >= licence.due_after_jobs
        if due and not career.holds(licence) and (step := _toward(career, licence)):
            return step
        if career.holds(licence) and (step := _purchase(career, licence)):
            return step
    if _should_travel(career):
        about = (
            "Your licence lets you work in the islands, with a dozen strips from easy to wicked."
        )
        return Step("Travel", about, to.ToTitle("travel"))
    coming = next((each for each in LICENCES.values() if not career.holds(each)), None)
    about = "Each job starts where the last one landed. A better medal pays more."
    if coming and (left := coming.due_after_jobs - career.file.jobs_done) > 0:
        more = "one more job" if left == 1 else f"{left} more jobs"
        about += f"\nAfter {more}, it is time for the {coming.name.lower()} licence."
    return Step("Find a job", about, to.ToTitle("jobs"))


def step_after(career: Career, challenge: Challenge) -> Step | None:
    """On through a licence's lessons, or the list of challenges."""
    folder, _, name = shipped_key(challenge).partition("/")
    if folder == "lessons" and (licence := licence_with(name)):
        step = None if career.holds(licence) else _toward(career, licence)
        step = step or next_step(career)
        return step._replace(label=f"Next: {step.label}", first=True)
    if not (coming := following(challenge)):
        return None
    return Step(f"Next: {coming.name}", coming.file.description, to.ToChallenge(coming))


def _should_travel(career: Career) -> bool:
    """For a couple of jobs after the licence that allows it, unless the player has gone."""
    file = career.file
    stayed = {file.world, *file.strip} == {FIRST_WORLD}
    lately = file.jobs_done < TRAVEL_LICENCE.due_after_jobs + 2
    return career.holds(TRAVEL_LICENCE) and stayed and lately


def _toward(career: Career, licence: Licence) -> Step | None:
    for number, name in enumerate(licence.syllabus, start=1):
        examined = name == licence.check_ride
        if career.passed(name) or (examined and not career.may_try_for(licence)):
            continue
        with contextlib.suppress(UserError):  # the school's page says what is wrong
            lesson = load_challenge(name, "lesson")
            place = "check ride" if examined else f"lesson {number} of {len(licence.lessons)}"
            about = f"{licence.name} licence, {place}. {lesson.file.description}"
            return Step(lesson.name, about, to.ToChallenge(lesson))
    return None


def _purchase(career: Career, licence: Licence) -> Step | None:
    """Only until the player has one of its class."""
    if licence.key in ("student", "private"):  # their jobs suit the trainer
        return None
    opened = [each for each in aircraft_for_sale() if each.licence is licence]
    if not opened or any(career.owns(each.name) for each in opened):
        return None
    if opened[0].price > career.file.money:
        return None
    title, price = literal(opened[0].title), money_words(opened[0].price)
    about = f"You have the licence and the money: the {title} is {price}."
    return Step("Buy an aircraft", about, to.ToTitle("aircraft"))
