"""The table of what each name in a .m44 file stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources

from hexwright.schema.base.data import EMPTY, Data, freeze
from hexwright.schema.base.hexes import Direction
from hexwright.schema.catalog.layers import ruleset_chain
from hexwright.schema.model.scenario import DEFAULT_RULESET
from hexwright.schema.storage.source import parse_yaml

EXPANDED = "card-battles-expanded"
"""The ruleset of an import that has more than the base game's pieces."""
EQUIPMENT = "equipment"
_FORMS = ("w", "d", "p")
_TILES = ("", "obstacle")
"""The layers of the obstacles that are tiles, and not markers."""


@dataclass(frozen=True)
class Piece:
    id: str
    names: tuple[str, ...] = ()
    rules: Mapping[str, Data] = EMPTY
    no_rule: str = ""
    layer: str = ""
    early: str = ""


def table(name: str) -> Mapping[str, Data]:
    return _tables()[name]


@cache
def _tables() -> dict[str, Mapping[str, Data]]:
    files = (
        resources.files(__package__) / name for name in ("pieces.yaml", "options.yaml", "briefings.yaml")
    )
    return {
        key: freeze(rows) for file in files for key, rows in parse_yaml(file.read_text("utf-8")).data.items()
    }


@cache
def pieces(kind: str) -> dict[str, Piece]:
    """The terrain, paths, obstacles, units or badges, by their ids."""
    return {
        key: Piece(
            key,
            tuple(row.get("names", ())),
            row.get("rules", EMPTY),
            layer=row.get("layer", ""),
            early=row.get("early", ""),
        )
        for key, row in table(kind).items()
    }


@cache
def by_name(kind: str) -> dict[str, Piece]:
    """The pieces of a kind, by their names in a .m44 file."""
    return {name: piece for piece in pieces(kind).values() for name in piece.names}


@cache
def tile_names() -> list[str]:
    """Those of terrain, and of tiles that are only a road or a railway."""
    paths = (name for shapes in table("courses").values() for names in shapes.values() for name in names)
    return list(dict.fromkeys([*by_name("terrain"), *paths]))


@lru_cache(maxsize=2048)
def plain(name: str) -> str:
    """The known tile that a name is a winter, desert or Pacific form of, or else the name itself."""
    known = {*tile_names(), *(each for each, piece in by_name("obstacles").items() if piece.layer in _TILES)}
    stems = (name, name[1:]) if name.startswith(_FORMS) else (name,)
    return next((form + stem for form in ("", *_FORMS) for stem in stems if form + stem in known), name)


@lru_cache(maxsize=2048)
def courses(name: str, orientation: int) -> dict[str, frozenset[Direction]]:
    """The sides of its hex that each path on a tile leaves by."""
    return {
        path: frozenset(Direction[side].turned(orientation - 1) for side in sides.split())
        for path, shapes in table("courses").items()
        for sides, names in shapes.items()
        if plain(name) in names
    }


@cache
def expansion(kind: str) -> dict[str, Data]:
    """The types of a kind that the expanded ruleset adds to the base game, as it writes them."""
    base, added = (list(ruleset_chain(name).values())[-1].rules for name in (DEFAULT_RULESET, EXPANDED))
    return {name: rules for name, rules in added[kind].items() if name not in base[kind]}


def is_bridge(kind: str) -> bool:
    """By its id, which a behavior may have added to."""
    return ("bridge" in kind or "pontoon" in kind) and not kind.startswith(("broken-", "m44-"))


def behaviors_on(kind: str) -> list[str]:
    """The names of the behaviors that terrain, obstacles or units can have."""
    return [name for name, row in table("behaviors").items() if row.get("on") == kind]


def suits(name: str, face: str) -> int:
    """0 for a name that is made for a face of the board, 1 for one of no face, 2 for one of another."""
    made_for = next((each for each, starts in table("faces").items() if name.startswith(tuple(starts))), "")
    return 1 if not made_for else 0 if made_for == face else 2


def is_turnable(name: str) -> bool:
    return bool(courses(name, 1)) or any(word in name for word in table("turnable"))
