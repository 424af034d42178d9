"""Installing, upgrading and removing: all or nothing, and never at the cost of the user's own work."""

import errno
import shutil
from pathlib import Path

import pytest

from hexwright.editor.shell.document import Document
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.opening import open_scenario
from support.commands import answer, run
from support.packs import PNG, RAID, by_hand, raid, tree, variant, write


def figures(name, unit="infantry"):
    return rules_for(open_scenario(name).scenario).units[unit].figures


def foggy(folder, strength, more=None, **fields):
    files = {"scenarios/raid.yaml": RAID + "variants: [fog]\n", "variants/fog.yaml": variant(strength)}
    return by_hand(folder, files | (more or {}), **fields)


def test_a_pack_is_listed_in_its_own_order_and_removed_without_trace(tmp_path, home):
    before = answer("list")
    run("pack", "install", foggy(tmp_path, 5, {"scenarios/ambush.yaml": RAID}))
    (pack,) = answer("pack", "list")["packs"]
    assert (pack["id"], pack["scenarios"], pack["edited"]) == ("mine", ["mine/raid", "mine/ambush"], [])
    listed = answer("list")
    assert listed["scenarios"] == before["scenarios"] + [
        {"id": id_, "name": "The Raid"} for id_ in pack["scenarios"]
    ]
    assert listed["variants"] == [*before["variants"], {"id": "mine/fog", "name": "Fog"}]
    assert "Did you mean “mine/raid”?" in run("info", "mine/riad", status=1).stderr
    assert "That is a pack" in run("info", "mine", status=1).stderr
    assert "Did you mean “mine”?" in run("pack", "remove", "mien", status=1).stderr
    run("pack", "remove", "..", status=1)
    run("pack", "remove", "Mine")
    assert (answer("list"), answer("pack", "list"), tree(home)) == (before, {"packs": []}, {})


def test_two_packs_and_the_user_may_each_have_a_variant_of_one_name(tmp_path, home):
    run("pack", "install", foggy(tmp_path, 5, id="north"))
    mine = write(tmp_path / "mine.yaml", RAID + "variants: [fog]")
    assert (figures("raid"), figures(mine)) == (5, 5)
    run("pack", "install", foggy(tmp_path, 6, id="south"))
    assert "Give “north/raid” or “south/raid”" in run("info", "raid", status=1).stderr
    assert "Give “north/fog” or “south/fog”" in run("validate", mine, status=1).stdout
    write(home / "variants" / "fog.yaml", variant(8))
    assert [figures(name) for name in ("north/raid", "south/raid", mine)] == [5, 6, 8]
    run("convert", "north/raid", tmp_path / "mixed.yaml", "--variant", "south/fog")
    assert figures(tmp_path / "mixed.yaml") == 6
    library.list_scenarios([tmp_path / "mixed.yaml", write(mine, RAID + "variants: [south/fog]")])
    assert "Your own mine.yaml cannot be played without" in run("pack", "remove", "south").stderr


def test_a_packs_copy_of_bundled_rules_is_the_one_in_force(tmp_path):
    bundled = library.bundled_files("ruleset")
    changed = bundled["card-battles"].read_text("utf-8").replace("figures: 4", "figures: 9")
    files = {
        "scenarios/raid.yaml": RAID + "ruleset: card-battles-expanded",
        "rulesets/card-battles-expanded.yaml": bundled["card-battles-expanded"].read_bytes(),
        "rulesets/card-battles.yaml": changed,
    }
    run("pack", "install", by_hand(tmp_path, files))
    assert (figures("mine/raid"), figures("sword-beach")) == (9, 4)
    assert list(library.packed_files("ruleset")) == ["mine/card-battles"]


def test_an_upgrade_replaces_what_was_not_edited(tmp_path, home):
    run("pack", "install", foggy(tmp_path, 5, {"scenarios/old.yaml": RAID}, version="1.9", authors=["Ann"]))
    done = answer("pack", "install", foggy(tmp_path, 6, version="1.10", authors=["Bo", "ann"]))
    assert (done["replaced"], done["scenarios"], figures("mine/raid")) == ("1.9", ["mine/raid"], 6)
    assert [path.name for path in (home / "packs").iterdir()] == ["mine"]
    assert "A later version" in run("pack", "install", foggy(tmp_path, 7, version="1.9"), status=1).stderr
    other = foggy(tmp_path, 8, version="2", authors=["Cy"])
    assert "Another pack with the id" in run("pack", "install", other, status=1).stderr
    assert figures("mine/raid") == 6
    run("pack", "install", other, "--force")
    assert figures("mine/raid") == 8


def test_edits_outlast_upgrades_and_removal(tmp_path, home):
    folder = home / "packs" / "mine"
    run("pack", "install", foggy(tmp_path, 5))
    ours = {
        "scenarios/raid.yaml": (RAID + "variants: [fog]  # Mine.\n").encode(),
        "notes/ideas.txt": b"More fog.",
    }
    for name, content in ours.items():
        write(folder / name, content)
    assert answer("pack", "list")["packs"][0]["edited"] == sorted(ours)
    for version in "23":
        # The new edition has no variant, but the edited scenario still needs it.
        said = run(
            "pack",
            "install",
            by_hand(tmp_path, {"scenarios/raid.yaml": f"{RAID}# {version}"}, version=version),
        )
        assert (
            "raid.yaml is kept as it was. The pack's own is beside it, as raid-as-packed.yaml" in said.stderr
        )
        files = tree(folder)
        assert files.items() > ours.items()
        assert [name for name in files if "as-packed" in name] == ["scenarios/raid-as-packed.yaml"]
        assert files["scenarios/raid-as-packed.yaml"].decode() == f"{RAID}# {version}"
        assert (figures("mine/raid"), figures("mine/raid-as-packed")) == (5, 4)
    write(folder / "scenarios" / "raid-as-packed.yaml", f"{RAID}# Mine too.")
    run("pack", "install", by_hand(tmp_path, version="4"))
    assert [tree(folder)[f"scenarios/raid-as-packed{end}.yaml"] for end in ("", "-2")] == [
        f"{RAID}# Mine too.".encode(),
        RAID.encode(),
    ]
    kept = Path(answer("pack", "remove", "mine")["kept"])
    assert tree(kept).items() > ours.items()
    assert (figures(kept / "scenarios" / "raid.yaml"), folder.exists()) == (5, False)


def test_a_copy_of_ones_own_takes_the_packs_files_with_it(qapp, tmp_path):
    run("pack", "build", raid(tmp_path / "desk"), "--tracing", "-o", tmp_path / "raid.hexpack")
    run("pack", "install", tmp_path / "raid.hexpack")
    shutil.rmtree(tmp_path / "desk")
    assert not open_scenario("raid-pack/raid").saves_in_place
    other = write(tmp_path / "mine-files" / "fog.yaml", variant(2))
    for _ in range(2):
        run("convert", "raid-pack/raid", tmp_path / "mine.yaml")
    document = Document.of(open_scenario("raid-pack/raid"))
    document.edit("Deal", set_at(document.scenario, ("sides", 0, "cards"), 6))
    document.save(tmp_path / "undone.yaml")
    document.history.undo()
    document.save(tmp_path / "undone.yaml")
    run("pack", "remove", "raid-pack")
    assert figures(tmp_path / "undone.yaml") == 7
    assert (figures(tmp_path / "mine.yaml"), figures(tmp_path / "mine.yaml", "armor")) == (7, 5)
    assert (tmp_path / open_scenario(tmp_path / "mine.yaml").scenario.tracing.picture).read_bytes() == PNG
    assert sorted(tree(other.parent)) == ["club.yaml", "county.yaml", "fog-2.yaml", "fog.yaml", "map.png"]
    assert other.read_text("utf-8") == variant(2)


@pytest.mark.parametrize(("step", "turn"), [("write_bytes", 2), ("replace", 1), ("replace", 2)])
def test_an_upgrade_that_fails_half_way_changes_nothing(tmp_path, home, monkeypatch, step, turn):
    run("pack", "install", foggy(tmp_path, 5))
    before, real, calls = tree(home), getattr(Path, step), []

    def failing(path, *rest):
        if path.is_relative_to(home):
            calls.append(path)
            if len(calls) == turn:
                raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, *rest)

    upgrade = foggy(tmp_path, 6, version="2")
    monkeypatch.setattr(Path, step, failing)
    assert "nothing has changed" in run("pack", "install", upgrade, status=1).stderr
    assert tree(home) == before


def test_an_upgrade_that_was_cut_off_and_a_damaged_manifest_lose_nothing(tmp_path, home):
    run("pack", "install", foggy(tmp_path, 5))
    (home / "packs" / "mine").rename(home / "packs" / ".earlier-mine")
    assert answer("pack", "list")["packs"][0]["scenarios"] == ["mine/raid"]
    write(home / "packs" / "mine" / "manifest.yaml", "id: [")
    assert "manifest.yaml" in run("pack", "list").stderr
    assert figures("mine/raid") == 5
    assert answer("pack", "install", foggy(tmp_path, 5))["edited"] == []
    assert answer("pack", "list")["packs"][0]["title"] == "Mine"
