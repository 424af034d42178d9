"""`--variant` and `--set`, `rules` and `match`."""

import pytest

from hexwright.cli import COMMANDS
from hexwright.schema.catalog import library
from support.commands import answer, run
from support.variants import SCENARIO, write

TAKE_VARIANTS = ("validate", "info", "odds", "render", "play", "balance", "tune", "convert", "rules", "match")
WOODS = """
    kind: variant
    id: woods
    name: Woods
    parameters: {shade: {type: choice, choices: [forest, town], default: forest}}
    rules: {terrain: {open: {look: $shade}}}
"""


@pytest.fixture
def small(tmp_path):
    return write(tmp_path / "small.yaml", SCENARIO)


@pytest.mark.parametrize("command", [name for name in COMMANDS if name in TAKE_VARIANTS])
def test_each_command_of_the_contract_offers_both_flags(command):
    usage = run(command, "--help").stdout
    assert "--variant NAME_OR_PATH" in usage
    assert "--set NAME.PARAMETER=VALUE" in usage


def test_validate_checks_a_scenario_under_the_variants(small):
    def codes(*flags):
        return [problem["code"] for problem in answer("validate", small, *flags)["files"][0]["problems"]]

    assert codes() == codes("--variant", "attrition", "--set", "attrition.target=total") == []
    assert codes("--variant", "attrition") == ["target-out-of-reach"] * 2
    assert "“short-rules”" in run("validate", "aldermill-ridge", "--variant", "short-rules", status=1).stdout


@pytest.mark.parametrize("kind", ["variant", "ruleset"])
def test_validate_finds_nothing_in_the_bundled_rules(kind):
    files = answer("validate", *library.bundled_folder(kind).glob("*.yaml"))["files"]
    assert files and [file for file in files if file["problems"]] == []


def test_info_gives_the_targets_under_the_variants(small):
    info = answer(
        "info", small, "--variant", "Attrition", "--variant", "night", "--set", "attrition.infantry=9"
    )
    assert (info["variants"], [side["victory_target"] for side in info["sides"]]) == (
        ["attrition", "night"],
        [6, 6],
    )


def test_odds_go_by_the_variants(small):
    flags = [[], ["--variant", "night"], ["--variant", "night", "--set", "night.start=2"]]
    assert [answer("odds", small, "C3", "C1", *each)["dice"] for each in flags] == [2, 0, 2]


def test_render_draws_the_variants_looks(small, tmp_path, qapp):
    woods = ["--variant", write(tmp_path / "woods.yaml", WOODS)]
    pictures = set()
    for flags in ([], [], woods, [*woods, "--set", "woods.shade=town"]):
        run("render", small, "-o", tmp_path / "map.svg", *flags)
        pictures.add((tmp_path / "map.svg").read_bytes())
    assert len(pictures) == 3


def test_play_and_replay(small, tmp_path):
    flags = ["--variant", "attrition", "--set", "attrition.infantry=7", "--variant", "command-points"]
    result = answer("play", small, "--seed", 1, "--log", tmp_path / "log.json", *flags)
    assert (sorted(result["scores"].values()), result.pop("warnings")) == ([0, 7], [])
    assert answer("replay", tmp_path / "log.json") == result | {"differs_at": None}


def test_convert_saves_the_variants_with_their_settings(small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "woods.yaml", WOODS)
    (tmp_path / "out").mkdir()
    run(
        "convert",
        small,
        "out/s.yaml",
        "--variant",
        "woods.yaml",
        "--variant",
        "night",
        "--set",
        "night.start=2",
    )
    assert "../woods.yaml" in (tmp_path / "out" / "s.yaml").read_text("utf-8")
    assert answer("info", "out/s.yaml")["variants"] == ["woods", "night"]
    assert answer("odds", "out/s.yaml", "C3", "C1")["dice"] == 2


def test_rules_shows_what_differs(small):
    lines = answer("rules", small, "--changes", "--variant", "night", "--set", "night.dice=3")["rules"]
    assert {line["changed_by"] for line in lines} == {"Night attack"}
    assert "stars rolled on 3 battle dice" in lines[0]["text"]
    assert run("rules", small, "--changes").stdout == "Nothing differs from the ruleset.\n"


def test_match_adds_up_both_games():
    result = answer("match", "sword-beach", "--seed", 2, "--bots", "random,greedy", "--variant", "attrition")
    first, second = (list(game["scores"].values()) for game in result["games"])
    assert [player["score"] for player in result["players"]] == [first[0] + second[1], first[1] + second[0]]
    assert result["winner"] == 1


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--variant atrition", 1, "Did you mean “attrition”?"),
        ("--variant lost.yaml", 1, "lost.yaml: There is no such variant file"),
        ("--set night.dice=2", 1, "Switch it on first."),
        ("--variant night --set night.dise=2", 1, "Did you mean “dice”?"),
        ("--variant night --set night.dice=11", 1, "from 1 to 10"),
        ("--variant attrition --set attrition.target=totl", 1, "Did you mean “total”?"),
        ("--variant night --set dice=2", 2, "NAME.PARAMETER=VALUE"),
    ],
)
def test_a_wrong_flag_is_explained(small, flags, status, words):
    assert words in run("play", small, *flags.split(), status=status).stderr
