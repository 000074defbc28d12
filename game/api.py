"""Flying from Python. This module is public; docs/python.md describes it."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.choices import DEFAULT_RATE_HZ, LONGEST_FLIGHT_S, Stepping
from game.errors import UserError
from game.files import checking
from game.flight.flight import Flight as _Flight
from game.flight.log import columns
from game.flight.scenario import Input, ScenarioFile, gather

__all__ = ["Flight", "UserError"]


class Flight:
    """An aircraft in a world. In the air it starts trimmed.

    The aircraft and the world are each a name or a path. `start` takes the keys of a scenario's
    `[start]`, and `weather` those of its `[weather]`. Bad input raises UserError.
    """

    def __init__(
        self,
        aircraft: str | os.PathLike[str],
        *,
        world: str | os.PathLike[str] = "flat",
        rate_hz: float = DEFAULT_RATE_HZ,
        stepping: Stepping = "auto",
        weather: dict[str, Any] | None = None,
        **start: Any,
    ) -> None:
        given = {
            "aircraft": os.fspath(aircraft),
            "world": os.fspath(world),
            "physics": {"rate_hz": _plain(rate_hz), "stepping": stepping},
            "start": _plain(start),
            "weather": _plain(weather or {}),
        }
        source = Path("Flight")
        self._flight = _Flight(gather(checking.check(source, given, ScenarioFile), source))
        self._controls = self._flight.beginning.controls

    @property
    def state(self) -> dict[str, float]:
        """The present value of each column, the controls among them."""
        now = columns(self._flight.state.motion, [self._controls], [self._flight.rate_hz])
        return {name: float(values[0]) for name, values in now.items()}

    @property
    def ending(self) -> str | None:
        """Why the flight is over, if it is."""
        return self._flight.ending.message if self._flight.ending else None

    def fly(self, duration_s: float, **controls: float) -> dict[str, NDArray[Any]]:
        """Set these controls, hold the others, and fly on for the nearest whole number of steps.

        Returns the CSV's columns, with a value for each step. A crash cuts them short.
        """
        if not 0 <= duration_s <= LONGEST_FLIGHT_S or "at_s" in controls:
            raise UserError(f"fly takes a duration from 0 to {LONGEST_FLIGHT_S:g} s, and controls.")
        changes = checking.check(Path("fly"), _plain(controls), Input).changes()
        self._controls, flight = self._controls._replace(**changes), self._flight
        log = flight.advance(
            self._controls, 0 if flight.over else round(duration_s * flight.rate_hz)
        )
        table = columns(log, [self._controls], [flight.rate_hz])
        return {name: np.array(values) for name, values in table.items()}


def _plain(value: Any) -> Any:
    """As a file would give it, without numpy's types or tuples."""
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    return (
        np.asarray(value).tolist() if isinstance(value, np.generic | np.ndarray | tuple) else value
    )
