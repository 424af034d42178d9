"""The attacks that are under way. They are kept only where some rule asks about them."""

from typing import TYPE_CHECKING, Any, NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.core import moments
from hexwright.engine.core.actions import Event
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Step, Then

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

_KEY = "attacks.open"


class Attack(NamedTuple):
    unit: int
    target: int
    origin: int
    place: int
    orders: Orders
    figures: int
    """The target's, as the attack began."""
    faces: tuple[str, ...] | None = None
    """None until it is rolled."""
    cancelled: bool = False
    """Whether a rule has cancelled what is left of it."""
    answered: bool = False


def under_way(game: "Game") -> tuple[Attack, ...]:
    """A reply comes after the attack that it is made in."""
    attacks: tuple[Attack, ...] = game.state.get(_KEY, ())
    return attacks


def update(game: "Game", **fields: Any) -> None:
    if attacks := under_way(game):
        game.state[_KEY] = (*attacks[:-1], attacks[-1]._replace(**fields))


def is_cancelled(game: "Game") -> bool:
    return _KEY in game.state and game.state[_KEY][-1].cancelled


def begin(game: "Game", piece: Piece, target: Piece, orders: Orders) -> None:
    """Call it before pushing an attack's steps. The attack ends when they are done."""
    if game.setup.follows_attacks:
        attack = Attack(piece.number, target.number, piece.hex, target.hex, orders, target.figures)
        game.state[_KEY] = (*under_way(game), attack)
        game.push(Then(_end))


def resolve(game: "Game") -> None:
    """A step for when losses and retreats are settled, and no ground has been taken."""
    _announce(game, "resolved")


def afterwards(game: "Game", step: Step) -> None:
    """From an attack's last step: do another once the attack has ended."""
    game.stack.insert(len(game.stack) - game.setup.follows_attacks, step)


def make(game: "Game", piece: Piece, target: Piece, orders: Orders, *, declared: bool = True) -> None:
    """A whole attack that a rule calls for, under any combat model. It takes no ground."""
    begin(game, piece, target, orders)
    game.push(Then(resolve))
    if declared:
        game.emit(Event("declared", piece.side, piece.number, target.number, piece.hex, target.hex))
        game.push(Then(_fire, piece.number, piece.hex, target.number, orders))
    else:
        game.combat.fire(game, piece, target, orders)


def _fire(game: "Game", unit: int, origin: int, defender: int, orders: Orders) -> None:
    piece, target = game.pieces[unit], game.pieces[defender]
    if piece.hex == origin and target.hex != OFF and not is_cancelled(game):
        game.combat.fire(game, piece, target, orders)


def _announce(game: "Game", kind: str) -> None:
    for attack in under_way(game)[-1:]:
        if attack.faces is not None:
            side = game.pieces[attack.unit].side
            moments.announce(game, Event(kind, side, attack.unit, attack.target, attack.origin, attack.place))


def _end(game: "Game") -> None:
    game.setup.markers.attack_ended(game, len(under_way(game)))
    game.push(Then(_forget))
    _announce(game, "attack-ended")


def _forget(game: "Game") -> None:
    if outer := game.state.pop(_KEY)[:-1]:
        game.state[_KEY] = outer
