"""Battles with symbol dice: figures are lost to matching faces, and flags force retreats."""
