"""The library: bundled, installed and own scenarios, to browse and search."""
