"""Limits that more than one part of Hexwright keeps. docs/limits.md lists them all."""

MAX_UNITS = 5_000
"""In a scenario, reinforcements included."""
