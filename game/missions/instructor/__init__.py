"""Hints during a flight, and the debrief after it."""
