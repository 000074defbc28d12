"""Import the designs in a folder, compare them with AVL's derivatives, and fly them.

./chandelle --dev python -m benchmarks.imported FOLDER

The folder's derivatives.toml has a table for each design: its `file`, its `reference`
(`area`, `span`, `chord` and `center`, as in the file's header), and AVL's figures at 3° of attack.
"""

import math
import sys
import tomllib
from pathlib import Path

import numpy as np

from benchmarks.accuracy import Row
from game.aircraft.description import AircraftFile
from game.aircraft.loading import build_aircraft
from game.analysis.balance import Airframe, Condition
from game.analysis.derivatives import measure_derivatives
from game.errors import UserError
from game.exchange.avl_import import import_avl
from tests.support.flying import fly

FIGURES = (
    *("CL_alpha", "Cm_alpha", "static_margin", "Cm_q"),
    *("Cl_beta", "Cn_beta", "Cl_p", "Cn_r", "Cl_r"),
)
WITHIN = 0.10


def as_avl_scales_them(data, area_m2, span_m, chord_m, center_m):
    """About AVL's moment center, which need not be the center of mass, and on its own sizes."""
    data = data | {"mass": data["mass"] | {"center_m": center_m}}
    aircraft = build_aircraft(Path("imported.toml"), AircraftFile.model_validate(data))
    at = Condition(aircraft.cruise_m_s, math.radians(3))
    area, span, chord = np.divide(aircraft.reference, (area_m2, span_m, chord_m))
    scaled = {}
    for name, value in measure_derivatives(Airframe(aircraft, 0), at).items():
        load, _, by = name.partition("_")
        arm = {"Cm": chord, "Cl": span, "Cn": span}.get(load, 1)
        scaled[name] = value * area * arm * {"q": chord, "p": span, "r": span}.get(by, 1)
    return scaled | {"static_margin": -scaled["Cm_alpha"] / scaled["CL_alpha"]}


def compared(imported, published):
    given, length_m = published["reference"], imported.length_m
    found = as_avl_scales_them(
        tomllib.loads(imported.text),
        given["area"] * length_m**2,
        given["span"] * length_m,
        given["chord"] * length_m,
        (np.multiply(given["center"], (-1, 1, -1)) * length_m).tolist(),
    )
    return [
        Row(name, published[name], found[name], WITHIN) for name in FIGURES if name in published
    ]


def glide(imported, duration_s=30):
    """Hands off, from the trim that a flight starts in."""
    try:
        flown = fly(tomllib.loads(imported.text), duration_s=duration_s, start={"altitude_m": 3000})
    except UserError:
        return "can't be trimmed"
    return (
        f"{flown.airspeed_m_s.min():.1f} to {flown.airspeed_m_s.max():.1f} m/s, "
        f"bank up to {abs(flown.roll_deg).max():.0f}°, "
        f"sinks {np.ptp(flown.altitude_m) / flown.time_s[-1]:.1f} m/s"
    )


def main(folder):
    designs = tomllib.loads((folder / "derivatives.toml").read_text("utf-8"))
    misses = 0
    for name, published in designs.items():
        imported = import_avl(folder / published["file"])
        print(f"{name}: {glide(imported)}")
        for row in compared(imported, published):
            misses += not row.met
            print(
                f"  {row.figure:14}{row.published:9.4f}{row.model:9.4f}{row.error:+8.1%}"
                + "  outside 10%" * (not row.met)
            )
    print(f"{misses} figures are outside 10%")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
