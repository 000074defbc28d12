"""Building, measuring and flight-testing a draft on other threads, while the picture goes on."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import AircraftFile
from game.aircraft.loading import build_aircraft
from game.aircraft.mesh.assembly import Mesh, build_mesh
from game.analysis.report import Report, flight_test
from game.design.figures import QuickFigures, quick_figures
from game.design.findings import Finding, findings
from game.design.weights import unweighed_kg
from game.errors import UserError
from game.missions.budget import BudgetLine, as_flown, budget_lines
from game.missions.challenge import Challenge
from game.workshop.draft import causes

_STILL_S = 0.25  # for which a file must stay the same before the slow work starts
_YIELD_S = 0.02  # of a frame. Python runs one thread at a time, and the figures matter most


class Built(NamedTuple):
    file: AircraftFile
    aircraft: Aircraft
    flown: Aircraft  # with a challenge's load aboard; the figures are of this
    figures: QuickFigures
    budget: list[BudgetLine]


class Tested(NamedTuple):
    file: AircraftFile
    report: Report
    findings: list[Finding]
    unweighed_kg: float  # that changes to its parts would add, since its mass was last set


class Survey:
    """Each result stands until a newer one is ready. Quick work skips what was overtaken."""

    def __init__(self, challenge: Challenge | None) -> None:
        self._challenge = challenge
        self.built: Built | None = None
        self.drawn: tuple[Aircraft, Mesh] | None = None
        self.tested: Tested | None = None
        self.problem = ""  # why the latest file can't be built
        self._quick, self._slow = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._building: Future[None] | None = None
        self._testing: Future[None] | None = None
        self._asked: AircraftFile | None = None
        self._still_s, self._finished = 0.0, False

    @property
    def busy(self) -> bool:
        return _runs(self._building) or _runs(self._testing) or not (self._finished or self.problem)

    def tend(
        self,
        path: Path,
        file: AircraftFile,
        dt_s: float,
        tests: bool = True,
        weighed: AircraftFile | None = None,
    ) -> None:
        """It `tests` only a file that has been left alone for a moment."""
        self._still_s = (self._still_s + dt_s) * (file is self._asked and tests)
        if self._building:
            wait([self._building], _YIELD_S)
        if _runs(self._building):
            return
        if file is not self._asked:
            self._asked, self._finished = file, False
            self._building = self._quick.submit(self._build, path, file)
        elif self._still_s >= _STILL_S and not (
            self._finished or self.problem or _runs(self._testing)
        ):
            self._finished = True
            self._testing = self._slow.submit(self._finish, self.built, weighed or file)

    def later(self, work: Callable[[], Any]) -> Future[Any]:
        return self._slow.submit(work)

    def close(self) -> None:
        for worker in (self._quick, self._slow):
            worker.shutdown(wait=False, cancel_futures=True)

    def _build(self, path: Path, file: AircraftFile) -> None:
        try:
            aircraft = flown = build_aircraft(path, file)
            if self._challenge:
                flown = build_aircraft(path, as_flown(self._challenge, file))
        except UserError as error:
            self.problem = causes(error)
            return
        budget = budget_lines(self._challenge, aircraft) if self._challenge else []
        self.built, self.problem = Built(file, aircraft, flown, quick_figures(flown), budget), ""
        self.drawn = aircraft, build_mesh(aircraft, fine=False)

    def _finish(self, built: Built | None, weighed: AircraftFile) -> None:
        if built:
            mesh = build_mesh(built.aircraft)
            if built.file is not self._asked:
                return
            self.drawn = built.aircraft, mesh
            report = flight_test(built.flown)
            gain_kg = unweighed_kg(built.file, weighed)
            self.tested = Tested(built.file, report, findings(built.flown, report), gain_kg)


def _runs(job: Future[None] | None) -> bool:
    """A fault in a finished job is raised here, on the caller's thread."""
    if job and job.done():
        job.result()
    return bool(job and not job.done())
