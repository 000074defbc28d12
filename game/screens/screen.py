"""What every screen has."""

from collections.abc import Callable

import pygame

from game.controls.bindings import Action
from game.controls.devices import Change, Press
from game.screens import destinations as to
from game.services.inputs import Inputs
from game.services.picture import Picture
from game.services.stage import Stage
from game.sim.simulation import Simulation
from game.ui import prose
from game.ui.canvas import DARK, WHITE
from game.ui.menu import Item, Menu, Point

Feature = Callable[..., None]  # a menu calls it to change the scene behind it


class Screen:
    """The app draws its menu over it, and sends input there while one is open."""

    menu_keys = "{back}"
    indoors = False  # it draws no land, so its frames are cheap and say nothing about a preset

    def __init__(
        self, stage: Stage, inputs: Inputs, sim: Simulation, picture: Picture | None = None
    ) -> None:
        self.stage, self.inputs, self.sim, self.menu = stage, inputs, sim, Menu(stage.speaker.play)
        self.notify, self.picture = stage.notices.notify, picture or stage.picture_of(sim)
        self.destination: to.Destination | None = None
        self.from_workshop = False

    def go(self, destination: to.Destination) -> None:
        """The app takes it from here, once this screen has returned."""
        self.destination = destination

    def way_to(self, label: str, destination: to.Destination, about: str = "") -> Item:
        return Item(label, lambda: self.go(destination), about=about)

    def mark_as_test_flight(self) -> None:
        """Of an aircraft that waits in the workshop."""
        self.from_workshop, self.menu_keys = True, "{workshop} workshop  " + self.menu_keys

    def way_to_workshop(self) -> list[Item]:
        item = self.way_to("Back to the workshop", to.ToWorkshopAgain())
        return [item._replace(value=self.inputs.labels.on(None, "workshop"))] * self.from_workshop

    def visit_workshop(self) -> None:
        """On the workshop's key."""
        if self.from_workshop:
            self.go(to.ToWorkshopAgain())

    @property
    def aiming(self) -> bool:
        """With the mouse, which is then held in the window."""
        return False

    @property
    def restless(self) -> bool:
        """Indoors: its picture is changing from frame to frame."""
        return False

    @property
    def bare(self) -> bool:
        """This frame is to have no menu or notice over it."""
        return False

    def run(self, frame_s: float) -> None:
        """Move on, and draw."""
        raise NotImplementedError

    def pause(self) -> None:
        """Open its menu. None is open."""

    def act(self, action: Action) -> None:
        """On a press, with no menu open."""

    def intercept(self, event: pygame.event.Event) -> bool:
        """Its chance at an event before anything else has it. Returns whether it used it."""
        return False

    def press(self, press: Press) -> bool:
        """On any release, and any press with no menu open. Returns whether it used it."""
        return False

    def confirm(self) -> None:
        """On Enter, with no menu open."""

    def change(self, change: Change) -> None:
        """On every press and release, even under a menu."""

    def move_mouse(self, point: Point, by: Point, dragging: bool) -> None:
        """`by` is in window heights."""
        if dragging:
            self.picture.camera.drag(*by)

    def scroll(self, notches: float) -> None:
        self.picture.camera.zoom(notches)

    def click(self, point: Point) -> None:
        pass

    def let_go(self) -> None:
        """Of a mouse button."""

    def uncover(self) -> None:
        """Photo mode, which had the input meanwhile, has ended."""

    def close(self) -> None:
        pass

    def follow_next(self) -> None:
        self.picture.set_followed(self.picture.followed + 1)
        self.notify("" if self.sim.vehicles[1:] else "There is no other aircraft to follow")

    def draw_whom_it_follows(self) -> None:
        if self.picture.followed:
            name = self.sim.vehicles[self.picture.followed].name[:40]
            key = self.inputs.labels.of("follow")
            words = f"Following {name}" + f"   ·   {key} next" * bool(key)
            self.stage.canvas.pill(self.stage.canvas.width / 2, 160, words, 13, WHITE, DARK)

    def draw_keys(self, text: str) -> None:
        canvas = self.stage.canvas
        if not self.menu:
            words, bottom = self.inputs.labels.fill(text), canvas.height - 6
            high = prose.draw_plate(canvas, bottom, words, 12, canvas.width - 20, upward=True)
            canvas.foot_px = high * canvas.scale
