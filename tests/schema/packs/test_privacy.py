"""What is shared holds nothing private. All that is private here has the word SECRET in it."""

import base64
import contextlib
import io
import json
import re
import zlib

import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from hexwright.editor.modes.rules.looks import look_from
from hexwright.engine.authoring import packing
from hexwright.schema.storage.pictures import without_metadata
from support.commands import answer, run
from support.packs import RAID, build, files_in, write

ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def photo(kind="JPEG", turn=6, mode="RGB", **options):
    image, exif, saved = Image.effect_mandelbrot((48, 32), (-2, -1, 1, 0.7), 9), Image.Exif(), io.BytesIO()
    exif.update({ORIENTATION: turn, MAKE: "SECRET camera", GPS: {27: "SECRET place"}})
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", "SECRET name")
    text.add_itxt("Comment", "SECRET words", zip=True)
    hidden = {"exif": exif.tobytes(), "comment": b"SECRET comment", "xmp": b"<SECRET/>", "pnginfo": text}
    image.convert(mode).save(saved, kind, **hidden, **options)
    content = saved.getvalue()
    if kind == "JPEG":
        iptc, late = b"\xff\xed\0\x16Photoshop 3.0\0SECRET", b"\xff\xfe\0\x08SECRET"
        content = content[:2] + iptc + content[2:-2] + late + content[-2:]
    return content + b"SECRET trailer"


def address(kind):
    return f"data:image/{kind.lower()};base64,{base64.b64encode(photo(kind)).decode()}"


def seen(content):
    image = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    return image.size, image.convert("RGBA").tobytes()


def laid_bare(content):
    """Bytes with all that is encoded or compressed within them."""
    found = [content.replace(b"\0", b"")]
    for encoded in re.findall(rb"[A-Za-z0-9+/]{60,}", content):
        with contextlib.suppress(ValueError):
            found.append(laid_bare(base64.b64decode(encoded + b"==")))
    for start in re.finditer(rb"\x78[\x01\x5e\x9c\xda]", content):
        with contextlib.suppress(zlib.error):
            found.append(laid_bare(zlib.decompressobj().decompress(content[start.start() :])))
    return b"\n".join(found)


def secrets_in(content):
    return set(re.findall(r"SECRET[-\w ]*", laid_bare(content).decode("latin-1")))


@pytest.fixture
def controller(tmp_path):
    """A scenario with a scan, a version that was traced from another, a playtest, and photos as looks."""
    folder = tmp_path / "SECRET-folder"
    write(folder / "SECRET-old.jpg", photo(turn=3))
    write(folder / "SECRET-scan.jpg", photo())
    looks = "kind: {0}\nid: {0}\nname: Ours  # From /home/SECRET/rules.\nrules:\n  {1}: {{look: '{2}'}}\n"
    write(folder / "v.yaml", looks.format("variant", "units:\n    infantry", address("PNG")))
    club = looks.format("ruleset", "terrain:\n    forest", address("JPEG")) + "extends: card-battles\n"
    write(folder / "club.yaml", club)
    text = RAID + (
        f"ruleset: '{folder / 'club.yaml'}'\nvariants: ['{folder / 'v.yaml'}']\n"
        "# Scanned at SECRET's house.\ntracing:  # SECRET atlas\n  picture: SECRET-old.jpg\n  # SECRET page\n"
        "\n# The woods matter.\nmap: {legend: {F: forest}, rows: [F F . . . . .]}\n"
        f"rules:\n  terrain:\n    hill: {{look: '{address('PNG')}'}}\n"
        "# tracing:\n#   picture: SECRET-other.jpg\n"
    )
    path = write(folder / "raid.yaml", text)
    run("versions", "keep", path, "SECRET draft")
    run("playtest", path, "--winner", "allies", "--players", "SECRET players", "--notes", "SECRET notes")
    return write(path, path.read_text("utf-8").replace("SECRET-old", "SECRET-scan") + "  # SECRET remark\n")


@pytest.mark.parametrize("flags", [[], ["--no-tracing", "--no-versions"]])
def test_a_pack_holds_nothing_private_and_says_what_it_left_out(tmp_path, controller, flags):
    out = tmp_path / "out.hexpack"
    made = answer("pack", "build", controller, *flags, "-o", out)
    assert secrets_in(out.read_bytes()) == set()
    assert out.read_bytes() == packing.build([controller]).pack.zipped()
    text = files_in(out)["scenarios/raid.yaml"].decode()
    assert re.findall("# .*", text) == ["# Drawn from memory.", "# Too few?", "# The woods matter."]
    assert seen(base64.b64decode(re.search("base64,([^']*)", text)[1])) == seen(photo("PNG"))
    left_out = {each["kind"]: each["count"] for each in made["left_out"] if each["file"] == "raid.yaml"}
    assert left_out == {"tracing": 2, "versions": 1, "playtests": 1, "camera-data": 1, "comments": 6}
    assert made["included"] == []
    said = run("pack", "build", controller, "-o", out).stdout
    assert "Left out\n  raid.yaml: 2 traced pictures, 1 earlier version, 1 playtest with players'" in said
    assert "\n  variants/v.yaml\n" in said


def test_versions_bring_no_scan_or_camera_data_with_them(tmp_path, controller):
    found = secrets_in(build(tmp_path, controller, "--versions").read_bytes())
    assert found == {"SECRET draft", "SECRET players", "SECRET notes"}


def test_a_scan_that_is_asked_for_comes_alone_and_upright(tmp_path, controller):
    made = answer("pack", "build", controller, "--tracing", "-o", tmp_path / "out.hexpack")
    assert made["included"] == [{"file": "raid.yaml", "kind": "tracing", "count": 1}]
    (picture,) = (data for name, data in files_in(tmp_path / "out.hexpack").items() if "pictures/" in name)
    assert (seen(picture), secrets_in(picture)) == (seen(photo()), set())


@pytest.mark.parametrize(
    "more",
    [
        "Tracing: {picture: SECRET.jpg}",
        "tracing: SECRET.jpg",
        "tracings: {picture: SECRET.jpg}",
        "playtests: [{players: SECRET}]",
        "versions: [{snapshot: SECRET}]",
        "# Was C:\\Users\\SECRET\\raid.yaml",
    ],
)
def test_private_parts_stay_out_however_they_are_typed(tmp_path, more):
    files = files_in(build(tmp_path, write(tmp_path / "raid.yaml", f"{RAID}{more}\n")))
    assert files["scenarios/raid.yaml"].decode() == RAID


def test_other_unknown_keys_and_comments_are_packed(tmp_path):
    text = f"{RAID}version: 2nd  # Players: 2. See https://example.org/raid/notes, and/or ask.\n"
    files = files_in(build(tmp_path, write(tmp_path / "raid.yaml", text)))
    assert files["scenarios/raid.yaml"].decode() == text


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "RGB", {"icc_profile": PROFILE}),
        ("JPEG", "RGB", {"progressive": True, "turn": 1}),
        ("JPEG", "CMYK", {"restart_marker_blocks": 1, "turn": 8}),
        ("PNG", "RGBA", {"icc_profile": PROFILE}),
        ("PNG", "P", {"transparency": 0, "turn": 1}),
        ("WEBP", "RGB", {"icc_profile": PROFILE}),
        ("TIFF", "RGB", {"description": "SECRET"}),
        ("TIFF", "CMYK", {"turn": 1}),
        ("GIF", "P", {"transparency": 0}),
        ("BMP", "RGB", {}),
    ],
)
def test_a_picture_keeps_every_pixel_and_loses_all_else(kind, mode, options):
    original = photo(kind, mode=mode, **options)
    cleaned = without_metadata(original)
    assert secrets_in(original) > secrets_in(cleaned) == set()
    assert seen(cleaned) == seen(original)
    image = Image.open(io.BytesIO(cleaned))
    assert (set(image.getexif()) <= {ORIENTATION}, image.info.get("icc_profile")) == (
        True,
        options.get("icc_profile"),
    )
    assert without_metadata(cleaned) == cleaned


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_picture_that_is_cut_short_anywhere_gives_nothing_away(kind):
    whole = photo(kind)
    assert not any(b"SECRET" in without_metadata(whole[:size]) for size in range(8, len(whole)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_look_from_a_photo_has_no_camera_data(qapp, tmp_path, kind):
    assert secrets_in(look_from(write(tmp_path / "photo", photo(kind, mode="RGB"))).encode()) == set()


@pytest.mark.parametrize(
    "command",
    [
        "web -o out.html",
        "render -o out.pdf",
        "render -o out.svg",
        "render -o out.png --width 400",
        "kit --only counters -o out.pdf",
        "convert out.m44",
        "play --log out.json",
        "balance --games 4 --jobs 1 --csv out.csv",
        "balance --games 4 --jobs 1 --report out.html",
        "booklet -o out.pdf",
    ],
)
def test_nothing_that_is_published_or_played_is_private(qapp, tmp_path, controller, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    verb, *options = command.split()
    run(verb, controller, *options)
    (out,) = tmp_path.glob("out.*")
    assert secrets_in(out.read_bytes()) == set()
    if verb == "play":
        assert {"tracing", "versions"}.isdisjoint(json.loads(out.read_bytes())["scenario"])
        run("replay", out)


def test_an_events_file_names_no_picture_on_the_disk(tmp_path):
    path = tmp_path / "event.yaml"
    run("convert", "sainte-mere-eglise-event", path)
    write(path, path.read_text("utf-8") + "tracing: {picture: /home/SECRET/scan.jpg}\n")
    write(
        path, path.read_text("utf-8") + "sheet: {logo: /home/SECRET/a.png, photo: {picture: /SECRET/b.png}}\n"
    )
    run("event", "start", path, "Ann", "Bo", "-o", tmp_path / "event.json", "--table")
    assert secrets_in((tmp_path / "event.json").read_bytes()) == set()
