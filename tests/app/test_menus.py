import pygame
import pytest

from game.files.folders import CONFIGS
from game.screens import destinations as to
from game.services.settings import settings_store
from tests.support.pads import VirtualDevice

PAD = (
    pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    pygame.CONTROLLER_BUTTON_A,
    pygame.CONTROLLER_BUTTON_B,
    pygame.CONTROLLER_BUTTON_START,
)


class Keys:
    def __init__(self, running):
        self.pick, self.back = running.pick, lambda: running.tap("Escape")
        self.pause = self.back


class Gamepad:
    def __init__(self, running):
        self.running, self.pad = running, VirtualDevice()
        running.run(0)
        self.down, self.choose, self.back, self.pause = (
            lambda each=each: self.press(each) for each in PAD
        )

    def press(self, button):
        self.pad.button(button, True)
        events = pygame.event.get()
        self.pad.button(button, False)
        self.running.app.frame(events + pygame.event.get(), 0.0)

    def pick(self, *labels):
        self.running.pick(*labels, down=self.down, choose=self.choose)


class Mouse:
    def __init__(self, running):
        self.running = running

    def click(self, box):
        scale = self.running.display.canvas.scale
        place = (box.x + box.width - 20) * scale, (box.y + box.height / 2) * scale
        self.running.post(pygame.MOUSEBUTTONDOWN, pos=place, button=1)

    def pick(self, *labels):
        for label in labels:
            menu = self.running.screen.menu
            row = next(index for index, item in enumerate(menu.items()) if label in item.label)
            while row not in menu.boxes:
                self.running.post(pygame.MOUSEWHEEL, y=-1 if row > min(menu.boxes) else 1)
            self.click(menu.boxes[row])

    def back(self):
        self.pick("Back")

    def pause(self):
        self.click([*self.running.app.events.corner.values()][-1])


@pytest.mark.parametrize("hands", [Gamepad])
def test_every_screen_can_be_reached_and_left(game, hands):
    running = game(menu=True, size=(96, 54))
    hands = hands(running)
    if not running.app.inputs.devices.connected:
        VirtualDevice()

    def screen():
        return type(running.screen).__name__

    def visit(*labels):
        """Down through pages, and back."""
        before = running.page
        for label in labels:
            last = running.screen.menu.pages[-1]
            hands.pick(label)
            assert running.screen.menu.pages[-1] is not last, label
        for _ in labels:
            hands.back()
        assert running.page == before

    def leave():
        hands.pause()
        hands.pick("Main menu")
        assert (screen(), running.page) == ("Title", "Chandelle")

    hands.pick("Fly now")
    running.run(3.5, fps=4)
    assert running.screen.flying
    hands.pause()
    for path in (["Assists and views"], ["Controls", "Change the controls"], ["Settings"]):
        visit(*path)
    hands.pick("Watch the replay")
    assert screen() == "ReplayScreen"
    leave()

    pad = running.app.inputs.devices.connected[0].name
    for path in (["Keyboard"], [pad, "Calibrate"], [pad, "Buttons"], [pad, "Pitch"]):
        visit("Settings", "Keys and controllers", *path)
    for path in (["Logbook", "Flights"], ["Logbook", "Bests"], ["Liveries"], ["Travel"]):
        visit("Career", *path)
    for path, wanted in (
        (["Free flight", "Fly"], "FlightScreen"),
        (["School", "Student", "Take-off", "Show me first"], "FlightScreen"),
        (["Challenges", "Cross-country", "Fly"], "FlightScreen"),
        (["Hangar", "Trainer"], "Hangar"),
        (["Lab"], "Lab"),
        (["Replays", "Trainer"], "ReplayScreen"),
    ):
        hands.pick(*path)
        assert (screen(), running.page) == (wanted, None)
        leave()

    hands.pick("Fly now")
    running.sim.player.motion.position_ned_m[2] = -3
    running.sim.player.motion.velocity_ned_m_s[2] = 40
    running.run(1, fps=4)
    assert running.page == "Ditched"
    hands.pick("Main menu", "Quit")
    assert running.app.router.finished
    assert not running.app.stage.notices.problem


def test_one_press_starts_flying(game):
    running = game(menu=True, size=(96, 54))
    running.tap("Return")
    running.run(0.5)
    assert running.screen.flying
    assert running.sim.player.motion.time_s == pytest.approx(0.5)


def test_settings_act_at_once_and_are_remembered(game):
    running = game(size=(96, 54), start={"altitude_m": 500, "airspeed_m_s": 50})
    running.tap("P")
    running.pick("Settings", "Invert pitch", "Units")
    for label in ("Field of view", "HUD size", "Volume"):
        running.pick(label, choose=lambda: running.tap("Left"))
    running.tap("P")
    running.key("Up", True)
    running.run(0.2)
    assert running.controls.elevator > 0
    assert {"SPEED km/h", "ALT m", "500"} <= set(running.display.canvas.words)
    kept = settings_store(pytest.fail).value
    assert (kept.units, kept.invert_pitch, kept.field_of_view_deg, kept.hud_size, kept.volume) == (
        "metric",
        True,
        48,
        0.9,
        0.7,
    )
    assert (running.screen.picture.camera.field_of_view_deg, running.app.stage.speaker.volume) == (
        48,
        0.7,
    )


def test_a_players_files_appear_and_broken_ones_say_why(game, home):
    for folder, source in (("aircraft", "aircraft/cub"), ("challenges", "challenges/bridge")):
        (home / folder).mkdir()
        text = (CONFIGS / f"{source}.toml").read_text("utf-8")
        (home / folder / "mine.toml").write_text(
            text.replace('\nname = "', '\nname = "My ', 1), "utf-8"
        )
        (home / folder / "broken.toml").write_text("colour = 1", "utf-8")
    running = game(menu=True)
    for page in ("Hangar", "Challenges"):
        running.pick(page, "broken")
        assert "broken.toml" in running.app.stage.notices.problem
        running.pick("My ", *["Fly"] * (page == "Challenges"))
        assert running.page is None
        running.app.router.open(to.ToTitle())


def test_a_hint_names_the_control_of_the_device_in_hand(game):
    running = game(menu=True)
    running.pick("Turns")
    running.run(0.2)
    assert "Hold ← to bank left" in running.words
    Gamepad(running).press(pygame.CONTROLLER_BUTTON_Y)
    assert "Hold Left stick ← to bank left" in running.words


def test_mouse_aim_turns_the_aircraft(game):
    running = game(size=(96, 54))
    running.tap("3")
    running.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(18, 0), buttons=(0, 0, 0))
    running.run(14, fps=4)
    north, east, _ = running.sim.player.motion.velocity_ned_m_s
    assert east / north == pytest.approx(0.31, abs=0.03)


@pytest.mark.drawn
def test_a_key_saves_a_screenshot(game, home):
    running = game()
    running.tap("F12", "F12")
    running.app.archive.wait()
    shots = [pygame.image.load(path) for path in (home / "screenshots").iterdir()]
    assert [each.get_size() for each in shots] == [(320, 200)] * 2


def test_a_replay_plays_on_after_a_click_and_leads_back_to_the_flight(game):
    running = game(size=(96, 54))
    running.key("Left", True)
    running.run(1)
    running.tap("P")
    running.pick("Watch the replay")
    running.key("Left", False)
    bar = running.screen.bar
    Mouse(running).click(bar._replace(width=30))
    running.post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    running.run(0.5)
    assert running.screen.time_s > 0.5
    running.tap("P")
    running.pick("Back to the flight", "Resume")
    running.run(1)
    assert (running.sim.player.motion.time_s, running.controls.aileron) == (pytest.approx(2), 0)


@pytest.mark.parametrize("place", ["Its usual start", "Eyrie runway"])
def test_the_crosswind_blows_across_the_chosen_runway(game, place):
    running = game(menu=True, size=(96, 54))
    running.app.preferences.set(place=place, weather="Crosswind")
    running.pick("Free flight", "Fly")
    wind = running.sim.environment.site[0]["wind_ned_m_s"]
    ahead, right, _ = wind @ running.play.frame().snapshot.to_world
    assert (ahead, right) == pytest.approx((0, 6), abs=0.2)


def test_a_sloping_strip_is_left_downhill_and_approached_uphill(game):
    running = game(menu=True, size=(64, 40))
    for steps, runway in ((0, "Eyrie 34"), (1, "Eyrie 16")):
        running.go(to.ToTitle())
        running.app.preferences.set(place="Eyrie runway")
        running.pick("Free flight")
        running.pick("Start", choose=lambda steps=steps: running.tap(*["Right"] * steps))
        running.pick("Fly")
        assert running.sim.scenario.file.start.runway == runway


def test_the_preview_shows_the_world_that_is_chosen(game):
    running = game(menu=True, size=(64, 40))
    running.pick("Free flight")
    running.pick("World", choose=lambda: running.tap("Left"))
    running.run(0)
    assert running.sim.world.name == "Hills"  # not while it may only be stepped past
    running.tap("Down")
    running.run(0)
    assert running.sim.world.name == "Ramp"
    running.tap("Escape")
    running.run(0)
    assert running.sim.world.name == "Hills"
