"""Command by a pool of points and a general. Nothing is hidden, so one person can play both sides."""
