"""The hexes of a .m44 board: terrain, rivers and roads, obstacles and place names."""

import json
import string
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from hexwright.schema.board import OPEN, UNPAINTED, TerrainMap
from hexwright.schema.data import Data, freeze
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.pieces import by_name, courses, pieces
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.hexes import Direction, Hex, labels
from hexwright.schema.model import Label, Obstacle, Path
from hexwright.schema.paths import stretches
from hexwright.schema.problems import quoted

_LAYERS = ("terrain", "rect_terrain", "obstacle", "unit")
_FAR = 9999


@dataclass
class Hexagon:
    """All that the file puts on one hex."""

    at: Hex
    layers: dict[str, Part] = field(default_factory=dict)
    tags: list[Part] = field(default_factory=list)


def place_of(entry: Part) -> Hex:
    return Hex(entry["row"].number(-_FAR, _FAR), entry["col"].number(-_FAR, _FAR))


def read_hexagons(entries: Part, draft: Draft) -> tuple[list[Hexagon], list[Data]]:
    """The hexes in reading order, and whatever in their entries has no place on the board."""
    found: dict[Hex, Hexagon] = {}
    kept = []
    for entry in entries.items():
        at = place_of(entry)
        left = entry.without("row", "col", "tags", *_LAYERS)
        if at in draft.board:
            hexagon = found.setdefault(at, Hexagon(at))
            hexagon.tags += entry["tags"].items()
            for layer in (layer for layer in _LAYERS if entry[layer]):
                if hexagon.layers.setdefault(layer, entry[layer]).data != entry[layer].data:
                    draft.tell(f"The file gives {at.label} a second “{layer}”; only the first is used.")
                    left[layer] = entry[layer].data
        elif left := entry.without("row", "col"):
            draft.tell(
                "Pieces that lie on no hex of the board are kept in the file, but not shown or played."
            )
        if left:
            kept.append({"row": at.row, "col": at.col, **left})
    return [found[at] for at in sorted(found)], kept


def _tiles(hexagons: list[Hexagon]) -> Iterator[tuple[Hexagon, Part]]:
    return ((hexagon, hexagon.layers["terrain"]) for hexagon in hexagons if "terrain" in hexagon.layers)


def terrain_map(hexagons: list[Hexagon], draft: Draft) -> TerrainMap:
    painted = {hexagon.at: _terrain(hexagon, tile, draft) for hexagon, tile in _tiles(hexagons)}
    painted = {at: kind for at, kind in painted.items() if kind != draft.board.ground(at.row)}
    symbols: dict[str, str] = {}
    # The base game's terrain picks first, so that F is a forest in every file.
    order = {kind: index for index, kind in enumerate(pieces("terrain"))}
    for kind in sorted(set(painted.values()), key=lambda kind: (order.get(kind, len(order)), kind)):
        letters = [c for letter in kind + string.ascii_lowercase for c in (letter.upper(), letter.lower())]
        free = (c for c in letters if c in string.ascii_letters and c not in symbols.values())
        symbols[kind] = next(free, str(len(symbols)))
    rows = tuple(
        tuple(symbols.get(painted.get(at, ""), UNPAINTED) for at in draft.board.row_hexes(row))
        for row in range(draft.board.rows)
    )
    return TerrainMap(legend=freeze({symbol: kind for kind, symbol in symbols.items()}), rows=rows)


def _terrain(hexagon: Hexagon, tile: Part, draft: Draft) -> str:
    name = tile.name()
    is_only_a_path = name not in by_name("terrain") and courses(name, 1)
    kind = OPEN if is_only_a_path else draft.use_named("terrain", name)
    above = hexagon.layers.get("rect_terrain")
    crossing = by_name("obstacles").get(above.name()) if above else None
    if kind == "river" and crossing and crossing.id in ("bridge", "pontoon"):
        return kind  # Nobody wades where there is a bridge.
    return _behaving("terrain", kind, tile, draft)


def _behaving(table: str, kind: str, tile: Part, draft: Draft) -> str:
    for key in ("behavior", "behavior2"):
        kind = draft.behaving(table, kind, tile[key].text())
    for key in tile["properties"].mapping():
        draft.tell(
            f"The property {quoted(key)} of some {quoted(tile.name())} tiles is kept but not enforced."
        )
    return kind


def paths(hexagons: list[Hexagon], draft: Draft) -> tuple[Path, ...]:
    exits: dict[str, dict[Hex, frozenset[Direction]]] = defaultdict(dict)
    for hexagon, tile in _tiles(hexagons):
        for kind, sides in courses(tile.name(), tile["orientation"].number(0, 12, 1) or 1).items():
            exits[draft.use("paths", pieces("paths")[kind])][hexagon.at] = sides
    return tuple(path for kind, network in exits.items() for path in stretches(kind, network))


def kept_tiles(hexagons: list[Hexagon]) -> list[Data]:
    """The terrain tiles that the map alone would not give back, with the hexes of each."""
    alike: dict[str, list[Hex]] = defaultdict(list)
    for hexagon, tile in _tiles(hexagons):
        if kept := _unusual("terrain", tile):
            alike[json.dumps({"name": tile.name(), **kept})].append(hexagon.at)
    return [{**json.loads(tile), "hexes": labels(alike[tile])} for tile in sorted(alike)]


def _unusual(table: str, tile: Part, *used: str) -> dict[str, Data]:
    """What a tile says beyond the usual name of its piece."""
    piece = by_name(table).get(tile.name())
    kept = tile.without(*used, "name" if piece and piece.names[0] == tile.name() else "")
    return {
        key: value for key, value in kept.items() if (key, value) not in (("orientation", 1), ("group", []))
    }


def obstacle(at: Hex, tile: Part, occupant: str, draft: Draft) -> Obstacle:
    """A `rect_terrain`, an `obstacle` or a marker. `occupant` is the side of the unit on its hex."""
    kind = _behaving("obstacles", draft.use_named("obstacles", tile.name()), tile, draft)
    owner = tile["original_owner"].side("") or tile["side"].side("")
    if kind == "bunker" and not (owner := owner or occupant):
        kind = draft.use("obstacles", pieces("obstacles")["field-bunker"])
    kept = _unusual("obstacles", tile, "original_owner", "side")
    return Obstacle(at=at, type=kind, side=owner, m44=freeze(kept))


def place_names(entries: Part, draft: Draft) -> Iterator[Label]:
    for entry in entries.items():
        if text := "\n".join(filter(None, (line.text() for line in entry["text"].items()))):
            # A name may be written on a half hex at the edge.
            row, col = place_of(entry)
            hexes = draft.board.row_hexes(min(max(row, 0), draft.board.rows - 1))
            yield Label(at=min(hexes, key=lambda at: abs(at.col - col)), text=text)
