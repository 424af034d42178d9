"""Test-play in the window."""
