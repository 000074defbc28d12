"""An aircraft, ready to fly."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from game.aircraft import linkage
from game.aircraft.capsules import Capsules, capsules_of
from game.aircraft.description import AircraftFile
from game.aircraft.shape import Reference, Shape
from game.aircraft.traits import Traits, can_reflex
from game.physics.readings import Readings
from game.physics.records import Model

_DERIVATIVES_OF = {
    "elevator": ("Cm_de",),
    "aileron": ("Cl_da",),
    "rudder": ("Cn_dr",),
    "flaps": ("CL_flaps", "CD_flaps"),
    "airbrake": ("CD_airbrake",),
}


@dataclass(frozen=True, eq=False)
class Aircraft:
    path: Path
    file: AircraftFile
    shape: Shape
    panels: list[linkage.Panel]
    model: Model
    traits: Traits
    reference: Reference | None
    part_names: list[str]  # of each of the model's strips, and then of each of its elements

    @property
    def name(self) -> str:
        return self.file.name or self.path.stem

    def has(self, control: str) -> bool:
        """The HUD asks in every frame, so the answers are kept."""
        if control not in self._answers:
            self._answers[control] = self._has(control)
        return self._answers[control]

    @cached_property
    def _answers(self) -> dict[str, bool]:
        return {}

    def _has(self, control: str) -> bool:
        if control in ("brake", "gear"):
            return any(
                each.retract if control == "gear" else each.brake for each in self.file.wheel
            )
        if control == "feather":
            return bool(self.model.engines["feathers"].any())
        if control in ("payload", "ballast"):
            return bool(getattr(self.file, control))
        if control == "reflex":
            return can_reflex(self.model)
        if self.file.derivatives:
            return any(getattr(self.file.derivatives, name) for name in _DERIVATIVES_OF[control])
        return any(given.input == control for part in self.file.surface for given in part.control)

    @property
    def mass_kg(self) -> float:
        return float(self.model.balance[0]["mass_kg"])

    @cached_property
    def flap_notches(self) -> tuple[float, ...]:
        """Where its flap lever stops, from up to down."""
        return (-1.0, -0.5) * self.has("reflex") + (0.0, 1 / 3, 2 / 3, 1.0)

    @cached_property
    def ballast_kg(self) -> float:
        """The water that it starts with, which `mass_kg` and its traits include."""
        return self.file.mass.ballast * self.file.water_kg

    def stall_now_m_s(self, motion: Readings) -> float:
        """Indicated, with its flaps as they are and the water that is left."""
        dumped = (self.ballast_kg - motion.ballast_kg) / self.mass_kg if self.ballast_kg else 0.0
        return self.traits.stall_speed_m_s(motion.flaps) * math.sqrt(max(1 - dumped, 0))

    @property
    def payloads(self) -> int:
        return sum(1 + each.mirror for each in self.file.payload)

    @property
    def is_glider(self) -> bool:
        return bool(self.traits.stall_m_s) and not self.file.engine

    @property
    def is_car(self) -> bool:
        return bool(self.file.wheel) and not self.traits.stall_m_s

    @cached_property
    def capsules(self) -> Capsules:
        return capsules_of(self.shape, self.model)

    @cached_property
    def pace(self) -> float:
        """A small aircraft answers sooner, and can be flown more tightly. A light one's is 1."""
        return min(max(math.sqrt(5.5 / max(self.shape.radius_m, 1)), 0.45), 2.0)

    @cached_property
    def aerobatic(self) -> bool:
        rolling_rad_s = self.traits.roll_per_aileron_rad_m * self.cruise_m_s
        return bool(self.model.airframe[0]["strongest_g"] >= 8 and rolling_rad_s >= 1.8)

    @cached_property
    def legs_m(self) -> float:
        """How far the lowest wheel hangs under the center of mass."""
        return float(self.model.wheels["bottom_m"][:, 2].max(initial=0))

    @cached_property
    def on_tailwheel(self) -> bool:
        """Whether the wheels that carry most are ahead of the center of mass."""
        wheels = self.model.wheels
        return bool(len(wheels) and wheels["bottom_m"][wheels["spring_n_m"].argmax(), 0] > 0)

    @property
    def approach_m_s(self) -> float:
        """Indicated, with full flaps."""
        return 1.3 * self.traits.stall_flaps_m_s

    @cached_property
    def never_exceed_m_s(self) -> float:
        """Indicated. Handbooks leave about this margin to the speed that breaks it."""
        return 0.75 * float(self.model.airframe[0]["strongest_m_s"])

    @property
    def cruise_m_s(self) -> float:
        """The true airspeed at which a flight starts, unless it is told another."""
        if self.file.derivatives and self.traits.stall_m_s and not self.file.cruise_m_s:
            return float(self.model.derivatives[0]["airspeed_m_s"])
        if self.file.cruise_m_s:
            return self.file.cruise_m_s * math.sqrt(1 + self.ballast_kg / self.file.mass.mass_kg)
        return self.traits.stall_m_s * (1.8 if self.file.engine else 1.5)
