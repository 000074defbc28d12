"""The way into the workshop: a few questions for a new aircraft, or a choice of the others."""

import dataclasses
import os
import tomllib
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import numpy as np

from game.aircraft.description import AircraftFile
from game.aircraft.reading import read_aircraft
from game.controls.labels import literal
from game.design.sketch import LAYOUTS, POWERS, PURPOSES, SIZES, Answers, sketch
from game.errors import UserError
from game.files.folders import named_files
from game.missions.budget import design_challenges
from game.missions.challenge import Challenge
from game.physics.records import Floats
from game.screens import destinations as to
from game.screens.menus.entries import aircraft_entries
from game.screens.workshop import readout
from game.screens.workshop.room import Room, extent_m
from game.services.inputs import Inputs
from game.services.picture import Picture
from game.services.stage import Stage
from game.sim.simulation import Simulation
from game.ui.canvas import AMBER, faded
from game.ui.form_looks import PLATE
from game.ui.menu import WIDTH, Box, Item, Page
from game.view.drawing_view import DrawingView
from game.workshop.draft import is_shipped, unsaved_path
from game.workshop.memory import workshop_store
from game.workshop.own_files import new_aircraft
from game.workshop.spelling import Spelling

_QUESTIONS = {"layout": LAYOUTS, "size": SIZES, "power": POWERS, "purpose": PURPOSES}
_TURN_DEG_S = 12.0


class Door(Room):
    def __init__(
        self,
        stage: Stage,
        inputs: Inputs,
        sim: Simulation,
        picture: Picture,
        challenge: Challenge | None,
    ) -> None:
        super().__init__(stage, inputs, sim, picture, challenge)
        self._challenge, self._view = challenge, DrawingView()
        self.answers = Answers("high-wing", "two-seater", "front", "trainer")
        self._wanted: Answers | Path | None = None
        self._asked: Answers | Path | None = None
        self._coming: Future[tuple[Path, AircraftFile] | None] | None = None
        self._shown: tuple[Path, AircraftFile] | None = None
        self._framed: AircraftFile | None = None
        self.menu.open(self._front_page())

    @property
    def busy(self) -> bool:
        return bool(self._coming or (self._shown and self.survey.busy))

    @property
    def restless(self) -> bool:
        return True

    def _front_page(self) -> Page:
        memory = workshop_store(self.stage.notices.tell).value
        last = Path(memory.last)
        going_on = os.path.isfile(last) and not self._challenge  # noqa: PTH113
        items = [self._going_on(last, memory.designs)] if going_on else []
        items += [
            Item(
                "New aircraft",
                lambda: self.menu.open(self._questions()),
                about="Answer four questions, and it flies. Then make it your own.",
            ),
            Item(
                "Start from an aircraft",
                lambda: self.menu.open(self._fleet_page()),
                about="Yours, or a copy of one of the game's. Or drop an AVL file on the window.",
            ),
        ]
        if not self._challenge:
            about = "Build an aircraft for a task, within a budget, and fly it for a medal."
            items.append(
                Item(
                    "Design challenges",
                    lambda: self.menu.open(self._challenges_page()),
                    about=about,
                )
            )
        items.append(self.way_to("Main menu", to.ToTitle()))
        page = Page("Workshop", lambda: items, closable=False, title_size=36)
        page.tick = lambda _: self._want(last if going_on and not page.focus else self.answers)
        return page

    def _going_on(self, last: Path, designs: dict[str, str]) -> Item:
        """In the challenge that it was designed for, if any."""
        names = [name for name, path in designs.items() if Path(path) == last]
        entered = [each for each in design_challenges() if each.name in names] if names else []
        challenge = entered[-1] if entered else None
        about = f"Your design for {challenge.name}." if challenge else f"It is {last}"
        return self._way_in(f"Go on with {last.stem}", last, literal(about), challenge)

    def _way_in(self, label: str, path: Path, about: str, challenge: Challenge | None) -> Item:
        item = self.way_to(label, to.ToWorkshop(str(path), challenge), about)
        unsaved = os.path.isfile(unsaved_path(path))  # noqa: PTH113
        return item._replace(
            value="Unsaved" * unsaved or "Yours" * (not is_shipped(path)), tint=AMBER
        )

    def _fleet_page(self) -> Page:
        paths = named_files("aircraft")
        entries = sorted(aircraft_entries(), key=lambda each: is_shipped(paths[each.name]))
        items = [
            self._way_in(title, paths[name], literal(about), self._challenge)
            for name, title, about in entries
        ]
        page = Page("Start from", lambda: items)
        page.tick = lambda _: self._want(paths[entries[min(page.focus, len(entries) - 1)].name])
        return page

    def _challenges_page(self) -> Page:
        found = design_challenges()
        paths = [each.scenario.aircraft_path for each in found]
        items = [
            self.way_to(each.name, to.ToWorkshop(str(path), each), literal(each.file.description))
            for each, path in zip(found, paths, strict=True)
        ]
        page = Page("Design challenges", lambda: items)
        page.tick = lambda _: self._want(
            paths[page.focus] if page.focus < len(paths) else self._wanted
        )
        return page

    def _questions(self) -> Page:
        def items() -> list[Item]:
            rows = []
            for name, options in _QUESTIONS.items():
                label, about = options[getattr(self.answers, name)]
                choose = partial(self._ask, name)
                rows.append(Item(name.capitalize(), choose, f"{label}  ›", about, tint=AMBER))
            return [
                *rows,
                Item(
                    "Build it",
                    self._build,
                    about="It is saved in your folder, and opens for editing.",
                ),
            ]

        page = Page("New aircraft", items)
        page.tick = lambda _: self._want(self.answers)
        return page

    def _ask(self, name: str) -> None:
        """Each answer is shown while the pointer is on it."""
        options, keys = _QUESTIONS[name], list(_QUESTIONS[name])
        answers = [dataclasses.replace(self.answers, **{name: key}) for key in keys]  # type: ignore[arg-type]

        def answer(new: Answers) -> None:
            self.answers = new
            self.menu.back()
            self.menu.pages[-1].focus += 1

        items = [
            Item(options[key][0], partial(answer, new), about=options[key][1])
            for key, new in zip(keys, answers, strict=True)
        ]
        page = Page(name.capitalize(), lambda: items, focus=keys.index(getattr(self.answers, name)))
        page.tick = lambda _: self._want([*answers, self.answers][page.focus])
        self.menu.open(page)

    def _build(self) -> None:
        name = _name_for(self.answers)
        try:
            path = new_aircraft(name, sketch(self.answers, name))
        except UserError as error:
            self.stage.notices.tell(str(error), again=True)
        else:
            self.go(to.ToWorkshop(str(path), self._challenge))

    def _want(self, wanted: Answers | Path | None) -> None:
        self._wanted = wanted

    def run(self, frame_s: float) -> None:
        frame_s, canvas, view = min(frame_s, 0.25), self.stage.canvas, self._view
        if self._coming and self._coming.done():
            self._shown, self._coming = self._coming.result() or self._shown, None
        if self._wanted and self._wanted != self._asked and not self._coming:
            self._asked = self._wanted
            self._coming = self.survey.later(partial(_file_of, self._wanted))
        if self._shown:
            self.survey.tend(*self._shown, frame_s)
        view.area = WIDTH, readout.HEIGHT + 24, canvas.width - WIDTH, canvas.height - 190
        if self.survey.drawn and (file := self.survey.drawn[0].file) is not self._framed:
            self._framed = file
            view.fit(_swept_m(extent_m(file)), 1.05, at_once=True)
        view.turn(_TURN_DEG_S * frame_s, 0)
        self.draw_studio(view)
        if built := self.survey.built:
            area = Box(WIDTH + 24, 20, min(canvas.width - WIDTH - 48, 620), 48)
            canvas.box(*area, faded(PLATE, 0.8), 10)
            figures = readout.figures_of(built, Spelling({}), self.inputs.labels.units)
            stale = bool(self._coming or (self._shown and built.file is not self._shown[1]))
            readout.draw_figures(canvas, area, [figures[0], *figures[4:]], None, stale)


def _swept_m(points_m: Floats) -> Floats:
    """Points round the drum that these fill as they turn about their middle."""
    middle_m = (points_m.min(axis=0) + points_m.max(axis=0)) / 2
    radius_m = np.linalg.norm((points_m - middle_m)[:, :2], axis=1).max()
    turns_rad = np.linspace(0, 2 * np.pi, 24)
    ring_m = middle_m[:2] + radius_m * np.column_stack([np.cos(turns_rad), np.sin(turns_rad)])
    ends_m = points_m[:, 2].min(), points_m[:, 2].max()
    return np.array([[*each, down_m] for each in ring_m for down_m in ends_m])


def _name_for(answers: Answers) -> str:
    return f"{LAYOUTS[answers.layout][0]} {PURPOSES[answers.purpose][0].lower()}"


def _file_of(wanted: Answers | Path) -> tuple[Path, AircraftFile] | None:
    try:
        if isinstance(wanted, Path):
            return wanted, read_aircraft(wanted)
        return Path(), AircraftFile.model_validate(tomllib.loads(sketch(wanted, "Sketch")))
    except UserError:  # choosing it says why
        return None
