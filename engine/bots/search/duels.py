"""What one attack would be worth, as the rules have it for those two units on those two hexes."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import comb, fsum
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import OFF
from hexwright.engine.bots.greedy.weights import REPLY
from hexwright.engine.bots.judging.attack_values import DAMAGE, KILL, AttackValues
from hexwright.engine.bots.judging.interests import kind_of
from hexwright.engine.bots.judging.view import SurveyView
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.combat import Footing

FINISH = 0.25
"""What eliminating a unit is worth beyond its figures and its medal."""
LAST_MEDAL = 0.9
"""The same again, when that would win the game."""
OVERRUN = 0.4
"""What a close attack gains, as a share, for a unit that may follow it with another."""
DRIVEN_OFF = 0.25
"""The chance that a retreat spoils a unit's next attack."""
_FIRM = Footing(ignores=99)


class Outlook(NamedTuple):
    """For one target, by the number of dice that are rolled at it."""

    worth: AttackValues
    holds: Memo[int, float]
    """The chance that it is still in its hex."""
    stopped: Memo[int, float]
    """The chance that it is out of the fight for a turn."""


@lru_cache(maxsize=20_000)
def _fates(dice: int, hit: float, flag: float, footing: Footing, figures: int) -> tuple[float, float, float]:
    """The figures that a unit loses on average, the chance that it loses all, and that it stays with some."""
    lost, killed, stays = [], [], []
    for hits, flags in product(range(dice + 1), repeat=2):
        if (blanks := dice - hits - flags) >= 0:
            chance = (
                comb(dice, hits)
                * comb(dice - hits, flags)
                * hit**hits
                * flag**flags
                * (1 - hit - flag) ** blanks
            )
            owed = max(0, flags - footing.ignores) * footing.per_flag
            loss = min(figures, hits + max(0, owed - footing.room))
            lost.append(chance * loss)
            killed.append(chance * (loss == figures))
            stays.append(chance * (loss < figures and not (owed and footing.room)))
    return fsum(lost), fsum(killed), fsum(stays)


@lru_cache(maxsize=20_000)
def _outlook(
    hit: float, flag: float, footing: Footing, figures: int, full: int, weight: float, kill: float
) -> Outlook:
    fates = Memo[int, tuple[float, float, float]](
        lambda dice: _fates(max(0, dice), min(1, hit), max(0, min(flag, 1 - hit)), footing, figures)
    )
    return Outlook(
        AttackValues(
            lambda n: weight * (DAMAGE * fates[n][0] / max(full, 2) + kill * fates[n][1] + 0.01 * max(0, n))
        ),
        Memo(lambda n: fates[n][2]),
        Memo(lambda n: fates[n][1] + DRIVEN_OFF * (1 - fates[n][1] - fates[n][2])),
    )


class Shot(NamedTuple):
    worth: float
    by: int
    unit: int
    """Whom it falls on."""
    dice: int
    outlook: Outlook


NO_SHOT = Shot(0, -1, -1, 0, _outlook(0, 0, _FIRM, 1, 1, 0, 0))


class Duels:
    """It holds while the enemy stays as it is. The units that it is asked about may be those of a copy of the game."""

    def __init__(self, view: SurveyView, weight: Callable[[Piece, int], float]) -> None:
        """`weight` says how much it matters to hurt a unit on a hex."""
        self._view, self._survey, self._weight, self._pieces = view, view.survey, weight, view.pieces
        self._is_ruled = bool(view.setup.modifiers.of["hits"] or view.setup.modifiers.of["pushes"])
        self._footings: dict[tuple[int, int, int], Footing] = {}
        self._chances: dict[object, tuple[float, float]] = {}
        self._outlooks: dict[object, Outlook] = {}
        self._shots: dict[tuple[int, ...], Shot] = {}

    def _own(self, piece: Piece) -> Piece:
        is_known = 0 <= piece.number < len(self._pieces) and self._pieces[piece.number].hex != OFF
        return self._pieces[piece.number] if is_known else piece

    def footing(self, piece: Piece, place: int) -> Footing:
        if (key := (piece.number, piece.figures, place)) not in self._footings:
            self._footings[key] = self._view.footing(self._own(piece), place)
        return self._footings[key]

    def _die(
        self, piece: Piece, origin: int, target: Piece, place: int, is_close: bool
    ) -> tuple[float, float]:
        if self._is_ruled:
            key: object = (piece.number, origin, kind_of(target), is_close)
        else:
            key = (piece.kind.die, target.kind.hit_by, target.kind.confirmed_by)
        if key not in self._chances:
            self._chances[key] = self._view.die_chances(self._own(piece), origin, self._own(target), place)
        return self._chances[key]

    def outlook(self, target: Piece, place: int, hit: float, flag: float) -> Outlook:
        key = (target.number, target.figures, place, hit, flag)
        if key not in self._outlooks:
            view, victory = self._view, self._view.setup.victory
            goal = victory.target(1 - target.side)
            is_decisive = goal is not None and view.scores[1 - target.side] + victory.worth(target) >= goal
            footing = self.footing(target, place) if flag else _FIRM
            if not (flag or self._is_ruled):
                hit += view.cornered(self._own(target), place)
            kill = KILL + FINISH + LAST_MEDAL * is_decisive
            self._outlooks[key] = _outlook(
                hit, flag, footing, target.figures, target.full, self._weight(target, place), kill
            )
        return self._outlooks[key]

    def shot(self, piece: Piece, origin: int, target: Piece, place: int, distance: int, dice: int) -> Shot:
        key = (piece.number, piece.figures, origin, target.number, target.figures, place, dice)
        if key not in self._shots:
            self._shots[key] = self._shot(piece, origin, target, place, distance, dice)
        return self._shots[key]

    def _shot(self, piece: Piece, origin: int, target: Piece, place: int, distance: int, dice: int) -> Shot:
        outlook = self.outlook(target, place, *self._die(piece, origin, target, place, distance == 1))
        worth = outlook.worth[dice] * (1 + OVERRUN * (distance == 1 and piece.kind.overruns))
        key = kind_of(piece), kind_of(target), min(2, distance)
        if self._survey.has_exchanges and (exchange := self._survey.exchanges[key]):
            if reply := self._survey.replies[key]:
                back = self.outlook(piece, origin, *self._die(target, place, piece, origin, True))
                worth -= outlook.holds[dice] * back.worth[reply]
            else:
                worth += REPLY * exchange.extra * max(0, 1 - outlook.worth[dice])
            if exchange.is_blunted and self.footing(target, place).room:
                # The target has a way to lessen the blow, and takes it if that is better.
                lessened = self.outlook(target, place, exchange.chance, 0)
                if lessened.worth[dice] < worth:
                    outlook, worth = lessened, lessened.worth[dice]
        return Shot(worth, piece.number, target.number, dice, outlook)
