"""The CSV's columns: as one typed row, or as an array for each."""

import struct
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.records import INDEX, REAL, Records, record
from game.physics.rows import fill_rows
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle
from game.world.globe import Globe

Table = dict[str, NDArray[Any]]


class _Everywhere(NamedTuple):
    """The columns that every world has, in the CSV's order."""

    time_s: float
    north_m: float
    east_m: float
    altitude_m: float
    height_m: float
    airspeed_m_s: float
    alpha_deg: float
    beta_deg: float
    roll_deg: float
    pitch_deg: float
    heading_deg: float
    p_deg_s: float
    q_deg_s: float
    r_deg_s: float
    load_factor: float
    elevator: float
    aileron: float
    rudder: float
    trim: float
    throttle: float
    flaps: float
    brake: float
    stall_warning: int
    on_ground: int
    crashed: int
    airbrake: float
    gear: float
    brake_left: float
    brake_right: float
    reverse: float
    release: float
    mass_kg: float
    thrust_n: float
    rpm: float
    vario_m_s: float
    damage: int
    ground_speed_m_s: float
    climb_m_s: float
    stall_alpha_deg: float
    stalled_share: float
    rate_hz: float
    cable_n: float
    fail_engine: float
    feather: float
    dump: float
    ballast_kg: float


class Row(_Everywhere):
    """One instant of a flight, with an attribute for each of the CSV's columns."""

    _globe: Globe | None = None

    @property
    def latitude_deg(self) -> float | None:
        """None unless the world is a real place."""
        return self._place_deg[0]

    @property
    def longitude_deg(self) -> float | None:
        """None unless the world is a real place."""
        return self._place_deg[1]

    def _asdict(self) -> dict[str, float]:
        """Every column that its world has."""
        values, (north_deg, east_deg) = super()._asdict(), self._place_deg
        if north_deg is not None:
            values |= {"latitude_deg": north_deg, "longitude_deg": east_deg}
        return values

    @cached_property
    def _place_deg(self) -> Sequence[float | None]:
        """Only when it is asked for, as it takes longer than a step."""
        if self._globe is None:
            return None, None
        place_deg: list[float] = self._globe.degrees([(self.north_m, self.east_m)])[0].tolist()
        return place_deg


_KINDS = _Everywhere.__annotations__
# A Row, and after it the controls that are no columns.
ROW = record(
    **{name: INDEX if kind is int else REAL for name, kind in _KINDS.items()},
    **{name: REAL for name in Controls._fields if name not in _KINDS},
)
_unpack = struct.Struct(
    "".join("q" if kind is int else "d" for kind in _KINDS.values())
).unpack_from


def rows_in(memory: bytearray) -> Records:
    """A view of it. numpy is slow to make or to copy records of its own."""
    return np.frombuffer(memory, ROW)


def row_in(memory: bytes | bytearray, globe: Globe | None) -> Row:
    """From the bytes of a ROW."""
    row = tuple.__new__(Row, _unpack(memory))
    if globe:
        row._globe = globe
    return row


def row_of(vehicle: Vehicle, rate_hz: float) -> Row:
    rows = rows_of(vehicle.state.motion, [vehicle.controls], [rate_hz])
    return row_in(rows.tobytes(), vehicle.world.globe)


def values_of(row: Row) -> dict[str, float]:
    return {name: float(value) for name, value in row._asdict().items()}


def columns(
    log: Records, controls: Sequence[Controls], rate_hz: Sequence[float], globe: Globe | None = None
) -> Table:
    """`controls` and `rate_hz` hold a value for each row, or one for them all."""
    return columns_of(rows_of(log, controls, rate_hz), globe)


def columns_of(rows: Records, globe: Globe | None) -> Table:
    """Each is a copy, so that whoever keeps one doesn't keep them all."""
    table = {name: rows[name].copy() for name in Row._fields}
    if globe:
        places_deg = globe.degrees(np.column_stack([table["north_m"], table["east_m"]]))
        table["latitude_deg"], table["longitude_deg"] = (each + 0 for each in places_deg.T)
    return table


def rows_of(log: Records, controls: Sequence[Controls], rate_hz: Sequence[float]) -> Records:
    rows = rows_in(bytearray(len(log) * ROW.itemsize))
    fill_rows(rows, log)
    rows["rate_hz"] = rate_hz
    # Adding 0 turns −0.0 into 0.0.
    for name, values in zip(Controls._fields, np.array(controls, float).T + 0, strict=True):
        rows[name] = values
    return rows
