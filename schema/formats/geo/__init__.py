"""Real ground to hexes: map data is read into an `Extract`, and `drafting` lays a board on it.

These modules load numpy, shapely and pyproj, so import them only when a map is to be made.
"""
