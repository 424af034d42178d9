"""Which of the greedy bot's squads acts next, and when it plays a strategy card instead."""

from collections.abc import Callable
from functools import partial
from typing import Any

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.worth import worth
from hexwright.engine.core.actions import DONE, Action, new_action
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.language.effects.squad_verbs import STRATEGY
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.engine.rules.command.actions.system import TakeAction
from hexwright.schema.model.squads import Barrage, StrategyCard

STRAY = 0.2
"""The share of a barrage that a unit near it, and not beneath it, can expect."""
UNSEEN = 0.6
"""What a concealed unit is taken to be worth to a barrage."""
STALL = 0.05
"""A unit with nothing to do goes before those that would move, so that they meet an enemy who has acted."""
_WORTHWHILE = 0.018
"""What a scripted card must gain in a trial, beyond its price."""
_TURN = 0.04
"""What each place in the queue of units is worth."""
_MARKS = 3
"""How many hexes are looked into for a barrage."""
_OFTEN, _SELDOM = 3, 6
"""The actions after which a card is looked at again."""


def _barrage(commander: Commander, barrage: Barrage, place: int) -> float:
    """The units around a hex, the nearer the more, with friends counted against."""
    view, within = commander.view, commander.grid.within
    total, spread = 0.0, barrage.radius + (2 if barrage.drift == "high" else 1)
    area, beneath = within[spread][place], within[barrage.radius][place]
    for side, sign in ((1 - view.side, 1), (view.side, -1.5)):
        unseen = area & view.occupied[side]
        for unit in view.units_in(unseen, side) if unseen else ():
            profile, unseen = unit.condition.profile, unseen & ~(1 << unit.hex)
            exposed = (not barrage.suppressive) / (1 + profile.armor) if profile.vehicle else 1
            total += sign * exposed * worth(profile) * (1 if beneath >> unit.hex & 1 else STRAY)
        total += UNSEEN * (STRAY * unseen.bit_count() + (1 - STRAY) * (unseen & beneath).bit_count())
    return total * barrage.dice * (0.015 if barrage.drift == "high" else 0.04)


def _best_barrage(commander: Commander, barrage: Barrage, seen: int) -> tuple[float, int]:
    """Of the few enemy hexes that have the most enemies, and the fewest friends, around them."""
    near = commander.grid.within[barrage.radius + 1]

    def crowd(place: int) -> int:
        return (near[place] & commander.enemy).bit_count() - (near[place] & commander.friends).bit_count()

    marks = sorted(members(seen & commander.enemy), key=crowd)[-_MARKS * commander.candidates :]
    return max(((_barrage(commander, barrage, place), place) for place in marks), default=(0, -1))


def _use(commander: Commander, name: str, card: StrategyCard, next_up: Piece | None) -> tuple[float, int]:
    """What a card would gain, and the unit to play it on."""
    view = commander.view
    if card.effect == "artillery":
        return _best_barrage(commander, card.barrage, view.spotted())[0] if card.barrage.dice else 0, NO_UNIT

    def suits(piece: Piece) -> bool:
        return not card.who or not view.setup.combat.tags(piece).isdisjoint(card.who)

    if card.effect == "refresh":
        tired = [piece for piece in view.friends if piece.stance == "fatigued" and suits(piece)]
        return max(((commander.shot(piece), piece.number) for piece in tired), default=(0, NO_UNIT))
    if card.effect != "act" or next_up is None or not suits(next_up):
        return 0, NO_UNIT
    shot = commander.shot(next_up)
    if not card.may_move:
        marks = commander.prospect(next_up, next_up.hex)[1] if shot > commander.weights.good_shot else 0
        better = commander.best(view.attacks(next_up, next_up.hex, Orders(card=name), marks))[0]
        return better - shot, next_up.number
    if card.units > 1:
        return 0.15, next_up.number
    # Speed is for a unit with far to go and nothing to shoot at; fire on the move for one near the enemy.
    apt = not shot and not next_up.condition.shaken and commander.is_enemy_near(next_up, 7) == card.may_fire
    return 0.1 * (apt and commander.task(next_up).way.points[next_up.hex] > 4), next_up.number


def _scripted(commander: Commander, prices: dict[Action, int], next_up: Piece | None) -> Action | None:
    """A card with a script of its own is tried, beside a pass. The trial counts its price."""
    action = min(prices, key=prices.__getitem__, default=None)
    if not (action and commander.tries and commander.resources.can_play(action)):
        return None
    idle = Action("fatigue", next_up.number) if next_up else DONE
    gains = commander.trials().gains([action, idle])
    return action if gains[action] - gains[idle] > _WORTHWHILE else None


def _card(commander: Commander, next_up: Piece | None, fresh: int) -> Action | None:
    view, cards, tried = commander.resources, commander.view.setup.rules.strategy, commander.tried
    points, often, seldom = view.points, -(-fresh // _OFTEN), -(-fresh // _SELDOM)
    for held in view.strategy_cards:
        card = cards[name := held.card]
        # Cards that depend on the whole field are looked at only a few times in a round.
        mark, too_dear = (name, often if card.effect == "act" else seldom), ("too dear", name, points)
        if mark in tried or too_dear in tried or card.is_bought:
            continue
        if (card.do or card.effect != "act") and not view.may_afford(name):
            tried.add(too_dear)
            continue
        tried.add(mark)
        if card.do:
            if action := _scripted(commander, view.prices(name), next_up):
                return action
            continue
        gain, unit = _use(commander, name, card, next_up)
        if gain > 0.05 and (prices := view.prices(name)):
            action = min(prices, key=lambda each: prices[each] + 2 * (each.unit >= 0))
            price = commander.weights.point * prices[action] * (1 if points < 10 else 0.3)
            if gain > price and view.can_play(action):
                commander.picked = unit
                return action
    tried.add((often, points))
    return None


def _urgency(commander: Commander, piece: Piece) -> float:
    """Good shots go first, then those in front. Riders wait for their transport, and crews for their gun."""
    condition = piece.condition
    if condition.carrier != NO_UNIT:
        return -9
    profile, shaken, shot = condition.profile, condition.shaken, commander.shot(piece)
    if (
        shot > commander.weights.good_shot
        or profile.abilities.equipment
        or (profile.abilities.takes_over and shaken > 1)
    ):
        return shot + (commander.weights.vehicles if profile.vehicle else 0)
    if shaken and not profile.vehicle:
        return STALL
    return -commander.grid.distance[piece.hex][commander.task(piece).goal] / 100


def in_order(commander: Commander) -> list[Piece]:
    """The fresh units, the most urgent last. They are ranked once in a turn."""
    view, (turn, queue) = commander.view, commander.queue
    if turn == view.turns:
        queue = [piece for piece in queue if piece.stance == "fresh" and piece.hex != OFF]
    if turn != view.turns or not queue:
        fresh = [piece for piece in view.friends if piece.stance == "fresh"]
        queue = sorted(fresh, key=partial(_urgency, commander))
    commander.queue = view.turns, queue
    return queue


def activation(commander: Commander, piece: Piece) -> Action:
    return new_action("activate" if commander.view.can_act(piece) else "fatigue", piece.number)


def take_action(commander: Commander, _decision: TakeAction) -> Action:
    fresh = in_order(commander)
    has_looked = (-(-len(fresh) // _OFTEN), commander.resources.points) in commander.tried
    if not has_looked and (card := _card(commander, fresh[-1] if fresh else None, len(fresh))):
        commander.queue = -1, []
        return card
    if fresh and commander.candidates == 1:
        return activation(commander, fresh[-1])
    first = enumerate(reversed(fresh[-commander.candidates :]))
    return commander.settle(
        {activation(commander, piece): -_TURN * rank for rank, piece in first} or {DONE: 0}
    )


def pick(commander: Commander, decision: Pick) -> Action:
    """Our own strategy cards are weighed. Any other pick is tried."""
    view, (name, _) = commander.view, decision.scope.values.get(STRATEGY, ("", ""))
    card = view.setup.rules.strategy.get(name)
    if card is None or card.do:
        return commander.trials().best(view.legal_actions())
    if card.effect == "artillery":
        return Action("shell", hex=_aim(commander, card.barrage, decision.scope.values["seen"]))
    if commander.picked != NO_UNIT and commander.resources.can_play(
        meant := Action(decision.kind, commander.picked)
    ):
        return meant
    picks = [action for action in view.legal_actions() if action != DONE]
    return max(picks, key=lambda action: _urgency(commander, view.unit(action.unit)))


def _aim(commander: Commander, barrage: Barrage, seen: int) -> int:
    value, place = _best_barrage(commander, barrage, seen)
    return place if value > 0 else max(members(seen), key=lambda each: _barrage(commander, barrage, each))


TACTICS: dict[str, Callable[[Commander, Any], Action]] = {
    TakeAction.kind: take_action,
    "pick": pick,
    "shell": pick,
}
