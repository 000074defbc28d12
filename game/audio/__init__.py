"""Synthesized sound. Internal."""
