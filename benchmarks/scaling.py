"""Time and allocated memory at the usual size and at ten times it.

./chandelle --dev python benchmarks/scaling.py
"""

import tempfile
import time
import tomllib
import tracemalloc
from pathlib import Path
from unittest.mock import patch

import numpy as np
import tomlkit
from PIL import Image

from game.aircraft.loading import load_aircraft
from game.cli.main import main
from game.files import cache
from game.files.folders import CONFIGS
from game.replay.file import read_replay
from game.sim.scenario import load_scenario
from game.sim.simulation import Simulation
from game.world import loading


def measure(job):
    """The best of three times, and the peak that Python and numpy allocate."""
    times_s = []
    for _ in range(3):
        start_s = time.perf_counter()
        job()
        times_s.append(time.perf_counter() - start_s)
    tracemalloc.start()
    job()
    peak_mb = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return min(times_s), peak_mb


def load_afresh(path):
    """Past what is kept in memory and on the disk."""
    loading._last.clear()
    with patch.object(cache, "cache_folder", lambda: Path(tempfile.mkdtemp(dir=path.parent))):
        loading.load_world(path)


def written(path, **data):
    path.write_text(tomlkit.dumps(data), "utf-8")
    return path


def jobs(folder, times):
    trainer = tomllib.loads((CONFIGS / "aircraft/trainer.toml").read_text("utf-8"))
    for surface, usual in zip(trainer["surface"], (8, 3, 3), strict=True):
        surface["strips"] = usual * times
    aircraft = written(folder / "fine.toml", **trainer)
    yield "Building an aircraft of 25 strips", lambda: load_aircraft(aircraft)
    sim = Simulation(load_scenario(str(written(folder / "fly.toml", aircraft="fine.toml"))))
    yield "1200 steps of it", lambda: sim.advance(sim.player.initial.controls, 1200)

    side = round(1200 * times**0.5)
    waves = np.sin(np.arange(side) / 37.0)
    Image.fromarray((400 + 300 * np.outer(waves, waves)).astype(np.uint16)).save(folder / "h.png")
    terrain = {"kind": "heightmap", "file": "h.png", "width_m": 34 * side}
    world = written(folder / "land.toml", terrain=terrain)
    yield "Loading 41 km of elevation, by area", lambda: load_afresh(world)

    duration_s = 120 * times
    inputs = [{"at_s": at_s, "rudder": 0.01 * (-1) ** at_s} for at_s in range(duration_s)]
    scenario = written(
        folder / "long.toml",
        aircraft="trainer",
        duration_s=duration_s,
        start={"altitude_m": 3000},
        input=inputs,
    )
    sim, replay = ["sim", str(scenario), "-o", str(folder / "out.csv")], folder / "out.replay"
    yield "sim of 2 minutes and 120 inputs", lambda: main(sim)
    assert main([*sim, "--replay", str(replay)]) == 0
    assert read_replay(replay).heading.duration_s == duration_s
    yield "Opening its replay", lambda: read_replay(replay)
    yield "Exporting it", lambda: main(["export", str(replay), "-o", str(folder / "out.acmi")])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        usual, larger = (
            {name: measure(job) for name, job in jobs(Path(folder), times)} for times in (1, 10)
        )
    for name, (time_s, peak_mb) in usual.items():
        later_s, later_mb = larger[name]
        print(f"{name:38}{time_s:7.3f} s → {later_s:7.3f} s {peak_mb:7.1f} MB → {later_mb:6.1f} MB")
