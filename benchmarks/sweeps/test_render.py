"""The long cases of `tests/render`."""

from benchmarks.sweeps.widening import cases, widened
from game.choices import QUALITIES
from tests.render import test_picture

test_the_drawn_ground_is_the_ground_that_is_touched = widened(
    test_picture.test_the_drawn_ground_is_the_ground_that_is_touched,
    cases("quality", QUALITIES),
    cases(("north_m", "east_m"), [(9013.0, -7777.0), (123_456.0, 98_765.0)]),
)

test_every_camera_shows_sky_over_land = widened(
    test_picture.test_every_camera_shows_sky_over_land, cases("quality", QUALITIES)
)
