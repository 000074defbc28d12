"""The progress screen."""

from game.ui.canvas import DIM, FAINT, GREEN, WHITE, Canvas, faded


def draw_progress(canvas: Canvas, doing: str, share: float, note: str) -> None:
    x, y, width = canvas.width / 2, canvas.height / 2, 320.0
    canvas.box(0, 0, canvas.width + 1, canvas.height + 1, (0.06, 0.11, 0.18, 1.0))
    canvas.text(x, y - 56, "Chandelle", 56, WHITE, "center")
    canvas.box(x - width / 2, y + 4, width, 6, FAINT, radius=3)
    canvas.box(x - width / 2, y + 4, max(width * share, 6), 6, GREEN, radius=3)
    canvas.text(x, y + 34, doing, 15, WHITE, "center")
    canvas.text(x, y + 58, note, 13, faded(DIM, 0.8), "center")
