"""The screen on which the player flies."""

import math

import numpy as np

from game.aircraft.ballast import with_ballast
from game.aircraft.loading import build_aircraft
from game.aircraft.reading import read_aircraft
from game.analysis.glide_computer import Reach, Route, route_through
from game.audio.cues import Cues
from game.controls.bindings import Action
from game.controls.devices import Change
from game.controls.labels import ACTIONS, literal
from game.errors import UserError
from game.missions.goals.laps import Laps
from game.physics.readings import Readings
from game.physics.records import Floats
from game.play.play import Play
from game.replay.file import Replay
from game.replay.making import course_of, make_replay
from game.screens import destinations as to
from game.screens.album import Album
from game.screens.attempt import Attempt
from game.screens.cockpit import Cockpit
from game.screens.exploring import Explorer
from game.screens.flying import Flying
from game.screens.full_map import FullMap
from game.screens.journal import Journal
from game.screens.menus.ending import ending_page
from game.screens.menus.in_flight import help_page, pause_page
from game.screens.reloading import Watcher
from game.services.archive import Archive
from game.services.dates import now_utc
from game.services.inputs import Inputs
from game.services.settings import Preferences
from game.services.stage import Stage
from game.sim.frame import Frame
from game.sim.remarks import remark_on
from game.ui import guidance, panels, prints, prose
from game.ui.canvas import DARK, WHITE
from game.ui.menu import Box, Point
from game.ui.rate_panel import draw_jitter_panel, rate_words
from game.view.camera import View

_WELCOME_S = 10.0
_SHORTEST_KEPT_S, _GROUND_NEAR_S = 3.0, 15.0
_REWIND_INSTANTS_S, _CLEAR_OF_A_CRASH_INSTANTS = 25.0, 40
_SLOWER, _FASTER = (1.0, 0.25, 0.05), (1.0, 2.0, 4.0, 8.0)
_JITTER_WORDS = (
    "At only RATE physics steps a second, each step overshoots and the next swings back.\n"
    "{jitter} cures it",
    "Still RATE steps a second, but each now averages its forces with those half a step ahead.\n"
    "{jitter} back to normal",
)


def _nears_the_ground(motion: Readings) -> bool:
    sink_m_s = float(motion.velocity_ned_m_s[2])
    return not motion.on_ground and motion.height_m < _GROUND_NEAR_S * sink_m_s


class FlightScreen(Flying):
    menu_keys = "{help} help  {back}"

    def __init__(
        self,
        stage: Stage,
        inputs: Inputs,
        preferences: Preferences,
        archive: Archive,
        play: Play,
        watcher: Watcher | None = None,
    ) -> None:
        super().__init__(stage, inputs, play.sim)
        self.preferences, self.archive = preferences, archive
        self.play, self.cockpit = play, Cockpit(stage.notices, inputs.labels, preferences, play)
        self.attempt = Attempt(archive, play, play.challenge) if play.challenge else None
        self.journal, self.album = Journal(archive, play), Album(stage, play)
        self.explorer = Explorer(play, self.journal)
        self.pace, self.shows_map = 1.0, False
        self.full_map: FullMap | None = None
        self._map_from_menu = False
        self._stepping = self._ended = False
        self._started, self._rewound_s = now_utc(), 0.0
        self.watcher, self._file_error = watcher or Watcher(play.sim.player.aircraft.path), ""
        self.uncover()
        self.notify(self.sim.player.initial.remark or self._welcome(), _WELCOME_S)

    def uncover(self) -> None:
        play = self.play
        play.pilot.catch_up()
        for action in ACTIONS:  # the brake is also a gamepad's button for menus
            if (down := action in self.inputs.devices.held - {"brake"}) or play.pilot.holds(action):
                play.pilot.change(action, down, play.now_s)

    def _welcome(self) -> str:
        file = self.play.challenge and self.play.challenge.file
        if not file:
            return self.cockpit.welcome()
        keys = f"\n{self.cockpit.welcome()}" if self.play.sim.player.aircraft.is_car else ""
        if self.attempt and (rival := self.attempt.rival):
            score = "" if rival.score is None else f": {file.score_words(rival.score)} to beat"
            return f"{file.description}\nThe ghost is the run that you opened{score}".strip()
        return file.description + keys if file.medals else ""

    @property
    def flying(self) -> bool:
        return not (self.menu or self.full_map or self.play.finished or self.play.rewinding)

    @property
    def aiming(self) -> bool:
        return (
            self.flying
            and self.preferences.settings.mouse_aim
            and bool(self.sim.player.aircraft.traits.stall_m_s)
        )

    @property
    def paces(self) -> tuple[float, ...]:
        challenge = self.play.challenge
        quick = not challenge or self.play.demo or challenge.file.time_acceleration
        return _SLOWER[::-1] + (_FASTER[1:] if quick else ())

    def replay(self) -> Replay:
        sim, challenge = self.sim, self.play.challenge
        title = challenge.name if challenge else sim.player.aircraft.name
        judge, attempt = self.play.judge, self.attempt
        course = course_of(judge, attempt.hoops) if judge and attempt else None
        return make_replay(sim, self.play.tape, title, self._started, course)

    def frame(self) -> Frame:
        return self.attempt.dressed(self.play.frame()) if self.attempt else self.play.frame()

    def close(self) -> None:
        self.play.finish_log()
        self.explorer.close()
        self.journal.write()
        if self.play.tape.duration_s > _SHORTEST_KEPT_S:
            self.archive.keep_recent(self.replay())

    def restart(self) -> None:
        self.close()
        self.picture.set_followed(0)
        self.play.restart()
        self._started, self.pace = now_utc(), 1.0
        self._resume()

    def rewind(self, instants: float) -> None:
        if self.play.sets_records and self.rewind_cost:
            self.notify(f"This run is now practice: it {self.rewind_cost}", 6)
        self.play.rewind(instants)
        self.pace = 1.0
        self._resume()

    def _resume(self) -> None:
        self.menu.close()
        self.picture.reset()
        self._stepping = self._ended = False
        if self.attempt:
            self.attempt.begin()

    def open_map(self) -> None:
        self._map_from_menu = bool(self.menu)
        self.menu.close()
        self.notify("")
        self._usual_keys, self.menu_keys = self.menu_keys, "{pause}"  # "back" now closes the map
        self.full_map = FullMap(
            self, self.explorer, self.play.frame(), self._goals_m(), self._reach()
        )

    def _close_map(self, to_menu: bool) -> None:
        self.full_map, self.menu_keys = None, self._usual_keys
        if to_menu or self._map_from_menu:
            self.menu.open(pause_page(self, at_map=True))

    def pause(self) -> None:
        if self.full_map:  # a lost window or gamepad must not set the flight going
            self._close_map(to_menu="back" not in self.inputs.devices.held)
        elif self._stepping:
            self._stepping = False
        else:
            self.notify("")
            self.menu.open(pause_page(self))

    def change(self, change: Change) -> None:
        self.play.pilot.change(change.action, change.down, self.play.now_s)
        in_settings = len(self.menu.pages) > 1 or self.full_map
        if change == Change("restart", True) and not in_settings:
            self.restart()
        elif change == Change("photo", True) and not in_settings:
            self.go(to.ToPhoto(self.frame))
        elif change == Change("rewind", True) and not in_settings:
            self._rewound_s = 0.0
            self.rewind(_CLEAR_OF_A_CRASH_INSTANTS if self._ended else 0)
        elif change.down and self._ended and change.action in ("rate_down", "rate_up", "stepping"):
            self.cockpit.act(change.action)
            self.notify(f"{self.sim.rate_hz:g} Hz, {self.sim.stepping}")
        elif (
            change == Change("help", True) and self.menu and self.menu.pages[-1].title == "Controls"
        ):
            self.menu.back()

    def act(self, action: Action) -> None:
        match action:
            case "map" | "gear" if self.full_map:
                self._close_map(to_menu=False)
            case "help" if self.full_map:
                self._close_map(to_menu=True)
                self.menu.open(help_page(self))
            case _ if self.full_map:
                self.full_map.act(action)
            case "help":
                self.menu.open(help_page(self))
            case "airflow":
                self.picture.shows_airflow ^= True
            case "follow":
                self.follow_next()
            case "map" if self.shows_map and self.flying:
                self.shows_map = False
                self.open_map()
            case "map":
                self.shows_map ^= True
            case "slow_motion" | "faster":
                paces = _SLOWER if action == "slow_motion" else self.paces[2:]
                self.pace = paces[
                    (paces.index(self.pace) + 1) % len(paces) if self.pace in paces else 0
                ]
                self._stepping = False
                self.notify("This one is flown in real time" if len(paces) == 1 else "")
            case "single_step":
                self._stepping = True
                self.play.single_step()
                self.notify("One step at a time; {pause} runs on")
            case "camera":
                self.picture.camera.cycle()
                self.notify(f"{self.picture.camera.name.capitalize()} camera", 1.5)
            case _:
                self.cockpit.act(action, braking="brake" in self.inputs.devices.held)

    def visit_workshop(self) -> None:
        if self.from_workshop or self.play.challenge:
            super().visit_workshop()
        else:
            self.go(to.ToWorkshop(str(self.sim.player.aircraft.path)))

    def confirm(self) -> None:
        if self.full_map:
            self.full_map.act("brake")

    def move_mouse(self, point: Point, by: Point, dragging: bool) -> None:
        if self.full_map:
            self.full_map.move_mouse(point, dragging)
        elif self.aiming and not dragging:
            self.cockpit.aim(*by)
        else:
            super().move_mouse(point, by, dragging)

    def scroll(self, notches: float) -> None:
        if self.full_map:
            self.full_map.scroll(notches)
        else:
            super().scroll(notches)

    def click(self, point: Point) -> None:
        if self.full_map:
            self.full_map.click(point)

    def let_go(self) -> None:
        if self.full_map:
            self.full_map.let_go()

    def run(self, frame_s: float) -> None:
        play, camera = self.play, self.picture.camera
        if self.full_map:
            play.pilot.catch_up()
            self.stage.speaker.hear(Cues())
            self.full_map.steer(min(frame_s, 0.25))
            self.full_map.draw()
            return
        if not play.challenge and self.watcher.changed(frame_s):
            self._reload()
        self._move_on(frame_s)
        self.journal.tend()
        frame, silent = (
            play.frame(),
            self._stepping or not (self.flying or self.sim.player.over),
        )
        camera.glance(
            self.inputs.devices.push("look_left", "look_right"),
            self.inputs.devices.push("look_down", "look_up"),
            frame_s,
        )
        view = self.picture.follow(frame, frame_s * (3 if play.rewinding else max(self.pace, 1)))
        cues = self.picture.cues(frame, view)
        chime = self.attempt.chime(frame_s) if self.attempt else 0
        cues = Cues() if silent or play.rewinding else cues
        if chime := max(chime, self.explorer.chime() * (not self.menu)):
            cues = cues._replace(chime=chime)
        self.stage.speaker.hear(cues)
        if cues.thump or cues.buffet:
            self.inputs.devices.rumble(
                max(cues.thump, 0.3 * cues.buffet), 0.5 * cues.buffet, 0.2 if cues.thump else 0.1
            )
        self._draw(frame, view, frame_s)

    def _move_on(self, frame_s: float) -> None:
        play = self.play
        play.pilot.axes, play.pilot.inverted = (
            self.inputs.devices.axes(),
            self.preferences.settings.invert_pitch,
        )
        play.set_assists(self.preferences.assists)
        if not self.menu:
            self.cockpit.aim(0, 0, self.aiming)
        if play.rewinding and "rewind" in self.inputs.devices.held:
            self._rewound_s += frame_s
            play.rewind(min(frame_s, 0.25) * _REWIND_INSTANTS_S * (1 + self._rewound_s / 2))
        elif play.rewinding:
            play.fly_on()
        elif self.sim.player.over or not (self.menu or self._stepping):
            self.explorer.listen()
            for event in play.run(frame_s, self.pace):
                play.remark = literal(remark_on(event, self.sim.player)) or play.remark
            play.remark = literal(self.explorer.tend()) or play.remark
            self.cockpit.explain_guard(frame_s)
            self.cockpit.announce_failure()
            if self.preferences.settings.glide_computer:
                axes, push = (
                    play.pilot.axes,
                    self.inputs.devices.push("throttle_down", "throttle_up"),
                )
                push += axes.get("throttle_up", 0) - axes.get("throttle_down", 0)
                self.cockpit.set_maccready(self.picture.computer(0), push, frame_s)
            if self.pace > 1 and not play.demo:
                if _nears_the_ground(self.sim.player.motion):
                    self.pace, play.remark = 1.0, "Back to real time: the ground is near"
                elif self.attempt and self.attempt.needs_care:
                    self.pace, play.remark = 1.0, "Back to real time: this part takes care"
        if play.remark:
            self.notify(play.remark)
            play.remark = ""
        if not self.flying:
            play.pilot.catch_up()
        if play.finished and not (self._ended or play.rewinding):
            self._ended, self.pace, self.inputs.ignore_input_s = True, 1.0, 0.6
            self.notify("")
            if self.attempt:
                self.attempt.end(self.replay)
            self.journal.settle()
            self.picture.set_followed(0)
            self.menu.close()
            self.menu.open(ending_page(self))

    def _reload(self) -> None:
        sim, path = self.sim, self.sim.player.aircraft.path
        try:
            file = with_ballast(read_aircraft(path), sim.scenario.file.start.ballast)
            aircraft = build_aircraft(path, file, sim.scenario.file.physics.coupled)
            self.close()
            self.play.swap_aircraft(aircraft)
        except UserError as error:
            self._file_error = str(error).replace(str(path), path.name)
            return
        self.picture, self._file_error = self.stage.picture_of(sim).framed_as(self.picture), ""
        if self._ended:
            self._resume()
        self.notify(sim.player.initial.remark or f"Reloaded {path.name}")

    def _draw(self, frame: Frame, view: View, frame_s: float) -> None:
        play, canvas = self.play, self.stage.canvas
        self.album.tend(self.picture, frame)
        if self.menu and not view.inside:
            view = view.turned(-0.005 * view.fov_deg)  # out from under it
        self.picture.draw_scene(self.attempt.dressed(frame) if self.attempt else frame, view)
        if self.menu:
            return
        with canvas.zoomed(self.preferences.settings.hud_size):
            marks = self.cockpit.marks() + ([f"TIME ×{self.pace:g}"] if self.pace != 1 else [])
            self.picture.draw_hud(frame, view, marks, judged=bool(self.attempt))
            busy = play.jitter or play.demo or play.ready_s  # which take the computer's place
            lapping = play.judge and isinstance(play.judge.goal, Laps)  # it would see a thermal
            if self.preferences.settings.glide_computer and not (busy or lapping):
                self.picture.draw_glide(frame, view, play.tape.tracks, self._route())
            self.draw_whom_it_follows()
            if self.shows_map:  # first, or it would hide a marker
                side = min(canvas.height - 310, 230)
                right = 130 if self.sim.player.aircraft.is_glider else 96  # of its variometer
                self.draw_map(Box(canvas.width - side - right, 170, side, side))
            if play.jitter:
                self._draw_jitter(play.jitter.cured, view)
            elif not self.attempt:
                self.picture.draw_physics(frame.snapshot, play.trace, play.physics_touched)
            if self.aiming and play.assists.aim_rad:
                guidance.draw_aim(canvas, view, *play.assists.aim_rad)
            if play.rewinding:
                words = f"◀◀  {self.sim.time_s - frame.snapshot.time_s:.0f} s  ·  Let go to fly on"
                canvas.pill(canvas.width / 2, 120, words, 18, WHITE, DARK)
            elif self.attempt:
                self.attempt.draw(canvas, self.inputs.labels, frame.snapshot, view, frame_s)
            if not (play.rewinding or self.picture.followed):
                self.explorer.draw_destination(canvas, 76, view, frame.snapshot.position_ned_m)
            if fresh := self.album.latest():
                prints.draw_fresh(canvas, *fresh)
            self.explorer.draw_banner(canvas, 96, frame_s)
        if self._file_error:
            panels.draw_problem(canvas, "Not reloaded: the old aircraft flies on", self._file_error)

    def _draw_jitter(self, cured: bool, view: View) -> None:
        canvas, rate_hz = self.stage.canvas, self.sim.rate_hz
        if not self.attempt:  # whose goal has that corner
            draw_jitter_panel(canvas, rate_hz, cured, self.play.trace)
        words = self.inputs.labels.fill(_JITTER_WORDS[cured].replace("RATE", rate_words(rate_hz)))
        width = max(min(canvas.width - 2 * 262, 520), 260)
        if self.picture.shows_dials(view):  # one long line fits under the dials
            words, width = words.replace("\n", "   "), canvas.width - 32
        prose.draw_plate(canvas, canvas.height - 16, words, 15, width, upward=True)

    def _goals_m(self) -> list[Floats]:
        ahead = self.play.judge.ahead if self.play.judge else []
        return [goal.place_m for goal in ahead if goal.place_m is not None]

    def _route(self) -> Route | None:
        if destination := self.explorer.destination:
            down_m = -self.sim.world.ground_m(destination.place_m)
            return Route(destination.name, [np.append(destination.place_m, down_m)])
        return route_through(self._goals_m())

    def _reach(self) -> Reach | None:
        if not self.preferences.settings.glide_computer:
            return None
        motion = (
            self.play.frame().snapshot.readings if self.play.rewinding else self.sim.player.motion
        )
        return self.picture.computer(0).reach(motion, self.play.tape.tracks[0])

    def draw_map(self, area: Box) -> None:
        frame, places_m = self.play.frame(), self._goals_m()
        snapshot = frame.snapshot
        nose, least_m = snapshot.to_world[:, 0], 400 if places_m else 14_000
        if destination := self.explorer.destination:
            places_m, least_m = [destination.place_m], 4000
        if (reach := self._reach()) and not places_m:
            across_m = 2 * np.abs(reach.footprint_m - snapshot.position_ned_m[:2]).max()
            least_m *= 2 if across_m > 1.3 * least_m else 1
        self.stage.chart_of(self.sim.world).draw(
            self.stage.canvas,
            area,
            snapshot.position_ned_m,
            math.atan2(nose[1], nose[0]),
            places_m,
            least_m,
            frame.others(0),
            found=None if self.attempt else self.explorer.found,
            wind=(self.sim.scenario.file.weather, self.inputs.labels.units.speed),
            reach=(reach, self.inputs.labels.units.height) if reach else None,
        )
