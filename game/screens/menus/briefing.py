"""A lesson, challenge or job before it is flown: its row in a list, its card and its own page."""

import itertools
import math
from collections.abc import Callable
from functools import partial

import numpy as np

from game.career.career import pay_for
from game.career.market import money_words
from game.controls.labels import literal
from game.errors import UserError
from game.missions.challenge import MEDALS, Challenge
from game.missions.prices import PRICE_RULE
from game.missions.tables.common import Spot
from game.physics.records import Floats
from game.screens import destinations as to
from game.screens.menus.sharing import sharing_items
from game.screens.screen import Feature, Screen
from game.services.archive import Archive
from game.sim.start import given_place_m
from game.ui import prose
from game.ui.canvas import AMBER, DIM, WHITE, Canvas
from game.ui.career_cards import draw_facts, result_badge
from game.ui.medals import draw_medal
from game.ui.menu import Box, Item, Page, draw_card
from game.ui.postcards import course_postcard, draw_postcard, thumbnail
from game.units import distance_words
from game.world.description import Weather
from game.world.world import World

_HOURS = ((5, "Night"), (7.5, "Dawn"), (11, "Morning"), (14, "Noon"), (17.5, "Afternoon"))
_LATE_HOURS = ((18.8, "Sunset"), (20, "Dusk"), (25, "Night"))


def course_item(
    screen: Screen, archive: Archive, feature: Feature, challenge: Challenge, note: str = ""
) -> Item:
    """It leads to the briefing, or to the workshop if the aircraft is still to be designed."""
    card = CourseCard(screen, archive, challenge)
    medal, done = archive.records.medal(challenge), archive.records.standings(challenge)

    def choose() -> None:
        if challenge.awaits_design:
            screen.go(to.ToWorkshop(str(challenge.scenario.aircraft_path), challenge))
        else:
            screen.menu.open(briefing_page(screen, archive, feature, challenge))

    return Item(
        challenge.name,
        choose,
        about=challenge.file.description,
        card=card.draw,
        note=note or _aircraft_words(challenge),
        emblem=thumbnail(card.postcard),
        badge=result_badge(medal) if medal or (done and not challenge.file.medals) else None,
    )


def _aircraft_words(challenge: Challenge) -> str:
    if challenge.awaits_design:
        return "Your own design"
    return challenge.scenario.aircraft.name or challenge.file.aircraft


def briefing_page(
    screen: Screen, archive: Archive, feature: Feature, challenge: Challenge, words: str = ""
) -> Page:
    about, items = challenge.file.description, list[Item]()
    items.append(screen.way_to("Fly", to.ToChallenge(challenge), about))
    shown = "The built-in pilot flies it, with its stick in view."
    items.append(screen.way_to("Show me first", to.ToChallenge(challenge, demo=True), shown))
    items += sharing_items(screen, archive, challenge)
    card = CourseCard(screen, archive, challenge)
    tick = _showing_its_world(screen, feature, challenge)
    size = 28 if len(challenge.name) < 22 else 21
    return Page(challenge.name, lambda: items, words, card.draw, tick=tick, title_size=size)


def _showing_its_world(
    screen: Screen, feature: Feature, challenge: Challenge
) -> Callable[[float], None] | None:
    """The map is of the world behind the menu."""
    if screen.sim.world.file == challenge.scenario.world:
        return None
    return lambda _: feature(world=str(challenge.scenario.world_path))


def weather_words(weather: Weather) -> str:
    """With quantities in braces."""
    hour = next(name for until_h, name in _HOURS + _LATE_HOURS if weather.time_of_day_h < until_h)
    wind = f"{{{weather.wind_m_s:.1f} m/s}} from {round(weather.wind_from_deg) % 360:03d}°"
    parts = {
        hour: True,
        wind if weather.wind_m_s >= 0.5 else "calm": True,
        "gusts": weather.turbulence >= 0.12,
        "rain": weather.rain > 0,
        "overcast": (weather.cloud_cover or 0) > 0.85 and not weather.rain,
        "mist": (weather.visibility_m or math.inf) < 5000,
        "thermals": weather.thermals_m_s >= 3,
    }
    return ", ".join(words for words, true in parts.items() if true)


class CourseCard:
    def __init__(self, screen: Screen, archive: Archive, challenge: Challenge) -> None:
        self._screen, self._archive, self._challenge = screen, archive, challenge
        self.postcard = course_postcard(challenge)
        self._mapped: tuple[World | None, list[Floats]] = None, []

    def draw(self, canvas: Canvas, area: Box) -> None:
        challenge, labels, file = self._challenge, self._screen.inputs.labels, self._challenge.file
        best, x, width = self._archive.runs.best(challenge), area.x + 18, area.width - 36
        notes = [
            f"Your best on an earlier course: {each.words}" + f", {each.medal}" * bool(each.medal)
            for each in self._archive.records.standings(challenge)
            if each.earlier
        ]
        note = PRICE_RULE if file.design and file.design.cost else file.medals_note
        lines = prose.lay_out(canvas, "\n".join([*notes[:1], note]).strip(), 12, width)
        lines = [each for each in lines[:3] if each]
        under = 66 + 40 * bool(file.medals) + 12 * prose.LEADING * len(lines)
        high = min(area.height - under - 14, 0.46 * area.width)
        draw_card(canvas, area, high + under + 14)
        self._draw_pictures(canvas, Box(area.x + 10, area.y + 10, area.width - 20, high))
        facts = [
            ("Aircraft", _aircraft_words(challenge)),
            ("Weather", labels.fill(weather_words(file.weather))),
        ]
        if file.job and (legs := [*itertools.pairwise(self._mapped[1])]):
            facts.append(("Route", distance_words(sum(math.dist(*each) for each in legs))))
        if file.medals and not (file.job and best is None):
            facts.append(("Your best", "None yet" if best is None else file.score_words(best)))
        y = area.y + high + 30
        draw_facts(canvas, x, y, width, facts)
        if file.medals:
            self._draw_medals(canvas, x, y + 56, width, best)
        prose.draw_lines(canvas, x, y + 46 + 40 * bool(file.medals), lines, 12, DIM)

    def _draw_medals(
        self, canvas: Canvas, x: float, y: float, width: float, best: float | None
    ) -> None:
        challenge, file = self._challenge, self._challenge.file
        won = file.medal(best) if best is not None else None
        terms = self._archive.work.terms(challenge)
        for index, medal in enumerate(MEDALS[::-1]):
            left = x + width * index / 3
            earned = won is not None and MEDALS.index(won) <= MEDALS.index(medal)
            draw_medal(canvas, left + 11, y, 11, medal, earned)
            words = file.score_words(getattr(file.medals, medal))
            canvas.text(left + 28, y, words, 14, WHITE)
            if terms and terms.paid:
                pay = money_words(pay_for(challenge, medal))
                canvas.text(left + 35 + canvas.text_width(words, 14), y, pay, 14, AMBER)

    def _draw_pictures(self, canvas: Canvas, box: Box) -> None:
        world = self._screen.sim.world
        if self._mapped[0] is not world:
            self._mapped = world, _route(world, self._challenge)
        places_m = self._mapped[1]
        side = box.height * bool(places_m)
        draw_postcard(canvas, box._replace(width=box.width - side - 8 * bool(side)), self.postcard)
        if places_m:
            north, east = (places_m[min(1, len(places_m) - 1)] - places_m[0])[:2].tolist()
            chart = partial(self._screen.stage.chart_of(world).draw, canvas)
            square = Box(box.x + box.width - side, box.y, side, side)
            chart(square, places_m[0], math.atan2(east, north), places_m[1:], 1500)


def _route(world: World, challenge: Challenge) -> list[Floats]:
    """The start and the goals, if they lie in the world that is at hand."""
    start = challenge.scenario.file.start
    if world.file != challenge.scenario.world:
        return []
    try:
        places_m = [given_place_m(start, world)]
        if start.final or start.runway is not None or start.launch == "aerotow":
            places_m = [world.runway(start.runway or "").place_m(-1600 * start.final)]
        for goal in challenge.file.goal:
            if spot := next((part for _, part in goal if isinstance(part, Spot)), None):
                places_m.append(np.array([spot.north_m, spot.east_m]))
            elif goal.land:
                places_m.append(world.runway(goal.land.runway).place_m(100))
    except UserError:
        return []
    return places_m


def broken_items(screen: Screen, broken: dict[str, str]) -> list[Item]:
    tell = screen.stage.notices.tell
    return [
        Item(name, partial(tell, why, True), "Can't be read", literal(why[:600]))
        for name, why in broken.items()
    ]
