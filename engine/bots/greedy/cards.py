"""The greedy bot's card play: each card is weighed by what the units that it would order could do."""

from collections.abc import Callable
from math import fsum
from typing import Any

from hexwright.engine.base.cache import Memo
from hexwright.engine.bots.greedy.attack_values import DAMAGE
from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.rules.command.cards.order_limits import OrderLimits, Played, limits_of
from hexwright.engine.rules.command.cards.preselection import Preselect
from hexwright.engine.rules.command.cards.system import Discard, PlayAs, PlayCard
from hexwright.engine.rules.command.cards.tactics import Ambush, Heal, PickSection, Strike
from hexwright.engine.rules.command.ordering import NameUnits
from hexwright.schema.model.rules import Card

THRIFT = 0.03
"""The cost of each order that a card would waste, so that strong cards wait for their moment."""


def _digging(evaluator: Evaluator, piece: Piece) -> float:
    sheltered = evaluator.view.ground.tiles[piece.hex].cover[evaluator.side, piece.kind.unit_class, 0].amount
    exposed = evaluator.near[3] >> piece.hex & 1
    return (0.03 if sheltered else 0.1 if exposed else 0.01) + 0.08 * (piece.hex in evaluator.goals)


def _ordering(evaluator: Evaluator, played: Played, limits: OrderLimits) -> float:
    view, card = evaluator.view, limits.card
    if card.one_section and not played.section:
        return max(_by_section(evaluator, played.card).values())
    friends = view.friends
    plain = card.fallback and limits.falls_back(friends)
    orders = PLAIN_ORDERS if plain else limits.orders
    digs = card.effect == "dig-in" and not plain
    shares = limits.shares(view.ground, friends, evaluator.enemy)
    total, spare = 0.0, 0
    taken: list[Piece] = []
    # Share by share is not always the best share-out of units on a section line, but it is near and quick.
    for count, units in shares:
        if taken:
            units = [piece for piece in units if piece not in taken]
        values = (
            [_digging(evaluator, piece) for piece in units] if digs else evaluator.order_values(units, orders)
        )
        if count >= len(units):
            total += fsum(values)
            spare += max(0, min(4, count) - len(units))
            taken += units
        elif len(shares) == 1:
            total += fsum(sorted(values, reverse=True)[:count])
        else:
            for value, index in sorted(zip(values, range(len(units)), strict=True), reverse=True)[:count]:
                total += value
                taken.append(units[index])
    return total - THRIFT * min(4, spare)


def _healing(evaluator: Evaluator, piece: Piece, card: Card) -> float:
    die = evaluator.view.setup.rules.die
    chance = sum(face in card.wild or face == piece.kind.symbol for face in die) / len(die)
    figures = min(piece.full - piece.figures, chance * len(evaluator.view.hand))
    if not figures:
        return 0
    return DAMAGE * figures / piece.full + evaluator.order_value(piece, PLAIN_ORDERS) / 2 - 3 * THRIFT


def _best_chain(
    evaluator: Evaluator, card: Card, chain: tuple[int, ...] = ()
) -> tuple[float, tuple[int, ...]]:
    """The best way to go on with a strike, each time to the best of the neighbours."""
    view, die = evaluator.view, evaluator.view.setup.rules.die
    dice = card.dice_for.get(view.setup.sides[evaluator.side].id, card.dice)
    chances: Memo[tuple[str, ...], float] = Memo(
        lambda hit_by: sum(face in hit_by + card.wild for face in die) / max(1, len(die))
    )
    units = {unit.number: unit for unit in view.enemies if not unit.hidden}
    worth = {
        number: evaluator.attack_values(unit, chances[unit.kind.hit_by])[dice]
        for number, unit in units.items()
    }
    best_first = sorted(worth, key=worth.__getitem__, reverse=True)
    within = evaluator.grid.within[1]
    beside: Memo[int, list[int]] = Memo(lambda area: [n for n in best_first if area >> units[n].hex & 1])

    def onward(links: tuple[int, ...]) -> list[int]:
        area = within[view.pieces[links[-1]].hex] & evaluator.enemy if links else evaluator.enemy
        return [unit for unit in beside[area] if unit not in links]

    best: tuple[float, tuple[int, ...]] = (0, chain)
    for start in onward(chain):
        links, total = (*chain, start), worth[start]
        while len(links) < card.units and (options := onward(links)):
            links, total = (*links, options[0]), total + worth[options[0]]
        best = max(best, (total, links))
    return best


def _worth(evaluator: Evaluator, played: Played | None) -> float:
    if played is None:
        return -0.5
    view = evaluator.view
    limits = limits_of(view.setup, played)
    card = limits.card
    if card.effect in ("order", "dig-in"):
        return _ordering(evaluator, played, limits)
    if card.effect == "strike":
        return _best_chain(evaluator, card)[0] - 3 * THRIFT
    if card.effect == "heal":
        damaged = (piece for piece in view.friends if piece.figures < piece.full)
        return max((_healing(evaluator, piece, card) for piece in damaged), default=-0.1)
    if card.effect == "roll-orders":
        order_values = sorted(evaluator.order_values(view.friends, limits.orders), reverse=True)
        return 0.85 * fsum(order_values[: round(0.6 * len(view.hand))]) - 3 * THRIFT
    return -0.5


def card_merits(evaluator: Evaluator, decision: PlayCard) -> dict[Action, float]:
    cards, actions = evaluator.view.setup.rules.cards, evaluator.view.legal_actions()
    merits = dict.fromkeys(actions, 0.0)
    for action in actions if len(actions) > 1 else ():
        copying = cards[action.option].effect == "copy"
        value = _worth(evaluator, decision.theirs if copying else Played(action.option, evaluator.side))
        # A little noise, so that a hand with nothing to offer still turns over.
        merits[action] = value - THRIFT * copying + evaluator.stream.below(100) / 10_000
    return merits


def play_card(evaluator: Evaluator, decision: PlayCard) -> Action:
    merits = card_merits(evaluator, decision)
    return max(merits, key=merits.__getitem__)


def discard(evaluator: Evaluator, _decision: Discard) -> Action:
    cards = evaluator.view.setup.rules.cards

    def merit(action: Action) -> float:
        keeps_well = cards[action.option].effect in ("copy", "ambush")
        return 0.4 if keeps_well else _worth(evaluator, Played(action.option, evaluator.side))

    return min(evaluator.view.legal_actions(), key=merit)


def preselect(evaluator: Evaluator, _decision: Preselect) -> Action:
    actions = evaluator.view.legal_actions()
    return max(actions, key=lambda action: _worth(evaluator, Played(action.option, evaluator.side)))


def play_as(evaluator: Evaluator, decision: PlayAs) -> Action:
    return max(evaluator.view.legal_actions(), key=lambda action: _worth(evaluator, decision.meaning(action)))


def _by_section(evaluator: Evaluator, card: str) -> dict[str, float]:
    names = evaluator.grid.section_names
    return {name: _worth(evaluator, Played(card, evaluator.side, name)) for name in names}


def pick_section(evaluator: Evaluator, decision: PickSection) -> Action:
    worth = _by_section(evaluator, decision.played.card)
    return Action("section", option=max(worth, key=worth.__getitem__))


def name_units(evaluator: Evaluator, decision: NameUnits) -> Action:
    view = evaluator.view
    area = view.player.area
    candidates = map(view.pieces.__getitem__, decision.candidates())
    units = [piece for piece in candidates if piece.hex >= 0 and area >> piece.hex & 1]
    if not units:
        return DONE
    # Start from a random unit, so that ties do not always fall to the same flank.
    turn = evaluator.stream.below(len(units))
    units = units[turn:] + units[:turn]
    if decision.obstacle:
        values = [_digging(evaluator, piece) for piece in units]
    else:
        values = evaluator.order_values(units, decision.orders)
    return Action("order", units[values.index(max(values))].number)


def heal(evaluator: Evaluator, decision: Heal) -> Action:
    view = evaluator.view
    return max(
        view.legal_actions(), key=lambda action: _healing(evaluator, view.pieces[action.unit], decision.card)
    )


def strike(evaluator: Evaluator, decision: Strike) -> Action:
    chain = _best_chain(evaluator, decision.card, decision.chain)[1]
    return Action("target", target=chain[len(decision.chain)]) if chain != decision.chain else DONE


def ambush(evaluator: Evaluator, decision: Ambush) -> Action:
    piece, attacker = evaluator.view.pieces[decision.unit], evaluator.view.pieces[decision.attacker]
    worthwhile = evaluator.view.odds(piece, attacker).dice > 1 or 1 in (piece.figures, attacker.figures)
    return Action("ambush", option=decision.card) if worthwhile else DONE


TACTICS: dict[str, Callable[[Evaluator, Any], Action]] = {
    PlayCard.kind: play_card,
    Discard.kind: discard,
    Preselect.kind: preselect,
    PlayAs.kind: play_as,
    PickSection.kind: pick_section,
    NameUnits.kind: name_units,
    Heal.kind: heal,
    Strike.kind: strike,
    Ambush.kind: ambush,
}
