"""The pause menu, and help."""

from game.controls.bindings import Action
from game.screens import destinations as to
from game.screens.cockpit import DRIVING_KEYS
from game.screens.flying import Flying
from game.screens.menus.controllers import controls_page
from game.screens.menus.flying import demo_items, replay_item, rewind_item
from game.screens.menus.logs import other_tasks_items
from game.screens.menus.settings import assists_item, camera_items, photo_item, settings_page
from game.screens.screen import Screen
from game.ui import panels
from game.ui.canvas import Canvas
from game.ui.menu import Box, Item, Page, choice, switch

_JITTER_ITEMS = (
    ("See it jitter", "Slow the physics down until the aircraft shakes by itself."),
    ("Cure the jitter", "Keep the slow physics, but average the forces of each step."),
    ("Back to normal physics", "Return to the usual number of steps a second."),
)

_MAP_WORDS = "See the land and the route.", "See what there is to find, and choose a destination."


def help_page(screen: Screen) -> Page:
    def card(canvas: Canvas, area: Box) -> None:
        device = screen.inputs.devices.in_hand or next(iter(screen.inputs.devices.connected), None)
        panels.draw_help(canvas, area, screen.inputs.labels, device)

    menu, words = screen.menu, "Drag to look around, and scroll to zoom."
    if screen.sim.player.aircraft.is_car:
        words += f"\n{DRIVING_KEYS}"
    items = [
        Item("Resume", menu.close),
        Item("Change the controls", lambda: menu.open(controls_page(screen))),
    ]
    return Page("Controls", lambda: items, words, card)


def _jitter_item(screen: Flying) -> Item:
    def choose() -> None:
        screen.menu.close()
        screen.act("jitter")

    jitter = screen.play.jitter
    label, about = _JITTER_ITEMS[1 + jitter.cured if jitter else 0]
    return Item(label, choose, screen.inputs.labels.on(None, "jitter"), about)


def _engine_items(screen: Flying) -> list[Item]:
    """A challenge decides for itself what fails."""
    play, aircraft = screen.play, screen.sim.player.aircraft
    count, held = aircraft.file.engine_count, play.pilot.controls
    items = []
    if count and not play.challenge:
        names = [f"Engine {n}" for n in range(1, count + 1)] if count > 1 else ["Stopped"]
        options = list(enumerate(["None", *names]))
        about = "Stop an engine, to practise flying without it."
        items.append(
            choice(
                "Engine failure", options, round(held.fail_engine), play.pilot.stop_engine, about
            )
        )
    stopped = held.fail_engine or screen.sim.player.state.engines["stopped"].any()
    if stopped and aircraft.has("feather") and not play.demo:
        about = "Turn the stopped blades edge on, for less drag. Also on {feather}"
        items.append(
            switch("Feather", held.feather > 0, lambda _: play.pilot.toggle("feather"), about)
        )
    return items


def pause_page(screen: Flying, at_map: bool = False) -> Page:
    menu, challenge = screen.menu, screen.play.challenge

    def card(canvas: Canvas, area: Box) -> None:
        side = min(area.width, 230)
        screen.draw_map(Box(canvas.width - side - 24, area.y, side, side))

    def items() -> list[Item]:
        return [
            Item("Resume", menu.close, about=challenge.file.description if challenge else ""),
            *screen.way_to_workshop(),
            Item("Restart", screen.restart, screen.inputs.labels.of("restart")),
            rewind_item(screen),
            Item("Map", screen.open_map, screen.inputs.labels.of("map"), _MAP_WORDS[not challenge]),
            *_engine_items(screen),
            Item("Assists and views", lambda: menu.open(options_page(screen))),
            *([] if screen.sim.player.aircraft.is_car else [_jitter_item(screen)]),
            Item("Controls", lambda: menu.open(help_page(screen))),
            photo_item(screen, screen.frame),
            replay_item(screen),
            *demo_items(screen),
            *other_tasks_items(screen, challenge),
            Item("Settings", lambda: menu.open(settings_page(screen, screen.preferences))),
            screen.way_to("Main menu", to.ToTitle()),
            screen.way_to("Quit", to.ToDesktop()),
        ]

    focus = [item.label for item in items()].index("Map") if at_map else 0
    return Page("Paused", items, card=card, focus=focus)


def options_page(screen: Flying) -> Page:
    """All that has a key but no gamepad button."""
    play, picture, sim = screen.play, screen.picture, screen.sim

    def toggle(label: str, on: bool, action: Action) -> Item:
        return switch(label, on, lambda _: screen.act(action), f"Also on {{{action}}}")

    def items() -> list[Item]:
        return [
            assists_item(screen.preferences),
            toggle("Hold heading", play.assists.heading_rad is not None, "heading_hold"),
            toggle("Hold altitude", play.assists.altitude_m is not None, "altitude_hold"),
            toggle("Mouse aim", screen.preferences.settings.mouse_aim, "mouse_aim"),
            *camera_items(screen),
            switch(
                "Small map",
                screen.shows_map,
                lambda new: setattr(screen, "shows_map", new),
                "Also on {map}",
            ),
            toggle("Airflow view", picture.shows_airflow, "airflow"),
            toggle("Smoke", play.pilot.controls.smoke > 0, "smoke"),
            choice(
                "Time",
                [(each, f"×{each:g}") for each in screen.paces],
                screen.pace,
                lambda new: setattr(screen, "pace", new),
            ),
            Item(
                "Physics rate",
                None,
                f"{sim.rate_hz:g} Hz",
                "Also on {rate_down rate_up}",
                lambda step: play.change_rate(step > 0),
            ),
            Item(
                "Stepping",
                play.next_stepping,
                sim.stepping,
                "Also on {stepping}",
                lambda _: play.next_stepping(),
            ),
        ]

    return Page("Assists and views", items)
