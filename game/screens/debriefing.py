"""A finished attempt, gone over: its ceremony, its verdict and the card that shows them."""

from game.controls.labels import Labels
from game.missions.goals.places import Gate
from game.missions.instructor.debrief import Debrief, Verdict
from game.missions.instructor.debrief_views import views_of
from game.play.play import Play
from game.screens.journal import Reward
from game.ui.canvas import Canvas
from game.ui.debrief_card import draw_debrief
from game.ui.menu import Box
from game.ui.result_card import Ceremony, draw_rewards

_WORK_S, _GAP = 0.008, 8.0


class Debriefing:
    def __init__(
        self, play: Play, labels: Labels, reward: Reward, ceremony: Ceremony | None
    ) -> None:
        """There is a `ceremony` for a flight that was finished."""
        assert play.judge and play.ideal
        self._judge, self._ideal, self._trail = play.judge, play.ideal, play.trail
        self._labels, self._reward, self._ceremony = labels, reward, ceremony
        self._demo, self._age_s = play.demo, 0.0
        self._go_over()

    @property
    def _ideal_is_known(self) -> bool:
        return self._demo or self._ideal.over or len(self._ideal.passed_s) > self._judge.index

    def _go_over(self) -> None:
        judge, ideal, self._waiting = self._judge, self._ideal, not self._ideal_is_known
        if self._demo:
            self.verdict = Verdict("Your turn", "This is the path to follow.", judge.index)
        elif self._waiting and self._ceremony and judge.challenge.file.score == "time":
            self.verdict = Verdict("Going over your flight…", "", judge.index)
        else:
            self.verdict = Debrief(judge, self._trail, ideal.trail, ideal.passed_s).verdict()
        moved = any(isinstance(each, Gate) and each.moved for each in judge.goals)
        usable = len(ideal.passed_s) > judge.index and not moved
        self._views = views_of(judge, self._trail, ideal.trail if usable else None, self.verdict)

    def tick(self, frame_s: float) -> None:
        self._age_s += frame_s
        if self._ceremony:
            self._ceremony.tick(frame_s)
        if self._waiting:
            self._ideal.work(max(_WORK_S, 0.4 * min(frame_s, 0.1)))  # slow frames are few
            if self._ideal_is_known:
                self._go_over()

    def draw(self, canvas: Canvas, area: Box) -> None:
        ceremony = self._ceremony
        if ceremony:
            area = _under(area, ceremony.draw_score(canvas, area))
        area = _under(area, draw_rewards(canvas, area, self._reward.lines))
        if ceremony:
            area = _under(area, ceremony.draw_licence(canvas, area))
        if not (ceremony and ceremony.holds_the_stage):
            draw_debrief(canvas, area, self._labels, self.verdict, self._views, self._age_s)

    def draw_alone(self, canvas: Canvas, area: Box) -> None:
        draw_debrief(canvas, area, self._labels, self.verdict, self._views, self._age_s)


def _under(area: Box, height: float) -> Box:
    taken = height + _GAP * bool(height)
    return area._replace(y=area.y + taken, height=area.height - taken)
