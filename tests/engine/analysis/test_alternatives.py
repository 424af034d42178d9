from statistics import NormalDist, fmean, stdev

import pytest

from hexwright.engine.analysis import impact, sweep
from hexwright.engine.analysis.alternatives import Alternatives
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.impact import effect_of, without_each_rule
from hexwright.engine.analysis.numbers import numbers
from hexwright.engine.analysis.study import Study
from hexwright.engine.analysis.sweep import at_each_value, number_called, values_of
from hexwright.engine.checks import prepare
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog.rulebook import rules_for
from support import squads
from support.analysis import BROKEN, GIFT, here, infantry, played, skirmish


def outcomes(scenario, games):
    study = Study(prepare(scenario))
    alternatives = Alternatives(study, without_each_rule(study.setup))
    list(alternatives.run(here(), games))
    return alternatives.outcomes


def test_variants_paragraphs_rules_cards_and_changes_are_each_switched_off():
    plus = {"changes": "dice", "by": 1}
    rules = {
        "paragraphs": {"fury": {"text": "More dice.", "covers": ["one", "two"]}},
        "modifiers": {"one": plus, "two": plus, "three": plus, "four": {**plus, "enabled": False}},
        "terrain": {"forest": {"modifiers": {"dark": plus}}},
        "units": {"infantry": {"move": 3}},
        "cards": {"push": {"count": 3, "units": 2}},
    }
    found = {
        it.id: it.scenario for it in without_each_rule(prepare(skirmish(rules=rules, variants=["weather"])))
    }
    assert found.keys() == {"weather", "fury", "three", "dark", "push", "units.infantry"}
    without = {id_: rules_for(scenario) for id_, scenario in found.items()}
    assert [id_ for id_, rule in without["fury"].modifiers.items() if not rule.enabled] == [
        "one",
        "two",
        "four",
    ]
    assert "rain" not in without["weather"].modifiers and without["push"].cards["push"].count == 0
    assert not without["dark"].terrain["forest"].modifiers["dark"].enabled
    assert without["units.infantry"].units["infantry"].move == 2


def test_the_changes_are_those_of_pairs_of_games():
    (tried,) = outcomes(skirmish(rules=GIFT), 16).tried
    plain = list(played(skirmish(), 16))
    longer = [game.rounds - 1 for game in plain]
    half = NormalDist().inv_cdf(0.975) * stdev(longer) / 4
    assert tried.comparison.longer == pytest.approx(
        (fmean(longer), fmean(longer) - half, fmean(longer) + half)
    )
    assert tried.comparison.difference[0].value == sum(game.winner == 0 for game in plain) / 16
    assert effect_of(tried).startswith("Helps the Axis")


def test_a_variant_that_the_scenario_needs_says_so():
    guards = {"id": "guards", "name": "Guards", "rules": {"units": {"guards": {"extends": "infantry"}}}}
    units = infantry("allies", "B4 C4", type="guards") + infantry("axis", "B2 C2")
    (tried,) = outcomes(skirmish(units=units, variants=[{"embedded": guards}]), 1).tried
    assert tried.comparison is None and effect_of(tried).startswith("Cannot be switched off alone.")


def test_a_sweep_sets_a_target_an_arrival_turn_or_a_parameter():
    late = {"id": "late", "side": "axis", "turn": 3, "units": ["armor"]}
    scenario = skirmish(reinforcements=[late], variants=["weather"])
    offered = numbers(prepare(scenario))

    def at(name, value):
        (only,) = at_each_value(scenario, number_called(name, offered), [value])
        return changes(scenario, only.scenario)

    assert at("medals:axis", 5) == ["Axis needs 5 medals to win instead of 2"]
    assert at("late", 6) == ["The group “late” is due on turn 6 instead of 3"]
    assert at("weather.every", 4) == ["Changing weather: rounds between rolls 4 instead of 2"]
    assert list(values_of(number_called("late", offered))) == [1, 2, 3, 4, 5, 6]
    assert list(values_of(number_called("harshness", offered), 3, -3, 3)) == [-3, 0, 3]
    with pytest.raises(HexwrightError, match="may be medals:axis or cards:axis"):
        number_called("axis", offered)


def test_a_strategy_card_is_switched_off_by_taking_it_out_of_its_decks():
    rules = {
        "strategy": {"own": {"do": [{"score": 1}]}},
        "decks": {"mine": {"cards": ["own", "wingman", "own"]}},
    }
    scenario = squads.position(["D5 squad"], ["N5 squad"], rules=rules, hq=({"decks": ["mine"]}, {}))
    (without,) = (each.scenario for each in without_each_rule(prepare(scenario)) if each.id == "own")
    assert rules_for(without).decks["mine"].cards == ("wingman",)


def test_no_conclusion_is_drawn_unwarned_from_games_of_which_many_broke_down():
    setup = prepare(skirmish(rules=BROKEN))
    alternatives = Alternatives(Study(setup), without_each_rule(setup))
    list(alternatives.run(here(), 20))
    broken = played(setup.scenario, 20).score.failed
    assert impact.summary(alternatives.outcomes).startswith(f"Unsure: {broken} of 40 games broke down")
    assert sweep.summary(alternatives.outcomes).startswith("Unsure")
