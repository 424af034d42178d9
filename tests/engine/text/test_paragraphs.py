"""An author's own words stand for the generated sentences."""

import json

import pytest
import yaml
from click.testing import CliRunner

from hexwright.cli.rules import rules as rules_command
from hexwright.editor.export.publish.collection import Collection, Entry
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.sheet import sheet
from hexwright.editor.export.publish.web import save_web_page
from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.authoring.written_out import written_out
from hexwright.engine.checks import paragraphs, validate
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog.rulebook import self_contained
from support.battle import position
from support.printing import Pdf

WORDS = "Low on shells: after rolling 2 stars, a gun loses a die until it rests."
RULES = {
    "counters": {"empty-racks": {"per": "unit"}},
    "triggers": {
        "t": {
            "when": "attack-rolled",
            "if": "showing(star) >= $stars",
            "do": [{"set": "empty-racks", "to": 1}],
        }
    },
    "units": {"infantry": {"modifiers": {"m": {"if": "unit.empty_racks", "by": -1}}}},
    "command": {"with": {"extra_orders": "$who"}},
}
PARAMETERS = {
    "stars": {"type": "number", "default": 2},
    "who": {"type": "side", "default": "second"},
    "where": {"type": "zone", "default": "old-mill"},
    "what": {"type": "unit", "default": "armor"},
    "when": {"type": "formula", "default": "round > 2"},
}


def with_rules(**rules):
    variant = {"id": "low", "name": "Low", "parameters": PARAMETERS, "rules": RULES | rules}
    zones = [{"id": "old-mill", "name": "The Mill"}]
    return position({(6, 12): "infantry"}, variants=[{"embedded": variant}], zones=zones)


def told(scenario, **options):
    return "\n".join(line.text for line in rules_in_force(scenario, **options))


LOW = with_rules(paragraphs={"low-on-shells": {"text": WORDS.replace("2", "{stars}")}})


@pytest.mark.parametrize("scenario", [LOW, self_contained(LOW)], ids=["variant", "self-contained"])
def test_a_paragraph_stands_for_all_that_its_variant_does(scenario):
    text, generated = told(scenario), told(scenario, generated=True)
    assert text.count(WORDS) == 1 and "Empty racks" not in text and "1 more unit" not in text
    assert "Infantry: 4 figures" in text and "See “Low on shells”." in text
    assert WORDS not in generated and "Empty racks" in generated and "1 more unit" in generated


def test_the_sheet_has_the_sentence_once(qapp):
    text = Pdf(sheet(LOW, Options("a4"))).text
    assert text.count(WORDS) == 1 and "Empty racks" not in text
    assert "Empty racks" in Pdf(sheet(LOW, Options("a4", generated=True))).text


def test_so_has_the_web_page(qapp, tmp_path):
    for generated in (False, True):
        save_web_page(
            Collection((Entry(LOW),)), Options(generated=generated), path := tmp_path / f"{generated}.html"
        )
        assert ("Empty racks" in path.read_text(encoding="utf-8")) == generated


def test_parameters_are_filled_in_by_name_and_other_text_stays():
    words = "{who} put $what in {where} if {when}. It costs $5 {or so}."
    text = told(with_rules(paragraphs={"p": {"text": words, "covers": ["t"]}}))
    assert "P: Axis put armor in The Mill if it is after round 2. It costs $5 {or so}." in text
    assert "has rolled its attack" not in text and "Empty racks: A number" in text


def test_a_description_stands_for_one_rule_and_the_script_that_it_runs():
    trigger = {"description": "Draw {stars} cards.", "do": [{"run": "plumbing"}]}
    text = told(with_rules(triggers={"t": trigger}, scripts={"plumbing": {"do": [{"draw": 2}]}}))
    assert "T: Draw 2 cards.\n" in text and "Plumbing" not in text


def test_a_misspelt_id_or_parameter_is_reported():
    scenario = with_rules(
        paragraphs={
            "p": {"text": "{star} stars for {who}.", "covers": ["empty-rack", "m", "command.extra_orders"]}
        }
    )
    assert [problem.message for problem in paragraphs.problems(assemble(scenario))] == [
        "P covers “empty-rack”, but no rule has that id. Did you mean “empty-racks”?",
        "P: there is no parameter called “star”. Did you mean “stars”?",
    ]
    assert list(paragraphs.problems(assemble(self_contained(LOW)))) == []


def test_the_command_gives_either():
    def run(*flags):
        arguments = ["sword-beach", "--variant", "low-on-shells", "--changes", "--json", *flags]
        return json.loads(CliRunner().invoke(rules_command, arguments).output)["rules"]

    assert len(run()) == 1 < len(run("--generated"))


@pytest.mark.parametrize("entry", ["barrage", "cards.air-power", "Minefield"])
def test_an_entry_written_out_can_be_pasted_into_the_rules(entry, tmp_path):
    path = tmp_path / "battle.yaml"
    path.write_text("kind: scenario\nruleset: card-battles-expanded\n")
    pasted = yaml.safe_load(CliRunner().invoke(rules_command, [str(path), "--written-out", entry]).output)
    (kind,) = (pasted["rules"].get("cards") or pasted["rules"]["obstacles"]).values()
    assert kind.keys() & {"do", "triggers"} and not kind.keys() & {"effect", "hazard"}
    plain, changed = (position(ruleset="card-battles-expanded", **more) for more in ({}, pasted))
    assert [p.message for p in validate(changed)] == [p.message for p in validate(plain)]


@pytest.mark.parametrize(
    ("entry", "words"), [("barage", "barrage"), ("river", "terrain.river or paths.river")]
)
def test_an_entry_that_is_not_clear_is_refused(entry, words):
    with pytest.raises(HexwrightError, match=words):
        written_out(position(), entry)
