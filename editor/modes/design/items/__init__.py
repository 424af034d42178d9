"""The items that the palette offers and the brush paints."""
