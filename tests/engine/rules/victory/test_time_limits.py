"""What stays, and what is warned of, when a variant replaces a part of the rules."""

import pytest

from hexwright import api
from hexwright.engine.analysis.event_simulation import simulate
from hexwright.engine.checks import prepare, validate
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario
from support.battle import position
from support.variants import FAR, HERE, Trial, data

AXIS_ON_TIME = {"victory": {"use": "formula", "with": {"last_round": 2, "final": 0, "tie": "axis"}}}


def with_attrition(name):
    return switch_on(open_scenario(name).scenario, "attrition")


def variant(rules):
    return [{"embedded": {"id": "mine", "name": "Mine", "rules": data(rules)}}]


def warnings(scenario):
    return [problem.message for problem in validate(scenario) if problem.code == "settings-dropped"]


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("lindenfurt", 12),
        ("mill-lane", 5),
        ("villers-bocage", 12),
        ("sainte-mere-eglise-event", 20),
        ("sword-beach", None),
    ],
)
def test_attrition_keeps_the_last_round_that_the_briefing_gives(name, last):
    assert prepare(with_attrition(name)).victory.last_round() == last


def test_lindenfurt_still_goes_to_the_duchy_at_nightfall():
    scenario = with_attrition("lindenfurt")
    games = [api.play(scenario, seed) for seed in range(15, 25)]
    assert max(game.turns for game in games) == 24
    assert {game.outcome().winner for game in games if game.round > 12} == {"duchy"}
    assert validate(scenario) == []


@pytest.mark.parametrize(
    ("rules", "last"),
    [
        ("victory: medals", 2),
        ("victory: objectives", 2),
        ("victory: points", 2),
        ("victory: {use: attrition, with: {last_round: 4}}", 4),
        ("victory: {use: attrition, with: {last_round: null}}", None),
        ("victory: {use: objectives, with: {rounds: 3}}", 3),
    ],
)
def test_the_limit_stays_unless_the_variant_says_otherwise(rules, last):
    battle = Trial(rules=AXIS_ON_TIME, variants=variant(rules))
    battle.idle(2 * (last or 5) - 1)
    assert battle.game.outcome() is None
    assert (battle.idle().game.outcome() is None) == (last is None)


def test_a_scenario_that_picks_its_own_victory_rule_inherits_no_limit():
    scenario = api.from_data({"ruleset": "squad-battles", "rules": {"victory": "attrition"}})
    assert assemble(scenario).victory.last_round() is None


def test_a_referee_still_says_when_an_event_ends():
    game = simulate(prepare(with_attrition("sainte-mere-eglise-event")), 2, 22)
    assert "Round 20" not in game.outcome().reason


@pytest.mark.parametrize(
    ("own", "rules", "lost"),
    [
        (
            "victory: {use: formula, with: {wins: side.score > 2, last_round: 3}}",
            "victory: attrition",
            "“wins”",
        ),
        ("victory: {use: formula, with: {last_round: 3, tie: axis}}", "victory: objectives", "“tie”"),
        ("victory: {use: formula, with: {last_round: 300}}", "victory: objectives", "“last_round”"),
        ("victory: {with: {all_permanent: true}}", "victory: attrition", "“all_permanent”"),
        ("command: {with: {hand: 3, reshuffle: false}}", "command: command-points", "“hand” and “reshuffle”"),
        ("combat: {with: {second_advance: false}}", "combat: firepower", "“second_advance”"),
    ],
)
def test_whatever_else_is_thrown_away_is_a_warning(own, rules, lost):
    [message] = warnings(position({HERE: "armor"}, {FAR: "armor"}, rules=data(own), variants=variant(rules)))
    assert message.startswith("Mine puts") and message.endswith(f": {lost}.")


def test_settings_that_a_variant_gives_for_any_rule_stay_with_no_warning():
    scenario = switch_on(switch_on(open_scenario("sword-beach").scenario, "short-rules"), "attrition")
    assert prepare(scenario).victory.settings.all_temporary and warnings(scenario) == []
