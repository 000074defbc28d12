"""Play the whole game at random: keys, mouse, gamepads, resizes and dropped files.

./chandelle --dev python -m benchmarks.random_player [GAME_SECONDS [SEED]]

It needs no display. Time is the sum of the frames' lengths, which it chooses. Only some frames
run the 3D scene's passes, and fewer reach the driver's drawing calls. In menus it leans to the rows
that it has tried least, and at the end it names each screen and page that it never saw.
"""

import ast
import contextlib
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter, defaultdict
from pathlib import Path
from unittest import mock

import pygame

from benchmarks.random_designer import meddle
from game.career.licences import LICENCES
from game.controls.sdl import key_positions
from game.files.folders import CONFIGS, user_folder
from game.mapping.download import AIRPORTS, ELEVATION
from game.missions.demonstration.pilot import DemonstrationPilot
from game.render import gl
from game.render.scene import Scene
from game.screens.destinations import ToDesktop, ToTitle
from game.screens.flight import FlightScreen
from game.screens.screen import Screen
from game.screens.workshop.editor import Editor
from game.ui.menu import Page
from tests.support import ROOT, SAMPLES
from tests.support.pads import FLIGHT_STICK, GAMEPAD, VirtualDevice
from tests.support.services import Services, airport, runway, tile_of
from tests.support.workshop import Designer

FRAMES_S = 0.0, 1 / 144, 1 / 30, 0.1, *[0.25] * 16
SCENE_SHARE, DRAWN_SHARE = 0.025, 0.01
SIZES = (1, 1), (30, 300), (400, 20), (200, 150), (240, 135), (240, 135), (240, 135)
WORDS = (
    "tarn",
    "xtrn",
    "46.2, 7.3",
    "95, 7",
    "46°12'N 7°18'E",
    "{x}\t'\"é\\",
    "../..",
    " ",
    "a" * 300,
)
PAD_MOVES = {"Up": 11, "Down": 12, "Left": 13, "Right": 14, "Return": 0, "Escape": 1}
WINDOW_EVENTS = (
    *(pygame.WINDOWMINIMIZED, pygame.WINDOWFOCUSLOST),
    *(pygame.WINDOWFOCUSGAINED, pygame.AUDIODEVICEREMOVED),
)
LONG_LIST = 16  # its rows are much alike, so a few of them stand for all


def page_sites():
    """Each place in the source that makes a menu's page."""
    return {
        f"{path.stem}:{node.lineno}"
        for path in (ROOT / "game").rglob("screens/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Page", "TypingPage")
    }


def screen_names(kind=Screen):
    heirs = kind.__subclasses__()
    return {name for each in heirs for name in screen_names(each)} or {kind.__name__}


def note_where_pages_are_made():
    def new(kind, *_, **__):
        page, caller = object.__new__(kind), sys._getframe(1)
        page.site = f"{Path(caller.f_code.co_filename).stem}:{caller.f_lineno}"
        return page

    Page.__new__ = new


def files_to_drop(folder):
    """Copies, since the workshop saves over them; some also cut short."""
    for name in ("avl", "logs", "shared-run", "traffic", "sections", "place", "designs", "ballast"):
        shutil.copytree(SAMPLES / name, folder / name)
    shutil.copy(SAMPLES / "job.toml", folder)
    shutil.copy(SAMPLES / "geotiff" / "utm.tif", folder)
    shutil.copy(CONFIGS / "worlds" / "flat.toml", folder)
    (folder / "N46E007.hgt").write_bytes(tile_of(lambda north, east: 900 * (east - 7), 46, 7))
    whole = sorted(folder.rglob("*.*"))
    for path in whole[::3]:
        path.with_stem(f"cut-{path.stem}").write_bytes(
            path.read_bytes()[: path.stat().st_size // 2]
        )
    return [*sorted(folder.rglob("*")), folder / "gone.replay"]


class Player(Designer):
    def __init__(self, chance, files):
        self.chance, self.files, self.pads, self.held = chance, files, [], set()
        self.time_s, self.frames, self.drawn, self.drops = 0.0, 0, 0, 0
        self.seen, self.tries, self.staleness = Counter(), Counter(), defaultdict(float)
        self.seconds_on, self._arrived_s, self._visited = Counter(), 0.0, None
        self.pressed = defaultdict(Counter)
        super().__init__(SIZES[-1], menu=True)
        self._run_frame, self.app.frame = self.app.frame, self._frame
        open_any = self.app.router.open
        self.app.router.open = lambda to, *rest: to == ToDesktop() or open_any(to, *rest)

    def _frame(self, events, _):
        """Whatever the move, time passes in it."""
        frame_s, roll = self.chance.choice(FRAMES_S), self.chance.random()
        roll *= self.seen[self.place] > 1 and self.seen[type(self.screen).__name__] > 1
        with contextlib.ExitStack() as unseen:
            if not (drawn := roll < DRAWN_SHARE):
                unseen.enter_context(gl.not_drawing())
            if roll > SCENE_SHARE:
                unseen.enter_context(mock.patch.object(Scene, "draw", lambda *_: None))
            self._run_frame([*pygame.event.get(), *events], frame_s)
        self.time_s, self.frames = self.time_s + frame_s, self.frames + 1
        self.drawn += drawn
        self.seen.update([type(self.screen).__name__, self.place])
        self.seconds_on[type(self.screen).__name__] += frame_s
        if self.screen is not self._visited:
            self._visited, self._arrived_s = self.screen, self.time_s

    @property
    def place(self):
        if self.screen.menu:
            return self.screen.menu.pages[-1].site
        return "map" if getattr(self.screen, "full_map", None) else ""

    @property
    def has_stayed_long(self):
        """Few menus lead to the editor, so it stays there until that has had its share."""
        owed = isinstance(self.screen, Editor) and self.seconds_on["Editor"] < 0.15 * self.time_s
        return self.time_s - self._arrived_s > 12 and not owed

    def wait(self, seconds, done=lambda: False):
        end_s = self.time_s + seconds
        while self.time_s < end_s and not done():
            self.run(0)

    def _px(self, point):
        """A click may lead out of the editor before its drag has ended."""
        return super()._px(point) if isinstance(self.screen, Editor) else tuple(point)

    def settle(self):
        """For a while, since a flight test can be slow."""
        for _ in range(20):
            if getattr(self.screen, "busy", False):
                time.sleep(0.2)
                self.run(0)

    def move_at_random(self):
        chance, roll = self.chance, self.chance.random()
        if roll < 0.1:
            chance.choice([self.plug, self.use_mouse, self.use_mouse, self.press_keys])()
        elif roll < 0.125:
            chance.choice([self.drop, self.drop, self.upset_the_window])()
        elif self.screen.menu:
            self.work_the_menu()
        elif self.has_stayed_long and roll < 0.4:
            self.let_go()
            self.screen.pause()
        elif isinstance(self.screen, Editor) and roll < 0.9:
            meddle(self, chance)
        else:
            chance.choice([self.press_keys, self.press_keys, self.use_a_pad, self.use_mouse])()
            self.wait(chance.choice([0, 0.5, 3]))

    def press_keys(self):
        bound = self.app.inputs.devices.bindings.keys.values()
        keys = sorted({key for keys in bound for key in keys})
        pressed = self.pressed[type(self.screen), bool(self.screen.menu)]
        for key in sorted(keys, key=lambda each: pressed[each] + 2 * self.chance.random())[:2]:
            pressed[key] += 1
            self.key(key, True)
            self.held.add(key)
        if self.chance.random() < 0.7:
            self.let_go()

    def let_go(self):
        codes = (key_positions()[key] for key in sorted(self.held))
        self.app.frame([pygame.event.Event(pygame.KEYUP, scancode=code) for code in codes], 0)
        self.held.clear()

    def use_mouse(self):
        chance, button = self.chance, self.chance.choice([1, 1, 1, 2, 3])
        at, to = (tuple(chance.uniform(0, side) for side in self.window.size) for _ in range(2))
        self.post(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
        by = to[0] - at[0], to[1] - at[1]
        self.post(pygame.MOUSEMOTION, pos=to, rel=by, buttons=(chance.random() < 0.5, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=to, button=button)
        self.post(pygame.MOUSEWHEEL, y=chance.randint(-9, 9))

    def plug(self):
        if len(self.pads) > self.chance.randrange(1, 6):
            self.pads.pop(self.chance.randrange(len(self.pads)))[1].unplug()
        elif len(self.pads) < 3:
            kind = self.chance.choice([GAMEPAD, GAMEPAD, FLIGHT_STICK])
            name = self.chance.choice(["Pad", "{x}\t'\"é", ""])
            self.pads.append((kind, VirtualDevice(kind, hats=1, name=name)))
        self.run(0)

    def use_a_pad(self):
        chance = self.chance
        for _, pad in chance.sample(self.pads, min(len(self.pads), 1)):
            pad.axis(axis := chance.randrange(6), chance.choice([-1, 1, chance.uniform(-1, 1)]))
            pad.hat(chance.choice([0, 0, 0, 1, 2, 4, 8]))
            self.push(pad, chance.randrange(15))
            self.wait(0.7)
            pad.axis(axis, 0)
            pad.hat(0)

    def push(self, pad, button):
        for down in (True, False):
            pad.button(button, down)
            self.run(0)

    def upset_the_window(self):
        self.window._window.size = self.chance.choice(SIZES)
        self.post(self.chance.choice(WINDOW_EVENTS))
        self.press_keys()
        self.post(pygame.WINDOWRESTORED)

    def drop(self):
        """Each kind of file is as likely as another."""
        ending = self.chance.choice(sorted({each.suffix for each in self.files}))
        path = self.chance.choice([each for each in self.files if each.suffix == ending])
        self.drops += 1
        self.post(pygame.DROPFILE, file=str(path))

    def rows(self):
        items = self.screen.menu.items()
        many = len(items) > LONG_LIST
        return [
            (self.place, at % 2 if many and 0 < at < len(items) - 3 else item.label[:12])
            for at, item in enumerate(items)
        ]

    def work_the_menu(self):
        """A row is as stale as it has been tried, or else as the freshest that it leads to."""
        chance, page = self.chance, self.screen.menu.pages[-1]
        if getattr(page, "line", None) and chance.random() < 0.5:
            self.post(pygame.TEXTINPUT, text=chance.choice(WORDS))
            if chance.random() < 0.3:
                page.line.text = chance.choice(WORDS[:3])
        elif page.listen and page.closable:
            chance.choice([self.press_keys, self.use_a_pad, lambda: self.tap("Escape")])()
        elif page.listen:  # a place is being made, or a list fetched
            time.sleep(0.5)
            self.tap("Escape") if chance.random() < 0.02 else self.run(0)
        else:
            rows = self.rows()
            # Those that only set a value lead nowhere, so they wait a little.
            waits = [bool(item.change) + chance.random() for item in self.screen.menu.items()]
            at = min(range(len(rows)), key=lambda at: self.staleness[rows[at]] + waits[at])
            self.choose(page, at)
            self.tries[row := rows[at]] += 1
            onward = self.rows() if self.screen.menu and self.place != row[0] else []
            best = min((self.staleness[each] for each in onward), default=2 * self.tries[row])
            self.staleness[row] = min(2 * self.tries[row], best + 0.5 + 0.2 * self.tries[row])
            self.maybe_fly_well()

    def choose(self, page, at):
        chance, item = self.chance, self.screen.menu.items()[at]
        gamepads = [pad for kind, pad in self.pads if kind == GAMEPAD]
        pad = gamepads[0] if gamepads and chance.random() < 0.4 else None
        if item.label == "Make it":  # a larger one takes longer, and shows no more
            for _ in range(7):
                size = next(each for each in page.items() if each.label == "Size")
                if size.value != "10 km":
                    size.change(1)
        page.focus = (at - 1) % len(self.screen.menu.items())
        turns = chance.choices(["Left", "Right"], k=chance.randint(1, 2))
        for key in ["Down", *(turns if item.change else ["Return"])]:
            self.push(pad, PAD_MOVES[key]) if pad else self.tap(key)

    def maybe_fly_well(self):
        """Random hands finish no course, so at times the built-in pilot flies in their name."""
        screen = self.screen
        if not (isinstance(screen, FlightScreen) and screen.attempt and screen.flying):
            return
        play, sim = screen.play, screen.sim
        if sim.time_s > 1 or play.demo or self.seconds_on["well"] > 0.15 * self.time_s:
            return
        began_s, play.demo = self.time_s, True
        sim.restart()
        sim.player.seat(DemonstrationPilot(play.challenge, sim, sim.player))
        play._start()
        play.demo, play.sets_records = False, True
        self.wait(150, lambda: self.screen is not screen or screen.menu)
        self.seconds_on["well"] += self.time_s - began_s
        self.seen["finished"] += bool(play.judge.outcome and not play.judge.outcome.failure)


def keep_to(address):
    """Whatever is pressed, it reaches only the stand-in for the map services."""

    def check(event, details):
        if event in ("socket.connect", "socket.sendto"):
            assert details[1] == address, details
        elif event == "socket.getaddrinfo":
            assert details[:2] == address, details
        else:
            assert event not in ("webbrowser.open", "os.startfile", "os.system"), details

    sys.addaudithook(check)


def come_into_money():
    """As another copy of the game might leave the career."""
    results = "".join(f'"lessons/{each.check_ride}" = "gold"\n' for each in LICENCES.values())
    (user_folder() / "career.toml").write_text(f"money = 900000\n[result]\n{results}", "utf-8")
    shutil.copytree(SAMPLES / "logs", user_folder() / "logs", dirs_exist_ok=True)


def play(player, duration_s):
    """Returns the number of tracebacks. After each it goes back to the title."""
    faults, rich = [], False

    def note(error):
        faults.append(place := traceback.extract_tb(error.__traceback__)[-1])
        if faults.count(place) == 1:
            print(f"At {player.time_s:.0f} s:", *traceback.format_exception(error), flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.excepthook = lambda raised: note(raised.exc_value)
    with contextlib.suppress(KeyboardInterrupt):  # what has been played still counts
        while player.time_s < duration_s:
            if not rich and (rich := player.time_s > duration_s / 6):
                come_into_money()
            try:
                player.move_at_random()
            except Exception as error:
                note(error)
                player.go(ToTitle())
    return len(faults)


def report(player, faults, wall_s):
    print(
        f"{faults} tracebacks in {player.time_s:.0f} s of the game's time, {wall_s:.0f} s by the "
        f"clock and {time.process_time():.0f} s of processor time\n{player.frames} frames "
        f"({player.drawn} drawn), {len(player.tries)} rows of menus, {player.drops} dropped files"
    )
    well_s = player.seconds_on.pop("well", 0)
    print(f"The built-in pilot flew {well_s:.0f} s, and finished {player.seen['finished']} courses")
    print(", ".join(f"{name} {seconds:.0f} s" for name, seconds in player.seconds_on.most_common()))
    for kind, known in (("screens", screen_names() | {"map"}), ("pages", page_sites())):
        missed = sorted(known - set(+player.seen))
        print(f"{len(known) - len(missed)} of {len(known)} {kind}; missed:", *missed or ["none"])


def main(duration_s=3600, seed=0):
    home = Path(tempfile.mkdtemp(prefix="player-"))  # it stays after a fault
    os.environ.update(CHANDELLE_HOME=str(home), SDL_VIDEODRIVER="offscreen", no_proxy="127.0.0.1")
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1")
    note_where_pages_are_made()
    downloads = mock.patch("game.mapping.download.cache_folder", lambda: home / "cache")
    snatches = mock.patch("game.audio.speaker._POLL_S", 0.2)  # of sound, which follows the wall
    with Services() as server, downloads, snatches:
        server.list([airport("XTRN", "Tarn", (46.2, 7.3))], [runway("XTRN", "07/25", 3000)])
        os.environ.update({each.variable: server.root for each in (AIRPORTS, ELEVATION)})
        keep_to(server.server_address)
        began_s = time.monotonic()
        player = Player(random.Random(seed), files_to_drop(home / "dropped"))
        with contextlib.closing(player):
            faults = play(player, duration_s)
    report(player, faults, time.monotonic() - began_s)
    if not faults:
        shutil.rmtree(home)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
