"""What is kept of each step of a game: its action, its story, and a check of the position that it led to."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from hexwright.engine.board.grid import Grid
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import placed
from hexwright.engine.rules.hosted import roster
from hexwright.engine.text.narration import tell
from hexwright.schema.base.data import Data

_canonical = json.JSONEncoder(sort_keys=True).encode


def checksum(data: Data) -> str:
    """The same however the file that held the data was laid out or encoded."""
    return f"{zlib.crc32(_canonical(data).encode()):08x}"


def encoded(data: Data) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode("utf-8", "backslashreplace")


def given_fields(value: Any) -> dict[str, Any]:
    """The fields of a named tuple that are not at their defaults."""
    defaults = value._field_defaults
    return {
        key: each for key, each in zip(value._fields, value, strict=True) if each != defaults.get(key, ...)
    }


def changed_ground(game: Game) -> dict[str, Data]:
    first = game.setup.ground
    tiles = game.ground.tiles.items() if game.ground is not first else ()
    return {game.grid.label(place): tile.layers for place, tile in tiles if tile is not first.tiles[place]}


def check_of(game: Game) -> str:
    """It covers what players can point to, and nothing of how the rules keep it or which events they emit."""
    outcome, counters, label = game.outcome(), game.setup.counters, game.grid.label
    own = game.setup.rules.counters
    position = [
        (game.round, game.turns, game.scores, outcome and [outcome.winner]),
        (game.dice.state, game.shuffler.state),
        [(p.number, label(p.hex), p.figures, p.stance, p.hidden) for army in game.army for p in army],
        changed_ground(game),
        [sorted(game.command.hand(game, side)) for side in (0, 1)],
        {key: [counters.get(game, key, n) for n in counters.owners(game, key)] for key in own},
        [(player.status, player.points) for player in roster.entrants(game)],
    ]
    markers = sorted(marker[:4] for marker in placed(game) if marker.kind in game.setup.rules.markers)
    held = [sorted(game.setup.house_rules.hand(game, side)) for side in (0, 1)]
    return checksum(position + [markers, held] * bool(markers or any(held)))


@dataclass(frozen=True, eq=False)
class StepRecord:
    grid: Grid
    action: Action | None
    """None for set-up."""
    by_hand: bool = False
    """Whether a person's click or command began with it. Undo goes back that far."""
    check: str = ""
    """Nothing for the answer to a stand-in question, which is not saved."""
    events: Sequence[Event] = ()
    lines: Sequence[str] = ()
    """Each event in words, as both sides may know it."""

    @classmethod
    def of(cls, game: Game, action: Action | None, by_hand: bool = False) -> "StepRecord":
        """For the step that a game has just taken."""
        lines = [tell(game, e._replace(unit=-1, words=()) if e.secret else e) for e in game.events]
        return cls(game.grid, action, by_hand, check_of(game), tuple(game.events), lines)

    @classmethod
    def read(cls, grid: Grid, data: dict[str, Data]) -> "StepRecord":
        events, lines, told = [], [], data.get("told", "")
        for each in data.get("events", ()):
            event = Event(**{key: each[key] for key in each.keys() & Event._fields})
            start, end = number_of(grid, event.hex), number_of(grid, event.to)
            events.append(event._replace(hex=start, to=end, words=tuple(event.words)))
            length = each.get("letters", 0)
            lines.append(told[:length])
            told = told[length + bool(length) :]
        action = Action(
            str(data["do"]),
            int(data.get("unit", -1)),
            number_of(grid, data.get("hex", -1)),
            int(data.get("target", -1)),
            str(data.get("option", "")),
            int(data.get("amount", 0)),
        )
        played = None if data["do"] == "set-up" else action
        return cls(grid, played, data.get("by_hand") is True, data["check"], events, lines)

    @property
    def told(self) -> str:
        return " ".join(filter(None, self.lines))

    @cached_property
    def written(self) -> tuple[bytes, str]:
        """Its line of a game file, and its checksum. They are kept, so that saving after every step is cheap."""
        action = self._given(self.action or Action("set-up"))
        data = {"do": action.pop("verb"), **action, **({"by_hand": True} if self.by_hand else {})}
        pairs = zip(self.events, self.lines, strict=True)
        events = [self._given(event) | ({"letters": len(line)} if line else {}) for event, line in pairs]
        data |= {"check": self.check, "told": self.told, "events": events}
        total = checksum(data)
        return encoded(data | {"checksum": total}), total

    def _given(self, fields: Action | Event) -> dict[str, Data]:
        given = given_fields(fields)
        places = (key for key in ("hex", "to") if given.get(key) in self.grid.hexes)
        return given | {key: self.grid.label(given[key]) for key in places}


def number_of(grid: Grid, place: str | int) -> int:
    """The hex that a file names. What is no hex of the board is stored as a number."""
    return _numbers(grid)[place] if isinstance(place, str) else int(place)


@lru_cache(maxsize=4)
def _numbers(grid: Grid) -> dict[str, int]:
    return {place.label: number for number, place in grid.hexes.items()}
