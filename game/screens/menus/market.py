"""Buying and choosing aircraft and liveries."""

from collections.abc import Callable
from functools import partial

from PIL import ImageColor

from game.career.market import LIVERIES, ForSale, Livery, aircraft_for_sale, money_words
from game.controls.labels import literal
from game.missions.jobs.terms import pay_share
from game.screens.screen import Feature, Screen
from game.services.archive import Archive
from game.ui.canvas import AMBER, DIM, FAINT, GREEN, Canvas
from game.ui.career_cards import draw_career, draw_facts
from game.ui.menu import Box, Item, Page, draw_card
from game.ui.postcards import aircraft_postcard, thumbnail


def _priced(
    screen: Screen, archive: Archive, item: Item, price: int, buy: Callable[[], bool]
) -> Item:
    """It asks first. Once it is bought, the item's own choice follows."""
    money = archive.career.file.money
    item = item._replace(value=money_words(price), tint=AMBER if price <= money else DIM)
    if price > money:
        return item._replace(choose=None, note=f"{money_words(price - money)} more to earn")

    def pay() -> None:
        screen.menu.back()
        if buy() and item.choose:
            item.choose()
            screen.notify(f"{literal(item.label)}: it is yours")

    answers = [Item(f"Buy for {money_words(price)}", pay, about=item.about)]
    page = Page(item.label, lambda: answers, f"You will have {money_words(money - price)} left.")
    return item._replace(choose=lambda: screen.menu.open(page), note="You can afford it")


def aircraft_page(screen: Screen, archive: Archive, feature: Feature) -> Page:
    career = archive.career
    fleet = sorted(
        aircraft_for_sale(),
        key=lambda each: (not career.owns(each.name), not career.holds(each.licence)),
    )

    def item(one: ForSale) -> Item:
        owned = career.owns(one.name)
        locked = not (owned or career.holds(one.licence))
        row = Item(
            one.title,
            partial(career.choose, aircraft=one.name),
            "In use" * (one.name == career.file.aircraft),
            literal(one.file.description[:600]),
            tint=GREEN,
            note="Yours",
            emblem=thumbnail(aircraft_postcard(one.name), locked),
        )
        if locked:
            needs = f"Needs the {one.licence.name.lower()} licence"
            return row._replace(choose=None, value=money_words(one.price), note=needs, locked=True)
        buy = partial(career.buy, "owned", one.name, one.price)
        return row if owned else _priced(screen, archive, row, one.price, buy)

    def show(_: float) -> None:
        name = fleet[page.focus].name if page.focus < len(fleet) else career.file.aircraft
        feature(aircraft=name, world=career.file.world, livery=career.file.livery.get(name, ""))

    def card(canvas: Canvas, area: Box) -> None:
        """Of the one that flies behind the menu."""
        draw_career(canvas, area, career)
        aircraft, units = screen.sim.player.aircraft, screen.inputs.labels.units
        mass_kg, y = aircraft.file.mass.mass_kg, area.y + area.height - 56
        facts = [
            ("Cruises at", units.speed.words(aircraft.cruise_m_s)),
            ("Lands at", units.speed.words(aircraft.approach_m_s)),
            ("Mass", f"{mass_kg:,.0f} kg"),
            ("Pay for a job", f"× {pay_share(mass_kg):.2f}"),
        ]
        draw_card(canvas, area._replace(y=y), 56)
        draw_facts(canvas, area.x + 18, y + 17, area.width - 30, facts)

    page = Page("Aircraft", lambda: [item(each) for each in fleet], tick=show, tall=True)
    page.card = card
    return page


def liveries_page(screen: Screen, archive: Archive, feature: Feature) -> Page:
    career, keys = archive.career, ["", *LIVERIES]

    def item(key: str) -> Item:
        livery = LIVERIES.get(key)
        row = Item(
            livery.name if livery else "As it was built",
            partial(career.paint, key),
            "In use" * (key == career.livery),
            tint=GREEN,
            note="Yours",
            emblem=partial(_draw_swatch, livery)
            if livery
            else thumbnail(aircraft_postcard(career.file.aircraft)),
        )
        if not livery or key in career.file.liveries:
            return row
        buy = partial(career.buy, "liveries", key, livery.price)
        return _priced(screen, archive, row, livery.price, buy)

    def show(_: float) -> None:
        livery = keys[page.focus] if page.focus < len(keys) else career.livery
        feature(aircraft=career.file.aircraft, world=career.file.world, livery=livery)

    page = Page("Liveries", lambda: [item(each) for each in keys], tick=show, tall=True)
    page.card = lambda canvas, area: draw_career(canvas, area, career)
    page.focus = keys.index(career.livery) if career.livery in keys else 0
    return page


def _draw_swatch(livery: Livery, canvas: Canvas, box: Box) -> None:
    for color, top, high in (
        (livery.base, 0, 1),
        (livery.accent, 0.5, 0.2),
        (livery.dark, 0.74, 0.1),
    ):
        red, green, blue = (part / 255 for part in ImageColor.getrgb(color)[:3])
        place = box.x, box.y + top * box.height, box.width, high * box.height
        canvas.box(*place, (red, green, blue, 1.0), radius=4 * (high == 1))
    canvas.box(*box, FAINT, radius=4, outline=1)
