"""Sharing real time out into fixed steps."""

LONGEST_FRAME_S = 0.25


class StepClock:
    def __init__(self) -> None:
        self.spare_s = 0.0  # real time that no step has used yet

    def steps_due(self, frame_s: float, dt_s: float, pace: float = 1.0) -> int:
        """After a stall or a dragged window, the lost time is dropped rather than chased."""
        self.spare_s += pace * min(max(frame_s, 0.0), LONGEST_FRAME_S)
        steps = int(self.spare_s / dt_s + 1e-9)
        self.spare_s = max(self.spare_s - steps * dt_s, 0.0)
        return steps

    def share(self, dt_s: float) -> float:
        """How far the picture is from the last step but one to the last."""
        return min(self.spare_s / dt_s, 1.0)
