"""Names in the library: none of the user's files is passed over, and none is listed twice."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.opening import open_scenario, save_as
from hexwright.schema.packs.opening import open_pack
from support.commands import answer, run
from support.packs import RAID, build, ruleset, variant, write

OWN = {
    "variant": ("night", variant(7, "night") + "parameters: {depth: {default: 1}}\n"),
    "ruleset": ("card-battles", ruleset("card-battles", "card-battles", "{units: {infantry: {figures: 7}}}")),
    "scenario": ("sword-beach", RAID),
}


def figures(scenario):
    return rules_for(scenario).units["infantry"].figures


def own(home, kind):
    name, text = OWN[kind]
    return name, write(home / f"{kind}s" / f"{name}.yaml", text)


@pytest.mark.parametrize("kind", OWN)
def test_a_users_file_with_a_bundled_name_is_listed_and_the_bare_name_tells_of_both(home, kind):
    before = answer("list")[f"{kind}s"]
    name, path = own(home, kind)
    *bundled, last = answer("list")[f"{kind}s"]
    assert (bundled, last["id"]) == (before, f"{name}-own")
    said = run("rules", "sword-beach", "--variant", "night").stderr
    assert [said.count(str(each)) for each in (path, library.bundled_files(kind)[name])] == [1, 1]
    assert f"“{name}-own”" in said
    assert library.find(kind, f"{name}-own") == path


@pytest.mark.parametrize(("kind", "line"), [("variant", "variants: [{}]"), ("ruleset", "ruleset: {}")])
def test_stored_scenarios_keep_their_rules_and_a_pack_holds_both(tmp_path, home, kind, line):
    name, _ = own(home, kind)
    paths = [write(tmp_path / f"{each}.yaml", RAID + line.format(each)) for each in (f"{name}-own", name)]
    assert [figures(open_scenario(path).scenario) for path in paths] == [7, 4]
    assert ["own-file-passed-over" in run("validate", path, "--json").stdout for path in paths] == [
        False,
        True,
    ]
    pack = build(tmp_path, *paths)
    shutil.rmtree(home)
    assert list(map(figures, open_pack(pack).scenarios)) == [7, 4]


def test_a_stored_scenario_keeps_an_own_variant_whose_name_has_since_been_bundled(tmp_path, home):
    write(home / "variants" / "smoke.yaml", variant(7, "smoke"))
    stored = write(tmp_path / "stored.yaml", RAID + "variants: [smoke]")
    assert figures(open_scenario(stored).scenario) == 7
    plain = open_scenario(write(tmp_path / "plain.yaml", RAID)).scenario
    save_as(switch_on(plain, "smoke"), tmp_path / "new.yaml")
    again = open_scenario(tmp_path / "new.yaml").scenario
    assert (figures(again), [use.id for use in again.variants]) == (4, ["smoke"])
    shutil.rmtree(home)
    assert open_scenario(tmp_path / "new.yaml").scenario == again


def test_an_own_copy_takes_settings_and_is_told_apart_by_name(tmp_path, home):
    own(home, "variant")
    path = write(tmp_path / "raid.yaml", RAID)
    run("convert", path, tmp_path / "out.yaml", "--variant", "night-own", "--set", "night-own.depth=3")
    (use,) = open_scenario(tmp_path / "out.yaml").scenario.variants
    assert (use.use, use.settings) == ("night-own", {"depth": 3})
    shutil.copy(library.bundled_files("variant")["night"], home / "variants")
    names = library.names("variant")
    assert names["night-own"] == f"{names['night']} (own copy)"


def test_two_own_files_of_one_name_are_both_listed(home):
    paths = [write(home / "variants" / name, variant(5)) for name in ("fog.yaml", "fog.yml")]
    assert library.own_files("variant") == {"fog": paths[0], "fog-2": paths[1]}


def test_bundled_rules_with_windows_line_endings_are_not_listed_again_for_a_pack(tmp_path, monkeypatch):
    run("pack", "install", build(tmp_path, write(tmp_path / "raid.yaml", RAID)))
    for path in library.bundled_files("ruleset").values():
        write(tmp_path / "ruleset" / path.name, path.read_text("utf-8").replace("\n", "\r\n"))
    monkeypatch.setattr(library, "bundled_folder", lambda kind: tmp_path / kind)
    assert list(library.names("ruleset").values()).count("Card battles") == 1


def test_scenarios_listed_at_once_are_all_there(tmp_path):
    paths = [tmp_path / f"{number}.yaml" for number in range(12)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda path: library.list_scenarios([path]), paths))
    assert set(library.listed_scenarios()) == set(paths)
    library.list_scenarios(drop=paths)
    library.list_scenarios(paths[:1])
    assert library.listed_scenarios() == paths[:1]


def test_a_list_that_cannot_be_read_is_not_written_over(tmp_path, home):
    damaged = write(home / "scenarios" / "elsewhere.txt", b"/maps/raid.yaml\n\0\0\0")
    with pytest.raises(FileError, match=r"elsewhere\.txt"):
        library.list_scenarios([tmp_path / "other.yaml"])
    assert damaged.read_bytes() == b"/maps/raid.yaml\n\0\0\0"
