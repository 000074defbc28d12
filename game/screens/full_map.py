"""The map that fills the window, on which the player looks about and chooses a destination."""

import math

import numpy as np

from game.analysis.glide_computer import Reach
from game.career.discoveries import Discovery, Kind, discoveries_of, tally
from game.controls.bindings import Action
from game.physics.records import Floats
from game.screens.exploring import Explorer, Waypoint, course_words
from game.screens.screen import Screen
from game.sim.frame import Frame
from game.ui import map_marks, prose
from game.ui.atlas import Atlas
from game.ui.canvas import AMBER, DARK, DIM, FAINT, GREEN, LEAST_HEIGHT, PANEL, WHITE
from game.ui.map_marks import Sheet
from game.ui.menu import Box, Point
from game.ui.reach import ReachLayer, draw_airfields, draw_key

_FIRST_SPAN_M, _LEAST_SPAN_M, _PLANE_SPAN_M = 20_000.0, 1200.0, 40_000.0  # of its height
_PAN_PER_S, _ZOOM_PER_S, _ZOOM_PER_NOTCH = 0.5, 1.4, 0.2  # in heights, and in e-folds
_SNAP, _DRAG = 16.0, 5.0  # in the canvas's units
_CARD_WIDTH, _CREDIT_LINES = 270.0, 5
_KINDS: tuple[Kind, ...] = ("strip", "place", "stunt")
_STATES = {
    "strip": ("Not yet landed on", "Landed on"),
    "place": ("Not yet visited", "Visited"),
    "stunt": ("Not yet flown", "Flown"),
}
_KEYS = "{roll_left roll_right nose_down nose_up} move   {throttle_up throttle_down} zoom"
_STICK_KEYS = "Stick: move   {throttle_up throttle_down} zoom"


class FullMap:
    """Keys and sticks move it under a cursor in the middle; the mouse is a cursor of its own."""

    def __init__(
        self,
        screen: Screen,
        explorer: Explorer,
        frame: Frame,
        goals_m: list[Floats],
        reach: Reach | None,
    ) -> None:
        self._reach, self._reach_layer = reach, ReachLayer()
        self._screen, self._explorer, self._frame, self._goals_m = screen, explorer, frame, goals_m
        self._world, self._here_m = screen.sim.world, frame.snapshot.position_ned_m[:2].copy()
        chart = screen.stage.chart_of(self._world)
        self._atlas, self._gazetteer = Atlas(chart.relief), chart.gazetteer
        self._most_span_m = _PLANE_SPAN_M if self._world.paved else self._world.period_m
        self.center_m, self.span_m = self._here_m, min(_FIRST_SPAN_M, self._most_span_m)
        if reach:
            furthest_m = float(np.abs(reach.footprint_m - self._here_m).max())
            self.span_m = min(max(self.span_m, 2.2 * furthest_m), self._most_span_m)
        self._mouse: Point | None = None
        self._dragged: float | None = None  # how far, since a button went down
        self._stepped: Discovery | None = None  # the one that a key has last gone to

    @property
    def sheet(self) -> Sheet:
        canvas = self._screen.stage.canvas
        area = Box(0, 0, canvas.width, canvas.height)
        return Sheet(area, self.center_m, self.span_m / LEAST_HEIGHT)

    @property
    def _cursor(self) -> Point:
        return self._mouse or self.sheet.spot(self.center_m)

    def _pointed_at(self) -> tuple[Discovery, Point] | None:
        cursor, seen = self._cursor, self._gazetteer.in_sight(self.sheet)
        near = [each for each in seen if math.dist(each[1], cursor) < _SNAP]
        stepped = [each for each in seen if each[0] is self._stepped]
        return min(stepped or near, key=lambda each: math.dist(each[1], cursor), default=None)

    def act(self, action: Action) -> None:
        match action:
            case "brake":
                self._choose()
            case "flaps_down" | "flaps_up":
                self._step(1 if action == "flaps_down" else -1)
            case "camera":
                self.center_m, self._mouse, self._stepped = self._here_m, None, None
            case "rewind" if self._explorer.destination:
                self._explorer.choose(None)
                self._screen.stage.speaker.play("back")

    def move_mouse(self, point: Point, dragging: bool) -> None:
        if dragging and self._mouse and self._dragged is not None:
            self._dragged += math.dist(point, self._mouse)
            self.center_m = (
                self.center_m + self.sheet.place_m(self._mouse) - self.sheet.place_m(point)
            )
        self._mouse, self._stepped = point, None

    def click(self, point: Point) -> None:
        self._mouse, self._dragged, self._stepped = point, 0.0, None

    def let_go(self) -> None:
        if self._dragged is not None and self._dragged < _DRAG:
            self._choose(toggles=True)
        self._dragged = None

    def scroll(self, notches: float) -> None:
        self._zoom(_ZOOM_PER_NOTCH * min(max(notches, -5), 5))

    def _zoom(self, nearer: float) -> None:
        """What is under the cursor stays there."""
        cursor = self._cursor
        held_m, least_m = self.sheet.place_m(cursor), min(_LEAST_SPAN_M, self._most_span_m)
        self.span_m = min(max(self.span_m * math.exp(-nearer), least_m), self._most_span_m)
        self.center_m = self.center_m + held_m - self.sheet.place_m(cursor)

    def _step(self, by: int) -> None:
        """Through all the marks, from the nearest to the aircraft outward."""
        from_here = self.sheet._replace(center_m=self._here_m)
        marks = [
            (from_here.nearest_m(at.place_m, self._world), at) for at in discoveries_of(self._world)
        ]
        marks.sort(key=lambda each: math.dist(each[0], self._here_m))
        if marks:
            ranks = (rank for rank, each in enumerate(marks) if each[1] is self._stepped)
            rank = next(ranks, -1 if by > 0 else 0) + by
            (self.center_m, self._stepped), self._mouse = marks[rank % len(marks)], None
            self._screen.stage.speaker.play("move")

    def _at_the_destination(self) -> bool:
        destination, pointed = self._explorer.destination, self._pointed_at()
        if not destination or pointed:
            return bool(destination and pointed and destination.key == pointed[0].key)
        point = self.sheet.spot(self.sheet.nearest_m(destination.place_m, self._world))
        return math.dist(point, self._cursor) < _SNAP

    def _choose(self, toggles: bool = False) -> None:
        if not self._explorer.may_choose:
            return
        if toggles and self._at_the_destination():
            self._explorer.choose(None)
        elif pointed := self._pointed_at():
            self._explorer.choose(Waypoint.of(pointed[0]))
        else:
            self._explorer.choose(Waypoint("Your mark", self.sheet.place_m(self._cursor)))
        self._screen.stage.speaker.play("choose" if self._explorer.destination else "back")

    def steer(self, dt_s: float) -> None:
        devices, pushes = self._screen.inputs.devices, self._screen.inputs.pushes()
        north, east = -pushes.nose_up, pushes.roll_right
        if north or east:
            # It lingers over a mark, so that a key can stop on one.
            pace = _PAN_PER_S * (0.4 if self._pointed_at() else 1)
            self.center_m = self.center_m + np.array([north, east]) * pace * self.span_m * dt_s
            self._mouse = self._stepped = None
        hat = devices.push("trim_up", "trim_down") * bool(devices.in_hand)
        if nearer := pushes.throttle_up + hat:
            self._zoom(_ZOOM_PER_S * dt_s * nearer)

    def draw(self) -> None:
        screen, sheet, world = self._screen, self.sheet, self._world
        canvas, labels = screen.stage.canvas, screen.inputs.labels
        self._atlas.draw(canvas, sheet)
        if self._reach:
            self._reach_layer.draw_footprint(canvas, sheet, self._reach, radius=0)
        if world.globe:
            signs = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)])
            corners = [sheet.spot(each) for each in signs * world.mapped_m / 2]
            map_marks.draw_path(canvas, corners, FAINT, 1.2)
        with canvas.apart(canvas.scale) as panels:  # which go on top
            reserved = [self._draw_key(), self._draw_keys()]
            weather, under = screen.sim.scenario.file.weather, reserved[0].y + reserved[0].height
            reserved.append(
                map_marks.draw_wind(canvas, (12, under + 6), weather, labels.units.speed, 12)
            )
            if self._reach:
                reserved.append(draw_key(canvas, (12, under + 36), 12))
            bottom = reserved[1].y - 6
            if world.globe:
                words = f"You: {map_marks.position_words(world, self._here_m)}"
                top = under + (66 if self._reach else 36)
                reserved.append(map_marks.draw_note(canvas, (12, top), words, 12))
            if world.file.credit:
                reserved.append(self._draw_credit(reserved[1].y))
                bottom = reserved[-1].y - 6
            reserved.append(map_marks.draw_scale(canvas, (12, bottom), sheet.unit_m, 12))
        here = sheet.spot(self._here_m)
        reserved.append(Box(here[0] - 9, here[1] - 9, 18, 18))
        destination = self._explorer.destination
        goals = [sheet.spot(at) for at in ([destination.place_m] if destination else self._goals_m)]
        map_marks.draw_route(canvas, here, goals)
        height = labels.units.height
        notes = draw_airfields(canvas, sheet, self._reach, height) if self._reach else {}
        self._gazetteer.draw(canvas, sheet, self._explorer.found, 11.5, reserved, notes)
        map_marks.draw_goals(canvas, goals)
        map_marks.draw_traffic(canvas, sheet, world, self._frame.others(0))
        north, east, _ = self._frame.snapshot.to_world[:, 0]
        map_marks.draw_arrow(canvas, here, math.atan2(east, north), 1.3, WHITE)
        pointed = self._pointed_at()
        self._draw_cursor(pointed[1] if pointed else None)
        canvas.quads += panels
        self._draw_card(pointed[0] if pointed else None, bottom)

    def _draw_credit(self, bottom: float) -> Box:
        canvas = self._screen.stage.canvas
        lines = prose.lay_out(canvas, self._world.file.credit, 9, canvas.width - 24)[:_CREDIT_LINES]
        height = 9 * prose.LEADING * len(lines) + 4
        box = Box(0, bottom - height, canvas.width + 1, height)
        canvas.box(*box, PANEL)
        prose.draw_lines(canvas, 12, box.y + 8.5, lines, 9, DIM)
        return box

    def _draw_cursor(self, snapped: Point | None) -> None:
        canvas, (x, y) = self._screen.stage.canvas, self._cursor
        if snapped:
            canvas.circle(*snapped, 13.5, DARK, outline=4.5)
            canvas.circle(*snapped, 12.3, AMBER, outline=2)
        for right, down in (
            () if self._mouse or self._stepped else ((1, 0), (-1, 0), (0, 1), (0, -1))
        ):
            ends = [(x + reach * right, y + reach * down) for reach in (15, 22)]
            map_marks.draw_path(canvas, ends, WHITE, 1.6)

    def _draw_key(self) -> Box:
        """The world's name, and how much of it has been found."""
        canvas, world = self._screen.stage.canvas, self._world
        kinds = [kind for kind in _KINDS if any(at.kind == kind for at in discoveries_of(world))]
        box = Box(12, 12, 168, 42 + 20 * len(kinds))
        canvas.box(*box, DARK, radius=8)
        canvas.text(24, 33, prose.shortened(canvas, world.name, 20, box.width - 24), 20)
        for row, kind in enumerate(kinds):
            y = 59 + 20 * row
            if kind == "strip":
                for x, ink in ((27, WHITE), (43, GREEN)):
                    canvas.line(x - 3, y + 3, x + 4, y - 3, ink, 3)
            else:
                for x, found in ((28, False), (44, True)):
                    map_marks.draw_symbol(canvas, (x, y), kind, found)
            canvas.text(58, y, tally(world, kind, self._explorer.found), 13, DIM)
        return box

    def _draw_keys(self) -> Box:
        canvas, inputs = self._screen.stage.canvas, self._screen.inputs
        words = _STICK_KEYS if inputs.devices.in_hand else _KEYS
        if inputs.devices.in_hand and not inputs.devices.in_hand.pad:
            words = words.replace("throttle_up throttle_down", "trim_down trim_up")
        words += "   {flaps_up flaps_down} next mark   {camera} aircraft"
        if self._explorer.may_choose:
            words += "   {brake} go there" + "   {rewind} clear" * bool(self._explorer.destination)
        words += "   {gear} close" if inputs.devices.in_hand else "   {map} close"
        lines = prose.lay_out(canvas, inputs.labels.fill(words), 12, canvas.width - 24)
        height = 12 * (prose.LEADING * len(lines) + 0.8)
        box = Box(0, canvas.height - height, canvas.width + 1, height + 1)
        canvas.box(*box, DARK)
        canvas.foot_px = height * canvas.scale
        prose.draw_lines(canvas, canvas.width / 2, box.y + 14, lines, 12, WHITE, "center")
        return box

    def _draw_card(self, pointed: Discovery | None, bottom: float) -> None:
        canvas, sheet, explorer = self._screen.stage.canvas, self.sheet, self._explorer
        place_m = (
            sheet.nearest_m(pointed.place_m, self._world)
            if pointed
            else sheet.place_m(self._cursor)
        )
        altitude = self._screen.inputs.labels.units.height.words(
            float(self._world.ground_m(place_m))
        )
        facts, inner = f"{course_words(self._here_m, place_m)}  ·  {altitude}", _CARD_WIDTH - 24
        terms = self._screen.inputs.labels.fill(pointed.terms) if pointed else ""
        about = " ".join(f"{pointed.about} {terms}".split()) if pointed else ""
        lines = prose.lay_out(canvas, about, 12, inner)[:6] if about else []
        rows = list(filter(None, (facts, map_marks.position_words(self._world, place_m))))
        height = 13 + 17 * len(rows) + (42 + 12 * prose.LEADING * len(lines) if pointed else 0)
        width = _CARD_WIDTH if pointed else max(canvas.text_width(row, 12) for row in rows) + 24
        x, y = canvas.width - width - 12, bottom - height
        canvas.box(x, y, width, height, DARK, radius=8)
        for at, row in enumerate(reversed(rows)):
            canvas.text(x + 12, bottom - 15 - 17 * at, row, 12, DIM)
        if pointed:
            found, chosen = pointed.key in explorer.found, self._at_the_destination()
            state = _STATES[pointed.kind][found] + "  ·  your destination" * chosen
            canvas.text(x + 12, y + 18, prose.shortened(canvas, pointed.name, 17, inner), 17)
            canvas.text(x + 12, y + 37, state, 11, GREEN if found else AMBER)
            prose.draw_lines(canvas, x + 12, y + 55, lines, 12)
