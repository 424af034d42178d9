"""Tracing: a scanned map under the grid, to paint over."""
