"""The workshop's advice: one finding at a time, pointing at its part, with its cure."""

from concurrent.futures import Future
from functools import partial

from game.aircraft.description import AircraftFile
from game.design.cures import Cure, cures_for
from game.design.edits import Edits, Key
from game.design.findings import Finding
from game.design.weights import mass_edits
from game.missions.budget import BudgetLine, set_by_hand
from game.screens.workshop.readout import draw_words, tested_words
from game.screens.workshop.viewport import Viewport
from game.screens.workshop.work import Work
from game.ui import prose
from game.ui.canvas import AMBER, DIM, GREEN, RED, WHITE, Canvas, Color, faded
from game.ui.form import Form
from game.ui.form_looks import MUTED, PLATE, Row
from game.ui.menu import Box
from game.units import Units, significant
from game.workshop.parts import nearest_part
from game.workshop.quantities import words_for
from game.workshop.survey import Survey, Tested

HEIGHT, BUDGET_WIDTH, _FLAG = 58.0, 240.0, 34.0
_POINTER: Color = (1.0, 0.45, 0.35, 1.0)
_BY_HAND = Cure("Remove what is set by hand", lambda aircraft: set_by_hand(aircraft.file))


class Adviser:
    def __init__(self, work: Work, survey: Survey, form: Form) -> None:
        self._work, self._survey, self._form, self._shown = work, survey, form, 0
        self._wanted: Cure | None = None
        self._curing: tuple[AircraftFile, Future[Edits]] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    @property
    def findings(self) -> list[Finding]:
        """None while they are of an older file, whose parts may have had other numbers."""
        tested = self._survey.tested
        return tested.findings if tested and tested.file is self._work.draft.file else []

    @property
    def troubled(self) -> set[Key]:
        return {nearest_part(self._work.draft.file, each.part) for each in self.findings}

    def cures(self) -> list[Cure]:
        built = self._survey.built
        by_hand = bool(built and self._work.challenge and set_by_hand(built.file))
        return [_BY_HAND] * by_hand + (cures_for(built.aircraft) if built else [])

    def cure(self, cure: Cure) -> None:
        if not self._wanted:
            self._wanted = cure

    def tend(self) -> None:
        """A cure is worked out aside, for the latest file, and again if that changes meanwhile."""
        work, built, wanted = self._work, self._survey.built, self._wanted
        if self._curing and self._curing[1].done() and wanted:
            (file, job), self._curing = self._curing, None
            if file is work.draft.file:
                self._wanted, before = None, work.draft.text
                if work.change(job.result, work.grain_m / 10):
                    changed = work.draft.text != before
                    work.say(
                        f"{wanted.label}: " + ("done." if changed else "it was right already.")
                    )
        elif wanted and not self._curing and built and built.file is work.draft.file:
            self._curing = built.file, self._survey.later(partial(wanted.edits, built.aircraft))
        elif self._survey.problem and not self._curing:
            self._wanted = None

    def draw(self, canvas: Canvas, area: Box, viewport: Viewport, units: Units) -> None:
        work, survey, findings = self._work, self._survey, self.findings
        inner = Box(area.x + 30, area.y, area.width - 42, area.height)
        words, color = "Flight-testing…", MUTED
        if problem := work.outside_problem or survey.problem:
            words, color = f"It can't be built: {problem}" if survey.problem else problem, RED
        elif self._wanted:
            words = f"{self._wanted.label}…"
        elif findings:
            finding, color = findings[self._shown % len(findings)], _POINTER
            words, inner = finding.words, self._draw_buttons(canvas, inner, finding)
            part = nearest_part(work.draft.file, finding.part)
            x, y = viewport.outline(canvas, part, faded(_POINTER, part != work.part))
            if Box(*viewport.view.area).holds((x, y - _FLAG - 10)) and y < area.y:
                canvas.line(x, y, x, y - _FLAG, _POINTER)
                _draw_flag(canvas, x, y - _FLAG)
        elif survey.built and (broken := [b.label for b in survey.built.budget if not b.met]):
            limits = ", ".join(broken).lower()
            words, color = f"It can't fly until it keeps the challenge's limits: {limits}.", RED
        elif (tested := survey.tested) and tested.file is work.draft.file:
            verdict = "It passes its flight test." if tested.report.roots else "Nothing to mend."
            words, color = f"{verdict}\n{tested_words(tested, units)}", GREEN
            if tested.unweighed_kg and not work.challenge:
                finding, color = self._unweighed(tested), AMBER
                inner = self._draw_buttons(canvas, inner, finding)
                words = f"{verdict} {finding.words}"
        canvas.circle(area.x + 16, area.y + area.height / 2, 5, color)
        if color is _POINTER:
            _draw_flag(canvas, area.x + 16, area.y + area.height / 2)
        draw_words(canvas, inner, words.strip(), 12.5, MUTED if color is MUTED else WHITE)

    def _unweighed(self, tested: Tested) -> Finding:
        gain_kg, unit = tested.unweighed_kg, self._work.draft.spelling.usual("_kg")
        amount = words_for(significant(abs(gain_kg), 2), "_kg", unit)
        way = "add" if gain_kg > 0 else "save"
        edits = mass_edits(tested.file, tested.file.mass.mass_kg + gain_kg)
        words = f"Your changes would {way} about {amount}, which its mass doesn't show yet."
        return Finding((), words, Cure("Update the mass", lambda _: edits))

    def _draw_buttons(self, canvas: Canvas, area: Box, finding: Finding) -> Box:
        """Returns the room that is left."""
        count, right, rows = len(self.findings), area.x + area.width, []
        if finding.cure:
            rows.append(
                Row("cure", finding.cure.label, partial(self.cure, finding.cure), chosen=True)
            )
        elif part := nearest_part(self._work.draft.file, finding.part):
            rows.append(Row("cure", "Go to the part", partial(self._work.choose, part)))
        if count > 1:
            rows.append(Row("next", f"{self._shown % count + 1} of {count}  ›", self._next))
        for row in reversed(rows):
            right -= (width := min(canvas.text_width(row.label, 13) + 22, 170)) + 4
            box = Box(right + 6, area.y + area.height / 2 - 14, width, 28)
            self._form.button(canvas, box, "advice", row._replace(look="button"))
        return area._replace(width=right - area.x)

    def _next(self) -> None:
        self._shown += 1

    def draw_budget(self, canvas: Canvas, x: float, y: float) -> None:
        challenge, built = self._work.challenge, self._survey.built
        if not (challenge and built):
            return
        rows = [(each, prose.lay_out(canvas, each.words, 12, 142)[:3]) for each in built.budget]
        if medals := challenge.file.medals:
            gold = BudgetLine("Gold", challenge.file.score_words(medals.gold), True)
            rows.append((gold, prose.lay_out(canvas, gold.words, 12, 142)))
        height = 36 + sum(12 * prose.LEADING * len(lines) for _, lines in rows)
        canvas.box(x, y, BUDGET_WIDTH, height, faded(PLATE, 0.85), 8)
        canvas.text(x + 10, y + 16, prose.shortened(canvas, challenge.name, 13, 220), 13, AMBER)
        y += 37
        for line, lines in rows:
            canvas.circle(
                x + 14, y, 3.5, AMBER if line.label == "Gold" else GREEN if line.met else RED
            )
            canvas.text(x + 23, y, line.label, 12, DIM)
            y = prose.draw_lines(canvas, x + 90, y, lines, 12, WHITE if line.met else RED)


def _draw_flag(canvas: Canvas, x: float, y: float) -> None:
    canvas.circle(x, y, 9, _POINTER)
    canvas.text(x, y, "!", 14, PLATE, "center")
