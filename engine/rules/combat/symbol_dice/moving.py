"""The movement part of a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexwright.engine.base.words import counted
from hexwright.engine.board import movement
from hexwright.engine.board.grid import members
from hexwright.engine.core import moments
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.steps import Decision, remembered
from hexwright.engine.rules.combat.symbol_dice import baggage


def leave(game: Game, place: int) -> None:
    """A unit has gone from a hex: its sandbags go too."""
    tile = game.ground.tiles[place]
    if tile.removable and place not in game.at:
        for layer, kind in zip(tile.layers, tile.types, strict=True):
            if kind.leaves_with_unit or kind.carried:
                game.clear(place, layer.id)


@dataclass(slots=True)
class _Trip:
    unit: int
    start: int
    how: str
    battle: int
    """The mask of the hexes where it may still battle."""
    watched: int
    """The mask of the hexes where a rule may wait."""


def relocate(
    game: Game,
    piece: Piece,
    place: int,
    how: str,
    ways: Sequence[movement.Way] = (),
    spare_steps: int = 0,
    battle: int = -1,
) -> None:
    """Move a unit by the safest of its `ways`. What it meets may stop it, eliminate it or ask a question."""
    setup = game.setup
    watched = setup.modifiers.area(game, "stepping", piece) if "stepping" in setup.moments else 0
    trip = _Trip(piece.number, piece.hex, how, battle, watched)
    if watched and ways and watched & game.grid.within[len(ways[-1].arrived)][piece.hex] & ~(1 << place):
        hazards = setup.house_rules.hazards(game, piece.side)
        _walk(game, trip, movement.best_route(game.grid, ways, place, hazards, spare_steps=spare_steps))
    elif watched:
        _walk(game, trip, (place,))
    else:
        _arrive(game, trip, place)


def _walk(game: Game, trip: _Trip, route: tuple[int, ...]) -> None:
    piece = game.pieces[trip.unit]
    for index, place in enumerate(route[:-1], 1):
        if trip.watched >> place & 1 and place not in game.at:
            game.shift(piece, place)
            step = Event("stepping", piece.side, trip.unit, hex=trip.start, to=place, amount=1, text=trip.how)
            moments.propose(game, step, _stepped, trip, route[index:], shown=step._replace(kind="stepped"))
            return
    _arrive(game, trip, route[-1])
    if trip.watched >> route[-1] & 1:
        step = Event("stepping", piece.side, trip.unit, -1, trip.start, route[-1], 1, ("stopping",), trip.how)
        moments.propose(game, step, _stepped, trip, ())


def _stepped(game: Game, step: Event, trip: _Trip, onward: tuple[int, ...]) -> None:
    piece = game.pieces[trip.unit]
    piece.stopped |= not step.amount
    if onward and piece.hex != step.to:
        leave(game, trip.start)
    elif onward and step.amount and game.combat.room_for(game, piece) >> onward[-1] & 1:
        _walk(game, trip, onward)
    elif onward:
        _arrive(game, trip, step.to)


def _arrive(game: Game, trip: _Trip, place: int) -> None:
    piece = game.pieces[trip.unit]
    if piece.hex != trip.start:
        game.shift(piece, trip.start)
    game.put(piece, place, trip.how)
    if not trip.battle >> place & 1:
        piece.battles = 0
    if game.setup.has_joiners:
        for leader in () if piece.kind.joins else game.at.get(trip.start, ()):
            if leader.kind.joins:
                game.put(leader, place, "carried")
        for each in game.at[place]:
            each.may_move = False
    if game.ground.board_cache.has_rare_rules:
        baggage.bring_along(game, piece, trip.start, place)
    leave(game, trip.start)
    tile = game.ground.tiles[place]
    if tile.removable and trip.how != "retreat":
        for layer, kind in zip(tile.layers, tile.types, strict=True):
            if piece.kind.unit_class in kind.crushed_by:
                game.clear(place, layer.id)


def pass_through(game: Game, piece: Piece, ways: list[movement.Way], end: int, spare_steps: int = 0) -> None:
    """A player names only where a move ends. It goes by way of any medal that it can pick up."""
    prizes = game.victory.prizes(game, piece.side)
    if prizes and prizes & game.grid.within[len(ways[-1].arrived)][piece.hex]:
        for place in sorted(
            {*movement.best_route(game.grid, ways, end, prizes, seeking=True, spare_steps=spare_steps)}
        ):
            if prizes >> place & 1 and (place != end or spare_steps):
                game.emit(Event("passed", piece.side, piece.number, hex=place))


def offers(game: Game, piece: Piece, moment: str) -> list[Action]:
    """What the rules let a unit do in place of its move or its battle."""
    if moment not in game.setup.moments:
        return []
    return [
        Action("use", piece.number, option=rule)
        for rule in game.setup.house_rules.offers(game, piece, moment)
    ]


def _exit(game: Game, unit: int, place: int) -> None:
    if game.pieces[unit].hex == place:
        for piece in game.at[place] if not game.pieces[unit].kind.joins else (game.pieces[unit],):
            game.remove(piece, "exited")
        leave(game, place)


@dataclass(slots=True)
class Move(Decision):
    kind = "move"
    display = Display(map_only=True)
    by_unit = True
    side: int

    @remembered
    def options(self, game: Game, piece: Piece) -> tuple[movement.Reach, int]:
        """Where a unit may move, and the mask of where it may leave the board."""
        if not piece.may_move or piece.side != self.side:
            return movement.NO_REACH, 0
        reach = game.combat.reach(game, piece, piece.orders or PLAIN_ORDERS)
        exits = game.setup.exits[self.side] and game.exits_for(piece)
        return reach, exits and exits & reach.with_a_step_left

    def has_choice(self, game: Game, unit: int) -> bool:
        reach, exits = self.options(game, piece := game.pieces[unit])
        return bool(reach.hexes or exits or offers(game, piece, "instead-of-move"))

    def waits(self, game: Game) -> bool:
        for piece in game.army[self.side]:
            if piece.may_move and self.has_choice(game, piece.number):
                return True
        return False

    def units_to_try(self, game: Game) -> list[int]:
        return [p.number for p in game.army[self.side] if p.may_move]

    def actions(self, game: Game) -> list[Action]:
        found = []
        for piece in game.army[self.side]:
            reach, exits = self.options(game, piece)
            found += [Action("move", piece.number, place) for place in members(reach.hexes)]
            found += [Action("exit", piece.number, place) for place in members(exits)]
            found += offers(game, piece, "instead-of-move") if piece.may_move else ()
        return [*found, DONE]

    def allows(self, game: Game, action: Action) -> bool:
        verb, unit, place = action.verb, action.unit, action.hex
        if verb not in ("move", "exit") or unit < 0 or place < 0 or action != (verb, unit, place, -1, "", 0):
            return action == DONE or (verb == "use" and action in self.actions(game))
        reach, exits = self.options(game, game.pieces[unit])
        return (reach.hexes if verb == "move" else exits) >> place & 1 == 1

    def prompt(self, game: Game) -> str:
        return "Move your ordered units, one at a time."

    def label(self, game: Game, action: Action) -> str:
        if action.verb == "use":
            return game.setup.house_rules.offers(game, game.pieces[action.unit], "instead-of-move")[
                action.option
            ]
        if action.verb == "exit":
            return f"Leave the board at {game.grid.label(action.hex)}"
        return "Done moving" if action == DONE else f"Move to {game.grid.label(action.hex)}"

    def why_not(self, game: Game, action: Action) -> str:
        if action.verb == "battle":
            return "All moves come before any battle. Finish moving first."
        if action.verb != "move" or min(action.unit, action.hex) < 0:
            return Decision.why_not(self, game, action)
        piece = game.pieces[action.unit]
        if piece.orders is None or piece.side != self.side:
            return "Only an ordered unit can move."
        if not piece.may_move:
            return "It has already moved this turn." if piece.moved else "Its orders do not let it move."
        return _why_out_of_reach(game, piece, piece.orders, action.hex)

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        piece = game.pieces[action.unit]
        game.push(self)
        if action.verb == "use":
            game.setup.house_rules.take_offer(game, piece, "instead-of-move", action.option)
            piece.may_move = False
            return
        (reach, _), leaves, height = self.options(game, piece), action.verb == "exit", len(game.stack)
        pass_through(game, piece, reach.ways, action.hex, leaves)
        if (piece.kind.charge or game.setup.modifiers.of["charge"]) and piece.orders:
            charging = piece.orders._replace(charging=True)
            if not game.combat.reach(game, piece, charging).battle >> action.hex & 1:
                piece.orders = charging
        piece.may_move, piece.moved = False, True
        piece.stopped = movement.was_stopped(reach.ways, action.hex)
        if action.hex != piece.hex:
            relocate(game, piece, action.hex, "move", reach.ways, leaves, reach.battle)
        if leaves:
            game.after(height, _exit, piece.number, action.hex)

    def note_on(self, action: Action) -> str:
        return "Exit" * (action.verb == "exit")

    def attack_from(self, game: Game, unit: int) -> int | None:
        piece = game.pieces[unit]
        if piece.orders and piece.battles:
            return game.combat.reach(game, piece, piece.orders).battle | 1 << piece.hex
        return None

    def _others(self, game: Game, unit: int) -> int:
        """How many other units can still move."""
        return len({action.unit for action in game.legal_actions()} - {unit, -1})

    def shortcut_to(self, game: Game, unit: int, place: int) -> tuple[Action, ...]:
        """A click on an enemy attacks it at once, if no other unit has a move to lose."""
        if place not in game.at or self._others(game, unit):
            return ()
        return DONE, Action("battle", unit, target=game.at[place][0].number)

    def why_not_hex(self, game: Game, unit: int, place: int) -> str:
        piece, there = game.pieces[unit], game.at.get(place)
        if not there or there[0].side == self.side:
            return ""
        if refusal := game.combat.odds(game, piece, there[0], piece.orders or PLAIN_ORDERS).refusal:
            return refusal
        if not piece.battles:
            return "Its orders leave it no battle."
        rule, others = game.refusal(Action("battle", unit, target=there[0].number)), self._others(game, unit)
        return f"{rule} {counted(others, 'other unit')} can still move." if others else rule


def _why_out_of_reach(game: Game, piece: Piece, orders: Orders, place: int) -> str:
    unit_class = piece.kind.unit_class
    here, there = game.ground.tiles[piece.hex], game.ground.tiles[place]
    distance = game.grid.distance[piece.hex][place]
    reach = game.combat.reach(game, piece, orders)
    furthest = max((len(way.arrived) - 1 for way in reach.ways), default=0)
    if unit_class in here.fixes:
        return f"{piece.name} is fixed in its {here.types[-1].name.lower()} and cannot move."
    if place in game.at:
        return "Another unit is there." if distance else "It is there already."
    if barrier := there.barred_by(unit_class) or game.ground.edges.barred_by(piece.hex, place, unit_class):
        is_shut = barrier.impassable or unit_class in game.ground.board_cache.on_tracks
        return f"{barrier.name}: {'impassable' if is_shut else ' and '.join(barrier.only) + ' only'}."
    if not game.combat.room_for(game, piece) >> place & 1:
        return f"{piece.name} may not go there."
    if here.leave_limit is not None and distance > here.leave_limit and not orders.ignores_terrain:
        return f"A unit leaving {here.types[0].name.lower()} moves only {here.leave_limit}."
    if distance > furthest:
        return f"That is {distance} hexes away, and {piece.name} can move {furthest}."
    if there.first_step_only and distance > 1 and not orders.ignores_terrain:
        return f"{there.types[0].name} can be entered only as the first step of a move."
    if there.move_limit is not None and distance > there.move_limit and not orders.ignores_terrain:
        return f"A move that enters {there.types[0].name.lower()} is at most {there.move_limit} hexes long."
    return "Units, or ground that stops or slows it, are in the way."


def move_again(game: Game, side: int) -> None:
    """Some orders give a second move after the battle."""
    again = False
    for piece in game.army[side]:
        orders = piece.orders
        if orders is not None:
            piece.may_move = orders.move_after > 0
            if piece.may_move:
                piece.give(orders._replace(move=orders.move_after, battles=0, move_after=0))
                again = True
    if again:
        game.push(Move(side))
