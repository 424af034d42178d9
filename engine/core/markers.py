"""Markers that rules put on units, hexes, sides and the game: who sees them, and when they go."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.core.actions import Event
from hexwright.schema.model.effects import Marker

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

_KEY = "markers.placed"
OPAQUE = "markers.opaque"
"""The key of the mask of the hexes where a marker blocks sight, while there are any."""
MOST_MARKERS = 2000
"""Past so many in a game, no more are put down."""


class Placed(NamedTuple):
    kind: str
    side: int
    """The side that put it down, or that it is on."""
    unit: int = -1
    hex: int = OFF
    placer: int = -1
    """The unit that put it down."""
    turn: int = 0
    depth: int = 0
    """How many attacks were under way."""
    age: int = 0
    """How often the moment at which it goes has come."""
    revealed: bool = False


def placed(game: "Game") -> tuple[Placed, ...]:
    markers: tuple[Placed, ...] = game.state.get(_KEY, ())
    return markers


def place_of(game: "Game", marker: Placed) -> int:
    return game.pieces[marker.unit].hex if marker.unit >= 0 else marker.hex


class Markers:
    def __init__(self, kinds: Mapping[str, Marker]) -> None:
        self.kinds = kinds

    def put(self, game: "Game", marker: Placed, *, quiet: bool = False) -> None:
        kind, markers = self.kinds[marker.kind], placed(game)
        if not kind.stacks:
            markers = tuple(each for each in markers if each[:4] != marker[:4])
        if len(markers) < MOST_MARKERS:
            self._store(game, (*markers, marker))
            if not quiet:
                self._tell(game, "marked", marker)
        if kind.most:
            theirs = (m for m in placed(game) if (m.kind, m.side, m.placer) == (*marker[:2], marker.placer))
            in_play = [m for m in theirs if m.unit < 0 or place_of(game, m) != OFF]
            for oldest in in_play[: -kind.most]:
                self.take(game, oldest)

    def take(self, game: "Game", marker: Placed) -> None:
        markers = list(placed(game))
        if marker in markers:
            markers.remove(marker)
            self._store(game, tuple(markers))
            self._tell(game, "unmarked", marker)

    def reveal(self, game: "Game", marker: Placed) -> None:
        if self._is_secret(marker):
            shown = marker._replace(revealed=True)
            self._store(game, tuple(shown if each == marker else each for each in placed(game)))
            self._tell(game, "shown", shown)

    def seen(self, game: "Game", sides: Collection[int]) -> list[Placed]:
        """Those in play as the players of some sides see them, in an order that tells nothing."""
        found = []
        for marker in placed(game):
            kind, is_open = self.kinds[marker.kind], marker.side in sides or not self._is_secret(marker)
            bearer = game.pieces[marker.unit] if marker.unit >= 0 else None
            is_gone = bearer and (bearer.hex == OFF or (bearer.hidden and bearer.side not in sides))
            if kind.seen_by != "nobody" and not is_gone and (is_open or kind.disguise in self.kinds):
                found.append(marker if is_open else Placed(kind.disguise, *marker[1:4]))
        return sorted(found, key=lambda marker: (marker.hex, marker.unit, marker))

    def hear(self, game: "Game", event: Event) -> None:
        """A turn has begun or ended, or a round has ended."""

        def is_due(marker: Placed, until: str) -> bool:
            side = game.pieces[marker.unit].side if marker.unit >= 0 else marker.side
            is_next = side == event.side and marker.turn < game.turns
            return {
                "turn-started": until == "next-turn-starts" and is_next,
                "turn-ended": until in ("turn-ends", "attack-ends")
                or (until == "next-turn-ends" and is_next),
                "round-ended": until == "round-ends",
            }[event.kind]

        self._age(game, is_due)

    def attack_ended(self, game: "Game", depth: int) -> None:
        self._age(game, lambda marker, until: until == "attack-ends" and max(1, marker.depth) >= depth)

    def forget(self, game: "Game", side: int, stream: Stream) -> None:
        """Put the other side's secret markers wherever they might be, for all that this side knows."""
        secret = sorted(
            (m for m in placed(game) if m.side != side and self._is_secret(m)), key=lambda m: m[1:]
        )
        if not secret:
            return
        guessed = [marker for marker in placed(game) if marker not in secret]
        for disguise in sorted({self.kinds[marker.kind].disguise for marker in secret}):
            alike = [marker for marker in secret if self.kinds[marker.kind].disguise == disguise]
            if disguise:
                kinds = stream.shuffled(sorted(marker.kind for marker in alike))
                guessed += [marker._replace(kind=kind) for marker, kind in zip(alike, kinds, strict=True)]
            else:
                guessed += [_anywhere(game, m, stream) for m in sorted(alike, key=lambda m: (m.kind, m.turn))]
        self._store(game, tuple(guessed))

    def _age(self, game: "Game", is_due: Callable[[Placed, str], bool]) -> None:
        before = placed(game)
        aged = tuple(m._replace(age=m.age + 1) if is_due(m, self.kinds[m.kind].until) else m for m in before)
        if aged != before:
            self._store(game, aged)
            for marker in aged:
                if marker.age >= self.kinds[marker.kind].turns:
                    self.take(game, marker)

    def _is_secret(self, marker: Placed) -> bool:
        kind = self.kinds[marker.kind]
        return not marker.revealed and (kind.seen_by == "owner" or bool(kind.disguise))

    def _store(self, game: "Game", markers: tuple[Placed, ...]) -> None:
        game.state[_KEY], game.in_force = markers, None
        game.state[OPAQUE] = mask_of(
            m.hex for m in markers if m.hex != OFF and self.kinds[m.kind].blocks_sight
        )

    def _tell(self, game: "Game", what: str, marker: Placed) -> None:
        kind, place = self.kinds[marker.kind], place_of(game, marker)
        if kind.seen_by == "nobody" or (marker.unit >= 0 and place == OFF):
            return
        text = kind.name + f" at {game.grid.label(place)}" * (place != OFF)
        if self._is_secret(marker):
            public = self.kinds.get(kind.disguise, kind).name
            game.emit(Event(what, marker.side, words=(text,), text=public, secret=True))
        elif place == OFF and what != "shown":
            whose = f"{game.setup.sides[marker.side].title}: " * (kind.per == "side")
            game.emit(
                Event("note", text=f"{whose}{text} {'is in force' if what == 'marked' else 'is over'}.")
            )
        else:
            game.emit(Event(what, marker.side, marker.unit, hex=place, text=text))


def _anywhere(game: "Game", marker: Placed, stream: Stream) -> Placed:
    if marker.hex != OFF:
        return marker._replace(hex=stream.choice(members(game.grid.all & ~game.ground.void)))
    units = game.army[0] + game.army[1] if marker.unit >= 0 else ()
    return marker._replace(unit=stream.choice(units).number) if units else marker
