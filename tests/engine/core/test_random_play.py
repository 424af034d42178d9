"""Whatever is played, and on whatever validates, the invariants hold and the game ends."""

import random
from collections import Counter

import pytest

from hexwright.engine.bots.playing import play, summary
from hexwright.engine.checks import prepare, validate
from hexwright.engine.core import game as kernel
from hexwright.engine.core.actions import Action
from hexwright.engine.play import logs
from hexwright.engine.play.history import History
from hexwright.engine.rules.command.cards import deck
from hexwright.engine.text.narration import tell
from hexwright.schema.base.problems import errors_in
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.opening import open_scenario
from support.battle import facts, position
from support.boards import random_scenario

RANDOM = {"allies": "random", "axis": "random"}
VERBS = [
    "play",
    "order",
    "move",
    "exit",
    "battle",
    "clear",
    "retreat",
    "take-ground",
    "place",
    "heal",
    "done",
]
CARDS = list(rules_for(position()).cards)


class Umpire:
    """An observer that checks the table after every action, and tries out some near misses."""

    def __init__(self, seed, cards=60):
        self.chance, self.cards = random.Random(seed), cards
        self.history = None

    def __call__(self, game, action, events):
        self.history = self.history or History(game.copy())
        self.history.follow(game, action, events)
        on_map = [piece for piece in game.pieces if piece.status == "on-map"]
        assert game.combat.stacking > 1 or len({piece.hex for piece in on_map}) == len(on_map)
        for side in (0, 1):
            assert game.army[side] == [piece for piece in on_map if piece.side == side]
            assert game.occupied[side] == sum({1 << piece.hex for piece in game.army[side]})
            assert game.scores[side] >= 0
        assert all(0 < piece.figures <= piece.full for piece in on_map)
        assert all(game.setup.scenario.on_map(game.grid.hexes[piece.hex]) for piece in on_map)
        if deck.DECK in game.state and self.cards:
            piles = (deck.DECK, deck.DISCARDS, deck.IN_PLAY, *deck.HANDS)
            assert sum(len(game.state[pile]) for pile in piles) == self.cards
        actions = game.legal_actions()
        assert bool(actions) == (game.outcome() is None) == (game.to_act is not None)
        assert len(set(actions)) == len(actions)
        if actions:
            legal = self.chance.choice(actions)
            assert not game.refusal(legal)
            assert game.decision.prompt(game) and game.decision.label(game, legal)
            doubtful = self._near_miss(game, legal)
            assert (doubtful in actions) == (not game.refusal(doubtful)), doubtful

    def _near_miss(self, game, action):
        choices = {
            "verb": VERBS,
            "unit": range(-1, len(game.pieces)),
            "target": range(-1, len(game.pieces)),
            "hex": [-1, *game.grid.hexes],
            "option": ["", "wire", *CARDS],
            "amount": [0, 1],
        }
        field = self.chance.choice(Action._fields)
        return action._replace(**{field: self.chance.choice(choices[field])})


def replays(game, umpire, folder):
    logs.GameFile(folder / "game.json").save(umpire.history)
    replayed = logs.replay(folder / "game.json")
    again = replayed.game
    return (
        replayed.differs_at is None
        and summary(again) == summary(game)
        and facts(again)[:4] == facts(game)[:4]
    )


@pytest.mark.parametrize("seed", range(30))
def test_random_play_on_random_scenarios(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "TURN_LIMIT", 60)
    drafts = (random_scenario(1000 * seed + attempt) for attempt in range(20))
    scenario = next(draft for draft in drafts if not errors_in(validate(draft)))
    umpire = Umpire(seed)
    game = play(scenario, seed, {"allies": "random", "axis": ["random", "greedy"][seed % 2]}, umpire)
    assert game.outcome()
    assert seed % 5 or replays(game, umpire, tmp_path)


@pytest.mark.parametrize("name", library.files_of("scenario"))
def test_random_play_on_the_bundled_scenarios(name, tmp_path, monkeypatch):
    scenario = open_scenario(name).scenario
    monkeypatch.setattr(
        kernel, "TURN_LIMIT", 120 if scenario.board.rows * scenario.board.columns < 200 else 16
    )
    rules = rules_for(scenario)
    umpire = Umpire(name, sum(card.count for card in rules.cards.values()))
    game = play(scenario, 1, {side.id: "random" for side in scenario.sides}, umpire)
    assert game.outcome()
    assert replays(game, umpire, tmp_path)


def test_a_seed_gives_the_same_game_every_time():
    setup = prepare(open_scenario("pegasus-bridge").scenario)

    def story(seed):
        lines = Counter()
        play(setup, seed, None, lambda game, _, events: lines.update(tell(game, event) for event in events))
        return lines

    assert story(1) == story(1) != story(2)


def all_units(**changes):
    return {"units": dict.fromkeys(("infantry", "armor", "artillery"), changes)}


def deck_of(*cards, **changes):
    return {"cards": {name: {"count": cards.count(name), **changes} for name in CARDS}}


ODD_RULES = {
    "no movement": all_units(move=0, move_and_battle=0),
    "huge moves": all_units(move=20, move_and_battle=20, retreat=9, ignore_flags=30),
    "no dice": all_units(dice=[]),
    "zero dice": all_units(dice=[0, 0]),
    "one figure": all_units(figures=1, medals=0, dice=[30] * 12, takes_ground=True, overruns=True),
    "unhittable": all_units(hit_by=[]),
    "a die of flags": {"die": ["infantry", "armor", "grenade", "star", *["flag"] * 20]},
    "nothing is passable": {"terrain": {"open": {"impassable": True}}},
    "two cards": deck_of("recon-left", "assault-centre"),
    "only ambushes": deck_of("ambush", "ambush", "counter-attack"),
    "only tactics": deck_of("air-power", "medics-and-mechanics", "their-finest-hour", "dig-in", "ambush"),
    "cards that order nobody": deck_of(*CARDS, units=0, dice=0, battles=0),
    "cards that do everything": deck_of(*CARDS, draw=9, move_after=2, battles=3, one_section=True, bonus=-1),
}


@pytest.mark.parametrize("size", ["2x2", "5x4"])
@pytest.mark.parametrize("odd", ODD_RULES)
def test_whatever_validates_plays_to_its_end(odd, size, monkeypatch):
    monkeypatch.setattr(kernel, "TURN_LIMIT", 24)
    sides = [{"id": "allies", "cards": 1, "draws": [9]}, {"id": "axis", "seat": "top", "cards": 1}]
    more = {"reinforcements": []} if odd == "nothing is passable" else {}
    drafts = (
        random_scenario(f"{odd} {n}", size, rules=ODD_RULES[odd], sides=sides, **more) for n in range(20)
    )
    setup = prepare(next(draft for draft in drafts if not errors_in(validate(draft))))
    for seed, bots in enumerate([RANDOM, {}, {"axis": "random"}]):
        assert play(setup, seed, bots, Umpire(seed, cards=0)).outcome()
