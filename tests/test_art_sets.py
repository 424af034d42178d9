"""Art sets by command: making, checking, drawing with, packing and moving them."""

import shutil
import zipfile

import pytest
from PIL import Image

from hexwright.engine.authoring.art_matching import Matcher
from hexwright.schema.catalog import art_sets, library
from hexwright.schema.catalog.rulebook import rules_for, self_contained
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.opening import open_scenario, save_as
from hexwright.schema.storage import pictures
from support.commands import answer, run
from support.packs import by_hand

SCENARIO = """kind: scenario
art: {art}
board: {{size: 3x3}}
sides: [{{id: allies, seat: bottom, country: US, medals: 1}}, {{id: axis, seat: top, country: Germany, medals: 1}}]
map: {{legend: {{F: forest}}, rows: [". F .", ". .", ". . ."]}}
units: [{{at: A3, side: allies, type: infantry}}, {{at: C1, side: axis, type: infantry}}]
"""
CAMERA = "Secretcam 3000"


def photograph(path, colour="magenta", size=(60, 40)):
    path.parent.mkdir(parents=True, exist_ok=True)
    exif = Image.Exif()
    exif[0x0110] = CAMERA
    Image.new("RGB", size, colour).save(path, exif=exif)
    return path


def with_set(folder, *entries):
    listed = "".join(f"\n  - {{{entry}}}" for entry in entries)
    (folder / "mine.yaml").write_text(f"kind: art-set\nname: Mine\npictures:{listed}\n")
    (folder / "raid.yaml").write_text(SCENARIO.format(art="mine.yaml"))
    return folder / "raid.yaml"


@pytest.fixture(scope="module")
def matcher():
    return Matcher(blank_scenario())


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("Woods_02.JPG", "terrain forest"),
        ("forrest.png", "terrain forest"),
        ("Forêt.png", "terrain forest"),
        ("Hills/IMG_0042.jpg", "terrain hill"),
        ("steep hill.png", "terrain steep-hill"),
        ("winter/village.png", "terrain town winter"),
        ("barbed-wire.png", "obstacles wire"),
        ("sand bags.png", "obstacles sandbag"),
        ("GermanTank.png", "units armor DE"),
        ("USInfantry.png", "units infantry US"),
        ("Soviet Union/gun.png", "units artillery SU"),
        ("infbrit.png", "units infantry GB"),
        ("allied_armour.png", "units armor allies"),
        ("japanese infantry.png", "units infantry JP"),
        ("us sniper.png", "units sniper US"),
        ("badges/sniper.png", "badges sniper"),
        ("dice/infantry.png", "faces infantry"),
        ("grenade.png", "faces grenade"),
        ("Infantry Assault.png", "cards infantry-assault"),
        ("probe_center.png", "cards probe-centre"),
        ("card back.png", "cards back"),
        ("IMG_0042.jpg", "terrain"),
    ],
)
def test_a_picture_is_matched_by_its_name(matcher, name, use):
    guess = matcher.guess(name)
    assert " ".join(filter(None, (guess.table, guess.type, guess.nation, guess.side, guess.board))) == use


def test_a_set_is_made_from_a_folder_and_needs_it_no_more(tmp_path):
    folder = tmp_path / "Мои фото"
    photograph(folder / "forest.jpg", size=(3000, 300))
    photograph(folder / "holiday.jpg")
    (folder / "town.png").write_bytes(photograph(tmp_path / "whole.png").read_bytes()[:-40])
    made = answer("art", "make", folder)
    shutil.rmtree(folder)
    assert [(each["type"], each["of"]) for each in made["pictures"]] == [("forest", "terrain")]
    assert ["damaged" in each["cause"] for each in made["left_out"]] == [False, True]

    (tmp_path / "raid.yaml").write_text(SCENARIO.format(art="illustrated"))
    run("art", "use", made["id"], tmp_path / "raid.yaml")
    art = rules_for(open_scenario(tmp_path / "raid.yaml").scenario).art
    copy = art.path_of(art.pictures[0])
    assert art.name == "Мои фото" and CAMERA.encode() not in copy.read_bytes()
    with Image.open(copy) as image:
        assert image.width == 1024


def test_the_most_particular_picture_is_drawn_and_a_bad_one_is_named(tmp_path, qapp, monkeypatch):
    for colour in ("magenta", "cyan", "red"):
        photograph(tmp_path / f"{colour}.png", colour)
    photograph(tmp_path / "huge.png", "yellow", (1100, 1000))
    (tmp_path / "words.png").write_text("not a picture")
    monkeypatch.setattr(pictures, "MAX_PICTURE_PIXELS", 1_000_000)
    raid = with_set(
        tmp_path,
        "file: gone.png, of: terrain, type: open",
        "file: words.png, of: units, type: infantry, nation: US",
        "file: huge.png, of: terrain, type: forest",
        "file: magenta.png, of: units, type: infantry",
        "file: cyan.png, of: units, type: infantry, nation: DE",
        "file: red.png, of: terrain, type: forest, board: winter",
    )
    told = [
        each["message"]
        for each in answer("validate", raid)["files"][0]["problems"]
        if each["code"] == "bad-picture"
    ]
    causes = (
        "line 4: The picture “gone.png” cannot be used. There is no such",
        "not a PNG",
        "million pixels",
    )
    assert [cause in message for cause, message in zip(causes, told, strict=True)] == [True] * 3

    assert [each["line"] for each in answer("validate", tmp_path / "mine.yaml")["files"][0]["problems"]] == [
        4,
        5,
        6,
    ]

    run("render", raid, "-o", tmp_path / "map.png")
    with Image.open(tmp_path / "map.png") as image:
        rgb = image.convert("RGB")
    halves = [rgb.crop((0, top, rgb.width, top + rgb.height // 2)) for top in (0, rgb.height // 2)]
    watched = {(255, 0, 255), (0, 255, 255), (255, 0, 0), (255, 255, 0)}
    shown = [{colour for _, colour in half.getcolors(1 << 24)} & watched for half in halves]
    assert shown == [{(0, 255, 255)}, {(255, 0, 255)}]


def test_a_misspelt_type_is_named_but_not_one_of_other_rules(tmp_path):
    photograph(tmp_path / "a.png")
    raid = with_set(tmp_path, "file: a.png, of: terrain, type: tonw", "file: a.png, of: units, type: hussars")
    (problem,) = art_sets.problems(open_scenario(raid).scenario)
    assert "Did you mean “town”?" in problem.message


def test_a_missing_set_or_a_damaged_look_is_only_a_warning(tmp_path):
    look = "rules: {units: {armor: {look: 'data:image/png;base64,AAAA'}}}"
    (tmp_path / "raid.yaml").write_text(SCENARIO.format(art="map-symbol") + look)
    told = " ".join(
        each.message for each in art_sets.problems(open_scenario(tmp_path / "raid.yaml").scenario)
    )
    assert "Did you mean “map-symbols”?" in told and "The picture of “armor” cannot be used" in told
    run("validate", tmp_path / "raid.yaml")


def test_a_set_travels_in_a_pack_and_follows_save_as(tmp_path):
    photograph(tmp_path / "photos" / "wood.jpg")
    photograph(tmp_path / "logo.png")
    raid = with_set(
        tmp_path, "file: photos/wood.jpg, of: terrain, type: forest", "file: gone.png, of: faces, type: star"
    )
    raid.write_text(raid.read_text() + "sheet: {logo: logo.png}\n")
    built = answer("pack", "build", raid, "-o", tmp_path / "raid.hexpack")
    assert any("“gone.png” was left out" in note for note in built["notes"])
    with zipfile.ZipFile(tmp_path / "raid.hexpack") as pack:
        assert {"art-sets/mine.yaml", "pictures/wood.jpg", "pictures/logo.png"} <= set(pack.namelist())
    assert CAMERA.encode() not in (tmp_path / "raid.hexpack").read_bytes()

    (tmp_path / "other").mkdir()
    moved = save_as(open_scenario(raid).scenario, tmp_path / "other" / "raid.yaml").scenario
    assert (moved.art, moved.sheet.logo, self_contained(moved).art) == ("../mine.yaml", "../logo.png", "")

    run("pack", "install", tmp_path / "raid.hexpack")
    assert "raid-pack/mine" in library.files_of("art-set")
    own = save_as(open_scenario("raid-pack/raid").scenario, tmp_path / "other" / "own.yaml").scenario
    run("pack", "remove", "raid-pack")
    assert len(rules_for(own).art.pictures) == 1 and not list(art_sets.problems(own))


def test_a_pack_whose_set_names_a_picture_outside_it_is_refused(tmp_path):
    listed = "kind: art-set\nname: Mine\npictures: [{file: ../../private.png, of: terrain, type: forest}]\n"
    pack = by_hand(tmp_path, {"art-sets/mine.yaml": listed})
    assert "outside the pack" in run("pack", "verify", pack, status=1).output
