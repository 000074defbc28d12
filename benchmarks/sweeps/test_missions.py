"""The long cases of `tests/missions`."""

import os

import numpy as np
import pytest

from benchmarks.sweeps.widening import cases, widened
from game.missions.challenge import load_challenge
from game.missions.jobs.board import offer
from tests.missions import test_budget, test_challenges, test_demonstration, wingman
from tests.missions.tasks import fly_task, triangle
from tests.missions.test_budget import NAMES
from tests.missions.test_challenges import CHALLENGES, LESSONS
from tests.missions.test_demonstration import OTHERS
from tests.missions.wingman import ByAdvice, by_eye
from tests.support.course_pilot import fly_by_keys

test_doing_nothing_fails_and_is_told_why = widened(
    test_challenges.test_doing_nothing_fails_and_is_told_why,
    cases("level", ["none", "beginner"]),
    cases(
        ("kind", "name"),
        [("lesson", each) for each in LESSONS] + [("challenge", each) for each in CHALLENGES],
    ),
)


test_a_pilot_earns_a_medal_in_every_challenge = widened(
    test_challenges.test_a_pilot_earns_a_medal_in_every_challenge, cases("name", CHALLENGES)
)


test_a_pilot_finishes_every_lesson = widened(
    test_challenges.test_a_pilot_finishes_every_lesson, cases("name", LESSONS)
)


test_the_starter_earns_bronze_and_a_better_design_gold = widened(
    test_budget.test_the_starter_earns_bronze_and_a_better_design_gold, cases("name", NAMES)
)


test_it_finishes_a_shipped_course_in_another_aircraft = widened(
    test_demonstration.test_it_finishes_a_shipped_course_in_another_aircraft,
    cases(("name", "aircraft"), OTHERS),
)


WORLDS = ["hills", *filter(None, [os.environ.get("CHANDELLE_TEST_TILE")])]


@pytest.mark.parametrize("world", WORLDS)
def test_the_demonstration_pilot_soars_a_50_km_triangle(world):
    flown = fly_task(triangle(world, day=1, wind_m_s=2))
    assert not flown.failure
    assert flown.lowest_m > 60
    assert np.maximum(-np.diff(flown.track[:, 2]), 0).sum() > 1200  # it had to climb


def test_a_slow_pilot_on_keys_earns_a_medal_in_a_first_job():
    (job,) = offer("trainer", "hills", 1, 1, "Lakeside", ("passengers",), hardest=1)
    outcome = fly_by_keys(job.challenge, 1).judge.outcome
    assert outcome.medal, outcome


def test_a_slow_pilot_on_keys_passes_the_student_check_ride():
    outcome = fly_by_keys(load_challenge("check-student", "lesson"), 1).judge.outcome
    assert outcome.medal, outcome


@pytest.mark.parametrize(("wishes", "least"), [(lambda: by_eye, 70), (ByAdvice, 45)])
def test_a_keyboard_player_earns_a_medal_in_formation(wishes, least):
    judge = wingman.fly_by_keys(load_challenge("formation"), wishes(), seed=0)
    assert judge.outcome.score >= least
