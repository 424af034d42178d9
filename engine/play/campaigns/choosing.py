"""A bot's answers between battles.

An author's `appeal` decides where there is one. Otherwise each answer is tried, and the forces that it leaves are
weighed. This is far cheaper than a bot's own trials, which would cost as much as the battle.
"""

from collections.abc import Sequence

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.bots.judging.staging import LONGEST, EvenDice, offhand, rated
from hexwright.engine.bots.playing import play
from hexwright.engine.core.actions import DONE, Action, BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.steps import Decision
from hexwright.engine.language.effects.choices import Choose
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.language.formulas.values import Scope
from hexwright.engine.play.campaigns.interludes import ChooseWay, Interlude
from hexwright.engine.play.campaigns.plans import Way
from hexwright.engine.play.campaigns.stages import HANDS
from hexwright.engine.play.campaigns.standing import starting_counters
from hexwright.engine.play.campaigns.words import STANDING
from hexwright.schema.model.campaigns import END

TRIED = 8
"""The most answers that are tried."""
SCOUTED = 12
"""Games that tell how a battle tends to go."""
AS_GOOD = 0.2
"""Battles whose win rates are so close are taken by lot: a dozen games cannot tell them apart."""
# In units at full strength.
POINT, CARD, TOKEN, BADGE, COVER, OBSTACLE, EXPERIENCE = 0.6, 0.4, 0.3, 0.25, 0.1, 0.05, 0.1


def bots_answer(interlude: Interlude, bots: Sequence[str], seed: int, answered: int = 0) -> list[Action]:
    """Play on until a side that has no bot is asked, or nobody is. `answered` is how many answers came before."""
    answers: list[Action] = []
    while (decision := interlude.decision) and (bot := bots[decision.side]):
        stream = Stream.named(
            seed, f"bot/{len(interlude.game.state[STANDING].results)}/{answered + len(answers)}"
        )
        answers.append(_choose(interlude, decision, bot, stream))
        interlude.answer(answers[-1])
    return answers


def _choose(interlude: Interlude, decision: Decision, bot: str, stream: Stream) -> Action:
    game = interlude.game
    if bot == "random":
        return stream.choice(game.legal_actions())
    if isinstance(decision, ChooseWay):
        return _way(interlude, decision, stream)
    actions = list(stream.shuffled(rated(game, decision)))
    if any(action.hex != OFF for action in actions):
        return _best_hex(game, decision, [action for action in actions if action.hex != OFF])
    is_rated = (isinstance(decision, Pick) and decision.picking.effect.appeal) or (
        isinstance(decision, Choose) and any(option.appeal for option in decision.options)
    )
    if is_rated or not actions[1:]:
        return actions[0]
    # What a side starts with some of is there to be spent.
    tokens = [
        name for name, each in starting_counters(interlude.plan.campaign).items() if each[1:] and any(each)
    ]
    return max(_distinct(game, actions), key=lambda action: _tried(game, action, decision.side, tokens))


def _way(interlude: Interlude, decision: ChooseWay, stream: Stream) -> Action:
    side, plan = decision.side, interlude.plan
    is_rated = any(way.appeal for way in decision.ways.values())

    def merit(way: Way) -> float:
        if is_rated:
            return way.appeal(Scope(interlude.game, side)) if way.appeal else 0
        if way.link.to == END:
            points = interlude.points()
            return 0.5 if points[0][0] == points[1][0] else float(points[side][0] > points[1 - side][0])
        fixture = plan.fixtures[way.link.to]
        if fixture.odds is None:
            outcomes = [play(fixture.setup, seed).outcome() for seed in range(SCOUTED)]
            first, second = (
                sum(bool(o and o.winner == it.id) for o in outcomes) for it in fixture.setup.sides
            )
            fixture.odds = first / SCOUTED, second / SCOUTED
        return fixture.odds[side]

    merits = {number: merit(way) for number, way in decision.ways.items()}
    least = max(merits.values()) - AS_GOOD * (not is_rated)
    return Action("way", amount=stream.choice([number for number, each in merits.items() if each >= least]))


def _rings(game: Game, side: int) -> list[int]:
    """The masks of the hexes within 0, 1, 2… of an enemy."""
    rings = [game.occupied[1 - side] or game.setup.own_edges[1 - side]]
    while (wider := game.grid.spread(rings[-1])) != rings[-1]:
        rings.append(wider)
    return rings


def _gap(rings: list[int], place: int) -> int:
    return next((far for far, ring in enumerate(rings) if ring >> max(0, place) & 1), 0)


def _best_hex(game: Game, decision: Decision, actions: list[Action]) -> Action:
    """For its own: where no figure is lost, in cover, and near the enemy but not beside it. For an enemy, the worst."""
    side = next((game.pieces[action.unit].side for action in actions if action.unit >= 0), decision.side)
    rings, losses, goals = _rings(game, side), getattr(decision, "losses", {}), game.victory.goals(game, side)

    def merit(action: Action) -> float:
        cover = game.ground.tiles[action.hex].cover[side, "infantry", 0].amount
        far = abs(_gap(rings, action.hex) - 2)
        return float(cover + 2 * (action.hex in goals) - far / 2 - 10 * losses.get(action.hex, 0))

    return (max if side == decision.side else min)(actions, key=merit)


def _distinct(game: Game, actions: list[Action]) -> list[Action]:
    """Of units that are alike, only the nearest to the enemy and the furthest. Of many numbers, a spread."""
    rings, alike = [_rings(game, side) for side in (0, 1)], dict[object, list[tuple[int, Action]]]()
    for action in sorted(actions, key=lambda action: action.amount):
        piece = game.pieces[number] if (number := max(action.unit, action.target)) >= 0 else None
        sort = (piece.side, piece.troops.type, piece.troops.badge, piece.figures) if piece else action
        alike.setdefault((sort, action.amount), []).append(
            (_gap(rings[piece.side], piece.hex) if piece else 0, action)
        )
    found = list(dict.fromkeys(pick(each)[1] for each in alike.values() for pick in (min, max)))
    return [*found[:: 1 + len(found) // TRIED], found[-1], *[DONE] * (DONE in actions)]


def _tried(game: Game, action: Action, side: int, tokens: list[str]) -> float:
    """With dice of its own, since a bot may not know the real ones."""
    total = 0.0
    for sample in range(6):
        trial = game.copy()
        trial.dice = dice = EvenDice(sample)
        try:
            trial.apply(action)
            for _ in range(LONGEST):
                if (decision := trial.decision) is None or len(trial.stack) == 1:
                    break
                trial.apply(offhand(trial, decision))
        except BrokenRule:
            return float("-inf")
        total += _worth(trial, side, tokens) - _worth(trial, 1 - side, tokens)
        if not dice.drawn:
            return total
    return total / 6


def _worth(game: Game, side: int, tokens: list[str]) -> float:
    counters, outcome, rings = game.setup.counters, game.outcome(), _rings(game, side)
    earned = [name for name, counter in counters.all.items() if counter.per == "unit"]

    def unit(piece: Piece) -> float:
        # The last figures matter most, and so do the units that are nearest to the enemy.
        strength = (piece.figures / piece.full) ** 0.7 * (
            0.7 + sum(piece.kind.dice) / 25 + piece.kind.move / 20
        )
        cover = game.ground.tiles[piece.hex].cover[side, "infantry", 0].amount
        extras = BADGE * bool(piece.troops.badge) + COVER * cover
        extras += EXPERIENCE * sum(counters.get(game, name, piece.number) for name in earned)
        return float((strength + extras) * (1 + 0.2 / (1 + _gap(rings, piece.hex))))

    worth = sum(map(unit, game.army[side])) + POINT * game.scores[side] + CARD * game.state[HANDS][side]
    worth += TOKEN * sum(max(0, counters.get(game, name, side)) ** 0.5 for name in tokens)
    printed = game.setup.ground.tiles
    laid = sum(
        game.ground.tiles[place] is not printed[place]
        for place in members(game.grid.spread(game.occupied[side]))
    )
    return float(
        worth + OBSTACLE * laid + 100 * bool(outcome and outcome.winner == game.setup.sides[side].id)
    )
