import numpy as np
import pytest

from game.missions.crew import demonstrate
from game.missions.demonstration.pilot import DemonstrationPilot
from game.missions.goals.goal import Goal
from game.missions.grading import Grade, Mark
from game.missions.instructor.debrief import Debrief
from game.missions.instructor.debrief_views import views_of
from game.play.history import History, Instant
from tests.missions.courses import course, gate
from tests.support.course_pilot import beginner_at, fly_by_keys

FINAL = {"start": {"final": True}, "score": "points", "goal": [{"land": {}}]}
MEDALS = {"bronze": 90, "silver": 60, "gold": 30}


def flown(challenge, *presses, level="beginner", play=None):
    """Each press is an action, and when its key goes down and up."""
    play = play or beginner_at(challenge)
    play.set_assists(level)
    for action, from_s, to_s in presses:
        play.pilot.change(action, True, from_s)
        play.pilot.change(action, False, to_s)
    while not play.finished:
        play.run(0.25)
    return play


def verdict_on(play):
    play.ideal.work(60)
    verdict = Debrief(play.judge, play.trail, play.ideal.trail, play.ideal.passed_s).verdict()
    for ideal in (play.ideal.trail, None):
        for plot in views_of(play.judge, play.trail, ideal, verdict)[:2]:
            assert np.isfinite(np.vstack([plot.own, plot.ideal])).all()
            assert len(plot.fault) == (verdict.at_s is not None)
    return verdict


def can_be_put_right(play, verdict):
    """By the demonstration pilot, who takes over where the retry begins."""
    play.rewind(play.instants_back_to(verdict.retry_s))
    play.fly_on()
    assert verdict.retry_s - 1 < play.sim.time_s <= verdict.retry_s < verdict.at_s
    assert not play.sets_records and play.trail[-1].time_s <= play.sim.time_s
    play.sim.player.seat(DemonstrationPilot(play.challenge, play.sim, play.sim.player))
    play.sim.run_to(200, lambda: play.judge.outcome)
    return play.judge.outcome and not play.judge.outcome.failure


def test_a_dive_short_of_the_runway_is_traced_to_where_the_approach_went_wrong():
    play = flown(course(**FINAL), ("nose_down", 20, 20.4))
    verdict = verdict_on(play)
    assert "low" in verdict.fault and 20 < verdict.at_s < 28 < play.judge.time_s
    assert can_be_put_right(play, verdict)


def test_a_stall_is_blamed_rather_than_the_crash_that_follows():
    challenge = course(start={"altitude_m": 90, "airspeed_m_s": 36}, goal=[gate(2000, height_m=90)])
    play = flown(challenge, ("throttle_down", 12, 14), ("nose_up", 14, 99), level="none")
    verdict = verdict_on(play)
    assert verdict.fault == "The wing stalled" and 14 < verdict.at_s < play.judge.time_s - 2
    assert can_be_put_right(play, verdict)


@pytest.mark.parametrize(
    ("ring", "words"),
    [(gate(900, height_m=280, heading_deg=0), "too low"), (gate(900, -90, heading_deg=0), "right")],
)
def test_a_missed_ring_is_named_with_the_way_that_it_was_missed(ring, words):
    play = flown(course(start={"altitude_m": 200}, time_limit_s=45, goal=[ring]))
    verdict = verdict_on(play)
    assert "missed ring 1" in verdict.fault and words in verdict.fault
    assert play.trail.at(verdict.at_s).place_m[0] == pytest.approx(900, abs=20)
    assert can_be_put_right(play, verdict)


def test_the_slowest_leg_costs_what_it_lost_to_the_ideal_flight():
    rings = [gate(north_m, radius_m=150) for north_m in (500, 2000, 2200)]
    challenge = course(start={"altitude_m": 200}, medals=MEDALS, goal=rings)
    play = flown(challenge, ("throttle_down", 9, 9.5))
    verdict, ideal_s = verdict_on(play), demonstrate(challenge).passed_s
    assert play.ideal.passed_s == pytest.approx(ideal_s, abs=0.1)
    lost_s = np.diff(play.judge.passed_s)[0] - np.diff(ideal_s)[0]
    assert verdict.fault.startswith("Leg 2") and "slower" in verdict.fault
    assert float(verdict.cost.removesuffix(" s")) == pytest.approx(lost_s, abs=0.2)


def test_the_worst_mark_is_named_with_its_points():
    play = fly_by_keys(course(**FINAL), 1)
    (_, grade), verdict = play.judge.grades[0], verdict_on(play)
    worst = max(grade.marks, key=lambda mark: max(mark.most, 0) - mark.points)
    assert verdict.fault.endswith(worst.words)
    assert int(verdict.cost.split()[0]) >= worst.most - worst.points > 5
    assert can_be_put_right(play, verdict)


@pytest.mark.parametrize("fails", [False, True])
def test_it_copes_with_a_kind_of_goal_that_it_has_never_seen(fails):
    class Juggle(Goal):
        title = "Juggle"

        def watch(self, moment):
            if moment.vehicle.motion.time_s > 3:
                self.done, self.failure = not fails, "You dropped one." * fails
                self.grade = Grade(60, (Mark("Balls", "two", 60, 100),))

    play = beginner_at(course(**FINAL))
    play.judge.goal = Juggle()
    play.judge.goals = [play.judge.goal]
    play.ideal.over = True
    verdict = verdict_on(flown(None, play=play))
    assert verdict.fault.startswith("Juggle")
    assert verdict.cost == ("the flight" if fails else "40 points")


def test_working_out_the_ideal_leaves_the_players_flight_alone():
    def ending(budget_s):
        play = beginner_at(course("formation"))
        for _ in range(8):
            play.run(0.25)
            play.ideal.work(budget_s)
        assert bool(play.ideal.trail) == bool(budget_s)
        return [each.state.motion.tobytes() for each in play.sim.vehicles]

    assert ending(0.02) == ending(0)


def test_every_part_of_a_long_flight_can_be_gone_back_to():
    history = History()
    for tenth in range(12_000):
        history.add(Instant(tenth / 10, None, None))
    times_s = [each.time_s for each in history]
    assert len(history) <= 800 and times_s[0] == 0
    assert np.diff(times_s).max() < 1200 / 70


def test_a_touchdown_that_heads_off_the_side_is_blamed_on_that():
    play = beginner_at(course(**FINAL))
    play.sim.player.seat(DemonstrationPilot(play.challenge, play.sim, play.sim.player))
    motion = play.sim.player.motion
    while motion.height_m > play.sim.player.aircraft.legs_m + 0.6:
        play.run(0.1)
    motion.velocity_ned_m_s[:2] += 9 * play.judge.goal.runway.right
    motion.position_ned_m[:2] += (
        0.4 * play.judge.goal.runway.table.width_m * play.judge.goal.runway.right
    )
    assert "heading off the runway" in verdict_on(flown(None, play=play)).fault
