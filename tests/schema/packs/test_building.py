"""A pack holds all that its scenarios use, and plays the same anywhere."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from hexwright.engine.core import plugins
from hexwright.schema.base.records import changed
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits import versions
from hexwright.schema.opening import open_scenario, save_scenario
from hexwright.schema.packs.opening import open_pack
from support.commands import answer, run, run_apart
from support.m44 import busy_m44, write_m44
from support.manual import DOCS
from support.packs import PNG, RAID, build, files_in, raid, ruleset, variant, write


def figures(scenario, unit="infantry"):
    scenario = open_scenario(scenario).scenario if isinstance(scenario, str | Path) else scenario
    return rules_for(scenario).units[unit].figures


def refusal(folder, *arguments):
    said = run("pack", "build", *arguments, "-o", folder / "out.hexpack", status=1).stderr
    assert not (folder / "out.hexpack").exists()
    return said


def test_a_pack_gives_the_same_game_on_a_machine_that_has_nothing_else(tmp_path, home, monkeypatch):
    path = raid(tmp_path / "desk")
    write(
        home / "variants" / "gale.yaml",
        "kind: variant\nid: gale\nname: Gale\nrules: {units: {infantry: {medals: 2}}}",
    )
    write(path, path.read_text("utf-8").replace("fog.yaml]", "fog.yaml, gale]"))

    def game(name):
        result = answer("play", name, "--seed", "7", "--log", tmp_path / "log.json")
        return result, json.loads((tmp_path / "log.json").read_text("utf-8"))["steps"]

    before, pack = game(path), build(tmp_path, path, "--tracing")
    shutil.rmtree(tmp_path / "desk")
    monkeypatch.setenv("HEXWRIGHT_HOME", str(tmp_path / "empty"))
    assert answer("pack", "install", pack)["scenarios"] == ["raid-pack/raid"]
    assert game("raid-pack/raid") == before
    scenario = open_scenario("raid").scenario
    assert (figures(scenario), figures(scenario, "armor")) == (7, 5)
    assert Path(scenario.folder, scenario.tracing.picture).read_bytes() == PNG


def test_the_manifest_fits_its_schema_and_lists_every_file_in_order(tmp_path):
    details = ["--id", "Night", "--version", "1.10", "--title", "NO", "--author", "Bo", "--author", "Ève"]
    files = files_in(
        build(tmp_path, raid(tmp_path), "pegasus-bridge", *details, "--license", "CC0", "--tracing")
    )
    manifest = yaml.safe_load(files.pop("manifest.yaml"))
    Draft202012Validator(json.loads(run("schema", "pack").stdout)).validate(manifest)
    assert manifest.pop("contents") == [
        {"file": name, "sha256": hashlib.sha256(content).hexdigest()} for name, content in files.items()
    ]
    about = {"id": "night", "version": "1.10", "title": "NO", "authors": ["Bo", "Ève"], "licence": "CC0"}
    assert manifest == {"kind": "pack", "format": 1, **about}
    assert list(files)[:3] == ["scenarios/raid.yaml", "scenarios/pegasus-bridge.yaml", "pictures/map.png"]
    assert {f"rulesets/{name}.yaml" for name in ("card-battles", "club", "county")} < files.keys()


def test_details_that_are_not_given_come_from_the_scenarios(tmp_path):
    other = write(tmp_path / "other.yaml", RAID.replace("Ann", "Bo"))
    made = answer(
        "pack", "build", write(tmp_path / "Night Raid.yaml", RAID), other, "-o", tmp_path / "x.hexpack"
    )
    assert [made[key] for key in ("id", "version", "title", "authors", "licence")] == [
        *("night-raid-pack", "1.0", "The Raid and 1 more"),
        *(["Ann", "Bo"], "CC BY 4.0"),
    ]


def test_the_same_input_gives_the_same_bytes_wherever_and_however_it_is_saved(tmp_path):
    first = build(tmp_path, raid(tmp_path / "one"), name="first.hexpack")
    path = raid(tmp_path / "Прохоровка")
    for each in (tmp_path / "Прохоровка").rglob("*.yaml"):
        write(each, each.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
        os.utime(each, (1e9, 1e9))
    result = run_apart(
        "pack", "build", path, "-o", tmp_path / "second.hexpack", LANG="C", LC_ALL="C", TZ="Asia/Tokyo"
    )
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "second.hexpack").read_bytes() == first.read_bytes()
    run("pack", "install", first)
    assert build(tmp_path, "raid-pack/raid").read_bytes() == first.read_bytes()


def test_comments_are_kept_and_only_the_paths_change(tmp_path):
    files = files_in(build(tmp_path, raid(tmp_path), "--tracing"))
    assert files["scenarios/raid.yaml"].decode() == RAID + (
        "ruleset: ../rulesets/club.yaml\nvariants: [../variants/fog.yaml]  # Try without.\n"
        "tracing: {picture: ../pictures/map.png, width: 7.0}\n"
    )
    assert files["rulesets/club.yaml"].decode() == ruleset("club", "../rulesets/county.yaml")
    assert files["variants/fog.yaml"].decode() == variant(7)


def test_a_name_in_the_wrong_case_is_put_right_so_that_it_works_on_every_system(tmp_path):
    path = raid(tmp_path)
    text = path.read_text("utf-8")
    write(path, text.replace("../scans/Map.PNG", "..\\Scans\\map.png").replace("fog.yaml", "FOG.yaml"))
    made = answer("pack", "build", path, "--tracing", "-o", tmp_path / "out.hexpack")
    (scenario,) = open_pack(tmp_path / "out.hexpack").scenarios
    assert (scenario.tracing.picture, figures(scenario)) == ("../pictures/map.png", 7)
    assert files_in(tmp_path / "out.hexpack")["pictures/map.png"] == PNG
    if not (tmp_path / "Scans").exists():
        assert "the file is “Map.PNG”" in " ".join(made["notes"])
        write(tmp_path / "scans" / "MAP.png", PNG + b"\0")
        assert "could be “MAP.png” or “Map.PNG”" in refusal(tmp_path / "scans", path, "--tracing")


def test_files_of_one_name_stay_apart_and_none_takes_a_bundled_ones_place(tmp_path):
    write(tmp_path / "attrition.yaml", variant(9, "attrition"))
    own = write(tmp_path / "own.yaml", RAID + "variants: [attrition.yaml]")
    usual = write(tmp_path / "usual.yaml", RAID + "variants: [attrition]")
    paths = raid(tmp_path / "a", 5), raid(tmp_path / "b", 6, "RAID"), own, usual
    pack = open_pack(build(tmp_path, *paths, own, "--tracing"))
    assert list(pack.opened) == [f"scenarios/{name}.yaml" for name in ("raid", "raid-2", "own", "usual")]
    assert [figures(scenario) for scenario in pack.scenarios] == [5, 6, 9, 4]
    assert [rules_for(scenario).victory.use for scenario in pack.scenarios[2:]] == ["medals", "attrition"]
    assert len(pack.manifest.files("picture")) == 1


def test_earlier_versions_that_are_asked_for_keep_their_rules(tmp_path):
    opened = open_scenario(raid(tmp_path))
    save_scenario(changed(versions.keep(opened.scenario, "Foggy"), variants=()), opened.path, opened.source)
    (scenario,) = open_pack(build(tmp_path, opened.path, "--versions")).scenarios
    assert (figures(scenario), figures(versions.scenario_of(scenario, 0))) == (4, 7)
    run("convert", opened.path, tmp_path / "moved.yaml")
    assert figures(versions.scenario_of(open_scenario(tmp_path / "moved.yaml").scenario, 0)) == 7
    bare = open_pack(build(tmp_path, opened.path, "--no-versions", "--no-tracing"))
    assert (bare.scenarios[0].versions, bare.manifest.files("variant"), bare.manifest.files("picture")) == (
        (),
        [],
        [],
    )
    (tmp_path / "house" / "fog.yaml").unlink()
    made = answer("pack", "build", opened.path, "--versions", "-o", tmp_path / "out.hexpack")
    assert "“../house/fog.yaml” is not in use, and was left out" in made["notes"][0]
    assert [each["file"] for each in made["contents"] if "pictures" in each["file"]] == []
    run("pack", "verify", tmp_path / "out.hexpack")


def test_an_m44_file_is_packed_as_a_scenario_and_names_survive(tmp_path):
    m44 = write_m44(tmp_path, busy_m44(), "Sainte-Mère-Église.m44")
    titled = write(tmp_path / "Прохоровка.yaml", RAID.replace("The Raid", '"../../<b>Прохоровка</b>"'))
    ids = answer("pack", "install", build(tmp_path, titled, m44))["scenarios"]
    assert ids == ["прохоровка-pack/прохоровка", "прохоровка-pack/sainte-mère-église"]
    assert answer("info", ids[0])["name"] == "../../<b>Прохоровка</b>"
    assert answer("info", ids[1]) == answer("info", m44)


def test_house_rules_can_be_packed_with_no_scenario(tmp_path):
    raid(tmp_path)
    fog = write(tmp_path / "house" / "fog.yaml", variant(7) + "applies_to: [club]\n")
    pack = build(tmp_path, fog, tmp_path / "house" / "club.yaml")
    assert answer("pack", "install", pack)["title"] == "Fog"
    mine = write(tmp_path / "mine.yaml", RAID + "ruleset: fog-pack/club\nvariants: [fog-pack/fog]")
    assert (figures(mine), figures(mine, "armor")) == (7, 5)
    write(fog, variant("many"))
    assert f"{fog}, line 4" in refusal(tmp_path / "house", fog)


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        (
            "house/fog.yaml",
            None,
            "raid.yaml: It names the variant “../house/fog.yaml”, and there is no such file.",
        ),
        ("house/base/county.yaml", None, "club.yaml: It names the ruleset “base/county.yaml”"),
        ("scans/Map.PNG", None, "leave traced pictures out"),
        ("scans/Map.PNG", '<svg><image href="secret.png"/></svg>', "Map.PNG: It is not a PNG"),
        ("house/base/county.yaml", ruleset("county", "../club.yaml"), "extends itself"),
        ("house/fog.yaml", variant("many"), "raid.yaml, line 15: In fog.yaml, line 4"),
        (
            "battles/raid.yaml",
            RAID.replace("axis, type: infantry", "axis, type: infantri"),
            "raid.yaml, line 13",
        ),
        (
            "battles/raid.yaml",
            RAID + "variants: [atrition]",
            "raid.yaml: There is no variant called “atrition”. Did",
        ),
    ],
)
def test_nothing_is_built_from_what_cannot_be_played(tmp_path, file, content, said):
    path = raid(tmp_path)
    write(tmp_path / file, content) if content else (tmp_path / file).unlink()
    assert said in refusal(tmp_path, path, "--tracing")


def test_details_and_the_name_to_write_to_are_checked(tmp_path):
    path = write(tmp_path / "raid.yaml", RAID)
    assert "“id” must be" in refusal(tmp_path, path, "--id", "../up")
    assert "“version” must be a number such as" in refusal(tmp_path, path, "--version", "latest")
    assert "ends in .hexpack" in run("pack", "build", path, "-o", path, status=1).stderr
    assert path.read_text("utf-8") == RAID


def test_a_plug_in_is_named_and_never_packed(tmp_path):
    site = tmp_path / "site"
    write(site / "hilltop-1.0.dist-info" / "METADATA", "Metadata-Version: 2.1\nName: hilltop\nVersion: 1.0\n")
    points = "[hexwright.victory]\nking-of-the-hill = packed_hilltop:KingOfTheHill\n"
    write(site / "hilltop-1.0.dist-info" / "entry_points.txt", points)
    shutil.copy(DOCS.parent / "examples" / "hilltop" / "hilltop.py", site / "packed_hilltop.py")
    hills = "map: {legend: {H: hill}, rows: [H H H H H H H]}\nrules: {victory: {use: king-of-the-hill}}"
    paths = write(tmp_path / "hills.yaml", RAID + hills), write(tmp_path / "plain.yaml", RAID)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(site)
            plugins._installed.cache_clear()
            made = answer("pack", "build", *paths, "-o", tmp_path / "out.hexpack")
    finally:
        plugins._installed.cache_clear()
    assert made["plug_ins"] == [{"seam": "victory", "use": "king-of-the-hill", "package": "hilltop"}]
    assert all(name.endswith(".yaml") for name in files_in(tmp_path / "out.hexpack"))
    said = run("pack", "install", tmp_path / "out.hexpack").stderr
    assert "“king-of-the-hill”, from the Python package “hilltop”, which is not installed" in said
    assert "king-of-the-hill" in run("play", "hills-pack/hills", status=1).stderr
    run("validate", "hills-pack/plain")


def test_all_that_is_bundled_builds_as_a_pack(tmp_path):
    names = list(library.bundled_files("scenario"))
    pack = open_pack(build(tmp_path, *names))
    bundled = [open_scenario(name).scenario for name in names]
    assert list(pack.scenarios) == bundled
    assert list(map(rules_for, pack.scenarios)) == list(map(rules_for, bundled))
