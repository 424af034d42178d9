"""Variant files: derived types, parameters, stacking, and what the log and the rules say of them."""

import pytest

from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.checks import validate
from hexwright.engine.play import logs
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.variants import embed, set_parameter, switch_on, variants_in_force
from hexwright.schema.opening import open_scenario, save_scenario
from support.battle import ALLIES, AXIS, facts, position
from support.logs import played
from support.variants import HERE, NEXT, SCENARIO, TWO_OFF, Trial, data, problems_in, write

BIG_GUNS = """
    kind: variant
    id: big-guns
    name: Big guns
    parameters:
      extra: {type: number, default: 1, min: 1, max: 3}
    rules:
      modifiers:
        heavy-shells: {by: $extra, if: unit.class == artillery}
"""


def embedded(name, rules, **more):
    return {"embedded": {"id": name, "name": name.capitalize(), "rules": data(rules), **more}}


def test_a_derived_type_lists_only_its_differences():
    rules = """
        units:
          king-tiger: {extends: tiger, figures: 2}
          tiger: {extends: armor, dice: [4, 4, 4, 4], look: heavy-tank}
        terrain: {jungle: {extends: forest, cover: {infantry: 2}}}
        obstacles: {stakes: {extends: wire, stops: false}}
        badges: {rangers: {extends: special-forces, changes: {figures: 5}}}
    """
    battle = Trial(
        {HERE: "king-tiger", TWO_OFF: "infantry rangers"},
        {NEXT: "infantry"},
        {NEXT: "jungle", TWO_OFF: "stakes"},
        rules=rules,
    )
    tiger, rangers = battle.unit(HERE), battle.unit(TWO_OFF)
    assert (tiger.name, tiger.figures, tiger.kind.move, tiger.kind.look) == ("King tiger", 2, 3, "heavy-tank")
    assert (rangers.figures, rangers.kind.move_and_battle) == (5, 2)
    assert battle.odds(HERE, NEXT).dice == 4 - 2
    assert sum(term.amount for term in battle.odds(TWO_OFF, NEXT).terms) == 3 - 1 - 2


def test_dice_cards_and_hands_are_data():
    rules = """
        die: [grenade]
        cards: {barrage: {count: 0}, big-push: {extends: direct-from-hq, count: 5, units: 6}}
        command: {with: {hand: cards + 2 * first}}
    """
    battle = Trial(scenario=position({HERE: "infantry"}, {NEXT: "armor"}, rules=data(rules)))
    assert (len(battle.hand(ALLIES)), len(battle.hand(AXIS))) == (3, 1)
    assert battle.odds(HERE, NEXT).kill_chance == 1
    assert sum(card.count for card in battle.game.setup.rules.cards.values()) == 60 - 1 + 5


def test_a_ruleset_can_extend_another(tmp_path):
    write(
        tmp_path / "fast.yaml",
        "{kind: ruleset, id: fast, name: Fast, extends: card-battles, rules: {units: {armor: {move: 5}}}}",
    )
    path = write(tmp_path / "s.yaml", SCENARIO, "ruleset: fast.yaml\nvariants: [short-rules]")
    armor = rules_for(open_scenario(path).scenario).units["armor"]
    assert (problems_in(path), armor.move, armor.figures) == ([], 5, 3)


def test_variants_stack_in_order_and_a_clash_is_reported():
    slow = embedded("slow", "units: {armor: {move: 1, figures: 5}}")
    fast = embedded("fast", "units: {armor: {move: 6}}")
    for uses, move, winner in (([slow, fast], 6, "Fast"), ([fast, slow], 1, "Slow")):
        scenario = position({HERE: "armor"}, {NEXT: "armor"}, targets=(1, 1), variants=uses)
        armor, [clash] = rules_for(scenario).units["armor"], validate(scenario)
        assert (armor.move, armor.figures, clash.severity) == (move, 5, "warning")
        assert f"both change units / armor / move. {winner} comes later, and wins." in clash.message


def test_variants_that_touch_different_things_or_are_off_do_not_clash():
    uses = [
        embedded("slow", "units: {armor: {move: 1}}"),
        embedded("big", "units: {armor: {figures: 6}}"),
        embedded("fast", "units: {armor: {move: 6}}") | {"enabled": False},
    ]
    scenario = position({HERE: "armor"}, {NEXT: "armor"}, targets=(1, 1), variants=uses)
    assert (validate(scenario), rules_for(scenario).units["armor"].move) == ([], 1)
    assert variants_in_force(scenario) == ["slow", "big"]


def test_a_later_variant_can_switch_off_an_earlier_ones_rule():
    battle = Trial(
        axis={TWO_OFF: "armor"},
        variants=["night", embedded("moon", "modifiers: {darkness: {enabled: false}}")],
    )
    assert battle.odds(HERE, TWO_OFF).dice == 2


def test_one_file_is_shared_by_path_or_from_the_users_folder(tmp_path, home):
    (home / "variants").mkdir()
    write(home / "variants" / "big-guns.yaml", BIG_GUNS)
    file = write(tmp_path / "guns.yaml", BIG_GUNS)
    paths = [
        write(tmp_path / "a.yaml", SCENARIO, "variants: [guns.yaml]"),
        write(tmp_path / "b.yaml", SCENARIO, "variants: [{use: guns.yaml, with: {extra: 3}}]"),
        write(tmp_path / "c.yaml", SCENARIO, "variants: [big-guns]"),
    ]

    def extras():
        return [rules_for(open_scenario(path).scenario).modifiers["heavy-shells"].by for path in paths]

    assert (extras(), [problems_in(path) for path in paths]) == (["1", "3", "1"], [[], [], []])
    write(file, BIG_GUNS.replace("default: 1", "default:  2"))
    assert extras() == ["2", "3", "1"]


def test_an_embedded_variant_keeps_its_settings_and_needs_no_file(tmp_path):
    file = write(tmp_path / "guns.yaml", BIG_GUNS)
    scenario = switch_on(open_scenario(write(tmp_path / "a.yaml", SCENARIO)).scenario, "guns.yaml")
    save_scenario(embed(set_parameter(scenario, "big-guns", "extra", "2"), 0), tmp_path / "b.yaml")
    file.unlink()
    assert problems_in(tmp_path / "b.yaml") == []
    assert rules_for(open_scenario(tmp_path / "b.yaml").scenario).modifiers["heavy-shells"].by == "2"


def test_every_type_of_parameter():
    parameters = data("""
        n: {type: number, default: 1, min: -5}
        live: {type: yes-no, default: false}
        ground: {type: choice, choices: [forest, town], default: forest}
        cry: {type: text, default: Hush}
        sum: {type: formula, default: 1}
        who: {type: side, default: first}
        where: {type: zone, default: none}
        whom: {type: group, default: none}
        what: {type: unit, default: armor}
    """)
    rules = """
        triggers:
          t:
            when: game-starts
            enabled: $live
            side: $who
            do:
              - {score: $sum * $n, if: count(other.type == $what) == 2}
              - {lay: $ground, at: $where}
              - {say: $cry now}
              - {bring_on: $whom}
    """
    given = data("""
        {n: "-2", live: Yes, ground: Town, cry: Up, sum: 1 + 2, who: axis, where: z, whom: g, what: infantry}
    """)
    battle = Trial(
        variants=[embedded("all", rules, parameters=parameters) | {"with": given}],
        zones=[{"id": "z", "hexes": "H7"}],
        reinforcements=[{"id": "g", "side": "axis", "arrives": "called", "units": ["armor"]}],
    )
    assert (battle.scores, battle.ground(NEXT), battle.notes) == ((0, -6), ["town"], ["Up now"])
    assert battle.asking == "axis place"


def test_the_log_names_the_variant_that_changed_a_result(tmp_path):
    uses = [
        str(write(tmp_path / "guns.yaml", BIG_GUNS)),
        embedded("thickets", "terrain: {forest: {cover: {artillery: 2}}}"),
        embedded("bounty", "triggers: {first-blood: {when: unit-damaged, do: [{score: 1, for: enemy}]}}"),
    ]
    battle = Trial({HERE: "artillery"}, {NEXT: "infantry"}, {NEXT: "forest"}, variants=uses)
    log = battle.play().attack(HERE, NEXT, "grenade").log
    attack, _, heading, result = log[next(n for n, line in enumerate(log) if " attacks " in line) :][:4]
    assert "3 − 2 forest + 1 Heavy shells (Big guns) = 2, with the numbers of Thickets" in attack
    assert (heading, result) == ("First blood (Bounty):", "Allies gain 1 medal for First blood.")


def test_a_plain_attack_names_no_variant(tmp_path):
    battle = Trial(axis={NEXT: "infantry"}, variants=[str(write(tmp_path / "guns.yaml", BIG_GUNS))])
    assert "Big guns" not in " ".join(battle.play().attack(HERE, NEXT, "grenade").log)


def test_the_rules_in_force_say_what_differs_and_who_changed_it():
    scenario = position(variants=[embedded("slow", "units: {armor: {move: 1}}"), "night"])
    changed = {line.path: line for line in rules_in_force(scenario) if line.changed_by}
    assert {path[1]: line.changed_by for path, line in changed.items()} == {
        "armor": "Slow",
        **dict.fromkeys(["dawn", "darkness", "no-strikes", "visibility"], "Night attack"),
    }
    assert changed["units", "armor"].before not in ("", changed["units", "armor"].text)


@pytest.mark.parametrize(
    ("name", "variants"),
    [("pegasus-bridge", ["blown-bridge", "night", "teams"]), ("aldermill-ridge", ["weather"])],
)
def test_a_variant_games_log_replays_with_no_other_file(tmp_path, name, variants):
    scenario, file = open_scenario(name).scenario, write(tmp_path / "guns.yaml", BIG_GUNS)
    for variant in (*variants, str(file)):
        scenario = switch_on(scenario, variant)
    game, _ = played(set_parameter(scenario, "big-guns", "extra", 3), 4, tmp_path / "game.json")
    file.unlink()
    replayed = logs.replay(tmp_path / "game.json").game
    assert (facts(replayed), replayed.setup.scenario.variants) == (facts(game), ())
