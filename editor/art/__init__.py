"""The vector art. It is drawn once, here, for the screen and for every kind of picture file."""
