"""A pack that is damaged or unsafe gets a clear refusal, and nothing is installed."""

import random
import stat
import struct
import zipfile

import pytest

from hexwright.schema.base.problems import FileError
from hexwright.schema.packs import archive
from support.commands import answer, run
from support.packs import PNG, RAID, by_hand, files_in, manifest_of, ruleset, variant, write, zipped

SOUND = {"scenarios/raid.yaml": RAID}
WHOLE = {"manifest.yaml": manifest_of(SOUND), **SOUND}


@pytest.fixture
def refused(home):
    def check(pack, cause):
        for command in ("verify", "install"):
            said = run("pack", command, pack, status=1).stderr
            assert said.startswith(str(pack))
            assert cause in said
        assert list(home.iterdir()) == []

    return check


@pytest.mark.parametrize("share", [0, 0.001, 0.5, 0.99])
def test_a_truncated_pack(tmp_path, refused, share):
    whole = by_hand(tmp_path).read_bytes()
    refused(write(tmp_path / "cut.hexpack", whole[: int(len(whole) * share)]), "cut short")


def test_what_is_no_pack(tmp_path, refused):
    refused(write(tmp_path / "page.hexpack", "<html>Not found</html>"), "not a Hexwright pack")
    refused(zipped(tmp_path / "other.hexpack", SOUND), "it has no manifest.yaml")
    refused(tmp_path / "none.hexpack", "no such file")
    refused(tmp_path, "cannot be opened")


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (WHOLE | {"scenarios/raid.yaml": RAID + " "}, "checksum of “scenarios/raid.yaml” is wrong"),
        ({"manifest.yaml": WHOLE["manifest.yaml"]}, "“scenarios/raid.yaml” is missing"),
        (WHOLE | {"scenarios/more.yaml": RAID}, "which its manifest does not list"),
        (WHOLE | {"manifest.yaml": "id: [oops"}, "manifest.yaml, line"),
        (WHOLE | {"manifest.yaml": RAID}, "does not start with “kind: pack”"),
    ],
)
def test_a_pack_that_is_not_what_its_manifest_says(tmp_path, refused, entries, cause):
    refused(zipped(tmp_path / "odd.hexpack", entries), cause)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../out.yaml", "leads out of the pack"),
        ("variants/../../out.yaml", "leads out of the pack"),
        ("variants\\..\\..\\out.yaml", "leads out of the pack"),
        ("/out.yaml", "leads out of the pack"),
        ("C:out.yaml", "leads out of the pack"),
        ("scenarios/Raid.yaml", "differ only in case"),
        ("variants/plug_in.py", "not allowed in a pack"),
        ("variants/aux.yaml", "not allowed in a pack"),
        ("variants/a:b.yaml", "not allowed in a pack"),
        ("pictures/map.png.", "not allowed in a pack"),
        ("variants/deep/fog.yaml", "not allowed in a pack"),
    ],
)
def test_a_name_that_is_unsafe_somewhere(tmp_path, refused, name, cause):
    refused(by_hand(tmp_path, {name: variant(3)}), cause)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"id": "../up"}, "“id” must be"),
        ({"id": "mine\n"}, "“id” must be"),
        ({"id": "con"}, "“id” must be"),
        ({"version": "../1"}, "“version” must be"),
        ({"title": None}, "“title” is missing"),
        ({"contents": [{"file": "scenarios/raid.yaml"}]}, "“sha256” is missing"),
        ({"contents": [], "id": "empty"}, "“contents” is missing"),
        ({"format": 2}, "newer Hexwright"),
    ],
)
def test_a_manifest_that_does_not_fit_the_schema(tmp_path, refused, fields, cause):
    refused(by_hand(tmp_path, **fields), cause)


def test_a_link_a_twin_or_another_kind_of_zip(tmp_path, refused):
    link = zipfile.ZipInfo("pictures/map.png")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    refused(zipped(tmp_path / "link.hexpack", WHOLE | {link: "../../settings.json"}), "is a link")
    with pytest.warns(UserWarning, match="Duplicate"):
        twice = zipped(tmp_path / "twice.hexpack", WHOLE | {zipfile.ZipInfo("scenarios/raid.yaml"): RAID})
    refused(twice, "twice")
    refused(zipped(tmp_path / "lzma.hexpack", WHOLE, zipfile.ZIP_LZMA), "compressed in a way")


def claiming(pack, size):
    """The zip, with its last file said to unpack to another size."""
    content = bytearray(pack.read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, size)
    return write(pack, bytes(content))


def test_contents_past_the_limits(tmp_path, refused):
    refused(claiming(by_hand(tmp_path, {"pictures/map.png": PNG}), 100_000_001), "limit of 100 MB")
    refused(claiming(by_hand(tmp_path), 8_000_001), "limit of 8 MB")
    refused(claiming(by_hand(tmp_path, {"pictures/map.png": PNG + bytes(1_000_000)}), 100), "is damaged")
    refused(
        zipped(tmp_path / "many.hexpack", WHOLE | {f"pictures/{n}": "" for n in range(999)}), "1,000 files"
    )
    refused(zipped(tmp_path / "long.hexpack", {f"{n:060000}": "" for n in range(20)}), "1,000 files")
    with (tmp_path / "huge.hexpack").open("wb") as file:
        file.truncate(103_000_000)
    refused(tmp_path / "huge.hexpack", "limit of 100 MB")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"scenarios/raid.yaml": RAID + "tracing: {picture: ../../../photo.png}"}, "outside the pack"),
        ({"scenarios/raid.yaml": RAID + "tracing: {picture: /photo.png}"}, "outside the pack"),
        (
            {"scenarios/raid.yaml": RAID + "variants: [{use: ../../fog.yaml, enabled: no}]"},
            "outside the pack",
        ),
        ({"rulesets/club.yaml": ruleset("club", "C:/rules.yaml")}, "outside the pack"),
        ({"scenarios/raid.yaml": RAID + "variants: [fog]"}, "the variant “fog”, which is not in the pack"),
        ({"scenarios/raid.yaml": RAID + "tracing: {picture: ../pictures/a.png}"}, "not in the pack"),
        ({"pictures/map.svg": '<svg><image href="photo.png"/></svg>'}, "It is not a PNG"),
        ({"pictures/map.png": '<svg><image href="photo.png"/></svg>'}, "It is not a PNG"),
        ({"pictures/map.html": PNG}, "Its name does not end"),
        ({"variants/fog.yaml": RAID}, "variants/fog.yaml, line 2: This is a scenario"),
        ({"variants/fog.yaml": variant("many")}, "variants/fog.yaml, line 4"),
        ({"scenarios/raid.yaml": RAID.replace("D2", "Z9")}, "scenarios/raid.yaml, line 13"),
    ],
)
def test_contents_that_reach_outside_or_cannot_be_played(tmp_path, refused, files, cause):
    refused(by_hand(tmp_path, files), cause)


def test_validate_checks_a_pack_and_other_commands_say_what_it_is(tmp_path):
    pack = by_hand(tmp_path, {"scenarios/raid.yaml": RAID.replace("D2", "Z9")})
    problem = answer("validate", pack, status=1)["files"][0]["problems"][0]
    assert (problem["line"], problem["message"].partition(":")[0]) == (13, "In scenarios/raid.yaml")
    assert answer("validate", by_hand(tmp_path))["files"][0]["ok"]
    assert "This is a pack" in run("play", pack, status=1).stderr
    write(pack, pack.read_bytes()[:-30])
    assert answer("validate", pack, status=1)["files"][0]["problems"][0]["code"] == "unreadable"
    assert "cut short" in run(pack, status=1).stderr


@pytest.mark.parametrize("slash", "/\\")
def test_a_pack_that_was_unzipped_and_zipped_again_is_sound(tmp_path, slash):
    litter = {"": "", "scenarios/": "", ".DS_Store": "x", "scenarios/Thumbs.db": "x"}
    entries = {f"Mine/{name}".replace("/", slash): text for name, text in (litter | WHOLE).items()}
    pack = zipped(tmp_path / "again.hexpack", entries | {"__MACOSX/Mine/._manifest.yaml": "x"})
    assert answer("pack", "install", pack)["scenarios"] == ["mine/raid"]


def test_changed_bytes_are_refused_or_change_nothing(tmp_path):
    pack, chance, refusals = by_hand(tmp_path), random.Random(1), 0
    files, whole = files_in(pack), pack.read_bytes()
    for _ in range(200):
        content = bytearray(whole)
        content[chance.randrange(len(content))] ^= chance.randint(1, 255)
        try:
            assert archive.read_pack(write(pack, bytes(content))).files == files
        except FileError as error:
            assert error.file == str(pack)
            refusals += 1
    assert refusals > 100
