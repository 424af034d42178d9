"""Making, installing and removing packs in the window."""
