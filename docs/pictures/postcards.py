"""Redraw the menus' pictures: ./chandelle --dev python -m docs.pictures.postcards [WORD...]

With words, only those whose file's name holds one of them.
"""

import sys
from functools import partial
from typing import NamedTuple

from PIL import Image

from game.career.catalog import everything
from game.files.folders import CONFIGS
from game.missions.challenge import JobKind
from game.missions.crew import demonstrate, seat_crew
from game.missions.jobs.board import offer
from game.missions.landing_goal import Land
from game.play.play import Play
from game.render.quality import PRESETS
from game.render.scene import Scene
from game.services.display import Display
from game.services.picture import Picture
from game.services.window import open_hidden_window
from game.sim.free_flight import free_flight
from game.sim.simulation import Simulation
from game.ui import postcards
from game.view.course_view import CourseView
from game.world.finding import read_world
from game.world.runways import both_ends

SIZE_PX, DRAWN_PX, LEAD_IN_S = (576, 324), (768, 432), 3.0


class Shot(NamedTuple):
    goal: int = 0  # it is taken `before_s` before the built-in pilot meets this one
    before_s: float = 1.5  # or for a landing, before it touches down
    bearing_deg: float = 160.0
    elevation_deg: float = 10.0
    distance: float = 0.9


COURSES = {}
# For each kind: the aircraft, the world, the goal's key, and the shot.
JOBS = {}


def course_shot(challenge, shot):
    passed_s = demonstrate(challenge).passed_s
    sim = Simulation(challenge.scenario)
    seat_crew(sim, challenge)
    play = Play(sim, challenge=challenge, demo=True)
    at_s, goal = passed_s[shot.goal], play.judge.goals[shot.goal]
    if isinstance(goal, Land):
        number = shot.goal % len(passed_s)
        sim.run_to(at_s, lambda: play.judge.index == number and play.judge.goal.arrived)
        at_s = sim.time_s
        play.restart()
    sim.run_to(max(at_s - shot.before_s - LEAD_IN_S, 0))
    return play, shot


def job_shot(kind):
    aircraft, world, key, shot = JOBS[kind]
    job = offer(aircraft, world, 1, 1, kinds=[kind], hardest=1)[0].challenge
    number = next(at for at, goal in enumerate(job.file.goal) if getattr(goal, key))
    return course_shot(job, shot._replace(goal=number + shot.goal))


def aircraft_shot(name):
    play = Play(Simulation(free_flight(name)))
    play.set_assists("beginner")
    return play, Shot(bearing_deg=-52, elevation_deg=13, distance=0.68)


def strip_shot(world, runway):
    """From over the shoulder of a cub on final."""
    aircraft = "foamie" if runway.table.length_m < 100 and world == "hills" else "cub"
    play = Play(Simulation(free_flight(aircraft, world, "final", runway.name, {"wind_m_s": 0})))
    motion = play.sim.player.motion
    motion.position_ned_m[:2] = runway.place_m(-120 - 0.3 * runway.table.length_m, -40)
    motion.position_ned_m[2] -= 0.04 * runway.table.length_m
    return play, Shot(bearing_deg=-168, elevation_deg=13, distance=1.7)


def subjects():
    """For each picture, what sets its scene."""
    found = {
        postcards.aircraft_postcard(path.stem): partial(aircraft_shot, path.stem)
        for path in CONFIGS.glob("aircraft/*.toml")
    }
    for each in (each for each in everything() if each.path.is_relative_to(CONFIGS)):
        name = f"{each.path.parent.name}-{each.path.stem}"
        shot = COURSES.get(name, Shot(-1))
        found[postcards.FOLDER / f"{name}.jpg"] = partial(course_shot, each, shot)
    for kind in JobKind.__args__:
        found[postcards.kind_postcard(kind)] = partial(job_shot, kind)
    for world in ("hills", "islands"):
        for runway in both_ends(read_world(CONFIGS / f"worlds/{world}.toml").runway)[::2]:
            path = postcards.strip_postcard(world, runway.title)
            found[path] = partial(strip_shot, world, runway)
    return found


def draw(display, scene, play, shot):
    picture, course = Picture(display, play.sim, scene), CourseView(play.sim.player)
    picture.camera.name = "orbit"
    picture.camera.frame(shot.bearing_deg, shot.elevation_deg, shot.distance)
    for _ in range(round(30 * LEAD_IN_S)):  # for smoke, and the camera's lag
        play.run(1 / 30)
        view = picture.follow(frame := play.frame(), 1 / 30)
    display.begin(DRAWN_PX)
    picture.draw_scene(course.marked(frame, play.judge.ahead, False) if play.judge else frame, view)
    display.finish()
    return Image.fromarray(display.target.read()).convert("RGB").resize(SIZE_PX, Image.LANCZOS)


def main(words):
    window = open_hidden_window()
    display, scene = Display(PRESETS["high"], offscreen=True), Scene()
    postcards.FOLDER.mkdir(exist_ok=True)
    for path, set_up in subjects().items():
        if not words or any(word in path.name for word in words):
            draw(display, scene, *set_up()).save(path, quality=78, optimize=True)
            print(path.name, flush=True)
    window.close()


if __name__ == "__main__":
    main(sys.argv[1:])
