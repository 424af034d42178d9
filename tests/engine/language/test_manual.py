"""The reference is complete, and the examples outside the cookbook work."""

import re
from typing import get_args

import pytest

from hexwright.engine.checks import validate
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas import places, vocabulary
from hexwright.engine.rules.victory.formula import FormulaSettings
from hexwright.schema.base.codecs import as_text
from hexwright.schema.base.problems import errors_in
from hexwright.schema.base.records import fields_of
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import variant_of
from hexwright.schema.model import effects
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scripts import VERBS
from hexwright.schema.model.variants import Parameter, Variant, VariantUse
from support.battle import ALLIES, AXIS
from support.commands import answer, run
from support.manual import DOCS, blocks, commands, sections
from support.variants import FAR, HERE, NEXT, TWO_OFF, Trial, data, write


def table(page, heading):
    """The rows of a section's tables, by each word in code in their first cells."""
    rows = [
        line.strip("| ").split(" | ")
        for line in sections(page)[heading].split("\n")
        if line.startswith("| `")
    ]
    return {word: row[1:] for row in rows for word in re.findall(r"`([\w-]+)", row[0])}


def in_code(text):
    return tuple(re.findall(r"`([\w-]+)`", text))


def keys(*records):
    return {key for record in records for key in fields_of(record)} - {"name", "description", "extends"}


@pytest.mark.parametrize(
    ("page", "heading", "words"),
    [
        ("rule-language", "The file", fields_of(Variant)),
        ("rule-language", "What rules can hold", fields_of(Rules)),
        ("rule-language", "Modifiers", keys(effects.Modifier)),
        ("rule-language", "What a modifier can change", ["changes", *get_args(effects.Quantity)]),
        ("rule-language", "Triggers", keys(effects.Trigger)),
        ("rule-language", "Moments", ["when", *TRIGGER_POINTS]),
        ("rule-language", "Rules that something owns", ["role", *get_args(effects.Role)]),
        ("rule-language", "Victory", keys(FormulaSettings)),
        ("rule-effects", "Counters", keys(effects.Counter)),
        ("rule-effects", "Markers", keys(effects.Marker)),
        ("rule-effects", "Tables", keys(effects.Table, effects.Row)),
        ("rule-effects", "Choices", keys(effects.Choice, effects.Option)),
        ("rule-words", "Names", [*vocabulary.ALWAYS, *vocabulary.SOMETIMES]),
        ("rule-words", "About a unit", vocabulary.OF_A_UNIT),
        ("rule-words", "About a side", vocabulary.OF_A_SIDE),
        ("rule-words", "About a hex", places.OF_A_HEX),
        ("rule-words", "About a card", vocabulary.OF_A_CARD),
        ("rule-words", "Functions", [*vocabulary.FUNCTIONS, *vocabulary.OVER_UNITS]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_reference_lists_every_word_and_no_other(page, heading, words):
    assert set(table(page, heading)) == set(words)


def test_the_reference_says_what_goes_with_each_word():
    told_below = ("enemy", "suppressive", "on_the_move")
    moments = table("rule-language", "Moments")
    for moment, point in TRIGGER_POINTS.items():
        assert in_code("".join(moments[moment][1:])) == tuple(n for n in point.names if n not in told_below)
    rows = {
        key: row
        for heading in reversed(sections("rule-effects"))
        for key, row in table("rule-effects", heading).items()
    }
    assert [verb for verb, takes in VERBS.items() if set(takes) - set(in_code("".join(rows[verb][1:])))] == []
    calls = [
        f"`{name}({', '.join(word.takes)})`".replace("set of ", "")
        for name, word in vocabulary.FUNCTIONS.items()
    ]
    assert [call for call in calls if call not in sections("rule-words")["Functions"]] == []
    assert set(fields_of(Parameter)["type"].codec.options) <= set(
        in_code(sections("rule-language")["The file"])
    )


@pytest.mark.parametrize(
    "block",
    [*blocks("rule-language", "yaml")[2:], *blocks("rule-effects", "yaml")],
    ids=lambda block: block.heading,
)
def test_a_snippet_of_rules_is_sound(block):
    assert errors_in(validate(Trial(rules=block.text).scenario)) == []


def test_every_bundled_variant_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    names = [path.stem for path in library.bundled_folder("variant").glob("*.yaml")]
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    "heading", [each for each in sections("bundled-variants") if each.startswith("Parameters of")]
)
def test_the_manual_gives_a_variants_parameters_with_their_defaults(heading):
    defaults = variant_of(VariantUse(use=heading.split()[-1]))[0].values({})
    rows = re.findall(r"^\| (`.*?) \| (.*?) \|", sections("bundled-variants")[heading], re.MULTILINE)
    given = {
        key: value
        for names, values in rows
        for key, value in zip(in_code(names), values.split(", "), strict=True)
    }
    assert given == {key: as_text(value) for key, value in defaults.items()}


def trial(*forces, **more):
    battle = Trial(*forces, **more)
    assert errors_in(validate(battle.scenario)) == []
    return battle


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_references_examples(here):
    snow, listing = blocks("rule-language", "yaml")[:2]
    write(here / "deep-snow.yaml", snow.text)
    assert answer("validate", "deep-snow.yaml")["files"][0]["problems"] == []
    assert len(trial(variants=["deep-snow.yaml"]).reach(HERE)) == 6
    battle = trial({HERE: "armor"}, **data(listing.text))
    assert (battle.counter("visibility") >= 2, battle.figures(HERE), len(battle.reach(HERE)) > 6) == (
        True,
        4,
        True,
    )


def test_the_examples_of_the_bundled_variants():
    [listing] = blocks("bundled-variants", "yaml")
    game = trial(axis={FAR: "armor"}, **data(listing.text)).game
    assert (game.command.pool(ALLIES), game.command.pool(AXIS), game.victory.target(ALLIES)) == (10, 5, 3)
    lines = [line for block in blocks("bundled-variants", "sh") for line in commands(block)]
    said = [run(*line, *["--seed", 1] * (line[0] != "rules")).stdout for line in lines]
    assert [
        words in text for words, text in zip([" points", "8 command points", "the match"], said, strict=True)
    ] == [True] * 3


def test_the_tutorial_step_by_step(here):
    def last_figure_attacks(**scenario):
        battle = trial({HERE: "infantry 1/4"}, {NEXT: "infantry 1", TWO_OFF: "armor"}, **scenario)
        battle.play().attack(HERE, NEXT, "grenade")
        assert " Desperate (Last ditch) = " in " ".join(battle.log)
        return battle.rolled, battle.scores, battle.notes

    said, results = "", []
    for block in blocks("first-house-rule"):
        if block.language == "sh":
            said = "".join(run(*line).stdout for line in commands(block))
            assert "--story" not in block.text or "Sword Beach: victory for" in said
            assert "validate" not in block.text or "no problems" in said
        elif block.language == "text":
            assert block.text.strip() in " ".join(said.split())
        elif block.text.startswith("kind: variant"):
            results.append(last_figure_attacks(variants=[str(write(here / "last-ditch.yaml", block.text))]))
        else:
            results.append(last_figure_attacks(**data(block.text)))
    praise = ["Infantry at G7 will be mentioned in dispatches."]
    assert results == [([4], (1, 0), []), ([4], (2, 0), praise), ([5], (2, 0), praise)]
    assert answer("info", "my-beach.yaml")["variants"] == ["last-ditch"]
