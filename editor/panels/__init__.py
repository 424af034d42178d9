"""The panels beside the map. `editor.app` lists them."""
