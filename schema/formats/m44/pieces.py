"""The table of what each name in a .m44 file stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources

from hexwright.schema.data import EMPTY, Data
from hexwright.schema.hexes import Direction
from hexwright.schema.storage import parse_yaml


@dataclass(frozen=True)
class Piece:
    id: str
    names: tuple[str, ...] = ()
    rules: Mapping[str, Data] = EMPTY
    unenforced: str = ""


def table(name: str) -> Mapping[str, Data]:
    return _tables()[name]


@cache
def _tables() -> dict[str, Mapping[str, Data]]:
    return dict(parse_yaml(resources.files(__package__).joinpath("pieces.yaml").read_text("utf-8")).data)


@cache
def pieces(kind: str) -> dict[str, Piece]:
    """The terrain, paths, obstacles, units, badges or behaviors, by their keys in the table."""
    return {
        key: Piece(
            row.get("id", key),
            tuple(row.get("names", ())),
            row.get("rules", EMPTY),
            row.get("unenforced", ""),
        )
        for key, row in table(kind).items()
    }


@cache
def by_name(kind: str) -> dict[str, Piece]:
    """The pieces of a kind, by their names in a .m44 file."""
    return {name: piece for piece in pieces(kind).values() for name in piece.names}


def courses(name: str, orientation: int) -> dict[str, frozenset[Direction]]:
    """The sides of its hex that each path on a tile leaves by."""
    return {
        path: frozenset(Direction[side].turned(orientation - 1) for side in sides.split())
        for path, shapes in table("courses").items()
        for sides, names in shapes.items()
        if name in names
    }
