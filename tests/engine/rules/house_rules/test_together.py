"""The house rules on a real battle: alone, and all at once."""

from dataclasses import replace

import pytest

from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.bots import make_bot
from hexwright.engine.checks import prepare, validate
from hexwright.engine.core.game import Game
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile
from hexwright.engine.text.narration import tell
from hexwright.schema.base.problems import errors_in
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.model.scenario import Zone
from hexwright.schema.opening import open_scenario
from support.battle import facts

RULES = """
    evade line-command bidding secret-objectives battle-back set-spears orders-by-command rally-to-the-colours
    fortune heavy-shields not-a-step-back panic shoot-and-scoot seize-the-moment smoke plotted-barrage
    suppression hidden-mines combat-cards event-deck low-on-shells
"""
BADGES = ("commander", "heavy-shields", "not-a-step-back")


@pytest.fixture(scope="module")
def everything():
    scenario = open_scenario("sword-beach").scenario
    for name in RULES.split():
        scenario = switch_on(scenario, name)
    units = [replace(unit, badge=unit.badge or BADGES[n % 3]) for n, unit in enumerate(scenario.units)]
    zones = [Zone(id=f"objective-{n}", hexes=(unit.at,)) for n, unit in enumerate(scenario.units[-4:], 1)]
    return replace(scenario, units=tuple(units), zones=tuple(zones))


def test_none_clashes_with_another(everything):
    assert validate(everything) == []


def test_secret_objectives_names_the_zones_that_it_needs():
    errors = errors_in(validate(switch_on(open_scenario("sword-beach").scenario, "secret-objectives")))
    assert [f"no zone called “objective-{n}”" in each.message for n, each in enumerate(errors, 1)] == [
        True
    ] * 4


@pytest.mark.parametrize(("bot", "steps"), [("greedy", 100), ("random", 100), ("search", 12)])
@pytest.mark.thorough
def test_bots_play_them_all_and_the_game_is_saved_and_opened(everything, tmp_path, monkeypatch, bot, steps):
    monkeypatch.setattr("hexwright.engine.bots.search.ROLLOUTS", 1)
    history = History(Game(prepare(everything), 2))
    bots = {player: make_bot(bot, 2, player) for player in history.game.setup.players}
    while (player := history.game.to_act) and len(history) < steps:
        game = history.game
        assert game.decision.prompt(game) and game.decision.label(game, game.legal_actions()[-1])
        history.apply(bots[player].choose(game.view(player)))
        assert not any("{" in tell(history.game, event) for event in history.game.events)
    GameFile(tmp_path / "game.json").save(history)
    assert facts(GameFile(tmp_path / "game.json").open().game) == facts(history.game)


def test_the_sheet_has_the_authors_words_and_no_markers_name():
    scenario = switch_on(open_scenario("sword-beach").scenario, "low-on-shells")
    [line] = [line for line in rules_in_force(scenario) if line.changed_by]
    assert "After rolling 2 or more stars in one attack, a gun has one die fewer until it rests." in line.text
    assert "resting" not in line.text.lower()
