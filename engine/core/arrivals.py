"""Reinforcements, paradrops and free deployment."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from hexwright.engine.base.chance import D6
from hexwright.engine.board.grid import members
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.display import Display
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.steps import Decision, Step, Then, remembered
from hexwright.schema.model.board import VOID
from hexwright.schema.model.scenario import Group

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game
    from hexwright.engine.core.setup import Setup

_RELEASED = "arrivals.released"


def chance_by_turn(group: Group, turns: int) -> list[float]:
    """The chance that a group has been sent by each of its side's first turns, if time or dice decide it."""
    chances, waiting = [], 1.0
    for turn in range(1, turns + 1):
        if turn >= group.turn or group.arrives == "deploy":
            waiting *= ((group.needs - 1) / 6) ** (group.dice or turn) if group.arrives == "roll" else 0
        chances.append(1 - waiting)
    return chances


class Column(NamedTuple):
    """A group, compiled."""

    group: Group
    side: int
    pieces: tuple[int, ...]
    entry: int
    """The mask of where it enters: its zone, or else its side's own edge (for a paradrop, anywhere)."""

    def waiting(self, game: "Game") -> list[Piece]:
        return [game.pieces[number] for number in self.pieces if game.pieces[number].status == "waiting"]


class Arrivals:
    """A group that has been *released* comes on as its side's turn starts, as far as there is room."""

    def __init__(self, setup: "Setup") -> None:
        self.setup = setup
        self.columns = [
            self._column(g) for g in setup.scenario.reinforcements if g.side in setup.side_numbers
        ]
        self._by_zone = [column for column in self.columns if column.group.arrives == "zone-taken"]
        self.conditions: dict[str, Callable[[Game, int], bool]] = {}
        """The compiled `if` of each group that has one, by its id."""
        self.paratroops = {n for c in self.columns if c.group.arrives == "paradrop" for n in c.pieces}

    def _column(self, group: Group) -> Column:
        setup = self.setup
        side = setup.side_numbers[group.side]
        entry = setup.ground.mask(lambda tile: tile.terrain != VOID)
        if group.zone:
            entry &= setup.zones.get(group.zone, 0)
        elif group.arrives != "paradrop":
            entry &= self.edge(side)
        return Column(group, side, tuple(setup.enlist(troops, side) for troops in group.units), entry)

    def edge(self, side: int) -> int:
        """The mask of a side's own edge of the board."""
        setup, board = self.setup, self.setup.scenario.board
        return setup.grid.mask(board.row_hexes(0 if setup.sides[side].seat == "top" else board.rows - 1))

    def listeners(self) -> Mapping[str, Listener]:
        found: dict[str, Listener] = {"turn-started": self._turn_started} if self.columns else {}
        return found | {"turn-ended": self._note_taken_zones} if self._by_zone else found

    def start(self, game: "Game") -> None:
        """Deployment comes first, in the file's order, and then the drops of turn 1."""
        game.state[_RELEASED] = frozenset()
        deploying = [c for c in self.columns if c.group.arrives == "deploy"]
        dropping = [c for c in self.columns if c.group.drops_before_play]
        game.push(*(Then(self.call, column) for column in deploying + dropping))

    def call(self, game: "Game", column: Column) -> None:
        """Bring a group on now."""
        self._release(game, column)
        game.push(self._entering(column))

    def is_released(self, game: "Game", column: Column) -> bool:
        return column.group.id in game.state[_RELEASED]

    def any_due(self, game: "Game", side: int) -> bool:
        """Whether a side has units to come without its having to do anything."""
        return any(
            column.waiting(game)
            and (self.is_released(game, column) or column.group.arrives not in ("called", "zone-taken"))
            for column in self.columns
            if column.side == side
        )

    def _release(self, game: "Game", column: Column) -> None:
        if not self.is_released(game, column):
            game.state[_RELEASED] |= {column.group.id}
            game.emit(Event("released", column.side, text=column.group.title, words=(column.group.id,)))

    def _entering(self, column: Column) -> Step:
        return Drop(column.side, column) if column.group.arrives == "paradrop" else Place(column.side, column)

    def _turn_started(self, game: "Game", event: Event) -> None:
        self._note_taken_zones(game, event)
        if game.command.status_phase:
            return
        if self.conditions:
            # The rules of the turn's start come first, since they may be what a group waits for.
            game.push(Then(self.bring_on, event.side))
        else:
            self.bring_on(game, event.side)

    def bring_on(self, game: "Game", side: int) -> None:
        """Roll for a side's groups, and push the arrival of those that are due."""
        rolls: dict[str, int] = {}
        due = [c for c in self.columns if c.side == side and c.waiting(game) and self._is_due(game, c, rolls)]
        rivals: dict[str, list[Column]] = {}
        for column in due.copy():
            staging = column.group.staging
            if staging.roll and staging.one_at_a_time and not self.is_released(game, column):
                rivals.setdefault(staging.roll, []).append(column)
                due.remove(column)
            else:
                self._release(game, column)
        game.push(*map(self._entering, due), *(PickGroup(side, tuple(each)) for each in rivals.values()))

    def _is_due(self, game: "Game", column: Column, rolls: dict[str, int]) -> bool:
        group = column.group
        if self.is_released(game, column):
            return True
        test = self.conditions.get(group.id)
        if game.round < group.turn or (test and not test(game, column.side)):
            return False
        if group.arrives == "roll":
            name = group.staging.roll or group.id
            if name not in rolls:
                faces = game.roll(group.dice or min(game.round, 30), D6)
                title = f"{group.staging.roll or group.title} (needs {group.needs}+)"
                game.emit(Event("rolled", column.side, words=faces, text=title))
                rolls[name] = int(max(faces))
            return rolls[name] >= group.needs
        return group.arrives in ("turn", "paradrop")

    def _note_taken_zones(self, game: "Game", event: Event) -> None:
        for column in self._by_zone:
            if game.round >= column.group.turn:
                zone = self.setup.zones.get(column.group.taken, 0)
                if zone & game.occupied[column.side] and not zone & game.occupied[1 - column.side]:
                    self._release(game, column)


@dataclass(slots=True)
class PickGroup(Decision):
    kind = "reinforcements"
    side: int
    columns: tuple[Column, ...]

    def waits(self, game: "Game") -> bool:
        return len(self.columns) > 1

    def run(self, game: "Game") -> None:
        game.setup.arrivals.call(game, self.columns[0])

    def actions(self, game: "Game") -> list[Action]:
        return [Action("group", option=column.group.id) for column in self.columns]

    def prompt(self, game: "Game") -> str:
        return "The roll brings one group of reinforcements. Pick which."

    def _column(self, action: Action) -> Column:
        return next(column for column in self.columns if column.group.id == action.option)

    def label(self, game: "Game", action: Action) -> str:
        return self._column(action).group.title

    def carry_out(self, game: "Game", action: Action) -> None:
        game.setup.arrivals.call(game, self._column(action))


def _move_on(game: "Game", unit: int) -> None:
    piece = game.pieces[unit]
    if piece.status == "on-map":
        piece.give(Orders("arriving"))
        piece.moved = True
        game.combat.activate(game, piece.side)


def set_up_batch(game: "Game") -> dict[str, Hashable]:
    return {} if game.round else {"Set up all the rest for me": True}


@dataclass(slots=True)
class Place(Decision):
    """Put a group's units on its entry hexes, one at a time. Those that find no room wait."""

    kind = "place"
    display = Display(advice="Click a blue hex.", pause=0.1)
    side: int
    column: Column

    @remembered
    def next_unit(self, game: "Game") -> tuple[Piece, int] | None:
        """The first waiting unit that has room, and the mask of that room."""
        for piece in self.column.waiting(game):
            if room := game.combat.room_for(game, piece) & self.column.entry:
                return piece, room
        return None

    def waits(self, game: "Game") -> bool:
        return self.next_unit(game) is not None

    def run(self, game: "Game") -> None:
        if waiting := self.column.waiting(game):
            game.emit(Event("blocked", self.side, amount=len(waiting), text=self.column.group.title))

    def actions(self, game: "Game") -> list[Action]:
        found = self.next_unit(game)
        return [Action("place", found[0].number, place) for place in members(found[1])] if found else []

    def allows(self, game: "Game", action: Action) -> bool:
        found = self.next_unit(game)
        if found is None or action.hex < 0 or not found[1] >> action.hex & 1:
            return False
        return action == ("place", found[0].number, action.hex, -1, "", 0)

    def prompt(self, game: "Game") -> str:
        found = self.next_unit(game)
        name = found[0].name if found else "unit"
        return f"{self.column.group.title}: place {name} ({len(self.column.waiting(game))} to go)."

    def why_not(self, game: "Game", action: Action) -> str:
        if action.verb == "place" and action.hex >= 0:
            inside = self.column.entry >> action.hex & 1
            return (
                "There is no room for it there." if inside else "It must be placed on one of its entry hexes."
            )
        return Decision.why_not(self, game, action)

    def carry_out(self, game: "Game", action: Action) -> None:
        game.put(game.pieces[action.unit], action.hex, "arrive")
        game.push(self)
        if self.column.group.staging.moves_on:
            game.push(Then(_move_on, action.unit))

    def batches(self, game: "Game") -> dict[str, Hashable]:
        return {"Place this group for me": self.column.group.id} | set_up_batch(game)


@dataclass(slots=True)
class Drop(Decision):
    kind = "drop"
    display = Display(advice="The dashed line shows how far they may drift. One that cannot land is lost.")
    side: int
    column: Column

    def waits(self, game: "Game") -> bool:
        return bool(self.column.entry and self.column.waiting(game))

    def actions(self, game: "Game") -> list[Action]:
        return [Action("drop", hex=place) for place in members(self.column.entry)]

    def prompt(self, game: "Game") -> str:
        group = self.column.group
        return f"{group.title}: pick a hex to drop on. Each unit drifts up to {group.scatter} hexes."

    def carry_out(self, game: "Game", action: Action) -> None:
        on_map = game.ground.mask(lambda tile: tile.terrain != VOID)
        for piece in self.column.waiting(game):
            place = action.hex
            if game.combat.drop(game, piece, place):
                continue
            for _ in range(self.column.group.scatter):
                place = game.dice.choice(members(game.grid.within[1][place] & on_map))
            if game.combat.room_for(game, piece) >> place & 1:
                game.put(piece, place, "arrive")
            else:
                game.emit(Event("misdropped", self.side, piece.number, hex=place))
                game.remove(piece, "lost")

    def area_of(self, game: "Game", action: Action) -> int:
        drift = self.column.group.scatter
        return game.grid.within[drift][action.hex] if drift else 0
