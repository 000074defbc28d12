"""The mouse, keyboard and gamepad in the workshop's editor."""

import contextlib
from pathlib import Path

import numpy as np
import pygame

from game.controls.devices import Devices, Press
from game.controls.navigation import Navigator
from game.screens.workshop.viewport import Viewport
from game.screens.workshop.work import PICTURE, Work
from game.services.window import set_typing
from game.ui.form import Form
from game.view.drawing_view import VIEWS
from game.workshop.tracing import PICTURE_ENDINGS

_MOUSE = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
_TURN_DEG_S, _SLIDE_PER_S, _NOTCHES_PER_S, _DEAD_ZONE = 130.0, 420.0, 8.0, 0.2


class Hands:
    def __init__(self, work: Work, form: Form, viewport: Viewport, devices: Devices) -> None:
        self._work, self._form, self._viewport, self._devices = work, form, viewport, devices
        self.canvas_size = 1.0, 1.0
        self._navigator, self._typing = Navigator(), False

    @property
    def editing(self) -> bool:
        """In the middle of a drag that changes the aircraft."""
        return bool(self._viewport.held) or self._form.scrubbing

    def take(self, event: pygame.event.Event, window: tuple[int, int], in_menu: bool) -> bool:
        """Returns whether it used the event."""
        if event.type == pygame.DROPFILE and event.file.casefold().endswith(PICTURE_ENDINGS):
            self._work.trace(Path(event.file))
            return True
        if event.type == pygame.WINDOWFOCUSLOST:
            self._release()
        if in_menu:
            return False
        if event.type in _MOUSE:
            x, y = (
                at * side / max(most, 1)
                for at, side, most in zip(event.pos, self.canvas_size, window, strict=True)
            )
            self._take_mouse(event, (x, y))
        elif event.type == pygame.MOUSEWHEEL:
            if not (self._viewport.dragging or self._form.scroll(event.y)):
                self._work.view.zoom(event.y, self._viewport.pointer)
        elif event.type == pygame.TEXTINPUT and self._form.entry:
            self._form.entry.write(event.text)
        elif event.type != pygame.KEYDOWN or not self._take_key(event):
            return False
        self._follow_typing()
        return True

    def _take_mouse(self, event: pygame.event.Event, point: tuple[float, float]) -> None:
        form, viewport = self._form, self._viewport
        self._devices.in_hand = None
        form.point(point)
        viewport.point(point, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        if event.type == pygame.MOUSEMOTION or event.button > pygame.BUTTON_RIGHT:
            pass
        elif event.type == pygame.MOUSEBUTTONUP:
            self._release()
        elif viewport.dragging or self.editing:
            pass  # a second button
        elif event.button != pygame.BUTTON_LEFT:
            if form.covers(point):
                form.close_popup()
            else:
                viewport.press(point, pans=True)
        elif not form.press(point):
            viewport.press(point, pans=False)
        viewport.pointer = None if form.covers(point) else point

    def _take_key(self, event: pygame.event.Event) -> bool:
        """These go by the letter, where a flight's keys go by position."""
        form, work = self._form, self._work
        key, mod = getattr(event, "key", 0), getattr(event, "mod", 0)
        if self.editing:
            return True
        if form.entry:
            self._type(key, bool(mod & _COMMAND))
        elif mod & _COMMAND and key in (pygame.K_z, pygame.K_y):
            form.close_popup()
            if key == pygame.K_y or mod & pygame.KMOD_SHIFT:
                work.redo()
            else:
                work.undo()
        elif mod & _COMMAND and key == pygame.K_s:
            work.save()
        elif key == pygame.K_TAB:
            form.next_group(-1 if mod & pygame.KMOD_SHIFT else 1)
        else:
            return False
        return True

    def _type(self, key: int, command: bool) -> None:
        form = self._form
        assert form.entry
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_TAB):
            if form.finish_entry() and key == pygame.K_TAB:
                form.by_keys = True
                form.next_row(1)
        elif key == pygame.K_ESCAPE:
            form.entry = None
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            form.entry.rub_out()
        elif key in (pygame.K_RIGHT, pygame.K_END):
            form.entry.fresh = False
        elif command and key == pygame.K_a:
            form.entry.fresh = True
        elif command and key == pygame.K_v:
            with contextlib.suppress(pygame.error):
                form.entry.write(pygame.scrap.get_text())

    def press(self, press: Press) -> bool:
        form, work, viewport = self._form, self._work, self._viewport
        move, names = self._navigator.take(press), [str(n + 1) for n in range(len(VIEWS))]
        if not press.down or self.editing:
            return False
        if form.entry:  # which a gamepad can only leave
            form.entry = None
        elif move and (move != "back" or form.popup):
            form.move(move)
        elif form.popup:
            return False
        elif press.control in ("left_bumper", "right_bumper", 2, 3):
            form.next_group(-1 if press.control in ("left_bumper", 2) else 1)
        elif press.control == "y":
            viewport.show(VIEWS[(VIEWS.index(work.view.name) + 1) % len(VIEWS)])
        elif press.control in names:
            viewport.show(VIEWS[names.index(str(press.control))])
        elif act := {"x": work.undo, "back": work.redo, "Delete": work.remove}.get(
            str(press.control)
        ):
            act()
        else:
            return False
        self._follow_typing()
        return True

    def tend(self, dt_s: float) -> None:
        self._viewport.follow_pointer()
        if dt_s and (move := self._navigator.repeat(min(dt_s, 0.1))) and not self._form.entry:
            self._form.move(move)
        if not ((device := self._devices.in_hand) and device.pad):
            return
        right, down, out, closer = (
            (at := device.pad.get_axis(axis) / 32767) * (abs(at) > _DEAD_ZONE) * dt_s
            for axis in (
                *(pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY),
                *(pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT),
            )
        )
        view, tracing, name = self._work.view, self._work.tracing, self._viewport.flat_name
        view.zoom(_NOTCHES_PER_S * (closer - out))
        if (right or down) and tracing and name and self._work.part == PICTURE:
            tracing.move(name, np.array([right, down]) * 0.3 * _SLIDE_PER_S / view.scale)
        elif (right or down) and name:
            view.pan(-_SLIDE_PER_S * right, -_SLIDE_PER_S * down)
        elif right or down:
            view.turn(_TURN_DEG_S * right, _TURN_DEG_S * down)

    def let_go(self) -> None:
        """Of everything, as when a menu opens."""
        self._release()
        self._form.close_popup()
        self._form.entry = None
        self._navigator.let_go()
        self._follow_typing()
        if self._work.tracing:
            self._work.keep_tracing()

    def _release(self) -> None:
        self._viewport.let_go()
        self._form.let_go()
        self._work.let_go()

    def _follow_typing(self) -> None:
        if self._typing != (typing := bool(self._form.entry)):
            self._typing = typing
            set_typing(typing)
