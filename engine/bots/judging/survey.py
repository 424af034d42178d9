"""What each hex, attack and loss is really worth under a scenario's rules, found by trying it on a staged board.

An answer depends only on its question, never on the game that first asked it, so results are the same however
games are shared among workers.
"""

import contextlib
from collections.abc import Callable, Hashable
from functools import cached_property, partial
from math import fsum, inf
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.chance import face_chances
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.movement import MoveProfile, Reach, reach
from hexwright.engine.bots.judging.attack_values import AttackValues
from hexwright.engine.bots.judging.interests import Facts, Interests, Kind, Spot, kind_of
from hexwright.engine.bots.judging.judge import ALIVE, FIGURES, MEDAL, Judge
from hexwright.engine.bots.judging.plain_cards import CardTraits, PlainCard, plain_card
from hexwright.engine.bots.judging.staging import SAMPLES, EvenDice, idle, staged
from hexwright.engine.core import attacks, moments
from hexwright.engine.core.actions import BrokenRule, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Then
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.values import Played
from hexwright.engine.rules.victory.control import Posts
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Troops

SLIGHT = 0.02
MOST = 3.0
"""No hex is worth more medals than this."""
_KEPT = 2000


class HexValues(NamedTuple):
    """What the rules make of the board, for one kind of unit."""

    goals: dict[int, float]
    """In medals."""
    harms: tuple[tuple[int, float], ...]
    """Masks of hexes, each with what entering one costs."""
    drains: tuple[tuple[int, float], ...]
    """The same for standing there for a round."""
    heals: int


NOTHING = HexValues({}, (), (), 0)


class Exchange(NamedTuple):
    """An attack of one kind of unit on another, as it really goes."""

    chance: float
    """That one die costs the target a figure."""
    extra: float
    """What else comes of it for the attacker, such as a reply."""
    is_blunted: bool
    """Whether the target can make the dice do much less than they would, as by evading."""


class _Probe(NamedTuple):
    entering: float
    holding: float
    figures: float
    """The part of `holding` that is the unit's own strength."""


class Survey:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.interests = setup, Interests(setup)
        self._start = _opening(setup)
        self.judge = Judge(self._start)
        self.posts = Posts(setup)
        self.last_round = setup.victory.last_round()
        targets = (setup.victory.target(side) for side in (0, 1))
        self.last_but_one = [target - self.judge.usual if target else inf for target in targets]
        """The score from which each side wins by eliminating one more unit."""
        self._sections = Memo(partial(_sections, setup))
        self._backing = [Memo(partial(_backing, setup, side), _KEPT) for side in (0, 1)]
        self.chances = face_chances(setup.rules.die)
        self.open = setup.ground.passability[""].retreats
        """The mask of where any unit could retreat to, as the board is set up."""
        self.plain_cards: Memo[Played, PlainCard | None] = Memo(
            lambda played: plain_card(self._start, played)
        )
        self.card_traits = [Memo(partial(self._card_traits, side)) for side in (0, 1)]
        """By side and card."""
        self._free_moves: Memo[MoveProfile, Memo[int, Reach]] = Memo(
            lambda profile: Memo(lambda place: reach(setup.ground, 0, place, profile), _KEPT)
        )
        self.attack_tables: dict[tuple[float, ...], AttackValues] = {}
        """By unit, and all else that the worth of attacking it depends on."""
        self._probes: Memo[tuple[Kind, Facts, Spot], _Probe] = Memo(lambda key: self._probe(*key), 20 * _KEPT)
        self._values: dict[Hashable, HexValues] = {}
        self.exchanges: Memo[tuple[Kind, Kind, int], Exchange | None] = Memo(lambda key: self._exchange(*key))
        """By the two kinds and the range: 1, or 2 for any longer."""
        self.replies: Memo[tuple[Kind, Kind, int], int] = Memo(lambda key: self._reply(*key))
        """By the same: the dice that the target rolls back, if it stands its ground."""
        self.attacks_oddly: Memo[Kind, bool] = Memo(self._attacks_oddly)
        """Whether some attack by a kind of unit goes otherwise than its dice say."""
        self.losses: Memo[int, float] = Memo(self._loss)
        """By unit: what its loss costs beyond the usual, in medals."""

    def _card_traits(self, side: int, name: str) -> CardTraits:
        card, played = house_rules_of(self.setup).cards.all[name], Played(name, side)
        plain = None if card.played_as else self.plain_cards[played]
        return CardTraits(played, plain, bool(card.do and card.do[0].repeat), len(card.sections))

    @cached_property
    def has_exchanges(self) -> bool:
        """Whether any attack goes otherwise than its dice say."""
        if not self.interests.has_exchanges:
            return False
        kinds = {kind_of(piece) for piece in self._start.pieces}
        return not kinds or any(self.attacks_oddly[kind] for kind in sorted(kinds))

    def _attacks_oddly(self, kind: Kind) -> bool:
        targets = {kind_of(piece): piece for piece in self._start.pieces if piece.side != kind[0]}
        return not targets or any(
            abs(found.extra) > SLIGHT or abs(found.chance - self.setup.combat.hit_chance(target)) > SLIGHT
            for distance in (1, 2)
            for other, target in targets.items()
            if (found := self.exchanges[kind, other, distance])
        )

    def backing(self, side: int, hand: tuple[str, ...]) -> list[tuple[int, int]]:
        """How many more cards than one a hand has for each section that it names, with its mask. Most come first."""
        counts = 0
        for card in hand:
            counts += self._sections[card]
        return self._backing[side][counts]

    def moves_of(self, kind: UnitType, orders: Orders) -> Memo[int, Reach]:
        """By hex, on the board as it is set up and with nobody in the way."""
        steps = kind.move if orders.move is None else orders.move
        fighting = kind.move_and_battle if orders.move_and_battle is None else orders.move_and_battle
        return self._free_moves[kind.unit_class, steps, fighting, orders.ignores_terrain, kind.exempt, 0, 0]

    def hexes(self, game: Game, piece: Piece, viewer: int) -> HexValues:
        """It goes only by what one side can see of a game."""
        kind, interests = self.interests.stand_in(kind_of(piece)), self.interests
        key = (
            kind,
            interests.facts(game, viewer if viewer == piece.side else -1),
            interests.layout(game, viewer),
        )
        if key not in self._values:
            if len(self._values) > _KEPT:
                self._values.clear()
            self._values[key] = self._chart(kind, key[1], interests.spots(game, piece.side, viewer))
        return self._values[key]

    def _chart(self, kind: Kind, facts: Facts, spots: dict[Spot, int]) -> HexValues:
        goals, harms, drains, heals = dict[int, float](), [], [], 0
        usual = self._probes[kind, facts, self.interests.plain]
        for spot, mask in spots.items():
            entering, holding, figures = (
                a - b for a, b in zip(self._probes[kind, facts, spot], usual, strict=True)
            )
            if spot.is_exit:
                entering = holding = max(0, self._leaving(kind, facts, spot))
            gain = max(0, entering) + (max(0, holding - max(0, figures)) if entering > -SLIGHT else 0)
            if gain > SLIGHT:
                goals |= dict.fromkeys(members(mask), min(MOST, gain / MEDAL))
            harms += [(mask, -entering)] * (entering < -SLIGHT)
            drains += [(mask, -holding)] * (holding < -SLIGHT)
            heals |= mask * (figures > SLIGHT)
        return HexValues(goals, tuple(harms), tuple(drains), heals)

    def _stage(self, *kinds: Kind) -> tuple[Game, list[Piece]]:
        """The opening position, with nobody in the places that rules speak of, and a unit of each kind to try."""
        game, tried = self._start.copy(), list[Piece]()
        for side, name, badge in kinds:
            alike = (
                p
                for p in game.pieces
                if kind_of(p) == (side, name, badge) and p.status in ("on-map", "waiting")
            )
            tried.append(next(alike, None) or game.recruit(side, [Troops(type=name, badge=badge)])[0])
        for piece in game.army[0] + game.army[1]:
            if piece in tried or (self.interests.named >> piece.hex & 1 and len(game.army[piece.side]) > 2):
                game.shift(piece, OFF)
        game.active = kinds[0][0]
        return game, tried

    def _mean(
        self, game: Game, trial: Callable[[Game], tuple[float, ...]], samples: int = SAMPLES
    ) -> list[float]:
        """The average of what a trial gives. It is made only once if no dice are rolled in it."""
        results = []
        with contextlib.suppress(BrokenRule):
            for sample in range(samples):
                copy = game.copy()
                copy.dice = dice = EvenDice(sample)
                results.append(trial(copy))
                if not dice.drawn:
                    break
        return [fsum(column) / len(results) for column in zip(*results, strict=True)]

    def _set_out(self, kind: Kind, facts: Facts, spot: Spot) -> tuple[Game, Piece, int]:
        (game, (piece,)), place = self._stage(kind), self.interests.hex_for(spot)
        self.interests.impose(game, facts, spot, place)
        for other in game.at.get(place, ()):
            game.shift(other, OFF)
        piece.figures = max(1, piece.full - 1)
        return game, piece, place

    def _probe(self, kind: Kind, facts: Facts, spot: Spot) -> _Probe:
        (game, piece, place), side = self._set_out(kind, facts, spot), kind[0]

        def trial(round_: int, copy: Game) -> tuple[float, ...]:
            unit, copy.round = copy.pieces[piece.number], round_
            copy.shift(unit, place)
            before = self._material(copy, side)
            staged(copy, Then(_enter, unit.number))
            entered, figures = self._material(copy, side), unit.figures
            acting = self._best_offer(copy, unit)
            if not copy.outcome():
                idle(copy)
            healed = 2 * FIGURES * (unit.figures - figures) / unit.full
            return entered - before, self.judge(copy, side) - entered + acting, healed

        found = [self._mean(game, lambda copy, n=n: trial(n, copy)) for n in self.interests.rounds(facts)]  # type: ignore[misc]
        return (
            _Probe(*(fsum(column) / len(column) for column in zip(*filter(None, found), strict=True)))
            if any(found)
            else _Probe(0, 0, 0)
        )

    def _best_offer(self, game: Game, piece: Piece) -> float:
        """The most that a unit would gain by one of the rules' own actions."""
        rules, best = game.setup.house_rules, 0.0
        for moment in ("instead-of-move", "instead-of-battle") if piece.hex != OFF else ():
            for rule in rules.offers(game, piece, moment):
                copy = game.copy()
                staged(copy, Then(rules.take_offer, copy.pieces[piece.number], moment, rule))
                best = max(best, self.judge(copy, piece.side) - self.judge(game, piece.side))
        return best

    def _material(self, game: Game, side: int) -> float:
        """The evaluation less the stakes, which standing on a hex changes before anything happens."""
        return self.judge(game, side) - self.judge.staked(game, side)

    def _leaving(self, kind: Kind, facts: Facts, spot: Spot) -> float:
        game, piece, place = self._set_out(kind, facts, spot)
        game.shift(piece, place)
        before = self.judge(game, kind[0])

        def trial(copy: Game) -> tuple[float, ...]:
            staged(copy, Then(lambda game: game.remove(game.pieces[piece.number], "exited")))
            return (self.judge(copy, kind[0]) - before,)

        return fsum(self._mean(game, trial))

    def _face_off(self, attacker: Kind, defender: Kind, distance: int) -> tuple[Game, Piece, Piece] | None:
        game, (piece, target) = self._stage(attacker, defender)
        origin, place = self.interests.clearing(game, distance)
        if OFF in (origin, place):
            return None
        game.shift(piece, origin)
        game.shift(target, place)
        return game, piece, target

    def _reply(self, attacker: Kind, defender: Kind, distance: int) -> int:
        if not (staging := self._face_off(attacker, defender, distance)):
            return 0
        game, piece, target = staging
        for sample in range(SAMPLES):
            copy = game.copy()
            copy.dice, unit, victim = EvenDice(sample), copy.pieces[piece.number], copy.pieces[target.number]
            with contextlib.suppress(BrokenRule):
                step = Then(attacks.make, unit, victim, PLAIN_ORDERS)
                for event in staged(copy, step, answer=lambda game, _: game.legal_actions()[-1]):
                    if event.kind == "attacked" and event.unit == target.number:
                        return len(event.words)
        return 0

    def _exchange(self, attacker: Kind, defender: Kind, distance: int) -> Exchange | None:
        if not (staging := self._face_off(attacker, defender, distance)):
            return None
        game, piece, target = staging
        odds = game.combat.odds(game, piece, target, PLAIN_ORDERS)
        if not odds.dice:
            return None
        # With figures to spare, it shows what the dice do and not whether they happen to finish it.
        weight = game.victory.worth(target) / self.judge.usual
        before = self.judge(game, piece.side)

        def trial(copy: Game) -> tuple[float, ...]:
            unit, victim = copy.pieces[piece.number], copy.pieces[target.number]
            staged(copy, Then(lambda game: attacks.make(game, unit, victim, PLAIN_ORDERS)))
            lost = (target.figures - victim.figures) / target.full
            usual = FIGURES * (1 + weight) * lost + (ALIVE + (MEDAL - FIGURES) * weight) * (
                not victim.figures
            )
            return target.figures - victim.figures, (self.judge(copy, piece.side) - before - usual) * bool(
                victim.figures
            )

        means = self._mean(game, trial, 2 * SAMPLES)
        chance = odds.expected_hits / odds.dice
        if not means:
            return None
        is_blunted = target.figures > 2 and means[0] < 0.6 * min(odds.expected_hits, target.figures - 1)
        return Exchange(means[0] / odds.dice if is_blunted else chance, means[1], is_blunted)

    def _loss(self, unit: int) -> float:
        if not 0 <= unit < len(self._start.pieces) or self._start.pieces[unit].hex == OFF:
            return 0
        game, piece = self._start.copy(), self._start.pieces[unit]
        if len(game.army[piece.side]) < 2:
            return 0
        before, weight = self.judge(game, piece.side), game.victory.worth(piece) / self.judge.usual

        def trial(copy: Game) -> tuple[float, ...]:
            staged(copy, Then(lambda game: game.combat.damage(game, game.pieces[unit], 99)))
            return (before - self.judge(copy, piece.side) - ALIVE - FIGURES - MEDAL * weight,)

        return max(-weight, min(MOST, fsum(self._mean(game, trial)) / MEDAL))


def _sections(setup: Setup, card: str) -> int:
    """Each section has 16 bits, in which the cards that name it are counted."""
    named = setup.rules.cards[card].sections if card in setup.rules.cards else ()
    return sum(1 << 16 * index for index, name in enumerate(PARTS) if name in named)


def _backing(setup: Setup, side: int, counts: int) -> list[tuple[int, int]]:
    cards = ((counts >> 16 * index & 0xFFFF, name) for index, name in enumerate(PARTS))
    return sorted(((count - 1, setup.section(side, name)) for count, name in cards if count), reverse=True)


def _opening(setup: Setup) -> Game:
    """The first that does not end by a roll at set-up."""
    for seed in range(50):
        with contextlib.suppress(BrokenRule):
            if not (game := Game(setup, seed)).outcome():
                return game
    return Game(setup, 0, started=False)


def _enter(game: Game, unit: int) -> None:
    piece = game.pieces[unit]
    game.emit(Event("moved", piece.side, unit, hex=piece.hex, to=piece.hex, text="move"))
    step = Event("stepping", piece.side, unit, -1, piece.hex, piece.hex, 1, ("stopping",), "move")
    moments.propose(game, step, lambda *_: None)


def survey_of(setup: Setup) -> Survey:
    """One serves all the games of a set-up."""
    if Survey not in setup.learnt:
        setup.learnt[Survey] = Survey(setup)
    found: Survey = setup.learnt[Survey]
    return found
