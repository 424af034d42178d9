"""The kernel: a game, its steps and decisions, and the seams that rules plug into."""
