"""Every bundled scenario under every bundled variant, and pairs of variants: all of them, with more `EFFORT`.

A new file in the library joins in by being there.
"""

from dataclasses import replace
from itertools import combinations

import pytest

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import Unplayable, prepare
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import ruleset_chain, variant_of
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.variants import set_parameter, switch_on
from hexwright.schema.model.variants import VariantUse
from hexwright.schema.opening import open_scenario
from support.fuzzing import EFFORT


def bundled(kind):
    return sorted(path.stem for path in library.bundled_folder(kind).glob("*.yaml"))


VARIANTS = [name for name in bundled("variant") if name != "secret-objectives"]
"""That one needs zones, which its own tests give it."""
SETS = [*([name] for name in VARIANTS), ["attrition", "command-points"]]


def applies(name, scenario):
    variant, _ = variant_of(VariantUse(use=name))
    rulesets = {ruleset.id for ruleset in ruleset_chain(scenario.ruleset).values()}
    rules = rules_for(switch_on(scenario, name))
    # One that the scenario has already may need a part that this one replaces.
    listed = [variant, *(variant_of(use)[0] for use in scenario.variants)]
    needs = all(getattr(rules, seam).use == use for each in listed for seam, use in each.needs.items())
    return needs and (not variant.applies_to or bool(rulesets.intersection(variant.applies_to)))


def under(scenario, names):
    for name in names:
        scenario = switch_on(scenario, name)
    if any(use.id == "round-robin" for use in scenario.variants):
        # An event's turns are all alike.
        scenario = set_parameter(scenario, "round-robin", "turns", "4")
    return scenario


def is_due(number, among):
    """Whether a case is played now. The more effort is asked for, the more are, up to all."""
    return number % among < EFFORT


def play_or_refuse(scenario, names):
    misfits = [name for name in names if not applies(name, scenario)]
    scenario = under(scenario, names)
    if misfits:
        with pytest.raises(Unplayable) as refusal:
            prepare(scenario)
        assert all(f"“{name}”" in str(refusal.value) for name in misfits)
    elif "blown-bridge" in names and "bridge" not in rules_for(scenario).obstacles:
        with pytest.raises(Unplayable, match="no obstacle called “bridge”"):
            prepare(scenario)
    else:
        assert play(scenario, 1).outcome().finished


CASES = [
    pytest.param(scenario, names, id=f"{scenario}-{'+'.join(names)}")
    for row, scenario in enumerate(bundled("scenario"))
    for column, names in enumerate(SETS)
    if scenario in ("pegasus-bridge", "mill-lane") or is_due(row + column, 31)
]


@pytest.mark.parametrize(("scenario", "names"), CASES)
def test_a_bundled_scenario_plays_to_its_end_or_refuses_the_variant_by_name(scenario, names):
    play_or_refuse(open_scenario(scenario).scenario, names)


@pytest.mark.parametrize(
    ("row", "scenario"), [*enumerate(["pegasus-bridge", "sainte-mere-eglise", "sword-beach", "omaha-beach"])]
)
def test_a_real_file_does_too(shared_data, row, scenario):
    imported = open_scenario(shared_data / "m44-editor-saved" / f"{scenario}.m44").scenario
    for column, names in enumerate(SETS):
        if is_due(row + column, 17):
            play_or_refuse(imported, names)


@pytest.mark.parametrize("battle", ["pegasus-bridge", "mill-lane"])
@pytest.mark.thorough
def test_two_variants_together_play_to_the_end_or_one_is_refused_by_name(battle):
    scenario, ended = open_scenario(battle).scenario, {}
    for seed, names in enumerate(combinations(VARIANTS, 2)):
        if not is_due(seed, 101) and names != ("attrition", "command-points"):
            continue
        try:
            # The later of two variants wins a clash, so each gets its share of both places.
            ended[names] = play(under(scenario, names[:: (-1) ** seed]), seed).outcome().finished
        except Unplayable as refusal:
            assert any(f"“{name}”" in str(refusal) for name in names), names
    assert [names for names, finished in ended.items() if not finished] == []
    assert ("attrition", "command-points") in ended


def test_a_concealed_unit_is_never_offered_to_the_enemys_orders():
    offered = []

    def watch(game, *_):
        if game.decision and game.decision.kind == "mislead" and any(p.hidden for p in game.pieces):
            offered.extend(game.pieces[a.target].hidden for a in game.legal_actions() if a.target >= 0)

    scenario = under(open_scenario("villers-bocage").scenario, ["slow-landing", "command-points"])
    assert play(scenario, 30, observer=watch).outcome().finished
    assert set(offered) <= {False}


def test_a_refusal_names_the_variant_and_the_scenario():
    with pytest.raises(
        Unplayable, match="“short-rules” is for card-battles, and does not apply to “Aldermill Ridge”"
    ):
        prepare(switch_on(open_scenario("aldermill-ridge").scenario, "short-rules"))


@pytest.mark.parametrize("scenario", bundled("scenario"))
def test_attrition_and_command_points_apply_to_every_scenario(scenario):
    scenario = open_scenario(scenario).scenario
    assert applies("attrition", scenario)
    # An event's only units are those that its own command system raises.
    assert applies("command-points", replace(scenario, variants=())) or rules_for(scenario).factions
    assert not (applies("command-points", scenario) and rules_for(scenario).factions)
