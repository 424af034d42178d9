"""Real ground to hexes: map data is read into an `Extract`, and `drafting` lays a board on it.

These modules need libraries that are slow to load and that some computers lack, so import them only when a
map is to be made. Where one is missing, the import raises a `HexwrightError` that says what to do.
"""

from hexwright.schema.formats.map_libraries import require

require("pyproj", "shapely")
