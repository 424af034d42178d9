"""Command by a pool of points and a general. Nothing is hidden, so one person can play both sides."""

from hexwright.engine.command.points.system import CommandPoints

__all__ = ["CommandPoints"]
