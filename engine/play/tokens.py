"""Markers and counters, as those at the screen may see them."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import place_of
from hexwright.schema.model.effects import Marker


class Token(NamedTuple):
    """One or more markers that are alike."""

    id: str
    kind: Marker
    side: int
    hex: int
    """`OFF` for those of a side or of the game."""
    count: int  # type: ignore[assignment]
    secrecy: str
    """What the other side sees of it, unless that is the same."""


def tokens_of(game: Game, open_sides: Collection[int]) -> list[Token]:
    kinds, seen = game.setup.markers.kinds, game.setup.markers.seen(game, open_sides)
    alike = Counter((m.kind, m.side, place_of(game, m), m.revealed) for m in seen)
    return [
        Token(name, kinds[name], side, place, count, "" if revealed else _secrecy(game, kinds[name]))
        for (name, side, place, revealed), count in alike.items()
    ]


def _secrecy(game: Game, kind: Marker) -> str:
    if disguise := game.setup.markers.kinds.get(kind.disguise):
        return f"The other side sees only “{disguise.name}”."
    return "The other side cannot see it." * (kind.seen_by == "owner")


def hex_counters(game: Game) -> dict[int, list[str]]:
    """Those that both sides see and that are not at their start, such as `Depth 2`."""
    counters, found = game.setup.counters, dict[int, list[str]]()
    for name, counter in counters.all.items():
        for place in game.grid.hexes if (counter.per, counter.seen_by) == ("hex", "all") else ():
            if place != OFF and (value := counters.get(game, name, place)) != counter.start:
                found.setdefault(place, []).append(f"{counter.name} {counters.shown(name, value)}")
    return found


def own_counters(game: Game, side: int) -> dict[str, str]:
    """Those that only their owner sees."""
    return game.setup.counters.status(game, side, "owner")


def has_secrets(game: Game, side: int) -> bool:
    """Whether a side could have a secret marker or counter. Whether it has is itself a secret."""
    kinds = game.setup.rules.markers.values()
    return bool(own_counters(game, side)) or any(kind.seen_by == "owner" or kind.disguise for kind in kinds)
