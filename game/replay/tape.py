"""Each vehicle's flight as named channels of numbers, in bounded memory."""

import math
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats, State
from game.sim.commands import Controls
from game.sim.events import Crash, Event
from game.sim.simulation import Listener, Simulation

FRAME_S = 1 / 30
MOST_FRAMES = 36_000
_BACKGROUND_THINNING = 4
_FULL_TRACKS = 4  # all the traffic shares the memory of this many
_WRECK_TAPED_S = 4.0

# These need float64, and the rest are float32.
EXACT = ("motion.time_s", "motion.position_ned_m")
_FIELDS = {
    "motion": (
        "velocity_ned_m_s attitude rates_body_rad_s outcome gear strain_g damage on_ground "
        "airborne_s grounded_s winch_ned_m winch_m_s landings bounces touchdown_sink_m_s "
        "touchdown_ned_m touchdown_nose_ned height_m airspeed_m_s alpha_rad beta_rad load_factor "
        "side_m_s2 vario_m_s flaps mass_kg fuel_kg thrust_n rpm stall_alpha_rad stall_warning "
        "stalled_share rolling_out rollout_ned_m rollout_s swerve_rad left_runway "
        "hook_m cable_n runner_m_s rope_m release_altitude_m ballast_kg"
    ),
    "balance": "mass_kg center_m",
    "stores": "dropped position_ned_m",
    "engines": "rev_s thrust_n output feathered",
    "legs": "rise_m swivel_rad spin_rad spin_rad_s collapsed",
    "contacts": "load_n sliding sliding_m_s surface",
    "flow": "stalled",
}
PARTS = (
    *(f"{part}.{field}" for part, fields in _FIELDS.items() for field in fields.split()),
    "panels_rad",
    "lost",
)
Channels = dict[str, NDArray[Any]]  # each [frame, number]


def channel(state: State, name: str) -> NDArray[Any]:
    """A view of the state. Of the contacts, only the wheels'."""
    part, _, field = name.partition(".")
    values: NDArray[Any] = getattr(state, part)
    values = values[: len(state.legs)] if part == "contacts" else values
    return values[field] if field else values


class _Views(NamedTuple):
    state: State
    parts: list[NDArray[Any]]


class Track:
    """One vehicle's. When it is full, every other frame goes, so it holds the whole flight."""

    def __init__(self, state: State, thinning: int = 1, crowding: int = 1) -> None:
        """`thinning` spaces its frames out, and `crowding` makes it hold fewer."""
        self._widths = {name: channel(state, name).size for name in PARTS}
        self._widths |= {f"controls.{name}": 1 for name in Controls._fields} | {"rate_hz": 1}
        self._ends = dict(zip(self._widths, accumulate(self._widths.values()), strict=True))
        self._exact: Floats = np.empty((2 * (MOST_FRAMES // max(thinning, crowding) // 2), 4))
        self._rest = np.empty((len(self._exact), sum(self._widths.values())), np.float32)
        self._count, self._frame_s, self._views = 0, thinning * FRAME_S, _Views(state, [])

    def __getstate__(self) -> dict[str, Any]:
        """Without its empty rows, or its views, which would come back as copies."""
        used = {name: vars(self)[name][: self._count] for name in ("_exact", "_rest")}
        views = self._views._replace(parts=[])
        return vars(self) | used | {"_views": views, "_room": len(self._exact)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        room = state.pop("_room")
        for name in ("_exact", "_rest"):
            used = state[name]
            state[name] = np.empty((room, used.shape[1]), used.dtype)
            state[name][: len(used)] = used
        vars(self).update(state)

    @property
    def duration_s(self) -> float:
        return float(self._exact[self._count - 1, 0] - self._exact[0, 0]) if self._count else 0.0

    @property
    def path(self) -> Floats:
        """A view of each frame's time, north, east and down."""
        return self._exact[: self._count]

    @property
    def due_s(self) -> float:
        """When it wants its next frame."""
        return float(self._exact.item(self._count - 1, 0)) + self._frame_s

    def record(
        self, state: State, controls: Controls, rate_hz: float, always: bool = False
    ) -> None:
        time_s = state.motion["time_s"].item(0)
        gap_s = time_s - self._exact.item(self._count - 1, 0) if self._count else math.inf
        if gap_s <= 0 or (gap_s < self._frame_s - 1e-6 and not always):
            return
        if self._count == len(self._exact):
            self._count, self._frame_s = self._count // 2, 2 * self._frame_s
            for rows in (self._exact, self._rest):
                rows[: self._count] = rows[::2]
        if self._views.state is not state or not self._views.parts:
            self._views = _Views(state, [channel(state, name) for name in PARTS])
        self._exact[self._count] = time_s, *state.motion["position_ned_m"][0].tolist()
        self._rest[self._count] = np.concatenate(
            [*self._views.parts, controls, [rate_hz]], axis=None
        )
        self._count += 1

    def cut(self, time_s: float) -> None:
        self._count = int(np.searchsorted(self._exact[: self._count, 0], time_s, "right"))

    def get(self, name: str) -> NDArray[Any] | None:
        """A view of one channel."""
        if name in EXACT:
            return self.path[:, :1] if name == EXACT[0] else self.path[:, 1:]
        if name not in self._ends:
            return None
        return self._rest[: self._count, self._ends[name] - self._widths[name] : self._ends[name]]

    def channels(self) -> Channels:
        """A copy."""
        exact, rest = self._exact[: self._count].copy(), self._rest[: self._count].copy()
        parts = np.split(rest, np.cumsum(list(self._widths.values()))[:-1], axis=1)
        return dict(zip((*EXACT, *self._widths), (exact[:, :1], exact[:, 1:], *parts), strict=True))


class Tape(Listener):
    """A track for each vehicle, which in the game ends a few seconds after the player's crash."""

    def __init__(self, sim: Simulation, scripted: bool = False) -> None:
        """A frame has the controls of the step just flown or, if they are `scripted` and so known
        already, those in force from its instant, as a CSV's row has. It then listens last.
        """
        self._scripted = scripted
        player, *traffic = sim.vehicles
        crowding = math.ceil(len(traffic) / _FULL_TRACKS)
        self.tracks = [Track(player.state)] + [
            Track(each.state, _BACKGROUND_THINNING if each.background else 1, crowding)
            for each in traffic
        ]
        self._crashed_s = np.inf
        self.record(sim, always=True)

    @property
    def duration_s(self) -> float:
        return self.tracks[0].duration_s

    def watch(self, sim: Simulation, events: list[Event]) -> None:
        crashes = {event.vehicle for event in events if isinstance(event, Crash)}
        if sim.player.name in crashes:
            self._crashed_s = sim.time_s
        if self._scripted or sim.time_s < self._crashed_s + _WRECK_TAPED_S:
            # Plain steps can zigzag, which frames at any other interval would hide.
            self.record(sim, bool(crashes) or (sim.stepping == "plain" and sim.rate_hz < 120))

    def record(self, sim: Simulation, always: bool) -> None:
        if self._scripted:
            sim.ask_pilots()
        for track, vehicle in zip(self.tracks, sim.vehicles, strict=True):
            thin = vehicle.background and not vehicle.ending
            track.record(vehicle.state, vehicle.controls, sim.rate_hz, always and not thin)
        self.longest_s = self.tracks[0].due_s - sim.time_s

    def cut(self, time_s: float) -> None:
        """Forget what came after."""
        self._crashed_s = np.inf
        for track in self.tracks:
            track.cut(time_s)
