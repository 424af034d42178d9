"""Events in words, for the log."""

from hexwright.engine.base.words import counted, in_a_sentence, is_plural, listed, with_article
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.schema.base.words import attributive

_MOVES = {
    "move": "{unit} move{s} from {hex} to {to}.",
    "retreat": "{unit} retreat{s} from {hex} to {to}.",
    "advance": "{unit} take{s} the ground at {to}.",
    "arrive": "{unit} arrive{s} at {to}.",
    "referee": "{unit} {be} put on {to}.",
}

_LINES = {
    "turn-started": "Turn {amount}: {side}",
    "drew": "{side} draw{s} {drawn}.",
    "discarded": "{side} discard{s} {cards}.",
    "played": "{side} play{s} {cards}{aside}.",
    "reshuffled": "The deck is reshuffled.",
    "ordered": "{unit} at {hex} {be} ordered.",
    "passed": "{unit} pass{es} through {hex}.",
    "attacked": "{unit} at {hex} attack{s} {target} at {to}: {faces}{aside}.",
    "struck": "{side} strike{s} {target} at {to}: {faces}.",
    "rolled": "{side} roll{s} for {text}: {faces}.",
    "damaged": "{unit} lose{s} {figures}{because}.",
    "restored": "{unit} regain{s} {figures}.",
    "refreshed": "{unit} at {hex} {be} fresh again.",
    "captured": "{side} capture{s} {text}.",
    "stood": "{unit} ignore{s} {flags}.",
    "eliminated": "{unit} at {hex} {be} eliminated.",
    "exited": "{unit} leave{s} the board at {hex}.",
    "misdropped": "{unit} come{s} down on {hex}, with no place to land, and {be} lost.",
    "released": "On the way: {text}.",
    "blocked": "{text}: {waiting} must wait for room.",
    "laid": "{hex} now has {thing}.",
    "cleared": "{hex} no longer has {thing}.",
    "scored": "{side} {gain}{s} {score} for {text}.",
    "rule": "{text}:",
    "counted": "{owner}{text}.",
    "table": "{text} (rolled {faces}).",
    "chose": "{side}: {text}.",
    "badged": "{unit} gets the badge: {text}.",
    "refereed": "Referee: {text}.",
    "note": "{text}",
    "told": "{faces}",
    "stepped": "{unit} reach{es} {to}.",
    "picked": "{text}: {side} pick{s} {picked}.",
    "shown": "Shown: {text}.",
    "rolled-secretly": "{side} roll{s} for {text} in secret{revealed}.",
    "rerolled": "{side} reroll{s} {text}, and get{s} {faces}.",
    "dice-dropped": "Cancelled: {text}.",
    "dice-turned": "{side} turn{s} {text} to {faces}.",
    "dice-added": "{side} roll{s} {more}: {faces}.",
    "put-away": "{side} discard{s} {drawn}, face down.",
    "card-up": "{text}: {cards} is turned up.",
    "withdrawn": "{unit} at {hex} leave{s} the game.",
    "swapped": "The players change sides.",
    "ended": "{text} {verdict}",
}
"""Kinds that are not here, such as `turn-ended`, are not worth a line."""


_MARKERS = {
    "marked": (
        "{unit} at {hex} get{s} {marker}.",
        "{side} put{s} {marker} on {hex}.",
        "{side} put{s} down {marker}{revealed}.",
    ),
    "unmarked": (
        "{unit} at {hex} lose{s} {marker}.",
        "{hex} no longer has {marker}.",
        "{side} take{s} up {marker}{revealed}.",
    ),
}
"""For a marker on a unit, on a hex, and in secret."""


def _line(game: Game, event: Event) -> str | None:
    if event.kind in _MARKERS:
        return _MARKERS[event.kind][2 if event.secret else int(event.unit < 0)]
    if event.kind == "drew" and event.text:
        return "{text}: " + _LINES["drew"]
    return _MOVES.get(event.text) if event.kind == "moved" else _LINES.get(event.kind)


def tell(game: Game, event: Event) -> str:
    """A line of the log, or nothing. Pass the event through `View.seen` first to keep secrets."""
    line = _line(game, event)
    for part in game.setup.parts:
        line = own if (own := part.wording(event)) is not None else line
    if line is None:
        return ""
    side = game.setup.sides[event.side].title if event.side >= 0 else ""
    cards = [game.setup.rules.cards[word].name for word in event.words if word in game.setup.rules.cards]
    plural = is_plural(_name(game, event.unit) if line.startswith("{unit}") else side)
    return line.format(
        s="" if plural else "s",
        es="" if plural else "es",
        be="are" if plural else "is",
        side=side,
        unit=_name(game, event.unit) or "A concealed unit",
        target=_name(game, event.target),
        hex=game.grid.label(event.hex),
        to=game.grid.label(event.to),
        amount=event.amount,
        text=event.text,
        thing=event.text.lower(),
        aside=f" ({event.text})" if event.text else "",
        owner=f"{_name(game, event.unit) or side}: " if side else "",
        because=f" because {event.text}" if event.text else "",
        faces=", ".join(event.words),
        picked=" ".join([*event.words, *["in secret"] * event.secret]),
        revealed=f" ({', '.join(event.words)})" * bool(event.words),
        marker=with_article(event.text.removesuffix(f" at {game.grid.label(event.hex)}")) + " marker",
        more=counted(len(event.words), "more die"),
        cards=", copying ".join(cards),
        drawn=listed(cards) or counted(event.amount, "card"),
        figures=counted(event.amount, "figure"),
        flags=counted(event.amount, "flag"),
        waiting=counted(event.amount, "unit"),
        gain="gain" if event.amount > 0 else "lose",
        score=counted(abs(event.amount), game.victory.unit),
        verdict=f"Victory: {side}." if side else "Nobody wins.",
    )


def _name(game: Game, unit: int) -> str:
    if unit < 0:
        return ""
    piece = game.pieces[unit]
    kind = in_a_sentence(piece.kind)
    return piece.troops.name or f"{attributive(game.setup.sides[piece.side].title)} {kind}"
