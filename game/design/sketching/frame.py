"""Where a sketch's parts meet. The datum is the cabin's middle line, at the wing's leading edge."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.design.propulsion import new_engine
from game.design.sketching.plan import Plan
from game.files.schema import Keys
from game.units import significant

_HIGH, _SHOULDER, _MIDDLE, _LOW = -0.5, -0.28, 0.08, 0.36  # shares of the cabin's height


@dataclass(frozen=True)
class Frame:
    plan: Plan
    more_dihedral_deg: float = 0.0

    @cached_property
    def engine(self) -> Keys:
        """One of its propeller engines, not yet placed."""
        plan, count = self.plan, 2 if self.plan.power == "twin" else 1
        power_kw = significant(plan.power_kw / count, 2)
        blades = 3 if plan.power in ("pusher", "twin") and not plan.model else 2
        return new_engine(power_kw, plan.mass_kg, 2.2 * plan.unit_lift_m_s, blades)

    @property
    def propeller_m(self) -> float:
        return float(self.engine["propeller"]["diameter_m"])

    @property
    def wing_level(self) -> float:
        plan = self.plan
        if plan.tailless:
            return _MIDDLE if plan.layout == "canard" else 0.15
        if plan.layout == "biplane":
            return _LOW
        if plan.soaring:
            return {"high-wing": -0.42, "low-wing": 0.2}.get(plan.layout, _SHOULDER)
        if plan.layout == "twin-boom" and (plan.power == "jet" or plan.purpose == "aerobatic"):
            return _SHOULDER
        high = plan.layout in ("high-wing", "twin-boom")
        high |= plan.purpose == "cargo" and plan.layout != "low-wing"
        return _HIGH if high else _LOW

    @property
    def high_wing(self) -> bool:
        return self.wing_level < 0

    @property
    def dihedrals_deg(self) -> tuple[float, float]:
        """Inboard and outboard of the kink."""
        plan = self.plan
        if plan.tailless:
            return 1.5 + self.more_dihedral_deg, 1.5 + self.more_dihedral_deg
        usual = 2.5 if self.wing_level < -0.3 else 4.0 if self.high_wing else 6.0
        usual = 4.0 if plan.layout == "biplane" else usual
        if plan.purpose == "aerobatic":
            usual -= 2
        elif plan.model:
            usual += 2
        usual = max(usual + self.more_dihedral_deg, 0)
        if plan.layout == "twin-boom":
            return 0.0, 1.4 * usual
        return (0.6 * usual, 1.6 * usual) if plan.model and plan.soaring else (usual, usual)

    @cached_property
    def outline(self) -> list[tuple[float, float, float, float]]:
        """The wing's sections: the leading edge's forward, right and down, and the chord."""
        plan, half_m = self.plan, self.plan.span_m / 2
        taper = 0.55 if plan.tailless else 1.0 if plan.layout == "biplane" else plan.style.taper
        taper = max(taper, 0.6) if plan.model else taper  # a short chord stalls early
        shape = [(0.0, 1.0), (1.0, taper)]
        if plan.layout == "twin-boom":
            shape.insert(1, (self.boom_m / half_m, 1.0))
        elif not plan.tailless and plan.soaring:
            shape.insert(1, (0.55, max(0.9, taper)))
        elif taper < 1 and not plan.tailless and plan.purpose in ("trainer", "cargo"):
            shape.insert(1, (0.5, 1.0))
        shares, chords = np.transpose(shape)
        root_m = plan.chord_m / float(np.trapezoid(chords, shares))
        sweep_m = 0.0
        if plan.tailless:
            sweep_m = (
                0.68 if plan.layout == "canard" else 0.66 if plan.model else 0.76
            ) * math.sqrt(plan.area_m2)
        sections, down_m, last = [], self.wing_level * plan.cabin.height_m, 0.0
        for number, (share, chord) in enumerate(shape):
            down_m -= (
                (share - last) * half_m * math.tan(math.radians(self.dihedrals_deg[number > 1]))
            )
            forward_m = -share * sweep_m or -0.3 * (1 - chord) * root_m
            sections.append((forward_m, share * half_m, down_m, chord * root_m))
            last = share
        return sections

    def wing_at(self, right_m: float) -> tuple[float, float, float]:
        """Its leading and trailing edges, and how far down it lies."""
        forward_m, rights_m, down_m, chords_m = np.transpose(self.outline)
        front, back, down = (
            float(np.interp(right_m, rights_m, each))
            for each in (forward_m, forward_m - chords_m, down_m)
        )
        return front, back, down

    @property
    def upper_wing_m(self) -> tuple[float, float]:
        """How far a biplane's upper wing lies ahead of its lower one, and above it."""
        plan = self.plan
        return 0.35 * plan.chord_m, max(1.05 * plan.chord_m, 1.08 * plan.cabin.height_m)

    @property
    def center_m(self) -> float:
        """A first guess at how far forward the center of mass lies."""
        plan = self.plan
        front_m, back_m, _ = self.wing_at(0.22 * plan.span_m)
        share = {"canard": -0.25, "flying-wing": 0.17, "biplane": 0.15}.get(plan.layout, 0.33)
        return front_m + share * (back_m - front_m)

    @property
    def cabin_m(self) -> tuple[float, float]:
        """Its front and back. The crew sit further forward when no engine is in the nose."""
        plan, length_m = self.plan, self.plan.cabin.length_m
        front_m = self.center_m + 0.45 * length_m
        if plan.power != "front":
            front_m += 0.35 * plan.cabin.height_m
        if self.wing_level == _HIGH:
            front_m = max(front_m, 0.0)
        elif self.high_wing or plan.tailless:  # ahead of the spar
            front_m = max(front_m, min(length_m, 1.6 * plan.cabin.height_m) - 0.15 * plan.chord_m)
        back_m = front_m - length_m
        return front_m, min(back_m, 0.6 * self.wing_at(0)[1]) if self.high_wing else back_m

    @property
    def nose_m(self) -> float:
        plan, height_m = self.plan, self.plan.cabin.height_m
        reach = 2.3 if plan.soaring and plan.model else 1.3 if plan.size == "transport" else 1.55
        nose_m = self.cabin_m[0] + reach * height_m
        if plan.layout == "canard":
            return max(nose_m + 0.45 * height_m, 0.95 * math.sqrt(plan.area_m2))
        if plan.power == "front":
            ahead_m = self.upper_wing_m[0] if plan.layout == "biplane" else 0.0
            return max(nose_m, ahead_m + (0.3 if plan.tailless else 0.8) * plan.chord_m)
        return max(nose_m, (0.15 if plan.tailless else 0.9) * plan.chord_m)

    @property
    def arm_m(self) -> float:
        """From the center of mass to the tail."""
        plan = self.plan
        share = 0.95 if plan.layout == "biplane" else 1.1
        share += 0.15 * (plan.size == "transport") + 0.2 * (plan.model and plan.soaring)
        return share * math.sqrt(plan.lifting_m2)

    @property
    def tailplane_m2(self) -> float:
        plan = self.plan
        volume = 0.52 if plan.soaring or plan.layout == "biplane" else 0.6
        return volume * plan.lifting_m2 * plan.chord_m / self.arm_m

    @property
    def fin_m2(self) -> float:
        """In all. It is a first guess, which the real model then corrects."""
        plan = self.plan
        return (0.022 if plan.soaring else 0.04) * plan.area_m2 * plan.span_m / self.arm_m

    @property
    def nacelle_m(self) -> float:
        """How far out a twin's propellers turn."""
        if self.plan.layout == "twin-boom":
            return self.boom_m
        return self.plan.cabin.width_m / 2 + 0.6 * self.propeller_m

    @property
    def boom_m(self) -> float:
        plan = self.plan
        clear_m = {"pusher": 0.0, "twin": plan.cabin.width_m / 2}.get(plan.power)
        least_m = 0.0 if clear_m is None else clear_m + 0.66 * self.propeller_m
        return max(math.sqrt(3.3 * self.tailplane_m2) / 2, least_m)

    @property
    def tail_m(self) -> tuple[float, float]:
        """The fuselage's end: forward and down."""
        plan, height_m = self.plan, self.plan.cabin.height_m
        if plan.pod:
            reach_m = 0.5 * self.propeller_m * (plan.power == "pusher")
            behind_m = self.wing_at(reach_m)[1] - max(0.3 * reach_m, 0.1 * plan.chord_m)
            level = -0.22 if plan.layout == "twin-boom" else -0.08
            return min(behind_m, self.cabin_m[1] - 1.1 * height_m), level * height_m
        end_m = self.center_m - self.arm_m - 0.36 * math.sqrt(self.tailplane_m2)
        return end_m, (0.16 if plan.power == "pusher" else -0.1) * height_m
