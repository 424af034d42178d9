"""What players do, and what comes of it.

Units are their numbers in `Game.pieces`, hexes their numbers in the `Grid`, sides 0 and 1. -1 is none.
"""

from typing import NamedTuple

from hexwright.engine.base.quick import maker
from hexwright.schema.base.problems import HexwrightError


class Action(NamedTuple):
    """One choice. Every choice has this shape, so a screen or a log can handle a plug-in's too."""

    verb: str
    unit: int = -1
    hex: int = -1
    target: int = -1
    """The unit that it is aimed at."""
    option: str = ""
    amount: int = 0


DONE = Action("done")


class Event(NamedTuple):
    """Something that happened. The manual's page "Plug-ins" lists the kinds, and what their fields hold."""

    kind: str
    side: int = -1
    unit: int = -1
    target: int = -1
    hex: int = -1
    to: int = -1
    amount: int = 0
    words: tuple[str, ...] = ()
    """Die faces, or cards."""
    text: str = ""
    secret: bool = False
    """Whether only its own side may see its words."""


new_action, new_event = maker(Action), maker(Event)
"""For those that are made in every turn."""


class Outcome(NamedTuple):
    winner: str | None
    """The id of the side that won. None in a draw."""
    reason: str
    finished: bool = True
    """False if the game was stopped at the turn limit."""


class Refused(HexwrightError):
    """The rules forbid an action. The text names the rule, and nothing has changed."""


class BrokenRule(HexwrightError):
    """A designer's own rule cannot go on. The text names it."""
