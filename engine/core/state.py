"""What is on the table, and the few ways in which any rule changes it."""

import copy
from bisect import insort
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, Self

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF
from hexwright.engine.board.tiles import TileLayer
from hexwright.engine.core.actions import Event, new_event
from hexwright.engine.core.pieces import Piece, Status
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Step
from hexwright.schema.model.scenario import Troops

_NUMBER = attrgetter("number")


class GameState:
    # Once an object has been copied, its attributes are slow to read unless they are slots.
    __slots__ = (
        "__dict__", "__weakref__",
        "_unheard", "active", "army", "at", "combat", "command", "dice", "events", "grid", "ground", "in_force",
        "occupied", "pieces", "round", "scores", "setup", "shared", "shuffler", "stack", "state", "supplied",
        "turns", "victory", "waiting", "watched", "worked_out",
    )  # fmt: skip

    def __init__(self, setup: Setup, seed: int) -> None:
        self.setup = setup
        self.grid = setup.grid
        self.ground = setup.ground
        self.command, self.combat, self.victory = setup.command, setup.combat, setup.victory
        self.pieces = [piece.copy() for piece in setup.pieces]
        self.take_places()
        self.scores = [0, 0]
        self.round = 0
        self.turns = 0
        """Turns begun so far, by both sides together."""
        self.active = setup.first
        """The side whose turn it is."""
        self.watched: frozenset[int] = frozenset()
        """The sides whose enemy sees when they are asked something. They are put stand-in questions too."""
        self.state: dict[str, Any] = {}
        self.in_force: Any = None
        """The rules that can apply now, once worked out. Whatever changes a counter, marker or type clears it."""
        self.dice = Stream.named(seed, "dice")
        self.shuffler = Stream.named(seed, "deck")
        self.supplied: tuple[str, ...] = ()
        """Faces that the next dice will show, as a referee has set them."""
        self.stack: list[Step] = []
        self.waiting: Step | None = None
        self.worked_out: dict[object, Any] = {}
        """The answers that the `waiting` step has `remembered`. They no longer count once a unit has moved."""
        self.events: list[Event] = []
        """What the last action led to."""
        self._unheard: list[Event] = []

    def take_places(self, order: Iterable[int] = ()) -> None:
        """Work out who is where from the units themselves. `order` has their numbers as they are stacked."""
        self.at: dict[int, tuple[Piece, ...]] = {}
        self.occupied = [0, 0]
        """The mask of the hexes that each side holds."""
        self.shared = 0
        """The mask of the hexes that hold more than one unit."""
        self.army: list[list[Piece]] = [[], []]
        """Each side's units on the map, by number."""
        for piece in self.pieces:
            if piece.hex != OFF:
                self._set_down(piece, piece.hex)
                self.army[piece.side].append(piece)
        for number in order:
            piece = self.pieces[number]
            self.at[piece.hex] = (*(other for other in self.at[piece.hex] if other is not piece), piece)

    def stacked(self) -> list[int]:
        """The units that share a hex, in the order in which they came. The first may hold an objective."""
        return [piece.number for here in self.at.values() if len(here) > 1 for piece in here]

    def copy(self) -> Self:
        """An independent game in the same state."""
        twin = copy.copy(self)
        twin.pieces = [piece.copy() for piece in self.pieces]
        twin.take_places(self.stacked() if self.combat.stacking > 1 else ())
        twin.scores, twin.state, twin.stack = self.scores.copy(), self.state.copy(), self.stack.copy()
        twin.dice, twin.shuffler = Stream(self.dice.state), Stream(self.shuffler.state)
        twin.events, twin._unheard, twin.waiting = self.events.copy(), self._unheard.copy(), None
        return twin

    def push(self, *steps: Step) -> None:
        """Do these next, in the order given."""
        self.stack.extend(steps if len(steps) == 1 else steps[::-1])

    def emit(self, event: Event) -> None:
        """Record an event. Whatever listens to it is called once the present step is over."""
        if event.unit >= 0 and self.pieces[event.unit].hidden:
            event = event._replace(secret=True)
        self.events.append(event)
        if event.kind in self.setup.listeners:
            self._unheard.append(event)

    def unit_label(self, piece: Piece) -> str:
        """`Infantry at G5`."""
        return f"{piece.name} at {self.grid.label(piece.hex)}"

    def chooses(self, side: int) -> bool:
        """Whether a side makes its own choices now, or a fixed rule makes them for it."""
        return self.command.interrupts or side == self.active

    def roll(self, count: int, faces: Sequence[str]) -> tuple[str, ...]:
        given: tuple[str, ...] = ()
        while self.supplied and len(given) < count and self.supplied[0] in faces:
            given, self.supplied = (*given, self.supplied[0]), self.supplied[1:]
        return given + self.dice.choices(faces, count - len(given))

    def award(self, side: int, amount: int, reason: str) -> None:
        if amount:
            self.scores[side] += amount
            self.emit(Event("scored", side, amount=amount, text=reason))

    def recruit(self, side: int, units: Sequence[Troops]) -> list[Piece]:
        """Add units that the scenario did not list. They wait until they are put on the map."""
        fresh = [self.setup.piece_of(len(self.pieces) + n, troops, side) for n, troops in enumerate(units)]
        self.combat.muster(fresh)
        self.pieces += fresh
        self.in_force = None
        return fresh

    def put(self, piece: Piece, place: int, how: str) -> None:
        """Move a unit, or bring it on. `how` is `move`, `retreat`, `advance`, `arrive` or `referee`."""
        start = piece.hex
        if start == OFF:
            army = self.army[piece.side] = self.army[piece.side].copy()
            insort(army, piece, key=_NUMBER)
        else:
            self._lift(piece)
        self._set_down(piece, place)
        self.emit(new_event("moved", piece.side, piece.number, -1, start, place, 0, (), how))

    def shift(self, piece: Piece, place: int) -> None:
        """Stand a unit on a hex, or with `OFF` take it up, as no event: in the middle of a move, or for a trial."""
        army = [unit for unit in self.army[piece.side] if unit is not piece]
        if piece.hex != OFF:
            self._lift(piece)
        piece.status = "waiting"
        if place != OFF:
            self._set_down(piece, place)
        self.army[piece.side] = sorted(army + [piece] * (place != OFF), key=_NUMBER)

    def remove(self, piece: Piece, status: Status, by: int = -1) -> None:
        """Take a unit out of play. `by` is the unit that eliminated it, if one did."""
        place = piece.hex
        if place != OFF:
            self._lift(piece)
            self.army[piece.side] = [unit for unit in self.army[piece.side] if unit is not piece]
        piece.status = status
        piece.give(None)
        self.emit(Event(status, piece.side, piece.number, target=by, hex=place))

    def _set_down(self, piece: Piece, place: int) -> None:
        piece.hex, piece.status, self.waiting = place, "on-map", None
        if here := self.at.get(place):
            # The first in a hex is the one that is attacked.
            self.at[place] = (piece, *here) if here[0].kind.joins else (*here, piece)
            self.shared |= 1 << place
        else:
            self.at[place] = (piece,)
        self.occupied[piece.side] |= 1 << place

    def _lift(self, piece: Piece) -> None:
        place, piece.hex, self.waiting = piece.hex, OFF, None
        here = self.at.pop(place)
        if len(here) > 1:
            index = here.index(piece)
            self.at[place] = here = here[:index] + here[index + 1 :]
            if len(here) == 1:
                self.shared ^= 1 << place
            for unit in here:
                if unit.side == piece.side:
                    return
        self.occupied[piece.side] &= ~(1 << place)

    def lay(self, place: int, layer: TileLayer) -> None:
        """Change a hex's terrain, or add an obstacle to it."""
        layers = self.ground.tiles[place].layers
        kind = getattr(self.setup.rules, layer.table)[layer.id]
        if sum(each.id == layer.id for each in layers) < kind.stats.most:
            layers = (layer, *layers[1:]) if layer.table == "terrain" else (*layers, layer)
            self.ground = self.ground.with_layers(place, layers)
            self.emit(Event("laid", hex=place, text=kind.name))

    def clear(self, place: int, obstacle: str) -> None:
        """Take an obstacle off a hex."""
        terrain, *on_top = self.ground.tiles[place].layers
        left = [layer for layer in on_top if layer.id != obstacle]
        if left != on_top:
            self.ground = self.ground.with_layers(place, (terrain, *left))
            kind = self.setup.rules.obstacles.get(obstacle) or self.setup.rules.paths[obstacle]
            self.emit(Event("cleared", hex=place, text=kind.name))
