"""Text that a # cut short."""

import pytest

from hexwright.engine.checks import validate
from hexwright.schema.catalog.comments import cut_texts
from hexwright.schema.edits.keyed import apply_fix
from hexwright.schema.opening import open_scenario, source_of
from hexwright.schema.storage.source import parse_yaml
from support.commands import answer, run


@pytest.mark.parametrize(
    "line",
    [
        "title: Hill #112",
        "title: Hill #112 at dawn",
        "Title: Hill # 112",
        "name: #4 Commando",
        "name: Bunker #B",
        "units: [{at: A1, name: Gun #2\n  }]",
        "unenforced:\n  - Rule #3 is not applied",
    ],
)
def test_a_number_sign_in_text_is_a_warning(line):
    assert [problem.code for problem in cut_texts(parse_yaml(f"{line}\n"))] == ["cut-text"]


@pytest.mark.parametrize(
    "line",
    [
        "title: Hill  # 112",
        "title: Hill # working title",
        "title: Hill #todo",
        "title: Hill # 2 more to come",
        "title: 'Hill' #112",
        "title: 'Hill #112'",
        "title: Hill#112",
        "notes: |\n  Hill #112",
        "cards: 4 #5",
        "type: infantry #2nd wave",
        "colour: #5a7040",
        "text: #1\n  en: {}",
    ],
)
def test_an_ordinary_comment_is_not(line):
    assert cut_texts(parse_yaml(f"{line}\n")) == []


def test_the_warning_has_its_line_and_a_fix(tmp_path):
    path = tmp_path / "hill.yaml"
    path.write_text("kind: scenario\ntext:\n  en:\n    title: Hill #112\n")
    draft = open_scenario(path)
    (problem,) = (each for each in validate(draft.scenario, draft.source) if each.code == "cut-text")
    assert (problem.severity, problem.line) == ("warning", 4)
    assert problem.message.startswith("“#112” was read as a comment, so “title” is only “Hill”.")
    fixed = apply_fix(draft.scenario, problem.fix)
    assert fixed.title == "Hill #112"
    assert cut_texts(source_of(fixed, draft.source)) == []


@pytest.mark.parametrize("kind", ["variant", "ruleset\nextends: card-battles"])
def test_a_rules_file_is_checked_too(tmp_path, kind):
    path = tmp_path / "mine.yaml"
    path.write_text(f"id: mine\nname: House rule #3\nkind: {kind}\n")
    problems = answer("validate", path)["files"][0]["problems"]
    assert [(each["code"], each["line"]) for each in problems] == [("cut-text", 2)]


def test_a_scenario_shows_the_warning_of_its_variant(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("kind: variant\nid: mine\nname: House rule #3\n")
    assert "In mine.yaml, line 3: “#3”" in run("validate", "sword-beach", "--variant", path).output
