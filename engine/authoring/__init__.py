"""Tools for designers that need the rules: surveys, renaming, packing and the rules as text."""
