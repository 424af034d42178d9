"""A game as people play it: its history, its file, and what each player may see and click."""
