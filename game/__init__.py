"""Chandelle, a small flight game.

The commands and the file formats are the public interface. Every module in this package is
internal and may change.
"""
