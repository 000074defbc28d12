"""Lessons, challenges, records and replays. Internal."""
