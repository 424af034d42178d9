"""The manual, which Help in the window shows."""
