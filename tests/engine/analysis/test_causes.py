"""Why a side wins. Expected figures come from playing each game again and looking at how it ended."""

from collections import Counter
from dataclasses import replace

import pytest

from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.findings import findings
from hexwright.engine.analysis.tally import Ending
from hexwright.engine.analysis.verdicts import verdict
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.engine.core import game as kernel
from hexwright.schema.base.data import freeze
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.model.variants import Variant, VariantUse
from hexwright.schema.opening import open_scenario
from support.analysis import infantry, played, skirmish, studied

GAMES = 40


def told(figures):
    found = {}
    for each in findings(figures):
        found.setdefault(each.code, []).append(each.text)
    return found


def replayed(scenario):
    setup = prepare(scenario)
    return [play(setup, 1_000_000 + index) for index in range(GAMES)]


@pytest.fixture(scope="module")
def mill():
    """Mill Lane with no relief, and its objective in the pond, so that only a wipe-out wins it."""
    scenario = open_scenario("mill-lane").scenario
    medal = replace(scenario.medals[0], at=(scenario.board.parse("D2"),))
    scenario = replace(scenario, medals=(medal,), reinforcements=(), zones=())
    return studied(scenario, GAMES), replayed(scenario)


def test_wins_by_a_wipe_out_and_by_time_are_told_apart(mill):
    figures, games = mill
    ends = Counter((game.outcome().winner, game.outcome().reason.split()[0]) for game in games)
    wipe_outs, held_out = ends["allies", "Germans:"], ends["axis", "After"]
    assert figures.spread("ending", 0)[Ending.WIPE_OUT] == wipe_outs > 10
    assert figures.spread("ending", 1) == {Ending.TIME: held_out}
    americans, germans = told(figures)["ending"]
    assert americans.endswith("come by clearing the map of enemies.")
    assert germans == f"Of {held_out} wins for the Germans, all come when time runs out after round 5."


def test_what_a_side_starts_with_is_in_its_score_and_its_objectives(mill):
    figures, games = mill
    assert [scores[0] for scores in figures.score_by_round] == [0, 1]
    assert figures.score_by_round[1][-1] == pytest.approx(sum(game.scores[1] for game in games) / GAMES)
    (theirs,) = [each for each in figures.objectives if each.side == 1]
    assert theirs.owned and theirs.held_at_end == sum(game.scores[1] for game in games) > GAMES / 2


def test_a_score_that_decides_nothing_is_not_spoken_of_as_if_it_did(mill):
    figures, games = mill
    found = told(replace(figures, score=Score((38, 2))))
    assert not figures.by_score and not {"tension", "scoring"} & found.keys()
    assert "hardly counts" not in found["objective-idle"][0]
    leads = [(len(g.army[0]) - len(g.army[1])) * (1 if g.outcome().winner == "allies" else -1) for g in games]
    assert leads[figures.picks[-1].game] == max(leads)


def test_the_favourite_has_its_advantages_named():
    scenario = skirmish(axis="C2 D2", needs=(2, 3))
    scenario = replace(scenario, sides=(replace(scenario.sides[0], cards=5), scenario.sides[1]))
    found = told(studied(scenario, GAMES))
    assert found["cause"][0].startswith(
        "What favours the Allies: 4 units against 2; 5 cards against 3 at the start; only 2 medals to win, against 3"
    )
    assert "ending" not in found


def test_a_target_out_of_reach_is_the_first_finding():
    found = findings(studied(skirmish(needs=(30, 2)), GAMES))
    assert found[0].text.startswith("Allies: 30 medals to win, but only 4 can be had.")


def test_sudden_death_is_told_in_the_rules_own_words():
    scenario = skirmish(medals=[{"at": "D3", "side": "allies", "kind": "sudden-death", "name": "the cross"}])
    sudden = sum(game.outcome().reason.startswith("Sudden") for game in replayed(scenario))
    figures = studied(scenario, GAMES)
    assert figures.rulings == {(0, "Sudden death: the cross is taken."): sudden}
    assert "come with “Sudden death: the cross is taken”" in told(figures)["ending"][0]


def test_length_is_counted_as_play_counts_it():
    figures, games = studied(skirmish(needs=(4, 4)), GAMES), replayed(skirmish(needs=(4, 4)))
    rounds = sorted((game.turns + 1) // 2 for game in games)
    assert figures.spread("rounds") == Counter(rounds)
    assert told(figures)["length"][0].startswith(f"A typical game takes {rounds[GAMES // 2 - 1]} turns;")


def test_a_game_that_time_ends_has_no_round_past_its_last():
    rules = {"victory": {"use": "formula", "with": {"last_round": 1}}}
    # They start too far apart for a wipe-out.
    timed = skirmish("A5 C5 E5 G5", "A1 C1 E1 G1", needs=(9, 9), rules=rules)
    figures = studied(timed, 5)
    assert (figures.spread("rounds"), figures.spread("ending")) == ({1: 5}, {Ending.TIME: 5})


@pytest.mark.parametrize(
    ("wins", "opening"),
    [
        ((4, 8), "The verdict does not hold"),
        ((8, 32), "The verdict does not hold"),
        ((31, 9), "The verdict holds with"),
    ],
)
def test_the_stronger_bot_overturns_a_verdict_only_by_more_than_chance(mill, wins, opening):
    figures = replace(mill[0], score=Score((750, 250)), stronger=Score(wins))
    assert told(figures)["stronger"][0].startswith(opening)


def test_a_comparison_says_which_rate_is_whose():
    whole, weakened = (played(skirmish(allies=line), 100) for line in ("B4 C4 D4 E4", "B4 E4"))
    rates = f"{weakened.score.wins[0]}% (Thin) instead of {whole.score.wins[0]}% (Full)."
    assert rates in Comparison.of(whole, weakened).verdict(["Full", "Thin"])


def test_a_rout_is_never_the_closest_game_while_there_is_another(mill):
    figures, games = mill
    assert all(games[figures.picks[1].game].army)


def test_units_that_leave_are_counted_and_an_exit_is_never_held():
    exit_ = {"at": "A1 B1 C1 D1 E1 F1 G1", "side": "allies", "kind": "exit", "name": "the road"}
    scenario = skirmish(allies="A2 F2 D4", axis="D5 E5", medals=[exit_])
    figures, games = studied(scenario, GAMES), replayed(scenario)
    left = [sum(game.pieces[number].status == "exited" for game in games) for number in range(3)]
    assert [unit.exits * GAMES for unit in figures.units[:3]] == pytest.approx(left)
    assert figures.objectives[0].taken > 0 == figures.objectives[0].held_at_end
    (cause,) = told(figures)["cause"]
    assert f"{sum(left) / GAMES:.1f} units that leave by an exit" in cause and "held" not in cause


def test_a_unit_that_falls_before_its_first_order_is_not_called_idle():
    units = infantry("allies", "B3 C4 D3 C5 D5", figures=4) + infantry("axis", "C3", figures=1)
    scenario = skirmish(needs=(3, 3), units=units + infantry("axis", "A1 G1"))
    found = told(studied(scenario, GAMES))
    assert found["cut-down"][0].startswith("The Axis infantry at C3")
    assert not [text for text in found.get("never-ordered", ()) if "C3" in text]


def test_a_rare_objective_that_wins_games_is_not_said_to_hardly_count(mill):
    rare = mill[0].objectives[0]._replace(taken=110, won=46, hexes=())
    found = told(replace(mill[0], score=Score((240, 760)), objectives=[rare]))
    assert "objective-idle" not in found
    assert "win 42% of games after taking the mill, and 22% without it" in found["objective-key"][0]


@pytest.mark.parametrize(("wins", "expected"), [(552, "Close to even"), (556, "Favours the Allies")])
def test_the_verdict_goes_by_the_rate_that_is_shown(wins, expected):
    assert verdict(Score((wins, 1000 - wins)), ("Allies", "Axis")) == expected


def test_a_comparison_tells_of_games_that_did_not_finish_and_of_a_time_limit_that_is_gone(monkeypatch):
    timed = skirmish(rules={"victory": {"use": "formula", "with": {"last_round": 6}}})
    lifting = Variant(id="endless", name="Endless", rules=freeze({"victory": {"with": {"last_round": None}}}))
    endless = replace(timed, variants=(VariantUse(embedded=lifting),))
    assert "There is no longer a time limit of 6 turns" in changes(timed, endless)
    assert changes(timed, switch_on(timed, "attrition")) == ["The variant “Attrition victory” is switched on"]
    whole = played(skirmish(), GAMES)
    monkeypatch.setattr(kernel, "TURN_LIMIT", 3)
    cut = played(skirmish(), GAMES, seed=2)
    assert f"left out: {cut.score.unfinished} (Short)." in Comparison.of(whole, cut).verdict(
        ["Long", "Short"]
    )
