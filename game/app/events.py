"""Sending each event to the open menu, or else to the screen."""

from pathlib import Path

import pygame

from game.app.router import Router
from game.controls.bindings import Action
from game.controls.devices import Change, Plug, Press
from game.controls.navigation import Navigator
from game.screens.destinations import ToDesktop, ToFile
from game.services.inputs import Inputs
from game.services.settings import Preferences
from game.services.stage import Stage
from game.ui.menu import Box


class Events:
    def __init__(
        self, router: Router, stage: Stage, inputs: Inputs, preferences: Preferences
    ) -> None:
        self._router, self._stage = router, stage
        self._inputs, self._preferences, self._navigator = inputs, preferences, Navigator()
        self.focused, self.minimized = True, False
        self.corner: dict[Action, Box] = {}  # the hints at the top right, which are buttons too

    def take(self, events: list[pygame.event.Event], frame_s: float) -> None:
        for event in events:
            if self._router.screen.intercept(event):
                self._follow()
                continue
            self._take_window(event)
            self._take_mouse(event)
            self._follow()
            if event.type == pygame.AUDIODEVICEREMOVED:  # SDL would play on into nothing
                self._stage.speaker.close()
                self._stage.find_sound()
            self._take_signals(self._inputs.devices.translate(event))
        for signals in self._inputs.devices.look(frame_s):
            self._take_signals(signals)
        self._inputs.ignore_input_s -= frame_s
        if menu := self._router.screen.menu:
            if move := self._navigator.repeat(min(frame_s, 0.1)):
                menu.move(move)
            if menu and (tick := menu.pages[-1].tick):
                tick(frame_s)
        self._follow()

    def _follow(self) -> None:
        if self._router.screen.destination:
            self._router.follow()
            self._navigator.let_go()

    def _pause(self) -> None:
        if not self._router.screen.menu:
            self._router.screen.pause()

    def _take_window(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._router.open(ToDesktop())
        elif event.type == pygame.DROPFILE:
            self._pause()  # in case it can't be used
            self._router.screen.go(ToFile(Path(event.file)))
        elif event.type == pygame.WINDOWMINIMIZED:
            self.minimized = True
            self._pause()
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWEXPOSED):
            self.minimized = False
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self.focused = event.type == pygame.WINDOWFOCUSGAINED

    def _take_mouse(self, event: pygame.event.Event) -> None:
        screen = self._router.screen
        button = getattr(event, "button", None)
        if button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
            return  # pygame sends each notch as a click too
        if event.type == pygame.MOUSEWHEEL:
            if screen.menu:
                screen.menu.scroll(-event.y)
            else:
                screen.scroll(event.y)
        if event.type == pygame.MOUSEBUTTONUP:
            screen.let_go()
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return
        canvas = self._stage.canvas
        (width, height) = (max(side, 1) for side in self._stage.window.size)
        point = event.pos[0] / width * canvas.width, event.pos[1] / height * canvas.height
        if screen.menu and button == pygame.BUTTON_RIGHT:
            screen.menu.back()
        elif screen.menu:
            screen.menu.point(point, button == pygame.BUTTON_LEFT)
        elif button is None:
            screen.move_mouse(
                point, (event.rel[0] / height, event.rel[1] / height), any(event.buttons)
            )
        elif button == pygame.BUTTON_RIGHT:
            self._pause()
        elif hint := next((each for each, box in self.corner.items() if box.holds(point)), None):
            self._take_hint(hint)
        elif button == pygame.BUTTON_LEFT:
            screen.click(point)

    def _take_hint(self, action: Action) -> None:
        if action in ("pause", "back"):
            self._pause()
        else:
            self._take_signals([Change(action, True), Change(action, False)])

    def _take_signals(self, signals: list[Press | Change | Plug]) -> None:
        """A press that works a menu, or leaves a screen, does nothing else."""
        used, screen = False, self._router.screen
        for signal in signals:
            if isinstance(signal, Plug):
                if not signal.connected:
                    self._pause()
                self._stage.notices.notify(
                    f"{signal.name} {'connected' if signal.connected else 'unplugged'}"
                )
            elif isinstance(signal, Press):
                used |= self._take_press(signal)
            elif not (used and signal.down):
                self._take_change(signal)
            self._follow()
            used |= self._router.screen is not screen

    def _take_press(self, press: Press) -> bool:
        menu = self._router.screen.menu
        if not menu or not press.down:
            self._navigator.take(press._replace(down=False))
            if press.down and press.control in ("Return", "Keypad Enter"):
                self._router.screen.confirm()
            return self._router.screen.press(press)
        if (listen := menu.pages[-1].listen) and listen(press):
            return True
        move = self._navigator.take(press) if self._inputs.ignore_input_s <= 0 else None
        if move in ("choose", "back"):
            self._stage.notices.problem = ""
        if move:
            menu.move(move)
        return move in ("choose", "back")

    def _take_change(self, change: Change) -> None:
        screen, in_menu = self._router.screen, bool(self._router.screen.menu)
        screen.change(change)
        if not change.down:
            return
        if change.action == "full_screen":
            self._preferences.set(full_screen=not self._preferences.settings.full_screen)
        elif change.action == "workshop" and len(screen.menu.pages) < 2:
            screen.visit_workshop()
        elif change.action == "screenshot":
            self._stage.wants_screenshot = True
        elif change.action == "pause" and in_menu and screen.menu.pages[0].closable:
            screen.menu.close()
        elif change.action in ("pause", "back") and not in_menu:
            screen.pause()
        elif not in_menu:
            screen.act(change.action)
