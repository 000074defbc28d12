"""Compiled kernels, in SI units and radians. Internal.

World axes (ned) are north, east, down. Body axes are forward, right, down from the center of mass.
"""
