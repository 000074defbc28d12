import pytest

from game.missions.demonstration.pilot import DemonstrationPilot
from tests.missions.courses import attempt, course, gate


@pytest.mark.parametrize(
    ("guide", "east_m", "met"), [(True, 300, 2), (False, 300, 0), (True, 500, 0)]
)
def test_only_a_guide_may_be_passed_to_one_side_and_not_by_far(guide, east_m, met):
    beacon = {"reach": {"north_m": 300, "east_m": east_m, "radius_m": 100, "guide": guide}}
    challenge = course(start={"altitude_m": 200}, goal=[beacon, gate(700)])
    assert len(attempt(challenge, None, 20).passed_s) == met


@pytest.mark.parametrize("guide", [True, False])
def test_a_landing_counts_though_the_beacons_that_led_to_it_were_left_out(guide):
    keys = {"start": {"final": True}, "score": "points"}
    far = {"reach": {"north_m": 0, "east_m": 9000, "guide": guide}}
    straight_in = course(goal=[{"land": {}}], **keys)
    judge = attempt(
        course(goal=[far, far, {"land": {}}], **keys),
        lambda _, sim, vehicle: DemonstrationPilot(straight_in, sim, vehicle),
        90,
    )
    assert bool(judge.outcome and judge.outcome.score > 80) == guide
