"""Terrain and weather as data. Internal."""
