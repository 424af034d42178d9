"""Markers and counters, as those at the screen may see them."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import place_of
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.play.marks import Chip
from hexwright.engine.text.entries import describe_entry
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


def describe_token(game: Game, token: Token) -> str:
    rules, card = game.setup.rules, token.id.partition(" ")[2]
    if token.id not in rules.markers and card in rules.cards:
        rule = describe_entry(rules.cards[card], ("cards", card), Context(rules))
    else:
        rule = describe_entry(token.kind, ("markers", token.id * (token.id in rules.markers)), Context(rules))
    whose = f" ({game.setup.sides[token.side].title})" * (token.kind.per != "game")
    heading = token.kind.name + f" × {token.count}" * (token.count > 1) + whose
    return "\n".join(filter(None, (heading, token.kind.description or rule, token.secrecy)))


def counter_chips(game: Game) -> list[Chip]:
    """The counters of hexes that both sides see and that are not at their start, such as `Depth 2`."""
    counters, found = game.setup.counters, dict[int, list[str]]()
    for name, counter in counters.all.items():
        for place in game.grid.hexes if (counter.per, counter.seen_by) == ("hex", "all") else ():
            if place != OFF and (value := counters.get(game, name, place)) != counter.start:
                found.setdefault(place, []).append(f"{counter.name} {counters.shown(name, value)}")
    return [Chip(game.grid.hexes[at], " · ".join(words), position="bottom") for at, words in found.items()]


def own_counters(game: Game, side: int) -> dict[str, str]:
    """Those that only their owner sees."""
    return game.setup.counters.status(game, side, "owner")


def has_secrets(game: Game, side: int) -> bool:
    """Whether a side could have a secret marker or counter. Whether it has is itself a secret."""
    kinds = game.setup.rules.markers.values()
    return bool(own_counters(game, side)) or any(kind.seen_by == "owner" or kind.disguise for kind in kinds)
