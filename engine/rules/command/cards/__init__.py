"""Command by cards: play one, order the units that it allows, and draw another."""
