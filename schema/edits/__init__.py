"""Edits: pure functions from one scenario to the next."""
