"""The settings page."""

from typing import TYPE_CHECKING

from game.app.menus.controllers import controls_page
from game.choices import AssistLevel
from game.ui.menu import Item, Page, choice, slider, switch

if TYPE_CHECKING:
    from game.app.app import App

_ASSISTS: dict[AssistLevel, str] = {
    "beginner": "It trims itself, keeps turns tidy, holds its bank, runs straight on the ground,"
    " and won't stall or roll over.",
    "some": "It trims itself and keeps turns tidy. Banks, stalls and spins are yours.",
    "none": "The aircraft as it is. {level} still levels the wings.",
}


def assists_item(app: "App") -> Item:
    def take(level: AssistLevel) -> None:
        app.assists_override = None
        app.set(assists=level)

    options = [(each, each.capitalize()) for each in _ASSISTS]
    return choice("Assists", options, app.assists, take, _ASSISTS[app.assists])


def settings_page(app: "App") -> Page:
    def items() -> list[Item]:
        now = app.settings
        graphics = [(each, each.capitalize()) for each in ("auto", "low", "medium", "high")]
        return [
            assists_item(app),
            Item("Keys and controllers", lambda: app.screen.menu.open(controls_page(app))),
            switch(
                "Mouse aim",
                now.mouse_aim,
                lambda on: app.set(mouse_aim=on),
                "Point with the mouse or trackpad, and the aircraft flies there.",
            ),
            switch(
                "Invert pitch",
                now.invert_pitch,
                lambda on: app.set(invert_pitch=on),
                "{nose_up} raises the nose.",
            ),
            choice(
                "Units",
                (("aviation", "Knots and feet"), ("metric", "Metric")),
                now.units,
                lambda new: app.set(units=new),
            ),
            choice(
                "Graphics",
                graphics,
                now.graphics,
                lambda new: app.set(graphics=new),
                "Auto chooses by the time that frames take.",
            ),
            switch("Full screen", now.full_screen, lambda on: app.set(full_screen=on)),
            slider(
                "Field of view",
                now.field_of_view_deg,
                (32, 100, 4),
                f"{now.field_of_view_deg:g}°",
                lambda new: app.set(field_of_view_deg=new),
                "From top to bottom, for the chase camera. The cockpit's is a little wider.",
            ),
            slider(
                "HUD size",
                now.hud_size,
                (0.5, 1.2, 0.1),
                f"{now.hud_size:.0%}",
                lambda new: app.set(hud_size=new),
            ),
            slider(
                "Volume",
                now.volume,
                (0, 1, 0.1),
                f"{now.volume:.0%}",
                lambda new: app.set(volume=new),
            ),
        ]

    return Page("Settings", items)
