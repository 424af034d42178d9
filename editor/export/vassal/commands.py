"""What players can do to a piece: the entries of its menu, and their keys."""

from typing import NamedTuple

_CTRL, _FIRST_NAMED_KEY = 130, 57400


class Command(NamedTuple):
    menu: str = ""
    """With none, it is in no menu."""
    key: str = ""


def _ctrl(menu: str, letter: str) -> Command:
    """H, M, Q and W are left alone: a Mac takes them."""
    return Command(menu, f"{ord(letter)},{_CTRL}")


def _named(menu: str, number: int, name: str) -> Command:
    """Only a menu or a button can press such a key. Each name needs a number of its own."""
    return Command(menu, f"{_FIRST_NAMED_KEY + number},0,{name}")


NO_COMMAND = Command()

REMOVE = _ctrl("Remove", "D")
COPY = _ctrl("Copy", "K")
MASK = _ctrl("Conceal or reveal", "R")
GAIN, LOSE = _ctrl("Regain a figure", "G"), _ctrl("Lose a figure", "L")
MORE, LESS = _ctrl("Add 1", "G"), _ctrl("Take 1", "L")

FATIGUE, OP_FIRE, READY = _ctrl("Fatigue", "F"), _ctrl("Op fire", "O"), _ctrl("Ready", "Y")
SUPPRESS, DAMAGE, RECOVER = _ctrl("Suppress", "P"), _ctrl("Damage", "P"), _ctrl("Recover", "U")
MOUNT, DISMOUNT = _named("Board a transport", 0, "Mount"), _named("Dismount", 1, "Dismount")
DIG_IN = _named("Enter a fortification", 2, "DigIn")
CLIMB_OUT = _named("Leave the fortification", 3, "ClimbOut")

PLAY, DISCARD, TURN_OVER = _ctrl("Play", "P"), _ctrl("Discard", "D"), _ctrl("Turn over", "F")
TO_DECK = _named("Return to the deck", 4, "ToDeck")
SET_ASIDE = _named("Discard face down", 5, "SetAside")
LEAVE = _named("Remove from the game", 6, "Leave")


def to_hand(menu: str, number: int) -> Command:
    return _named(menu, 10 + number, f"ToHand{number}")
