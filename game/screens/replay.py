"""Watching a replay."""

import bisect
from functools import partial

from game.analysis.glide_computer import route_through
from game.audio.cues import Cues
from game.controls.bindings import Action
from game.controls.devices import Change
from game.controls.labels import literal
from game.missions.goals.goal import Goal
from game.replay.file import LONGEST_STEP_S, Replay
from game.replay.igc.playing import PlayedLog
from game.replay.igc.racing import race_of
from game.replay.playback import Playback, goals_of
from game.screens import destinations as to
from game.screens.menus.logs import RACE_WORDS
from game.screens.menus.settings import camera_items, photo_item, settings_page
from game.screens.screen import Screen
from game.services.archive import Archive
from game.services.inputs import Inputs
from game.services.settings import Preferences
from game.services.stage import Stage
from game.sim.frame import Frame, frame_of
from game.sim.simulation import Simulation
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, WHITE
from game.ui.menu import Box, Item, Page, Point, choice, switch
from game.units import clock_words
from game.view.course_view import CourseView

_SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
_LONG_SPEEDS, _LONG_S = (32.0, 64.0), 1800.0
_REMARKS_S, _SKIPPED_S = 15.0, 3.0
_FASTER = "nose_down", "throttle_up", "flaps_down", "faster"
_SLOWER = "nose_up", "throttle_down", "flaps_up", "slow_motion"
_EXPORT_WORDS = "As an IGC log, for Tacview, or as CSV."
_EXPORTS = {
    "igc": ("IGC log", "For soaring software, with the task if there was one."),
    "acmi": ("Tacview", "An ACMI file, with every aircraft."),
    "csv": ("CSV", "For a spreadsheet, with a row for each frame."),
}


class ReplayScreen(Screen):
    def __init__(
        self,
        stage: Stage,
        inputs: Inputs,
        preferences: Preferences,
        archive: Archive,
        sim: Simulation,
        replay: Replay,
        back: to.ToPausedFlight | None = None,
    ) -> None:
        """`back` is the flight that was left to watch this."""
        super().__init__(stage, inputs, sim)
        self.preferences, self.archive, self._back, self.replay = preferences, archive, back, replay
        self._playbacks = [
            Playback(replay.track(at), each.aircraft) for at, each in enumerate(sim.vehicles)
        ]
        self.playback = self._playbacks[0]
        self._goals = goals_of(replay, sim)
        self._marks = CourseView(sim.player)
        self.time_s, self.speed = self.playback.start_s, 1.0
        self.playing = self.shows_hud = True
        self.bar, self._scrubbing = Box(0, 0, 0, 0), False
        self.notify("")
        self._caption, self._caption_s = "\n".join(replay.remarks), _REMARKS_S
        self._speeds = _SPEEDS + _LONG_SPEEDS * (replay.heading.duration_s > _LONG_S)

    def pause(self) -> None:
        self.menu.open(Page(self.replay.heading.title or "Replay", self._items))

    def _racing_items(self) -> list[Item]:
        if isinstance(played := self.replay, PlayedLog):
            return [self.way_to("Race this log", to.ToRace(lambda: race_of(played)[1]), RACE_WORDS)]
        race, about = to.ToRace(lambda: self.replay), "Fly its course, with this run as a ghost."
        return [self.way_to("Race this run", race, about)] if self.replay.heading.course else []

    def _items(self) -> list[Item]:
        picture = self.picture
        return [
            Item("Resume", self.menu.close, about=literal("\n".join(self.replay.remarks))),
            *([self.way_to("Back to the flight", self._back)] if self._back else []),
            *self._racing_items(),
            Item("From the start", lambda: self.act("restart")),
            choice(
                "Speed",
                [(each, f"×{each:g}") for each in self._speeds],
                self.speed,
                lambda new: setattr(self, "speed", new),
            ),
            *camera_items(self),
            switch(
                "Airflow view",
                picture.shows_airflow,
                lambda on: setattr(picture, "shows_airflow", on),
            ),
            switch("HUD", self.shows_hud, lambda on: setattr(self, "shows_hud", on)),
            photo_item(self, self.frame),
            Item("Keep this replay", lambda: self.archive.keep(self.replay)),
            Item("Export", lambda: self.menu.open(self._export_page()), about=_EXPORT_WORDS),
            Item("Settings", lambda: self.menu.open(settings_page(self, self.preferences))),
            self.way_to("Main menu", to.ToTitle()),
        ]

    def _export_page(self) -> Page:
        own = self.replay.track(self.picture.followed)
        items = [
            Item(
                label,
                partial(self.archive.export, self.replay if kind == "acmi" else own, kind),
                about=about,
            )
            for kind, (label, about) in _EXPORTS.items()
        ]
        return Page("Export", lambda: items, literal(f"To {self.archive.logs}"))

    def change(self, change: Change) -> None:
        if change == Change("photo", True) and len(self.menu.pages) < 2:
            self.go(to.ToPhoto(self.frame))

    def act(self, action: Action) -> None:
        match action:
            case "brake":
                self.playing = not self.playing or self.time_s == self.playback.end_s
                if self.time_s == self.playback.end_s:
                    self.seek(0)
            case "restart":
                self.seek(0)
                self.playing = True
                self.menu.close()
            case _ if action in _FASTER + _SLOWER:
                index = self._speeds.index(self.speed) + (1 if action in _FASTER else -1)
                self.speed = self._speeds[min(max(index, 0), len(self._speeds) - 1)]
            case "single_step":
                self.playing, self.time_s = False, min(self.time_s + 1 / 30, self.playback.end_s)
            case "camera":
                self.picture.camera.cycle()
            case "follow":
                self.follow_next()
            case "airflow":
                self.picture.shows_airflow ^= True

    def seek(self, share: float) -> None:
        start_s, end_s = self.playback.start_s, self.playback.end_s
        self._jump(start_s + min(max(share, 0), 1) * (end_s - start_s))

    def _jump(self, time_s: float) -> None:
        self.time_s = time_s
        self.picture.camera.lose_track()
        self.picture.effects.reset()

    def click(self, point: Point) -> None:
        self._scrubbing = self.bar.holds(point)
        if self._scrubbing:
            self.seek((point[0] - self.bar.x) / self.bar.width)
        elif self.bar._replace(x=self.bar.x - 40, width=40).holds(point):
            self.act("brake")

    def let_go(self) -> None:
        self._scrubbing = False

    def move_mouse(self, point: Point, by: Point, dragging: bool) -> None:
        self._scrubbing &= dragging
        if self._scrubbing:
            self.seek((point[0] - self.bar.x) / self.bar.width)
        else:
            super().move_mouse(point, by, dragging)

    def run(self, frame_s: float) -> None:
        devices, playback, picture = self.inputs.devices, self.playback, self.picture
        pushes = self.inputs.pushes()
        scrub = pushes.roll_right - ("rewind" in devices.held)
        rate = (
            scrub * max(4 * self.speed, (playback.end_s - playback.start_s) / 15)
            or self.speed * self.playing
        )
        rate *= not self.menu and not self._scrubbing
        last_s = self.time_s
        self.time_s = min(max(last_s + rate * min(frame_s, 0.25), playback.start_s), playback.end_s)
        self._skip_a_gap(rate)
        if rate < 0:
            picture.effects.reset()
        frame = self.frame()
        picture.camera.glance(pushes.look_right, devices.push("look_down", "look_up"), frame_s)
        view = picture.follow(frame, frame_s * max(abs(rate), 1))
        cues = picture.cues(frame, view)
        self.stage.speaker.hear(cues if self.time_s > last_s or not frame_s else Cues())
        picture.draw_scene(frame, view)
        if self.shows_hud and not self.menu:
            with self.stage.canvas.zoomed(self.preferences.settings.hud_size):
                picture.draw_hud(frame, view)
                if self.preferences.settings.glide_computer:
                    tracks, goals = (self.replay.channels, *self.replay.traffic), self._ahead()
                    route = route_through([at.place_m for at in goals if at.place_m is not None])
                    picture.draw_glide(frame, view, tracks, route, aside=True)
                self.draw_whom_it_follows()
            self._draw_timeline(picture.shows_dials(view))
            self._draw_caption(frame_s)

    def _skip_a_gap(self, rate: float) -> None:
        """A log has no frames where its aircraft stood waiting, or its logger was off."""
        after = bisect.bisect_left(self.replay.times_s, self.time_s)
        last_s, next_s = self.replay.times_s[[max(after - 1, 0), after]].tolist()
        if next_s - last_s > LONGEST_STEP_S and self.time_s < next_s:
            self._jump(last_s if rate < 0 else next_s)
            self._caption = f"Skipped {clock_words(next_s - last_s)} with nothing to show"
            self._caption_s = _SKIPPED_S

    def frame(self) -> Frame:
        picture, course = self.picture, self.replay.heading.course
        snapshots = [
            each.snapshot(self.time_s, picture.shows_airflow and at == picture.followed)
            for at, each in enumerate(self._playbacks)
        ]
        frame = frame_of(self.sim.vehicles, snapshots)
        return self._marks.marked(frame, self._ahead(), course.hoops) if course else frame

    def _ahead(self) -> list[Goal]:
        course = self.replay.heading.course
        return self._goals[bisect.bisect(course.passed_s, self.time_s) :] if course else []

    def _draw_caption(self, frame_s: float) -> None:
        """Under the compass, since a notice would hide the timeline."""
        canvas, self._caption_s = self.stage.canvas, self._caption_s - min(frame_s, 0.25)
        if self._caption and self._caption_s > 0:
            words = self.inputs.labels.fill(literal(self._caption))
            prose.draw_plate(
                canvas, 110, words, 14, min(canvas.width - 40, 620), 2 * self._caption_s
            )

    def _draw_timeline(self, over_dials: bool) -> None:
        canvas, playback = self.stage.canvas, self.playback
        width = min(canvas.width - 2 * (262 * self.preferences.settings.hud_size), 620)
        x, y = (canvas.width - width) / 2, canvas.height - 102
        length_s = playback.end_s - playback.start_s
        if over_dials:  # the top left corner is free of the compass and the warnings
            x, y, width = 16, 16, max(min(canvas.width / 2 - 190, 420), 250)
        canvas.box(x, y, width, 86, DARK, radius=8)
        self.bar = bar = Box(x + 44, y + 24, width - 60, 24)
        share = (self.time_s - playback.start_s) / max(length_s, 1e-9)
        canvas.text(
            x + 14,
            y + 15,
            f"{clock_words(self.time_s - playback.start_s, 1)} of {clock_words(length_s)}",
            13,
        )
        canvas.text(
            x + width - 14,
            y + 15,
            f"{self.picture.camera.name} camera  ·  ×{self.speed:g}",
            13,
            DIM,
            "right",
        )
        canvas.text(x + 22, y + 36, "II" if self.playing else "▶", 16, WHITE, "center")
        canvas.box(bar.x, y + 33, bar.width, 6, FAINT, radius=3)
        canvas.box(bar.x, y + 33, bar.width * share, 6, AMBER, radius=3)
        canvas.circle(bar.x + bar.width * share, y + 36, 7, WHITE)
        speed = "{flaps_up flaps_down}" if self.inputs.devices.in_hand else "{nose_up nose_down}"
        keys = self.inputs.labels.fill(
            f"{{brake}} play  {{roll_left roll_right}} scrub  {speed} speed  {{camera}} camera"
        )
        prose.draw_lines(
            canvas,
            x + width / 2,
            y + 60,
            prose.lay_out(canvas, keys, 11, width - 16),
            11,
            DIM,
            "center",
        )
