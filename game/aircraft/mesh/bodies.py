"""Smooth bodies with their paint and windows."""

import numpy as np

from game.aircraft.description import BodyPaint
from game.aircraft.fuselage import Shell
from game.aircraft.mesh.builder import CABIN, GLASS, MATTE, Builder, Finish, finish
from game.aircraft.planform import FORWARD
from game.physics.records import Floats

_GLASS_COLOR = "#1b2a38"
_DECK_COLOR, _PANEL_COLOR = "#34363a", "#565b63"


def add_shell(builder: Builder, shell: Shell, center_m: Floats, usual_color: str) -> None:
    body = shell.body
    patches = [(paint, finish(paint.color or usual_color)) for paint in body.paint]
    patches += [(pane, finish(pane.color or _GLASS_COLOR, GLASS)) for pane in body.window]
    forward_m, angles_rad = _grid(shell, center_m, [patch for patch, _ in patches])
    rings_m = shell.skin_m(forward_m, angles_rad)

    skin = finish(body.color or usual_color)
    finishes = np.tile(skin, (len(forward_m) - 1, len(angles_rad) - 1, 1))
    along_m = (forward_m[1:] + forward_m[:-1]) / 2 + center_m[0]
    up_rad = np.pi - np.abs((angles_rad[1:] + angles_rad[:-1]) / 2 - np.pi)
    for patch, look in patches:
        rows = (min(patch.forward_m) < along_m) & (along_m < max(patch.forward_m))
        low_rad, high_rad = (shell.angle_at(share) for share in patch.height)
        finishes[np.ix_(rows, (low_rad < up_rad) & (up_rad < high_rad))] = look
    builder.loft(rings_m, finishes)
    builder.cap(rings_m[0], FORWARD, _end_finish(finishes[0]))
    builder.cap(rings_m[-1], -FORWARD, _end_finish(finishes[-1]))

    if body.window:
        _add_dashboard(builder, shell, np.array(body.window[0].forward_m) - center_m[0])


def _add_dashboard(builder: Builder, shell: Shell, windshield_m: Floats) -> None:
    """A deck under the windshield, which hides the hollow nose from the cockpit."""
    front_m, back_m = np.clip([max(windshield_m), min(windshield_m)], *shell.centers_m[[-1, 0], 0])
    forward_m = np.linspace(front_m, front_m + 0.45 * (back_m - front_m), 4)
    rings_m = shell.skin_m(forward_m, np.linspace(0, 2 * np.pi, 49))
    rings_m += 0.02 * (rings_m.mean(axis=1, keepdims=True) - rings_m)
    rings_m[..., 2] = np.maximum(rings_m[..., 2], rings_m[0, :, 2].min())
    builder.loft(rings_m, finish(_DECK_COLOR, CABIN))
    builder.cap(rings_m[-1], -FORWARD, finish(_PANEL_COLOR, CABIN))


def _end_finish(ring_finishes: Floats) -> Finish:
    red, green, blue, _ = ring_finishes[len(ring_finishes) // 2].tolist()
    return red, green, blue, MATTE


def _grid(shell: Shell, center_m: Floats, patches: list[BodyPaint]) -> tuple[Floats, Floats]:
    """Rings and angles that fall on every patch's edges, so that those come out crisp."""
    stations_m = shell.centers_m[:, 0]
    rings = np.interp(np.arange(4 * len(stations_m) - 3) / 4, range(len(stations_m)), stations_m)
    ends_m = [end - center_m[0] for patch in patches for end in patch.forward_m]
    forward_m = np.clip([*rings, *ends_m], stations_m[-1], stations_m[0])
    sills_rad = [shell.angle_at(share) for patch in patches for share in patch.height]
    half_rad = np.unique(np.round([*np.linspace(0, np.pi, 13), *sills_rad], 12))
    half_rad[-1] = np.pi
    return np.unique(forward_m.round(9))[::-1], np.append(half_rad, 2 * np.pi - half_rad[-2::-1])
