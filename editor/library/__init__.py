"""The library of bundled, installed and own scenarios."""
