"""A planned job as a challenge's keys, with its medals and its pay."""

from game.files.schema import Keys
from game.missions.challenge import MEDALS, JobKind
from game.missions.jobs.kinds import KINDS
from game.missions.jobs.levels import SHORTEST_S
from game.missions.jobs.order import Draft, Order
from game.missions.jobs.route import need
from game.units import clock_words

_PAY_PER_S, _USUAL_KG = 1.0, 1100.0
_DULL_S = 50.0  # of a straight leg


def pay_share(mass_kg: float) -> float:
    """Of what an aircraft of the usual size would get."""
    return float(min(max(mass_kg / _USUAL_KG, 0.3), 5) ** 0.25)


def keys_of(kind: JobKind, order: Order, draft: Draft) -> Keys:
    """All but the aircraft and the world."""
    level, route = order.level, draft.route
    start_m, goals, seconds, highest_m = route.flown(order.start_low_m)
    quick = kind in ("race", "search")  # skill or luck can cut these short
    need(SHORTEST_S * (1 + 0.15 * quick) <= seconds <= route.flying.longest_s)
    seconds = round(seconds)
    if draft.timed:
        marks = [round(share * seconds) for share in level.times]
        note = (
            f"The route was planned at {clock_words(seconds)} from this aircraft's measured speed "
            "and climb; gold, silver and bronze are {2:.0%}, {1:.0%} and {0:.0%} of that."
        ).format(*level.times)
    else:
        marks = list(level.points)
        note = (
            "Each part of the job is marked out of 100, and your score is their average. "
            "The medals' marks are fixed, and rise with a job's difficulty."
        )
    size = pay_share(order.setting.performance.mass_kg)
    pay = round(_PAY_PER_S * seconds * level.pay * size * KINDS[kind].pay, -1)
    start = order.start | ({"altitude_m": round(start_m)} if "altitude_m" in order.start else {})
    # The clouds stay above the route.
    ceiling_m = order.day.ceiling_m or order.by_level(900, 600, 350)
    weather = {"cloud_base_m": max(round(highest_m + ceiling_m, -1), 200)}
    dull = any(leg.length_m / leg.speed_m_s > _DULL_S for leg in route.legs)
    return {
        "name": draft.name,
        "description": "\n".join(draft.brief),
        "job": {
            "kind": kind,
            "level": level.number,
            "pay": round(pay),
            "ends_at": order.goal.title if order.goal else "",
        },
        "score": "time" if draft.timed else "points",
        "medals": dict(zip(reversed(MEDALS), marks, strict=True)),
        "medals_note": note,
        "time_limit_s": round(2.5 * seconds + 180, -1),
        "time_acceleration": dull or kind == "soaring" or not draft.timed,
        **({"start": start} if start else {}),
        "weather": weather | order.weather,
        **draft.keys,
        "goal": goals,
    }
