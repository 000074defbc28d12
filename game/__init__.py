"""Chandelle, a small flight game.

The commands and the file formats are the public interface. So is `game.api`. Every other module
is internal and may change.
"""
