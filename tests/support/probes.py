"""A small, crowded battle that has one of every record, and a way to tell whether a change to it shows in play."""

import random
from functools import cache

from hexwright.engine.core.actions import BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import freeze, merged
from hexwright.schema.model.scenario import read_scenario
from support.variants import data

STEPS, SEEDS = 120, 12
"""How long a change is looked for."""

_SCENARIO = """
ruleset: none
board: {size: 7x5}
sides:
  - {id: allies, seat: bottom, cards: 3, medals: 99, headquarters: {points: 9, decks: [plans], operations: [drill]}}
  - {id: axis, seat: top, cards: 3, medals: 99}
map:
  legend: {G: ground, H: high}
  rows: [". . G . . . G", " G . . H G .", ". . G . . G .", " . G H . . G", "G . . . G . ."]
obstacles:
  - {at: C3, type: thing, side: axis}
  - {at: E3, type: thing, side: axis}
  - {at: D4, type: thing, side: axis}
  - {at: B2, type: thing, side: axis}
  - {at: D3, type: junk}
  - {at: C2, type: junk}
paths: [{type: way, route: B5 B4 B3 B2 C1}, {type: way, route: E5 E4 F3 E2}]
edges:
  - {type: line, between: D3 D4}
  - {type: line, between: C4 D3}
  - {type: line, between: D3 C2}
  - {type: line, between: E3 E2}
  - {type: line, between: D3 E3}
units:
  - {at: D4, side: allies, type: foot}
  - {at: B4, side: allies, type: foot, badge: mark}
  - {at: E4, side: allies, type: tank}
  - {at: C4, side: allies, type: foot}
  - {at: D3, side: axis, type: foot, badge: mark}
  - {at: C2, side: axis, type: foot}
  - {at: E2, side: axis, type: tank}
  - {at: F3, side: axis, type: foot, badge: mark}
medals: [{at: C3 D3 E3}]
zones:
  - {id: middle, hexes: B3 C3 D3 E3 D4}
  - {id: hq, kind: general, side: allies, hexes: D4}
  - {id: their-hq, kind: general, side: axis, hexes: D3}
  - {id: out, kind: exit, hexes: A3 B3}
reinforcements: [{id: late, side: allies, zone: middle, units: [foot]}]
"""
_RULES = """
units:
  foot:
    {class: infantry, figures: 4, move: 3, move_and_battle: 1, dice: [3, 2, 1], hit_by: [hit], symbol: hit,
     takes_ground: true, stats: {figures: [man, man, man, man]}}
  tank:
    class: armor
    figures: 3
    move: 3
    move_and_battle: 3
    dice: [3, 3]
    hit_by: [hit]
    takes_ground: true
    overruns: true
    stats:
      {vehicle: true, armor: 2, against_squads: {range: 3, firepower: 4}, against_vehicles: {range: 3, firepower: 4}}
figures:
  man: {against_squads: {range: 2, firepower: 1}, against_vehicles: {range: 1, firepower: 1}}
  regular: {extends: man}
  other: {against_squads: {range: 3, firepower: 2}}
traits: {quick: {move: 1}}
badges: {mark: {}, swift: {modifiers: {far: {changes: move, by: 1}}}}
terrain: {open: {}, ground: {cover: {infantry: 1}, stats: {cover: 1}}, high: {height: 1}}
obstacles: {thing: {}, junk: {stops: true}}
paths: {way: {}}
edges: {line: {}}
cards:
  all: {count: 12, units: 99}
  card: {count: 12, units: 2}
strategy: {plan: {}, spare: {cost: 2}}
operations: {drill: {}, zeal: {modifiers: {far: {changes: move, by: 1}}}}
decks: {plans: {cards: [plan], copies: 9}, spares: {cards: [spare]}}
"""
_DIE = ["hit", "star", "star", "miss", "flag", "flag"]


@cache
def stage(command, combat, victory, has_die):
    rules = {"command": command, "combat": combat, "victory": victory, "die": _DIE * has_die}
    # In a variant, no rule can be taken for a copy of a bundled one.
    variant = {"embedded": {"id": "probe", "name": "Probe", "rules": data(_RULES)}}
    return freeze({**data(_SCENARIO), "rules": rules, "variants": [variant]})


def placed(path):
    """A dotted path as keys of the stage. One that starts with `rules` is in its variant."""
    keys = tuple(int(key) if key.isdigit() else key for key in path.split("."))
    return ("variants", 0, "embedded", *keys) if keys[0] == "rules" else keys


def put(whole, keys, value):
    """The data with a value laid over what is at a path."""
    if not keys:
        return merged(whole, value)
    key, *rest = keys
    if isinstance(key, int):
        items = list(whole or ())
        items[key : key + 1] = [put(items[key] if key < len(items) else None, rest, value)]
        return items
    whole = {"card": whole} if isinstance(whole, str) else whole or {}
    return {**whole, key: put(whole.get(key), rest, value)}


def setup_of(scenario):
    return assemble(read_scenario(scenario))


def course(setup, seed):
    """All that can be seen of a game between random players, a step at a time."""
    game, chance = Game(setup, seed), random.Random(seed)
    for step in range(STEPS):
        actions = game.legal_actions()
        units = [(p.hex, p.figures, p.stance, p.hidden) for p in game.pieces]
        yield [event[:8] for event in game.events], actions, game.to_act, units, game.scores.copy()
        for piece in game.army[0] + game.army[1] if step % 16 == 2 else ():
            yield game.combat.reach(game, piece)[:2]
            yield [
                (unit.number, dice)
                for unit, dice in game.combat.targets(game, piece, piece.hex, PLAIN_ORDERS)
            ]
        if not actions:
            return
        verbs = sorted({action.verb for action in actions})
        verb = chance.choices(verbs, [0.2 if verb in ("done", "pass") else 1 for verb in verbs])[0]
        try:
            game.apply(chance.choice([action for action in actions if action.verb == verb]))
        except BrokenRule:
            return


class Courses:
    """The games of one scenario, each played only as far as it has been needed."""

    def __init__(self, scenario):
        setup = setup_of(scenario)
        self.games = [([], course(setup, seed)) for seed in range(SEEDS)]

    def differ_from(self, setup):
        for seed, (seen, rest) in enumerate(self.games):
            for number, sight in enumerate(course(setup, seed)):
                if number == len(seen):
                    seen.append(next(rest, None))
                if seen[number] != sight:
                    return True
        return False
