"""Boards of jobs: the career's, the day's, and those for practice."""

import secrets
from collections.abc import Callable
from functools import lru_cache, partial

from game.career.market import money_words
from game.controls.labels import literal
from game.errors import UserError
from game.missions.challenge import Challenge
from game.missions.jobs.board import KIND_WORDS
from game.screens.backdrop import career_scene
from game.screens.menus.briefing import briefing_page, course_item
from game.screens.menus.entries import aircraft_entries, chosen, world_entries
from game.screens.menus.market import aircraft_page
from game.screens.screen import Feature, Screen
from game.services.archive import Archive
from game.services.dates import today
from game.services.settings import Preferences
from game.ui.menu import Item, Page, choice
from game.ui.postcards import kind_postcard, thumbnail

_LEVELS = {1: "easy", 2: "harder", 3: "hard"}


def _job_items(
    screen: Screen, archive: Archive, feature: Feature, offer: Callable[[], list[Challenge]]
) -> list[Item]:
    try:
        jobs = screen.stage.wait_for(offer, "Finding jobs")
    except UserError as error:
        return [Item("No jobs", about=literal(str(error)[:600]), note="A file can't be used")]
    items = []
    for job in jobs:
        table, terms = job.file.job, archive.work.terms(job)
        assert table and terms
        note = f"{KIND_WORDS[table.kind]}  ·  {_LEVELS[table.level]}"
        note += f"  ·  {money_words(table.pay)}" * terms.paid
        item = course_item(screen, archive, feature, job, note)
        items.append(item._replace(emblem=thumbnail(kind_postcard(table.kind))))
    why = "None suits this aircraft here. Try another aircraft, or another world."
    return items or [Item("No jobs", about=why, note="For this aircraft, in this world")]


def board_page(screen: Screen, archive: Archive, feature: Feature) -> Page:
    career, work = archive.career, archive.work

    def offer() -> list[Challenge]:
        at, last = work.strip(), career.file.strip.get(career.file.world)
        page.words = f"From {literal(at)}. " * bool(at) + page.words
        if not at:
            page.words += " This aircraft can use none of the strips here."
        elif last and last != at:
            page.words += f" This aircraft can't use {literal(last)}."
        return work.board()

    @lru_cache(1)
    def jobs(_board: int, _aircraft: str) -> list[Item]:
        page.focus, page.words = 0, f"You have {money_words(career.file.money)}."
        return _job_items(screen, archive, feature, offer)

    def items() -> list[Item]:
        file = career.file
        wait = partial(career.choose, board=file.board + 1)
        change = Item(
            "Change aircraft",
            lambda: screen.menu.open(aircraft_page(screen, archive, feature)),
            about="Each is offered the jobs that suit it.",
        )
        others = Item("Wait for other jobs", wait, about="It costs nothing.")
        return [*jobs(file.board, file.aircraft), others, *[change] * bool(file.owned)]

    def tick(_: float) -> None:
        """Either may need the progress screen, which can't show once a frame is begun."""
        feature(**career_scene(career)._asdict())
        jobs(career.file.board, career.file.aircraft)

    page = Page("Jobs", items, tick=tick, tall=True)
    tick(0)
    return page


def open_daily(screen: Screen, archive: Archive, feature: Feature) -> None:
    try:
        job = screen.stage.wait_for(partial(archive.work.daily, today()), "Finding the job")
    except UserError as error:
        screen.stage.notices.tell(str(error), again=True)
        return
    words = "The same for everybody. The next comes at midnight UTC."
    screen.menu.open(briefing_page(screen, archive, feature, job, words))


def practice_page(
    screen: Screen, preferences: Preferences, archive: Archive, feature: Feature
) -> Page:
    fleet, worlds = aircraft_entries(), world_entries()

    def open_board() -> None:
        now = preferences.settings
        aircraft, world = chosen(fleet, now.aircraft).name, chosen(worlds, now.world).name
        feature(aircraft=aircraft, world=world)
        seed = secrets.randbelow(10**9)
        offer = partial(archive.work.practice, aircraft, world, seed)
        jobs = _job_items(screen, archive, feature, offer)
        screen.menu.open(Page("Jobs", lambda: jobs, "For practice, with no pay.", tall=True))

    def items() -> list[Item]:
        now = preferences.settings
        return [
            Item("Find jobs", open_board, about="New ones each time."),
            choice(
                "Aircraft",
                [each[:2] for each in fleet],
                chosen(fleet, now.aircraft).name,
                lambda new: preferences.set(aircraft=new),
            ),
            choice(
                "World",
                [each[:2] for each in worlds],
                chosen(worlds, now.world).name,
                lambda new: preferences.set(world=new),
            ),
        ]

    return Page("Any job", items)
