"""Conversions for what people read."""

KNOT_M_S = 1852.0 / 3600.0
FOOT_M = 0.3048
