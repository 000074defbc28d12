"""The long cases of `tests/physics`."""

from benchmarks.sweeps.widening import cases, widened
from tests.physics import test_wheels

test_braked_on_a_slope_it_stays_for_ten_minutes = widened(
    test_wheels.test_braked_on_a_slope_it_stays_for_ten_minutes,
    cases("name", ["trainer", "cub", "car"]),
    cases("rate_hz", [30, 60, 120]),
    cases("heading_deg", [0, 45, 90, 180, 250]),
)


test_gusts_rock_it_but_no_tire_slips = widened(
    test_wheels.test_gusts_rock_it_but_no_tire_slips,
    cases("rate_hz", [30, 60, 120]),
    cases("name", ["trainer", "car"]),
    cases(
        ("heading_deg", "wind_from_deg"),
        [(0, 0), (0, 90), (0, 180), (90, 0), (90, 225), (180, 270)],
    ),
)


test_after_a_nudge_it_stops_again = widened(
    test_wheels.test_after_a_nudge_it_stops_again,
    cases("name", ["trainer", "cub", "car"]),
    cases("rate_hz", [30, 60, 120]),
)
