"""Nothing that a designer has made is lost under default settings."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from hexwright.engine.rules.hosted import host
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.opening import open_scenario
from hexwright.schema.storage import locks, saving
from hexwright.schema.storage.saving import write_atomically
from support.commands import COMMAND, answer, run
from support.window import wait_until, words

EVENT = "sainte-mere-eglise-event"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "fixtures" / "losses", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def rewrite(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


def together(*commands):
    started = [subprocess.Popen([*COMMAND, *each], stdout=subprocess.DEVNULL) for each in commands]
    return [each.wait(120) for each in started]


# Outputs

WRITERS = {
    "out.json": "play mill.yaml --log",
    "event.json": f"event simulate {EVENT} --players 2 --turns 1 --log",
    "standings.csv": f"event simulate {EVENT} --players 2 --turns 1 --csv",
    "games.csv": "balance mill.yaml --games 2 --jobs 1 --csv",
    "report.html": "balance mill.yaml --games 2 --jobs 1 --report",
    "page.html": "web mill.yaml -o",
    "sheet.pdf": "render mill.yaml -o",
    "map.png": "render mill.yaml --width 200 -o",
    "map.svg": "render mill.yaml -o",
    "kit.pdf": "kit mill.yaml -o",
    "copy.yaml": "convert mill.yaml",
    "copy.m44": "convert sword-beach",
    "new.yaml": "new --force",
    "tuned.yaml": "tune mill.yaml --apply",
    "mill.hexpack": "pack build mill.yaml -o",
}


@pytest.mark.parametrize("name", WRITERS)
def test_no_output_replaces_a_file_of_another_kind(name):
    run("event", "start", EVENT, "Ann", "Bo", "-o", "live.json", "--table")
    others = {
        "a saved event": Path("live.json").read_bytes(),
        "a variant": Path("mine.yaml").read_bytes(),
        "a file of another kind": b"side,type,strength\nAllies,infantry,150\n",
    }
    for kind, content in others.items():
        Path(name).write_bytes(content)
        assert f"{name}: That is {kind}" in run(*WRITERS[name].split(), name, status=1).stderr
        assert Path(name).read_bytes() == content
    assert not list(Path().glob("*.bak"))


@pytest.mark.parametrize("name", [name for name in WRITERS if name not in ("tuned.yaml", "kit.pdf")])
def test_an_output_that_was_worked_on_is_backed_up(name):
    run(*WRITERS[name].split(), name)
    Path(name).write_bytes(edited := Path(name).read_bytes() + b"\n\n")
    assert f"{name}.bak" in run(*WRITERS[name].split(), name).stderr
    assert Path(f"{name}.bak").read_bytes() == edited


def test_a_picture_as_we_made_it_leaves_no_backup_but_the_traced_one_is_never_replaced():
    for width in (200, 300):
        run("render", "mill.yaml", "-o", "map.png", "--width", width)
    assert not list(Path().glob("*.bak"))
    scan = Path("map.png").read_bytes()
    rewrite("mill.yaml", "first: allies", "first: allies\ntracing: {picture: map.png}")
    assert "made from" in run("render", "mill.yaml", "-o", "map.png", status=1).stderr
    assert Path("map.png").read_bytes() == scan


def test_save_as_follows_the_same_rule(open_window, folder):
    editor, theirs = open_window(folder / "mill.yaml"), Path("uses-mine.yaml").read_bytes()
    with pytest.raises(FileError, match="That is a variant"):
        editor.document.save(folder / "mine.yaml")
    assert editor.document.save(folder / "uses-mine.yaml").read_bytes() == theirs


@pytest.mark.parametrize(
    ("command", "out"),
    [
        ("play sword-beach --seed 1 --story --log", "game.json"),
        ("tune mill.yaml --within 49% --games 20 --jobs 1 --apply", "tuned.yaml"),
    ],
)
def test_a_file_is_written_though_nothing_reads_the_output(command, out):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *command.split(), out], stdout=writing, stderr=writing, check=False)
    os.close(writing)
    assert (done.returncode, Path(out).exists()) == (0, True)


# Programs that run together, or are killed


def test_playtests_recorded_at_once_are_all_kept():
    names = [f"Player {number}" for number in range(6)]
    assert (
        together(*(["playtest", "mill.yaml", "--winner", "axis", "--players", n] for n in names)) == [0] * 6
    )
    [version] = open_scenario("mill.yaml").scenario.versions
    assert sorted(game.players for game in version.playtests) == names


def test_players_who_join_at_once_are_all_on_the_roster():
    names = [f"Player {number}" for number in range(6)]
    run("event", "start", EVENT, "-o", "live.json")
    assert together(*(["event", "join", "live.json", name] for name in names)) == [0] * 6
    assert sorted(row["name"] for row in answer("event", "standings", "live.json")["standings"]) == names


def test_a_command_that_cannot_have_its_turn_says_so(monkeypatch):
    hold = "import sys, pathlib; from hexwright.schema.storage.locks import locked\n"
    hold += "with locked(pathlib.Path('mill.yaml')): print(flush=True); sys.stdin.read()"
    monkeypatch.setattr(locks, "PATIENCE", 0.05)
    with subprocess.Popen([COMMAND[0], "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert "another Hexwright" in run("playtest", "mill.yaml", "--winner", "axis", status=1).stderr
    assert open_scenario("mill.yaml").scenario.versions == ()


def test_the_next_save_clears_what_a_killed_one_left(folder):
    die = "import os, pathlib; from hexwright.schema.storage.saving import write_atomically\n"
    die += "os.fsync = lambda _: os._exit(9); write_atomically(pathlib.Path('mill.yaml'), 'half')"
    before = Path("mill.yaml").read_bytes()
    subprocess.run([COMMAND[0], "-c", die], check=False)
    Path(".hexwright-0123456789ab").mkdir()
    Path(".hexwright-notes").write_text("mine")
    assert len(list(folder.glob(".hexwright-*"))) == 3
    run("new", "other.yaml")
    assert [path.name for path in folder.glob(".hexwright-*")] == [".hexwright-notes"]
    assert Path("mill.yaml").read_bytes() == before


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_another_program_has_open_is_tried_again(monkeypatch, refusals):
    replace, tries = Path.replace, []

    def busy(source, target):
        tries.append(target)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr(saving.time, "sleep", lambda _: None)
    if refusals == 2:
        write_atomically(Path("mill.yaml"), "new")
    else:
        with pytest.raises(FileError, match="another program has it open"):
            write_atomically(Path("mill.yaml"), "new")
    assert (Path("mill.yaml").read_text("utf-8") == "new") == (refusals == 2)


# Rules in files of the designer's own


def limit_of(scenario):
    return rules_for(scenario).modifiers["slow-armor"].at_most


@pytest.fixture(params=["variant", "ruleset"])
def rules_file(request):
    """The file from which uses-mine.yaml has the rule that armor moves at most 2."""
    if request.param == "ruleset":
        rule = "modifiers: {slow-armor: {changes: move, if: unit.class == armor, at_most: 2}}"
        Path("mine.yaml").write_text(
            f"kind: ruleset\nid: mine\nname: M\nextends: card-battles\nrules:\n  {rule}"
        )
        Path("ours.yaml").write_text("kind: ruleset\nid: ours\nname: O\nextends: mine.yaml")
        rewrite("uses-mine.yaml", "variants: [mine.yaml]", "variants: [night]")
        rewrite("uses-mine.yaml", "ruleset: card-battles", "ruleset: ours.yaml")
    return "mine.yaml"


def test_a_version_keeps_its_rules(rules_file):
    def listed():
        return answer("versions", "list", "uses-mine.yaml", "--games", 40, "--jobs", 1)["versions"]

    run("versions", "keep", "uses-mine.yaml", "One")
    run("playtest", "uses-mine.yaml", "--winner", "axis")
    [before] = listed()
    rewrite(rules_file, "at_most: 2", "at_most: 0")
    [change] = answer("versions", "changes", "uses-mine.yaml")["changes"]
    assert "it cannot move. It was" in change and "at most 2 hexes" in change
    run("playtest", "uses-mine.yaml", "--winner", "allies")
    one, two = listed()
    assert one == {**before, "current": False} and two["current"] and two["win_rate"] != one["win_rate"]
    assert [len(each["playtests"]) for each in (one, two)] == [1, 1]
    assert "holds the rules as they were" in run("versions", "restore", "uses-mine.yaml", "One").stdout
    assert "at_most: 0" in Path(rules_file).read_text()
    Path(rules_file).unlink()
    assert limit_of(open_scenario("uses-mine.yaml").scenario) == "2"
    assert listed() == [before, {**two, "current": False}]


def test_going_back_names_the_file_again_while_it_is_unchanged(rules_file):
    named = open_scenario("uses-mine.yaml").scenario
    run("versions", "keep", "uses-mine.yaml", "One")
    rewrite("uses-mine.yaml", "cards: 5", "cards: 6")
    rewrite(rules_file, "kind:", "# A remark\nkind:")
    run("versions", "restore", "uses-mine.yaml", "One")
    back = open_scenario("uses-mine.yaml").scenario
    assert (back.sides, back.ruleset, back.variants) == (named.sides, named.ruleset, named.variants)


def test_a_version_with_no_copy_of_its_rules_gets_one_at_the_next_change():
    run("versions", "keep", "uses-mine.yaml", "One")
    rewrite("uses-mine.yaml", f"rules: {open_scenario('uses-mine.yaml').scenario.versions[0].rules}", "")
    run("playtest", "uses-mine.yaml", "--winner", "axis")
    rewrite("mine.yaml", "at_most: 2", "at_most: 0")
    assert answer("versions", "changes", "uses-mine.yaml")["changes"]


def test_the_window_follows_a_rules_file(open_window, folder, rules_file):
    editor = open_window(folder / "uses-mine.yaml")
    editor.settle()
    rewrite(rules_file, "at_most: 2", "at_most: 1")
    wait_until(lambda: editor.view.rules.modifiers["slow-armor"].at_most == "1")
    assert not editor.document.modified
    good = Path(rules_file).read_text()
    Path(rules_file).unlink()
    wait_until(lambda: any(problem.severity == "error" for problem in editor.document.problems))
    Path(rules_file).write_text(good)
    wait_until(lambda: not any(problem.severity == "error" for problem in editor.document.problems))


def test_a_log_holds_the_rules_that_its_game_began_with():
    from hexwright.engine.checks import prepare
    from support.logs import played

    setup = prepare(open_scenario("uses-mine.yaml").scenario)
    rewrite("mine.yaml", "at_most: 2", "at_most: 0")
    played(setup, 1, Path("game.json"))
    rules = json.loads(Path("game.json").read_text("utf-8"))["scenario"]["rules"]
    assert rules["modifiers"]["slow-armor"]["at_most"] == 2


def test_a_file_in_an_old_encoding_shows_how_it_was_read_and_is_backed_up_as_it_was(open_window, folder):
    old = Path("mill.yaml").read_text().replace("The Mill", "Château de Saint-Lô").encode("cp1252")
    Path("mill.yaml").write_bytes(old)
    assert "If “Château de Saint-Lô” is wrong" in run("info", "mill.yaml").stderr
    editor = open_window(folder / "mill.yaml")
    wait_until(lambda: "“Château de Saint-Lô”" in words(editor.window.statusBar()))
    for name in ("One", "Two"):
        run("versions", "keep", "mill.yaml", name)
    assert [path.read_bytes() for path in folder.glob("*.bak")] == [old]
    assert "Château de Saint-Lô" in Path("mill.yaml").read_text("utf-8")


# Games in the window


@pytest.fixture
def hosted(open_window, folder):
    """The window, with an event of three players resumed in it."""
    run("event", "start", EVENT, "Ann", "Bo", "Cy", "-o", "live.json", "--table")
    editor = open_window()
    editor.window.files.open_all([folder / "live.json"])
    wait_until(lambda: editor.window.mode and editor.window.mode.id == "play")
    return editor


def players_in(path):
    return sorted(row["name"] for row in answer("event", "standings", path)["standings"])


def test_playing_on_from_the_start_keeps_the_later_steps(hosted):
    hosted.focus_map()
    hosted.keys("Home", "Ctrl+Return")
    assert (players_in("live.json"), players_in("live.json.bak")) == ([], ["Ann", "Bo", "Cy"])


def test_closing_an_event_that_could_not_be_saved_keeps_its_steps(hosted, home):
    run("event", "join", "live.json", "Dee")
    hosted.window.mode.screen.apply(host.sign_up("Eve"))
    hosted.keys("Ctrl+W")
    [rescued] = (home / "events").glob("*.json")
    assert (players_in("live.json")[-1], players_in(rescued)[-1]) == ("Dee", "Eve")


def test_watching_bots_asks_before_it_replaces_a_persons_game(open_window):
    editor = open_window("sword-beach")
    editor.keys("F5")
    mode = editor.window.mode
    play = mode.screen.play
    mode.screen.apply(play.game.legal_actions()[0])
    with editor.answering("Cancel") as asked:
        mode.watch(play.setup, 1, {"allies": "greedy", "axis": "greedy"})
    assert "Abandon the game" in asked[0] and mode.screen.play is play
