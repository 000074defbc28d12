"""How a pilot with on/off keys and a 250 ms delay fares in the first licence and the first jobs.

./chandelle --dev python -m benchmarks.first_licence [LICENCES [BOARDS]]
"""

import argparse
import itertools
from collections import Counter

from game.career.licences import LICENCES
from game.missions.challenge import load_challenge
from game.missions.jobs.board import offer
from game.units import clock_words
from tests.support.course_pilot import fly_by_keys

COURSES = "turns", "take-off", "stall", "landing", "check-student"
MOST_TRIES, JOBS_A_BOARD = 10, 4


def licence(seed: int) -> None:
    """A failed flight counts, and so does a check ride that misses bronze."""
    flying_s, words, seeds = 0.0, [], itertools.count(1000 * seed)
    for name in COURSES:
        course = load_challenge(name, "lesson")
        for _ in range(MOST_TRIES):
            judge = fly_by_keys(course, next(seeds)).judge
            outcome = judge.outcome
            flying_s += judge.time_s
            words.append(f"{name} {outcome.failure or course.file.score_words(outcome.score)}")
            if not outcome.failure and (outcome.medal or not course.file.medals):
                break
        else:
            print(f"seed {seed}: no licence;", ", ".join(words))
            return
    retries = len(words) - len(COURSES)
    print(f"seed {seed}: {clock_words(flying_s)}, {retries} retries;", ", ".join(words), flush=True)


def first_jobs(seeds: range) -> None:
    """One try at each."""
    medals = Counter[str]()
    for seed in seeds:
        kinds = LICENCES["student"].kinds
        for job in offer("trainer", "hills", seed, JOBS_A_BOARD, "Lakeside", kinds, hardest=1):
            file, judge = job.challenge.file, fly_by_keys(job.challenge, seed).judge
            outcome = judge.outcome
            medals[medal := "failed" if outcome.failure else outcome.medal or "no medal"] += 1
            result = outcome.failure or f"{file.score_words(outcome.score)}, {medal}"
            print(
                f"seed {seed}, {file.job.kind}, {clock_words(judge.time_s)}: {result}", flush=True
            )
    print(", ".join(f"{number} {medal}" for medal, number in medals.most_common()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("licences", type=int, nargs="?", default=3)
    parser.add_argument("boards", type=int, nargs="?", default=2)
    options = parser.parse_args()
    for each in range(1, options.licences + 1):
        licence(each)
    first_jobs(range(1, options.boards + 1))
