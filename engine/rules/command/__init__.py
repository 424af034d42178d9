"""Command systems: who may act, and with what."""
