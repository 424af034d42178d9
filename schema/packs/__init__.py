"""Packs: scenarios with all that they need, in one file."""
