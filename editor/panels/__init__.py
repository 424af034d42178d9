"""The panels beside the map. `window.parts` lists them."""
