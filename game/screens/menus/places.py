"""Finding a real place, and making it a world."""

import dataclasses
import itertools
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from game.controls.devices import Press
from game.controls.labels import literal
from game.errors import UserError
from game.files.folders import named_files
from game.files.saving import is_stem, safe_stem
from game.mapping.airports import AIRPORTS_FILE, Airport, read_airports, search
from game.mapping.coordinates import degrees_words, find_degrees, parse_degrees
from game.mapping.download import AIRPORTS
from game.mapping.gathering import USUAL_WIDTH_M, Wish, fetch_airports
from game.mapping.making import Made, make_place
from game.mapping.progress import Watcher
from game.screens import destinations as to
from game.screens.menus.typed_line import Line, TypingPage
from game.screens.screen import Screen
from game.services.errand import Errand
from game.sim.free_flight import free_flight
from game.ui import prose
from game.ui.canvas import AMBER, DIM, FAINT, GREEN, Canvas
from game.ui.menu import Box, Item, Page, choice, draw_card, switch
from game.world.description import elevation_kind

T = TypeVar("T")

_SIZES_KM = 10, 20, 40, 50, 80, 100
_MOST_FOUND = 40
_KINDS = "A large airport", "An airport", "A small airfield", "No runway in use"


class PlaceMaker:
    """`arrive` takes the name of the new world, and lays the menu out for it."""

    def __init__(self, screen: Screen, arrive: Callable[[str], None]) -> None:
        self._screen, self._menu, self._arrive = screen, screen.menu, arrive
        self._airports: list[Airport] = []
        self._listing: Errand[list[Airport]] | None = None

    def open_search(self) -> None:
        line = Line()
        if (kept := AIRPORTS.cached(AIRPORTS_FILE)).is_file():
            self._listing = Errand(lambda _: read_airports(kept))

        @lru_cache(1)
        def found(text: str, _: int) -> list[Item]:
            if find_degrees(text):
                return [self._coordinates_item(text)]
            fits = search(self._airports, text) if len(text) > 1 else []
            return [self._airport_item(each) for each in fits[:_MOST_FOUND]]

        def items() -> list[Item]:
            rows = found(line.text.strip(), len(self._airports))
            pad = line.gamepad_items() if self._screen.inputs.devices.in_hand else []
            if not (rows or self._airports or self._listing):
                about = literal(f"This fetches the list of airfields from {AIRPORTS.host}, once.")
                rows = [Item("Search", self._fetch_list, about=about)]
            state = "Reading the list" if self._listing else "Nothing fits" * (len(line.text) > 1)
            first = rows[0] if rows else Item("", value=state)
            about = first.about or "Or drop elevation files on the window."
            field = Item(line.shown, first.choose, "" if rows else state, about)
            return [field, *pad, *rows]

        def tick(_: float) -> None:
            if self._listing and self._listing.outcome.done():
                outcome, self._listing = self._listing.outcome, None
                self._airports = [] if outcome.exception() else outcome.result()

        words = "Type a town or an airfield, or paste a latitude and longitude or a map's link."
        self._menu.open(TypingPage("Real place", items, words, tick=tick, line=line))

    def open_files(self, path: Path) -> None:
        self._open_wish(Wish("", path.name.partition(".")[0], elevation=(path,)))

    def _fetch_list(self) -> None:
        def take(airports: list[Airport], _: list[str]) -> None:
            self._airports = airports

        self._run("Airfields", fetch_airports, take)

    def _coordinates_item(self, text: str) -> Item:
        try:
            degrees = parse_degrees(text)
        except UserError as error:
            return Item("Nowhere on Earth", about=str(error), locked=True)
        wish = Wish("", "My place", at_deg=degrees)
        return Item(degrees_words(degrees), partial(self._open_wish, wish), about="Go on.")

    def _airport_item(self, airport: Airport) -> Item:
        wish = Wish("", airport.short_name, at_deg=airport.degrees)
        where = ", ".join(filter(None, (airport.name, airport.town, airport.country)))
        about = literal(f"{where}\n{_KINDS[airport.rank]}, at {degrees_words(airport.degrees)}.")
        code = f"{airport.codes[0]}  {airport.country}"
        return Item(airport.short_name, partial(self._open_wish, wish), code, about)

    def _open_wish(self, wish: Wish) -> None:
        line = Line(wish.title)

        def change(**keys: object) -> None:
            nonlocal wish
            wish = dataclasses.replace(wish, **keys)  # type: ignore[arg-type]

        def dropped(path: Path) -> bool:
            if elevation := bool(elevation_kind(path.name) or path.is_dir()):
                change(elevation=(*wish.elevation, path))
            elif runways := path.suffix.casefold() == ".csv":
                change(runways=path)
            return elevation or runways

        def make() -> None:
            title = line.text.strip()[:60] or wish.title
            named = dataclasses.replace(wish, name=_free_name(title), title=title)
            self._run(title, partial(make_place, named), self._show)

        def items() -> list[Item]:
            sizes: list[tuple[float | None, str]] = [(1000 * km, f"{km} km") for km in _SIZES_KM]
            sizes = [(None, "To fit")] * bool(wish.elevation) + sizes
            width_m = wish.width_m or (None if wish.elevation else USUAL_WIDTH_M)
            pad = line.gamepad_items() if self._screen.inputs.devices.in_hand else []
            return [
                Item("Make it", make, about=literal(_sources_words(wish))),
                Item(line.shown, value="Name", about="Type to rename it."),
                *pad,
                choice(
                    "Size",
                    sizes,
                    width_m,
                    lambda new: change(width_m=new),
                    "Over 50 km, it takes a minute or so to make, and 2 GB of memory.",
                ),
                switch(
                    "Sea",
                    wish.has_sea,
                    lambda new: change(has_sea=new),
                    "Turn it off if dry land below sea level comes out flooded.",
                ),
            ]

        words = degrees_words(wish.at_deg) if wish.at_deg else "Drop more tiles, or runways.csv."
        self._menu.open(TypingPage("New world", items, words, line=line, dropped=dropped))

    def _run(
        self, title: str, task: Callable[[Watcher], T], then: Callable[[T, list[str]], None]
    ) -> None:
        errand, menu = Errand(task), self._menu

        def cancel() -> None:
            errand.cancel()
            menu.pages.pop()

        def listen(press: Press) -> bool:
            if backs := press.control in ("Escape", "b"):
                cancel()
            return backs

        def tick(_: float) -> None:
            if errand.outcome.done():
                menu.pages.pop()
                try:
                    then(errand.outcome.result(), errand.notes)
                except UserError as error:
                    self._screen.stage.notices.tell(str(error), again=True)

        def card(canvas: Canvas, area: Box) -> None:
            draw_card(canvas, area, 76)
            x, width = area.x + 18, area.width - 36
            canvas.text(x, area.y + 26, prose.shortened(canvas, errand.task, 15, width), 15)
            canvas.box(x, area.y + 50, width, 6, FAINT, radius=3)
            canvas.box(x, area.y + 50, max(width * errand.share, 6), 6, GREEN, radius=3)

        rows = [Item("Cancel", cancel)]
        menu.open(
            TypingPage(title, lambda: rows, "", card, False, listen, tick, dropped=lambda _: True)
        )

    def _show(self, made: Made, notes: list[str]) -> None:
        screen, file, name = self._screen, made.file, made.path.stem
        self._arrive(name)

        def card(canvas: Canvas, area: Box) -> None:
            lines = prose.lay_out(canvas, file.credit, 11, area.width - 36)
            warnings = prose.lay_out(canvas, " ".join(notes), 14, area.width - 36) * bool(notes)
            height = prose.LEADING * (11 * len(lines) + 14 * len(warnings)) + 24
            draw_card(canvas, area._replace(y=(top := area.y + area.height - height)), height)
            top = prose.draw_lines(canvas, area.x + 18, top + 20, warnings, 14, AMBER)
            prose.draw_lines(canvas, area.x + 18, top, lines, 11, DIM)
            if screen.sim.scenario.world_path == made.path:
                side = min(area.width, area.height - height - 12)
                chart = screen.stage.chart_of(screen.sim.world)
                width_m = file.terrain.width_m or 0.0
                chart.draw(canvas, Box(area.x, area.y, side, side), None, 0.0, [], width_m)

        fields = ", ".join(dict.fromkeys(each.name for each in file.runway))
        rows = [
            screen.way_to("Fly there", to.ToFreeFlight(partial(free_flight, "trainer", name))),
            Item("Choose an aircraft", screen.menu.back),
        ]
        words = f"{file.description} It needs no network from now on.\n\nAirfields: {fields}."
        screen.menu.open(Page(file.name, lambda: rows, literal(words), card))


def _free_name(title: str) -> str:
    stem, taken = safe_stem(title.casefold()) or "place", named_files("world")
    names = itertools.chain([stem], (f"{stem}-{at}" for at in itertools.count(2)))
    return next(each for each in names if each not in taken and is_stem(each))


def _sources_words(wish: Wish) -> str:
    own = [each.name for each in (*wish.elevation, wish.runways) if each]
    reads = f"It reads {', '.join(own[:6])}{' and more' * (len(own) > 6)}. " * bool(own)
    if not wish.hosts:
        return reads + "It doesn't go on the network."
    wanted = ["the elevation"] * (not wish.elevation) + ["the runways"] * (not wish.runways)
    return f"{reads}It fetches {' and '.join(wanted)} from {' and '.join(wish.hosts)}."
