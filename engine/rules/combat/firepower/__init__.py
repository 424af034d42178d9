"""Squad combat: firepower against cover, pins and damage, op fire and assault."""
