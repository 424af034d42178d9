"""The greedy bot's card play: each card is weighed by what the units that it would order could do."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.actions import DONE, Action
from hexwright.engine.board.grid import SECTIONS, members
from hexwright.engine.bots.greedy.judgement import DAMAGE, Judge
from hexwright.engine.command.cards.allowance import Played, falls_back, orders_of, pools_of
from hexwright.engine.command.cards.pledges import Pledge
from hexwright.engine.command.cards.system import Discard, PlayAs, PlayCard
from hexwright.engine.command.cards.tactics import Ambush, Heal, PickSection, Strike
from hexwright.engine.command.ordering import NameUnits, eligible
from hexwright.engine.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.schema.rules import Card

THRIFT = 0.03
"""The cost of each order that a card would waste, so that strong cards wait for their moment."""


def _digging(judge: Judge, piece: Piece) -> float:
    sheltered = judge.view.ground.tiles[piece.hex].cover[judge.side, piece.kind.unit_class, 0].amount
    exposed = judge.near[3] >> piece.hex & 1
    return (0.03 if sheltered else 0.1 if exposed else 0.01) + 0.08 * (piece.hex in judge.goals)


def _ordering(judge: Judge, played: Played, card: Card) -> float:
    view = judge.view
    if card.one_section and played.section < 0:
        return max(_ordering(judge, Played(played.card, judge.side, section), card) for section in range(3))
    plain = falls_back(card, view.friends)
    orders = PLAIN_ORDERS if plain else orders_of(card)
    pools = pools_of(view.setup, view.ground, view.friends, judge.enemy, played)
    digs = card.effect == "dig-in" and not plain
    pieces, promise = view.pieces, judge.promise
    total, spare, left = 0.0, 0, eligible(pools)
    # Pool by pool is not always the best share-out of units on a section line, but it is near and quick.
    for count, units in pools:
        ranked = [
            (_digging(judge, pieces[unit]) if digs else promise(pieces[unit], orders), unit)
            for unit in members(units & left)
        ]
        ranked.sort(reverse=True)
        for value, unit in ranked[:count]:
            total += value
            left ^= 1 << unit
        spare += max(0, min(4, count) - len(ranked))
    return total - THRIFT * min(4, spare)


def _healing(judge: Judge, piece: Piece, card: Card) -> float:
    die = judge.view.setup.rules.die
    chance = sum(face in card.wild or face == piece.kind.symbol for face in die) / len(die)
    figures = min(piece.full - piece.figures, chance * len(judge.view.hand))
    return figures and DAMAGE * figures / piece.full + judge.promise(piece, PLAIN_ORDERS) / 2 - 3 * THRIFT


def _best_chain(judge: Judge, card: Card, chain: tuple[int, ...] = ()) -> tuple[float, tuple[int, ...]]:
    """The best way to go on with a strike, each time to the best of the neighbours."""
    view, die = judge.view, judge.view.setup.rules.die
    dice = card.dice_for.get(view.setup.sides[judge.side].id, card.dice)
    worth = {
        unit.number: judge.blows(
            unit, sum(face in unit.kind.hit_by + card.wild for face in die) / max(1, len(die))
        )[dice]
        for unit in view.enemies
        if not unit.hidden
    }

    def beside(links: tuple[int, ...]) -> list[int]:
        area = judge.grid.within[1][view.pieces[links[-1]].hex] if links else judge.enemy
        return [unit for unit in worth if area >> view.pieces[unit].hex & 1 and unit not in links]

    best: tuple[float, tuple[int, ...]] = (0, chain)
    for start in beside(chain):
        links = (*chain, start)
        while len(links) < card.units and (options := beside(links)):
            links = (*links, max(options, key=worth.__getitem__))
        best = max(best, (sum(worth[unit] for unit in links[len(chain) :]), links))
    return best


def _worth(judge: Judge, played: Played | None) -> float:
    if played is None:
        return -0.5
    view = judge.view
    card = view.setup.rules.cards[played.card]
    if card.effect == "strike":
        return _best_chain(judge, card)[0] - 3 * THRIFT
    if card.effect == "heal":
        return max(
            (_healing(judge, piece, card) for piece in view.friends if piece.figures < piece.full),
            default=-0.1,
        )
    if card.effect == "roll-orders":
        promises = sorted((judge.promise(piece, orders_of(card)) for piece in view.friends), reverse=True)
        return 0.85 * sum(promises[: round(0.6 * len(view.hand))]) - 3 * THRIFT
    return _ordering(judge, played, card) if card.effect in ("order", "dig-in") else -0.5


def card_merits(judge: Judge, decision: PlayCard) -> dict[Action, float]:
    cards = judge.view.setup.rules.cards

    def merit(action: Action) -> float:
        copying = cards[action.option].effect == "copy"
        value = _worth(judge, decision.theirs if copying else Played(action.option, judge.side))
        # A little noise, so that a hand with nothing to offer still turns over.
        return value - THRIFT * copying + judge.stream.below(100) / 10_000

    actions = judge.view.legal_actions()
    return {action: merit(action) if len(actions) > 1 else 0 for action in actions}


def play_card(judge: Judge, decision: PlayCard) -> Action:
    merits = card_merits(judge, decision)
    return max(merits, key=merits.__getitem__)


def discard(judge: Judge, _decision: Discard) -> Action:
    cards = judge.view.setup.rules.cards

    def merit(action: Action) -> float:
        keeps_well = cards[action.option].effect in ("copy", "ambush")
        return 0.4 if keeps_well else _worth(judge, Played(action.option, judge.side))

    return min(judge.view.legal_actions(), key=merit)


def pledge(judge: Judge, _decision: Pledge) -> Action:
    return max(
        judge.view.legal_actions(), key=lambda action: _worth(judge, Played(action.option, judge.side))
    )


def play_as(judge: Judge, decision: PlayAs) -> Action:
    return max(judge.view.legal_actions(), key=lambda action: _worth(judge, decision.meaning(action)))


def pick_section(judge: Judge, decision: PickSection) -> Action:
    best = max(range(3), key=lambda section: _worth(judge, Played(decision.played.card, judge.side, section)))
    return Action("section", option=SECTIONS[best])


def name_units(judge: Judge, decision: NameUnits) -> Action:
    pieces = judge.view.pieces
    orders: Orders = decision.orders

    def merit(unit: int) -> float:
        return _digging(judge, pieces[unit]) if decision.obstacle else judge.promise(pieces[unit], orders)

    # Start from a random unit, so that ties do not always fall to the same flank.
    area = judge.view.player.area
    candidates = [
        unit for unit in decision.candidates() if pieces[unit].hex >= 0 and area >> pieces[unit].hex & 1
    ]
    if not candidates:
        return DONE
    turn = judge.stream.below(len(candidates))
    return Action("order", max(candidates[turn:] + candidates[:turn], key=merit))


def heal(judge: Judge, decision: Heal) -> Action:
    view = judge.view
    return max(
        view.legal_actions(), key=lambda action: _healing(judge, view.pieces[action.unit], decision.card)
    )


def strike(judge: Judge, decision: Strike) -> Action:
    chain = _best_chain(judge, decision.card, decision.chain)[1]
    return Action("target", target=chain[len(decision.chain)]) if chain != decision.chain else DONE


def ambush(judge: Judge, decision: Ambush) -> Action:
    piece, attacker = judge.view.pieces[decision.unit], judge.view.pieces[decision.attacker]
    worthwhile = judge.view.odds(piece, attacker).dice > 1 or 1 in (piece.figures, attacker.figures)
    return Action("ambush", option=decision.card) if worthwhile else DONE


TACTICS: dict[str, Callable[[Judge, Any], Action]] = {
    PlayCard.kind: play_card,
    Discard.kind: discard,
    Pledge.kind: pledge,
    PlayAs.kind: play_as,
    PickSection.kind: pick_section,
    NameUnits.kind: name_units,
    Heal.kind: heal,
    Strike.kind: strike,
    Ambush.kind: ambush,
}
