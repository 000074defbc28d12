"""What makes a job easy or hard."""

from typing import NamedTuple


class Level(NamedTuple):
    number: int
    longest_s: float  # as planned, which leaves room for a flight to take longer
    wind: tuple[float, float]  # the least and the most, in stall speeds
    crosswind_deg: float  # the most that it blows from off the runway
    turbulence: float
    spare_length: float  # of the runway, over what the landing needs
    width_spans: float
    steepest_approach: float
    climb_used: float  # of what the aircraft has
    final_s: float
    points: tuple[int, int, int]  # for bronze, silver and gold
    times: tuple[float, float, float]  # likewise, over the planned time
    pay: float


SHORTEST_S = 225.0
LEVELS = {
    1: Level(
        number=1,
        longest_s=450,
        wind=(0.0, 0.07),
        crosswind_deg=20,
        turbulence=0.0,
        spare_length=1.3,
        width_spans=2.2,
        steepest_approach=0.053,
        climb_used=0.67,
        final_s=50,
        points=(25, 60, 80),
        times=(1.7, 1.25, 1.02),
        pay=1.0,
    ),
    2: Level(
        number=2,
        longest_s=520,
        wind=(0.06, 0.15),
        crosswind_deg=45,
        turbulence=0.08,
        spare_length=1.15,
        width_spans=1.4,
        steepest_approach=0.075,
        climb_used=0.7,
        final_s=44,
        points=(45, 70, 86),
        times=(1.35, 1.12, 0.97),
        pay=1.4,
    ),
    3: Level(
        number=3,
        longest_s=600,
        wind=(0.12, 0.22),
        crosswind_deg=60,
        turbulence=0.16,
        spare_length=1.0,
        width_spans=0.8,
        steepest_approach=0.11,
        climb_used=0.72,
        final_s=42,
        points=(55, 78, 91),
        times=(1.2, 1.05, 0.94),
        pay=1.9,
    ),
}
