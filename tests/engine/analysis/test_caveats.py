from dataclasses import replace

import pytest

from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.caveats import caveats, cross_check, headline
from hexwright.engine.analysis.findings import findings
from hexwright.engine.analysis.study import Study
from hexwright.engine.base.chance import Stream
from hexwright.engine.bots import RandomBot
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import DONE
from hexwright.schema.base.data import freeze
from hexwright.schema.opening import open_scenario
from support.analysis import here, skirmish, studied

NOTE = [{"say": "Here."}]


def unused(rules, games=4, **options):
    return {each.id for each in studied(skirmish(rules=rules), games, **options).unused}


@pytest.fixture(scope="module")
def plain():
    return studied(skirmish(), 12)


def test_a_plain_scenario_has_no_caveat_and_says_that_it_is_not_cross_checked(plain):
    assert caveats(plain) == [] and plain.unused == []
    assert cross_check(plain) and not cross_check(replace(plain, stronger=Score((20, 20))))


def test_rules_in_words_and_dead_rules_are_named_but_notes_are_not():
    dead = {"scripts": {"spare": {"do": NOTE}}}
    figures = studied(skirmish(unenforced=["It rains.", "Note: it was cold."], rules=dead), 2)
    assert [each.code for each in caveats(figures)] == ["not-enforced", "never-used"]
    assert headline(figures).endswith("with 2 rules not applied")


def test_wins_by_wipe_out_make_the_verdict_unsure():
    figures = studied(skirmish(axis="C2", needs=(5, 5)), 12)
    assert [each.code for each in caveats(figures)] == ["wipe-outs"]
    assert headline(figures) == "Unsure: strongly favours the Allies"


@pytest.mark.parametrize(
    ("greedy", "search", "is_unsure"),
    [
        ((700, 300), (14, 26), True),
        ((500, 500), (32, 8), True),
        ((850, 150), (20, 20), True),
        ((600, 400), (36, 4), False),
        ((580, 420), (18, 22), False),
    ],
)
def test_it_is_unsure_where_the_bots_differ_on_who_is_favoured(plain, greedy, search, is_unsure):
    figures = replace(plain, score=Score(greedy), stronger=Score(search))
    assert [each.code for each in caveats(figures)] == ["bots-disagree"] * is_unsure
    assert headline(figures).startswith("Unsure") == is_unsure


def test_every_kind_of_unused_rule_is_named_by_its_own_id():
    never = "round == 90"
    rules = {
        "triggers": {
            "opening": {
                "when": "turn-starts",
                "once": "per-game",
                "do": [{"roll_on": "luck"}, {"offer": "forced"}],
            },
            "asking": {"when": "turn-starts", "do": [{"offer": "orders"}]},
            "late": {"when": "turn-starts", "if": never, "do": NOTE},
            "off": {"when": "turn-starts", "enabled": False, "do": NOTE},
        },
        "modifiers": {
            "keen": {"changes": "dice", "by": 3},
            "capped": {"changes": "dice", "at_most": 3},
            "roomy": {"changes": "dice", "at_most": 30},
            "short": {"changes": "range", "at_most": 2},
        },
        "units": {"armor": {"triggers": {"stall": {"when": "unit-ordered", "do": NOTE}}}},
        "tables": {"luck": {"plus": 6, "rows": [{"roll": "1-5", "do": NOTE}, {"roll": "6", "do": NOTE}]}},
        "choices": {
            "forced": {"options": [{"name": "Yes", "do": NOTE}, {"name": "No", "if": never}]},
            "orders": {"options": [{"name": "Wait {round}"}, {"name": "No"}, {"name": "Yes", "if": never}]},
        },
        "cards": {
            "push": {"count": 30, "units": 2},
            "truce": {"count": 1, "when": "turn-starts", "if": never, "do": NOTE},
        },
    }
    figures = studied(skirmish(rules=rules), 4, bots=("random", "random"))
    expected = {"late", "roomy", "stall", "luck.1-5", "forced.2", "orders.3", "truce"}
    assert {each.id for each in figures.unused} == expected
    texts = [each.text for each in findings(figures)]
    assert "The card “Truce” never got played in 4 games." in texts
    assert "The rule “Roomy” never changed a number in 4 games." in texts


def test_a_rule_counts_when_a_type_that_extends_its_owner_uses_it():
    rules = {
        "units": {
            "foot": {"extends": "infantry", "triggers": {"cheer": {"when": "unit-ordered", "do": NOTE}}},
            "guards": {"extends": "foot"},
        }
    }
    units = [{"at": at, "side": side, "type": "guards"} for at, side in (("D4", "allies"), ("D2", "axis"))]
    assert studied(skirmish(units=units, needs=(1, 1), rules=rules), 1).unused == []


def test_what_a_bot_only_weighs_or_tries_does_not_count(plug_in):
    class Dreamer(RandomBot):
        """It asks about attacks and plays ahead, but never gives a real order."""

        def choose(self, view):
            for unit in view.friends:
                view.targets(unit, view.grid.number(view.setup.scenario.board.parse("D3")))
            trial, stream = view.guess(Stream(1)), Stream(2)
            for _ in range(30):
                if actions := trial.legal_actions():
                    trial.apply(stream.choice(actions))
            return DONE if DONE in view.legal_actions() else super().choose(view)

    plug_in("bot", "dreamer", Dreamer)
    rules = {
        "victory": {"use": "formula", "with": {"last_round": 2}},
        "modifiers": {"close": {"changes": "dice", "if": "distance == 1", "by": 1}},
        "triggers": {"step": {"when": "unit-enters", "do": NOTE}},
    }
    assert unused(rules, 2, bots=("dreamer", "dreamer")) == {"close", "step"}


@pytest.mark.parametrize("name", ["outpost-snipe", "lindenfurt"])
def test_counting_rules_changes_no_game(name):
    counted, bare = (Study(prepare(open_scenario(name).scenario)) for _ in range(2))
    bare.batch.unused = frozenset()
    for study in (counted, bare):
        list(study.run(here(), 1))
    assert list(counted.batch) == list(bare.batch) and counted.batch.tally == bare.batch.tally
    assert len(counted.batch.unused) < len(counted.written)


def test_a_leader_goes_by_his_name_and_is_not_expected_to_fire(plain):
    hannibal = plain.units[0]._replace(
        name="Hannibal", games=40, survives=0, never_fires=1, never_ordered=0, cut_down=0
    )
    trebia = studied(open_scenario("trebia").scenario, 0)
    real = next(unit for unit in trebia.units if unit.name == "Hannibal")
    hannibal = hannibal._replace(is_armed=real.is_armed, is_named=real.is_named, section="centre")
    told = [each.text for each in findings(replace(plain, score=Score((20, 20)), units=[hannibal]))]
    assert [text for text in told if "Hannibal" in text] == ["Hannibal at B4 is eliminated in 100% of games."]


def test_the_modifiers_of_a_squad_battle_are_counted():
    quantities = ("dice", "cover", "move", "weapon-range")
    modifiers = {name: {"changes": name, "by": 1} for name in quantities}
    modifiers["late"] = {"changes": "dice", "by": 1, "if": "round == 90"}
    mill = open_scenario("mill-lane").scenario
    scenario = replace(mill, rules=freeze({**mill.rules, "modifiers": modifiers}))
    assert [each.id for each in studied(scenario, 2).unused] == ["late"]


def test_a_rule_whose_effects_never_find_anything_to_do_has_not_fired():
    def hurting(whom):
        return {"when": "turn-ends", "once": "per-turn", "do": [{"damage": 1, "for_each": whom}]}

    triggers = {"fever": hurting("other.figures > 9"), "frost": hurting("other.figures > 1")}
    texts = [each.text for each in findings(studied(skirmish(needs=(4, 4), rules={"triggers": triggers}), 4))]
    assert [text for text in texts if "never fired" in text] == ["The rule “Fever” never fired in 4 games."]


@pytest.mark.parametrize(("failed", "is_unsure"), [(5, False), (6, True)])
def test_it_is_unsure_where_many_games_broke_down(plain, failed, is_unsure):
    figures = replace(plain, score=Score((80, 20 - failed), failed=failed))
    assert headline(figures).startswith("Unsure") == is_unsure


def test_a_verdict_that_cannot_be_told_is_not_said_to_hold(plain):
    figures = replace(plain, score=Score((9, 11)), stronger=Score((3, 3)))
    (text,) = (each.text for each in findings(figures) if each.code == "stronger")
    assert "neither confirms nor overturns" in text
