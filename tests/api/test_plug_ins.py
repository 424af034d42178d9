"""The manual's example package, really installed; and plug-ins that are missing or broken."""

import ast
import inspect
import json
import re
import subprocess
import sys

import pytest

from hexwright import api
from hexwright.api import plugins as public
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import validate
from hexwright.engine.core import plugins
from support.battle import ALLIES, position
from support.commands import answer, run, run_apart
from support.manual import DOCS, blocks, commands
from support.variants import FAR, HERE, NEXT, SCENARIO, THREE_OFF, TWO_OFF, Trial, data, write

EXAMPLE = DOCS.parent / "examples" / "hilltop"
SANDTABLE = EXAMPLE.with_name("sandtable")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = [
        "--no-index",
        "--no-build-isolation",
        "--no-deps",
        "--no-cache-dir",
        "--disable-pip-version-check",
    ]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", folder, EXAMPLE, SANDTABLE]
    result = subprocess.run(pip, capture_output=True, timeout=120, check=False)
    assert result.returncode == 0, result.stderr.decode()
    return folder


@pytest.fixture
def plug_in(monkeypatch):
    """Lets this process find the packages in a folder."""

    def add(folder):
        monkeypatch.syspath_prepend(folder)
        plugins._installed.cache_clear()

    yield add
    plugins._installed.cache_clear()


def test_the_manuals_command_plays_the_example(installed, tmp_path, monkeypatch):
    toml, variant, shell = blocks("plug-ins")
    assert toml.text in (EXAMPLE / "pyproject.toml").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "hills.yaml", variant.text)
    result = run_apart(*commands(shell)[0], "--json", PYTHONPATH=str(installed))
    assert result.returncode == 0, result.stderr.decode()
    game = json.loads(result.stdout)
    assert (game["scores"][game["winner"]], game["reason"].endswith("held the hills.")) == (4, True)


def test_the_examples_rule_and_bot_do_what_they_say(installed, plug_in):
    plug_in(installed)
    rules = {"victory": {"use": "king-of-the-hill", "with": {"turns": 2}}}
    battle = Trial(ground={HERE: "hill"}, rules=rules, top="probe-centre")
    assert (battle.idle(2).scores, battle.play("probe-centre").move(HERE, NEXT).scores) == ((1, 0), (0, 0))
    climb = position({HERE: "armor"}, {FAR: "artillery"}, {(3, 21): "hill"}, rules=rules)
    game = play(climb, 1, {"allies": "climber", "axis": "random"})
    assert (game.outcome().winner, game.grid.hexes[game.army[ALLIES][0].hex]) == ("allies", (3, 21))
    flat = position(
        {HERE: "armor"}, {FAR: "armor"}, rules={"victory": {**rules["victory"], "with": {"turns": 0}}}
    )
    assert {problem.code for problem in validate(flat)} == {"no-hill", "bad-value"}


def test_a_time_limit_stays_under_a_plug_ins_victory_rule(installed, plug_in):
    plug_in(installed)
    more = {
        "rules": {"victory": {"use": "formula", "with": {"last_round": 1, "tie": "axis"}}},
        "variants": [
            {"embedded": {"id": "hills", "name": "Hills", "rules": {"victory": "king-of-the-hill"}}}
        ],
    }
    battle = Trial(ground={NEXT: "hill"}, **more)
    assert (battle.idle(2).winner, validate(battle.game.setup.scenario)) == ("axis", [])


@pytest.mark.parametrize("example", [EXAMPLE, SANDTABLE], ids=lambda path: path.name)
def test_an_example_imports_only_the_public_interface(example):
    nodes = list(ast.walk(ast.parse((example / f"{example.name}.py").read_text("utf-8"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {name for name in modules if name.startswith("hexwright")} == {"hexwright.api.plugins"}


def test_every_type_that_a_public_method_takes_or_returns_is_exported():
    seams = (public.CommandSystem, public.CombatModel, public.VictoryRule, public.Bot, public.Decision)
    methods = [
        method
        for seam in seams
        for name, method in inspect.getmembers(seam, inspect.isfunction)
        if not name.startswith("_")
    ]
    methods += [
        getattr(public.Game, name) for name in ("push", "emit", "put", "remove", "end", "recruit", "view")
    ]
    methods += [getattr(public.View, name) for name in ("goals", "reach", "targets", "odds", "guess")]
    notes = [method.__annotations__ for method in methods] + [public.Odds.__annotations__]
    named = {name for each in notes for name in re.findall(r"hexwright[\w.]*\.(\w+)", str(each))}
    exported = {getattr(getattr(public, name), "__name__", name) for name in public.__all__}
    assert {"Troops", "Barrage", "FaceUp"} < named <= exported


def test_the_example_command_system_and_combat_model_do_what_they_say(installed, plug_in):
    plug_in(installed)
    rules = {"command": "order-dice", "combat": {"use": "plain-d6", "with": {"needs": 4}}}
    game = api.Game(position({HERE: "infantry"}, {NEXT: "armor", FAR: "armor"}, rules=rules), 1)
    odds = game.combat.odds(game, *game.pieces[:2], public.Orders())
    assert (odds.dice, odds.expected_hits, odds.kill_chance) == (4, 2, 5 / 16)
    game.apply(api.Action("order", 0))
    game.apply(api.Action("supply-dice", option="6 5 4 3 1"))
    game.apply(api.Action("battle", 0, target=1))
    assert (game.scores, game.pieces[1].status) == ([1, 0], "eliminated")
    assert (game.to_act, game.decision.prompt(game)) == ("axis", "Order up to 1 more.")


def on_a_sandtable(rules, axis=None):
    """The Allied infantry has its orders. It has four figures, moves 2 and fires 2."""
    rules = {"combat": "plain-d6", **data(rules)}
    return Trial(axis=axis or {NEXT: "armor", FAR: "armor"}, rules=rules).play()


@pytest.mark.parametrize(
    ("modifier", "dice", "farthest"),
    [
        ("{changes: dice, by: 0}", [4, 4, 0], 2),
        ("{changes: dice, by: 2, if: distance == 1}", [6, 4, 0], 2),
        ("{changes: dice, at_most: 0, if: distance == 2}", [4, 0, 0], 2),
        ("{changes: range, by: 1}", [4, 4, 4], 2),
        ("{changes: range, by: -1}", [4, 0, 0], 2),
        ("{changes: sight, at_most: 1}", [4, 0, 0], 2),
        ("{changes: move, by: 2}", [4, 4, 0], 4),
        ("{changes: move, at_most: 1}", [4, 4, 0], 1),
    ],
)
def test_a_plug_ins_combat_model_honours_modifiers(installed, plug_in, modifier, dice, farthest):
    plug_in(installed)
    enemies = (NEXT, TWO_OFF, THREE_OFF)
    battle = on_a_sandtable(f"modifiers: {{a: {modifier}}}", dict.fromkeys(enemies, "armor"))
    assert [battle.odds(HERE, place).dice for place in enemies] == dice
    assert battle.options("battle") == {place for place, count in zip(enemies, dice, strict=True) if count}
    assert min(col for row, col in battle.options("move") if row == HERE[0]) == HERE[1] - 2 * farthest
    assert battle.roll(*[1] * 9).choose("battle", NEXT).rolled == dice[:1]


@pytest.mark.parametrize(
    ("trigger", "figures"),
    [
        ("{when: unit-attacks, do: [{cancel: true}]}", (4, 3)),
        ("{when: unit-would-lose, do: [{adjust: -1}]}", (4, 2)),
        ("{when: attack-ends, if: hits == 2, do: [{damage: 3}]}", (1, 1)),
        ("{when: attack-resolved, do: [{attack: unit, by: target}]}", (3, 1)),
        ("{when: unit-damaged, do: [{heal: 1}]}", (4, 2)),
    ],
)
def test_and_the_moments_of_an_attack(installed, plug_in, trigger, figures):
    plug_in(installed)
    battle = on_a_sandtable(f"triggers: {{a: {trigger}}}").roll(6, 5, 1, 1, 6).choose("battle", NEXT)
    assert (battle.figures(HERE), battle.figures(NEXT)) == figures


def test_and_a_spent_move_or_battle(installed, plug_in):
    plug_in(installed)
    for spent, left in (("move", "battle"), ("battle", "move")):
        battle = on_a_sandtable(f"triggers: {{a: {{when: unit-ordered, do: [{{spend: {spent}}}]}}}}")
        assert (bool(battle.options(spent)), bool(battle.options(left))) == (False, True)


def test_what_it_cannot_honour_is_reported(installed, plug_in):
    plug_in(installed)
    rules = """
        modifiers: {a: {changes: flags, by: 1}, b: {changes: sight, sees_through: true}}
        triggers: {c: {when: dice-rolled, do: [{add_dice: 1}]}}
        units: {infantry: {retreat: 2}}
    """
    problems = [each for each in validate(on_a_sandtable(rules).scenario) if each.path[0] == "rules"]
    assert [each.path[2:] for each in problems] == [("a", "changes"), ("b", "sees_through"), ("c", "when")]
    assert "Those that work are “dice”, “range”, “sight”, “move”, “orders”" in problems[0].message


@pytest.mark.parametrize(
    ("battle", "command", "combat"),
    [
        ("pegasus-bridge", "order-dice", "plain-d6"),
        ("pegasus-bridge", "order-dice", "symbol-dice"),
        ("pegasus-bridge", "cards", "plain-d6"),
        ("sword-beach", "command-points", "plain-d6"),
        ("mill-lane", "order-dice", "firepower"),
    ],
)
def test_they_play_with_each_other_and_the_built_in_rules(
    installed, plug_in, tmp_path, battle, command, combat
):
    plug_in(installed)
    log = tmp_path / "game.json"
    variant = write(
        tmp_path / "v.yaml", f"kind: variant\nid: v\nname: V\nrules: {{command: {command}, combat: {combat}}}"
    )
    played = answer("play", battle, "--variant", variant, "--seed", 1, "--bots", "random", "--log", log)
    assert played["finished"] and answer("replay", log)["scores"] == played["scores"]


FAULTY = """
    from hexwright.api.plugins import Bot, VictoryRule
    from hexwright.engine.rules.victory.medals import Medals

    class Stranger: ...

    class Unborn(Medals):
        def __init__(self, *arguments): raise KeyError("cradle")

    class Deaf(Medals):
        def listeners(self): return 1 / 0

    class Fussy(Medals):
        def problems(self): raise ValueError("fuss")

    class Forgetful(VictoryRule):
        def target(self, side): return 1

    class Idle(Bot): ...

    class Lame(Bot):
        def choose(self, view): ...
        def __init__(self, stream): raise KeyError("crutch")
"""
BROKEN = {
    "absent": ("no_such_module:Rule", "ModuleNotFoundError"),
    "garbled": ("garbled_plug_in:Rule", "SyntaxError"),
    "quitter": ("quitting_plug_in:Rule", "SystemExit"),
    "nameless": ("faulty_plug_in:Rule", "AttributeError"),
    "stranger": ("faulty_plug_in:Stranger", "not a subclass of VictoryRule"),
    "unborn": ("faulty_plug_in:Unborn", "cradle"),
    "deaf": ("faulty_plug_in:Deaf", "ZeroDivisionError"),
    "forgetful": ("faulty_plug_in:Forgetful", "it lacks the methods “outcome” and “worth”."),
    "fussy": ("faulty_plug_in:Fussy", "fuss"),
}


@pytest.fixture
def scenario(tmp_path, plug_in):
    """A sound scenario, on a machine with broken plug-ins."""
    info = tmp_path / "site" / "faulty-1.dist-info"
    info.mkdir(parents=True)
    rules = "".join(f"{name} = {value}\n" for name, (value, _) in BROKEN.items())
    write(info / "METADATA", "Name: faulty\nVersion: 1\n")
    write(
        info / "entry_points.txt",
        f"[hexwright.victory]\n{rules}[hexwright.bot]\nlame = faulty_plug_in:Lame\nidle = faulty_plug_in:Idle\n",
    )
    for name, text in {"faulty": FAULTY, "garbled": "def (", "quitting": "raise SystemExit"}.items():
        write(info.parent / f"{name}_plug_in.py", text)
    plug_in(info.parent)
    return write(tmp_path / "s.yaml", SCENARIO)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_rule_is_named_and_the_scenario_still_opens(scenario, name):
    write(scenario, SCENARIO, f"rules: {{victory: {name}}}")
    [problem] = answer("validate", scenario, status=1)["files"][0]["problems"]
    assert (problem["line"], f"victory rule “{name}” is broken" in problem["message"]) == (7, True)
    assert BROKEN[name][1] in problem["message"]
    assert answer("info", scenario)["name"] == "Test"


def test_broken_plug_ins_stop_nothing_else(scenario):
    assert "it lacks the method “choose”." in run("play", scenario, "--bots", "idle", status=1).stderr
    assert answer("play", scenario, "--seed", 1, "--variant", "attrition")["finished"]
    assert (
        "bot “lame” is broken: KeyError: 'crutch'" in run("play", scenario, "--bots", "lame", status=1).stderr
    )


@pytest.mark.parametrize(
    ("seam", "noun"), [("command", "command system"), ("combat", "combat model"), ("victory", "victory rule")]
)
def test_a_missing_plug_in_is_named(tmp_path, seam, noun):
    path = write(tmp_path / "s.yaml", SCENARIO, f"rules: {{{seam}: homebrew}}")
    assert f"line 7: There is no {noun} called “homebrew”" in run("play", path, status=1).stderr
    assert answer("odds", path, "C3", "C1")["dice"] == 2
