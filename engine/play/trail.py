"""Marks that show what has just happened."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import takewhile

from hexwright.engine.base.words import counted, signed
from hexwright.engine.board.grid import OFF
from hexwright.engine.core import moments
from hexwright.engine.core.actions import Event
from hexwright.engine.play import marks
from hexwright.engine.play.marks import Mark
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.story import ROLLS, hits_of

_MOVE_COLOURS = {"move": marks.WHITE, "advance": marks.WHITE, "retreat": "#c0398f"}
_MISHAPS = {
    "eliminated": "Eliminated",
    "exited": "Left the board",
    "misdropped": "Lost",
    "stood": "Stands firm",
    "revealed": "Revealed",
}
_BLOOD, _MEDAL = "#7d1710", "#f2c13d"
_TIME_FACTORS = {
    **dict.fromkeys((*ROLLS, "scored"), 2.2),
    **dict.fromkeys(("rolled", "played"), 1.6),
    "ordered": 0.4,
    "declared": 0.5,
}

PACES = {"Slow": 1500, "Normal": 750, "Fast": 250, "Instant": 0}
"""Milliseconds for which a move stays on show."""


def time_on_show(play: Playthrough, pace: str) -> int:
    """Milliseconds until the next step, where nobody is asked for it."""
    factor = max((_TIME_FACTORS.get(event.kind, 1) for event in play.game.events), default=0)
    return round(PACES[pace] * (play.answered.pause or factor))


def place_to_show(play: Playthrough) -> int:
    """The hex to keep in sight: where a new squad comes down, or what was done by nobody at the screen."""
    events = play.game.events
    places = [event.to for event in events if event.kind == "landed"]
    if not (play.moment.by_hand and play.is_latest):
        places += (event.hex if event.to == OFF else event.to for event in events)
    return next((place for place in places if place != OFF), OFF)


def this_turn(play: Playthrough) -> list[Event]:
    """The events of the turn, the latest first. Until its player has done something, the last turn's."""
    found: list[Event] = []
    for event in play.recent_events():
        if event.kind == "turn-started" and (found or play.game.turns < 2):
            break
        if found or event.kind in ("played", "ordered", "moved", "turn-ended", *ROLLS):
            found.append(event)
    return found


def moves(play: Playthrough) -> Iterator[Mark]:
    hexes = play.game.grid.hexes
    ways: list[tuple[tuple[int, str], list[int]]] = []
    for event in reversed(this_turn(play)):
        if event.kind == "moved" and event.text in _MOVE_COLOURS and event.hex != OFF:
            # A move that is made hex by hex is one arrow.
            if not (ways and event.text == "move" and ways[-1][0] == (event.unit, "move")):
                ways.append(((event.unit, event.text), [event.hex]))
            ways[-1][1].append(event.to)
    for (_, manner), (start, *via, end) in ways:
        yield marks.Arrow(hexes[start], hexes[end], _MOVE_COLOURS[manner], via=tuple(hexes[at] for at in via))
    # An attack that waits for a reply, or a chain of strikes that is still being picked.
    for event in takewhile(lambda event: event.kind in ("declared", "targeted"), play.recent_events()):
        if event.kind == "declared":
            yield marks.Arrow(hexes[event.hex], hexes[event.to], marks.RED, dashed=True)
        else:
            yield marks.Chip(hexes[event.to], "Target", _BLOOD, "bottom")


def _latest(play: Playthrough) -> list[Event]:
    """The last step's events, with the roll before it if that step only answered that roll."""
    moment = play.moment
    if play.answered.after_roll and not any(event.kind in ROLLS for event in play.game.events):
        return play.history[play.position - 1].shown.events + moment.shown.events
    return moment.shown.events


def results(play: Playthrough, keep_clear: Collection[int] = ()) -> Iterator[Mark]:
    """Dice, losses and medals. No dice are laid over the hexes to `keep_clear`."""
    game, events = play.game, _latest(play)
    hexes = game.grid.hexes
    covered = {hexes[place] for place in keep_clear}
    for event in events:
        if event.kind in ROLLS:
            at = target = hexes[event.to]
            if event.hex != OFF:
                # Dice lie above their hex, or below it on the top row, and the arrow must not cross them.
                source = hexes[event.hex]
                at = source if 0 < source.row < target.row else target
                crosses = source.row != target.row and 0 in (source.row, target.row)
                yield (
                    marks.Outline((source,), marks.RED) if crosses else marks.Arrow(source, target, marks.RED)
                )
            tray = at.row - 1 if at.row else 1
            if not any(place.row == tray and abs(place.col - at.col) < 3 for place in covered):
                yield marks.Dice(at, event.words, hits_of(play, play.position, event))
    # A roll that a rule may still change.
    for roll in (event for event in moments.pending(game) if event.kind == "rolling"):
        yield marks.Arrow(hexes[roll.hex], hexes[roll.to], marks.RED, dashed=True)
        yield marks.Dice(min(hexes[roll.hex], hexes[roll.to]), roll.words)
    yield from _chips(play, events)


def _chips(play: Playthrough, events: list[Event]) -> Iterator[Mark]:
    game = play.game
    figures: Counter[int] = Counter()
    mishaps: dict[int, str] = {}
    scores: Counter[int] = Counter()
    captured: dict[int, int] = {}
    place = OFF
    for event in events:
        place = next((each for each in (event.to, event.hex) if each != OFF), place)
        if event.kind in ("damaged", "suppressed") and event.words and event.hex != OFF:
            mishaps[event.hex] = event.text.capitalize()
        elif event.kind in ("damaged", "restored"):
            figures[event.unit] += event.amount if event.kind == "restored" else -event.amount
        elif event.kind in _MISHAPS and event.hex != OFF:
            mishaps[event.hex] = _MISHAPS[event.kind]
        elif event.kind == "round-ended":
            # What is scored now has nothing to do with the last unit that acted.
            place = OFF
        elif event.kind == "captured":
            captured[event.side] = game.grid.number(game.setup.scenario.medals[event.amount].at[0])
        elif event.kind == "scored" and (at := captured.get(event.side, place)) != OFF:
            scores[at] += event.amount
    hexes = game.grid.hexes
    for unit, change in figures.items():
        if (place := game.pieces[unit].hex) != OFF and change:
            yield marks.Chip(hexes[place], signed(change), _BLOOD if change < 0 else "#11835a", "centre")
    yield from (marks.Chip(hexes[place], words, _BLOOD, "centre") for place, words in mishaps.items())
    for place, amount in scores.items():
        if amount:
            words = f"{'+' if amount > 0 else '−'}{counted(abs(amount), game.victory.unit)}"
            yield marks.Chip(hexes[place], words, _MEDAL, "bottom")
