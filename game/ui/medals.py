"""Medals, from a list's small ones to the one that is presented."""

import math

from game.missions.challenge import MEDALS, Medal
from game.ui.canvas import SHADOW, WHITE, Canvas, Color, faded

MEDAL_COLORS: dict[Medal, Color] = {
    "gold": (1.0, 0.82, 0.25, 1.0),
    "silver": (0.82, 0.87, 0.93, 1.0),
    "bronze": (0.87, 0.56, 0.32, 1.0),
}
_RIBBONS: dict[Medal, Color] = {
    "gold": (0.78, 0.15, 0.17, 1.0),
    "silver": (0.16, 0.38, 0.78, 1.0),
    "bronze": (0.13, 0.52, 0.33, 1.0),
}


def shaded(color: Color, light: float) -> Color:
    """Under 1 is toward black, and over it toward white."""
    red, green, blue = (
        each * light if light < 1 else each + (1 - each) * (light - 1) for each in color[:3]
    )
    return red, green, blue, color[3]


def draw_medal(canvas: Canvas, x: float, y: float, radius: float, medal: Medal, won: bool) -> None:
    """Its place is on it, so that the color is not the only sign."""
    metal, place = MEDAL_COLORS[medal], str(MEDALS.index(medal) + 1)
    if not won:
        canvas.circle(x, y, radius, metal, outline=1.5)
        canvas.text(x, y, place, 1.15 * radius, metal, "center")
        return
    canvas.circle(x, y, radius, shaded(metal, 1.45))
    canvas.segment(x, y, radius, shaded(metal, 0.72), -0.7, 0.1 * radius)
    canvas.circle(x, y, 0.92 * radius, metal)
    if radius < 20:
        canvas.segment(x, y, 0.92 * radius, faded(WHITE, 0.25), math.pi - 0.7, 0.3 * radius)
        canvas.text(x, y, place, 1.15 * radius, shaded(metal, 0.22), "center")
        return
    canvas.circle(x, y, 0.8 * radius, shaded(metal, 0.66))
    canvas.segment(x, y, 0.8 * radius, shaded(metal, 1.5), -0.7, 0.1 * radius)
    canvas.circle(x, y, 0.75 * radius, shaded(metal, 0.93))
    for step in range(5):
        canvas.segment(
            x, y, 0.75 * radius, faded(WHITE, 0.06), math.pi - 0.7, 0.15 * (step - 1) * radius
        )
    draw_wings(canvas, x, y + 0.02 * radius, 0.66 * radius, shaded(metal, 0.5), 0.42)
    canvas.text(
        x + 0.03 * radius, y + 0.03 * radius, place, 0.95 * radius, shaded(metal, 1.6), "center"
    )
    canvas.text(x, y, place, 0.95 * radius, shaded(metal, 0.3), "center")


def draw_wings(canvas: Canvas, x: float, y: float, reach: float, color: Color, gap: float) -> None:
    """A pilot's badge, with this share of its reach left clear in the middle."""
    pitch = 0.2 * reach * (1 - gap) + 0.04 * reach
    for side in (-1, 1):
        for row in range(3):
            tip, down = reach * (1 - 0.27 * row * (1 - gap)), y + (row - 1) * pitch
            canvas.line(
                x + side * gap * reach,
                down,
                x + side * tip,
                down - 0.3 * pitch,
                color,
                0.62 * pitch,
            )


def draw_presented(
    canvas: Canvas, x: float, y: float, radius: float, medal: Medal, top: float, age_s: float
) -> None:
    """It drops from `top` on its ribbon, bounces, and catches the light."""
    if age_s < 0:
        return
    drop = 1 - math.exp(-7 * age_s) * math.cos(11 * age_s)
    x += 0.25 * radius * math.exp(-2.5 * age_s) * math.sin(8 * age_s)
    y = top + (y - top) * (0.35 + 0.65 * drop)
    metal = MEDAL_COLORS[medal]
    for ring in range(6):
        canvas.circle(x, y, radius * (1.06 + 0.07 * ring), faded(metal, 0.035 * min(3 * age_s, 1)))
    for side in (-1, 1):
        ribbon = shaded(_RIBBONS[medal], 0.88 + 0.12 * side)
        ends = (
            x + side * 0.55 * radius,
            top + 0.27 * radius,
            x + side * 0.08 * radius,
            y - 0.8 * radius,
        )
        canvas.line(*ends, ribbon, 0.54 * radius)
        canvas.line(*ends, faded(WHITE, 0.85), 0.12 * radius)
    canvas.box(
        x - 0.9 * radius, top, 1.8 * radius, 0.3 * radius, shaded(metal, 0.85), 0.07 * radius
    )
    canvas.box(
        x - 0.84 * radius, top + 0.05 * radius, 1.68 * radius, 0.07 * radius, shaded(metal, 1.5), 2
    )
    canvas.circle(x + 0.04 * radius, y + 0.08 * radius, radius, SHADOW)
    draw_medal(canvas, x, y, radius, medal, True)
    draw_sparks(canvas, x, y, radius, metal, age_s - 0.15)
    glint = math.sin(math.pi * min((age_s - 0.5) % 3.5 / 0.7, 1)) * radius
    if age_s > 0.5 and glint > 1:
        at_x, at_y = x - 0.6 * radius, y - 0.62 * radius
        for across, down in ((0.4, 0), (0, 0.4), (0.14, 0.14), (0.14, -0.14)):
            dx, dy = across * glint, down * glint
            canvas.line(at_x - dx, at_y - dy, at_x + dx, at_y + dy, WHITE, 1.4)


def draw_sparks(
    canvas: Canvas, x: float, y: float, radius: float, color: Color, age_s: float
) -> None:
    if not 0 < age_s < 0.9:
        return
    for ray in range(18):
        turn_rad, far = math.tau * ray / 18, radius * (1.1 + (1.1 - 0.4 * (ray % 2)) * age_s**0.5)
        across, down, near = (
            math.cos(turn_rad),
            math.sin(turn_rad),
            far - 0.3 * radius * (1 - age_s),
        )
        ends = x + across * near, y + down * near, x + across * far, y + down * far
        canvas.line(*ends, faded(shaded(color, 1.4), 1 - age_s / 0.9), 2)
