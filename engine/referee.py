"""A referee's commands. They are accepted out of turn, and logged like any other action."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.actions import Action, Event

if TYPE_CHECKING:
    from hexwright.engine.game import Game


def supply_dice(*faces: str) -> Action:
    """The next dice show these faces, in this order."""
    return Action("supply-dice", option=" ".join(faces))


def _check_dice(game: "Game", action: Action) -> str:
    known = set(game.setup.rules.die)
    wrong = [face for face in action.option.split() if face not in known and not face.isdecimal()]
    return f"No die has the face “{wrong[0]}”. Use numbers, or: {', '.join(sorted(known))}." if wrong else ""


def _supply_dice(game: "Game", action: Action) -> str:
    game.supplied = tuple(action.option.split())
    return f"the next dice show {', '.join(game.supplied) or 'what they like'}"


class _Command(NamedTuple):
    check: Callable[["Game", Action], str]
    carry_out: Callable[["Game", Action], str]


VERBS = {"supply-dice": _Command(_check_dice, _supply_dice)}


def refusal(game: "Game", action: Action) -> str:
    return VERBS[action.verb].check(game, action)


def carry_out(game: "Game", action: Action) -> None:
    game.emit(Event("refereed", text=VERBS[action.verb].carry_out(game, action)))
