"""The greedy bot's card play: each card is weighed by what the units that it would order could do."""

from collections.abc import Callable
from math import fsum
from operator import itemgetter
from typing import Any

from hexwright.engine.base.quick import highest
from hexwright.engine.board.grid import members
from hexwright.engine.bots.greedy.evaluator import Evaluator
from hexwright.engine.bots.greedy.weights import BREADTH, KEEPING, MARCH, SHORT_HAND, STRIKING, THRIFT
from hexwright.engine.bots.judging.attack_values import DAMAGE
from hexwright.engine.bots.judging.plain_cards import PlainCard
from hexwright.engine.core.actions import DONE, Action, new_action
from hexwright.engine.core.ordering import NameUnits
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.language.effects.cards import PlayAs, PlayNow
from hexwright.engine.language.effects.decks import DiscardDown
from hexwright.engine.language.effects.orders import Ordering
from hexwright.engine.language.effects.picks import Pick, Picking
from hexwright.engine.language.formulas.cards import area, may_be_struck, may_strike
from hexwright.engine.language.formulas.values import UNITS, Played, Scope
from hexwright.engine.rules.command.cards.generals import HandOut
from hexwright.engine.rules.command.cards.preselection import Preselect
from hexwright.engine.rules.command.cards.system import Discard, PlayCard
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import Card

UNKNOWN = 0.3
"""The worth of a script that it cannot weigh."""
FIRST_PICKS = 3


def _digging(evaluator: Evaluator, piece: Piece) -> float:
    sheltered = evaluator.view.ground.tiles[piece.hex].cover[evaluator.side, piece.kind.unit_class, 0].amount
    exposed = evaluator.near[3] >> piece.hex & 1
    return (0.03 if sheltered else 0.1 if exposed else 0.01) + 0.08 * (piece.hex in evaluator.goals)


def _scripted(evaluator: Evaluator, played: Played, scope: Scope) -> float:
    """What the orders that a card's script begins with are worth."""
    total = 0.0
    for step in evaluator.rules.scripts.compiled[played.card].script:
        if type(step) is Ordering:
            if shares := step.shares(scope, evaluator.side):
                total += _ordering(evaluator, shares, step.orders(scope), digs=bool(step.obstacle))
                if step.stops:
                    break
        elif type(step) is Picking and step.kind == "section":
            if not played.section:
                return max(_by_section(evaluator, played.card).values())
            scope.name(step.name, played.section)
        elif (
            evaluator.tries
            and played.facing == evaluator.side
            and Action("play", option=played.card) in evaluator.playable
        ):
            return evaluator.trials().gain(Action("play", option=played.card))
        else:
            return total + UNKNOWN
    return total


def _ordering(
    evaluator: Evaluator, shares: list[tuple[int, list[Piece]]], orders: Orders, *, digs: bool
) -> float:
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
    chance = evaluator.survey.chances[*card.wild, piece.kind.symbol]
    figures = min(piece.full - piece.figures, chance * (card.dice or len(evaluator.view.hand)))
    if not figures:
        return 0
    return DAMAGE * figures / piece.full + evaluator.order_value(piece, PLAIN_ORDERS) / 2 - KEEPING


def _best_chain(
    evaluator: Evaluator, card: Card, scope: Scope, chain: tuple[int, ...] = ()
) -> tuple[float, tuple[int, ...]]:
    """The best way to go on with a strike, each time to the best of the neighbours."""
    view, chances, within = evaluator.view, evaluator.survey.chances, evaluator.grid.within[1]
    dice = card.dice_for.get(view.setup.sides[evaluator.side].id, card.dice)
    targets = [
        (evaluator.attack_values(unit, chances[unit.kind.hit_by + card.wild])[dice], unit.hex, unit.number)
        for unit in view.enemies
        if not unit.hidden and may_be_struck(scope, unit)
    ]
    targets.sort(key=itemgetter(0), reverse=True)
    first = within[view.unit(chain[-1]).hex] if chain else area(scope)
    best: tuple[float, tuple[int, ...]] = (0, chain)
    for total, place, start in targets:
        if first >> place & 1 and start not in chain:
            links, near = (*chain, start), within[place]
            for _ in range(card.units - len(links)):
                for worth, place, unit in targets:
                    if near >> place & 1 and unit not in links:
                        links, total, near = (*links, unit), total + worth, within[place]
                        break
                else:
                    break
            best = max(best, (total, links))
    return best


def _plainly(evaluator: Evaluator, plain: PlainCard) -> float:
    card, lots, orders, command = plain
    beside = evaluator.near[1]
    where = -1 if card.where == "anywhere" else beside if card.where == "next-to-enemy" else ~beside
    if orders == PLAIN_ORDERS and not card.classes:
        ranked = evaluator.best_first()
    else:
        friends = evaluator.view.friends
        if card.classes:
            friends = [p for p in friends if p.kind.unit_class in card.classes and command >> p.hex & 1]
            if card.fallback and not friends:
                return _best_order(evaluator, command)
        within = where & lots[0][1] if len(lots) == 1 else where & command
        ranked = evaluator.ranked([piece for piece in friends if within >> piece.hex & 1], orders)
    total, spare, taken = 0.0, 0, 0
    for count, section in lots:
        allowed, left = section & where, count
        for value, place, unit in ranked:
            if allowed & place and not taken & unit:
                total, taken, left = total + value, taken | unit, left - 1
                if not left:
                    break
        else:
            spare += left if count <= 4 else max(0, 4 - count + left)
    return total + MARCH * card.on_the_move - THRIFT * (spare if spare < 4 else 4)


def _best_order(evaluator: Evaluator, within: int) -> float:
    return next((value for value, place, _ in evaluator.best_first() if within & place), 0)


def _worth(evaluator: Evaluator, played: Played | None) -> float:
    """Of the best way to play a card."""
    if played and evaluator.view.setup.rules.cards[played.card].played_as:
        return max((_worth_as(evaluator, way) for way in evaluator.rules.ways(played)), default=-0.5)
    return _worth_as(evaluator, played) if played else -0.5


def _worth_as(evaluator: Evaluator, played: Played) -> float:
    if plain := evaluator.survey.plain_cards[played]:
        return _plainly(evaluator, plain)
    view = evaluator.view
    card, scope = view.setup.rules.cards[played.card], evaluator.rules.scope_for(played)
    if card.when or (card.condition and not evaluator.rules.scripts.is_playable(played.card, scope)):
        return -0.5
    if card.effect == "heal":
        damaged = (piece for piece in scope.commanded(evaluator.side) if piece.figures < piece.full)
        return max((_healing(evaluator, piece, card) for piece in damaged), default=-0.1)
    if card.do or card.effect in ("order", "dig-in"):
        return _scripted(evaluator, played, scope)
    if card.effect == "strike":
        if not may_strike(scope, evaluator.side, played.card):
            return _best_order(evaluator, -1) - STRIKING
        return _best_chain(evaluator, card, scope)[0] - STRIKING * (not played.origin)
    if card.effect == "roll-orders":
        order_values = sorted(evaluator.order_values(view.friends, Orders(bonus=card.bonus)), reverse=True)
        dice = (card.dice or len(view.hand)) * (len(PARTS) if card.takes == "turn" else 1)
        return 0.85 * fsum(order_values[: round(0.6 * dice)]) - KEEPING
    return -0.5


def card_merits(evaluator: Evaluator, decision: PlayCard) -> dict[Action, float]:
    actions, traits = evaluator.view.legal_actions(), evaluator.survey.card_traits[evaluator.side]
    if len(actions) == 1:
        return {actions[0]: 0.0}
    merits, evaluator.playable = {}, actions
    # A little noise, so that a hand with nothing to offer still turns over.
    noise = evaluator.stream.below(1 << 32)
    for action in actions:
        played, plain, repeats, sections = traits[action.option]
        if repeats:
            value = _worth(evaluator, decision.theirs) - THRIFT
        else:
            value = _plainly(evaluator, plain) if plain else _worth(evaluator, played)
        value -= BREADTH if sections > 1 else 0 if sections else KEEPING
        merits[action], noise = value + (noise & 15) / 1600, noise >> 4
    evaluator.playable = []
    return merits


def play_card(evaluator: Evaluator, decision: PlayCard) -> Action:
    merits = card_merits(evaluator, decision)
    return highest(merits)


def hand_out(evaluator: Evaluator, decision: HandOut) -> Action:
    """The best card, for as long as one is worth being a card short in the next turn."""
    view, known, cards = evaluator.rules, evaluator.card_values, evaluator.rules.scripts.all
    merits = {}
    for action, played in view.hand_outs(decision).items():
        if played not in known:
            # The turn's only card must be worth about two others.
            known[played] = _worth(evaluator, played) / (
                2 if played and cards[played.card].takes == "turn" else 1
            )
        merits[action] = known[played] - KEEPING * (not cards[action.option].sections)
    best = max(merits, key=merits.__getitem__, default=DONE)
    price = SHORT_HAND / len(view.hand) if view.short_of_hand >= 0 and view.hand else -KEEPING
    return best if merits.get(best, 0) > price or not view.handed else DONE


def discard(evaluator: Evaluator, _decision: Discard) -> Action:
    cards = evaluator.rules.scripts.all

    def merit(action: Action) -> float:
        keeps_well = cards[action.option].when or cards[action.option].effect == "copy"
        return 0.4 if keeps_well else _worth(evaluator, Played(action.option, evaluator.side))

    return min(evaluator.view.legal_actions(), key=merit)


def preselect(evaluator: Evaluator, decision: Preselect) -> Action:
    """Set the best card aside, unless one that need not wait is better now than the one that is due."""
    view, cards = evaluator.rules, evaluator.rules.scripts.all

    def merit(card: str) -> float:
        is_copy = decision.then and cards[card].do and cards[card].do[0].repeat
        return _worth(
            evaluator, decision.then.theirs if decision.then and is_copy else Played(card, view.side)
        )

    actions = view.legal_actions()
    quick = {action: merit(action.option) for action in actions if action.verb == "play"}
    if quick and max(quick.values()) > max(map(merit, view.set_aside)) + KEEPING:
        return highest(quick)
    # Half of the hand is left, to pick from in the next turn.
    if DONE in actions and view.picked_ahead(decision) >= min(2, len(view.hand) // 2):
        return DONE
    pledges = (action for action in actions if action.verb == "pledge")
    return max(pledges, key=lambda action: _worth(evaluator, Played(action.option, view.side)))


def play_as(evaluator: Evaluator, decision: PlayAs) -> Action:
    return max(
        evaluator.view.legal_actions(), key=lambda action: _worth_as(evaluator, decision.meaning(action))
    )


def _by_section(evaluator: Evaluator, card: str) -> dict[str, float]:
    names = evaluator.grid.section_names
    return {name: _worth(evaluator, Played(card, evaluator.side, name)) for name in names}


def pick(evaluator: Evaluator, decision: Pick) -> Action:
    """Our own cards are weighed. For any other pick, its author's `appeal` decides."""
    played = decision.scope.played
    card = evaluator.view.setup.rules.cards[played.card] if played else None
    if (
        played
        and card
        and card.do
        and decision.picking.effect.appeal
        and (played.within or card.effect == "heal")
    ):
        # These come up in most turns, and trying each answer would take longer than the rest of the turn.
        return evaluator.rules.rated(decision)[0]
    if played and card and not card.do:
        tactics = {"heal": _heal, "target": _strike, "section": _pick_section}
        return tactics[decision.kind](evaluator, decision, played, card)
    if decision.picking.kind == UNITS and decision.rest and isinstance(step := decision.rest[0], Ordering):
        return _pick_to_order(evaluator, decision, step)
    return evaluator.trials().best(evaluator.view.legal_actions())


def _pick_to_order(evaluator: Evaluator, decision: Pick, step: Ordering) -> Action:
    """The first unit may decide which others can join it, so that is tried. The rest go by their orders' worth."""
    view, actions = evaluator.view, evaluator.view.legal_actions()
    own = [action for action in actions if action.unit >= 0]
    if len(own) < len(actions) - (DONE in actions) or not own:
        return evaluator.trials().best(actions)
    values = evaluator.order_values(
        [view.unit(a.unit) for a in own], evaluator.rules.orders_from(decision, step)
    )
    ranked = [action for _, action in sorted(zip(values, own, strict=True), reverse=True)]
    return (
        ranked[0] if decision.taken or not evaluator.tries else evaluator.trials().best(ranked[:FIRST_PICKS])
    )


def _pick_section(evaluator: Evaluator, _decision: Pick, played: Played, _card: Card) -> Action:
    worth = _by_section(evaluator, played.card)
    return Action("section", option=highest(worth))


def name_units(evaluator: Evaluator, decision: NameUnits) -> Action:
    view = evaluator.view
    units = []
    for number in decision.candidates():
        if (piece := view.unit(number)).hex >= 0 and view.commands(piece):
            units.append(piece)
    if not units:
        return DONE
    # Start from a random unit, so that ties do not always fall to the same flank.
    turn = evaluator.stream.below(len(units))
    units = units[turn:] + units[:turn]
    if decision.obstacle:
        return Action("order", max(units, key=lambda piece: _digging(evaluator, piece)).number)
    return new_action("order", evaluator.next_to_order(decision, units).number)


def _heal(evaluator: Evaluator, _decision: Pick, _played: Played, card: Card) -> Action:
    view = evaluator.view
    actions = (action for action in view.legal_actions() if action != DONE)
    return max(actions, key=lambda action: _healing(evaluator, view.pieces[action.unit], card))


def _strike(evaluator: Evaluator, decision: Pick, played: Played, card: Card) -> Action:
    chain = _best_chain(evaluator, card, evaluator.rules.scope_for(played), decision.taken)[1]
    wanted = Action("target", target=chain[len(decision.taken)]) if chain != decision.taken else DONE
    return wanted if evaluator.view.allows(wanted) else evaluator.view.legal_actions()[0]


def play_now(evaluator: Evaluator, decision: PlayNow) -> Action:
    """An ambush is kept for a good shot. Any other card is tried."""
    view, first = evaluator.view, evaluator.view.legal_actions()[0]
    if view.setup.rules.cards[first.option].effect != "ambush":
        return evaluator.trials().best(view.legal_actions())
    attacker, piece = (view.pieces[number] for number in decision.scope.units[:2])
    return first if view.odds(piece, attacker).dice > 1 or 1 in (piece.figures, attacker.figures) else DONE


def discard_down(evaluator: Evaluator, _decision: DiscardDown) -> Action:
    """Give up a card that it has twice, or else the one whose zone is hardest to reach."""
    view, setup = evaluator.view, evaluator.view.setup

    def merit(action: Action) -> tuple[int, int]:
        zone = members(setup.zones.get(setup.rules.cards[action.option].zone, 0))
        far = min(
            (view.grid.distance[piece.hex][place] for piece in view.friends for place in zone), default=0
        )
        return view.further_hand.count(action.option), far

    return max(view.legal_actions(), key=merit)


TACTICS: dict[str, Callable[[Evaluator, Any], Action]] = {
    PlayCard.kind: play_card,
    HandOut.kind: hand_out,
    Discard.kind: discard,
    Preselect.kind: preselect,
    PlayAs.kind: play_as,
    NameUnits.kind: name_units,
    DiscardDown.kind: discard_down,
    "ambush": play_now,
    "play-now": play_now,
}
