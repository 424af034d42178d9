"""The moment `before-orders`, at which a rule can cancel a card's orders or give some to new units."""

from dataclasses import dataclass, replace
from itertools import takewhile

from hexwright.engine.board import movement
from hexwright.engine.board.grid import members
from hexwright.engine.core import moments
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Step
from hexwright.engine.language.effects.orders import BROUGHT, Ordering
from hexwright.engine.language.effects.running import Rest, Script, run
from hexwright.engine.language.formulas.values import Paused, Scope
from hexwright.schema.model.scenario import Troops

MOMENT, EVENT = "before-orders", "ordering"


@dataclass(slots=True)
class _Upcoming(Step):
    """A card's script from its first orders on, waiting for the rules of the moment."""

    script: Script
    scope: Paused

    def run(self, game: Game) -> None:
        run(game, self.script, self.scope.resumed(game))

    def orders_for(self, game: Game, piece: Piece) -> Orders | None:
        """Those that the card has left for a unit on the map. Orders only to move do not count."""
        scope = self.scope.resumed(game)
        for step in takewhile(lambda each: isinstance(each, Ordering), self.script):
            if isinstance(step, Ordering) and (naming := step.naming(scope)):
                if naming.side == piece.side and naming.orders.battles and naming.can_name(1 << piece.number):
                    return naming.orders
                if step.stops:
                    break
        return None


def _pause(scope: Scope) -> Rest:
    def pause(rest: Script) -> None:
        scope.game.push(_Upcoming(rest, scope.paused()))
        moments.announce(scope.game, Event(EVENT, scope.side, words=(scope.values["card"],)))

    return pause


def with_moment(script: Script) -> Script:
    """A card's script that waits for the rules before its first orders."""
    first = next((number for number, step in enumerate(script) if isinstance(step, Ordering)), None)
    return script if first is None else (*script[:first], _pause, *script[first:])


def _upcoming(game: Game) -> tuple[int, _Upcoming] | None:
    found = [(index, step) for index, step in enumerate(game.stack) if isinstance(step, _Upcoming)]
    return found[-1] if found else None


def is_settled(game: Game) -> bool:
    """Whether a rule has cancelled the orders, or used one."""
    found = _upcoming(game)
    return not found or not found[1].script or BROUGHT in found[1].scope.values


def cancel(scope: Scope) -> None:
    if found := _upcoming(scope.game):
        scope.game.stack[found[0]] = replace(found[1], script=())


def with_an_order(game: Game, side: int, troops: Troops, hexes: int) -> tuple[int, ...]:
    """Those of some hexes where the card would have an order for a new unit."""
    if not (hexes and (found := _upcoming(game))):
        return ()
    trial = game.copy()
    piece = trial.recruit(side, [troops])[0]

    def has_order(place: int) -> bool:
        trial.shift(piece, place)
        return found[1].orders_for(trial, piece) is not None

    return tuple(filter(has_order, members(hexes)))


def give_order(game: Game, piece: Piece) -> None:
    """A unit that has just arrived takes one of the card's orders. It battles as one that entered its hex."""
    if not ((found := _upcoming(game)) and (orders := found[1].orders_for(game, piece))):
        return
    (index, step), place, kind = found, piece.hex, piece.kind
    values = {**step.scope.values, BROUGHT: step.scope.values.get(BROUGHT, 0) | 1 << piece.number}
    game.stack[index] = replace(step, scope=step.scope._replace(values=values))
    piece.give(orders)
    game.emit(Event("ordered", piece.side, piece.number, hex=place))
    usual = int(not movement.silencer(game.ground.tiles[place], kind.unit_class, kind.exempt))
    piece.battles *= game.setup.modifiers.apply(
        game, "may-battle", usual, piece, place, orders=orders, here=place, start=place, steps=1
    )
