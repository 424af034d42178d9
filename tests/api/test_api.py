"""The public interface, as a script would use it."""

import doctest
import re
import sys

import pytest

from hexwright import api
from hexwright.api import plugins
from support.commands import answer, run_apart
from support.manual import DOCS


@pytest.fixture
def skirmish():
    scenario = api.new("Skirmish", "7x5")
    for at, side in (("C5", "allies"), ("D5", "allies"), ("C1", "axis"), ("D1", "axis")):
        scenario = api.add_unit(scenario, at, side, "infantry")
    return api.change(api.change(scenario, "sides.allies.medals", 2), "sides.1.medals", 2)


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 25) == (0, True)


@pytest.mark.parametrize(("module", "page"), [(api, "api"), (plugins, "plug-ins")])
def test_the_manual_lists_every_public_name(module, page):
    rows = [line for line in (DOCS / f"{page}.md").read_text("utf-8").splitlines() if line.startswith("| `")]
    listed = {name for row in rows for name in re.findall(r"`(\w+)", row.split("|")[1])}
    assert set(module.__all__) - listed == set()


def test_the_example_plug_in_needs_nothing_private():
    source = (DOCS.parent / "examples" / "hilltop" / "hilltop.py").read_text("utf-8")
    assert re.findall(r"(?:from|import) (hexwright\S*)", source) == ["hexwright.api.plugins"]


def test_a_script_with_no_main_guard_balances_without_qt(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\nfrom hexwright import api\n"
        "print(api.balance(api.load('mill-lane'), 3).games, any('PySide' in name for name in sys.modules))"
    )
    assert run_apart(script, command=[sys.executable]).stdout.split() == [b"3", b"False"]


def test_it_gives_what_the_commands_give(skirmish, tmp_path):
    api.save(skirmish, tmp_path / "s.yaml")
    game, played = api.play(skirmish, 5), answer("play", tmp_path / "s.yaml", "--seed", 5)
    assert (game.outcome().winner, game.turns) == (played["winner"], played["turns"])
    wins = answer("balance", tmp_path / "s.yaml", "--games", 10, "--seed", 3, "--jobs", 1)["wins"]
    assert api.balance(skirmish, 10, seed=3).wins == wins


def test_saving_keeps_comments_and_backs_up_what_it_did_not_load(skirmish, tmp_path):
    path = tmp_path / "Прохоровка.yaml"
    path.write_text("shopping: [eggs]")
    with pytest.raises(api.HexwrightError, match="another kind"):
        api.save(skirmish, path)
    path.write_text("kind: scenario\nfirst: somebody")
    api.save(skirmish, path)
    assert path.with_suffix(".yaml.bak").read_text() == "kind: scenario\nfirst: somebody"
    path.write_text("# Mine\n" + path.read_text("utf-8"), "utf-8")
    api.save(api.remove_unit(api.load(path), "c5"), path)
    assert path.read_text("utf-8").startswith("# Mine\n")
    assert len(list(tmp_path.glob("*.bak"))) == 1
    assert [unit["at"] for unit in api.to_data(api.load(path))["units"]] == ["D5", "C1", "D1"]
    assert api.from_data(api.to_data(skirmish)) == skirmish


def test_a_m44_file_says_what_it_cannot_hold(tmp_path):
    scenario = api.with_variant(api.load("sword-beach"), "Attrition", armor=3)
    assert api.to_data(scenario)["variants"] == [{"use": "attrition", "with": {"armor": 3}}]
    assert any("ttrition" in line for line in api.save(scenario, tmp_path / "out.m44"))
    assert len(api.to_data(api.load(tmp_path / "out.m44"))["units"]) == len(api.to_data(scenario)["units"])


def test_a_files_problems_have_lines(tmp_path):
    (tmp_path / "s.yaml").write_text("kind: scenario\nrulset: card-battles\n")
    assert ("unknown-key", 2) in [(each.code, each.line) for each in api.validate(tmp_path / "s.yaml")]


def test_tune_gives_scenarios_that_are_nearer_to_even(skirmish):
    lopsided = api.change(api.add_unit(skirmish, "E5", "allies", "armor"), "sides.axis.medals", 3)
    best, *_ = api.tune(lopsided, within=0.15, games=40, locks=["sandbags", "cards", "first"])
    assert best.changes and best.scenario != lopsided
    assert abs(best.win_rate["allies"].value - 0.5) < api.balance(lopsided, 40).win_rate["allies"].value - 0.5


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda s: api.paint(s, "forrest", "A1"), "no terrain called “forrest”. Did you mean “forest”"),
        (lambda s: api.paint(s, "forest", "A1 Z9"), "no hex “Z9”"),
        (lambda s: api.draw_path(s, "rood", "A1 C1"), "Did you mean “road”"),
        (lambda s: api.add_unit(s, "C5", "allies", "armor"), "no room for another unit at “C5”"),
        (lambda s: api.add_unit(s, "A1", "alies", "armor"), "Did you mean “allies”"),
        (lambda s: api.move_unit(s, "A1", "B1"), "no unit at “A1”"),
        (lambda s: api.move_unit(s, "C5", "C1"), "no room"),
        (lambda s: api.change(s, "sides.axes.cards", 3), "Did you mean “axis”"),
        (lambda s: api.with_variant(s, "atrition"), "Did you mean “attrition”"),
        (lambda s: api.play(s, bots="gredy"), "Did you mean “greedy”"),
        (lambda s: api.play(s, bots={"germans": "random"}), "no side called “germans”"),
        (lambda s: api.balance(s, 0), "from 1 to 1,000,000 games"),
        (lambda s: api.tune(s, 50), "between 0 and 1"),
        (lambda s: api.balance(api.new()), "cannot be played until"),
        (lambda s: api.new(board="huge"), "not a board"),
        (lambda s: api.new(ruleset="chess"), "no ruleset called “chess”"),
        (lambda s: api.save(s, "out.txt"), "ends in .yaml or .m44"),
        (lambda s: api.from_data({"format": 99}), "newer Hexwright"),
    ],
)
def test_a_slip_gets_a_plain_error(skirmish, slip, message):
    with pytest.raises(api.HexwrightError, match=message):
        slip(skirmish)


def test_the_manual_lists_every_kind_of_event_and_every_method_of_the_seams():
    page = (DOCS / "plug-ins.md").read_text("utf-8")
    source = "".join(path.read_text("utf-8") for path in (DOCS.parent / "engine").rglob("*.py"))
    kinds = set(re.findall(r'\bEvent\(\s*"([a-z-]+)"', source))
    assert len(kinds) > 50 and [kind for kind in kinds if f"`{kind}`" not in page] == []
    for seam in (plugins.CommandSystem, plugins.CombatModel, plugins.VictoryRule, plugins.Bot):
        [row] = [line for line in page.splitlines() if f"| `{seam.__name__}` |" in line]
        assert set(re.findall(r"`(\w+)`", row.split("|")[-2])) == seam.__abstractmethods__
        assert [name for name in dir(seam) if name[0] != "_" and f"`{name}`" not in page] == []
