"""How many generated jobs the demonstration pilot finishes.

    ./chandelle --dev python -m benchmarks.jobs [--count 200] [--seed 1] [--world FILE]...

It flies the shipped fleet and the real aircraft of benchmarks/real/in-view, in the shipped worlds
and in generated ones with two plain runways. An elevation file that is given as a world is used
bare, and again with two such runways. The jobs' files are kept, by number.
"""

import argparse
import contextlib
import json
import random
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from game.files.folders import CONFIGS
from game.missions.crew import demonstrate
from game.missions.jobs.board import KIND_WORDS, offer
from game.units import clock_words
from game.world import loading
from game.world.description import elevation_kind

REAL = Path(__file__).parent / "real" / "in-view"


def plain_world(folder, name, terrain, luck):
    """Its runways are placed as a user would, without a look at the land."""
    text = f"[terrain]\n{terrain}\n"
    for title, length_m, width_m, surface in (
        ("One", 1500, 30, "paved"),
        ("Two", 800, 25, "grass"),
    ):
        north_m, east_m = (luck.randrange(-6000, 6001, 500) for _ in range(2))
        text += (
            f'\n[[runway]]\nname = "{title}"\nnorth_m = {north_m}\neast_m = {east_m}\n'
            f"heading_deg = {luck.randrange(0, 360, 10)}\nlength_m = {length_m}\n"
            f'width_m = {width_m}\nsurface = "{surface}"\n'
        )
    path = folder / f"{name}.toml"
    path.write_text(text, encoding="utf-8")
    return str(path)


def worlds_for(options, folder, luck):
    worlds = [] if options.only else ["hills", "islands"]
    for seed in (luck.randrange(2, 10_000) for _ in range(options.generated)):
        worlds.append(
            plain_world(folder, f"seed-{seed}", f'kind = "generated"\nseed = {seed}', luck)
        )
    for given in options.world:
        worlds.append(given)
        if elevation_kind(given):
            terrain = f'kind = "heightmap"\nfile = {json.dumps(str(Path(given).resolve()))}'
            worlds.append(plain_world(folder, f"{Path(given).stem}-runways", terrain, luck))
    return worlds[::-1]


def jobs_in(world, fleet, count, kinds, luck):
    """One from each aircraft's board in turn: that of the kind which has come up least."""
    seen, idle = Counter(), 0
    while seen.total() < count and idle < len(fleet):
        fleet.append(aircraft := fleet.pop(0))
        board = offer(aircraft, world, luck.randrange(10**9), 3, kinds=kinds)
        idle = 0 if board else idle + 1
        if board:
            job = min(board, key=lambda each: seen[each.challenge.file.job.kind])
            seen[job.challenge.file.job.kind] += 1
            yield Path(aircraft).stem, job


def summarize(flights):
    for key in ("world", "aircraft", "kind", "level"):
        groups = defaultdict(list)
        for flight in flights:
            groups[flight[key]].append(flight["finished"])
        print(
            f"{key}:", ", ".join(f"{name} {sum(all_)}/{len(all_)}" for name, all_ in groups.items())
        )
    done = [each for each in flights if each["finished"]]
    times_s = sorted(each["time_s"] for each in done)
    print(f"finished {len(done)} of {len(flights)}")
    print("medals:", dict(Counter(each["medal"] for each in done)))
    print(
        f"durations: {clock_words(times_s[0])} to {clock_words(times_s[-1])}, "
        f"median {clock_words(statistics.median(times_s))}, "
        f"{sum(180 <= each <= 720 for each in times_s)} within 3 to 12 minutes"
    )


def keep_the_last_world():
    """Otherwise a heightmap is built again for each flight."""
    build, last = loading._build, {}

    def kept(path, file):
        if (key := (path.resolve(), file.model_dump_json())) not in last:
            last.clear()
            last[key] = build(path, file)
        return last[key]

    loading._build = kept


def main():
    keep_the_last_world()
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--generated", type=int, default=3, help="how many worlds")
    parser.add_argument("--world", action="append", default=[], help="one more")
    parser.add_argument("--aircraft", action="append", default=[], help="one more")
    parser.add_argument("--only", action="store_true", help="those given, in place of the usual")
    parser.add_argument("--kind", action="append", choices=KIND_WORDS)
    options, flights = parser.parse_args(), []
    luck, folder = random.Random(options.seed), Path(tempfile.mkdtemp(prefix="jobs-"))
    usual = [*sorted((CONFIGS / "aircraft").glob("*.toml")), *sorted(REAL.glob("*.toml"))]
    usual = [str(path) for path in usual if path.stem != "published"]
    fleet = options.aircraft + ([] if options.only and options.aircraft else usual)
    luck.shuffle(fleet)
    worlds = worlds_for(options, folder, luck)
    with contextlib.suppress(KeyboardInterrupt):  # what has been flown still counts
        fly(options, worlds, fleet, folder, luck, flights)
    summarize(flights)


def fly(options, worlds, fleet, folder, luck, flights):
    for left, world in zip(range(len(worlds), 0, -1), worlds, strict=True):
        count = (options.count - len(flights)) // left
        for aircraft, job in jobs_in(world, fleet, count, options.kind, luck):
            began_s, file = time.process_time(), job.challenge.file
            judge = demonstrate(job.challenge)
            failure, score, medal = judge.outcome
            facts = {"world": Path(world).stem, "aircraft": aircraft} | file.job.model_dump()
            flights.append(
                facts | {"finished": not failure, "medal": medal, "time_s": judge.time_s}
            )
            result = f"{score:g} {medal}"
            (path := folder / f"{len(flights)}.toml").write_text(job.text, encoding="utf-8")
            if failure:
                result = (
                    f"FAILED at goal {judge.index + 1} of {len(judge.goals)}, {path}: {failure}"
                )
            planned_s = (file.time_limit_s - 180) / 2.5
            print(
                len(flights),
                *(facts[key] for key in ("world", "aircraft", "kind", "level")),
                f"{clock_words(judge.time_s)} ({judge.time_s / planned_s:.2f} of the plan,",
                f"{time.process_time() - began_s:.0f} s) {result}",
                flush=True,
            )


if __name__ == "__main__":
    main()
