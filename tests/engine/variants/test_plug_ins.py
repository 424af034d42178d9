"""The manual's example package, really installed; and plug-ins that are missing or broken."""

import json
import subprocess
import sys

import pytest

from hexwright.engine import plugins
from hexwright.engine.checks import validate
from hexwright.engine.playing import play
from support.battle import ALLIES, position
from support.commands import answer, run, run_apart
from support.manual import DOCS, blocks, commands
from support.variants import FAR, HERE, NEXT, SCENARIO, Trial, write

EXAMPLE = DOCS.parent / "examples" / "hilltop"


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
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", folder, EXAMPLE]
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


FAULTY = """
    from hexwright.engine.bots import Bot
    from hexwright.engine.victory.medals import Medals

    class Stranger: ...

    class Unborn(Medals):
        def __init__(self, *arguments): raise KeyError("cradle")

    class Deaf(Medals):
        def listeners(self): return 1 / 0

    class Fussy(Medals):
        def problems(self): raise ValueError("fuss")

    class Lame(Bot):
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
        f"[hexwright.victory]\n{rules}[hexwright.bot]\nlame = faulty_plug_in:Lame\n",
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
