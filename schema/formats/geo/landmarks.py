"""What a map's features are called, for objectives and for orders of battle to refer to."""

from typing import Literal, NamedTuple

from hexwright.schema.base.hexes import Hex

Kind = Literal["village", "bridge", "ford", "height", "wood", "river", "road", "railway"]


class Exit(NamedTuple):
    at: Hex
    edge: Literal["top", "bottom", "left", "right"]


class Landmark(NamedTuple):
    kind: Kind
    name: str
    hexes: tuple[Hex, ...]
    """The first is its heart: a village's centre, or the top of a hill."""
    rank: int = 0
    """0 for the greatest of its kind."""
    exits: tuple[Exit, ...] = ()
    """Where a road, railway or river leaves the board."""
    aliases: tuple[str, ...] = ()
