"""What each verb of an effect does to a game."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import NOBODY, TileLayer
from hexwright.engine.core.actions import Event, Outcome
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.values import Scope
from hexwright.engine.language.formulas.vocabulary import MOST_DICE
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.board import VOID
from hexwright.schema.model.effects import Effect


class Call(NamedTuple):
    """An effect with its formulas worked out."""

    effect: Effect
    scope: Scope
    rule: str
    side: int
    piece: Piece
    amount: int


def _score(call: Call) -> None:
    call.scope.game.award(call.side, call.amount, call.rule)


def _count(call: Call) -> None:
    game, name = call.scope.game, call.effect.change or call.effect.set
    counters = game.setup.counters
    owner = {"game": 0, "side": call.side, "unit": call.piece.number}[counters.all[name].per]
    before = counters.get(game, name, owner) if call.effect.change else 0
    counters.put(game, name, owner, before + call.amount)


def _draw(call: Call) -> None:
    call.scope.game.command.deal(call.scope.game, call.side, max(-99, min(99, call.amount)))


def _damage(call: Call) -> None:
    if call.piece.hex != OFF and call.amount > 0:
        call.scope.game.combat.damage(call.scope.game, call.piece, call.amount)


def _strike(call: Call) -> None:
    if call.piece.hex != OFF and call.amount > 0:
        game = call.scope.game
        game.combat.strike(game, 1 - call.piece.side, call.piece, min(MOST_DICE, call.amount), ())


def _heal(call: Call) -> None:
    if call.piece.hex != OFF:
        call.scope.game.combat.restore(call.scope.game, call.piece, call.amount)


def _give_badge(call: Call) -> None:
    piece, game, badge = call.piece, call.scope.game, call.effect.give_badge
    if piece.hex != OFF and piece.troops.badge != badge:
        piece.troops = replace(piece.troops, badge=badge)
        piece.kind = unit_type_of(game.setup.rules, piece.troops)
        piece.full = min(piece.full, piece.troops.figures or piece.kind.figures)
        piece.figures = min(piece.figures, piece.full)
        game.emit(Event("badged", piece.side, piece.number, text=game.setup.rules.badges[badge].name))


def _bring_on(call: Call) -> None:
    arrivals = call.scope.game.setup.arrivals
    for column in arrivals.columns:
        if column.group.id == call.effect.bring_on:
            arrivals.call(call.scope.game, column)


def _hexes(call: Call) -> list[int]:
    game, effect, here = call.scope.game, call.effect, call.scope.place_of(call.piece)
    around = 0 if here == OFF else game.grid.within[effect.around][here]
    area = game.setup.zones[effect.at] if effect.at else around
    area &= game.ground.mask(
        lambda tile: tile.terrain != VOID and (not effect.where or tile.has(effect.where))
    )
    return list(members(area & ~(game.occupied[0] | game.occupied[1]) if effect.empty else area))


def _lay(call: Call) -> None:
    game, name = call.scope.game, call.effect.lay
    table = next(
        table for table in ("terrain", "obstacles", "paths") if name in getattr(game.setup.rules, table)
    )
    for place in _hexes(call):
        owner = game.at[place][0].side if table == "obstacles" and place in game.at else NOBODY
        game.lay(place, TileLayer(table, name, owner))


def _remove(call: Call) -> None:
    for place in _hexes(call):
        call.scope.game.clear(place, call.effect.remove)


def _end(call: Call) -> None:
    game = call.scope.game
    winner = {"win": call.side, "lose": 1 - call.side}.get(call.effect.end or "")
    game.end(Outcome(None if winner is None else game.setup.sides[winner].id, f"{call.rule} ends the game."))


VERB_FUNCTIONS: dict[str, Callable[[Call], None]] = {
    "score": _score,
    "change": _count,
    "set": _count,
    "draw": _draw,
    "damage": _damage,
    "strike": _strike,
    "heal": _heal,
    "give_badge": _give_badge,
    "bring_on": _bring_on,
    "lay": _lay,
    "remove": _remove,
    "end": _end,
}
"""`say`, `roll_on` and `offer` have more to compile, and have modules of their own."""
