"""What a challenge adds to the HUD: its goal, its clock and a marker, and its hint."""

import itertools
import math

import numpy as np

from game.controls.labels import Labels
from game.missions.instructor.coach import Urgency
from game.missions.judge import Judge
from game.physics.records import Floats
from game.pilots.autopilot import sense
from game.pilots.lap import Lap
from game.sim.snapshot import Snapshot
from game.ui import cabin, prose
from game.ui.canvas import AMBER, DIM, FAINT, GREEN, PANEL, RED, SHADOW, WHITE, Canvas, faded
from game.ui.hud import MARGIN, PANEL_WIDTH
from game.ui.medals import MEDAL_COLORS as MEDAL_COLORS
from game.units import Unit, clock_words, distance_words
from game.view.camera import View
from game.world.description import Weather

_HINT_TOP, _BREEZE_M_S = 108.0, 1.5


def draw_goal_panel(
    canvas: Canvas, judge: Judge, labels: Labels, best: float | None, counts: bool
) -> None:
    file, goal, x, right = judge.challenge.file, judge.goal, MARGIN + 10, MARGIN + PANEL_WIDTH - 10
    just_passed = bool(judge.passed_s) and judge.time_s - judge.passed_s[-1] < 0.8
    canvas.box(MARGIN, MARGIN, PANEL_WIDTH, 66, PANEL, radius=8)
    if standing := judge.place_words or goal.score_words:
        canvas.box(MARGIN, MARGIN + 72, 112, 30, PANEL, radius=8)
        canvas.text(MARGIN + 56, MARGIN + 87, standing, 17, WHITE, "center")
    if judge.comfort:
        bank_deg = math.degrees(sense(judge.vehicle.motion).roll_rad)
        top = MARGIN + 72 + 36 * bool(standing)
        cabin.draw_cabin(canvas, MARGIN, top, PANEL_WIDTH, judge.comfort, bank_deg)
    title = "Well done" if just_passed else labels.fill(goal.title)
    canvas.text(
        x,
        MARGIN + 16,
        prose.shortened(canvas, title, 15, PANEL_WIDTH - 20),
        15,
        GREEN if just_passed else WHITE,
    )
    share = min((judge.index + goal.share_done) / len(judge.goals), 1)
    canvas.box(x, MARGIN + 31, PANEL_WIDTH - 20, 4, FAINT, radius=2)
    canvas.box(x, MARGIN + 31, (PANEL_WIDTH - 20) * share, 4, GREEN, radius=2)
    aside = f"{judge.index + 1} of {len(judge.goals)}"
    if not counts:
        aside += "  ·  practice"
    elif best is not None and file.medals:
        aside += f"  ·  best {file.score_words(best)}"
    canvas.text(x, MARGIN + 51, aside, 12, DIM)
    left_s = file.time_limit_s - judge.time_s
    if left_s < 30:
        canvas.text(right, MARGIN + 51, f"{clock_words(max(left_s, 0))} left", 16, AMBER, "right")
    elif file.score == "time" and file.medals:
        canvas.text(right - 48, MARGIN + 51, clock_words(judge.time_s, 1), 17)


def draw_marker(canvas: Canvas, view: View, place_m: Floats, from_m: Floats) -> None:
    """A diamond on the goal, or an arrow toward it."""
    offset_m, words = place_m - view.position_m, distance_words(math.dist(place_m, from_m))
    middle_x, middle_y = canvas.width / 2, canvas.height / 2
    reach_x, reach_y = middle_x - 135, middle_y - 105
    seen = view.project(offset_m / (math.hypot(*offset_m) + 1e-9), canvas.width, canvas.height)
    if seen and abs(seen[0] - middle_x) < reach_x and abs(seen[1] - middle_y) < reach_y:
        x, y = seen
        # The green marker fits inside it.
        points = [(x, y - 16), (x + 16, y), (x, y + 16), (x - 16, y), (x, y - 16)]
    else:
        across, down = float(offset_m @ view.right), -float(offset_m @ view.up)
        across += math.copysign(max(-float(offset_m @ view.forward), 1e-6), across)  # behind: turn
        size = math.hypot(across / reach_x, down / reach_y)
        x, y, turn = middle_x + across / size, middle_y + down / size, math.atan2(down, across)
        points = [
            (x + reach * math.cos(turn + by), y + reach * math.sin(turn + by))
            for reach, by in ((12, 2.1), (9, 0), (12, -2.1))
        ]
    for color, width in ((SHADOW, 4.6), (AMBER, 2.2)):
        for start, end in itertools.pairwise(points):
            canvas.line(*start, *end, color, width)
    canvas.pill(x, y - 32, words, 10, WHITE, PANEL)


def draw_wind(canvas: Canvas, weather: Weather, heading_rad: float, speed: Unit) -> None:
    """The ground's, under the menu's button. The arrow blows across a picture with the nose up."""
    if weather.wind_m_s < _BREEZE_M_S:
        return
    x, y = canvas.width - MARGIN - 112, MARGIN + 34
    canvas.box(x, y, 112, 30, PANEL, radius=8)
    toward_rad = math.radians(weather.wind_from_deg + 180) - heading_rad
    tip = x + 17 + 9 * math.sin(toward_rad), y + 15 - 9 * math.cos(toward_rad)
    for turn_rad, length in ((0, 18), (-0.6, 8), (0.6, 8)):
        back_rad = toward_rad + turn_rad
        end = tip[0] - length * math.sin(back_rad), tip[1] + length * math.cos(back_rad)
        canvas.line(*tip, *end, WHITE, 2)
    canvas.text(x + 34, y + 15, f"Wind {speed.words(weather.wind_m_s)}", 12)


def draw_lap(canvas: Canvas, lap: Lap, snapshot: Snapshot) -> None:
    """From above, with the crest at the top, since a chase camera can't see round the turn."""
    half, radius = 44, 23
    x, y = canvas.width - MARGIN - half, MARGIN + 34 + half
    canvas.box(x - half, y - half, 2 * half, 2 * half, PANEL, radius=8)
    canvas.circle(x, y, radius, DIM, outline=1.5)
    canvas.text(x, y - half + 9, "WIND", 9, DIM, "center")
    canvas.text(x, y + half - 9, "SHELTER", 9, DIM, "center")
    to_picture = np.array([lap.inward * lap.axes[1], -lap.axes[0]])
    here = to_picture @ (snapshot.position_ned_m - lap.center_m) * radius / lap.radius_m
    here_x, here_y = (np.clip(here, 6 - half, half - 6) + np.array([x, y])).tolist()
    way = to_picture @ snapshot.velocity_ned_m_s
    way_x, way_y = (13 * way / (math.hypot(*way) + 1e-9)).tolist()
    canvas.line(here_x, here_y, here_x + way_x, here_y + way_y, AMBER, 2)
    canvas.circle(here_x, here_y, 3.5, AMBER)


def draw_aim(canvas: Canvas, view: View, track_rad: float, climb_rad: float) -> None:
    level = math.cos(climb_rad)
    direction = np.array(
        [level * math.cos(track_rad), level * math.sin(track_rad), -math.sin(climb_rad)]
    )
    if seen := view.project(direction, canvas.width, canvas.height):
        canvas.circle(*seen, 15, SHADOW, outline=4)
        canvas.circle(*seen, 14, WHITE, outline=2)


def draw_hint(canvas: Canvas, words: str, urgency: Urgency) -> None:
    """A correction has a bar beside it, so that it stands out from the task."""
    width = min(canvas.width - 240, 640)
    prose.draw_plate(canvas, _HINT_TOP, words, 17, width)
    if urgency:
        lines = prose.lay_out(canvas, words, 17, width - 1.6 * 17)[:12]
        left = (canvas.width - max(map(prose.width_of, lines))) / 2 - 9
        color = RED if urgency == Urgency.DANGER else AMBER
        canvas.box(left, _HINT_TOP + 7, 3.5, 17 * prose.LEADING * len(lines) - 2, color, radius=2)


def draw_countdown(canvas: Canvas, left_s: float) -> None:
    x, y = canvas.width / 2, canvas.height - MARGIN - 42
    canvas.circle(x, y, 30, PANEL)
    canvas.circle(x, y, 30 + 8 * (1 - left_s % 1), faded(AMBER, left_s % 1), outline=2.5)
    canvas.text(x, y, str(math.ceil(left_s)), 32, WHITE, "center")
