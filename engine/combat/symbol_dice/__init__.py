"""Battles with symbol dice: figures are lost to matching faces, and flags force retreats."""

from hexwright.engine.combat.symbol_dice.model import SymbolDice

__all__ = ["SymbolDice"]
