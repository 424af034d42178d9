"""Choosing a scenario's art set, and making one from a folder of pictures."""
