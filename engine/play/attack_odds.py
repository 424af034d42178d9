"""The odds of an attack as it really goes, where a trigger changes its dice or its losses."""

import contextlib

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.judging.staging import staged
from hexwright.engine.core import attacks
from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.core.steps import Then
from hexwright.engine.rules.combat.symbol_dice.targeting import worth_of_faces
from hexwright.schema.base.problems import HexwrightError

_MOMENTS = frozenset({"rolling", "losing"})
_FIRST, _ROLLS = 24, 240
"""How many rolls are tried to see whether a rule changes any, and how many if one does."""


def odds_of(game: Game, piece: Piece, target: Piece, orders: Orders, origin: int) -> Odds:
    """It goes only by what the attacker's side can see, and never touches the game's own dice."""
    odds = game.combat.odds(game, piece, target, orders, origin)
    is_plain = _MOMENTS.isdisjoint(game.setup.moments) or game.setup.rules.combat.use != "symbol-dice"
    # The combat model reckons a confirming roll exactly.
    if is_plain or not odds.dice or target.kind.confirmed_by or game.outcome():
        return odds
    stream, die = Stream(0), game.setup.rules.faces_of(piece.kind.die)
    known = _as_known(game, piece.side, stream)
    if known is None or (known.pieces[piece.number].hex, known.pieces[target.number].hex) != (
        piece.hex,
        target.hex,
    ):
        return odds
    known.watched, known.before_round = frozenset(), None
    known.shift(known.pieces[piece.number], origin)
    worth = worth_of_faces(game, piece, target, orders, origin, target.hex, die)
    losses, is_changed = list[int](), False
    with contextlib.suppress(BrokenRule):
        while len(losses) < (_ROLLS if is_changed else _FIRST):
            trial = known.copy()
            trial.supplied = faces = stream.choices(die, odds.dice)
            trial.dice = Stream(stream.state ^ len(losses) << 40)
            losses.append(_losses(trial, piece.number, target.number, orders))
            is_changed |= losses[-1] != min(target.figures, sum(worth[face][0] for face in faces))
    if not is_changed:
        return odds
    return odds._replace(
        expected_hits=sum(losses) / len(losses),
        hit_chance=sum(map(bool, losses)) / len(losses),
        kill_chance=losses.count(target.figures) / len(losses),
        estimated=True,
    )


def _as_known(game: Game, side: int, stream: Stream) -> Game | None:
    """A game to try rolls in. Of a design that is only being looked at, it is the opening, if there can be one."""
    with contextlib.suppress(HexwrightError):
        if not game.stack:
            from hexwright.engine.checks import prepare  # Slow to import, in a browser above all.

            game = Game(prepare(game.setup.scenario))
        return None if game.outcome() else game.view(game.setup.teams[side][0].id).guess(stream)
    return None


def _losses(game: Game, unit: int, target: int, orders: Orders) -> int:
    """The figures that one attack takes, apart from any that a retreat costs."""
    piece, victim = game.pieces[unit], game.pieces[target]
    events = staged(game, Then(lambda _: attacks.make(game, piece, victim, orders, declared=False)))
    # What follows a second roll, such as a reply, is no part of it.
    rolls = [n for n, event in enumerate(events) if event.kind == "attacked"]
    own = events[: rolls[1]] if rolls[1:] else events
    return sum(e.amount for e in own if e.kind == "damaged" and e.unit == target and not e.text)
