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


def _score(case: Call) -> None:
    case.scope.game.award(case.side, case.amount, case.rule)


def _count(case: Call) -> None:
    game, name = case.scope.game, case.effect.change or case.effect.set
    counters = game.setup.counters
    owner = {"game": 0, "side": case.side, "unit": case.piece.number}[counters.all[name].per]
    before = counters.get(game, name, owner) if case.effect.change else 0
    counters.put(game, name, owner, before + case.amount)


def _draw(case: Call) -> None:
    case.scope.game.command.deal(case.scope.game, case.side, max(-99, min(99, case.amount)))


def _damage(case: Call) -> None:
    if case.piece.hex != OFF and case.amount > 0:
        case.scope.game.combat.damage(case.scope.game, case.piece, case.amount)


def _strike(case: Call) -> None:
    if case.piece.hex != OFF and case.amount > 0:
        game = case.scope.game
        game.combat.strike(game, 1 - case.piece.side, case.piece, min(MOST_DICE, case.amount), ())


def _heal(case: Call) -> None:
    if case.piece.hex != OFF:
        case.scope.game.combat.restore(case.scope.game, case.piece, case.amount)


def _give_badge(case: Call) -> None:
    piece, game, badge = case.piece, case.scope.game, case.effect.give_badge
    if piece.hex != OFF and piece.troops.badge != badge:
        piece.troops = replace(piece.troops, badge=badge)
        piece.kind = unit_type_of(game.setup.rules, piece.troops)
        piece.full = min(piece.full, piece.troops.figures or piece.kind.figures)
        piece.figures = min(piece.figures, piece.full)
        game.emit(Event("badged", piece.side, piece.number, text=game.setup.rules.badges[badge].name))


def _bring_on(case: Call) -> None:
    arrivals = case.scope.game.setup.arrivals
    for column in arrivals.columns:
        if column.group.id == case.effect.bring_on:
            arrivals.call(case.scope.game, column)


def _hexes(case: Call) -> list[int]:
    game, effect, here = case.scope.game, case.effect, case.scope.place_of(case.piece)
    area = (
        game.setup.zones[effect.at]
        if effect.at
        else 0
        if here == OFF
        else game.grid.within[effect.around][here]
    )
    area &= game.ground.mask(
        lambda tile: tile.terrain != VOID and (not effect.where or tile.has(effect.where))
    )
    return list(members(area & ~(game.occupied[0] | game.occupied[1]) if effect.empty else area))


def _lay(case: Call) -> None:
    game, name = case.scope.game, case.effect.lay
    table = next(
        table for table in ("terrain", "obstacles", "paths") if name in getattr(game.setup.rules, table)
    )
    for place in _hexes(case):
        owner = game.at[place][0].side if table == "obstacles" and place in game.at else NOBODY
        game.lay(place, TileLayer(table, name, owner))


def _remove(case: Call) -> None:
    for place in _hexes(case):
        case.scope.game.clear(place, case.effect.remove)


def _end(case: Call) -> None:
    game = case.scope.game
    winner = {"win": case.side, "lose": 1 - case.side}.get(case.effect.end or "")
    game.end(Outcome(None if winner is None else game.setup.sides[winner].id, f"{case.rule} ends the game."))


DEEDS: dict[str, Callable[[Call], None]] = {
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
