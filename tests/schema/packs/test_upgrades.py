"""Only another edition of a pack takes its place, and programs that run together take turns."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hexwright.schema.catalog import library
from support.commands import answer, run, run_apart
from support.packs import RAID, build, by_hand, tree, variant, write

NAMELESS = RAID.replace("author: Ann, ", "")
DESERT = NAMELESS.replace("The Raid", "Desert Raid")
ELSEWHERE = NAMELESS.replace("C4", "A5").replace("D2", "G1")
RETOLD = NAMELESS.replace("They came by night.", "Tanks rolled at noon.")
EDITED = NAMELESS.replace("C4", "B4")
ANN, TWO = ["--author", "Ann"], ["--version", "2"]


def packed(folder, text, *arguments):
    return build(folder, write(folder / "raid.yaml", text), *arguments)


def ids():
    return [pack["id"] for pack in answer("pack", "list")["packs"]]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (DESERT, [], []),
        (DESERT, [], TWO),
        (DESERT, ANN, ANN),
        (DESERT, ANN, ANN + TWO),
        (DESERT, ANN, []),
        (DESERT, ["--id", "raids"], ["--id", "raids", *TWO]),
        (DESERT, ["sword-beach"], ["sword-beach", *TWO]),
        (ELSEWHERE, [], []),
        (ELSEWHERE, ANN, ANN),
        (ELSEWHERE, [], TWO),
        (RETOLD, [], []),
        (EDITED, ANN, ["--author", "Bo", *TWO]),
    ],
)
def test_an_unrelated_pack_with_the_same_id_is_refused(tmp_path, home, text, first, second):
    run("pack", "install", packed(tmp_path / "ann", NAMELESS, *first))
    before = tree(home)
    said = run("pack", "install", packed(tmp_path / "bo", text, *second), status=1).stderr
    assert "Another pack with the id" in said
    assert tree(home) == before


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (NAMELESS, [], []),
        (EDITED, [], []),
        (EDITED, [], ANN + TWO),
        (RETOLD, [], TWO),
        (RETOLD, ANN, ANN),
        (EDITED, [], ["sword-beach"]),
        (EDITED, ["sword-beach"], TWO),
        (DESERT, ["--id", "raids", *ANN], ["--id", "raids", *ANN, *TWO]),
        (DESERT, ["--id", "raids", "--title", "Raids"], ["--id", "raids", "--title", "Raids", *TWO]),
        (ELSEWHERE, ANN, ANN + TWO),
    ],
)
def test_another_edition_needs_no_flag(tmp_path, text, first, second):
    run("pack", "install", packed(tmp_path, NAMELESS, *first))
    done = answer("pack", "install", packed(tmp_path, text, *second))
    assert (done["replaced"], len(ids())) == ("1.0", 1)
    assert Path(done["folder"], "scenarios", "raid.yaml").read_text("utf-8") == text


def test_house_rules_of_one_name_are_not_taken_for_each_other(tmp_path):
    run("pack", "install", build(tmp_path, write(tmp_path / "fog.yaml", variant(5))))
    other = write(tmp_path / "fog.yaml", variant(6))
    run("pack", "install", build(tmp_path, other), status=1)
    assert answer("pack", "install", build(tmp_path, other, *TWO))["replaced"] == "1.0"


def test_a_pack_that_1_0_0_built_is_not_replaced_by_a_namesake(tmp_path):
    done = answer("pack", "install", Path(__file__).parents[2] / "released" / "1" / "pack.hexpack")
    authors = [word for name in done["authors"] for word in ("--author", name)]
    other = packed(tmp_path, DESERT, "--id", done["id"], "--version", "9", *authors)
    assert "Another pack with the id" in run("pack", "install", other, status=1).stderr


def test_force_sets_the_other_pack_aside_whole(tmp_path, home):
    run("pack", "install", packed(tmp_path, NAMELESS))
    before = tree(home / "packs" / "raid-pack")
    done = answer("pack", "install", packed(tmp_path, DESERT), "--force")
    assert tree(Path(done["kept"])) == before
    assert answer("info", "raid-pack/raid")["name"] == "Desert Raid"


def test_two_packs_with_one_id_are_each_upgraded_and_removed(tmp_path):
    run("pack", "install", packed(tmp_path, NAMELESS))
    done = answer("pack", "install", packed(tmp_path, DESERT), "--keep-both")
    assert done["scenarios"] == ["raid-pack-2/raid"]
    assert answer("pack", "install", packed(tmp_path, DESERT + "# More.", *TWO))["id"] == "raid-pack-2"
    assert answer("pack", "install", packed(tmp_path, EDITED, *TWO))["id"] == "raid-pack"
    run("pack", "remove", "raid-pack")
    assert (ids(), answer("info", "raid")["name"]) == (["raid-pack-2"], "Desert Raid")


def test_of_namesakes_installed_at_once_one_succeeds_and_the_rest_say_that_they_did_not(tmp_path, home):
    packs = [packed(tmp_path / str(n), NAMELESS.replace("The Raid", f"Raid {n}")) for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda pack: run_apart("pack", "install", pack), packs))
    (winner,) = (n for n, result in enumerate(results) if result.returncode == 0)
    assert sum(b"Another pack" in result.stderr for result in results) == 3
    assert answer("info", "raid")["name"] == f"Raid {winner}"
    assert [path.name for path in (home / "packs").iterdir()] == ["raid-pack"]


_KILLED = """
import os, sys
from pathlib import Path
from hexwright.schema.packs import archive, installed, opening
opening.open_pack(sys.argv[1])
real, left = installed.move, iter(range(int(sys.argv[2])))
installed.move = lambda *paths: os._exit(9) if next(left, None) is None else real(*paths)
installed.put_in(archive.read_pack(Path(sys.argv[1])))
"""


@pytest.mark.parametrize(("renames", "version"), [(0, "1"), (1, "1"), (2, "2")])
def test_the_next_run_clears_up_after_one_that_was_killed(tmp_path, home, monkeypatch, renames, version):
    run("pack", "install", by_hand(tmp_path))
    upgrade, temporary = by_hand(tmp_path, version="2"), tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    killed = subprocess.run([sys.executable, "-c", _KILLED, upgrade, str(renames)], check=False)
    assert (killed.returncode, len(list(temporary.rglob("raid.yaml")))) == (9, 1)
    assert run_apart("pack", "verify", upgrade).returncode == 0
    assert list(temporary.rglob(".hexwright-*")) == []
    assert [pack["version"] for pack in answer("pack", "list")["packs"]] == [version]
    assert [path.name for path in library.own_folder("pack").iterdir()] == ["mine"]
    assert (home / "removed-packs" / "mine-1").exists() == (version == "2")
