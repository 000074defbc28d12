"""The picture of a flight: scene and HUD, the same in the game and in `shot`."""

from collections.abc import Sequence

from game.aircraft.mesh.assembly import build_mesh
from game.app.display import Display
from game.choices import DEFAULT_RATE_HZ
from game.flight.flight import Flight
from game.flight.landing import latest_landing
from game.flight.snapshot import Snapshot
from game.render.scene import Scene
from game.ui.camera import Camera, View
from game.ui.hud import draw_hud
from game.ui.rate_panel import draw_rate_panel
from game.ui.status import draw_landing

_CARD_S = 20.0


class Picture:
    def __init__(self, display: Display, flight: Flight) -> None:
        mesh = build_mesh(flight.aircraft)
        self.camera = Camera(mesh, flight.environment)
        self._display = display
        self._flight = flight
        self._scene = Scene(flight, mesh, display.quality)

    def draw(
        self,
        snapshot: Snapshot,
        view: View,
        roll_rates_rad_s: Sequence[float],
        show_physics: bool = False,
        parked: bool = False,
    ) -> None:
        flight, canvas = self._flight, self._display.canvas
        self._scene.draw(self._display.target, snapshot, view)
        draw_hud(canvas, flight.aircraft, snapshot, view, parked)
        landing = latest_landing(snapshot.readings, flight.world)
        if landing and snapshot.readings["on_ground"] and snapshot.readings["grounded_s"] < _CARD_S:
            draw_landing(canvas, landing)
        if show_physics or (flight.rate_hz, flight.stepping) != (DEFAULT_RATE_HZ, "auto"):
            damping_per_s = float(snapshot.readings["damping_per_s"])
            draw_rate_panel(
                canvas, flight.rate_hz, flight.stepping, damping_per_s, roll_rates_rad_s
            )
