from game.ui import gauges
from game.ui.canvas import Canvas


def drawn(canvas, size_px, speed):
    canvas.begin(size_px)
    gauges.tape(canvas, 88, 16, 250, "SPEED kt", speed, 5, True, 50, least=0)
    gauges.readout(canvas, 16, 350, "TRUE kt", gauges.signed(speed))
    # Where its letters lie in the atlas depends on what was drawn before.
    quads = memoryview(canvas.quads).cast("f").tolist()
    return canvas.words, [quads[at : at + 10] for at in range(0, len(quads), 14)]


def test_a_gauge_that_is_kept_shows_what_a_new_one_would():
    used = Canvas()
    for size_px, speed in (
        ((960, 540), 61),
        ((960, 540), 61),
        ((960, 540), 61.3),
        ((1280, 720), 61.3),
    ):
        assert drawn(used, size_px, speed) == drawn(Canvas(), size_px, speed)
    assert drawn(used, (960, 540), 61) != drawn(used, (960, 540), 61.3)
