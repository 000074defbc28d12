"""How many of the editor's first sketches fly with nothing to put right.

    ./chandelle --dev python -m benchmarks.sketches [--count 200] [--seed 1] [--spans] [ANSWER]...

With answers, such as `canard jet`, only the sketches that have them all. `--spans` gives each a
random span. It lists those that get advice, or that don't fly on hands-off.
"""

import argparse
import itertools
import random
import statistics
import time
import tomllib
from collections import Counter

from game.analysis.report import flight_test
from game.design.findings import findings
from game.design.sketch import LAYOUTS, POWERS, PURPOSES, SIZES, Answers, sketch
from game.design.sketching.plan import plan_for
from game.design.weights import estimated_mass_kg
from tests.support.designs import flies_hands_off
from tests.support.flying import built


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", nargs="*")
    parser.add_argument("--count", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spans", action="store_true")
    options = parser.parse_args()
    luck, every = random.Random(options.seed), itertools.product(LAYOUTS, SIZES, POWERS, PURPOSES)
    chosen = [each for each in every if set(options.answers) <= set(each)]
    chosen = luck.sample(chosen, min(options.count, len(chosen)))
    tally, times_s, masses = Counter(), [], []
    for each in chosen:
        span_m = round(plan_for(*each, None).span_m * luck.uniform(0.7, 1.5), 1)
        answers = Answers(*each, span_m if options.spans else None)
        began_s = time.process_time()
        data = tomllib.loads(sketch(answers, "Sketch"))
        times_s.append(time.process_time() - began_s)
        report = flight_test(aircraft := built(data))
        advice, steady = findings(aircraft, report), flies_hands_off(data)
        masses.append(estimated_mass_kg(aircraft.file) / aircraft.mass_kg)
        tally.update(
            {"no warnings": not report.warnings, "no advice": not advice, "fly hands-off": steady}
        )
        if advice or not steady:
            faults = [found.words for found in advice] + ["Not hands-off."] * (not steady)
            print(*each, f"{aircraft.reference.span_m:g} m:", *faults, flush=True)
    for name, count in tally.items():
        print(f"{name}: {count} of {len(chosen)}, {count / len(chosen):.1%}")
    print(f"CPU time: median {statistics.median(times_s):.2f} s, most {max(times_s[1:]):.2f} s")
    deciles = statistics.quantiles(masses, n=10)
    print(f"estimated over given mass: {deciles[0]:.2f} to {deciles[-1]:.2f} for four in five")


if __name__ == "__main__":
    main()
