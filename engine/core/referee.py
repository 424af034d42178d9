"""A referee's commands, for staging a test. They are accepted out of turn, and logged like any other action.

Where one is about a side, the action's `target` is that side's number.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.base.words import counted, listed
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Action, Event
from hexwright.schema.base.problems import quoted, suggestion

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game


def supply_dice(*faces: str) -> Action:
    """The next dice show these faces, in this order."""
    return Action("supply-dice", option=" ".join(faces))


def set_round(number: int) -> Action:
    return Action("set-round", amount=number)


def set_score(side: int, score: int) -> Action:
    return Action("set-score", target=side, amount=score)


def set_hand(side: int, *cards: str) -> Action:
    """A side holds just these cards. They come from the deck, the discards or, failing that, the other hand."""
    return Action("set-hand", target=side, option=" ".join(cards))


def deal(side: int, count: int) -> Action:
    """A side draws cards, or gains command points. Below 0 it loses them."""
    return Action("deal", target=side, amount=count)


def set_counter(name: str, value: int, owner: int = 0) -> Action:
    """`owner` is the number of a side or a unit, if each has its own."""
    return Action("set-counter", target=owner, option=name, amount=value)


def put_unit(unit: int, place: int) -> Action:
    """Move a unit anywhere that it could stand, or bring on one that is waiting."""
    return Action("put-unit", unit, place)


def set_figures(unit: int, figures: int) -> Action:
    """Damage or restore a unit. At 0 it is eliminated, to the enemy's credit."""
    return Action("set-figures", unit, amount=figures)


def _check_dice(game: "Game", action: Action) -> str:
    known = {face for die in ("", *game.setup.rules.dice) for face in game.setup.rules.faces_of(die)}
    wrong = [face for face in action.option.split() if face not in known and not face.isdecimal()]
    if not wrong:
        return ""
    return f"No die has the face {quoted(wrong[0])}. Use numbers, or: {', '.join(sorted(known))}."


def _supply_dice(game: "Game", action: Action) -> str:
    game.supplied = tuple(action.option.split())
    return f"the next dice show {', '.join(game.supplied) or 'what they like'}"


def _set_round(game: "Game", action: Action) -> str:
    game.round = action.amount
    return f"it is now round {action.amount}"


def _check_side(_game: "Game", action: Action) -> str:
    if action.target not in (0, 1):
        return "There is no such side."
    return "That is too many." * (abs(action.amount) > 9999)


def _set_score(game: "Game", action: Action) -> str:
    game.scores[action.target] = action.amount
    return f"{game.setup.sides[action.target].title}, {counted(action.amount, game.victory.unit)}"


def _check_hand(game: "Game", action: Action) -> str:
    return _check_side(game, action) or game.command.cannot_hold(game, tuple(action.option.split()))


def _set_hand(game: "Game", action: Action) -> str:
    cards = tuple(action.option.split())
    game.command.set_hand(game, action.target, cards)
    names = listed(game.setup.rules.cards[card].name for card in cards)
    return f"the hand of {game.setup.sides[action.target].title} is now {names or 'empty'}"


def _deal(game: "Game", action: Action) -> str:
    game.command.deal(game, action.target, action.amount)
    return f"{game.setup.sides[action.target].title} is dealt {action.amount}"


def _check_counter(game: "Game", action: Action) -> str:
    counters = game.setup.rules.counters
    if action.option not in counters:
        return f"There is no counter called {quoted(action.option)}. {suggestion(action.option, counters)}"
    counter = counters[action.option]
    if action.target not in game.setup.counters.owners(game, action.option):
        return f"There is no such {counter.per}."
    within = counter.lowest <= action.amount <= counter.highest
    return "" if within else f"{counter.name} goes from {counter.lowest} to {counter.highest}."


def _set_counter(game: "Game", action: Action) -> str:
    game.setup.counters.put(game, action.option, action.target, action.amount)
    return f"{game.setup.rules.counters[action.option].name} is set"


def _check_put(game: "Game", action: Action) -> str:
    piece = game.pieces[action.unit] if 0 <= action.unit < len(game.pieces) else None
    if piece is None or piece.status not in ("on-map", "waiting"):
        return "That unit is not in play."
    has_room = action.hex in game.grid.hexes and game.combat.room_for(game, piece) >> action.hex & 1
    return "" if has_room else "The unit cannot stand there."


def _put_unit(game: "Game", action: Action) -> str:
    game.put(game.pieces[action.unit], action.hex, "referee")
    return "a unit is moved"


def _check_figures(game: "Game", action: Action) -> str:
    if not 0 <= action.unit < len(game.pieces) or game.pieces[action.unit].hex == OFF:
        return "That unit is not on the map."
    full = game.pieces[action.unit].full
    return "" if 0 <= action.amount <= full else f"It can have from 0 to {counted(full, 'figure')}."


def _set_figures(game: "Game", action: Action) -> str:
    piece = game.pieces[action.unit]
    if action.amount < piece.figures:
        # A vehicle is one figure, and takes several hits.
        game.combat.damage(game, piece, piece.figures - action.amount if action.amount else 99)
    else:
        game.combat.restore(game, piece, action.amount - piece.figures)
    return "a unit's strength is set"


class Command(NamedTuple):
    check: Callable[["Game", Action], str]
    carry_out: Callable[["Game", Action], str]


HOST_VERBS = (
    "sign-up",
    "add-bots",
    "withdraw",
    "knock-out",
    "rename",
    "roll-squad",
    "tally",
    "correct-score",
    "play-event",
    "end-after",
    "end-event",
)
"""Those of an event, which `event.host` makes and the command system carries out."""


def _check_hosting(game: "Game", action: Action) -> str:
    return game.command.cannot_host(game, action)


def _host(game: "Game", action: Action) -> str:
    return game.command.host(game, action)


VERBS = {
    **dict.fromkeys(HOST_VERBS, Command(_check_hosting, _host)),
    "supply-dice": Command(_check_dice, _supply_dice),
    "set-round": Command(
        lambda _, action: "" if 0 < action.amount < 1000 else "A round is from 1 to 999.", _set_round
    ),
    "set-score": Command(_check_side, _set_score),
    "set-hand": Command(_check_hand, _set_hand),
    "deal": Command(_check_side, _deal),
    "set-counter": Command(_check_counter, _set_counter),
    "put-unit": Command(_check_put, _put_unit),
    "set-figures": Command(_check_figures, _set_figures),
}


def refusal(game: "Game", action: Action) -> str:
    return VERBS[action.verb].check(game, action)


def carry_out(game: "Game", action: Action) -> None:
    if text := VERBS[action.verb].carry_out(game, action):
        game.emit(Event("refereed", text=text))
        game.events.insert(0, game.events.pop())
