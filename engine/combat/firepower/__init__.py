"""Squad combat: firepower against cover, pins and damage, op fire and assault."""

from hexwright.engine.combat.firepower.model import Firepower

__all__ = ["Firepower"]
