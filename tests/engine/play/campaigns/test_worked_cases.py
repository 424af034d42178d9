"""Published campaigns' rules, each with numbers that were worked out by hand."""

import pytest

from hexwright.engine.bots.playing import play_on
from hexwright.engine.core.game import Game
from hexwright.engine.play.campaigns.interludes import Interlude
from hexwright.engine.play.campaigns.openings import game_of
from hexwright.engine.play.campaigns.standing import Result, with_result
from support.campaigns import FIELD, choosing, load_dice, planned, started, won

ALLIES, AXIS = 0, 1
FOUR = """
battles:
  - {id: one, scenario: field.yaml, next: [two]}
  - {id: two, scenario: field.yaml, next: [three]}
  - {id: three, scenario: field.yaml, next: [{winner: axis, to: four}, end]}
  - {id: four, scenario: field.yaml}
"""
FALAISE = """
sides:
  - {id: allies, counters: {tokens: TOKENS}, track: [-1, 0, 1, 1, 2]}
  - {id: axis, counters: {tokens: 0, special: 1}, track: [0]}
battles:
  - {id: one, scenario: field.yaml, next: [two]}
  - {id: two, scenario: field.yaml, next: [three]}
  - {id: three, scenario: field.yaml, before: [{change: tokens, for: allies}, {change: tokens, for: axis}]}
"""
NO_OFFER = "infantry infantry"
"""To a side with no token."""


def falaise(folder, tokens=2, **options):
    return started(folder, FALAISE.replace("TOKENS", str(tokens)), kit=True, **options)


def labels(progress):
    return [option.label for option in progress.question.options]


def units(progress, side):
    return sorted((unit.type, unit.figures) for unit in progress.scenario.units if unit.side == side)


@pytest.mark.parametrize(("winners", "then"), [((AXIS, AXIS, ALLIES), ""), ((ALLIES, ALLIES, AXIS), "four")])
def test_branch(tmp_path, winners, then):
    progress = started(tmp_path, FOUR)
    for winner in winners:
        progress = won(progress, winner)
    assert (progress.battle, progress.ending is None) == (then, bool(then))


@pytest.mark.parametrize(("winner", "tokens"), [(ALLIES, [1, 2]), (AXIS, [0, 1])])
def test_tokens(tmp_path, monkeypatch, winner, tokens):
    stars = "star " * 5
    load_dice(monkeypatch, f"infantry armor {NO_OFFER}", stars + NO_OFFER * 2, stars + "star")
    progress = choosing(
        falaise(tmp_path), "Infantry", "Bring on the infantry", "D5", "Armor", "Leave it in staging"
    )
    assert progress.standing.counters["tokens"][ALLIES] == 0
    progress = won(progress, winner)
    held = [progress.standing.counters["tokens"][ALLIES]]
    while progress.question:
        progress = progress.answered(len(progress.question.options) - 1)
    assert progress.standing.counters["tokens"][ALLIES] == held[0]
    assert [*held, won(progress, AXIS).standing.counters["tokens"][ALLIES]] == tokens


@pytest.mark.parametrize(
    ("answers", "new"),
    [
        (("Infantry", "Bring on the infantry"), "infantry"),
        (("Keep the token", "Armor", "Bring on the armor"), "armor"),
    ],
)
def test_reserves_one_token_buys_one_of_two(tmp_path, monkeypatch, answers, new):
    load_dice(monkeypatch, f"infantry armor {NO_OFFER}")
    progress = choosing(falaise(tmp_path, 1), *answers, "D5")
    assert progress.is_ready
    assert [(unit.type, unit.at.label) for unit in progress.scenario.units[4:]] == [(new, "D5")]


def test_reserves_a_star_makes_it_elite(tmp_path, monkeypatch):
    load_dice(monkeypatch, f"star armor {NO_OFFER}")
    progress = falaise(tmp_path, 1)
    assert labels(progress) == ["Elite armor", "Keep the token"]
    progress = choosing(progress, "Elite armor", "Bring on the elite armor", "D5")
    assert [piece.figures for piece in progress.new_game().game.army[ALLIES]] == [4, 3, 4]


def test_reserves_with_no_token_only_sandbags(tmp_path, monkeypatch):
    load_dice(monkeypatch, f"flag grenade {NO_OFFER}")
    progress = choosing(falaise(tmp_path, 0), "Rangers at C4")
    assert progress.is_ready and len(progress.scenario.units) == 4
    assert [(each.type, each.at.label) for each in progress.scenario.obstacles] == [("sandbag", "C4")]


def after(plan, *winners):
    standing = plan.start
    for battle, winner in zip(("one", "two", "three"), winners, strict=False):
        standing = with_result(plan.campaign, standing, Result(battle=battle, winner=winner))
    return Interlude(plan, standing, 1)


def test_event_dice(tmp_path):
    interlude = after(planned(tmp_path, FOUR, kit=True), ALLIES, ALLIES, AXIS)
    while interlude.decision:
        interlude.answer(interlude.game.legal_actions()[0])
    rolls = [line.text.split(": ") for line in interlude.story if "for events" in line.text]
    assert [(who.split()[0], len(faces.split(","))) for who, faces in rolls] == [("Allies", 4), ("Axis", 3)]


def test_order(tmp_path, monkeypatch):
    lone = FIELD.partition("  - {at: C2")[0] + "  - {at: D1, side: axis, type: artillery}\n"
    load_dice(monkeypatch, "", "grenade flag star star star")
    interlude = after(planned(tmp_path, FOUR, lone, kit=True), AXIS)
    assert [piece.figures for piece in interlude.game.army[AXIS]] == [1]


@pytest.mark.parametrize("is_simulated", [False, True])
def test_stars(tmp_path, monkeypatch, is_simulated):
    load_dice(monkeypatch, f"{NO_OFFER} {NO_OFFER}", f"star star star star star {NO_OFFER} {NO_OFFER}")
    far = FIELD.replace("medals: 2", "medals: 9").replace("type: armor", "type: armor, figures: 40")
    progress = won(falaise(tmp_path, 0, field=far), AXIS)
    assert [side.cards for side in progress.scenario.sides] == [2, 3]
    game = Game(progress.new_game().setup, 3)
    if is_simulated:
        game = game_of(progress.plan.fixtures["two"], progress._now.game, 3)
    hands = {}

    def watch(game, _action, _events):
        if game.decision and game.decision.kind == "card" and game.active == AXIS:
            hands[game.round] = len(game.command.hand(game, AXIS))
        if len(hands) == 4:
            raise StopIteration

    with pytest.raises(StopIteration):
        play_on(game, {}, watch)
    assert list(hands.values()) == [3, 4, 5, 5]


@pytest.mark.parametrize(
    ("objectives", "points", "winner"),
    [((2, 0, 1), (15, 14), ALLIES), ((0, 0, 0), (13, 14), AXIS), ((3, 1, 2), (16, 14), ALLIES)],
)
def test_score(tmp_path, objectives, points, winner):
    progress = falaise(tmp_path, seats=("greedy", "greedy"))
    for side, medals, held in zip((ALLIES, AXIS, ALLIES), ((6, 4), (2, 5), (6, 5)), objectives, strict=True):
        progress = won(progress, side, medals, objectives=(held, 0))
    assert (progress.ending.points, progress.ending.winner) == (points, winner)


@pytest.mark.parametrize(
    ("percent", "rule", "gold"), [(80, "max(gold, 100)", [79, 100]), (40, "gold + 100", [40, 140])]
)
def test_wesnoth(tmp_path, percent, rule, gold):
    text = f"""
        counters: {{gold: {{start: 50}}, kept: {{}}}}
        battles:
          - id: one
            scenario: field.yaml
            after:
              - {{change: gold, by: (20 - rounds) * (10 * 1 + 2)}}
              - {{set: gold, to: ceil(gold * {percent} / 100)}}
              - {{set: kept, to: gold}}
            next: [two]
          - {{id: two, scenario: field.yaml, before: [{{set: gold, to: "{rule}"}}]}}
    """
    counters = won(started(tmp_path, text), ALLIES, rounds=16).standing.counters
    assert [*counters["kept"], *counters["gold"]] == gold
