"""What every file format is built from: records, codecs, hexes, problems and migrations."""
