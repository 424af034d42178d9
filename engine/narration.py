"""Events in words, for the log."""

from typing import TYPE_CHECKING

from hexwright.engine.actions import Event
from hexwright.engine.words import counted, listed

if TYPE_CHECKING:
    from hexwright.engine.game import Game

_MOVES = {
    "move": "{unit} moves from {hex} to {to}.",
    "retreat": "{unit} retreats from {hex} to {to}.",
    "advance": "{unit} takes the ground at {to}.",
    "arrive": "{unit} arrives at {to}.",
    "referee": "{unit} is put on {to}.",
}

_LINES = {
    "turn-started": "Turn {amount}: {side}",
    "drew": "{side} draws {drawn}.",
    "discarded": "{side} discards {cards}.",
    "played": "{side} plays {cards}.",
    "reshuffled": "The deck is reshuffled.",
    "ordered": "{unit} at {hex} is ordered.",
    "passed": "{unit} passes through {hex}.",
    "attacked": "{unit} at {hex} attacks {target} at {to}: {faces}.",
    "struck": "{side} strikes {target} at {to}: {faces}.",
    "rolled": "{side} rolls for {text}: {faces}.",
    "damaged": "{unit} loses {figures}{because}.",
    "restored": "{unit} regains {figures}.",
    "stood": "{unit} ignores {flags}.",
    "eliminated": "{unit} at {hex} is eliminated.",
    "exited": "{unit} leaves the board at {hex}.",
    "misdropped": "{unit} comes down on {hex}, where it cannot land, and is lost.",
    "released": "{text} is on its way.",
    "blocked": "{text}: {waiting} must wait for room.",
    "laid": "{hex} now has {thing}.",
    "cleared": "{hex} no longer has {thing}.",
    "scored": "{side} {gains} {score} for {text}.",
    "refereed": "Referee: {text}.",
    "note": "{text}",
    "ended": "{text} {verdict}",
}
"""Kinds that are not here, such as `turn-ended`, are not worth a line."""


def tell(game: "Game", event: Event) -> str:
    """A line of the log, or nothing. Pass the event through `View.seen` first to keep secrets."""
    line = _MOVES.get(event.text) if event.kind == "moved" else _LINES.get(event.kind)
    if line is None:
        return ""
    side = game.setup.sides[event.side].title if event.side >= 0 else ""
    cards = [game.setup.rules.cards[word].name for word in event.words if word in game.setup.rules.cards]
    return line.format(
        side=side,
        unit=_name(game, event.unit),
        target=_name(game, event.target),
        hex=game.grid.label(event.hex),
        to=game.grid.label(event.to),
        amount=event.amount,
        text=event.text,
        thing=event.text.lower(),
        because=f" because {event.text}" if event.text else "",
        faces=", ".join(event.words),
        cards=", copying ".join(cards),
        drawn=listed(cards) or counted(event.amount, "card"),
        figures=counted(event.amount, "figure"),
        flags=counted(event.amount, "flag"),
        waiting=counted(event.amount, "unit"),
        gains="gains" if event.amount > 0 else "loses",
        score=counted(abs(event.amount), game.victory.unit),
        verdict=f"Victory: {side}." if side else "Nobody wins.",
    )


def _name(game: "Game", unit: int) -> str:
    if unit < 0:
        return ""
    piece = game.pieces[unit]
    return piece.troops.name or f"{game.setup.sides[piece.side].title} {piece.kind.name.lower()}"
