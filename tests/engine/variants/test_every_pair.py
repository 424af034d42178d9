"""Every bundled scenario under every bundled variant. A new file in the library joins in by being there."""

import pytest

from hexwright.engine.checks import Unplayable, prepare
from hexwright.engine.playing import play
from hexwright.schema import library
from hexwright.schema.edits.variants import set_parameter, switch_on
from hexwright.schema.layers import ruleset_chain, variant_of
from hexwright.schema.opening import open_scenario
from hexwright.schema.rulebook import rules_for
from hexwright.schema.variants import VariantUse


def bundled(kind):
    return sorted(path.stem for path in library.bundled_folder(kind).glob("*.yaml"))


SETS = [*([name] for name in bundled("variant")), ["attrition", "command-points"]]


def applies(name, scenario):
    variant, _ = variant_of(VariantUse(use=name))
    rulesets = {ruleset.id for ruleset in ruleset_chain(scenario.ruleset).values()}
    rules = rules_for(switch_on(scenario, name))
    # One that the scenario has already may need a part that this one replaces.
    listed = [variant, *(variant_of(use)[0] for use in scenario.variants)]
    needs = all(getattr(rules, seam).use == use for each in listed for seam, use in each.needs.items())
    return needs and (not variant.applies_to or bool(rulesets.intersection(variant.applies_to)))


def play_or_refuse(scenario, names):
    misfits = [name for name in names if not applies(name, scenario)]
    for name in names:
        scenario = switch_on(scenario, name)
    if any(use.id == "round-robin" for use in scenario.variants):
        # An event's turns are all alike.
        scenario = set_parameter(scenario, "round-robin", "turns", "4")
    if misfits:
        with pytest.raises(Unplayable) as refusal:
            prepare(scenario)
        assert all(f"“{name}”" in str(refusal.value) for name in misfits)
    else:
        assert play(scenario, 1).outcome().finished


@pytest.mark.parametrize("names", SETS, ids="+".join)
@pytest.mark.parametrize("scenario", bundled("scenario"))
def test_a_bundled_scenario_plays_to_its_end_or_refuses_the_variant_by_name(scenario, names):
    play_or_refuse(open_scenario(scenario).scenario, names)


@pytest.mark.parametrize("scenario", ["pegasus-bridge", "sainte-mere-eglise", "sword-beach", "omaha-beach"])
def test_a_real_file_does_too(shared_data, scenario):
    imported = open_scenario(shared_data / "m44-editor-saved" / f"{scenario}.m44").scenario
    for names in SETS:
        play_or_refuse(imported, names)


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
    assert applies("command-points", scenario) != bool(rules_for(scenario).factions)
