"""The referee's commands for what only the rule language has: markers, and hands of further decks."""

from hexwright.engine.base.words import counted, listed
from hexwright.engine.board.grid import OFF
from hexwright.engine.core import referee
from hexwright.engine.core.actions import Action
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import Placed, placed
from hexwright.engine.rules.further_hands import cannot_hold, decks_of, hold
from hexwright.schema.base.problems import quoted, suggestion

MOST_ALIKE = 99


def set_markers(kind: str, count: int, side: int, unit: int = -1, place: int = OFF) -> Action:
    """A unit, a hex, a side or the game has so many of a marker. Any new ones are the `side`'s."""
    return Action("set-markers", unit, place, side, kind, count)


def set_further_hand(side: int, *cards: str) -> Action:
    """Of all the further decks, a side holds just these cards."""
    return Action("set-further-hand", target=side, option=" ".join(cards))


def markers_at(game: Game, action: Action) -> list[Placed]:
    """Those that a `set_markers` counts."""
    is_sides = game.setup.markers.kinds[action.option].per == "side"
    here = (m for m in placed(game) if (m.kind, m.unit, m.hex) == (action.option, action.unit, action.hex))
    return [marker for marker in here if not is_sides or marker.side == action.target]


def _check_markers(game: Game, action: Action) -> str:
    kinds = game.setup.markers.kinds
    if action.option not in kinds:
        return f"There is no marker called {quoted(action.option)}. {suggestion(action.option, kinds)}"
    kind, is_on_map = (
        kinds[action.option],
        0 <= action.unit < len(game.pieces) and game.pieces[action.unit].hex != OFF,
    )
    fits = {"unit": is_on_map and action.hex == OFF, "hex": action.hex in game.grid.hexes and action.unit < 0}
    if not fits.get(kind.per, (action.unit, action.hex) == (-1, OFF)):
        return f"{kind.name} goes on a {kind.per}."
    if action.target not in (0, 1):
        return "There is no such side."
    return "" if 0 <= action.amount <= MOST_ALIKE else f"There can be from 0 to {MOST_ALIKE}."


def _set_markers(game: Game, action: Action) -> str:
    there, markers = markers_at(game, action), game.setup.markers
    for marker in there[action.amount :]:
        markers.take(game, marker)
    for _ in range(action.amount - len(there)):
        markers.put(game, Placed(action.option, action.target, action.unit, action.hex, turn=game.turns))
    return "markers are set"


def _check_hand(game: Game, action: Action) -> str:
    if action.target not in (0, 1):
        return "There is no such side."
    return cannot_hold(game, action.option.split())


def _set_hand(game: Game, action: Action) -> str:
    hold(game, action.target, cards := action.option.split())
    decks = listed(deck.deck.name.lower() for deck in decks_of(game))
    return (
        f"the hand of {game.setup.sides[action.target].title} now has {counted(len(cards), 'card')} ({decks})"
    )


referee.VERBS["set-markers"] = referee.Command(_check_markers, _set_markers)
referee.VERBS["set-further-hand"] = referee.Command(_check_hand, _set_hand)
