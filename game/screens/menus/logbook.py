"""The logbook's pages: flights with their tracks, places and bests."""

from functools import cache, partial

from game.career.catalog import everything
from game.career.discoveries import Discovery, discoveries_of
from game.career.logbook import Entry, totals_of
from game.controls.labels import literal
from game.physics.records import Floats
from game.screens.menus.entries import world_entries
from game.screens.screen import Feature, Screen
from game.services.archive import Archive
from game.services.dates import local_words
from game.ui.canvas import AMBER, DIM, WHITE, Canvas, Color, faded
from game.ui.career_cards import draw_facts, result_badge
from game.ui.menu import Box, Item, Page, draw_card
from game.units import clock_words, distance_words

_TRACKS_SHOWN, _POINTS_IN_ALL, _FLIGHTS_LISTED = 40, 1600, 2000
_KINDS = {"stunt": "Stunt", "strip": "Strip to land on", "place": "Place"}


def _draw_mapped(
    screen: Screen,
    canvas: Canvas,
    area: Box,
    facts: list[tuple[str, str]],
    tracks_m: list[tuple[Floats, Color]],
    places_m: tuple[Floats, ...] = (),
) -> None:
    """Facts over a map of the world behind the menu, if there is something to put on it."""
    side = min(area.width - 20, area.height - 74) * bool(tracks_m or places_m)
    area = area._replace(width=min(area.width, max(side + 20, 420)))
    draw_card(canvas, area, 62 + (side + 10) * bool(side))
    draw_facts(canvas, area.x + 18, area.y + 20, area.width - 36, facts)
    if side:
        square = Box(area.x + (area.width - side) / 2, area.y + 62, side, side)
        least_m = 12_000 if places_m else 2500
        chart = screen.stage.chart_of(screen.sim.world)
        chart.draw(canvas, square, None, 0.0, places_m, least_m, tracks_m=tracks_m)


def logbook_page(screen: Screen, archive: Archive, feature: Feature) -> Page:
    (entries, damaged), menu = archive.logbook.read(), screen.menu
    if damaged:
        screen.stage.notices.tell(f"{damaged[0]} can't be read, so the logbook leaves it out.")
    totals, found = totals_of(entries), sum(map(len, archive.career.file.found.values()))
    facts = [
        ("Hours", clock_words(totals.hours * 60)),
        ("Flights", str(totals.flights)),
        ("Landings", str(totals.landings)),
        ("Jobs", str(archive.career.file.jobs_done)),
        ("Found", str(found)),
    ]

    @cache
    def tracks(world: str) -> list[tuple[Floats, Color]]:
        own = [each.track_m for each in entries if each.world_name == world and each.north_m]
        own = own[:_TRACKS_SHOWN]
        stride = sum(map(len, own)) // _POINTS_IN_ALL + 1
        colors = [AMBER, *[faded(WHITE, 0.8)] * len(own)]
        return [(track[::stride], color) for track, color in zip(own, colors, strict=False)][::-1]

    def card(canvas: Canvas, area: Box) -> None:
        _draw_mapped(screen, canvas, area, facts, tracks(screen.sim.world.name))

    items = [
        Item("Flights", lambda: menu.open(_flights_page(screen, feature, entries))),
        Item("Bests", lambda: menu.open(_bests_page(archive))),
    ]
    for name, title, _ in world_entries():
        if name in ("hills", "islands") or title in archive.career.file.found:
            opener = partial(_open_places, screen, archive, feature, name)
            items.append(Item(f"Places in {title}", opener))
    return Page("Logbook", lambda: items, card=card)


def _flights_page(screen: Screen, feature: Feature, entries: list[Entry]) -> Page:
    def card(entry: Entry, canvas: Canvas, area: Box) -> None:
        facts = [
            ("Aircraft", entry.aircraft),
            ("Time", clock_words(entry.duration_s)),
            ("Distance", distance_words(entry.distance_m)),
            ("Landings", str(entry.landings)),
        ]
        mapped = screen.sim.world.name == entry.world_name and len(entry.track_m)
        _draw_mapped(screen, canvas, area, facts, [(entry.track_m, AMBER)] if mapped else [])

    def item(entry: Entry) -> Item:
        story = f"From {entry.departed or 'the air'}, in {entry.world_name}."
        story += f" Landed at {entry.arrived}." * bool(entry.arrived)
        story += f" {entry.ending}." * bool(entry.ending)
        return Item(
            entry.title,
            None,
            clock_words(entry.duration_s),
            literal(story),
            card=partial(card, entry),
            note=local_words(entry.started),
        )

    def show(_: float) -> None:
        if page.focus < len(items) and entries[page.focus].world_name != screen.sim.world.name:
            feature(world=entries[page.focus].world)

    items = [item(each) for each in entries[:_FLIGHTS_LISTED]]
    words = "" if items else "Fly first: every flight is entered."
    page = Page("Flights", lambda: items, words, tick=show, tall=True)
    return page


def _bests_page(archive: Archive) -> Page:
    items = [
        Item(
            each.best.challenge,
            None,
            each.words,
            badge=result_badge(each.medal),
            note="  ·  ".join(filter(None, (each.best.date, "an earlier course" * each.earlier))),
        )
        for each in archive.records.all_standings(everything())
    ]
    words = "" if items else "Finish a lesson or a challenge first."
    return Page("Bests", lambda: items, words, tall=True)


def _open_places(screen: Screen, archive: Archive, feature: Feature, name: str) -> None:
    feature(world=name)
    world = screen.sim.world
    found = set(archive.career.file.found.get(world.name, ()))
    everywhere = sorted(discoveries_of(world), key=lambda each: [*_KINDS].index(each.kind))
    facts = [
        (f"{kind}s", f"{sum(each.key in found for each in own)} of {len(own)}")
        for kind in _KINDS
        if (own := [each for each in everywhere if each.kind == kind])
    ]

    def item(one: Discovery) -> Item:
        return Item(
            one.name,
            about=f"{literal(one.about)} {one.terms}".strip(),
            card=lambda canvas, area: _draw_mapped(screen, canvas, area, facts, [], (one.place_m,)),
            tint=DIM,
            note=_KINDS[one.kind],
            badge=result_badge(None) if one.key in found else None,
        )

    items = [item(each) for each in everywhere]
    words = "Set one as your destination on the map, in free flight."
    screen.menu.open(Page(world.name, lambda: items, words, tall=True))
