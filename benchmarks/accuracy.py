"""Compare the model with published figures, AVL and XFOIL, and rewrite docs/accuracy.md.

./chandelle --dev python -m benchmarks.accuracy
"""

import math
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import real_aircraft
from game.aircraft.loading import load_aircraft, with_mass
from game.aircraft.sections.boundary_layer import section_drag
from game.aircraft.sections.families import named_contour
from game.aircraft.sections.potential import potential_flow
from game.aircraft.sections.stall import lifting_of
from game.analysis.balance import Airframe, Condition
from game.analysis.derivatives import measure_derivatives
from game.analysis.report import flight_test
from game.files.folders import CONFIGS

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "samples"
KT, MPH, FT, FT_MIN = 1852 / 3600, 0.44704, 0.3048, 0.3048 / 60


class Row(NamedTuple):
    figure: str
    published: float
    model: float
    within: float  # a share of the published figure
    or_within: float = 0.0  # or this much, if that is more

    @property
    def error(self) -> float:
        return self.model / self.published - 1

    @property
    def loose(self) -> bool:
        return self.or_within > self.within * abs(self.published)

    @property
    def off(self) -> str:
        return f"{self.model - self.published:+.4f}" if self.loose else f"{self.error:+.1%}"

    @property
    def met(self) -> bool:
        allowed = max(self.within * abs(self.published), self.or_within)
        return abs(self.model - self.published) <= allowed


def aircraft_named(name):
    folder = SAMPLES if name.startswith("lattice") else CONFIGS / "aircraft"
    return load_aircraft(folder / f"{name}.toml")


@cache
def report(name, mass_kg=None, **options):
    aircraft = aircraft_named(name)
    return flight_test(with_mass(aircraft, mass_kg) if mass_kg else aircraft, **options)


def performance(name, within, *figures, **options):
    found = report(name, **options).performance
    return [Row(label, value, found[key] / unit, within) for label, key, value, unit in figures]


def trainer_headline():
    return performance(
        "trainer",
        0.10,
        ("Stall, clean (kt)", "stall_clean_m_s", 51, KT),
        ("Stall, flaps 30° (kt)", "stall_flaps_m_s", 46, KT),
        ("Climb (ft/min)", "best_climb_m_s", 700, FT_MIN),
        ("Top speed (kt)", "max_level_speed_m_s", 123, KT),
        ("Glide ratio", "best_glide_ratio", 9.1, 1),
        ("Take-off roll (ft)", "takeoff_roll_m", 890, FT),
    )


def trainer():
    high = ("Climb at 8000 ft (ft/min)", "best_climb_m_s", 332, FT_MIN)
    return [
        *trainer_headline(),
        *performance("trainer", 0.15, high, altitude_m=8000 * FT),
        *performance("trainer", 0.15, ("Landing roll (ft)", "landing_roll_m", 540, FT)),
    ]


def glider():
    polars = {
        470: {80: 0.7, 88: 0.75, 100: 0.89, 107: 0.95, 122: 1.25, 136: 1.67, 148: 2.08, 160: 2.54},
        570: {75: 0.72, 80: 0.72, 107: 0.89, 112: 0.95, 122: 1.13, 136: 1.44, 148: 1.77, 166: 2.38},
    }
    rows = []
    for mass_kg, sinks in polars.items():
        polar = np.transpose(report("glider", mass_kg).glide_polar)
        for km_h, sink in sinks.items():
            found = np.interp(km_h / 3.6, *polar, left=math.nan)
            rows.append(Row(f"Sink at {km_h} km/h, {mass_kg} kg (m/s)", sink, found, 0.10))
    return rows


def aerobat():
    return performance(
        "aerobat",
        0.15,
        ("Stall (kt)", "stall_clean_m_s", 55, KT),
        ("Climb (ft/min)", "best_climb_m_s", 3200, FT_MIN),
        ("Roll rate (°/s)", "roll_rate_deg_s", 380, 1),
        ("Top speed (kt)", "max_level_speed_m_s", 185, KT),
    )


def cub():
    return performance(
        "cub",
        0.15,
        ("Stall (mph)", "stall_clean_m_s", 38, MPH),
        ("Climb (ft/min)", "best_climb_m_s", 450, FT_MIN),
        ("Top speed (mph)", "max_level_speed_m_s", 87, MPH),
    )


def modes(name, *published):
    limits = {"phugoid_zeta": (0, 0.005), "spiral_root_per_s": (0.05, 0)}
    return lambda: [
        Row(f"`{key}`", value, found, *limits.get(key, (0.02, 0)))
        for (key, found), value in zip(report(name).modes.items(), published, strict=True)
    ]


def lattice(name, area_m2, span_m, chord_m, **published):
    """The lattice's figures are scaled by its own reference area, span and chord."""

    def rows():
        aircraft = aircraft_named(name)
        at = Condition(aircraft.cruise_m_s or 30.0, math.radians(3))
        found = measure_derivatives(Airframe(aircraft, 0.0), at)
        area, span, chord = np.divide(aircraft.reference, (area_m2, span_m, chord_m))
        scales = {"static_margin": chord, "CL_alpha": area, "Cm_q": area * chord**2}
        scales |= {"Cl_beta": area * span, "Cn_beta": area * span, "CY_beta": area}
        return [
            Row(
                f"`{key}`",
                value,
                found[key] * scales.get(key, area * span**2),
                *((0, 0.02) if key == "static_margin" else (0.10, 0.005)),
            )
            for key, value in published.items()
        ]

    return rows


@cache
def layouts():
    """The rows of each layout of joined surfaces."""
    found = tomllib.loads((SAMPLES / "lattices" / "avl.toml").read_text("utf-8"))
    for figures in found.values():
        del figures["induced_per_lift_squared"]
    return {name: lattice(f"lattices/{name}", 14, 10, 1.4, **found[name])() for name in found}


class Section(NamedTuple):
    name: str
    reynolds: float
    alpha_deg: float  # the model's less XFOIL's, as is the moment
    moment: float
    most_lift: float  # the share by which the model's is off, as are the drags
    drags: np.ndarray


def sections():
    for case in tomllib.loads((SAMPLES / "xfoil.toml").read_text("utf-8"))["case"]:
        contour, lifts = named_contour(case["name"]), np.array(case["lifts"])
        own = lifting_of(contour, case["reynolds"])
        drags = section_drag(potential_flow(contour), lifts, np.full(3, case["reynolds"]), math.inf)
        yield Section(
            *(case["name"], case["reynolds"]),
            math.degrees(own.zero_lift_rad + lifts[1] / math.tau) - case["alpha_deg"],
            own.zero_lift_moment - case["moment"],
            own.most_lift / case["most_lift"] - 1,
            drags / case["drags"] - 1,
        )


# Each has a title, its source, and its rows.
COMPARISONS = {
    "trainer": ("Cessna 172P pilot's operating handbook (1981), at 2400 lb", trainer),
    "glider": ("Schleicher ASK 21 flight manual, read from its chart", glider),
    "aerobat": ("Extra 300L information manual (stall) and press reports, at 820 kg", aerobat),
    "cub": ("Press reports of the Piper J3C-65, at 1200 lb", cub),
    "navion": (
        "G. Teper, NASA CR-96008 (1969)",
        modes("navion", 3.6083, 0.6957, 0.2137, 0.0801, 2.385, 0.204, -8.435, -0.00876),
    ),
    "skyhawk": (
        "G. Teper, NASA CR-96008 (1969)",
        modes("skyhawk", 3.39, 0.352, 0.1035, 0.0735, 3.955, 0.112, -1.744, -0.00914),
    ),
    "jumbo": (
        "R. Heffley and W. Jewell, NASA CR-2144 (1972), as used in D. Caughey's Cornell notes",
        modes("jumbo", 0.88176, 0.62546, 0.13391, 0.013292, 0.74766, 0.10788, -1.2308, -0.04641),
    ),
    "lattice_trainer": (
        "Drela and Youngren's vortex lattice, AVL, on the flat surfaces in `tests/samples`, at 3°",
        lattice(
            *("lattice_trainer", 16.2, 11, 1.49),
            **{"CL_alpha": 5.1616, "static_margin": 0.289, "Cm_q": -14.5809, "Cl_p": -0.5012},
            **{"Cl_beta": -0.0318, "Cn_beta": 0.0842, "Cn_r": -0.0861, "Cl_r": 0.0694},
        ),
    ),
    "lattice_flying_wing": (
        "AVL, likewise",
        lattice(
            *("lattice_flying_wing", 0.36, 1.5, 0.25),
            **{"CL_alpha": 4.175, "static_margin": 0.1578, "Cm_q": -2.1815, "Cl_p": -0.4136},
            **{"Cl_beta": -0.0423, "Cn_beta": 0.0005, "Cn_r": -0.0009, "Cl_r": 0.059},
        ),
    ),
}

PAGE = """\
# Accuracy

`./chandelle --dev python -m benchmarks.accuracy` writes this page from the figures that
`chandelle check` gives, and the tests hold them. Published figures come from public transcriptions
of their sources or from memory, not from the originals; `benchmarks/real` says which.

## Real types, blind

Each file gives a type's dimensions, mass, power, airfoil and finish, and none was adjusted to
its figures. The outlines are estimates, and the files are model-written.

| Set | Figures | Mean error | Median | Mean, without the doubtful |
|---|---|---|---|---|
| In view | {in_view_summary} |
| Held out | {held_out_summary} |

The aims are 6% and 8%, and **both are missed**. The first set was in view while the model's
constants were fitted, as were the trainer, cub, aerobat and glider. The second was flown only once
they were fixed, so it is the better guide to an aircraft of your own. Only its spins, which are not
among these figures, had a say in a constant.

A `?` marks a doubtful figure: unconfirmed, a maker's claim, or an indicated speed.

### In view

{in_view}

### Held out

{held_out}

### What the misses say

- **Take-off rolls scatter the most.** Books differ in the speed of lift-off and in their margins,
  and the model has one technique for all. The DA20's 390 m is longer than the Cessna 152's 221 m,
  with more power for its weight.
- **Indicated stall speeds read low.** The Seminole has the Archer's wing section and a greater
  loading, yet a lower published stall. The Duchess's is 13 kt higher than the Seminole's.
- **Some figures are for another aircraft than the file's.** The P-51's climb is at 1780 hp, and its
  file has 1630. The RV-6's figures name no propeller. The 2-33's glide is its maker's claim.
- **The Tomahawk and the DA20 glide far better than their charts,** and most of the held-out
  aircraft climb too well. That may be the model's fault; no cause has been found.

## Sections, against XFOIL

The model less XFOIL 6.99, on a perfect skin. The angle and the moment are at half of the greatest
lift, and the drags at three, five and seven tenths. XFOIL's greatest lift is known to be high, and
the model takes 6% off it. The fits were made to NeuralFoil, which is trained on XFOIL, so this is
no blind test.

| Section | Reynolds number | Angle | Moment | Greatest lift | Drags |
|---|---|---|---|---|---|
{sections}

## Joined surfaces, against AVL

The flat layouts in `tests/samples/lattices`, at 3°. The bound is 10%, or 0.005 for a small
derivative and 0.02 for the static margin; a bold figure is outside it.

{layouts}

## The fleet

The trainer's six headline figures are off by {mean:.1%} on average, and by {worst:.1%} at worst.
Rows outside their bounds: {misses}. Not bounded, and worse: {others}.

No file has a multiplier on lift, drag or thrust. But these files were written with their figures
in view, so their tables show that plausible inputs give the handbook, not that the model predicts
it. The modes and the lattices involve no such choice.
"""


def unbounded():
    return [
        *performance("aerobat", 0, ("the aerobat's take-off roll", "takeoff_roll_m", 305, FT)),
        *performance("glider", 0, ("the glider's best glide ratio", "best_glide_ratio", 33.5, 1)),
    ]


def markdown(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def section_table():
    return markdown(
        (
            *(each.name, f"{each.reynolds:,.0f}", f"{each.alpha_deg:+.1f}°", f"{each.moment:+.3f}"),
            *(f"{each.most_lift:+.0%}", ", ".join(f"{drag:+.0%}" for drag in each.drags)),
        )
        for each in sections()
    )


def layout_table():
    titles = ["Layout", *(row.figure for row in layouts()["t-tail"])]
    rows = (
        [name, *(row.off if row.met else f"**{row.off}**" for row in own)]
        for name, own in layouts().items()
    )
    return markdown([titles, ["---"] * len(titles), *rows])


def page():
    errors = [abs(row.error) for row in trainer_headline()]
    tables, misses = [], 0
    for name, (source, rows) in COMPARISONS.items():
        tables += ["", f"### {name}", "", f"{source}.", ""]
        tables += ["| Figure | Published | Model | Off by | Bound |", "|---|---|---|---|---|"]
        for row in rows():
            misses += not row.met
            bound = f"{row.or_within:g}" if row.loose else f"{row.within:.0%}"
            cells = row.figure, f"{row.published:g}", f"{row.model:.4g}", row.off, bound
            tables.append(f"| {' | '.join(cells)}{'' if row.met else ', missed'} |")
    others = ", and ".join(f"{row.figure} is off by {row.error:+.0%}" for row in unbounded())
    facts = {"mean": np.mean(errors), "worst": max(errors), "misses": misses or "none"}
    facts |= {"others": others, "sections": section_table(), "layouts": layout_table()}
    for group in ("in-view", "held-out"):
        key = group.replace("-", "_")
        facts |= {key: real_aircraft.table(group), f"{key}_summary": real_aircraft.summary(group)}
    return PAGE.format(**facts) + "\n".join(tables) + "\n"


if __name__ == "__main__":
    (ROOT / "docs" / "accuracy.md").write_text(page(), encoding="utf-8")
