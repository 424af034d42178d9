"""The board in play: its hexes, its ground, and who can go and see where."""
