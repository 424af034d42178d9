"""Finding, reading, layering and checking Hexwright's own files."""
