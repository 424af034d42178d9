"""Games in which the network's choices are drawn at random by their scores, and recorded for learning."""

import gc
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hexwright.engine.base.chance import Stream
from hexwright.engine.bots.greedy import Greedy
from hexwright.engine.bots.greedy.squads.estimates import estimates_of
from hexwright.engine.bots.greedy.squads.worth import strength
from hexwright.engine.bots.search.squads import Scout
from hexwright.engine.bots.search.squads.description import Description
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.schema.opening import open_scenario

MARGIN = 0.2
"""What is added to a win for the share of all strength that is left to the side."""
LONGEST = 80
"""Turns after which a game is taken for a draw."""
UNIT_FEATURES = 20
Weights = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Those of the hidden layer, its bias, and the output."""


class Choice(NamedTuple):
    features: np.ndarray
    priors: np.ndarray
    chances: np.ndarray
    taken: int
    units: np.ndarray
    """Every unit on the map, secrets and all, to judge the position by."""
    luck: list[float]
    """How the dice then fell until the next choice, beside their average: in its own attacks, and the enemy's."""


class Episode(NamedTuple):
    choices: list[Choice]
    won: float
    reward: float


@cache
def _setup(name: Path | str) -> Setup:
    gc.set_threshold(50_000)
    return prepare(open_scenario(name).scenario)


def _units(game: Game, side: int, goals: list[int]) -> np.ndarray:
    land, estimates, pieces = land_of(game), estimates_of(game.setup), game.army[0] + game.army[1]
    sorts = {piece: estimates.sorts[piece.condition, True][land.tiles[piece.hex]] for piece in pieces}
    danger, danger_now, best, at_goal = (dict.fromkeys(pieces, 0.0) for _ in range(4))
    for piece in pieces:
        seen, fire, distance = (
            land.seen[piece.hex],
            estimates.of[piece.condition],
            game.grid.distance[piece.hex],
        )
        for enemy in game.army[1 - piece.side] if seen & game.occupied[1 - piece.side] else ():
            if seen >> enemy.hex & 1 and (share := fire[sorts[enemy]].still[distance[enemy.hex]]):
                danger[enemy] += share
                danger_now[enemy] += share * (piece.stance == "fresh")
                best[piece] = max(best[piece], share)
                at_goal[piece] = max(at_goal[piece], share * (enemy.hex in goals))
    rows = []
    for piece in pieces:
        (profile, shaken, _, _), place, enemy_hexes = (
            piece.condition,
            piece.hex,
            game.occupied[1 - piece.side],
        )
        away = min(map(game.grid.distance[place].__getitem__, goals), default=4)
        kind = (strength(piece) / 2, profile.vehicle, profile.heavy_weapon or profile.abilities.equipment)
        state = (shaken == 1, shaken == 2, piece.stance == "fresh", piece.stance == "op-fire", piece.moved)
        ground = (away / 6, away == 0, away < piece.kind.move, land.shelter[land.tiles[place]].cover / 3)
        watchers = (land.seen[place] & enemy_hexes & game.grid.within[6][place]).bit_count()
        contact = (watchers / 3, bool(game.grid.within[1][place] & enemy_hexes))
        fight = (danger[piece], danger_now[piece], best[piece], at_goal[piece])
        rows.append(
            (
                1 if piece.side == side else -1,
                *kind,
                *state,
                *ground,
                *contact,
                *[min(2, 2.5 * each) for each in fight],
                away == 1,
            )
        )
    return np.array(rows, np.float32)


def _note_luck(events: list[Event], side: int, luck: list[float]) -> None:
    for event in events:
        if event.kind in ("attacked", "defended", "fought-back"):
            needs = {"attacked": event.amount, "defended": 5, "fought-back": 4}[event.kind]
            surplus = sum(int(face) >= needs for face in event.words) - len(event.words) * (7 - needs) / 6
            is_ours = event.side == side
            luck[is_ours == (event.kind == "defended")] += surplus if is_ours else -surplus


def episode(name: Path | str, side: int, seed: int, weights: Weights) -> Episode:
    """One game against `greedy`."""
    game, random, choices = Game(_setup(name), seed), np.random.default_rng(seed), list[Choice]()
    goals = list(game.victory.goals(game, 0) | dict(game.victory.goals(game, 1)))

    class Explorer(Scout):
        def pick(self, actions: list[Action], descriptions: list[Description], priors: list[float]) -> Action:
            features = np.array([sum(parts, ()) for parts in descriptions], np.float32)
            scores = np.maximum(0, features @ weights[0] + weights[1]) @ weights[2] + priors
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            taken = min(len(actions) - 1, int(chances.cumsum().searchsorted(random.random())))
            units = _units(game, side, goals)
            choices.append(Choice(features, np.array(priors, np.float32), chances, taken, units, [0, 0]))
            return actions[taken]

    class Learner(Greedy):
        commander_kind = Explorer

    views = [game.view(each.id) for each in game.setup.sides]
    bots = [(Learner if n == side else Greedy)(Stream.named(seed, f"bot/{n}")) for n in (0, 1)]
    while (decision := game.decision) and game.turns <= LONGEST:
        events = game.apply(bots[decision.side].choose(views[decision.side]))
        _note_luck(events, side, choices[-1].luck if choices else [0, 0])
    outcome = game.outcome()
    won = 0.5 if not (outcome and outcome.winner) else float(outcome.winner == game.setup.sides[side].id)
    ours, theirs = (sum(map(strength, game.army[each])) for each in (side, 1 - side))
    return Episode(choices, won, won + MARGIN * ours / (ours + theirs + 1))
