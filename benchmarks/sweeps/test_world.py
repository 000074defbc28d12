"""The long cases of `tests/world`, and others that make large worlds."""

from benchmarks.sweeps.widening import cases, widened
from tests.replay import test_replay
from tests.world import test_airfields, test_hills, test_sea

test_the_trainer_flies_a_circuit_there = widened(
    test_hills.test_the_trainer_flies_a_circuit_there, cases("name", ["Lakeside", "Meadow"])
)

test_the_physics_the_map_and_the_cover_agree_on_the_water = widened(
    test_sea.test_the_physics_the_map_and_the_cover_agree_on_the_water,
    cases(("keys", "basin", "sea", "lagoon"), test_sea.SEA_LEVELS),
)

_LAYOUTS = [(each, 4000) for each in test_airfields.LAYOUTS]
test_every_runway_is_one_plane_with_nothing_on_it = widened(
    test_airfields.test_every_runway_is_one_plane_with_nothing_on_it,
    cases(("layout", "width_m"), [*_LAYOUTS, ("two slopes", 110_000), ("terraces", 110_000)]),
)

test_acmi_puts_a_real_place_where_it_is = widened(
    test_replay.test_acmi_puts_a_real_place_where_it_is,
    cases("name", ["S45E170.SRTMGL1.hgt.zip", "download.zip"]),
    cases("origin_deg", [(-44.5, 170.5)]),
)
