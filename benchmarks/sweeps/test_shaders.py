"""Drivers differ in what they forgive, so the shaders are held to the reference compiler."""

import re
import shutil
import subprocess
from contextlib import closing

import pygame
from PIL import Image

from game.files.folders import ASSETS
from game.render import gl
from tests.support import missing
from tests.support.screen import scene_from
from tests.support.workshop import Designer


def passed(name, flags, way):
    return set(re.findall(rf"(?m)^(flat |)\s*{way} (\w+ \w+);", gl.shader_source(name, flags)))


def test_every_program_that_the_game_builds_is_valid_glsl_330_core(game, tmp_path, monkeypatch):
    if not shutil.which("glslangValidator"):
        missing("glslangValidator is not installed")
    built, build = set(), gl.Program.__init__

    def noting(self, *names):
        built.add(names)
        build(self, *names)

    monkeypatch.setattr(gl.Program, "__init__", noting)
    wave, stormy_night = {"wave": True, "wind_m_s": 10}, {"time_of_day_h": 0, "rain": 1}
    for world, weather in (("flat", {}), ("hills", wave), ("hills", stormy_night)):
        running = game(
            size=(64, 40), world=world, weather=weather, start={"final": world != "flat"}
        )
        running.run(2.5)  # programs are built a frame at a time
        running.app.preferences.set(graphics="high")
        running.run(0)
        scene_from(running, (*running.sim.world.runway("").center_m, -25), (1, 0, 0), size=(64, 40))
        running.close()
    Image.new("RGB", (8, 8)).save(drawing := tmp_path / "drawing.png")
    with closing(Designer((64, 40))) as shop:
        shop.open("foamie")
        shop.post(pygame.DROPFILE, file=str(drawing))
        shop.settle()
    for vertex, fragment, *flags in built:
        for name in (vertex, fragment):
            (tmp_path / name).write_text(source := gl.shader_source(name, flags), "utf-8")
            assert source.isascii(), (
                f"{name}: some compilers refuse other letters, even in comments"
            )
        done = subprocess.run(
            ["glslangValidator", "-l", vertex, fragment],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert (done.returncode, "WARNING" in done.stdout) == (0, False), done.stdout
        # Apple's linker refuses an input that nothing writes, even one that nothing reads.
        assert passed(fragment, flags, "in") <= passed(vertex, flags, "out")
    used = {name for names in built for name in names[:2]}
    assert used == {path.name for path in (ASSETS / "shaders").iterdir() if path.suffix != ".glsl"}
