"""The three seams: command, combat and victory. Any of one kind works with any of the others.

A part is made once for a scenario and serves many games, so it keeps nothing of a game in itself. What
changes goes in `game.state` under a key of its own, as a value that is replaced and never changed.

Each seam has the few methods that must be written, and inherits roles whose methods all have defaults.
"""
