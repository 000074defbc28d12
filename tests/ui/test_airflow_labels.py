"""Judged by the letters and plates that reach the screen."""

import itertools

import numpy as np
import pytest

from game.screens.destinations import ToHangar
from game.ui.callouts import Callout, draw_callouts
from game.ui.canvas import QUAD_FLOATS, WHITE, Canvas


@pytest.fixture
def written(monkeypatch):
    """Each piece of text, with the pixels that its letters span."""
    found, text = [], Canvas.text

    def spy(canvas, x, y, words, *rest, **keys):
        before = len(canvas.quads)
        text(canvas, x, y, words, *rest, **keys)
        quads = np.frombuffer(bytes(canvas.quads[before:]), np.float32).reshape(-1, QUAD_FLOATS)
        if words.strip():
            middles, halves = quads[:, :2], np.maximum(quads[:, 2:4] - 1, 0)  # less their padding
            found.append((words, (middles - halves).min(axis=0), (middles + halves).max(axis=0)))

    monkeypatch.setattr(Canvas, "text", spy)
    return found


def clashes(written):
    return [
        (one[0], other[0])
        for one, other in itertools.combinations(written, 2)
        if (one[1] < other[2]).all() and (other[1] < one[2]).all()
    ]


def frames(running, written, views):
    running.app.stage.notices.notify("")
    for view in views:
        running.screen.picture.camera.frame(*view)
        written.clear()
        running.run(0)
        yield [each[0] for each in written]


@pytest.mark.parametrize("size", [(320, 200), (400, 560)])
def test_no_words_overlap_in_the_tunnel_from_any_side(game, written, size):
    running = game(size, aircraft="twin")
    running.go(ToHangar("twin"))
    running.tap("C")
    views = [(0, 0, 8), (90, 0, 1), (90, 85, 3), (140, 12, 0.6), (270, -20, 2), (30, 85, 8)]
    engines = []
    for words in frames(running, written, views):
        assert "ring: neutral point" in words
        assert clashes(written) == []
        engines.append(words.count("engine drag"))
    assert engines[1] == 2  # from the side, where one is behind the other


def test_every_wheel_of_an_airliner_has_its_own_label(game, written):
    running = game((480, 270), aircraft="jumbo", start={"on_ground": True})
    running.tap("O")
    running.run(0.2)
    running.screen.picture.camera.name = "orbit"
    for words in frames(running, written, [(0, 5, 1), (90, 5, 1), (180, 40, 4)]):
        assert sum("grips" in each for each in words) == len(
            running.sim.player.aircraft.model.wheels
        )
        assert [pair for pair in clashes(written) if "grips" in "".join(pair)] == []


def test_a_crowd_keeps_off_a_panel_and_inside_the_window(written):
    canvas = Canvas()
    canvas.box(0, 0, 200, 540, WHITE)
    crowd = [Callout(f"wheel {number}", WHITE, (190.0, 530.0), 14) for number in range(80)]
    draw_callouts(canvas, crowd, 0, [])
    assert 8 <= len(written) < 80  # two columns of four are within reach of that corner
    assert clashes(written) == []
    assert all(low[0] > 200 and high[1] < 540 for _, low, high in written)
