"""benchmarks/first_licence.py flies many more of these."""

from game.missions.challenge import load_challenge
from game.missions.jobs.board import offer
from tests.support.course_pilot import fly_by_keys


def test_a_slow_pilot_on_keys_passes_the_student_check_ride():
    outcome = fly_by_keys(load_challenge("check-student", "lesson"), 1).judge.outcome
    assert outcome.medal, outcome


def test_a_slow_pilot_on_keys_earns_a_medal_in_a_first_job():
    (job,) = offer("trainer", "hills", 1, 1, "Lakeside", ("passengers",), hardest=1)
    outcome = fly_by_keys(job.challenge, 1).judge.outcome
    assert outcome.medal, outcome
