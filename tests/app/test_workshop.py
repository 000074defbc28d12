import shutil

import numpy as np
import pygame
import pytest
from PIL import Image

from game.aircraft.reading import read_aircraft
from game.files.folders import CONFIGS
from game.missions.budget import design_challenges
from game.screens.destinations import ToChallenge, ToTitle, ToWorkshop
from tests.support.pads import VirtualDevice
from tests.support.workshop import Designer

TRAINER = CONFIGS / "aircraft/trainer.toml"
CTRL = pygame.KMOD_LCTRL


@pytest.fixture
def mine(tmp_path):
    return shutil.copyfile(TRAINER, tmp_path / "mine.toml")


@pytest.fixture
def shop(monkeypatch, drawn):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    running = Designer((480, 270), drawn=drawn)
    yield running
    running.close()


def figure(shop, name):
    return getattr(shop.screen.survey.built.figures, name)


@pytest.mark.drawn
def test_a_wing_is_picked_dragged_undone_and_saved_as_one_changed_line(shop, mine):
    shop.open(mine)
    shop.click("Top")
    shop.settle()
    glide, tip = figure(shop, "glide_ratio"), shop.place_of([-0.7, 6.2, -1])
    x, y = np.multiply(tip, shop.display.target.size[0] / shop.screen.canvas_size[0]).astype(int)
    assert shop.pixels()[y, x].max() < 110
    shop.click_at(shop.place_of([-0.7, -3, -0.9]))
    assert shop.value("Span") == "10.98 m"
    shop.drag_handle("Tip:", [0, 1.5, 0])
    shop.settle()
    assert shop.file.surface[0].sections[-1].leading_edge_m == pytest.approx(
        [-0.12, 7, -0.966], abs=0.02
    )
    assert shop.pixels()[y, x].max() > 150
    assert (gain := figure(shop, "glide_ratio") - glide) > 0.5
    assert f"+{gain:.1f}" in shop.words
    shop.stroke("Z", CTRL)
    assert shop.value("Span") == "10.98 m"
    shop.type_in("Tip chord", "3 ft")
    shop.stroke("S", CTRL)
    expected = TRAINER.read_text("utf-8").replace("chord_m = 1.13", "chord_m = 0.9145")
    assert mine.read_text("utf-8") == expected


def test_a_handle_stays_under_the_pointer_in_perspective_and_a_mirror_image_works_too(shop, mine):
    shop.open(mine)
    shop.click("Tailplane")
    start = shop.place_of([-4.8, -1.73, -0.08])
    shop.drag(start, end := np.add(start, (40, 25)))
    forward_m, right_m, down_m = shop.file.surface[1].sections[1].leading_edge_m
    assert down_m == -0.08
    assert shop.place_of([forward_m, -right_m, down_m]) == pytest.approx(end, abs=1.5)


def test_a_bad_number_is_refused_with_its_cause_and_can_be_typed_again(shop, mine):
    shop.open(mine)
    shop.type_in("Mass", "12 ft")
    assert "Use kg, lb" in shop.words
    shop.post(pygame.TEXTINPUT, text="-5")
    shop.stroke("Return")
    assert "must be more than 0" in shop.words
    shop.post(pygame.TEXTINPUT, text="2000 lbx")
    shop.stroke("Backspace")
    shop.stroke("Return")
    assert (shop.value("Mass"), shop.page) == ("907.2 kg", None)


def test_advice_says_what_will_happen_and_its_cure_mends_it(shop, mine):
    shop.open(mine)
    assert "passes its flight test" in shop.words
    shop.type_in("Balance", "-1.1")
    shop.settle()
    assert "tail-heavy" in shop.words
    shop.click("Balance it")
    shop.settle()
    assert "tail-heavy" not in shop.words
    assert 0.05 < figure(shop, "static_margin") < 0.3


def test_parts_are_added_mirrored_painted_and_removed(shop, mine):
    shop.open(mine)
    shop.click("Fin", "Mirrored", "Paint", "Navy", "Add a part", "Twin booms", "Strut")
    shop.stroke("Delete")
    shop.settle()
    fin = shop.file.surface[2]
    assert (fin.mirror, fin.color, fin.sections[0].leading_edge_m[1] > 1) == (True, "#1d3557", True)
    assert (len(shop.screen.survey.built.aircraft.shape.shells), shop.file.strut) == (3, [])
    shop.click("Wing", "Airfoil", "S1223")
    stall_m_s = figure(shop, "stall_m_s")
    shop.settle()
    assert figure(shop, "stall_m_s") < stall_m_s


def test_what_cannot_be_built_is_said_and_not_flown(shop, mine):
    shop.open(mine)
    shop.click("Fin", "Rudder", "Works as", "elevator")
    shop.settle()
    assert "It can't be built" in shop.words
    shop.stroke("F2")
    assert shop.screen.indoors


def test_one_key_flies_the_unsaved_aircraft_and_the_same_key_comes_back(shop, mine):
    shop.open(mine)
    shop.type_in("Mass", "900")
    shop.stroke("F2")
    shop.run(0.5)
    assert shop.sim.player.aircraft.mass_kg == 900
    assert "F2 workshop" in shop.words
    shop.stroke("F2")
    shop.settle()
    assert mine.read_bytes() == TRAINER.read_bytes()
    shop.click("Undo")
    assert shop.value("Mass") == "1089 kg"


def test_a_save_from_another_editor_shows_and_a_broken_one_is_named(shop, mine):
    shop.open(mine)
    mine.write_text(TRAINER.read_text("utf-8").replace("= 1089", "= 1000"), "utf-8")
    shop.settle()
    assert shop.value("Mass") == "1000 kg"
    mine.write_text("[mass]\nmass_kgg = 1", "utf-8")
    shop.settle()
    assert "did you mean `mass_kg`" in shop.words
    assert shop.value("Mass") == "1000 kg"


def test_unsaved_changes_to_a_shipped_aircraft_are_found_again(shop):
    shop.open("trainer")
    shop.type_in("Mass", "950")
    shop.go(ToWorkshop("trainer"))
    shop.run(0)
    assert (shop.value("Mass"), shop.value("Name")) == ("950 kg", "My Trainer")
    assert "unsaved changes are back" in shop.words


@pytest.mark.drawn
def test_a_dropped_drawing_is_measured_placed_and_remembered(shop, mine, tmp_path):
    Image.new("RGB", (200, 100), "lime").save(drawing := tmp_path / "three view.png")
    shop.open(mine)
    shop.post(pygame.DROPFILE, file=str(drawing))
    shop.settle()
    shop.type_in("Marks apart", "2 m")  # which are half its width apart
    shop.drag(shop.place_of([-3, 4, 0]), shop.place_of([-6, 8, 0]))
    shop.open(mine)
    shop.click("Top")
    shop.settle()
    scale = shop.display.target.size[0] / shop.screen.canvas_size[0]
    for at_m, green in (([-3.8, 5.8, 0], True), ([-4.2, 5.8, 0], False), ([-3.8, 6.2, 0], False)):
        x, y = np.multiply(shop.place_of(at_m), scale).astype(int)
        assert (shop.pixels()[y, x, 1] > 150) == green
    drawing.write_bytes(drawing.read_bytes()[:60])
    shop.post(pygame.DROPFILE, file=str(drawing))
    assert "can't be read" in shop.words


@pytest.mark.parametrize("answers", [("Layout", "Twin boom", "Power", "Pusher")])
def test_four_questions_from_the_title_give_an_aircraft_that_flies(shop, home, answers):
    shop.go(ToTitle())
    shop.pick("Workshop", "New aircraft", *answers, "Build it")
    shop.settle()
    assert "passes its flight test" in shop.words
    assert [read_aircraft(path) for path in home.glob("aircraft/*.toml")] == [shop.file]
    shop.click("Fly it")
    shop.run(8, fps=2)
    assert not (shop.sim.player.over or shop.sim.player.motion.on_ground)


def test_a_design_challenge_shows_its_budget_holds_to_it_and_remembers_the_design(shop):
    challenge = next(each for each in design_challenges() if each.file.design.span_m == 2)
    shop.go(ToChallenge(challenge))
    shop.settle()
    shop.click("Wing")
    shop.type_in("Span", "2.5")
    shop.settle()
    assert "2.5 of 2 m" in shop.words
    shop.stroke("F2")
    assert shop.screen.indoors
    shop.go(ToChallenge(challenge))
    shop.settle()
    shop.click("Wing")
    assert shop.value("Span") == "2.5 m"
    shop.type_in("Span", "1.9")
    shop.settle()
    shop.stroke("F2")
    assert shop.play.challenge.name == challenge.name
    assert shop.sim.player.aircraft.reference.span_m == pytest.approx(1.9, abs=0.01)


def test_a_design_challenges_figures_are_with_its_load_aboard(shop):
    challenge = next(each for each in design_challenges() if each.path.stem == "freight")
    shop.go(ToChallenge(challenge))
    shop.settle()
    loaded_m_s = figure(shop, "climb_m_s")
    shop.open(challenge.scenario.aircraft_path)
    assert loaded_m_s < 0.7 * figure(shop, "climb_m_s")


def test_a_gamepad_alone_edits_undoes_and_flies(shop, mine):
    shop.open(mine)
    pad = VirtualDevice()
    shop.run(0.2)

    def press(*names):
        for name in names:
            for down in (True, False):
                pad.button(getattr(pygame, f"CONTROLLER_BUTTON_{name}"), down)
                shop.run(0)

    press("DPAD_DOWN", "DPAD_DOWN", "A", "RIGHTSHOULDER", "DPAD_DOWN", "DPAD_RIGHT", "DPAD_RIGHT")
    assert shop.value("Span") == "11.02 m"
    press("X", "Y")
    assert (shop.value("Span"), shop.work.view.name) == ("11 m", "Top")
    press("START", "DPAD_DOWN", "A")
    assert shop.sim.player.aircraft.reference.span_m == pytest.approx(11, abs=0.002)
    press("START", "DPAD_DOWN", "A")
    assert shop.screen.indoors


def test_a_longer_wing_is_not_free_for_long(shop, mine):
    shop.open(mine)
    shop.click("Wing")
    shop.type_in("Span", "14")
    shop.settle()
    assert "Your changes would add about" in shop.words
    shop.click("Update the mass")
    shop.settle()
    assert 1089 + 25 < shop.file.mass.mass_kg < 1089 + 100
    assert "Your changes would" not in shop.words


def test_undoing_the_only_change_to_a_shipped_aircraft_leaves_nothing_unsaved(shop):
    shop.open("trainer")
    shop.type_in("Mass", "950")
    shop.click("Undo")
    assert (shop.work.draft.unsaved, shop.value("Mass")) == (False, "1089 kg")


def test_changes_can_be_discarded_on_the_way_out(shop, mine):
    shop.open(mine)
    shop.type_in("Mass", "950")
    shop.click("Menu")
    shop.pick("Another aircraft", "Discard them")
    shop.open(mine)
    assert shop.value("Mass") == "1089 kg"


def test_going_on_with_a_challenges_design_keeps_its_limits(shop):
    challenge = next(each for each in design_challenges() if each.file.design.span_m == 2)
    shop.go(ToChallenge(challenge))
    shop.settle()
    shop.type_in("Scale to span", "2.5")
    shop.go(ToWorkshop())
    shop.pick("Go on with my-plank")
    shop.settle()
    assert "keeps the challenge's limits: span" in shop.words
    assert "passes its flight test" not in shop.words


def test_a_model_glider_starts_high_enough_to_try_it(shop):
    shop.open("slope-wing")
    shop.stroke("F2")
    shop.run(0.5)
    assert shop.sim.player.motion.height_m > 50


def test_each_hint_in_a_test_flights_corner_is_a_button(shop, mine):
    def click(action):
        box, scale = shop.app.events.corner[action], shop.display.canvas.scale
        place = (box.x + box.width / 2) * scale, (box.y + box.height / 2) * scale
        shop.post(pygame.MOUSEBUTTONDOWN, pos=place, button=1)

    shop.open(mine)
    shop.stroke("F2")
    shop.run(0.1)
    for action, page in (("help", "Controls"), ("back", "Paused")):
        click(action)
        assert shop.page == page
        shop.screen.menu.close()
        shop.run(0)
    click("workshop")
    assert shop.screen.indoors
