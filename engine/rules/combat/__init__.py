"""Combat models: how a unit moves, fights and suffers."""
