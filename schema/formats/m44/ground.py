"""The hexes of a .m44 board: terrain, rivers and roads, obstacles and place names."""

import string
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.base.problems import quoted
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44.draft import KEPT, Draft
from hexwright.schema.formats.m44.pieces import EXPANDED, by_name, courses, is_bridge, pieces, plain
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.formats.text import first_few
from hexwright.schema.model.board import NAMED_SIZES, OPEN, UNPAINTED, Board, Face, TerrainMap
from hexwright.schema.model.paths import stretches
from hexwright.schema.model.scenario import Label, Path, Scenario

SIZES = {"STANDARD": "standard", "BRKTHRU": "breakthrough", "OVERLORD": "overlord"}
FACES: dict[str, Face] = {"COUNTRY": "countryside", "BEACH": "beach", "WINTER": "winter", "DESERT": "desert"}
_LAYERS = ("terrain", "rect_terrain", "obstacle", "unit")
_FAR = 9999
_SIDES = ("allies", "axis")
_HQ = "HEADQUARTER"
_CLASSES = {"1": "infantry", "2": "armor", "3": "artillery"}
"""As `isImpassable` numbers them."""


@dataclass
class Hexagon:
    """All that the file puts on one hex."""

    at: Hex
    layers: dict[str, Part] = field(default_factory=dict)
    tags: list[Part] = field(default_factory=list)

    @property
    def bridged(self) -> bool:
        above = self.layers.get("rect_terrain")
        piece = None if above is None else by_name("obstacles").get(plain(above.name()))
        return piece is not None and is_bridge(piece.id)


def board_of(root: Part) -> Board:
    board = root["board"]
    return Board(
        size=NAMED_SIZES[SIZES[board["type"].choice(SIZES)]], face=FACES[board["face"].choice(FACES)]
    )


def place_of(entry: Part) -> Hex:
    return Hex(entry["row"].number(-_FAR, _FAR), entry["col"].number(-_FAR, _FAR))


def read_hexagons(entries: Part, draft: Draft) -> tuple[list[Hexagon], list[Data]]:
    """The hexes in reading order, and whatever in their entries has no place on the board."""
    found: dict[Hex, Hexagon] = {}
    kept, outside = [], []
    for entry in entries.items():
        at = place_of(entry)
        left = entry.without("row", "col", "tags", *_LAYERS)
        if at in draft.board:
            hexagon = found.setdefault(at, Hexagon(at))
            hexagon.tags += entry["tags"].items()
            for layer in (layer for layer in _LAYERS if entry[layer]):
                if hexagon.layers.setdefault(layer, entry[layer]).data != entry[layer].data:
                    draft.tell(f"The file gives {at.label} a second “{layer}”; only the first is used.", KEPT)
                    left[layer] = entry[layer].data
        elif left := entry.without("row", "col"):
            outside.append(f"{_pieces_in(entry)} at {position(at)}")
        if left or not entry.without("row", "col"):
            kept.append({"row": at.row, "col": at.col, **left})
    if outside:
        draft.tell(
            f"What lies on no hex of the board is neither shown nor played: {first_few(outside)}.", KEPT
        )
    return [found[at] for at in sorted(found)], kept


def position(at: Hex) -> str:
    """As the file has it, for a place that has no label."""
    return f"row {at.row}, col {at.col}"


def _pieces_in(entry: Part) -> str:
    """Their names. Nothing off the board is checked, so any may be misshapen."""
    pieces = [*(entry[layer].data for layer in _LAYERS), *(tag.data for tag in entry["tags"].items())]
    names = (piece.get("name") if isinstance(piece, dict) else piece for piece in pieces)
    return " with ".join([quoted(name) for name in names if name][:6]) or "an entry"


def tiles_of(hexagons: list[Hexagon]) -> Iterator[tuple[Hexagon, Part]]:
    return ((hexagon, hexagon.layers["terrain"]) for hexagon in hexagons if "terrain" in hexagon.layers)


def terrain_map(hexagons: list[Hexagon], draft: Draft) -> TerrainMap:
    painted = {
        hexagon.at: terrain_of(tile, draft, bridged=hexagon.bridged) for hexagon, tile in tiles_of(hexagons)
    }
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


def terrain_of(tile: Part, draft: Draft, *, bridged: bool = False) -> str:
    name = tile.name()
    is_only_a_path = plain(name) not in by_name("terrain") and courses(name, 1)
    kind = OPEN if is_only_a_path else draft.use_named("terrain", name)
    if kind == "river" and bridged:
        return kind  # Nobody wades where there is a bridge.
    if kind == "tents" and (tile["original_owner"].side("") or tile["behavior"].text().upper() == _HQ):
        kind = "headquarters"
    kind = behaving("terrain", kind, tile, draft)
    is_a_post = kind == "headquarters" or kind.endswith("-hq")
    if is_a_post and (owner := tile["original_owner"].side("")):
        name = f"{owner.capitalize()} headquarters"
        kind = draft.define(
            "terrain", f"{owner}-{kind}", {"name": name, "extends": kind, "belongs_to": owner}
        )
    return kind


def behaving(table: str, kind: str, tile: Part, draft: Draft) -> str:
    """The id of what a type becomes under a tile's behaviors and properties."""
    for key in ("behavior", "behavior2"):
        if (kind, tile[key].text().upper()) != ("headquarters", _HQ):
            kind = draft.behaving(table, kind, tile[key].text())
    for key in tile["properties"].mapping():
        if key == "isImpassable" and (barred := _barred(tile["properties"][key])) is not None:
            kind = _restricted(table, kind, barred, draft)
        else:
            draft.tell(f"The property {quoted(key)} of some {quoted(tile.name())} tiles does nothing.", KEPT)
    return kind


def _barred(rule: Part) -> dict[str, tuple[str, ...]] | None:
    """The classes that `isImpassable` bars, for each side that it speaks of. None if it makes no sense."""
    is_by_side = isinstance(rule.data, dict) and {key.lower() for key in rule.data} <= {*_SIDES}
    given = {key.lower(): rule[key] for key in rule.mapping()} if is_by_side else dict.fromkeys(_SIDES, rule)
    found = {}
    for side, value in given.items():
        word = str(value.data).lower()
        numbers = (
            {*_CLASSES}
            if word == "true"
            else set()
            if word == "false"
            else {str(n.data) for n in value.items()}
        )
        if not numbers <= _CLASSES.keys():
            return None
        found[side] = tuple(name for number, name in _CLASSES.items() if number in numbers)
    return found


def _restricted(table: str, kind: str, barred: dict[str, tuple[str, ...]], draft: Draft) -> str:
    """The id of a type that bars some classes of each side, in place of whatever it barred."""
    every = tuple(_CLASSES.values())
    usual = getattr(rules_for(Scenario(ruleset=EXPANDED, rules=freeze(draft.rules))), table)[kind]
    barred = dict.fromkeys(_SIDES, every * usual.impassable) | barred
    closed = [side for side in _SIDES if barred[side] == every]
    lists = {side: barred[side] for side in _SIDES if side not in closed}
    terms: dict[str, Data] = {"impassable": False} if usual.impassable else {}
    if not lists:
        id_, terms = f"barred-{kind}", {"impassable": True}
    elif len({*lists.values()}) == 1:
        only = [name for name in every if name not in min(lists.values())] * any(lists.values())
        terms |= ({"closed_to": closed[0]} if closed else {}) | ({"only": only} if only else {})
        id_ = "-".join([kind, "for", *only, *["not"] * bool(closed), *closed])
    else:
        terms["modifiers"] = {
            f"no-{side}": {
                "changes": "may-enter",
                "if": f"side == {side} and unit.class in [{', '.join(classes)}]",
                "at_most": 0,
            }
            for side, classes in lists.items()
            if classes
        }
        id_ = "-".join([kind, *(f"no-{side}-{name}" for side, classes in lists.items() for name in classes)])
    name = f"{'Restricted' if any(barred.values()) else 'Passable'} {kind.replace('-', ' ')}"
    return draft.define(table, id_, {"name": name, "extends": kind, **terms}) if terms else kind


def paths(hexagons: list[Hexagon], draft: Draft) -> tuple[Path, ...]:
    exits: dict[str, dict[Hex, frozenset[Direction]]] = defaultdict(dict)
    for hexagon, tile in tiles_of(hexagons):
        for kind, sides in courses(tile.name(), tile["orientation"].number(0, 12, 1) or 1).items():
            exits[draft.use("paths", pieces("paths")[kind])][hexagon.at] = sides
    return tuple(path for kind, network in exits.items() for path in stretches(kind, network))


def place_name(entry: Part, board: Board) -> Label:
    # A name may be written on a half hex at the edge.
    row, col = place_of(entry)
    hexes = board.row_hexes(min(max(row, 0), board.rows - 1))
    text = "\n".join(filter(None, (line.text() for line in entry["text"].items())))
    return Label(at=min(hexes, key=lambda at: abs(at.col - col)), text=text)


def label_entry(label: Label) -> dict[str, Data]:
    return {"row": label.at.row, "col": label.at.col, "text": label.text.splitlines()}
