"""Campaigns in the window: editing one, balancing it, and playing it."""
