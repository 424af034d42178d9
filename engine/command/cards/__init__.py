"""Command by cards: play one, order the units that it allows, and draw another."""

from hexwright.engine.command.cards.system import Cards

__all__ = ["Cards"]
