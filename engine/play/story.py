"""The game so far as lines for the log, with its secrets left out."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from hexwright.engine.base.words import listed
from hexwright.engine.core.actions import Event
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.play.dice_tray import is_face
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.step_records import StepRecord
from hexwright.engine.text.narration import tell

ROLLS = ("attacked", "struck", "shelled", "barrage")

Tone = Literal["plain", "turn", "quiet", "strong", "medal"]
_TONES: dict[str, Tone] = {
    "turn-started": "turn",
    "called": "turn",
    **dict.fromkeys(("knocked-out", "squad-rolled", "order-drawn", "landed", "supplied"), "strong"),
    **dict.fromkeys(("squad-die", "seated", "sat-out"), "quiet"),
    "played": "strong",
    "eliminated": "strong",
    "phase": "strong",
    "captured": "medal",
    "scored": "medal",
    "ended": "medal",
    **dict.fromkeys(("drew", "discarded", "reshuffled", "ordered", "passed"), "quiet"),
}
_PAGE = 400
"""Of a very long game, only the last one or two pages of so many steps are shown."""


class Line(NamedTuple):
    step: int
    text: str
    tone: Tone = "plain"
    side: int = -1
    dice: tuple[tuple[str, bool], ...] = ()
    """Each face, and whether it hit."""
    ordered: tuple[str, ...] = ()
    """The hexes of the units whose orders it tells of."""


class Story:
    """It words each step once, however often the log is shown."""

    def __init__(self) -> None:
        self._told: dict[tuple[int, frozenset[int]], tuple[StepRecord, list[Line]]] = {}

    def _of_step(self, play: Playthrough, step: int, open_sides: frozenset[int]) -> list[Line]:
        key, record = (step, open_sides), play.history.steps[step]
        if key not in self._told or self._told[key][0] is not record:
            self._told[key] = record, list(_lines(play, step, open_sides))
        return self._told[key][1]

    def lines(self, play: Playthrough, open_sides: frozenset[int]) -> list[Line]:
        first = max(0, play.position // _PAGE - 1) * _PAGE
        found = [Line(first - 1, "Double-click here for what came before.", "quiet")] * bool(first)
        for line in (
            line for n in range(first, play.position + 1) for line in self._of_step(play, n, open_sides)
        ):
            if line.ordered and found and found[-1].ordered:
                places = found.pop().ordered + line.ordered
                line = line._replace(
                    text=f"The units at {listed(dict.fromkeys(places))} are ordered.", ordered=places
                )
            found.append(line)
        return found


def _lines(play: Playthrough, step: int, open_sides: frozenset[int]) -> Iterator[Line]:
    game, story = play.history.game, play.history.story(step)
    events = [event for event, _ in story]
    for player in play.players:
        # What is hidden from one side is the other's.
        if 1 - player.side not in open_sides:
            events = game.view(player.id).seen(events)
    for event, (whole, line) in zip(events, story, strict=True):
        if text := line if event == whole else tell(game, event):
            dice: tuple[tuple[str, bool], ...] = ()
            before, faces, after = text.rpartition(f": {', '.join(event.words)}")
            if faces and event.words and (event.kind in (*ROLLS, "rolled") or _are_faces(play, event)):
                hits = hits_of(play, step, event)
                text, dice = f"{before}{after.rstrip('.')}:", tuple((f, f in hits) for f in event.words)
            ordered = (game.grid.label(event.hex),) if event.kind == "ordered" else ()
            yield Line(step, text, _TONES.get(event.kind, "plain"), event.side, dice, ordered)


def _are_faces(play: Playthrough, event: Event) -> bool:
    return bool(event.words) and all(is_face(play, word) and not word.isdecimal() for word in event.words)


def hits_of(play: Playthrough, position: int, roll: Event) -> tuple[str, ...]:
    """The faces that cost a figure in a roll that was made at a step."""
    if roll.kind in ROLLS and roll.amount and all(face.isdecimal() for face in roll.words):
        return tuple(face for face in roll.words if int(face) >= roll.amount)
    hits = play.history.game.pieces[roll.target].kind.hit_by if roll.target >= 0 else ()
    if roll.kind == "struck":
        named = (e for e in play.recent_events(position) if e.kind in ("played", "chose", "rule") and e.words)
        played = next((event.words[-1] for event in named), "")
        if played in play.setup.rules.cards:
            hits += play.setup.rules.cards[played].wild
    return _as_modified(play, position, roll, hits) if roll.kind == "attacked" and position else hits


def _as_modified(play: Playthrough, position: int, roll: Event, hits: tuple[str, ...]) -> tuple[str, ...]:
    """Going by the game before the step, since what a rule put down for the attack has gone by its end."""
    modifiers = play.setup.modifiers
    if not modifiers.of["hits"]:
        return hits
    game, after = play.history[position - 1].game, play.history[position].game
    if max(roll.unit, roll.target) >= len(game.pieces):
        return hits
    unit, target = game.pieces[roll.unit], game.pieces[roll.target]
    is_settled = not (after.decision and after.decision.side == target.side != after.active)
    if is_settled and after.pieces[roll.target].figures == target.figures:
        return ()
    worth = partial(modifiers.apply, game, "hits", piece=unit, origin=roll.hex, place=roll.to, target=target)
    return tuple(f for f in roll.words if worth(int(f in hits), orders=unit.orders or PLAIN_ORDERS, face=f))
