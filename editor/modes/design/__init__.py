"""Design mode: the palette, the tools and the commands that change the map."""
