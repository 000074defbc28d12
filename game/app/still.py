"""Frames of a scenario, as images."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.choices import CameraName, QualityName
from game.play.trace import RateTrace
from game.render.quality import PRESETS
from game.render.scene import Scene
from game.replay.tape import Tape
from game.services.display import Display
from game.services.picture import Picture
from game.services.window import Size, open_hidden_window
from game.sim.frame import frame_between, poses_of
from game.sim.simulation import Simulation
from game.ui.prose import draw_plate

# Cameras lag and smoke lingers, so the last few seconds are followed frame by frame.
_LEAD_IN_S = 7.0
_FRAME_S = 1 / 60


def draw_stills(
    sim: Simulation,
    times_s: list[float],
    camera: CameraName,
    size_px: Size,
    quality: QualityName,
    followed: int = 0,
) -> Iterator[NDArray[np.uint8]]:
    """The times rise, and lie a sixtieth of a second or more apart."""
    window = open_hidden_window()
    try:
        display = Display(PRESETS[quality], offscreen=True)
        picture = Picture(display, sim, Scene())
        framing = sim.scenario.file.view
        trace = RateTrace()
        picture.set_followed(followed)
        picture.camera.name = camera
        picture.camera.frame(framing.bearing_deg, framing.elevation_deg, framing.distance)
        sim.ask_pilots()
        tape = Tape(sim) if sim.vehicles[followed].aircraft.is_glider and framing.hud else None
        sim.listeners = [trace, tape] if tape else [trace]
        before, dt_s = poses_of(sim.vehicles), 1 / sim.rate_hz
        picture.follow(frame_between(sim.vehicles, before, 1.0), 0.0)
        picture.camera.lose_track()
        picture.effects.reset()
        followed_s = 0.0
        for at_s in times_s:
            since_s = max(at_s - _LEAD_IN_S, followed_s)
            for time_s in np.arange(at_s, since_s - 1e-9, -_FRAME_S)[::-1].tolist():
                sim.run_to(time_s - dt_s, done=lambda: False)  # a wreck tumbles on
                if sim.time_s < time_s - 1e-9:
                    before = poses_of(sim.vehicles)
                    sim.run_to(time_s, done=lambda: False)
                share = min(1 - (sim.time_s - time_s) / dt_s, 1.0)
                frame = frame_between(sim.vehicles, before, share)
                picture.follow(frame, _FRAME_S)

            display.begin(size_px)
            view = picture.follow(frame, 0.0)
            picture.draw_scene(frame, view)
            if framing.hud:
                picture.draw_hud(frame, view)
                if tape:
                    picture.draw_glide(frame, view, tape.tracks)
                picture.draw_physics(frame.snapshot, trace)
            if ending := sim.vehicles[followed].ending:
                draw_plate(display.canvas, 70, f"{ending.title}\n{ending.message}", 17, 440)
            display.finish()
            yield display.target.read()
            followed_s = at_s + _FRAME_S / 2
    finally:
        window.close()
