"""Why rules fired or did not, examples made from play, and players who change sides."""

import pytest
from click.testing import CliRunner

from hexwright.cli.why import why
from hexwright.engine.bots import playing
from hexwright.engine.checks import examples, prepare
from hexwright.engine.core import referee
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.game import Game
from hexwright.engine.play import logs
from hexwright.engine.play.history import History
from hexwright.engine.play.match import standings
from hexwright.engine.play.new_examples import Happening
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.referee_verbs import set_further_hand, set_markers
from hexwright.engine.play.why import Why
from hexwright.schema.edits.examples import file_with_example
from support.battle import position

ATTACK = Action("battle", 0, target=1)
SAY = [{"say": "Now."}]
RULES = {
    "counters": {"plan": {"per": "side", "seen_by": "owner"}},
    "markers": {
        "brave": {"triggers": {"cheer": {"when": "unit-attacks", "do": SAY}}},
        "trap": {
            "seen_by": "owner",
            "triggers": {"snap": {"when": "unit-attacks", "if": "round > 5", "do": SAY}},
        },
    },
    "modifiers": {"close": {"if": "distance == 1", "by": -1}, "swift": {"changes": "move", "by": 1}},
    "triggers": {
        "far": {"when": "unit-attacks", "if": "unit.figures > 1 and distance > 1", "do": SAY},
        "lucky": {"when": "unit-attacks", "if": "roll(1) >= 5", "do": SAY},
        "dusk": {"when": "round-ends", "do": SAY},
        "theirs": {"when": "unit-attacks", "side": "axis", "do": SAY},
        "first": {"when": "unit-attacks", "once": "per-game", "do": SAY},
        "sly": {"when": "unit-attacks", "if": "enemy.plan > 0", "quiet": True, "do": []},
    },
    "decks": {"luck": {"hand": 0}},
    "cards": {
        "nerve": {"deck": "luck", "count": 1, "when": "unit-attacks", "if": "distance == 3", "do": SAY}
    },
}


def battle(*staging, **more):
    units = {(6, 12): "infantry"}, {(6, 14): "infantry", (0, 0): "armor"}
    history = History(Game(prepare(position(*units, **{"rules": RULES} | more)), 1))
    hands = referee.set_hand(0, "direct-from-hq"), referee.set_hand(1, "direct-from-hq")
    dice = referee.supply_dice("2", "infantry", "star")
    for action in (*hands, *staging, dice, Action("play", option="direct-from-hq"), DONE, ATTACK):
        history.apply(action)
    return history


def verdicts(history, open_sides=(0, 1)):
    return {each.id.rpartition(".")[2]: each for each in Why(history).job(len(history) - 1, open_sides)()}


def test_each_rule_has_its_reason():
    found = verdicts(battle(set_further_hand(0, "nerve")))
    assert {
        name: found[name].state for name in ("first", "close", "far", "cheer", "dusk", "swift", "nerve")
    } == {
        "first": "fired",
        "close": "fired",
        "far": "failed",
        "cheer": "not-involved",
        "dusk": "not-now",
        "swift": "not-now",
        "nerve": "failed",
    }
    parts = [(part.text, part.holds, part.found) for part in found["far"].cases[0].parts]
    assert parts == [
        ("unit.figures > 1", True, "unit.figures is 4"),
        ("distance > 1", False, "distance is 1"),
    ]
    assert found["lucky"].cases[0].parts[0].found == "roll(1) is 2"
    assert found["close"].cases[0].reason == "It applied: takes away 1."
    assert found["theirs"].cases[0].reason == "It is only for axis."


def test_a_rule_that_is_used_up_says_so_and_a_move_has_its_modifiers():
    history = battle()
    for action in (
        Action("play", option="direct-from-hq"),
        Action("move", 2, history.game.pieces[2].hex + 1),
    ):
        history.apply(action)
    assert verdicts(history)["swift"].state == "fired"
    history.apply(DONE)
    history.apply(Action("battle", 1, target=0))
    assert verdicts(history)["first"].cases[0].reason == "It is used up: it fires once per game."


def test_the_answer_is_the_same_whatever_the_other_sides_secrets_are():
    secrets = (
        referee.set_counter("plan", 1, 1),
        set_markers("trap", 1, 1, unit=0),
        set_further_hand(1, "nerve"),
    )
    assert verdicts(battle(*secrets), (0,)) == verdicts(battle(), (0,))
    assert (verdicts(battle(*secrets))["sly"].state, verdicts(battle())["sly"].state) == ("fired", "failed")


def test_the_command_explains_a_saved_game_with_the_referees_markers(tmp_path):
    logs.GameFile(path := tmp_path / "game.json").save(battle(set_markers("brave", 1, 0, unit=0)))
    assert "FALSE  distance > 1  (distance is 1)" in CliRunner().invoke(why, [str(path), "far"]).output
    assert "Fired: Brave" in CliRunner().invoke(why, [str(path)]).output
    assert CliRunner().invoke(why, [str(path), "nonesuch"]).exit_code == 2


def test_an_example_from_play_goes_into_a_file_that_keeps_its_comments(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(
        "# Mine\nkind: variant\nid: mine\nname: Mine\nrules: {modifiers: {less: {by: -1}}}\n", "utf-8"
    )
    history = battle(
        referee.set_figures(1, 1),
        variants=[str(path), "night"],
        rules={"triggers": {"lucky": RULES["triggers"]["lucky"]}},
    )
    happening = Happening(history, len(history) - 1)
    example = happening.example(0, history.setup.scenario, happening.expectations((0, 1)))
    assert {"H7.empty", "allies.score == 1"} <= set(example.expect)
    path.write_text(text := file_with_example(path, example), "utf-8")
    assert text.startswith("# Mine") and examples.problems_in_file(path, "variant") == []
    path.write_text(text.replace("by: -1", "by: -3"), "utf-8")
    assert examples.problems_in_file(path, "variant")


@pytest.fixture
def swapping():
    swap = {"when": "turn-starts", "if": "round == 2", "once": "per-game", "do": [{"swap_sides": True}]}
    units = {(6, 12): "infantry"}, {(6, 14): "infantry"}
    return prepare(position(*units, targets=(1, 1), rules={"triggers": {"swap": swap}}))


def test_results_and_matches_follow_the_players_who_changed_sides(swapping):
    game = playing.play(swapping, 2, {"allies": "random"})
    result, other = playing.summary(game), {"allies": "axis", "axis": "allies"}
    assert (result["players"], result["winning_player"]) == (other, other[result["winner"]])
    assert [each.score for each in standings([game])] == game.scores[::-1]


def test_the_window_plays_the_same_game_as_the_command_when_bots_change_sides(swapping):
    seats = {"allies": "random", "axis": "greedy"}
    play = Playthrough(swapping, 2, seats)
    while play.awaits_bot:
        play.accept(play.thinker()())
    assert playing.summary(play.game) == playing.summary(playing.play(swapping, 2, seats))
    assert play.playing == {"allies": "greedy", "axis": "random"}


def test_a_rule_has_fired_in_the_step_that_answers_its_question_and_its_condition_is_in_words():
    ask = {"when": "unit-attacks", "if": "distance == 1", "do": [{"ask": "Now?"}, {"score": 1}]}
    history = battle(rules={"triggers": {"asks": ask}})
    history.apply(history.game.legal_actions()[0])
    (case,) = verdicts(history)["asks"].cases
    assert (case.state, [part.words for part in case.parts]) == ("fired", ["the range is 1"])
